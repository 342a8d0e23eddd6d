"""Play 3-2-5 against two bots."""

import argparse
import shlex
import subprocess
import sys
import time
from pathlib import Path

from flags import add_rules, chosen_rules, read_rules
from phrases import COMMANDS, YES, phrase
from rich.console import Console, RenderableType
from saves import fresh_path, save, saved_in
from screen import show_menu, show_position, show_view
from streams import use_utf8, visible

import threetwofive as ttf
from threetwofive import Move, Seat, State, analysis, bots, records, words
from threetwofive.events import GameEnded, RoundEnded

ME = Seat.A


class Game:
    """One person's game: the state, and how much of it they have been told."""

    def __init__(self, state: State, flags: argparse.Namespace) -> None:
        self.state, self.told, self.flags = state, state.revision, flags
        self.narrator = words.Narrator(language=flags.language, you=ME)
        self.bot = bots.level(flags.level, seed=flags.seed)
        self.console = Console(markup=False, highlight=False, emoji=False)
        # Where this game was last saved or loaded, and as what. Only that is replaced unasked.
        self.path: Path | None = flags.resume
        self.saved = state

    def say(self, text: RenderableType, style: str = "") -> None:
        """Print on the side where the language begins."""
        is_rtl = self.narrator.direction == "rtl"
        self.console.print(text, style=style, justify="right" if is_rtl else None)

    def phrase(self, key: str) -> str:
        """Return some of the terminal's own words."""
        return phrase(key, self.narrator.language)

    def run(self) -> None:
        """Play until the game ends, and then stay for reviews."""
        self.say(self.phrase("help"))
        while not self.state.is_over:
            if self.state.turn is None:
                self.state = ttf.advance(self.state, seed=self.flags.seed)
            elif self.state.turn is ME:
                self.ask()
            else:
                time.sleep(0.4 if self.console.is_terminal else 0)
                move = self.bot(ttf.view_for(self.state, self.state.turn))
                self.state = ttf.apply(self.state, move)
            self.tell()
        self.say(self.narrator.prompt(ttf.view_for(self.state, ME)), "bold")
        self.say(self.phrase("at_the_end"))
        while visible(line := self.console.input("> ")):
            if not self.obey(line, "review", "save", "quit"):
                self.say(self.phrase("at_the_end"))

    def tell(self) -> None:
        """Say what has happened since the last time."""
        for event in ttf.events_for(self.state, ME, since=self.told):
            if not isinstance(event, GameEnded):
                self.say(self.narrator.event(event), "bold" * isinstance(event, RoundEnded))
        self.told = self.state.revision

    def ask(self) -> None:
        """Ask until the player moves, claims or undoes."""
        before, view = self.state, ttf.view_for(self.state, ME)
        menu = ttf.legal_moves(view)
        self.say(show_view(view, self.narrator))
        self.say(self.narrator.prompt(view), "bold")
        self.say(show_menu(view, self.narrator))
        if len(view.hand) > 1 and analysis.can_claim(view):
            self.say(f"{self.phrase('claim')}) {self.narrator.term('claim')}")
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
                self.say(self.narrator.refusal(error), "yellow")

    def obey(self, line: str, *only: str) -> bool:
        """Carry out a command, or `only` one of some, and say whether `line` was one."""
        word, _, rest = line.strip().partition(" ")
        if self.narrator.command(line):
            word, rest = line, ""  # It may take several words, as "how to play" does.
        command = self.narrator.command(word) or COMMANDS.get(visible(word).lower() or "help")
        if command is None or (only and command not in only):
            return False
        if command in {"review", "save"}:
            (self.review if command == "review" else self.save)(rest.strip())
        elif rest:
            return False  # A move may begin with the same word, as "वापस 9♣" does.
        elif command == "help":
            self.say(self.phrase("help"))
        elif command == "how_to_play":
            self.say("\n\n".join(self.narrator.rules(self.state.rules)))
        elif command == "quit":
            raise EOFError
        else:
            {"hint": self.hint, "claim": self.claim, "undo": self.undo}[command]()
        return True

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
        if not (span := spans.get(visible(wanted))):
            self.say(self.narrator.term("no_review_yet"), "yellow")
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
        """Go back to just before the player's last move."""
        history = enumerate(self.state.history)
        mine = [at for at, action in history if isinstance(action, Move) and action.seat is ME]
        self.say(self.phrase("undone" if mine else "no_undo"))
        if mine:
            self.state, self.told = ttf.rewind(self.state, mine[-1]), mine[-1]

    def save(self, name: str) -> None:
        """Save the game, and say how to carry on. Another game's save is replaced only if asked."""
        try:
            path = Path(name.strip("\"'")).expanduser() if name else self.path or fresh_path()
            if (found := saved_in(path)) is not None and found != self.saved_at(path):
                self.say(self.phrase("replace"), "yellow")
                if visible(self.console.input("> ")).lower() not in YES:
                    self.say(self.phrase("not_saved"))
                    return
            save(self.state, path)
        except (OSError, RuntimeError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            self.say(f"{self.phrase('not_saved')} ({cause})", "yellow")
            return
        self.path, self.saved = path, self.state
        self.say(self.phrase("saved"))
        self.console.print(resume_command(path, self.flags), soft_wrap=True)

    def saved_at(self, path: Path) -> State | None:
        """Return what this game last left at `path`, if anything."""
        return self.saved if self.path and self.path.resolve() == path.resolve() else None


def resume_command(path: Path, flags: argparse.Namespace) -> str:
    """Return a command that can be pasted to carry on from `path`."""
    parts = [sys.executable, sys.argv[0], f"--resume={path}"]
    parts += [f"--language={flags.language}", f"--level={flags.level}"]
    parts += [f"--seed={flags.seed}"] * (flags.seed is not None)
    return subprocess.list2cmdline(parts) if sys.platform == "win32" else shlex.join(parts)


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
    try:
        draw = ttf.draw_for_dealer(seed=flags.seed)
        saved = records.loads(flags.resume.read_bytes()) if flags.resume else None
    except (OSError, ValueError) as error:
        parser.error(str(error))
    game = Game(saved or ttf.new_game(read_rules(parser, flags), dealer=draw.dealer), flags)
    if not saved:
        game.say(game.narrator.draw(draw))
    try:
        game.run()
    except (EOFError, KeyboardInterrupt):
        game.say("\n" + game.phrase("goodbye"))


if __name__ == "__main__":
    main()
