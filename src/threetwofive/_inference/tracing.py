"""Finding present hands together with exchanges that could have led to them."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from math import inf
from random import Random
from typing import NamedTuple, Self

from .._model.cardsets import (
    ALL_CARDS,
    NO_CARDS,
    PRINTED,
    SUIT_OF,
    CardSet,
    singles_in,
    size,
    suits_with,
)
from .dealing import Layouts
from .divisions import Divisions
from .evidence import Evidence
from .facts import Hands, impossible, meets
from .routes import Routes

# With no wrong turn allowed, a random deal survives about as often as real pulls would have led to
# it. That makes for better guesses than any deal that is merely possible, so it is tried first.
_BLIND_TRIES = 40
# The wrong turns allowed to each of a spectator's further deals, before trying every deal.
_PATIENCE = [20] * 60 + [200] * 20


class Story(NamedTuple):
    """The hands at the end, the hands at the start, and the card of each transfer in between."""

    now: Hands
    dealt: Hands
    transferred: list[CardSet]


class _Moment(NamedTuple):
    hands: Hands
    # The card of the next transfer, and the cards not yet tried for the one before.
    card: CardSet
    untried: Iterator[CardSet]


class Tracer:
    """Tells stories that fit the evidence. It remembers dead ends from one story to the next."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        # To a spectator, any card but a shown one is as good as another of its suit.
        self._marked = evidence.shown if evidence.viewer is None else ALL_CARDS
        self._dead_ends: set[Hashable] = set()
        # Sharper tests of a moment, for a seat and for a spectator, built if blind tries fail.
        self._divisions: Divisions | None = None
        self._routes: Routes | None = None

    @cached_property
    def _layouts(self) -> Layouts:
        return Layouts(self._evidence)

    def hands(self, rng: Random) -> Hands:
        """Return the last hands of a random story, or raise `ValueError` if there is none."""
        return self._divisions.any_deal(rng) if self._divisions else self.story(rng).now

    def story(self, rng: Random) -> Story:
        """Return a random story, or raise `ValueError` if there is none."""
        for _ in range(0 if self._divisions else _BLIND_TRIES):
            if story := self._trace_blindly(self._layouts.any_deal(rng), rng):
                return story
        return self.searched_story(rng)

    def searched_story(self, rng: Random) -> Story:
        """Return a story by a search that misses none, or raise `ValueError`."""
        divisions = self.sharpen()._divisions
        for hands, patience in [(divisions.any_deal(rng), inf)] if divisions else self._deals(rng):
            if story := self.trace(hands, patience, rng):
                return story
        raise impossible("no deal leads to these exchanges")

    def _trace_blindly(self, now: Hands, rng: Random) -> Story | None:
        """Undo the transfers, last first, with any card that will do, and never back out."""
        transfers, facts = self._evidence.transfers, self._evidence.facts
        hands, card, transferred = list(now), NO_CARDS, []
        for time in range(len(transfers), 0, -1):
            if not meets(hands, facts[time]) or not (cards := self._movable(hands, card, time)):
                return None
            giver, taker, _, _ = transfers[time - 1]
            card = cards[int(rng.random() * len(cards))]
            hands[giver] |= card
            hands[taker] ^= card
            transferred.append(card)
        return Story(now, hands, transferred[::-1]) if meets(hands, facts[0]) else None

    def sharpen(self) -> Self:
        """Build the sharper test, or raise `ValueError` if that shows there to be no story."""
        if (viewer := self._evidence.viewer) is None:
            self._routes = self._routes or Routes(self._evidence)
        else:
            self._divisions = self._divisions or Divisions(self._evidence, viewer)
        return self

    def _deals(self, rng: Random) -> Iterator[tuple[Hands, float]]:
        """Yield a spectator's hands to trace back and the wrong turns allowed, ending with all."""
        for patience in _PATIENCE:
            yield self._layouts.any_deal(rng), patience
        for hands in self._layouts.every_deal(self._kind, rng):
            yield hands, inf

    def trace(self, now: Hands, patience: float, rng: Random) -> Story | None:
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
        """Yield the cards to try for the transfer just before `time`, from a random start."""
        cards = self._movable(hands, later_card, time)
        first = int(rng.random() * len(cards))
        _, taker, _, is_give_back = self._evidence.transfers[time - 1]
        # Going back, a creditor can never lengthen a suit that is too short to give from. So
        # spare such suits, or a long search would run out of them.
        keep = self._evidence.keep
        ample = ALL_CARDS if is_give_back else suits_with(hands[taker], at_least=keep + 1)
        yield from sorted(cards[first:] + cards[:first], key=lambda card: not card & ample)

    def _movable(self, hands: Hands, later_card: CardSet, time: int) -> tuple[CardSet, ...]:
        """Return the cards that the transfer just before `time` could have moved."""
        giver, taker, seen, is_give_back = self._evidence.transfers[time - 1]
        cards = hands[taker] & seen if seen else hands[taker]
        if is_give_back:
            cards &= suits_with(hands[giver], at_least=self._evidence.keep)
        elif not self._evidence.may_return_drawn:
            cards &= ~later_card
        return singles_in(cards)

    def _is_open(self, hands: Hands, later_card: CardSet, time: int) -> bool:
        if not meets(hands, self._evidence.facts[time]):
            return False
        if self._routes and not self._routes.allows(hands, time):
            return False
        if self._divisions and time % 2 == 0:
            return self._divisions.allows(hands, time // 2)
        return not self._dead_ends or self._outline(hands, later_card, time) not in self._dead_ends

    def _kind(self, card: CardSet) -> CardSet:
        return card if card & self._marked else SUIT_OF[card]

    def _outline(self, hands: Hands, later_card: CardSet, time: int) -> Hashable:
        """Return all about a moment that bears on whether it can be traced back."""
        first, second, _ = hands
        lengths = [size(hand & suit) for hand in (first, second) for suit in PRINTED.values()]
        barred = self._kind(later_card) if time % 2 and later_card else NO_CARDS
        return time, barred, first & self._marked, second & self._marked, *lengths
