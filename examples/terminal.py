"""Play 3-2-5 against two bots."""

import argparse
import time
from pathlib import Path

from rich.console import Console, RenderableType
from shared.flags import add_rules, chosen_rules, read_rules
from shared.phrases import ALSO_GIVE_BACK, YES, phrase, split_command
from shared.saves import SaveFile, TakenError, cause_of, is_record, is_score_sheet, resume_command
from shared.screen import fitting_width, show_menu, show_position, show_view
from shared.streams import use_utf8, visible

import threetwofive as ttf
from threetwofive import Move, Seat, State, View, analysis, bots, words
from threetwofive.events import Extended, GameEnded, RoundEnded
from threetwofive.phases import GivingBack, Pulling, Settling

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
        """Ask until the player moves, claims, undoes or stops."""
        before, view = self.state, ttf.view_for(self.state, ME)
        menu = ttf.legal_moves(view)
        self.show(view)
        while self.state is before:
            line = self.console.input("> ")
            if self.obey(line):
                continue
            try:
                if not (number := visible(line)).isdecimal():
                    self.state = ttf.apply(before, self.narrator.read(line, view))
                elif len(number) < 3 and 1 <= int(number) <= len(menu):
                    self.state = ttf.apply(before, menu[int(number) - 1])
                else:
                    self.say(self.phrase("numbered").format(len(menu)))
            except (ttf.ParseError, ttf.IllegalActionError) as error:
                if isinstance(view.phase, Pulling) and any(map(str.isdecimal, line.split())):
                    self.explain_fans(view)  # The narrator does not know this menu's numbers.
                else:
                    self.say(self.narrator.refusal(error), "yellow")

    def obey(self, line: str) -> bool:
        """Carry out `line` if it is a command, and return whether it is."""
        command, rest = split_command(line if visible(line) else "help", self.narrator)
        may_give_back = bool(rest) or isinstance(self.state.phase, GivingBack)
        if may_give_back and ALSO_GIVE_BACK.intersection(visible(line).split()[:1]):
            return False
        if command is None or (command == "extend" and rest):  # "और" can also begin a move.
            return False
        if command in {"review", "save"}:
            (self.review if command == "review" else self.save)(rest)
        elif command == "help" or rest:  # "undo 9♣" must not be read as playing the 9♣.
            self.say(self.phrase("help"))
        elif command == "how_to_play":
            self.say("\n\n".join(self.narrator.rules(self.state.rules)))
        elif command == "quit":
            raise EOFError
        elif command == "extend":
            self.extend()
        else:
            actions = {"hint": self.hint, "claim": self.claim, "undo": self.undo, "stop": self.stop}
            actions[command]()
        return True

    def offer_more(self) -> bool:
        """Give the result, and take commands. Return whether one of them changed the game."""
        self.say(self.narrator.prompt(ttf.view_for(self.state, ME)), "bold")
        before, offer = self.state, self.phrase("at_the_end")
        if ttf.why_illegal(before, ttf.Extend()) is None:
            offer = f"{self.phrase('extend')}) {self.narrator.term('extend')}\n{offer}"
        self.say(offer)
        while self.state is before and visible(line := self.console.input("> ")):
            command, _ = split_command(line, self.narrator)
            if not (command in {"review", "save", "quit", "undo", "extend"} and self.obey(line)):
                self.say(offer)
        return self.state is not before

    def extend(self) -> None:
        """Add a round, or say why none can be added."""
        try:
            self.state = ttf.apply(self.state, ttf.Extend())
        except ttf.IllegalActionError as error:
            self.say(self.narrator.refusal(error), "yellow")

    def stop(self) -> None:
        """End the game early, if the player confirms it."""
        if self.confirm(self.phrase("yes_or_no").format(self.narrator.term("stop"))):
            self.state = ttf.apply(self.state, ttf.Stop())
        else:
            self.show(ttf.view_for(self.state, ME))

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
        spans, start = {}, 0
        for event in ttf.events_for(self.state, ME):
            if isinstance(event, RoundEnded):
                spans[""] = spans[str(event.round_number)] = start, event.revision
                start = event.revision
        number = "".join(str(int(c)) if c.isdecimal() else c for c in visible(wanted))
        if not (span := spans.get(number)):
            why = self.phrase("no_such_round") if spans else self.narrator.term("no_review_yet")
            self.say(why, "yellow")
            return
        remarks = analysis.review(ttf.rewind(self.state, span[1]), ME, since=span[0])
        mistakes = [remark for remark in remarks if remark.is_mistake]
        for remark in mistakes:
            then = ttf.view_for(ttf.rewind(self.state, remark.revision), ME)
            self.say(self.narrator.moment(then), "bold")
            self.say(show_position(then, self.narrator))
            self.say(self.narrator.remark(remark) + "\n")
        if not mistakes:
            self.say(self.narrator.term("no_mistakes"))

    def undo(self) -> None:
        """Go back to just before the player last moved, or stopped the game."""
        mine = [
            revision
            for revision, action in enumerate(self.state.history)
            if isinstance(action, ttf.Stop) or (isinstance(action, Move) and action.seat is ME)
        ]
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
            self.say(f"{self.phrase('not_saved')} ({cause_of(error)})", "yellow")
            return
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
        "--level", choices=["easy", "medium", "hard"], default="hard", help="default: hard"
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
