"""Faces, backs and fans. Each is drawn centred on the origin."""

import math
from collections.abc import Sequence
from functools import cache

from .._model.cards import Card, Rank, Suit
from ._courts import GOLD, IVORY, NAVY, RED, figure
from ._markup import at, box, path, stroke, tag

WIDTH, HEIGHT = 100, 140

_BLACK = "#1c1e26"
_INK = {Suit.SPADES: _BLACK, Suit.HEARTS: RED, Suit.DIAMONDS: RED, Suit.CLUBS: _BLACK}
# Ranks and suits are paths, so that a card needs no font. A rank is the line that a pen follows,
# 14 units tall, and a suit is an outline, 20 units tall.
_RANKS = {
    Rank.ACE: "M-5.4 7 0-7 5.4 7M-3.6 3H3.6",
    Rank.KING: "M-4.3-7V7M4.3-7-4.3 2.2M-1-1.2 4.8 7",
    Rank.QUEEN: "M0-7C7.2-7 7.2 7 0 7C-7.2 7-7.2-7 0-7ZM.8 2.6 5.8 8.2",
    Rank.JACK: "M-.8-7H3.6V2.8C3.6 8.5-4.4 8.5-4.4 3",
    Rank.TEN: "M-6-5.4-4-7V7M4-7C8.5-7 8.5 7 4 7C-.5 7-.5-7 4-7Z",
    Rank.NINE: "M4.5-2.5C4.5 3.2-4.5 3.2-4.5-2.6C-4.5-8.5 4.5-8.5 4.5-2.5C4.9 6-.2 8.6-3.7 6",
    Rank.EIGHT: "M0-.6C-5.2-.6-5.2-7 0-7C5.2-7 5.2-.6 0-.6C-6.2-.6-6.2 7 0 7C6.2 7 6.2-.6 0-.6Z",
    Rank.SEVEN: "M-4.6-7H4.6Q-.4-1-1.4 7",
}
_PIPS = {
    Suit.SPADES: "M0-10C2.5-5.5 9-2.5 9 2.5C9 7 3.5 8 1 4.5Q1.2 8 3.5 10H-3.5"
    "Q-1.2 8-1 4.5C-3.5 8-9 7-9 2.5C-9-2.5-2.5-5.5 0-10Z",
    Suit.HEARTS: "M0 10C-2.5 5-9.5 1-9.5-4.5C-9.5-10.5-1.5-11.5 0-5"
    "C1.5-11.5 9.5-10.5 9.5-4.5C9.5 1 2.5 5 0 10Z",
    Suit.DIAMONDS: "M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5Z",
    Suit.CLUBS: "M-2.5-1.7A4.5 4.5 0 1 1 2.5-1.7A4.5 4.5 0 1 1 1 4Q1.2 8 3.5 10"
    "H-3.5Q-1.2 8-1 4A4.5 4.5 0 1 1-2.5-1.7Z",
}
_SIX = [(x, y) for x in (-18, 18) for y in (-42, 0, 42)]
_EIGHT = [(x, y) for x in (-18, 18) for y in (-42, -14, 14, 42)]
_LAYOUTS = {
    Rank.SEVEN: [*_SIX, (0, -21)],
    Rank.EIGHT: [*_SIX, (0, -21), (0, 21)],
    Rank.NINE: [*_EIGHT, (0, 0)],
    Rank.TEN: [*_EIGHT, (0, -28), (0, 28)],
}

# A fan's cards stand on a circle. They are `_STEP` degrees apart, which shows each corner,
# unless that would make the fan wider than `_WIDEST` degrees.
_RADIUS, _STEP, _WIDEST = 620, 3.2, 80


def pip(suit: Suit) -> str:
    """Draw a suit's sign."""
    return path(_PIPS[suit], _INK[suit])


@cache
def face(card: Card) -> str:
    """Draw a card face up."""
    sign = pip(card.suit)
    rank = stroke(_RANKS[card.rank], _INK[card.suit], 2.7, stroke_linejoin="round")
    corner = at(-38.5, -56, rank) + at(-38.5, -37, sign, scale=0.68)
    return _blank() + _both_ways(corner) + _middle(card, sign)


def _middle(card: Card, sign: str) -> str:
    if card.rank in _LAYOUTS:
        spots = _LAYOUTS[card.rank]
        return "".join(at(x, y, sign, turn=180 * (y > 0), scale=0.95) for x, y in spots)
    if card.rank is Rank.ACE:
        ring = tag("circle", r=32, fill="none", stroke=GOLD)
        return ring + _petals(24, 34, 2.5) + at(0, 0, sign, scale=2.2)
    robe, sash = (RED, NAVY) if _INK[card.suit] == RED else (NAVY, RED)
    half = figure(card.rank, robe, sash) + at(-20.5, -48, sign, scale=0.5)
    frame = box(56, 114, IVORY, rx=3, stroke=GOLD)
    return frame + _both_ways(half) + tag("circle", r=4, fill=sash, stroke=GOLD, stroke_width=1.5)


@cache
def back() -> str:
    """Draw a card face down."""
    return "".join(
        [
            _blank(),
            box(90, 130, NAVY, rx=5),
            box(82, 122, "none", rx=3, stroke=GOLD),
            box(74, 114, "none", stroke=IVORY, stroke_width=1.5, stroke_dasharray="1.5 3.2"),
            path("M0-52 33 0 0 52-33 0Z", RED, stroke=GOLD),
            tag("circle", r=23, fill=NAVY, stroke=GOLD),
            _petals(10, 7, 14),
            tag("circle", r=4, fill=IVORY),
        ]
    )


def _blank() -> str:
    return box(WIDTH, HEIGHT, "#fff", rx=8, stroke="#8b8f99")


def _both_ways(half: str) -> str:
    return half + at(0, 0, half, turn=180)


def _petals(count: int, start: float, length: float) -> str:
    def point(petal: float, radius: float) -> str:
        angle = math.tau * petal / count
        return f"{radius * math.sin(angle):.1f} {-radius * math.cos(angle):.1f}"

    middle = start + length / 2
    outlines = (
        f"M{point(n, start)}Q{point(n - 0.4, middle)} {point(n, start + length)}"
        f"Q{point(n + 0.4, middle)} {point(n, start)}"
        for n in range(count)
    )
    return path("".join(outlines), GOLD)


def fan(drawings: Sequence[str]) -> str:
    """Spread cards from left to right. An upright card in the middle is centred on the origin."""
    turns = _turns(len(drawings))
    return "".join(
        at(0, _RADIUS, at(0, -_RADIUS, drawing), turn=turn)
        for drawing, turn in zip(drawings, turns, strict=True)
    )


def fan_size(count: int) -> tuple[float, float]:
    """Return the width of a fan, and its height from the top of an upright middle card."""
    angle = math.radians(max(_turns(count), default=0))
    sin, cos = math.sin(angle), math.cos(angle)
    right = (_RADIUS + HEIGHT / 2) * sin + WIDTH / 2 * cos
    bottom = _RADIUS - (_RADIUS - HEIGHT / 2) * cos + WIDTH / 2 * sin
    return 2 * right, HEIGHT / 2 + bottom


def _turns(count: int) -> list[float]:
    step = min(_STEP, _WIDEST / max(count, 1))
    return [(place - (count - 1) / 2) * step for place in range(count)]
