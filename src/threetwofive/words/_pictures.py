"""The words in a picture, and its text alternative."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from .._model.actions import Play
from .._model.cards import Card
from .._model.seats import SEATS, Seat
from .._model.view import View
from ._catalogues import _, _n
from ._prompts import caption
from ._standings import owing
from ._voice import Voice, paragraph


def plate(voice: Voice, view: View, seat: Seat) -> str:
    """Say a seat's tricks and score, in the little room under its name."""
    line = _n("{won} of {count} trick · {points}", "{won} of {count} tricks · {points}")
    points = voice.points(view.scores[seat])
    return voice.say(line, won=view.tricks_won[seat], count=view.contracts[seat], points=points)


def won_by(voice: Voice, seat: Seat) -> str:
    """Say who won the last trick, under its cards."""
    return voice.of(seat, _("won by you"), _("won by {name}"))


def hand_of(voice: Voice, cards: Sequence[Card]) -> str:
    """Say what a hand holds."""
    return voice.say(
        _("Hand: {cards}.") if cards else _("An empty hand."), cards=_all(voice, cards)
    )


def alternative(voice: Voice, view: View, hands: Mapping[Seat, Sequence[Card]]) -> str:
    """Say everything that the picture of a table shows, with these `hands` face up."""
    return paragraph(*_seats(voice, view), *_cards(voice, view, hands))


def _seats(voice: Voice, view: View) -> Iterator[str]:
    if view.seat:
        yours = _("A table of 3-2-5, as you see it.")
        yield voice.of(view.seat, yours, _("A table of 3-2-5, as {name} sees it."))
    else:
        yield voice.say(_("A table of 3-2-5, as a spectator sees it."))
    yours = _("Round {number}; you are the dealer.")
    theirs = _("Round {number}; {name} is the dealer.")
    yield voice.of(view.dealer, yours, theirs, number=view.round_number)
    yield caption(voice, view)
    if view.trump:
        yield voice.say(_("{suit} are trump."), suit=view.trump)
    for seat in SEATS:
        yield voice.of(
            seat,
            _("You have {cards}, {won} of {tricks} and {points}."),
            _("{name} has {cards}, {won} of {tricks} and {points}."),
            cards=voice.say(_n("{count} card", "{count} cards"), count=view.hand_sizes[seat]),
            won=view.tricks_won[seat],
            tricks=voice.say(_n("{count} trick", "{count} tricks"), count=view.contracts[seat]),
            points=voice.points(view.scores[seat]),
        )
    yield from (owing(voice, debt) for debt in view.debts)


def _cards(voice: Voice, view: View, hands: Mapping[Seat, Sequence[Card]]) -> Iterator[str]:
    if view.shown:
        yield voice.say(_("Shown for trump: {cards}."), cards=_all(voice, view.shown))
    if view.drawn:
        yield voice.say(_("Pulled: {card}."), card=voice.face(view.drawn))
    if view.current_trick:
        yield voice.say(_("On the table: {plays}."), plays=_plays(voice, view.current_trick))
    if trick := view.last_trick:
        won, plays = won_by(voice, trick.winner), _plays(voice, trick.plays)
        yield voice.say(_("Last trick, {won}: {plays}."), won=won, plays=plays)
    for seat, cards in hands.items():
        if cards and seat is view.seat:
            yield hand_of(voice, cards)
        elif cards:
            yours, theirs = _("Yours: {cards}."), _("{name} holds: {cards}.")
            yield voice.of(seat, yours, theirs, cards=_all(voice, cards))


def _all(voice: Voice, cards: Iterable[Card]) -> str:
    return voice.series(map(voice.face, cards))


def _plays(voice: Voice, plays: Iterable[Play]) -> str:
    yours, theirs = _("{card} from you"), _("{card} from {name}")
    return voice.series(voice.of(p.seat, yours, theirs, card=voice.face(p.card)) for p in plays)
