"""The changes that ticks and requests are made of. Each takes a table whose version has risen."""

from attrs import evolve

from .._game.chance import advance
from .._game.engine import apply
from .._game.state import State
from .._model.actions import Move, Pull
from .._model.notices import Notice, NoticeKind, Request
from .._model.seats import Seat, tally
from ._journal import Journal
from ._table import Table


def next_version(table: Table) -> Table:
    """Begin a change."""
    return evolve(table, version=table.version + 1)


def announced(table: Table, kind: NoticeKind, seat: Seat, request: Request | None = None) -> Table:
    """Add a notice to the news."""
    notice = Notice(kind, seat, request)
    return evolve(table, journal=table._journal.with_notice(notice, table.version))


def stepped(table: Table, state: State, now: float) -> Table:
    """Move the game on to `state`."""
    return turn_begun(table, table._journal.moved_on(state, table.version), now)


def turn_begun(table: Table, journal: Journal, now: float) -> Table:
    """Take a journal whose game is in a new position. Older stamps no longer answer it."""
    began = max(table._stepped_at, now)
    return evolve(
        table, journal=journal, last_step=table.version, stepped_at=now, turn_began_at=began
    )


def moved(table: Table, move: Move, now: float) -> Table:
    """Make a move, and draw the card if it is a pull."""
    state = apply(table.state, move)
    if isinstance(move, Pull):
        state = advance(state, seed=table._seed)
    return stepped(table, state, now)


def with_timeouts(table: Table, seat: Seat, count: int) -> Table:
    """Set how many times in a row a seat has timed out."""
    return evolve(table, timeouts=tally(*{**table._timeouts, seat: count}.values()))
