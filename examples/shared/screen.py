"""Draw the terminal game. These functions see only the player's view, never a hidden card."""

import unicodedata
from collections.abc import Iterable
from itertools import groupby

from rich import box
from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

import threetwofive as ttf
from threetwofive import Card, Debt, Play, Seat, Suit, View
from threetwofive.words import Narrator


def fitting_width(console: Console, content: RenderableType) -> int:
    """Return the greatest width at which `content` does not overflow the terminal.

    Rich gives no width to Hindi vowel signs such as the one in "का", but most terminals give them
    a column. A line that Rich has filled then overflows, and the terminal breaks it inside a word.
    """

    def columns(line: str) -> int:
        # Older releases of Rich do count some of these signs, so none is left for Rich to measure.
        return cell_len("".join("x" if unicodedata.category(c) == "Mc" else c for c in line))

    for width in range(console.width, 1, -1):
        lines = console.render_lines(content, console.options.update_width(width), pad=False)
        if all(columns("".join(part.text for part in line)) <= console.width for line in lines):
            return width
    return console.width


def show_cards(cards: Iterable[Card], view: View) -> Text:
    """Draw cards in a row, with a star on each trump."""
    red = {Suit.HEARTS, Suit.DIAMONDS}
    faces = (
        Text(
            f" {card.symbol}{'*' if card in view.trumps else ' '}",
            f"bold {'red' if card.suit in red else 'black'} on bright_white",
        )
        for card in cards
    )
    return Text(" ").join(faces)


def show_plays(plays: Iterable[Play], view: View) -> Text:
    """Draw a trick."""
    return Text("  ").join(
        Text.assemble(f"{play.seat} ", show_cards([play.card], view)) for play in plays
    )


def grid(rows: Iterable[tuple[RenderableType, RenderableType]], narrator: Narrator) -> Table:
    """Put each caption before its contents, in the direction of the language."""
    table, is_rtl = Table.grid(padding=(0, 2)), narrator.direction == "rtl"
    for _ in range(2):
        table.add_column(justify="right" if is_rtl else "left")
    for row in rows:
        table.add_row(*(row[::-1] if is_rtl else row))
    return table


def show_position(view: View, narrator: Narrator) -> Table:
    """Draw the cards that the player can see."""
    term, last = narrator.term, view.last_trick
    trump = f"{view.trump.symbol} {narrator.suit(view.trump)}" if view.trump else ""
    rows = {
        f"{term('trump')} *": Text(trump),
        term("last_trick"): show_plays(last.plays if last and view.completed_tricks else (), view),
        term("shown"): show_cards(view.shown, view),
        term("current_trick"): show_plays(view.current_trick, view),
        term("drawn"): show_cards([view.drawn] if view.drawn else [], view),
        term("hand"): show_cards(view.sorted_hand, view),
    }
    return grid(((caption, cards) for caption, cards in rows.items() if cards), narrator)


def show_view(view: View, narrator: Narrator, debts: Iterable[Debt]) -> Panel:
    """Draw the seats, the given debts and the cards."""

    def name(seat: Seat) -> str:
        roles = [narrator.term("you")] * (seat is view.seat)
        roles += [narrator.term("dealer")] * (seat is view.dealer)
        return narrator.name(seat) + (f" ({' · '.join(roles)})" if roles else "")

    seats = grid(((name(seat), narrator.standing(view, seat)) for seat in Seat), narrator)
    parts = Group(seats, *map(narrator.debt, debts), "", show_position(view, narrator))
    # The box has no sides, because terminals disagree about the width of Hindi text.
    return Panel(parts, box.HORIZONTALS, title=narrator.heading(view), expand=False, padding=0)


def show_menu(view: View, narrator: Narrator) -> RenderableType:
    """List the legal moves by number, each with what it leads to."""
    rows = []
    numbered = enumerate(ttf.legal_moves(view), 1)
    # The ten pulls from one player have the same label, so they share a row.
    for label, alike in groupby(numbered, lambda entry: narrator.label(entry[1], view)):
        (first, move), *others = alike
        numbers = f"{first}-{others[-1][0]}" if others else first
        rows.append((f"{numbers}) {label}", narrator.effect(move, view)))
    if any(effect for _, effect in rows):
        return grid(rows, narrator)
    is_rtl = narrator.direction == "rtl"
    return Columns([choice for choice, _ in rows], (0, 2), right_to_left=is_rtl)
