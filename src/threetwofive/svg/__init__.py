"""Pictures of cards, hands and tables, as SVG text.

Each picture is self-contained and has a text alternative. Save it as a UTF-8 file, put any number
straight into an HTML page, or leave one as the last value of a Jupyter cell to see it.
"""

import math
from collections.abc import Iterable, Mapping

import attrs

from .._game.state import State
from .._model.cards import HAND_SIZE, Card, distinct
from .._model.checks import instance, instances, seat_names, sequence
from .._model.errors import show
from .._model.seats import SEATS, Seat
from .._model.view import View
from ..words import Narrator
from ..words._pictures import hand_of
from ..words._terms import TERMS
from ..words._voice import Voice
from . import _cards
from ._markup import at, box, picture
from ._table import table as _table

__all__ = ["back", "card", "hand", "table"]

# Room for a card's outline.
_MARGIN = 2


def card(card: Card) -> str:
    """Draw a card face up.

    Args:
        card: Any of the 30.

    Raises:
        TypeError: For anything but a `Card`. `Card.parse` reads text.

    >>> import re
    >>> import threetwofive as ttf
    >>> from threetwofive import svg
    >>> re.findall("<title>.*</title>", svg.card(ttf.Card.parse("QH")))
    ['<title>queen of hearts</title>']
    """
    instance(card, Card, "card")
    return _one_card(_cards.face(card), Voice().face(card))


def back() -> str:
    """Draw a card face down, at the size of `card`.

    >>> import re
    >>> from threetwofive import svg
    >>> re.findall("<title>.*</title>", svg.back())
    ['<title>face-down card</title>']
    """
    return _one_card(_cards.back(), TERMS["face_down"])


def hand(cards: Iterable[Card]) -> str:
    """Draw cards face up in a fan.

    Args:
        cards: The cards from left to right. With none, the picture is an empty place.

    Raises:
        TypeError: For anything but cards, or for a set, which has no order.
        ValueError: If a card appears twice.

    >>> import re
    >>> import threetwofive as ttf
    >>> from threetwofive import svg
    >>> re.findall("<title>.*</title>", svg.hand(ttf.DECK[:2]))
    ['<title>Hand: ace of spades, king of spades.</title>']
    """
    held = distinct(sequence(cards, Card, "cards"), "cards")
    if not held:
        place = box(_cards.WIDTH, _cards.HEIGHT, "none", rx=8, stroke="gray", stroke_dasharray=5)
        return _one_card(place, hand_of(Voice(), held))
    width, height = _cards.fan_size(len(held))
    fan = at(0, (_cards.HEIGHT - height) / 2, _cards.fan([_cards.face(card) for card in held]))
    # A tilted card's corner rises a little above the upright one.
    size = math.ceil(width) + _MARGIN, math.ceil(height) + 4 * _MARGIN
    return picture(fan, *size, hand_of(Voice(), held))


def table(
    view: View,
    /,
    *,
    names: Mapping[Seat, str] | None = None,
    narrator: Narrator | None = None,
    hands: Mapping[Seat, Iterable[Card]] | None = None,
) -> str:
    """Draw the whole table as one seat sees it, with that seat at the bottom.

    It shows the hand, the trick, the last trick, trump, contracts, scores, debts and whose turn
    it is. A spectator sits behind A, and sees every hand face down.

    Args:
        view: From `view_for`. Without `hands` the picture holds nothing else, so it is safe to
            show that seat.
        names: What to call each seat, in place of its letter. Any text is safe: markup stays
            text, and a long name is cut short. These replace the narrator's names.
        narrator: Gives the captions and the text alternative their language, names and "you".
        hands: Any seats' cards to show face up, from left to right, as for a replay.

    Raises:
        TypeError: For anything but a `View`. A `State` holds every hand, and is refused.
        ValueError: If `names` lacks a seat, or `hands` has a card twice or over eleven in a hand.

    >>> import re
    >>> import threetwofive as ttf
    >>> from threetwofive import svg
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.A)
    >>> picture = svg.table(view, names=dict(zip(ttf.Seat, ["Asha", "Bilal", "Chitra"])))
    >>> re.findall(">([^<]+)</text>", picture)[:2]
    ['Round 1 of 3', 'Bilal is to name trump.']
    """
    if isinstance(view, State):
        raise TypeError("view must be a View, not a State, which holds every hand; use view_for")
    instance(view, View, "view")
    voice = Voice() if narrator is None else instance(narrator, Narrator, "narrator")._voice
    if names is not None:
        voice = attrs.evolve(voice, names=seat_names(names))
    own = {view.seat: view.hand} if view.seat else {}
    return _table(view, voice, own if hands is None else own | _open_hands(hands, own))


def _open_hands(
    hands: Mapping[Seat, Iterable[Card]], own: Mapping[Seat, tuple[Card, ...]]
) -> dict[Seat, tuple[Card, ...]]:
    if not isinstance(hands, Mapping):
        raise TypeError(f"hands must be a mapping from seats, not {show(hands)}")
    instances(hands, Seat, "the keys of hands")
    given = {seat: sequence(hands[seat], Card, f"hands[{seat}]") for seat in SEATS if seat in hands}
    for seat, cards in given.items():
        if len(cards) > HAND_SIZE + 1:
            raise ValueError(f"hands[{seat}] must hold at most eleven cards, not {len(cards)}")
    distinct(sum({**own, **given}.values(), ()), "hands")
    return given


def _one_card(drawing: str, alternative: str) -> str:
    return picture(drawing, _cards.WIDTH + _MARGIN, _cards.HEIGHT + _MARGIN, alternative)
