"""Finding present hands together with a deal and exchanges that could have led to them."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from math import inf
from random import Random
from typing import NamedTuple, Self, TypeAlias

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
from .dealing import Deals
from .evidence import Evidence, Hands, impossible, meets
from .pruning import Divisions, ShownCardRoutes

# Rejection sampling accepts a deal about as often as real pulls would have led to it. That gives
# more realistic hands than a search does, so this many deals are tried first.
_REJECTION_TRIES = 40
# For a spectator, the backtracks allowed on each further random deal, before trying every deal.
_BACKTRACK_LIMITS = [20] * 60 + [200] * 20
# The transfers in a chunk. A round has at most half as many, unless debts compound.
_CHUNK = 32
# The backtracks allowed in an earlier chunk, and how many chunks may fail in a row.
_CHUNK_BACKTRACKS = 150
_CHUNK_RETRIES = 20


class Trace(NamedTuple):
    """The hands at the end, the hands at the start, and the card of each transfer in between."""

    now: Hands
    dealt: Hands
    transferred: list[CardSet]


# The trace of each chunk, with the index of its first transfer. The latest chunk comes first.
_Chunks: TypeAlias = list[tuple[int, Trace]]


def latest_chunk(evidence: Evidence) -> "Backtracker":
    """Return a backtracker for the latest exchanges. Earlier ones count only by their facts."""
    return Backtracker(evidence.between(_latest_start(evidence), len(evidence.transfers)))


def trace_round(evidence: Evidence, rng: Random) -> Trace:
    """Return a trace from the deal onward, or raise `ValueError` if there is none.

    Long rounds are searched in chunks, last first, to keep the time linear.
    """
    earliest, retries = _latest_start(evidence), 0
    chunks = [(earliest, latest_chunk(evidence).sample(rng))]
    while stop := chunks[-1][0]:
        start = _chunk_before(stop)
        earlier = Backtracker(evidence.between(start, stop))
        if trace := earlier.trace_back(chunks[-1][1].dealt, _CHUNK_BACKTRACKS, rng):
            chunks.append((start, trace))
        elif retries < _CHUNK_RETRIES and len(chunks) > 1:
            # Redo the chunk after this one, which may then start from hands that can be reached.
            retries += 1
            chunks.pop()
        else:
            _search_back_to(_chunk_before(earliest), chunks, evidence, rng)
        if chunks[-1][0] < earliest:
            earliest, retries = chunks[-1][0], 0
    transferred = [card for _, trace in reversed(chunks) for card in trace.transferred]
    return Trace(chunks[0][1].now, chunks[-1][1].dealt, transferred)


def _search_back_to(start: int, chunks: _Chunks, evidence: Evidence, rng: Random) -> None:
    """Extend `chunks` back to `start` with pruning on, redoing twice as many on each failure.

    A hard spot or a contradiction is nearly always local, so this seldom covers the whole round.
    """
    redone = 1
    while redone < len(chunks):
        del chunks[-redone:]
        stop, later = chunks[-1]
        search = Backtracker(evidence.between(start, stop)).with_pruning()
        if trace := search.trace_back(later.dealt, _CHUNK_BACKTRACKS * (stop - start), rng):
            chunks.append((start, trace))
            return
        redone *= 2
    search = Backtracker(evidence.between(start, len(evidence.transfers)))
    chunks[:] = [(start, search.search(rng))]


def _chunk_before(stop: int) -> int:
    return (stop - 1) // _CHUNK * _CHUNK


def _latest_start(evidence: Evidence) -> int:
    """Return where the latest chunk starts. It skips the transfers before the first unseen one."""
    end = len(evidence.transfers)
    seen = next((time for time, one in enumerate(evidence.transfers) if not one.card), end)
    return max(seen, end - _CHUNK) // 2 * 2


class _Frame(NamedTuple):
    hands: Hands
    # The card of the next transfer, and the cards not yet tried for the one before.
    card: CardSet
    untried: Iterator[CardSet]


class Backtracker:
    """Finds traces that fit the evidence, and remembers dead ends from one to the next.

    A `time` is a number of transfers. `hands`, `sample`, `search` and `with_pruning` raise
    `ValueError` when they find that no trace exists.
    """

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        # To a spectator, cards of one suit are interchangeable, except for the shown ones.
        self._distinct = evidence.shown if evidence.viewer is None else ALL_CARDS
        self._dead_ends: set[Hashable] = set()
        # These are costly, so they are built only once rejection sampling has failed.
        self._divisions: Divisions | None = None
        self._routes: ShownCardRoutes | None = None

    @cached_property
    def _deals(self) -> Deals:
        return Deals(self._evidence)

    def hands(self, rng: Random) -> Hands:
        """Return each seat's cards at the end of a random trace, with any played or face down."""
        return self._divisions.any_deal(rng) if self._divisions else self.sample(rng).now

    def sample(self, rng: Random) -> Trace:
        """Return a random trace, by rejection sampling if that works, and otherwise by search."""
        for _ in range(0 if self._divisions else _REJECTION_TRIES):
            if trace := self._undo_at_random(self._deals.any_deal(rng), rng):
                return trace
        return self.search(rng)

    def search(self, rng: Random) -> Trace:
        """Return a trace by a complete search."""
        divisions = self.with_pruning()._divisions
        for hands, limit in [(divisions.any_deal(rng), inf)] if divisions else self._attempts(rng):
            if trace := self.trace_back(hands, limit, rng):
                return trace
        raise impossible("no deal leads to these exchanges")

    def with_pruning(self) -> Self:
        """Turn on the pruning test that suits the viewer."""
        if (viewer := self._evidence.viewer) is None:
            self._routes = self._routes or ShownCardRoutes(self._evidence)
        else:
            self._divisions = self._divisions or Divisions(self._evidence, viewer)
        return self

    def trace_back(self, now: Hands, limit: float, rng: Random) -> Trace | None:
        """Undo the transfers by depth-first search, and give up after `limit` backtracks."""
        time = len(self._evidence.transfers)
        if not self._is_viable(now, NO_CARDS, time):
            return None
        # Compounded debts can run to thousands of exchanges, which is too deep for recursion.
        path = [_Frame(now, NO_CARDS, self._candidates(now, NO_CARDS, time, rng))]
        while time > 0:
            hands, later_card, untried = path[-1]
            giver, taker, _, _ = self._evidence.transfers[time - 1]
            if card := next(untried, NO_CARDS):
                earlier = list(hands)
                earlier[giver] |= card
                earlier[taker] &= ~card
                if self._is_viable(earlier, card, time - 1):
                    time -= 1
                    path.append(_Frame(earlier, card, self._candidates(earlier, card, time, rng)))
                    continue
            else:
                self._dead_ends.add(self._key(hands, later_card, time))
                path.pop()
                time += 1
            limit -= 1
            if limit < 0 or not path:
                return None
        return Trace(now, path[-1].hands, [frame.card for frame in path[:0:-1]])

    def _undo_at_random(self, now: Hands, rng: Random) -> Trace | None:
        """Undo each transfer with a random card, and give up as soon as a fact is broken."""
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
        return Trace(now, hands, transferred[::-1]) if meets(hands, facts[0]) else None

    def _attempts(self, rng: Random) -> Iterator[tuple[Hands, float]]:
        """Yield hands to try for a spectator, each with its limit: random deals, then all deals."""
        for limit in _BACKTRACK_LIMITS:
            yield self._deals.any_deal(rng), limit
        for hands in self._deals.every_deal(self._kind, rng):
            yield hands, inf

    def _candidates(
        self, hands: Hands, later_card: CardSet, time: int, rng: Random
    ) -> Iterator[CardSet]:
        """Yield the cards to try for the transfer just before `time`, from a random start."""
        cards = self._movable(hands, later_card, time)
        first = int(rng.random() * len(cards))
        _, taker, _, is_give_back = self._evidence.transfers[time - 1]
        # Going backward, a creditor's suit can never grow once it is too short to give from. Try
        # long suits first, or a long search would leave the creditor no suit to give from.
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

    def _is_viable(self, hands: Hands, later_card: CardSet, time: int) -> bool:
        if not meets(hands, self._evidence.facts[time]):
            return False
        if self._routes and not self._routes.allows(hands, time):
            return False
        if self._divisions and time % 2 == 0:
            return self._divisions.allows(hands, time // 2)
        return not self._dead_ends or self._key(hands, later_card, time) not in self._dead_ends

    def _kind(self, card: CardSet) -> CardSet:
        return card if card & self._distinct else SUIT_OF[card]

    def _key(self, hands: Hands, later_card: CardSet, time: int) -> Hashable:
        """Return a key for the dead ends. Positions that share it all fail or all succeed."""
        first, second, _ = hands
        lengths = [size(hand & suit) for hand in (first, second) for suit in PRINTED.values()]
        barred = self._kind(later_card) if time % 2 and later_card else NO_CARDS
        return time, barred, first & self._distinct, second & self._distinct, *lengths
