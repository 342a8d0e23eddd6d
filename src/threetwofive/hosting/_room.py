"""The facts of a table, what follows from them, and the small changes that its rules make."""

from collections.abc import Mapping
from typing import TypeVar

import attrs

from .._game.chance import advance
from .._game.engine import apply
from .._game.state import State
from .._model.actions import Move, Pull
from .._model.notices import Notice, NoticeKind
from .._model.requests import Proposal, Request
from .._model.seats import SEATS, BySeat, Seat, tally
from .._model.updates import Player
from ._journal import Journal

T = TypeVar("T")

TIMEOUTS_UNTIL_AWAY = 2
_ZEROS = tally(0, 0, 0)


@attrs.define(kw_only=True, repr=False, unsafe_hash=True)
class Room:
    """What is inside a `Table`. Each field is saved under its own name, so none may be renamed.

    A field that has a default was added in format 2 of the save.

    A change begins with `next_version`, and alters that copy alone. Every field holds an immutable
    value, and no room is altered once a `Table` holds it.
    """

    # The start of every stamp, which tells this table from others.
    id: str
    seed: int
    players: Mapping[Seat, Player]
    turn_seconds: float | None
    without: tuple[Request, ...] = ()
    table_version: int
    journal: Journal
    is_closed: bool = False

    # How many times in a row each seat has timed out. Missing a roll call counts as two.
    timeouts: Mapping[Seat, int]
    # Who has sent nothing since they sat down, or since the latest pause or roll call.
    unheard: tuple[Seat, ...] = ()
    roll_called_by: Seat | None = None
    # It lists every seat that has not agreed, since who must agree depends on who is present.
    proposal: Proposal | None
    # A seat for each proposal and roll call that was made in this position.
    askers: tuple[Seat, ...] = ()

    # A stamp is stale if it is older than one of these versions, depending on the request.
    last_step: int
    last_move_sent: int
    last_proposal: int
    last_deal_or_own_move: Mapping[Seat, int] = _ZEROS
    last_seated: Mapping[Seat, int] = _ZEROS

    stepped_at: float
    # A turn and a roll call share these two times, since only one of them runs at once.
    turn_began_at: float
    warned_at: float | None = None
    proposed_at: float | None = None

    @property
    def state(self) -> State:
        """The game."""
        return self.journal.state

    @property
    def has_people(self) -> bool:
        """Whether any seat is a person's, even one who has left."""
        return any(player.bot is None for player in self.players.values())

    @property
    def is_deserted(self) -> bool:
        """Whether there were people, and all of them have left."""
        return bool(self.state.resigned) and self.has_people and not self.seated

    @property
    def seated(self) -> tuple[Seat, ...]:
        """The people who have not left."""
        left = self.state.resigned
        return tuple([seat for seat, who in self.players.items() if not (who.bot or seat in left)])

    @property
    def away(self) -> tuple[Seat, ...]:
        """The people whom a bot moves for until they return."""
        if TIMEOUTS_UNTIL_AWAY not in self.timeouts.values():
            return ()
        return tuple([seat for seat in self.seated if self.timeouts[seat] == TIMEOUTS_UNTIL_AWAY])

    @property
    def present(self) -> tuple[Seat, ...]:
        """The people who have not left and are not away."""
        away = self.away
        return tuple([seat for seat in self.seated if seat not in away]) if away else self.seated

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The people whom the clock waits to hear from."""
        if not self.unheard or self.state.is_over or len(present := self.present) < 2:
            return ()
        return tuple([seat for seat in present if seat in self.unheard])

    def next_version(self) -> "Room":
        """Begin a change."""
        return attrs.evolve(self, table_version=self.table_version + 1)

    def announce(
        self,
        kind: NoticeKind,
        seat: Seat,
        request: Request | None = None,
        *,
        revision: int | None = None,
    ) -> None:
        """Add a notice to the news."""
        notice = Notice(kind, seat, request, revision)
        self.journal = self.journal.with_notice(notice, self.table_version)

    def move(self, move: Move, now: float, *, is_sent: bool = False) -> None:
        """Make a move, and draw the card if it is a pull."""
        state = apply(self.state, move)
        if isinstance(move, Pull):
            state = advance(state, seed=self.seed)
        self.take_position(self.journal.moved_on(state, self.table_version, is_sent=is_sent), now)

    def step_to(self, state: State, now: float) -> None:
        """Move the game on to `state`, by actions that no person chose one by one."""
        self.take_position(self.journal.moved_on(state, self.table_version), now)

    def take_position(self, journal: Journal, now: float) -> None:
        """Take a journal whose game is in a new position. Older stamps no longer answer it."""
        self.journal, self.askers = journal, ()
        self.last_step, self.stepped_at = self.table_version, now

    def forget_absence(self, seat: Seat) -> None:
        """Treat a seat as heard from, and as never having timed out."""
        if self.timeouts[seat]:
            self.timeouts = with_seat(self.timeouts, seat, 0)
        self.unheard = others_than(seat, self.unheard)

    def count_timeouts(self, seat: Seat, count: int) -> None:
        """Add to a seat's timeouts, and tell everyone if that makes the person away."""
        count = min(self.timeouts[seat] + count, TIMEOUTS_UNTIL_AWAY)
        self.timeouts = with_seat(self.timeouts, seat, count)
        if count == TIMEOUTS_UNTIL_AWAY:
            self.announce(NoticeKind.AWAY, seat)


def with_seat(values: Mapping[Seat, T], seat: Seat, value: T) -> Mapping[Seat, T]:
    """Return `values` with a new value for one seat."""
    return BySeat(dict(values.items()) | {seat: value})


def others_than(seat: Seat, seats: tuple[Seat, ...] = SEATS) -> tuple[Seat, ...]:
    """Return `seats` without one of them."""
    return tuple([one for one in seats if one is not seat])
