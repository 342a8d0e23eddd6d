"""The laws as arrays, filled in by asking them about every case. Seats and cards are numbers."""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._laws.pulling import debts_after, returnable_set
from .._laws.scoring import contracts_for, game_ends, score_round, winners_of
from .._laws.seating import leader_of, next_dealer
from .._laws.tricks import ranking_for
from .._model.cards import DECK, HAND_SIZE, Suit
from .._model.cardsets import ALL_CARDS, NO_CARDS, PRINTED, single
from .._model.rules import Rules
from .._model.seats import PLACE, SEATS, order_from, tally
from ._layout import CARDS, MOST_EXCHANGES

Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

NOBODY, NO_CARD = -1, CARDS


def _ints(values: Iterable[object]) -> Ints:
    return np.array(list(values), np.int64)


SINGLE = _ints(map(single, DECK))
LEADER = _ints(PLACE[leader_of(dealer)] for dealer in SEATS)
NEXT_DEALER = _ints(PLACE[next_dealer(dealer)] for dealer in SEATS)
# By seat and place: who sits that far to its left.
AROUND = _ints([PLACE[other] for other in order_from(seat)] for seat in SEATS)


class Lookups:
    """The laws under one set of rules. A split is a dealer, A's tricks and B's tricks.

    Attributes:
        followers: By trump and the card led, or `NO_CARD`: the set of cards that follow suit.
        beaters: By trump and the card winning, or `NO_CARD`: the set of cards that beat it.
        contracts: By dealer and seat.
        points: By split and seat.
        debts: By split, creditor and debtor: the pulls owed in the next round.
        creditors: By split and exchange: who pulls, and `NOBODY` after the last.
        ends: By the rounds played: whether the game is over.
    """

    def __init__(self, rules: Rules) -> None:
        rankings = [ranking_for(trump, rules.sevens) for trump in Suit]
        self.followers = _ints((*ranking.followers_at, ALL_CARDS) for ranking in rankings)
        self.beaters = _ints((*ranking.beaters_at, ALL_CARDS) for ranking in rankings)
        self.contracts = _ints([*contracts_for(seat, rules=rules).values()] for seat in SEATS)
        # There is no target, so scores do not end a game.
        self.ends = np.array([game_ends(n, tally(0, 0, 0), rules) for n in range(rules.rounds + 1)])

        splits = 3, HAND_SIZE + 1, HAND_SIZE + 1
        self.points = np.zeros((*splits, 3), np.int64)
        self.debts = np.zeros((*splits, 3, 3), np.int64)
        self.creditors = np.full((*splits, MOST_EXCHANGES + 1), NOBODY, np.int64)
        for dealer, a, b in np.ndindex(splits):
            if a + b <= HAND_SIZE:
                result = score_round(SEATS[dealer], tally(a, b, HAND_SIZE - a - b), rules=rules)
                self.points[dealer, a, b] = [*result.points.values()]
                order = []
                for debt in debts_after(result, rules=rules):
                    self.debts[dealer, a, b, PLACE[debt.creditor], PLACE[debt.debtor]] = debt.count
                    order += [PLACE[debt.creditor]] * debt.count
                self.creditors[dealer, a, b, : len(order)] = order

        # What may go back is judged suit by suit, and a suit can be held in at most 256 ways.
        self._suits = _ints([suit] for suit in PRINTED.values())
        self._lowest = self._suits & -self._suits
        self._spare = _ints(
            [returnable_set(held * (suit & -suit) & suit, NO_CARDS, rules) for held in range(256)]
            for suit in PRINTED.values()
        )
        self._after_drawing = _ints(returnable_set(ALL_CARDS, single(c), rules) for c in DECK)

        self._shares = np.zeros((3, 3, 3, 3), np.float32)
        for standing in product(range(3), repeat=3):
            winners = winners_of(tally(*standing))
            self._shares[standing] = [(seat in winners) / len(winners) for seat in SEATS]

    def returnable(self, hands: Ints, drawn: Ints) -> Ints:
        """Return the set of cards that may go back from each hand of eleven."""
        holdings = (hands & self._suits) // self._lowest
        spare: Ints = self._spare[np.arange(len(Suit))[:, None], holdings].sum(axis=0)
        return spare & self._after_drawing[drawn]

    def shares(self, scores: Ints) -> NDArray[np.float32]:
        """Return each seat's share of the win, for each row of final scores."""
        seats_beaten = (scores[:, :, None] > scores[:, None, :]).sum(axis=2)
        shares: NDArray[np.float32] = self._shares[tuple(seats_beaten.T)]
        return shares


@cache
def lookups_for(rules: Rules) -> Lookups:
    """Return the laws as arrays, which all environments with these rules share."""
    return Lookups(rules)


def members(sets: Ints, count: int = CARDS) -> NDArray[np.uint8]:
    """Spell out bit masks as zeros and ones along a new last axis, lowest bit first."""
    octets = np.ascontiguousarray(sets, "<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=count, bitorder="little")
