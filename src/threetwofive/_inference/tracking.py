"""The one tracker of shown voids and known cards."""

from typing import NamedTuple

from .._laws.pulling import may_return_drawn, must_keep
from .._laws.seating import leader_of
from .._laws.tricks import ranking_for
from .._model.cards import HAND_SIZE, Card
from .._model.cardsets import ALL_CARDS, NO_CARDS, CardSet, card_set, single, size
from .._model.seats import PLACE, SEATS, Seat
from .._model.view import View, plays_by_trick, takes_part
from ..phases import GivingBack
from .evidence import Evidence
from .facts import PLACES, Hands, Transfer, after, alone_in, impossible, narrowed, narrowest, pinned
from .lasting import Lasting


class Holdings(NamedTuple):
    """The cards that are neither played nor the viewer's, and what each seat has in hand now."""

    unseen: CardSet
    may: Hands
    must: Hands


def played_and_voids(view: View) -> tuple[Hands, Hands]:
    """Return what each seat has played this round, and the suits that it has failed to follow."""
    followers = ranking_for(view.trump, view.rules.sevens).followers
    played, voids = [NO_CARDS, NO_CARDS, NO_CARDS], [NO_CARDS, NO_CARDS, NO_CARDS]
    for plays in plays_by_trick(view):
        suit = NO_CARDS
        for play in plays:
            card, place = single(play.card), PLACE[play.seat]
            suit = suit or followers[card]
            played[place] |= card
            if not card & suit:
                voids[place] |= suit
    return played, voids


def holdings(view: View) -> Holdings:
    """Return what a possible view proves about the cards in hand."""
    hand, played = card_set(view.hand), sum(played_and_voids(view)[0])
    unseen = NO_CARDS if view.is_over else ALL_CARDS & ~hand & ~played
    if sum(view.hand_sizes.values()) == size(hand | unseen) > 0:
        may = [cards & ~played for cards in gather(view).may_hold]
        return Holdings(unseen, may, alone_in(may))
    # Some cards lie face down, or nobody holds any.
    must = [hand if seat is view.seat else NO_CARDS for seat in SEATS]
    may = [
        must[PLACE[seat]] or (unseen if held else NO_CARDS)
        for seat, held in view.hand_sizes.items()
    ]
    return Holdings(unseen, may, must)


def gather(view: View) -> Evidence:
    """Work out what `view` proves, or raise `ValueError` if it plainly contradicts itself."""
    transfers, keep, shown = _transfers(view), must_keep(view.rules), card_set(view.shown)
    played, voids = played_and_voids(view)
    viewer = None if view.seat is None else PLACE[view.seat]
    dealt = [shown if seat is leader_of(view.dealer) else NO_CARDS for seat in SEATS]
    if viewer is not None:
        dealt[viewer] |= _as_dealt(viewer, card_set(view.hand) | played[viewer], transfers)
    facts, lasting = pinned(dealt), Lasting(transfers, keep)
    moments = [facts]
    may_hold, sizes = [ALL_CARDS for _ in PLACES], [HAND_SIZE for _ in PLACES]
    for transfer in transfers:
        giver, taker, card, _ = transfer
        may_hold = narrowed(may_hold, facts, sizes)
        if not (moving := may_hold[giver] & (card or ALL_CARDS)):
            raise impossible("a card came from a hand that could not hold it")
        facts = after(facts, transfer, keep)
        moments.append(facts + lasting.after(transfer, may_hold))
        may_hold[giver] &= ~card
        may_hold[taker] |= moving
        sizes[giver] -= 1
        sizes[taker] += 1
    may_hold = [may_hold[seat] & ~(voids[seat] & ~played[seat]) for seat in PLACES]
    now = narrowest(may_hold, moments[-1] + pinned(played), sizes)
    return Evidence(
        viewer, shown, transfers, moments, now, sizes, keep, may_return_drawn(view.rules)
    )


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


def _as_dealt(seat: int, hand: CardSet, transfers: list[Transfer]) -> CardSet:
    """Undo the viewer's own exchanges."""
    for _, taker, card, _ in reversed(transfers):
        if card and bool(hand & card) != (taker == seat):
            raise impossible("the hand does not fit the exchanges")
        hand ^= card
    return hand
