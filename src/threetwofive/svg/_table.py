"""A whole table, with the viewer at the bottom."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import assert_never

import attrs

from .._laws.scoring import was_cut_short
from .._model.cards import HAND_SIZE, Card, Suit
from .._model.seats import Seat, by_seat, order_from
from .._model.view import View
from ..phases import Dealing, Drawing, Finished, GivingBack, NamingTrump, Playing, Pulling, Settling
from ..words._pictures import alternative, plate, resigned_badge, won_by
from ..words._prompts import caption
from ..words._standings import heading, owing
from ..words._terms import TERMS
from ..words._voice import Voice
from ._cards import back, face, fan, pip
from ._courts import GOLD, IVORY, RED
from ._markup import at, box, path, picture
from ._text import Typesetter, printable, script_of

_WIDTH, _HEIGHT = 760, 620
_FELT, _SHADE, _RIM, _PALE = "#17603f", "#0f472e", "#4a3020", "#c5e2d2"
# Each of these gives a place for the viewer, the seat on the left and the seat on the right.
_PLATES = (0, 266), (-250, -258), (250, -258)
_HANDS = (0, 154), (-250, -184), (250, -184)
_PLAYS = (0, -30, 0), (-92, -76, -8), (92, -76, 8)
_NAME_EMS = 9


def table(
    view: View, voice: Voice, hands: Mapping[Seat, Sequence[Card]], font: str, anticlockwise: bool
) -> str:
    """Draw all that a view shows, with `hands` face up."""
    spoken = alternative(_with_names(voice, printable), view, hands)
    voice = _with_names(voice, lambda name: printable(name, _NAME_EMS))
    text = Typesetter(script_of(heading(voice, view)), voice.is_rtl, font)
    near, following, preceding = order_from(view.seat or Seat.A)
    seats = (near, preceding, following) if anticlockwise else (near, following, preceding)
    parts = [
        box(_WIDTH, _HEIGHT, _RIM, rx=30),
        box(_WIDTH - 20, _HEIGHT - 20, _FELT, rx=22, stroke=_SHADE, stroke_width=3),
        text.line(heading(voice, view), -264, 17, IVORY, 260, font_weight="bold"),
        text.line(caption(voice, view), 60, 19, IVORY, 680),
        *_centre(view, seats),
    ]
    if view.trump:
        parts.append(at(0, -234, _trump(view.trump, voice, text)))
    for row, debt in enumerate(view.debts):
        parts.append(text.line(owing(voice, debt).rstrip(".।۔"), 6 + 20 * row, 15, _PALE, 340))
    for seat, hand, place in zip(seats, _HANDS, _PLATES, strict=True):
        cards = _hand(view, seat, hands.get(seat), is_near=seat is near)
        parts += at(*hand, cards), at(*place, _plate(view, seat, voice, text))
    if trick := view.last_trick:
        played = _row(voice.say(TERMS["last_trick"]), [play.card for play in trick.plays], text)
        parts.append(
            at(270, -40, played, text.line(won_by(voice, trick.winner), 54, 14, _PALE, 170))
        )
    if view.shown:
        parts.append(at(-270, -40, _row(voice.say(TERMS["shown"]), view.shown, text)))
    return picture("".join(parts), _WIDTH, _HEIGHT, spoken, **text.settings())


def _with_names(voice: Voice, fitted: Callable[[str], str]) -> Voice:
    return attrs.evolve(voice, names=by_seat(lambda seat: fitted(voice.names[seat])))


def _trump(suit: Suit, voice: Voice, text: Typesetter) -> str:
    word = text.line(voice.say(TERMS["trump"]), 5, 15, _SHADE, 60)
    return box(104, 32, IVORY, rx=16) + at(-14, 0, word) + at(28, 0, pip(suit))


def _plate(view: View, seat: Seat, voice: Voice, text: Typesetter) -> str:
    """Draw a seat's name and standing. The seat to move, or a winner, is lit in gold."""
    lit = seat is view.turn or seat in view.winners
    points = voice.points(view.scores[seat])
    # A game that was cut short has no round on the table, and so no tricks and no dealer.
    has_round = not was_cut_short(view)
    parts = [
        box(200, 52, _SHADE, rx=12, stroke=GOLD if lit else _FELT, stroke_width=2.5),
        text.line(voice.name(seat), -4, 17, GOLD if lit else IVORY, 176, font_weight="bold"),
        text.line(plate(voice, view, seat) if has_round else points, 16, 14, _PALE, 184),
    ]
    if has_round and seat is view.dealer:
        word = text.line(voice.say(TERMS["dealer"]), 4, 12, _SHADE, 48)
        parts.append(at(-76, -27, box(52, 16, IVORY, rx=8), word))
    if seat in view.resigned:
        word = text.line(resigned_badge(voice), 4, 12, IVORY, 72)
        parts.append(at(62, -27, box(80, 16, RED, rx=8), word))
    return "".join(parts)


def _hand(view: View, seat: Seat, cards: Sequence[Card] | None, *, is_near: bool) -> str:
    if cards is not None:
        faces = [_raised(face(card), card == view.drawn) for card in cards]
        return at(0, 0, fan(faces), scale=0.88 if is_near else 0.48)
    # A view that was read from JSON may claim any number of cards.
    count = min(view.hand_sizes[seat], HAND_SIZE + 1)
    return at(0, 0, fan([back()] * count), scale=0.42)


def _raised(drawing: str, raised: bool) -> str:
    return at(0, -12, drawing) if raised else drawing


def _centre(view: View, seats: Sequence[Seat]) -> Iterator[str]:
    match phase := view.phase:
        case Dealing():
            yield from (at(3 - 2 * n, -70 - 2 * n, back(), scale=0.75) for n in range(4))
        case Pulling() | Settling():
            yield at(0, -80, fan([back()] * HAND_SIZE), scale=0.6)
        case Drawing(position=picked):
            yield at(
                0, -80, fan([_raised(back(), n == picked) for n in range(HAND_SIZE)]), scale=0.6
            )
        case GivingBack():
            yield at(0, -70, face(view.drawn) if view.drawn else back(), scale=0.75)
        case NamingTrump():
            for place, suit in enumerate(Suit):
                yield at(64 * place - 96, -70, box(40, 40, IVORY, rx=20), pip(suit), scale=1.3)
        case Finished():
            yield at(0, -70, _trophy())
        case Playing():
            for x, y, turn in _PLAYS:
                yield at(x, y, box(98, 138, _SHADE, rx=8, opacity=0.4), turn=turn, scale=0.75)
        case _:
            assert_never(phase)
    for play in view.current_trick:
        x, y, turn = _PLAYS[seats.index(play.seat)]
        yield at(x, y, face(play.card), turn=turn, scale=0.75)


def _trophy() -> str:
    handles = "M-30-38H-48Q-48-8-22-4M30-38H48Q48-8 22-4"
    cup = "M-32-50H32Q34 4 6 14V32L24 42V50H-24V42L-6 32V14Q-34 4-32-50Z"
    star = "M0-36 4-25 16-25 6-18 10-6 0-13-10-6-6-18-16-25-4-25Z"
    return path(handles, "none", stroke=GOLD, stroke_width=6) + path(cup, GOLD) + path(star, IVORY)


def _row(title: str, cards: Sequence[Card], text: Typesetter) -> str:
    middle = (len(cards) - 1) / 2
    row = [at(52 * (n - middle), 0, face(card), scale=0.48) for n, card in enumerate(cards)]
    return text.line(title, -44, 14, _PALE, 170) + "".join(row)
