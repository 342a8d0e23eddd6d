"""Constraint propagation: what a view proves about where the cards are, and where they were."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from .._laws.pulling import may_return_drawn, must_keep
from .._laws.seating import leader_of
from .._laws.tricks import ranking_for
from .._model.cards import HAND_SIZE, Card
from .._model.cardsets import (
    ALL_CARDS,
    NO_CARDS,
    PRINTED,
    SUIT_OF,
    CardSet,
    card_set,
    single,
    size,
)
from .._model.seats import PLACE, SEATS, Seat
from .._model.view import View, plays_by_trick, takes_part
from ..phases import GivingBack

Hands: TypeAlias = Sequence[CardSet]
# The fact `(seat, cards, least)` says that `seat` holds at least `least` of `cards`.
Fact: TypeAlias = tuple[int, CardSet, int]
PLACES = range(3)


class Transfer(NamedTuple):
    """A draw or a give-back. The card is `NO_CARDS` if the viewer did not see it."""

    giver: int
    taker: int
    card: CardSet
    is_give_back: bool


class Evidence(NamedTuple):
    """All that a view proves.

    Attributes:
        viewer: Whose view it is; `None` for a spectator.
        shown: The cards that the leader turned up.
        transfers: The cards that changed hands, in order.
        facts: Item `t` lists what must be true after the first `t` transfers.
        may_hold: The cards that each seat may hold after the last transfer.
        sizes: How many cards each seat holds then.
        keep: How many cards of the suit given back must stay behind.
        may_return_drawn: Whether the card drawn may be the card given back.
    """

    viewer: int | None
    shown: CardSet
    transfers: list[Transfer]
    facts: list[list[Fact]]
    may_hold: Hands
    sizes: Sequence[int]
    keep: int
    may_return_drawn: bool

    def between(self, start: int, stop: int) -> "Evidence":
        """Return the evidence for a slice of the transfers, which must not split an exchange."""
        part = self._replace(
            transfers=self.transfers[start:stop], facts=self.facts[start : stop + 1]
        )
        if stop == len(self.transfers):
            return part
        sizes = [HAND_SIZE] * 3
        may_hold = _propagate([ALL_CARDS] * 3, self.facts[stop], sizes)
        return part._replace(may_hold=may_hold, sizes=sizes)


class CardLocations(NamedTuple):
    """The cards that the viewer has not seen, and those that each seat may and must hold now."""

    unseen: CardSet
    may: Hands
    must: Hands


def impossible(why: str) -> ValueError:
    """Return the error for a view that no game could produce."""
    return ValueError(f"no game could produce this view: {why}")


def played_and_voids(view: View) -> tuple[Hands, Hands]:
    """Return what each seat has played this round, and the suits that it has failed to follow."""
    followers = ranking_for(view.trump, view.rules.sevens).followers
    played, voids = [NO_CARDS] * 3, [NO_CARDS] * 3
    for plays in plays_by_trick(view):
        suit = NO_CARDS
        for play in plays:
            card, place = single(play.card), PLACE[play.seat]
            suit = suit or followers[card]
            played[place] |= card
            if not card & suit:
                voids[place] |= suit
    return played, voids


def played_cards(view: View) -> CardSet:
    """Return the cards played this round, including those on the table."""
    return sum(played_and_voids(view)[0])


def locate_cards(view: View) -> CardLocations:
    """Return what a possible view proves about the cards that are still in hand."""
    hand, played = card_set(view.hand), played_cards(view)
    unseen = NO_CARDS if view.is_over else ALL_CARDS & ~hand & ~played
    if sum(view.hand_sizes.values()) == size(hand | unseen) > 0:
        may = [cards & ~played for cards in evidence_in(view).may_hold]
        return CardLocations(unseen, may, must_hold(may))
    # Some cards lie face down, or nobody holds any.
    must = [hand if seat is view.seat else NO_CARDS for seat in SEATS]
    sizes = view.hand_sizes.values()
    may = [own or (unseen if held else NO_CARDS) for own, held in zip(must, sizes, strict=True)]
    return CardLocations(unseen, may, must)


def evidence_in(view: View) -> Evidence:
    """Work out what `view` proves, or raise `ValueError` if it plainly contradicts itself."""
    transfers, keep, shown = _transfers(view), must_keep(view.rules), card_set(view.shown)
    played, voids = played_and_voids(view)
    viewer = None if view.seat is None else PLACE[view.seat]
    dealt = [shown if seat is leader_of(view.dealer) else NO_CARDS for seat in SEATS]
    if viewer is not None:
        dealt[viewer] |= _as_dealt(viewer, card_set(view.hand) | played[viewer], transfers)
    facts, minimums = holding_all(dealt), _SuitMinimums(transfers, keep)
    timeline = [facts]
    may_hold, sizes = [ALL_CARDS] * 3, [HAND_SIZE] * 3
    for transfer in transfers:
        giver, taker, card, _ = transfer
        may_hold = _narrow(may_hold, facts, sizes)
        if not (moving := may_hold[giver] & (card or ALL_CARDS)):
            raise impossible("a card came from a hand that could not hold it")
        facts = _facts_after(facts, transfer, keep)
        timeline.append(facts + minimums.after(transfer, may_hold))
        may_hold[giver] &= ~card
        may_hold[taker] |= moving
        sizes[giver] -= 1
        sizes[taker] += 1
    may_hold = [may_hold[seat] & ~(voids[seat] & ~played[seat]) for seat in PLACES]
    now = _propagate(may_hold, timeline[-1] + holding_all(played), sizes)
    return Evidence(
        viewer, shown, transfers, timeline, now, sizes, keep, may_return_drawn(view.rules)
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
    """Return the viewer's hand as it was dealt, by undoing their own exchanges."""
    for _, taker, card, _ in reversed(transfers):
        if card and bool(hand & card) != (taker == seat):
            raise impossible("the hand does not fit the exchanges")
        hand ^= card
    return hand


