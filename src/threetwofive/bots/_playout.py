"""Playing a round out quickly, by rules of thumb, on plain integers.

Cards get new bits here: trumps lowest, then the side cards by rank. So among the cards that can
win a trick a lower bit is a stronger card, and the highest bit of a hand is its cheapest card.
"""

from collections.abc import Sequence
from functools import cache

from .._laws.tricks import Ranking
from .._model.cards import DECK
from .._model.cardsets import CardSet, lister, single
from ._advice import heights


class Playout:
    """Plays out rounds under one ranking of the cards. Get one from `playout_for`."""

    def __init__(self, ranking: Ranking) -> None:
        height = heights(ranking)
        strongest_first = sorted(DECK, key=lambda card: -height[single(card)])
        self._bits = lister([1 << strongest_first.index(card) for card in DECK])
        self._trumps = self.recode(ranking.trumps)
        self._suit_of = {
            self.recode(card): self.recode(suit) for card, suit in ranking.followers.items()
        }
        self._suits = sorted(set(self._suit_of.values()))  # Trumps sort first.

    def recode(self, cards: CardSet) -> int:
        """Return a set of cards in this playout's bits."""
        return sum(self._bits(cards))

    def tricks(self, hands: Sequence[int], table: Sequence[int], seat: int) -> int:
        """Return how many more tricks `seat` takes.

        `hands` start from the seat that leads, or has led, and `seat` counts from there too. The
        cards on the `table` are still in them.
        """
        trumps, suit_of = self._trumps, self._suit_of
        first, second, third = hands
        lead, reply, last = (*table, 0, 0, 0)[:3]
        won = 0
        while first:
            lead = lead or self._lead(first, second | third)
            suit = suit_of[lead]
            can_win = suit | trumps
            seconds, thirds = second & suit or second, third & suit or third
            if not reply:
                # Win for sure if you can, or else go over the lead, and always cheaply.
                over = seconds & can_win & (lead - 1)
                threats = thirds & can_win
                sure = over & ((threats & -threats) - 1)
                reply = 1 << (sure or over or seconds).bit_length() - 1
            best = reply if reply & can_win and reply < lead else lead
            last = last or 1 << (thirds & can_win & (best - 1) or thirds).bit_length() - 1
            first, second, third = first ^ lead, second ^ reply, third ^ last
            if last & can_win and last < best:
                first, second, third, seat = third, first, second, (seat + 1) % 3
            elif best == reply:
                first, second, third, seat = second, third, first, (seat - 1) % 3
            won += seat == 0
            lead = reply = last = 0
        return won

    def _lead(self, hand: int, others: int) -> int:
        """Cash a suit's top card, trumps first while others have any. Or else lead low."""
        for suit in self._suits if others & self._trumps else self._suits[1:]:
            live = (hand | others) & suit
            if top := hand & live & -live:
                return top
        return 1 << hand.bit_length() - 1


@cache
def playout_for(ranking: Ranking) -> Playout:
    """Return the playout for a ranking, of which there are only twelve."""
    return Playout(ranking)
