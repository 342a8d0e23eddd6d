"""A game and its notices, with the version of the table at which each thing happened."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from operator import itemgetter
from typing import TypeAlias

import attrs

from .._game.engine import apply
from .._game.history import steps_back
from .._game.reporting import events_for
from .._game.state import State
from .._model.actions import Resign
from .._model.events import Event, Resigned
from .._model.notices import Notice, NoticeKind
from .._model.seats import Seat

MOST_NOTICES = 1_000

# A linked list, the latest first, so that recording a move costs the same in any round.
_Versions: TypeAlias = "tuple[int, _Versions] | None"
# These notices are results of their step's events. Every other kind explains its step's events.
_TOLD_LAST = NoticeKind.STAND_IN, NoticeKind.LAPSED, NoticeKind.UNDONE


def _latest_first(versions: _Versions) -> Iterator[int]:
    while versions:
        version, versions = versions
        yield version


@attrs.frozen(repr=False)
class Journal:
    """All that a table's news is made from.

    Attributes:
        versions: The version of each action in the state's history.
        notices: The latest notices with their versions, the earliest first.
        first_resignation: Who left first and when. A second resignation ends the game.
    """

    state: State
    versions: _Versions = attrs.field(eq=lambda chain: (*_latest_first(chain),), hash=False)
    notices: tuple[tuple[int, Notice], ...] = attrs.field(hash=False)
    first_resignation: Resigned | None

    @staticmethod
    def of(
        state: State, versions: Iterable[int], notices: Iterable[tuple[int, Notice]] = ()
    ) -> "Journal":
        """Return the journal of a game, given the version of each of its actions in order."""
        chain: _Versions = None
        first = None
        for revision, (action, version) in enumerate(zip(state.history, versions, strict=True), 1):
            chain = version, chain
            if isinstance(action, Resign) and not first:
                first = Resigned(revision=revision, seat=action.seat)
        return Journal(state, chain, tuple(notices), first)

    def versions_in_order(self) -> list[int]:
        """Return the version of each action, the earliest first."""
        return [*_latest_first(self.versions)][::-1]

    def moved_on(self, state: State, version: int) -> "Journal":
        """Record the actions that lead to `state`. A resignation must come last among them."""
        chain, first = self.versions, self.first_resignation
        for _ in range(state.revision - self.state.revision):
            chain = version, chain
        if state.resigned and not first:
            first = Resigned(revision=state.revision, seat=state.resigned[0])
        return Journal(state, chain, self.notices, first)

    def with_notice(self, notice: Notice, version: int) -> "Journal":
        """Record a notice, and forget the earliest if there are too many."""
        return attrs.evolve(self, notices=(*self.notices[1 - MOST_NOTICES :], (version, notice)))

    def rewound(self, earlier: State) -> "Journal":
        """Forget the moves since an `earlier` state, but keep a resignation that came after it."""
        chain, kept = self.versions, None
        for _, action in islice(steps_back(self.state), self.state.revision - earlier.revision):
            assert chain
            version, chain = chain
            if isinstance(action, Resign):
                kept = apply(earlier, action), version
        journal = Journal(earlier, chain, self.notices, None if kept else self.first_resignation)
        return journal.moved_on(*kept) if kept else journal

    def news(self, seat: Seat | None, since: int) -> tuple[Event | Notice, ...]:
        """Return the notices after a version, and the events as `seat` may know them."""
        versions = [*takewhile(lambda version: version > since, _latest_first(self.versions))]
        latest = self.state.revision
        news: list[tuple[int, int, Event | Notice]] = [
            (versions[latest - event.revision], 0, event)
            for event in events_for(self.state, seat, since=latest - len(versions))
        ]
        for version, notice in self.notices[bisect(self.notices, since, key=itemgetter(0)) :]:
            news.append((version, 1 if notice.kind in _TOLD_LAST else -1, notice))
        return tuple([item for _, _, item in sorted(news, key=itemgetter(0, 1))])
