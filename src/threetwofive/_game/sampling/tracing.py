"""Finding present hands together with exchanges that could have led to them."""

from collections.abc import Hashable, Iterator
from math import inf
from random import Random
from typing import NamedTuple

from ..._laws.pulling import may_return_drawn, must_keep
from ..._model.cardsets import NO_CARDS, PRINTED, SUIT_OF, CardSet, singles_in, size
from ..views import View
from .dealing import Dealer
from .evidence import Hands, gather, impossible

# How many wrong turns each random deal is allowed. With none, a deal survives about as often as
# real pulls would have led to it, which makes for better guesses than any deal that is possible.
_PATIENCE = [0] * 20 + [20] * 60 + [200] * 20


class Story(NamedTuple):
    """The hands now, the hands as dealt, and the card of each transfer in between."""

    now: Hands
    dealt: Hands
    transferred: list[CardSet]


class _Moment(NamedTuple):
    hands: Hands
    # The card of the next transfer, and the cards not yet tried for the one before.
    card: CardSet
    untried: Iterator[CardSet]


class Tracer:
    """Tells stories that fit one view. It remembers dead ends from one story to the next."""

    def __init__(self, view: View) -> None:
        self._evidence = gather(view)
        self._dealer = Dealer(self._evidence)
        self._keep = must_keep(view.rules)
        self._may_return_drawn = may_return_drawn(view.rules)
        self._dead_ends: set[Hashable] = set()

    def story(self, rng: Random) -> Story:
        """Return a random story, or raise `ValueError` if there is none."""
        for patience in _PATIENCE:
            if story := self._trace(self._dealer.any_deal(rng), patience, rng):
                return story
        now = len(self._evidence.transfers)
        for hands in self._dealer.every_deal(lambda card: self._kind(card, now), rng):
            if story := self._trace(hands, inf, rng):
                return story
        raise impossible("no deal leads to these exchanges")

    def _trace(self, now: Hands, patience: float, rng: Random) -> Story | None:
        """Undo the transfers, last first, backing out of dead ends while patience lasts."""
        time = len(self._evidence.transfers)
        if not self._is_open(now, NO_CARDS, time):
            return None
        # A stack and no recursion, since compounded debts can run to thousands of exchanges.
        path = [_Moment(now, NO_CARDS, self._candidates(now, NO_CARDS, time, rng))]
        while time > 0:
            hands, later_card, untried = path[-1]
            giver, taker, _, _ = self._evidence.transfers[time - 1]
            if card := next(untried, NO_CARDS):
                earlier = list(hands)
                earlier[giver] |= card
                earlier[taker] &= ~card
                if self._is_open(earlier, card, time - 1):
                    time -= 1
                    path.append(_Moment(earlier, card, self._candidates(earlier, card, time, rng)))
                    continue
            else:
                self._dead_ends.add(self._outline(hands, later_card, time))
                path.pop()
                time += 1
            patience -= 1
            if patience < 0 or not path:
                return None
        return Story(now, path[-1].hands, [moment.card for moment in path[:0:-1]])

    def _candidates(
        self, hands: Hands, later_card: CardSet, time: int, rng: Random
    ) -> Iterator[CardSet]:
        """Yield the cards that the transfer just before `time` could have moved."""
        giver, taker, seen, is_give_back = self._evidence.transfers[time - 1]
        cards = hands[taker] & seen if seen else hands[taker]
        if is_give_back:
            kept = hands[giver]
            cards &= sum([suit for suit in PRINTED.values() if size(kept & suit) >= self._keep])
        elif not self._may_return_drawn:
            cards &= ~later_card
        singles = singles_in(cards)
        first = int(rng.random() * len(singles))
        yield from singles[first:] + singles[:first]

    def _is_open(self, hands: Hands, later_card: CardSet, time: int) -> bool:
        for seat, cards, least in self._evidence.claims[time]:
            if size(hands[seat] & cards) < least:
                return False
        return not self._dead_ends or self._outline(hands, later_card, time) not in self._dead_ends

    def _kind(self, card: CardSet, time: int) -> CardSet:
        return card if card & self._evidence.marked[time] else SUIT_OF[card]

    def _outline(self, hands: Hands, later_card: CardSet, time: int) -> Hashable:
        """Return all about a moment that bears on whether it can be traced back."""
        marked, (first, second, _) = self._evidence.marked[time], hands
        lengths = [size(hand & suit) for hand in (first, second) for suit in PRINTED.values()]
        mid_exchange = time % 2 and later_card
        barred = self._kind(later_card, time) if mid_exchange else NO_CARDS
        return time, barred, first & marked, second & marked, *lengths
