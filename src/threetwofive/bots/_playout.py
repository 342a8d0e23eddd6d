"""Playing a round out quickly, by rules of thumb, on plain integers.

Cards get new bits here: trumps lowest, then the side cards by rank. So among the cards that can
win a trick a lower bit is a stronger card, `cards & -cards` is the best of some cards, and the
highest bit of a hand is its cheapest card.

Following suit and winning a trick are restated for speed, and
`test_playouts_follow_and_win_tricks_as_the_engine_does` holds them to the laws.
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
        self._side_suits = sorted(set(self._suit_of.values()) - {self._trumps})

    def recode(self, cards: CardSet) -> int:
        """Return a set of cards in this playout's bits."""
        return sum(self._bits(cards))

    def tricks(self, hands: Sequence[int], table: Sequence[int], seat: int, *, eager: bool) -> int:
        """Return how many more tricks `seat` takes.

        `hands` start from the seat that leads, or has led, and `seat` counts from there too. The
        cards on the `table` are still in them. `seat` leads with care, and so do the other two
        unless they are `eager`.
        """
        trumps, suit_of, discard = self._trumps, self._suit_of, self.discard
        own_lead, their_lead = self.careful_lead, self.eager_lead if eager else self.careful_lead
        first, second, third = hands
        lead, reply, last = (*table, 0, 0, 0)[:3]
        won = 0
        while first:
            if first.bit_count() == 1:
                lead, reply, last = first, second, third
            elif not lead:
                lead = (their_lead if seat else own_lead)(first, second, third)
            suit = suit_of[lead]
            if reply:
                pass
            elif held := second & suit:
                # Win for sure if you can, or else go over the lead, and always cheaply.
                threats = (first | third) & suit
                sure = held & (threats & -threats) - 1
                reply = 1 << (sure or held & lead - 1 or held).bit_length() - 1
            elif held := second & trumps:
                reply = 1 << held.bit_length() - 1
            else:
                reply = discard(second, first | third)
            can_win = suit | trumps
            best = reply if reply < lead and reply & can_win else lead
            if last:
                pass
            elif held := third & suit:
                last = 1 << (held & best - 1 or held).bit_length() - 1
            elif held := third & trumps & best - 1:
                last = 1 << held.bit_length() - 1
            else:
                last = discard(third, first | second)
            if last < best and last & can_win:
                first, second, third = third ^ last, first ^ lead, second ^ reply
                seat = (seat + 1) % 3
            elif best == reply:
                first, second, third = second ^ reply, third ^ last, first ^ lead
                seat = (seat - 1) % 3
            else:
                first, second, third = first ^ lead, second ^ reply, third ^ last
            if not seat:
                won += 1
            lead = reply = last = 0
        return won

    def careful_lead(self, hand: int, second: int, third: int) -> int:
        """Draw trumps from strength, cash what nobody ruffs, or lead low from a long suit."""
        trumps, others = self._trumps, second | third
        theirs, top = others & trumps, hand & -hand
        if top < theirs & -theirs and theirs.bit_count() <= 2 * (hand & trumps).bit_count():
            return top
        longest, length = hand, 0
        for suit in self._side_suits:
            if held := hand & suit:
                top = held & -held
                if (
                    not others & suit & top - 1
                    and (second & suit or not second & trumps)
                    and (third & suit or not third & trumps)
                ):
                    return top
                count = held.bit_count()
                if count > length or (count == length and held > longest):
                    longest, length = held, count
        return 1 << longest.bit_length() - 1

    def eager_lead(self, hand: int, second: int, third: int) -> int:
        """Cash any suit's top card, trumps first while others have any. Or else lead high."""
        others = second | third
        theirs, top = others & self._trumps, hand & -hand
        if top < theirs & -theirs:
            return top
        for suit in self._side_suits:
            live = (hand | others) & suit
            if top := hand & live & -live:
                return top
        side = hand & ~self._trumps
        return side & -side or 1 << hand.bit_length() - 1

    def discard(self, hand: int, others: int) -> int:
        """Throw the cheapest card, but spare a side suit whose top card you hold."""
        spare = 0
        for suit in self._side_suits:
            live = (hand | others) & suit
            if others & live & -live:
                spare |= suit
        return 1 << (hand & spare or hand).bit_length() - 1


@cache
def playout_for(ranking: Ranking) -> Playout:
    """Return the playout for a ranking, of which there are only twelve."""
    return Playout(ranking)
