"""The captions in the pictures that `svg` draws, and their alt text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from .._laws.scoring import was_cut_short
from .._model.actions import Play
from .._model.cards import Card
from .._model.seats import Seat
from .._model.view import View
from ._catalogues import _, _n
from ._prompts import caption
from ._standings import RESIGNED, contract_explained, owing, resignations
from ._voice import Voice, paragraph


def plate(voice: Voice, view: View, seat: Seat) -> str:
    """Return the short line under a seat's name: its tricks and its score."""
    won, contract = view.tricks_won[seat], view.contracts[seat]
    line = _n("{won} of {count} trick · {points}", "{won} of {count} tricks · {points}")
    if contract <= 0:
        line = _("{won} won, none needed · {points}")
    return voice.say(line, won=won, count=contract, points=voice.points(view.scores[seat]))


def resigned_badge(voice: Voice) -> str:
    """Return the badge for a seat that has resigned."""
    return voice.say(RESIGNED)


def won_by(voice: Voice, seat: Seat) -> str:
    """Say who won the last trick, under its cards."""
    return voice.of(seat, _("won by you"), _("won by {name}"))


def hand_of(voice: Voice, cards: Sequence[Card]) -> str:
    """Say what a hand holds."""
    return voice.say(
        _("Hand: {cards}.") if cards else _("An empty hand."), cards=_all(voice, cards)
    )


def alternative(voice: Voice, view: View, hands: Mapping[Seat, Sequence[Card]]) -> str:
    """Return the alt text of a table on which these `hands` are face up."""
    return paragraph(*_seats(voice, view), *_cards(voice, view, hands))


def _seats(voice: Voice, view: View) -> Iterator[str]:
    if view.seat:
        yours = _("A table of 3-2-5, as you see it.")
        yield voice.of(view.seat, yours, _("A table of 3-2-5, as {name} sees it."))
    else:
        yield voice.say(_("A table of 3-2-5, as a spectator sees it."))
    yield resignations(voice, view.resigned)
    if was_cut_short(view):
        yield caption(voice, view)
        yield voice.say(_("Scores: {tally}."), tally=voice.per_seat(view.scores))
        return
    yours = _("Round {number}; you are the dealer.")
    theirs = _("Round {number}; {name} is the dealer.")
    yield voice.of(view.dealer, yours, theirs, number=view.round_number)
    yield caption(voice, view)
    if view.trump:
        yield voice.say(_("{suit} are trump."), suit=view.trump)
    for seat, contract in view.contracts.items():
        yield voice.of(
            seat,
            _("You have {cards}, {won} of {tricks} and {points}."),
            _("{name} has {cards}, {won} of {tricks} and {points}."),
            cards=voice.say(_n("{count} card", "{count} cards"), count=view.hand_sizes[seat]),
            won=view.tricks_won[seat],
            tricks=voice.say(_n("{count} trick", "{count} tricks"), count=max(contract, 0)),
            points=voice.points(view.scores[seat]),
        )
        yield contract_explained(voice, seat, contract)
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
