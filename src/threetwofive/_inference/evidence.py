"""What a view proves about where the cards are, and where they were."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import attrs

from .._laws.pulling import may_return_drawn, must_keep
from .._laws.seating import leader_of
from .._laws.secrecy import View, plays_by_trick, takes_part
from .._laws.tricks import ranking_for
from .._model.cards import HAND_SIZE, Card
from .._model.cardsets import ALL_CARDS, NO_CARDS, SUIT_OF, CardSet, card_set, single, size
from .._model.seats import PLACE, Seat
from ..phases import GivingBack

Hands: TypeAlias = Sequence[CardSet]
PLACES = range(3)


def impossible(why: str) -> ValueError:
    """Return the error for a view that no game could produce."""
    return ValueError(f"no game could produce this view: {why}")


class Transfer(NamedTuple):
    """Half an exchange. The card is `NO_CARDS` if the viewer did not see it."""

    giver: int
    taker: int
    card: CardSet
    is_give_back: bool


class Claim(NamedTuple):
    """A seat holds at least `least` of `cards`."""

    seat: int
    cards: CardSet
    least: int


def meets(hands: Hands, claims: Iterable[Claim]) -> bool:
    """Say whether `hands` bear out every claim."""
    for seat, cards, least in claims:  # noqa: SIM110 - no generator on a hot path
        if size(hands[seat] & cards) < least:
            return False
    return True


@attrs.frozen
class Evidence:
    """All that a view proves. Moment `t` is after the round's first `t` transfers.

    Attributes:
        transfers: The cards that changed hands this round.
        claims: What must be true at each moment, given the moments before.
        may_hold: The cards that each seat may hold now.
        sizes: How many each holds now.
        own_as_dealt: The viewer's cards before any transfer.
        keep: How many of the suit given back must stay behind.
        may_return_drawn: Whether the card drawn may be the card given back.
    """

    transfers: list[Transfer]
    claims: list[list[Claim]]
    may_hold: Hands
    sizes: Sequence[int]
    own_as_dealt: CardSet
    keep: int
    may_return_drawn: bool


def gather(view: View) -> Evidence:
    """Work out what `view` proves, or raise `ValueError` if it plainly contradicts itself."""
    transfers = _transfers(view)
    played, lacking = _played_and_lacking(view)
    claims = _pinned(PLACE[leader_of(view.dealer)], card_set(view.shown))
    own, keep = NO_CARDS, must_keep(view.rules)
    if view.seat is not None:
        viewer = PLACE[view.seat]
        own = _as_dealt(viewer, card_set(view.hand) | played[viewer], transfers)
        claims += _pinned(viewer, own)
    sizes = [HAND_SIZE for _ in PLACES]
    moments = [claims]
    may_hold = [ALL_CARDS for _ in PLACES]
    for transfer in transfers:
        may_hold = _narrowed(may_hold, claims, sizes)
        moving = may_hold[transfer.giver] & (transfer.card or ALL_CARDS)
        if not moving:
            raise impossible("a card came from a hand that could not hold it")
        may_hold[transfer.taker] |= moving
        claims = _after(claims, transfer, keep)
        sizes[transfer.giver] -= 1
        sizes[transfer.taker] += 1
        moments.append(claims)
    now = claims + [claim for seat in PLACES for claim in _pinned(seat, played[seat])]
    may_hold = _narrowed([may_hold[seat] & ~lacking[seat] for seat in PLACES], now, sizes)
    return Evidence(transfers, moments, may_hold, sizes, own, keep, may_return_drawn(view.rules))


def _transfers(view: View) -> list[Transfer]:
    def transfer(giver: Seat, taker: Seat, card: Card | None, *, back: bool) -> Transfer:
        if (card is not None) != takes_part(view.seat, giver, taker):
            raise impossible("an exchange is seen by its two players, and only by them")
        return Transfer(PLACE[giver], PLACE[taker], single(card) if card else NO_CARDS, back)

    transfers = []
    for exchange in view.exchanges:
        if exchange.drawn and exchange.drawn == exchange.given and not may_return_drawn(view.rules):
            raise impossible("a card went straight back")
        transfers.append(transfer(exchange.debtor, exchange.creditor, exchange.drawn, back=False))
        transfers.append(transfer(exchange.creditor, exchange.debtor, exchange.given, back=True))
    if isinstance(view.phase, GivingBack):
        transfers.append(transfer(view.phase.debtor, view.phase.creditor, view.drawn, back=False))
    return transfers


def _played_and_lacking(view: View) -> tuple[Hands, Hands]:
    """Return what each seat has played, and what else it cannot hold, having shown a void."""
    followers = ranking_for(view.trump, view.rules.sevens).followers
    played, voids = [NO_CARDS for _ in PLACES], [NO_CARDS for _ in PLACES]
    for plays in plays_by_trick(view):
        for play in plays:
            played[PLACE[play.seat]] |= single(play.card)
            if not single(play.card) & (suit := followers[single(plays[0].card)]):
                voids[PLACE[play.seat]] |= suit
    return played, [voids[seat] & ~played[seat] for seat in PLACES]


def _as_dealt(seat: int, hand: CardSet, transfers: list[Transfer]) -> CardSet:
    """Undo the viewer's own exchanges."""
    for transfer in reversed(transfers):
        if transfer.card and bool(hand & transfer.card) != (transfer.taker == seat):
            raise impossible("the hand does not fit the exchanges")
        hand ^= transfer.card
    return hand


def _pinned(seat: int, cards: CardSet) -> list[Claim]:
    return [Claim(seat, cards, size(cards))] if cards else []


def _after(claims: list[Claim], transfer: Transfer, keep: int) -> list[Claim]:
    """Return what is still proved after a transfer, and what it proves itself."""
    giver, taker, card, is_give_back = transfer
    if card:
        later = [claim for claim in claims if not claim.cards & card]
        later += [
            Claim(seat, cards & ~card, least - (seat == giver))
            for seat, cards, least in claims
            if cards & card
        ]
        later += _pinned(taker, card)
        if is_give_back:
            later.append(Claim(giver, SUIT_OF[card] & ~card, keep))
    else:
        later = [claim for claim in claims if claim.seat != giver]
        later += [Claim(seat, cards, least - 1) for seat, cards, least in claims if seat == giver]
    return [claim for claim in dict.fromkeys(later) if claim.least > 0]


def _narrowed(may_hold: Hands, claims: list[Claim], sizes: Sequence[int]) -> list[CardSet]:
    """Rule out the cards that are certainly elsewhere, and check that every claim can be met."""
    held = [NO_CARDS for _ in PLACES]
    for seat, cards, least in claims:
        if least == size(cards):
            held[seat] |= cards
    narrowed = [
        may_hold[seat]
        & (held[seat] if size(held[seat]) == sizes[seat] else ALL_CARDS)
        & ~(held[seat - 1] | held[seat - 2])
        for seat in PLACES
    ]
    if not meets(narrowed, claims):
        raise impossible("a card would have to be in two places")
    return narrowed
