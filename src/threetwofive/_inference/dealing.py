"""Dealing the cards uniformly at random, each to a seat that may hold it."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import comb, prod
from random import Random
from typing import TypeAlias

from .._model.cardsets import ALL_CARDS, NO_CARDS, CardSet, singles_in, size
from .evidence import PLACES, Evidence, Hands, must_hold

# Interchangeable cards, and whether each seat may hold them.
_Pile: TypeAlias = tuple[list[CardSet], tuple[bool, ...]]
# How many cards of each pile go to each seat.
_Split: TypeAlias = tuple[tuple[int, int, int], ...]


class Deals:
    """The deals that give each seat the right number of the cards that it may hold."""

    def __init__(self, evidence: Evidence) -> None:
        self._may_hold = evidence.may_hold
        self._known = must_hold(evidence.may_hold)
        self._room = [evidence.sizes[s] - size(self._known[s]) for s in PLACES]
        self._piles = self._sorted_into_piles(lambda _: NO_CARDS)
        self._splits = list(_splits(self._piles, self._room))
        self._deals_up_to = list(accumulate(map(_count_deals, self._splits)))

    def any_deal(self, rng: Random) -> Hands:
        """Return one deal, chosen uniformly."""
        split = self._splits[bisect(self._deals_up_to, rng.randrange(self._deals_up_to[-1]))]
        return self._deal(self._piles, split, rng)

    def every_deal(self, kind_of: Callable[[CardSet], CardSet], rng: Random) -> Iterator[Hands]:
        """Yield every deal, treating cards of one kind as interchangeable."""
        piles = self._sorted_into_piles(kind_of)
        rng.shuffle(piles)
        return (self._deal(piles, split, rng) for split in _splits(piles, self._room))

    def _sorted_into_piles(self, kind_of: Callable[[CardSet], CardSet]) -> list[_Pile]:
        piles = defaultdict(list)
        a, b, c = self._may_hold
        for card in singles_in(ALL_CARDS & ~sum(self._known)):
            piles[kind_of(card), (card & a > 0, card & b > 0, card & c > 0)].append(card)
        return [(cards, seats) for (_, seats), cards in piles.items()]

    def _deal(self, piles: list[_Pile], split: _Split, rng: Random) -> Hands:
        first, second, third = self._known
        for (cards, _), (a, b, _) in zip(piles, split, strict=True):
            # Sorting by a random key is three times as quick as `shuffle`.
            mixed = sorted(cards, key=lambda _: rng.random())
            first += sum(mixed[:a])
            second += sum(mixed[a : a + b])
            third += sum(mixed[a + b :])
        return first, second, third


def _splits(piles: list[_Pile], room: Sequence[int]) -> Iterator[_Split]:
    if not piles:
        yield ()
        return
    cards, seats = piles[0]
    count = len(cards)
    most_a, most_b, most_c = (room[seat] if seats[seat] else 0 for seat in PLACES)
    for a in range(max(0, count - most_b - most_c), min(count, most_a) + 1):
        for b in range(max(0, count - a - most_c), min(count - a, most_b) + 1):
            c = count - a - b
            for rest in _splits(piles[1:], (room[0] - a, room[1] - b, room[2] - c)):
                yield (a, b, c), *rest


def _count_deals(split: _Split) -> int:
    return prod(comb(a + b + c, a) * comb(b + c, b) for a, b, c in split)
