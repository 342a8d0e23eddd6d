"""Play 3-2-5 against two bots."""

import argparse
import time
from pathlib import Path
from typing import get_args

from rich.console import Console, RenderableType
from shared.flags import add_rules, chosen_rules, read_rules
from shared.phrases import YES, phrase, ranking, split_command
from shared.saves import SaveFile, TakenError, cause_of, is_record, is_score_sheet, resume_command
from shared.screen import fitting_width, show_menu, show_position, show_view
from shared.streams import latin_digits, use_utf8, visible

import threetwofive as ttf
from threetwofive import Move, Seat, State, View, analysis, bots, words
from threetwofive.events import Extended, GameEnded, RoundEnded
from threetwofive.phases import Pulling, Settling

ME = Seat.A


class Game:
    """One person's game: the state, and how much of it they have been told."""

    def __init__(self, state: State, file: SaveFile, flags: argparse.Namespace) -> None:
        self.state, self.told, self.file, self.flags = state, state.revision, file, flags
        self.narrator = words.Narrator(language=flags.language, you=ME)
        self.bot = bots.level(flags.level, seed=flags.seed)
        self.console = Console(markup=False, highlight=False, emoji=False)
        self.debts_just_told: tuple[ttf.Debt, ...] = ()

    def say(self, text: RenderableType, style: str = "") -> None:
        """Print text, aligned to the right if the language is Urdu."""
        is_rtl, width = self.narrator.direction == "rtl", fitting_width(self.console, text)
        self.console.print(text, style=style, width=width, justify="right" if is_rtl else None)

    def phrase(self, key: str) -> str:
        """Return one of this program's own messages."""
        return phrase(key, self.narrator.language)

    def confirm(self, question: str) -> bool:
        """Ask a question, and return whether the answer is yes."""
        self.say(question, "yellow")
        return visible(self.console.input("> ")).lower() in YES

    def run(self) -> None:
        """Play until the player leaves."""
        self.say(self.phrase("help"))
        while True:
            if self.state.is_over:
                if not self.offer_more():
                    return
            elif self.state.turn is None:
                self.state = ttf.advance(self.state, seed=self.flags.seed)
            elif self.state.turn is ME:
                self.ask()
            else:
                time.sleep(0.4 if self.console.is_terminal else 0)
                move = self.bot(ttf.view_for(self.state, self.state.turn))
                self.state = ttf.apply(self.state, move)
            self.tell()

    def tell(self) -> None:
        """Say what has happened since the last call."""
        for event in ttf.events_for(self.state, ME, since=self.told):
            if not isinstance(event, GameEnded):
                self.say(self.narrator.event(event), "bold" * isinstance(event, RoundEnded))
            if isinstance(event, RoundEnded | Extended):
                self.debts_just_told = event.debts
        self.told = self.state.revision

    def show(self, view: View) -> None:
        """Show the table, the prompt and the menu. Each debt is told only once."""
        were_told, self.debts_just_told = view.debts == self.debts_just_told, ()
        prompt_has_debts = isinstance(view.phase, Pulling | Settling)
        self.say(
            show_view(view, self.narrator, () if were_told or prompt_has_debts else view.debts)
        )
        self.say(self.narrator.prompt(view, brief=were_told and prompt_has_debts), "bold")
        self.say(show_menu(view, self.narrator))
        if isinstance(view.phase, Pulling):
            self.explain_fans(view)
        if len(view.hand) > 1 and analysis.can_claim(view):
            self.say(f"{self.phrase('claim')}) {self.narrator.term('claim')}")

    def explain_fans(self, view: View) -> None:
        """Say what the numbers in a menu of pulls stand for."""
        pulls = [move for move in ttf.legal_moves(view) if isinstance(move, ttf.Pull)]
        self.say(self.phrase("fan").format(len(pulls)))

    def ask(self) -> None:
        """Ask until the player makes a move, or gives a command that changes the game."""
        before, view = self.state, ttf.view_for(self.state, ME)
        self.show(view)
        suggested: Move | None = None
        while self.state is before:
            line = self.console.input("> ")
            if suggested and visible(line).lower() in YES:
                self.apply(suggested)
            else:
                suggested = None if self.obey(line) else self.play(line, view)

    def play(self, line: str, view: View) -> Move | None:
        """Make the move that `line` names. If that is in doubt, suggest a move and return it."""
        menu = ttf.legal_moves(view)
        if (number := visible(line)).isdecimal():
            if len(number) < 3 and 1 <= int(number) <= len(menu):
                self.apply(menu[int(number) - 1])
            else:
                self.say(self.phrase("numbered").format(len(menu)))
            return None
        try:
            self.apply(self.narrator.read(line, view))
        except ttf.ParseError as error:
            if isinstance(view.phase, Pulling) and any(map(str.isdecimal, line.split())):
                self.explain_fans(view)  # The narrator does not know this menu's numbers.
            elif error.suggestion:
                self.say(f"{self.narrator.refusal(error)} {self.phrase('or_yes')}", "yellow")
                return error.suggestion
            elif error.is_attempt:
                self.say(self.narrator.refusal(error), "yellow")
            else:
                self.say(f"{self.narrator.refusal(error)} {self.phrase('see_commands')}", "yellow")
        return None

    def apply(self, action: ttf.Action) -> None:
        """Apply an action, or say why it is refused."""
        try:
            self.state = ttf.apply(self.state, action)
        except ttf.IllegalActionError as error:
            self.say(self.narrator.refusal(error), "yellow")

    def obey(self, line: str) -> bool:
        """Carry out `line` if it is a command, and return whether it is."""
        view = ttf.view_for(self.state, ME)
        commands = self.phrase("at_the_end" if self.state.is_over else "help")
        match split_command(line if visible(line) else "?", self.narrator):
            case "commands", _:
                self.say(commands)
            case "how_to_play", _:
                self.say("\n\n".join([*self.narrator.rules(view.rules), commands]))
            case "score", _:
                self.say("\n".join(ranking(view, self.narrator)))
            case "hand" | "hint" | "claim" | "resign" | "stop", _ if self.state.is_over:
                self.say(self.narrator.prompt(view))
            case "hand", _:
                self.say(show_position(view, self.narrator))
            case "hint", _:
                self.hint()
            case "claim", _:
                self.claim()
            case "resign", _:
                self.say(self.narrator.term("leave_ends_game"))
                self.end_game(self.narrator.term("resign"), ttf.Resign(ME), ttf.Stop())
            case "stop", _:
                self.end_game(self.narrator.term("stop"), ttf.Stop())
            case "extend", _:
                self.apply(ttf.Extend())
            case "undo", _:
                self.undo()
            case "review", number:
                self.review(number)
            case "save", name:
                self.save(name)
            case "quit", _:
                raise EOFError
            case _:
                return False
        return True

    def offer_more(self) -> bool:
        """Give the result, and take commands. Return whether one of them changed the game."""
        self.say(self.narrator.prompt(ttf.view_for(self.state, ME)), "bold")
        before, offer = self.state, self.phrase("at_the_end")
        if ttf.why_illegal(before, ttf.Extend()) is None:
            offer = f"{self.phrase('extend')}) {self.narrator.term('extend')}\n{offer}"
        self.say(offer)
        while self.state is before and visible(line := self.console.input("> ")):
            if not self.obey(line):
                self.say(offer)
        return self.state is not before

    def end_game(self, question: str, *actions: ttf.Action) -> None:
        """End the game early with these actions, if the player confirms it."""
        if not self.confirm(self.phrase("yes_or_no").format(question)):
            self.show(ttf.view_for(self.state, ME))
            return
        for action in actions:
            if not self.state.is_over:  # A second resignation ends the game by itself.
                self.apply(action)

    def hint(self) -> None:
        """Give the best three moves, with their reasons."""
        advised = map(self.narrator.advice, analysis.advise(ttf.view_for(self.state, ME)))
        self.say("\n".join([*dict.fromkeys(advised)][:3]))

    def claim(self) -> None:
        """Take the remaining tricks, if nothing can stop the player."""
        if analysis.can_claim(ttf.view_for(self.state, ME)):
            self.say(self.narrator.claim(ME), "bold")
            self.state = analysis.claim(self.state, ME)
        else:
            self.say(self.narrator.term("cannot_claim"), "yellow")

    def review(self, wanted: str) -> None:
        """Show the player's mistakes in a finished round: the latest, unless one is named."""
        rounds = {}
        for event in ttf.events_for(self.state, ME):
            if isinstance(event, RoundEnded):
                rounds[""] = rounds[str(event.round_number)] = event.round_number
        if not (number := rounds.get(latin_digits(visible(wanted)))):
            why = self.phrase("no_such_round") if rounds else self.narrator.term("no_review_yet")
            self.say(why, "yellow")
            return
        remarks = analysis.review(self.state, ME, round_number=number)
        mistakes = [remark for remark in remarks if remark.is_mistake]
        for remark in mistakes:
            self.say(self.narrator.moment(remark.view), "bold")
            self.say(show_position(remark.view, self.narrator))
            self.say(self.narrator.remark(remark) + "\n")
        if not mistakes:
            self.say(self.narrator.term("no_mistakes"))

    def undo(self) -> None:
        """Go back to just before the player last moved, resigned or stopped the game."""
        mine = [
            revision
            for revision, action in enumerate(self.state.history)
            if isinstance(action, ttf.Stop)
            or (isinstance(action, Move | ttf.Resign) and action.seat is ME)
        ]
        if self.state.history[-2:] == (ttf.Resign(ME), ttf.Stop()):
            mine.pop()  # One command made both, so they are undone together.
        self.say(self.phrase("undone" if mine else "no_undo"))
        if mine:
            self.state, self.told = ttf.rewind(self.state, mine[-1]), mine[-1]

    def save(self, name: str, replacing: bytes | None = None) -> None:
        """Save the game, and say how to carry on. Ask before replacing another game's save."""
        try:
            path = self.file.save(self.state, name, replacing=replacing)
        except TakenError as error:
            if not is_record(error.contents):
                self.say(f"{self.phrase('not_saved')} {self.phrase('taken')}", "yellow")
            elif self.confirm(self.phrase("replace")):
                self.save(name, error.contents)
            else:
                self.say(self.phrase("not_saved"))
            return
        except (OSError, RuntimeError, ValueError) as error:
            self.say(f"{self.phrase('not_saved')} {cause_of(error, self.flags.language)}", "yellow")
            return
        if self.file.moved_by:
            self.say(cause_of(self.file.moved_by, self.flags.language), "yellow")
            self.say(self.phrase("new_file"), "yellow")
        self.say(self.phrase("saved"))
        flags = [f"--language={self.flags.language}", f"--level={self.flags.level}"]
        flags += [f"--seed={self.flags.seed}"] * (self.flags.seed is not None)
        self.console.print(resume_command(path, *flags), soft_wrap=True)


