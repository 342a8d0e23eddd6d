"""A game and its notices, with the version of the table at which each thing happened."""

from bisect import bisect
from collections.abc import Container, Iterable, Iterator
from itertools import takewhile
from operator import itemgetter
from typing import TypeAlias

import attrs

from .._game.engine import apply
from .._game.reporting import events_for
from .._game.state import State
from .._model.actions import Resign
from .._model.events import Event, Resigned
from .._model.notices import Notice, NoticeKind, outlives_undo
from .._model.seats import Seat

MOST_NOTICES = 1_000

# A linked list, the latest first, so that recording a move costs the same in any round. Each link
# has an action's version, and whether it is a move that a person sent.
_Links: TypeAlias = "tuple[int, bool, _Links] | None"
# These notices are results of their step's events. Every other kind explains its step's events.
_TOLD_LAST = NoticeKind.STAND_IN, NoticeKind.LAPSED


def _latest_first(links: _Links) -> Iterator[tuple[int, bool]]:
    while links:
        version, is_sent, links = links
        yield version, is_sent


@attrs.frozen(repr=False)
class Journal:
    """All that a table's news and reviews are made from.

    Attributes:
        links: One for each action in the state's history.
        notices: The latest notices with their versions, the earliest first.
        first_resignation: Who left first and when. A second resignation ends the game.
    """

    state: State
    links: _Links = attrs.field(eq=lambda links: (*_latest_first(links),), hash=False)
    notices: tuple[tuple[int, Notice], ...] = attrs.field(hash=False)
    first_resignation: Resigned | None

    @staticmethod
    def of(
        state: State,
        versions: Iterable[int],
        sent: Container[int] = (),
        notices: Iterable[tuple[int, Notice]] = (),
    ) -> "Journal":
        """Return a game's journal. `sent` has the places in its history of people's own moves."""
        links: _Links = None
        first = None
        for place, (action, version) in enumerate(zip(state.history, versions, strict=True)):
            links = version, place in sent, links
            if isinstance(action, Resign) and not first:
                first = Resigned(revision=place + 1, seat=action.seat)
        return Journal(state, links, tuple(notices), first)

    def in_order(self) -> list[tuple[int, bool]]:
        """Return each action's version and whether a person sent it, the earliest first."""
        return [*_latest_first(self.links)][::-1]

    def moved_on(self, state: State, version: int, *, is_sent: bool = False) -> "Journal":
        """Record the actions that lead to `state`. A resignation must come last among them."""
        links, first = self.links, self.first_resignation
        for _ in range(state.revision - self.state.revision):
            links, is_sent = (version, is_sent, links), False  # Nobody sends the draw after a pull.
        if state.resigned and not first:
            first = Resigned(revision=state.revision, seat=state.resigned[0])
        return Journal(state, links, self.notices, first)

    def with_notice(self, notice: Notice, version: int) -> "Journal":
        """Record a notice, and forget the earliest if there are too many."""
        return attrs.evolve(self, notices=(*self.notices[1 - MOST_NOTICES :], (version, notice)))

    def rewound(self, earlier: State, version: int) -> "Journal":
        """Forget the news since an `earlier` state, but tell a resignation from that time again."""
        links, left = self.links, self.first_resignation
        for _ in range(self.state.revision - earlier.revision):
            assert links
            *_, links = links
        notices = tuple(pair for pair in self.notices if outlives_undo(pair[1], earlier.revision))
        if left is None or outlives_undo(left, earlier.revision):
            return Journal(earlier, links, notices, left)
        resigned = apply(earlier, Resign(left.seat))
        return Journal(earlier, links, notices, None).moved_on(resigned, version)

    def news(self, seat: Seat | None, since: int) -> tuple[Event | Notice, ...]:
        """Return the notices after a version, and the events as `seat` may know them."""
        links = [*takewhile(lambda link: link[0] > since, _latest_first(self.links))]
        latest = self.state.revision
        news: list[tuple[int, int, Event | Notice]] = [
            (links[latest - event.revision][0], 0, event)
            for event in events_for(self.state, seat, since=latest - len(links))
        ]
        for version, notice in self.notices[bisect(self.notices, since, key=itemgetter(0)) :]:
            news.append((version, 1 if notice.kind in _TOLD_LAST else -1, notice))
        return tuple([item for _, _, item in sorted(news, key=itemgetter(0, 1))])
