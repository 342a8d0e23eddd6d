"""Keep the score at a table with real cards: enter each round's tricks, and learn what is next."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from shared.flags import add_rules, chosen_rules, read_rules
from shared.phrases import IN_CARDS, IN_TRICKS, phrase, ranking, split_command
from shared.saves import SaveFile, TakenError, cause_of, is_score_sheet, resume_command
from shared.streams import latin_digits, say, use_utf8, visible

import threetwofive as ttf
from threetwofive import Debt, HostAction, Seat, State, words
from threetwofive.events import Settled


class Sheet:
    """An evening's score sheet, which is saved after every change."""

    def __init__(self, state: State, file: SaveFile, language: str) -> None:
        self.state = self.saved = state
        self.file = file
        names = names_in(file.meta) or {}
        by_seat = {seat: names.get(seat, str(seat)) for seat in Seat}
        self.narrator = words.Narrator(language=language, names=by_seat)

    def phrase(self, key: str) -> str:
        """Return one of this program's own messages."""
        return phrase(key, self.narrator.language)

    def keep(self) -> None:
        """Take rounds until the game is over and nobody wants another."""
        say(self.phrase("sheet_help"))
        while True:
            # After an undo or a resume too, the last entry's events tell how the game stands.
            for event in ttf.events_for(self.state, None, since=max(self.state.revision - 1, 0)):
                if not isinstance(event, Settled):  # The briefing has told these already.
                    say(self.narrator.event(event))
            if not self.state.is_over:
                self.enter_round()
            elif not self.offer_more():
                return
            self.save(quietly=True)

    def enter_round(self) -> None:
        """Brief the table and enter the round's tricks, unless a command changes the sheet."""
        view, paid = ttf.view_for(self.state, None), []
        briefing = self.narrator.briefing(view)
        say("", *briefing)
        if view.rules.pulling is ttf.PullRule.DEBTOR_CHOOSES:
            for debt in view.debts:
                if (in_tricks := self.ask_how_paid(debt)) is None:
                    return
                paid += [debt] * in_tricks
            settled = self.narrator.briefing(view, paid_in_tricks=paid)
            say(*(line for line in settled if line not in briefing))
        names = " · ".join(map(self.narrator.name, Seat))
        question = f"{self.narrator.term('ask_for_tricks')} ({names})"
        while (answer := self.ask(question)) is not None:
            numbers = re.findall(r"[^\s,،]+", answer)
            try:
                tally = ttf.Tally(
                    dict(zip(Seat, map(int, numbers), strict=True)), paid_in_tricks=paid
                )
            except ValueError:
                say(self.phrase("sheet_help"))
            else:
                if self.apply(tally):
                    return

    def ask_how_paid(self, debt: Debt) -> bool | None:
        """Return whether a debt is paid in tricks, or `None` if a command changed the sheet."""
        view = ttf.view_for(self.state, None)
        cards, tricks = (
            self.narrator.label(ttf.Settle(debt.debtor, in_tricks=way), view)
            for way in (False, True)
        )
        question = f"{self.narrator.debt(debt)} {self.narrator.term('ask_how_paid')}"
        while (answer := self.ask(question, f"1) {cards}  2) {tricks}")) is not None:
            if answer in {*IN_CARDS, cards.lower()}:
                return False
            if answer in {*IN_TRICKS, tricks.lower()}:
                return True
        return None

    def ask(self, *question: str) -> str | None:
        """Return an answer in lower case, or `None` if a command changed the sheet instead."""
        before = self.state
        while self.state is before:
            say(*question)
            if not self.obey(line := input("> ")):
                return visible(line).lower()
        return None

    def offer_more(self) -> bool:
        """Take commands at the end of the game, and return whether one changed the sheet."""
        before, offer = self.state, [self.phrase("sheet_end")]
        if ttf.why_illegal(before, ttf.Extend()) is None:
            offer.insert(0, f"{self.phrase('extend')}) {self.narrator.term('extend')}")
        while self.state is before:
            # This goes to standard error, so that a redirected sheet ends with the winner.
            say(*offer, file=sys.stderr)
            if not visible(line := sys.stdin.readline()):
                return False
            self.obey(line)
        return True

    def obey(self, line: str) -> bool:
        """Carry out `line` if it is a command, and return whether it is."""
        match split_command(line, self.narrator):
            case "undo", _ if self.state.revision:
                self.undo()
            case "undo", _:
                say(self.phrase("no_undo"))
            case "stop", _:
                self.apply(ttf.Stop())
            case "extend", _:
                self.apply(ttf.Extend())
            case "resign", _:
                self.resign()
            case "score", _:
                say(*ranking(ttf.view_for(self.state, None), self.narrator))
            case "hand" | "hint" | "claim" | "review", _:
                say(self.phrase("no_cards"))
            case "save", name:
                self.save(name)
            case "how_to_play", _:
                say(*self.narrator.rules(self.state.rules), "", self.phrase("sheet_help"))
            case "commands", _:
                say(self.phrase("sheet_help"))
            case "quit", _:
                raise EOFError
            case _:
                return False
        return True

    def resign(self) -> None:
        """Ask who is leaving, and record it. An answer that names nobody changes nothing."""
        if self.state.is_over:
            say(self.narrator.prompt(ttf.view_for(self.state, None)))
            return
        names = [self.narrator.name(seat) for seat in Seat]
        say(self.phrase("who_resigns"), "  ".join(f"{n}) {who}" for n, who in enumerate(names, 1)))
        answer = latin_digits(visible(input("> "))).lower()
        for number, (seat, name) in enumerate(zip(Seat, names, strict=True), 1):
            if answer in {str(number), visible(name).lower()}:
                self.apply(ttf.Resign(seat))
                return

    def undo(self) -> None:
        """Take back the last entry, and show its tricks in case that was a mistake."""
        entry, message = self.state.history[-1], self.phrase("sheet_undone")
        self.state = ttf.rewind(self.state, self.state.revision - 1)
        if isinstance(entry, ttf.Tally):
            won = (f"{self.narrator.name(seat)} {entry.tricks_won[seat]}" for seat in Seat)
            message += f" ({' · '.join(won)})"
        say(message)

    def apply(self, action: HostAction) -> bool:
        """Apply an action or say why it is refused, and return whether it was applied."""
        try:
            self.state = ttf.apply(self.state, action)
        except ttf.IllegalActionError as error:
            say(self.narrator.refusal(error))
            return False
        return True

    def save(self, name: str = "", *, quietly: bool = False) -> None:
        """Save to the named file, or else to the sheet's own file or a new one."""
        before, language = self.file.path, self.narrator.language
        try:
            path = self.file.save(self.state, name)
        except TakenError:
            say(self.phrase("taken"), file=sys.stderr)
            return
        except (OSError, RuntimeError, ValueError) as error:
            say(f"{self.phrase('not_saved')} {cause_of(error, language)}", file=sys.stderr)
            return
        self.saved = self.state
        if self.file.moved_by:
            say(cause_of(self.file.moved_by, language), self.phrase("new_file"), file=sys.stderr)
        if path != before or not quietly:
            say(self.phrase("saved"), file=sys.stderr)
            print(resume_command(path, f"--language={language}"), file=sys.stderr)


