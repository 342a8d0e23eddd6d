"""Pictures of cards, hands and tables, as SVG text.

Each picture is self-contained and has a text alternative. Save it as a UTF-8 file, put any number
straight into an HTML page, or leave one as the last value of a Jupyter cell to see it.
"""

import math
from collections.abc import Iterable, Mapping

from ._drawing import cards as _cards
from ._drawing.markup import at, box, picture
from ._drawing.table import table as _table
from ._game.state import State
from ._laws.secrecy import View
from ._model.cards import Card, distinct
from ._model.checks import instance, sequence
from ._model.seat_checks import seat_names
from ._model.seats import Seat
from ._sentences.table import listed, name_of

__all__ = ["back", "card", "hand", "table"]

# Room for a card's outline.
_MARGIN = 2


def card(card: Card) -> str:
    """Draw a card face up.

    Args:
        card: Any of the 30.

    Raises:
        TypeError: For anything but a `Card`. `Card.parse` reads text.

    >>> "<title>queen of hearts</title>" in svg.card(Card.parse("QH"))
    True
    """
    instance(card, Card, "card")
    return _one_card(_cards.face(card), name_of(card))


def back() -> str:
    """Draw a card face down, at the size of `card`.

    >>> "<title>face-down card</title>" in svg.back()
    True
    """
    return _one_card(_cards.back(), "face-down card")


def hand(cards: Iterable[Card]) -> str:
    """Draw cards face up in a fan.

    Args:
        cards: The cards from left to right. With none, the picture is an empty place.

    Raises:
        TypeError: For anything but cards, or for a set, which has no order.
        ValueError: If a card appears twice.

    >>> "<title>Hand: ace of spades, king of spades.</title>" in svg.hand(DECK[:2])
    True
    """
    held = distinct(sequence(cards, Card, "cards"), "cards")
    if not held:
        place = box(_cards.WIDTH, _cards.HEIGHT, "none", rx=8, stroke="gray", stroke_dasharray=5)
        return _one_card(place, "An empty hand.")
    width, height = _cards.fan_size(len(held))
    fan = at(0, (_cards.HEIGHT - height) / 2, _cards.fan([_cards.face(card) for card in held]))
    # A tilted card's corner rises a little above the upright one.
    size = math.ceil(width) + _MARGIN, math.ceil(height) + 4 * _MARGIN
    return picture(fan, *size, f"Hand: {listed(held)}.")


def table(view: View, /, *, names: Mapping[Seat, str] | None = None) -> str:
    """Draw the whole table as one seat sees it, with that seat at the bottom.

    It shows the hand, the trick, the last trick, trump, contracts, scores, debts and whose turn
    it is. A spectator sits behind A, and sees every hand face down.

    Args:
        view: From `view_for`. The picture holds nothing else, so it is safe to show that seat.
        names: What to call each seat, in place of its letter. Any text is safe: markup stays
            text, and a long name is cut short.

    Raises:
        TypeError: For anything but a `View`. A `State` holds every hand, and is refused.
        ValueError: If `names` lacks a seat.

    >>> view = view_for(advance(new_game(), seed=7), Seat.A)
    >>> names = {Seat.A: "Asha", Seat.B: "Bilal", Seat.C: "Chitra"}
    >>> "Bilal is to name trump." in svg.table(view, names=names)
    True
    """
    if isinstance(view, State):
        raise TypeError("view must be a View, not a State, which holds every hand; use view_for")
    return _table(instance(view, View, "view"), seat_names(names))


def _one_card(drawing: str, alternative: str) -> str:
    return picture(drawing, _cards.WIDTH + _MARGIN, _cards.HEIGHT + _MARGIN, alternative)
