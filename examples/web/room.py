"""A `hosting.Table` that somebody has open. Its room stores each change, and calls `tick`."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from threetwofive import Seat, hosting, phases

from .languages import SiteError
from .store import Link, Saved, Store
from .threads import TABLE_THREADS, think, use_store

SECONDS_TO_RETRY = 1

log = logging.getLogger(__name__)


class Room:
    """One game. It never touches a socket, so a slow connection cannot delay it."""

    def __init__(self, store: Store, table_id: int, saved: Saved, pace: float) -> None:
        self.table, self.allows_hints, self.has_rematch = saved
        self.is_damaged = False
        self.visitors: list[Seat | None] = []
        # This is set and replaced at each change, so whoever holds the old one misses nothing.
        self.changed = asyncio.Event()
        self._store, self._id, self._pace = store, table_id, pace
        self._rounds_read: dict[Seat | None, int] = {}
        self._owes_a_restart = True
        self._nudged, self._changing = asyncio.Event(), asyncio.Lock()
        self._running = asyncio.create_task(self._run())

    def enter(self, seat: Seat | None, rounds_read: int) -> None:
        """Let a visitor in. Time for which no player had the table open counts against nobody."""
        self._owes_a_restart |= not self._has_a_player
        self.visitors.append(seat)
        self._rounds_read[seat] = max(rounds_read, self._rounds_read.get(seat, 0))
        self._nudged.set()

    def leave(self, seat: Seat | None) -> None:
        """Let a visitor out. After the last one, the room stops."""
        self.visitors.remove(seat)
        if not self.visitors:
            self._running.cancel()
        elif seat and not self._has_a_player:
            self.announce()

    def mark_read(self, seat: Seat | None, rounds: int) -> None:
        """Note that a visitor has put a result away. If it is their turn, it starts now."""
        if self._rounds_read[seat] < rounds <= len(self.table.state.results):
            self._rounds_read[seat] = rounds
            self._owes_a_restart |= seat is not None and seat is self.table.state.turn
            self._nudged.set()

    def awaited(self) -> Seat | None:
        """Return the person who must move, or who plays alone and is still reading a result."""
        state, present = self.table.state, self.table.present
        if len(present) == 1 and self._is_showing_a_result:
            return present[0]
        return state.turn if state.turn in present else None

    def seconds_left(self) -> float | None:
        """Return how long the person to move has left, if their clock is running."""
        is_running = self._has_a_player and self.table.state.turn in self.table.present
        if self.table.due is None or self._owes_a_restart or not is_running:
            return None
        return max(0, self.table.due - time.time())

    async def change(self, step: Callable[[hosting.Table, float], hosting.Table]) -> None:
        """Call `step(table, now)` in a thread, and store and announce the table that it returns."""
        # A move that reaches the store must be announced, even if its sender has gone.
        await asyncio.shield(self._commit(step))

    def announce(self) -> None:
        """Wake everyone who is waiting for a change."""
        self.changed.set()
        self.changed = asyncio.Event()
        self._nudged.set()

    @property
    def _has_a_player(self) -> bool:
        return any(self.table.view(seat).seat for seat in self.visitors)

    @property
    def _is_showing_a_result(self) -> bool:
        state = self.table.state
        is_unread = any(
            self._rounds_read.get(s, 0) < len(state.results) for s in self.table.present
        )
        return is_unread and isinstance(state.phase, phases.Dealing)

    def _delay(self) -> float | None:
        """Return the seconds until the next step. People get time to see a trick or a result."""
        state, due = self.table.state, self.table.due
        if due is None or self.is_damaged:
            return None
        if self._owes_a_restart:
            return 0
        if self.awaited():
            return self.seconds_left()
        if isinstance(state.phase, phases.Dealing):
            beats = 5 if self._is_showing_a_result else 0
        else:
            beats = 2 if state.completed_tricks and not state.current_trick else 1
        return due + beats * self._pace - time.time()

    async def _run(self) -> None:
        while True:
            self._nudged.clear()
            try:
                async with asyncio.timeout(self._delay()):
                    await self._nudged.wait()
            except TimeoutError:
                await self._tick(self.table)

    async def _tick(self, seen: hosting.Table) -> None:
        try:
            # If the table has changed in the meantime, the pause starts again.
            await self.change(
                lambda table, now: hosting.tick(table, now) if table is seen else table
            )
        except Exception as error:
            if not isinstance(error, SiteError):
                log.exception("Table %d could not move on, and will try again.", self._id)
            await asyncio.sleep(SECONDS_TO_RETRY)

    async def _commit(self, step: Callable[[hosting.Table, float], hosting.Table]) -> None:
        async with self._changing:
            old, now, restarts = self.table, time.time(), self._owes_a_restart
            table = hosting.restart_clock(old, now) if restarts else old
            new = await think(TABLE_THREADS, lambda: step(table, now))
            try:
                if new is not old:
                    self.table = await use_store(lambda: self._save(new, old), failure="not_stored")
                if self.table is not new:
                    raise SiteError("not_stored")
                self._owes_a_restart &= not restarts
            except SiteError as error:
                # Nobody can move while the store fails, so nobody may be timed out for it.
                self._owes_a_restart = True
                self.is_damaged |= error.reason == "damaged_table"
                raise
            finally:
                if self.table is not old or self.is_damaged:
                    self.announce()

    def _save(self, new: hosting.Table, old: hosting.Table) -> hosting.Table:
        """Return the table that is now stored. Another process may have stored a move first."""
        is_saved = self._store.save(self._id, new, replacing=old.version)
        return new if is_saved else self._store.load(self._id).table


class Rooms:
    """Gives all the visitors of a game the same `Room`, for as long as any is connected."""

    def __init__(self, store: Store, pace: float) -> None:
        self.store, self._pace = store, pace
        self._open: dict[int, Room] = {}

    @asynccontextmanager
    async def visit(self, link: Link, rounds_read: int) -> AsyncIterator[Room]:
        """Yield the room that a link opens."""
        table_id = link.table_id
        if table_id not in self._open:
            saved = await use_store(lambda: self.store.load(table_id))
            # Another visitor may have opened it meanwhile.
            if table_id not in self._open:
                self._open[table_id] = Room(self.store, table_id, saved, self._pace)
        room = self._open[table_id]
        room.enter(link.seat, rounds_read)
        try:
            yield room
        finally:
            room.leave(link.seat)
            if not room.visitors:
                del self._open[table_id]