def meets(hands: Hands, facts: Iterable[Fact]) -> bool:
    """Say whether every fact is true of `hands`."""
    for seat, cards, least in facts:  # noqa: SIM110 - no generator on a hot path
        if size(hands[seat] & cards) < least:
            return False
    return True


def holding_all(hands: Hands) -> list[Fact]:
    """Return the facts that each seat holds all of its cards in `hands`."""
    return [(seat, cards, size(cards)) for seat, cards in enumerate(hands) if cards]


def known_cards(facts: Iterable[Fact], seat: int) -> CardSet:
    """Return the cards that `facts` prove to be in a seat's hand."""
    found = NO_CARDS
    for holder, cards, least in facts:
        if holder == seat and size(cards) == least:
            found |= cards
    return found


def must_hold(may_hold: Hands) -> list[CardSet]:
    """Return the cards that each seat may hold and no other seat may."""
    a, b, c = may_hold
    return [a & ~(b | c), b & ~(a | c), c & ~(a | b)]


def _facts_after(facts: list[Fact], transfer: Transfer, keep: int) -> list[Fact]:
    """Update the facts for a transfer, and add those that the transfer itself proves."""
    giver, taker, card, is_give_back = transfer
    if not card:
        return [
            (seat, cards, least - (seat == giver))
            for seat, cards, least in facts
            if least > (seat == giver)
        ]
    # Merge the card into the taker's facts. An unseen transfer lowers each fact's count by one, so
    # "two of these two" still says something afterwards, where two facts of one card would not.
    later = [
        (seat, cards | card, least + 1)
        if seat == taker
        else (seat, cards & ~card, least - bool(seat == giver and cards & card))
        for seat, cards, least in facts
    ]
    if not known_cards(later, taker):
        later.append((taker, card, 1))
    known, suit = known_cards(later, giver), SUIT_OF[card] & ~card
    if is_give_back and size(known & suit) < keep:
        later.append((giver, suit | known, keep + size(known & ~suit)))
    strongest = {(seat, cards): least for seat, cards, least in sorted(later) if least}
    return [(seat, cards, least) for (seat, cards), least in strongest.items()]


def _narrow(may_hold: Hands, facts: Iterable[Fact], sizes: Sequence[int]) -> list[CardSet]:
    """Rule out cards that are certainly elsewhere, or that a hand has no room for."""
    may, held = list(may_hold), [NO_CARDS] * 3
    for seat, cards, least in facts:
        spare = size(cards & may[seat]) - least
        if spare < 0 or least > sizes[seat]:
            raise impossible("the unseen cards do not fit the hands")
        if spare == 0:
            held[seat] |= cards & may[seat]
        if least == sizes[seat]:
            may[seat] &= cards
    a, b, c = held
    may = [may[0] & ~(b | c), may[1] & ~(a | c), may[2] & ~(a | b)]
    if may[0] | may[1] | may[2] != ALL_CARDS:
        raise impossible("a card would have to be in two places, or in none")
    return may


def _propagate(may_hold: Hands, facts: list[Fact], sizes: Sequence[int]) -> Hands:
    """Narrow `may_hold` to a fixed point, using the sizes of the hands as well as the facts.

    A seat with only ten possible cards holds them all, and a seat with ten known cards holds no
    other. With three seats, these two rules cover Hall's condition, so no deduction is missed.
    """
    facts = facts + [(seat, ALL_CARDS, sizes[seat]) for seat in PLACES]
    while (fewer := _narrow(may_hold, facts + holding_all(must_hold(may_hold)), sizes)) != may_hold:
        may_hold = fewer
    return may_hold


class _SuitMinimums:
    """The fewest cards of each suit that a creditor can hold.

    A creditor may not shorten a suit below what must stay behind. Unlike other facts, these
    minimums therefore survive any number of give-backs that the viewer does not see.
    """

    def __init__(self, transfers: list[Transfer], keep: int) -> None:
        self._keep = keep
        self._unseen = {one.giver for one in transfers if one.is_give_back and not one.card}
        self._least = Counter[tuple[int, CardSet]]()

    def after(self, transfer: Transfer, may_hold: Hands) -> list[Fact]:
        """Return the minimums after `transfer`, given what each seat may hold before it."""
        giver, taker, card, is_give_back = transfer
        creditor, least = giver if is_give_back else taker, self._least
        if creditor in self._unseen and card:
            least[creditor, SUIT_OF[card]] += self._keep if is_give_back else 1
        elif creditor in self._unseen and not is_give_back:
            may, known = may_hold[creditor], must_hold(may_hold)[creditor]
            for suit in PRINTED.values():
                counted = size(known & suit), HAND_SIZE - size(may & ~suit)
                least[creditor, suit] = max(least[creditor, suit], *counted)
        return [(seat, suit, min(n, self._keep)) for (seat, suit), n in least.items() if n]