def names_in(meta: dict[str, Any]) -> dict[Seat, str] | None:
    """Return the names in a record's notes, or `None` if they are in a form that is unknown."""
    match meta.get("names", {}):
        case [str(), str(), str()] as names:
            return dict(zip(Seat, names, strict=True))
        case dict(names) if all(isinstance(names.get(str(seat), ""), str) for seat in Seat):
            return {seat: names[str(seat)] for seat in Seat if str(seat) in names}
    return None


def rename(meta: dict[str, Any], names: Sequence[str]) -> None:
    """Put new names in a record's notes, in the form that the notes already use."""
    if names_in(meta) is None:
        raise ValueError('the sheet has other notes under "names", which --names would erase')
    if isinstance(meta.setdefault("names", {}), list):
        meta["names"] = list(names)
    else:
        meta["names"].update(zip(map(str, Seat), names, strict=True))


def main() -> None:
    """Read the flags, and keep the score."""
    use_utf8()
    parser = argparse.ArgumentParser(description=__doc__, epilog=phrase("sheet_help", "en"))
    parser.add_argument("--names", nargs=3, help="in order of play, first dealer first")
    parser.add_argument("--language", choices=words.LANGUAGES, default="en", help="default: en")
    parser.add_argument("--resume", type=Path, metavar="FILE", help="carry on from a saved sheet")
    add_rules(parser)
    flags = parser.parse_args()
    if flags.resume and chosen_rules(flags):
        parser.error("a saved sheet keeps its own rules")
    file = SaveFile("threetwofive-sheet")
    try:
        state = file.load(flags.resume) if flags.resume else ttf.new_game(read_rules(parser, flags))
        if not is_score_sheet(state):
            raise ValueError(f"{flags.resume} holds a game with dealt cards, not a score sheet")
        if flags.names:
            rename(file.meta, flags.names)
        sheet = Sheet(state, file, flags.language)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    try:
        sheet.keep()
    except (EOFError, KeyboardInterrupt):
        if sheet.state is not sheet.saved:
            sheet.save(quietly=True)
        say("", sheet.phrase("goodbye"))


if __name__ == "__main__":
    main()
