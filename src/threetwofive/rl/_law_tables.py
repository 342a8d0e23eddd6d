"""The laws as NumPy lookup tables, built by calling each function of `_laws` on every case.

Seats and cards are indices here, and a set of cards is a bit mask.
"""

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
# `AROUND[seat, n]` is the seat that sits `n` places to the left of `seat`.
AROUND = _ints([PLACE[other] for other in order_from(seat)] for seat in SEATS)


class LawTables:
    """The laws under one set of rules. A `split` is three indices: dealer, A's tricks, B's tricks.

    Attributes:
        followers: `[trump, led]` is the set of cards that follow suit; all cards for `NO_CARD`.
        beaters: `[trump, best]` is the set of cards that beat `best`; all cards for `NO_CARD`.
        contracts: `[dealer, seat]` is the seat's contract.
        points: `[*split, seat]` is the seat's points for the round.
        debts: `[*split, creditor, debtor]` is the number of pulls owed in the next round.
        creditors: `[*split, exchange]` is the seat that pulls, or `NOBODY` after the last pull.
        ends: `[rounds_played]` is true if the game is over.
    """

    def __init__(self, rules: Rules) -> None:
        rankings = [ranking_for(trump, rules.sevens) for trump in Suit]
        self.followers = _ints((*ranking.followers_at, ALL_CARDS) for ranking in rankings)
        self.beaters = _ints((*ranking.beaters_at, ALL_CARDS) for ranking in rankings)
        self.contracts = _ints([*contracts_for(seat, rules=rules).values()] for seat in SEATS)
        # The encoding refuses a `target`, so the scores make no difference.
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

        # The law of giving back judges each suit alone, and a suit has at most 256 subsets.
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
        """Return the set of cards that may be given back from each hand of eleven."""
        holdings = (hands & self._suits) // self._lowest
        spare: Ints = self._spare[np.arange(len(Suit))[:, None], holdings].sum(axis=0)
        return spare & self._after_drawing[drawn]

    def shares(self, scores: Ints) -> NDArray[np.float32]:
        """Return each seat's share of the win, for each row of final scores."""
        seats_beaten = (scores[:, :, None] > scores[:, None, :]).sum(axis=2)
        shares: NDArray[np.float32] = self._shares[tuple(seats_beaten.T)]
        return shares


@cache
def law_tables_for(rules: Rules) -> LawTables:
    """Return the tables, which all environments with these rules share."""
    return LawTables(rules)


def unpack(sets: Ints, count: int = CARDS) -> NDArray[np.uint8]:
    """Unpack bit masks into zeros and ones along a new last axis, lowest bit first."""
    octets = np.ascontiguousarray(sets, "<i8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=count, bitorder="little")
