"""Tests that rule out hands early, so that the backtracking search cannot take exponential time.

`Divisions` is the test for a seat's view, and is exact. `ShownCardRoutes` is for a spectator's.
"""

from collections import defaultdict
from functools import cache
from itertools import product
from random import Random
from typing import TypeAlias

from .._model.cardsets import ALL_CARDS, NO_CARDS, PRINTED, SUIT_OF, CardSet, singles_in
from .evidence import (
    PLACES,
    Evidence,
    Fact,
    Hands,
    Transfer,
    holding_all,
    impossible,
    known_cards,
    meets,
)

_Divisions: TypeAlias = int
_CARDS = 20
# A route pairs the shown cards that each seat holds with the facts needed for them to get there.
_Placement: TypeAlias = tuple[CardSet, ...]
_Facts: TypeAlias = frozenset[Fact]
_Routes: TypeAlias = frozenset[tuple[_Placement, _Facts]]


@cache
def _masks() -> tuple[_Divisions, tuple[list[_Divisions], list[_Divisions]]]:
    """Return the divisions into ten and ten, and those in which either opponent has each card."""
    by_count, first_has = [1], list[_Divisions]()
    for card in range(_CARDS):
        half = 2**card
        by_count = [a | b << half for a, b in zip([*by_count, 0], [0, *by_count], strict=True)]
        first_has = [*(has | has << half for has in first_has), (1 << half) - 1]
    every = (1 << 2**_CARDS) - 1
    return by_count[_CARDS // 2], (first_has, [every ^ has for has in first_has])


class Divisions:
    """Every way in which a seat's two opponents could hold their twenty cards, after each exchange.

    A division is a 20-bit number that says which opponent has each card. A set of divisions is an
    integer with a bit for each, so a few hundred shifts apply an exchange to all 184,756 at once.
    """

    def __init__(self, evidence: Evidence, viewer: int) -> None:
        self._evidence, self._viewer = evidence, viewer
        self._first, self._second = (seat for seat in PLACES if seat != viewer)
        possible, masks = _masks()
        self._has = dict(zip((self._first, self._second), masks, strict=True))
        # The card that each bit of a division stands for. A seen exchange changes one.
        cards = singles_in(ALL_CARDS & ~known_cards(evidence.facts[0], viewer))
        if len(cards) != _CARDS:
            raise impossible("the hand has too few cards")
        for seat, held, least in evidence.facts[0]:
            if seat != viewer:
                possible &= self._having(seat, held, least, cards)
        self._timeline = [(possible, cards)]
        transfers = evidence.transfers
        for draw, give_back in zip(transfers[::2], transfers[1::2], strict=False):
            step = self._after_seen if draw.card else self._after_hidden
            possible, cards = step(possible, cards, draw, give_back)
            self._timeline.append((possible, cards))
        self._under_way = transfers[-1] if len(transfers) % 2 else None
        if self._under_way:
            possible &= self._holding(self._under_way.giver, self._under_way.card, cards)
        else:
            possible &= self._holding(self._first, ~evidence.may_hold[self._second], cards)
            possible &= self._holding(self._second, ~evidence.may_hold[self._first], cards)
        if not possible:
            raise impossible("no deal leads to these exchanges")
        self._now = possible

    def allows(self, hands: Hands, exchanges: int) -> bool:
        """Say whether some deal leads to `hands` after so many exchanges."""
        possible, cards = self._timeline[exchanges]
        division = sum([1 << bit for bit, card in enumerate(cards) if card & hands[self._second]])
        return bool(possible >> division & 1)

    def any_deal(self, rng: Random) -> Hands:
        """Return hands that could be held now."""
        hands, possible = [NO_CARDS for _ in PLACES], self._now
        cards = self._timeline[-1][1]
        for bit in reversed(range(_CARDS)):
            with_second = possible >> 2**bit
            if rng.randrange(possible.bit_count()) < with_second.bit_count():
                hands[self._second] |= cards[bit]
                possible = with_second
            else:
                hands[self._first] |= cards[bit]
                possible ^= with_second << 2**bit
        hands[self._viewer] = ALL_CARDS & ~sum(cards)
        if draw := self._under_way:
            card = draw.card or rng.choice(singles_in(hands[draw.giver]))
            hands[draw.giver] &= ~card
            hands[draw.taker] |= card
        return hands

    def _after_seen(
        self, possible: _Divisions, cards: tuple[CardSet, ...], draw: Transfer, give_back: Transfer
    ) -> tuple[_Divisions, tuple[CardSet, ...]]:
        came, went = (draw, give_back) if draw.taker == self._viewer else (give_back, draw)
        possible &= self._holding(came.giver, came.card, cards)
        cards = tuple([went.card if card == came.card else card for card in cards])
        if came is give_back:
            possible &= self._having(came.giver, SUIT_OF[came.card], self._evidence.keep, cards)
        return possible, cards

    def _after_hidden(
        self, possible: _Divisions, cards: tuple[CardSet, ...], draw: Transfer, give_back: Transfer
    ) -> tuple[_Divisions, tuple[CardSet, ...]]:
        drawn = [self._move(possible, bit, draw.giver) for bit in range(_CARDS)]
        once = twice = 0
        for divisions in drawn:
            twice |= once & divisions
            once |= divisions
        after = 0
        for suit in PRINTED.values():
            given = 0
            for bit in (bit for bit, card in enumerate(cards) if card & suit):
                # The card may go back only in divisions that drawing another card can reach.
                before = once if self._evidence.may_return_drawn else twice | once ^ drawn[bit]
                given |= self._move(before, bit, give_back.giver)
            after |= given & self._having(give_back.giver, suit, self._evidence.keep, cards)
        return after, cards

    def _move(self, possible: _Divisions, bit: int, giver: int) -> _Divisions:
        held = possible & self._has[giver][bit]
        return held << (1 << bit) if giver == self._first else held >> (1 << bit)

    def _holding(self, seat: int, wanted: CardSet, cards: tuple[CardSet, ...]) -> _Divisions:
        """Return the divisions in which `seat` has each of the twenty cards that is `wanted`."""
        found = -1
        for bit, card in enumerate(cards):
            if card & wanted:
                found &= self._has[seat][bit]
        return found

    def _having(
        self, seat: int, wanted: CardSet, least: int, cards: tuple[CardSet, ...]
    ) -> _Divisions:
        """Return the divisions in which `seat` has at least so many of the cards `wanted`."""
        at_least = [-1, *[0] * least]
        for bit in (bit for bit, card in enumerate(cards) if card & wanted):
            for count in range(least, 0, -1):
                at_least[count] |= at_least[count - 1] & self._has[seat][bit]
        return at_least[-1]


class ShownCardRoutes:
    """Where the shown cards could be after each transfer. A spectator can follow no other card."""

    def __init__(self, evidence: Evidence) -> None:
        shown = self._shown = evidence.shown
        facts = [fact for fact in evidence.facts[0] if not fact[1] & ~shown]
        routes: _Routes = frozenset(
            (place, _Facts()) for place in _placements(shown) if meets(place, facts)
        )
        self._timeline = [routes]
        # A long run of exchanges soon repeats itself, so each step is cached.
        seen: dict[_Routes, _Routes] = {}
        steps: dict[tuple[_Routes, Transfer], _Routes] = {}
        for transfer in evidence.transfers:
            if (routes, transfer) not in steps:
                later = _routes_after(routes, transfer, evidence.keep)
                steps[routes, transfer] = seen.setdefault(later, later)
            self._timeline.append(routes := steps[routes, transfer])
        self._needs = {routes: _by_placement(routes) for routes in set(self._timeline)}
        if not any(
            meets(evidence.may_hold, [*holding_all(place), *needs]) for place, needs in routes
        ):
            raise impossible("no deal leads to these exchanges")

    def allows(self, hands: Hands, time: int) -> bool:
        """Say whether the shown cards could be placed as in `hands` after `time` transfers."""
        place = tuple([hand & self._shown for hand in hands])
        return any(meets(hands, needs) for needs in self._needs[self._timeline[time]][place])


def _placements(shown: CardSet) -> list[_Placement]:
    cards = singles_in(shown)
    return [
        tuple(sum(card for card, at in zip(cards, holders, strict=True) if at == s) for s in PLACES)
        for holders in product(PLACES, repeat=len(cards))
    ]


def _routes_after(routes: _Routes, transfer: Transfer, keep: int) -> _Routes:
    giver, taker, _, is_give_back = transfer
    later = set(routes)
    for place, needs in routes:
        for card in singles_in(place[giver]):
            moved = tuple(place[s] ^ card if s in (giver, taker) else place[s] for s in PLACES)
            # A creditor who had to keep some of a suit can never again fall below that.
            later.add((moved, needs | {(giver, SUIT_OF[card], keep)} if is_give_back else needs))
    return frozenset(later)


def _by_placement(routes: _Routes) -> dict[_Placement, list[_Facts]]:
    found = defaultdict(list)
    for place, needs in routes:
        found[place].append(needs)
    return found
