"""Pictures of cards, hands and tables, as SVG text.

Each picture is self-contained, and has a text alternative for screen readers. You can save it as
a UTF-8 file, put it straight into an HTML page, or show it in Jupyter.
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


def card(card: Card, *, narrator: Narrator | None = None) -> str:
    """Draw a card face up.

    Args:
        card: The card.
        narrator: Sets the language of the text alternative.

    >>> import re
    >>> import threetwofive as ttf
    >>> from threetwofive import svg
    >>> re.findall("<title>.*</title>", svg.card(ttf.Card.parse("QH")))
    ['<title>queen of hearts</title>']
    """
    instance(card, Card, "card")
    return _one_card(_cards.face(card), _voice_of(narrator).face(card))


def back(*, narrator: Narrator | None = None) -> str:
    """Draw a card face down.

    Args:
        narrator: Sets the language of the text alternative.

    >>> import re
    >>> from threetwofive import svg
    >>> re.findall("<title>.*</title>", svg.back())
    ['<title>face-down card</title>']
    """
    return _one_card(_cards.back(), _voice_of(narrator).say(TERMS["face_down"]))


def hand(cards: Iterable[Card], *, narrator: Narrator | None = None) -> str:
    """Draw cards face up in a fan.

    Args:
        cards: The cards, from left to right. An empty hand is drawn as an outline.
        narrator: Sets the language of the text alternative.

    Raises:
        TypeError: If `cards` is a set, which has no order.
        ValueError: If a card appears twice.

    >>> import re
    >>> import threetwofive as ttf
    >>> from threetwofive import svg
    >>> re.findall("<title>.*</title>", svg.hand(ttf.DECK[:2]))
    ['<title>Hand: ace of spades, king of spades.</title>']
    """
    held = distinct(sequence(cards, Card, "cards"), "cards")
    alternative = hand_of(_voice_of(narrator), held)
    if not held:
        place = box(_cards.WIDTH, _cards.HEIGHT, "none", rx=8, stroke="gray", stroke_dasharray=5)
        return _one_card(place, alternative)
    width, height = _cards.fan_size(len(held))
    fan = at(0, (_cards.HEIGHT - height) / 2, _cards.fan([_cards.face(card) for card in held]))
    # A tilted card's corner rises a little above the upright one.
    size = math.ceil(width) + _MARGIN, math.ceil(height) + 4 * _MARGIN
    return picture(fan, *size, alternative)


def table(
    view: View,
    /,
    *,
    names: Mapping[Seat, str] | None = None,
    narrator: Narrator | None = None,
    hands: Mapping[Seat, Iterable[Card]] | None = None,
    font: str | None = None,
    anticlockwise: bool = False,
) -> str:
    """Draw the whole table as one seat sees it, with that seat at the bottom.

    A spectator sits behind A, and sees every hand face down.

    Args:
        view: The view to draw. Without `hands`, the picture is safe to show to that seat.
        names: The players' names, which replace the narrator's. Any text is safe, and a long
            name is cut short.
        narrator: Sets the language, the names, and who is called "you".
        hands: Cards to show face up for any seats, from left to right, as in a replay.
        font: A font family for the captions, or several with commas between. A name in another
            script than the narrator's keeps its default font, if that is installed.
        anticlockwise: Whether the next player sits on the right, and not on the left.

    Raises:
        TypeError: If `view` is a `State`, which holds every hand.
        ValueError: If `names` lacks a seat, or `hands` repeats a card or has over eleven in a hand.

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
    instance(anticlockwise, bool, "anticlockwise")
    font = "" if font is None else instance(font, str, "font")
    voice = _voice_of(narrator)
    if names is not None:
        voice = attrs.evolve(voice, names=seat_names(names))
    own = {view.seat: view.hand} if view.seat else {}
    face_up = own if hands is None else own | _open_hands(hands, own)
    return _table(view, voice, face_up, font, anticlockwise)


def _voice_of(narrator: Narrator | None) -> Voice:
    return Voice() if narrator is None else instance(narrator, Narrator, "narrator")._voice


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
