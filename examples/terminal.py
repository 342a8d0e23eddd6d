"""Play 3-2-5 against two bots."""

import argparse
import os
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from flags import add_rules, chosen_rules, read_rules
from rich.columns import Columns
from rich.console import Console, Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text
from streams import use_utf8

import threetwofive as ttf
from threetwofive import Card, Move, Play, Seat, State, Suit, View, bots, notation, records

ME = Seat.A
NAMES = {Seat.A: "A (you)", Seat.B: "B", Seat.C: "C"}
HELP = 'Type a move or its number, or "hint", "undo", "save [FILE]" or "quit".'


def show_cards(cards: Iterable[Card]) -> Text:
    """Draw cards in a row."""
    red = {Suit.HEARTS, Suit.DIAMONDS}
    faces = (
        Text(f" {card.symbol} ", f"bold {'red' if card.suit in red else 'black'} on bright_white")
        for card in cards
    )
    return Text(" ").join(faces)


def show_plays(plays: Iterable[Play]) -> Text:
    """Draw a trick."""
    return Text("  ").join(
        Text.assemble(f"{play.seat} ", show_cards([play.card])) for play in plays
    )


def show_view(view: View) -> Panel:
    """Draw the whole screen, from nothing but the player's view."""
    seats = Table("Seat", "Contract", "Tricks", "Score", "Owes", box=None, pad_edge=False)
    for seat in Seat:
        owes = ", ".join(f"{d.count} to {d.creditor}" for d in view.debts if d.debtor is seat)
        counts = view.contracts[seat], view.tricks_won[seat], view.scores[seat]
        seats.add_row(NAMES[seat] + " deals" * (seat is view.dealer), *map(str, counts), owes)
    cards = Table.grid(padding=(0, 2))
    if last := view.last_trick:
        cards.add_row("Last trick", show_plays(last.plays) + f"  won by {last.winner}")
    if view.shown:
        cards.add_row("Shown", show_cards(view.shown))
    if view.current_trick:
        cards.add_row("On the table", show_plays(view.current_trick))
    if view.drawn:
        cards.add_row("You drew", show_cards([view.drawn]))
    cards.add_row("Your hand", show_cards(view.hand))
    trump = f" · trump {view.trump.symbol}" if view.trump else ""
    return Panel(Group(seats, "", cards), title=f"Round {view.round_number}{trump}", expand=False)


def label(move: Move) -> str:
    """Name a move as it could be typed."""
    match move:
        case Play(card=card):
            return card.symbol
        case ttf.GiveBack(card=card):
            return f"give {card.symbol}"
        case ttf.NameTrump(suit=suit):
            return f"trump {suit.symbol}"
        case _:
            return str(move).removeprefix(f"{move.seat} ")


def advice(view: View) -> str:
    """Name the best three moves. Places in a fan are all alike, so the first stands for them."""
    ranked = [
        f"{label(move)} ({points:.1f})"
        for move, points in bots.hint(view).items()
        if not (isinstance(move, ttf.Pull) and move.position)
    ]
    return f"Best first, with expected points: {', '.join(ranked[:3])}"


def save(state: State, path: Path) -> None:
    """Write a record beside `path` and then rename it, so that a failure harms no earlier save."""
    if path.exists():
        try:
            records.loads(path.read_bytes())
        except ttf.ParseError:
            raise ValueError(f"{path} holds something other than a saved game") from None
    handle, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(records.dumps(state))
            file.flush()
            os.fsync(handle)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)


class Game:
    """One person's game: the state, and how much of it they have been told."""

    def __init__(self, state: State, seed: int | None, path: Path, console: Console) -> None:
        self.state, self.told = state, state.revision
        self.seed, self.path, self.console = seed, path, console
        self.bot = bots.SearchBot(seed=seed or 0)

    def run(self) -> None:
        """Play until the game ends, or the player quits."""
        while not self.state.is_over:
            if self.state.turn is None:
                self.state = ttf.advance(self.state, seed=self.seed)
            elif self.state.turn is ME:
                self.state = self.ask(ttf.view_for(self.state, ME))
            else:
                time.sleep(0.4 if self.console.is_terminal else 0)
                move = self.bot(ttf.view_for(self.state, self.state.turn))
                self.state = ttf.apply(self.state, move)
            self.tell()
        scores = ", ".join(f"{NAMES[seat]} {score}" for seat, score in self.state.scores.items())
        winners = " and ".join(NAMES[seat] for seat in self.state.winners)
        verb = "wins" if len(self.state.winners) == 1 else "share the win"
        self.console.print(f"Final scores: {scores}.\n{winners} {verb}.", style="bold")

    def tell(self) -> None:
        """Say what has happened since the last time."""
        for event in ttf.events_for(self.state, ME, since=self.told):
            if not isinstance(event, ttf.events.GameEnded):
                style = "bold" if isinstance(event, ttf.events.RoundEnded) else ""
                self.console.print(notation.describe(event, names=NAMES), style=style)
        self.told = self.state.revision

    def ask(self, view: View) -> State:
        """Ask until the player moves or undoes, and return the state after that."""
        menu = {str(number): move for number, move in enumerate(ttf.legal_moves(view), 1)}
        self.console.print(show_view(view))
        self.console.print(Columns([f"{n}) {label(move)}" for n, move in menu.items()], (0, 2)))
        while True:
            line = self.console.input("> ").strip()
            command, _, rest = line.partition(" ")
            try:
                match command.lower():
                    case "" | "?" | "help":
                        self.console.print(HELP)
                    case "quit" | "exit":
                        raise EOFError
                    case "hint":
                        self.console.print(advice(view))
                    case "undo":
                        return self.undo()
                    case "save":
                        self.save(Path(rest.strip()) if rest else self.path)
                    case _ if line.isdecimal() and line not in menu:
                        self.console.print(f"The moves are numbered 1 to {len(menu)}.")
                    case _:
                        return ttf.apply(
                            self.state, menu.get(line) or notation.parse_move(line, view)
                        )
            except ttf.ThreeTwoFiveError as error:
                self.console.print(str(error), style="yellow")

    def undo(self) -> State:
        """Go back to just before the player's last move."""
        mine = [
            revision
            for revision, action in enumerate(self.state.history)
            if isinstance(action, Move) and action.seat is ME
        ]
        self.console.print("Undone." if mine else "You have no move to undo.")
        self.told = mine[-1] if mine else self.told
        return ttf.rewind(self.state, self.told)

    def save(self, path: Path) -> None:
        """Save the game, and say how it went."""
        try:
            save(self.state, path.expanduser())
        except (OSError, RuntimeError, ValueError) as error:
            self.console.print(f"Not saved: {getattr(error, 'strerror', error)}.", style="yellow")
        else:
            self.path = path
            self.console.print(f"Saved. Carry on later with: --resume {path}", soft_wrap=True)


def main() -> None:
    """Read the flags, and play."""
    use_utf8()
    parser = argparse.ArgumentParser(description=__doc__, epilog=HELP)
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
    state = saved or ttf.new_game(read_rules(parser, flags), dealer=draw.dealer)

    console = Console(markup=False, highlight=False, emoji=False)
    if not saved:
        drawn = ", ".join(f"{NAMES[seat]} draws the {card}" for seat, card in draw.cards.items())
        console.print(f"{drawn}. {NAMES[draw.dealer]} deals first.")
    console.print(HELP)
    try:
        Game(state, flags.seed, flags.resume or Path("threetwofive-save.json"), console).run()
    except (EOFError, KeyboardInterrupt):
        console.print("\nGoodbye.")


if __name__ == "__main__":
    main()