def main() -> None:
    """Read the flags, and play."""
    use_utf8()
    parser = argparse.ArgumentParser(description=__doc__, epilog=phrase("help", "en"))
    parser.add_argument("--language", choices=words.LANGUAGES, default="en", help="default: en")
    parser.add_argument(
        "--level", choices=get_args(bots.Level), default="hard", help="default: hard"
    )
    parser.add_argument("--seed", type=int, help="make the deals and the bots repeatable")
    parser.add_argument("--resume", type=Path, metavar="FILE", help="carry on from a saved game")
    add_rules(parser)
    flags = parser.parse_args()
    if flags.resume and chosen_rules(flags):
        parser.error("a saved game keeps its own rules")
    file = SaveFile("threetwofive-save")
    try:
        draw = ttf.draw_for_dealer(seed=flags.seed)
        saved = file.load(flags.resume) if flags.resume else None
    except (OSError, ValueError) as error:
        parser.error(str(error))
    game = Game(saved or ttf.new_game(read_rules(parser, flags), dealer=draw.dealer), file, flags)
    if not saved:
        game.say(game.narrator.draw(draw))
    elif is_score_sheet(saved):
        file.path = None  # The scorekeeper could not open its sheet again with cards dealt in it.
    try:
        game.run()
    except (EOFError, KeyboardInterrupt):
        game.say("\n" + game.phrase("goodbye"))


if __name__ == "__main__":
    main()
