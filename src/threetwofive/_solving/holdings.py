"""One suit as the solver sees it: who holds each remaining card, from the top down.

Ranks are relative, so positions that differ only in which cards have gone are the same position.
Seat 0 is the one being solved for, and seats 1 and 2 play together against it.
"""

from functools import cache
from typing import TypeAlias

SOLO = 0
SEATS = range(3)
TRUMPS = 0
# A card is its suit's index, trumps first, and its place from the top of that suit.
Spot: TypeAlias = tuple[int, int]


class Holding:
    """The owners of one suit's cards, and what follows from them. Get one from `holding`.

    Attributes:
        lengths: How many cards each seat has.
        choices: Each seat's cards, lowest first. Of touching cards, the highest stands for all.
        tops: How many tricks each seat could cash from the top, if nobody trumped.
        sure_trumps: How many tricks each seat's cards are sure to bring its side, as trumps.
    """

    __slots__ = ("choices", "lengths", "owners", "sure_trumps", "tops")

    def __init__(self, suit: int, owners: tuple[int, ...]) -> None:
        self.owners = owners
        self.lengths = [owners.count(seat) for seat in SEATS]
        self.choices: list[list[Spot]] = [[] for _ in SEATS]
        for place, owner in enumerate(owners):
            if place == 0 or owners[place - 1] != owner:
                self.choices[owner].insert(0, (suit, place))
        self.tops = [self._top_tricks(seat) for seat in SEATS]
        self.sure_trumps = [self._sure_trumps(seat) for seat in SEATS]

    def _top_tricks(self, seat: int) -> int:
        run = next((n for n, owner in enumerate(self.owners) if owner != seat), len(self.owners))
        exhausts_others = run >= max(self.lengths[seat - 1], self.lengths[seat - 2])
        return self.lengths[seat] if exhausts_others else run

    def _sure_trumps(self, seat: int) -> int:
        # Each higher trump on the other side can beat one of this seat's, and no more.
        higher = sure = 0
        for owner in self.owners:
            if (owner == SOLO) != (seat == SOLO):
                higher += 1
            elif owner == seat and higher:
                higher -= 1
            elif owner == seat:
                sure += 1
        return sure


Suits: TypeAlias = tuple[Holding, ...]


@cache
def holding(suit: int, owners: tuple[int, ...]) -> Holding:
    """Return the one `Holding` for these owners, so that holdings can compare by identity."""
    return Holding(suit, owners)


@cache
def without(cards: Holding, suit: int, played: int) -> Holding:
    """Return what is left of a suit, given a mask of the places played."""
    return holding(suit, tuple([s for n, s in enumerate(cards.owners) if not played >> n & 1]))


def sure_bounds(suits: Suits, leader: int, left: int) -> tuple[int, int]:
    """Return the fewest and the most tricks that the solo seat can take, judged at a glance."""
    trumps, *side_suits = suits
    won, second, third = trumps.sure_trumps
    lost = second if second > third else third
    cash = 0
    for suit in side_suits:
        if tops := suit.tops[leader]:
            for rival in (1, 2) if leader == SOLO else (SOLO,):
                # The solo seat can first draw as many trumps as it has at the top.
                if trumps.lengths[rival] > (trumps.tops[SOLO] if leader == SOLO else 0):
                    tops = min(tops, suit.lengths[rival])
            cash += tops
    if leader == SOLO:
        return won + cash, left - lost
    # A partner who is down to trumps has to take the lead away.
    return won, left - lost - min(cash, left - trumps.lengths[3 - leader])
