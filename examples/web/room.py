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
# After an outage, pages get this long to send their moves again before a clock can run out.
SECONDS_TO_RECONNECT = 10

log = logging.getLogger(__name__)


class Room:
    """One game. It never touches a socket, so a slow connection cannot delay it."""

    def __init__(self, store: Store, table_id: int, saved: Saved, pace: float) -> None:
        self.table, self.allows_hints = saved
        self.is_damaged = False
        self.visitors: list[Seat | None] = []
        # This is set and replaced at each change, so whoever holds the old one misses nothing.
        self.changed = asyncio.Event()
        self._store, self._id, self._pace = store, table_id, pace
        self._rounds_read: dict[Seat | None, int] = {}
        self._deaf_until = 0.0
        self._nudged, self._changing = asyncio.Event(), asyncio.Lock()
        self._running = asyncio.create_task(self._run())

    def enter(self, seat: Seat | None, rounds_read: int) -> None:
        """Let a visitor in."""
        if not self._has_a_player:
            self._deaf_until = time.time() + SECONDS_TO_RECONNECT
        self.visitors.append(seat)
        self._rounds_read[seat] = max(rounds_read, self._rounds_read.get(seat, 0))
        self._nudged.set()

    def leave(self, seat: Seat | None) -> None:
        """Let a visitor out. After the last one, the room stops."""
        self.visitors.remove(seat)
        self._nudged.set()
        if not self.visitors:
            self._running.cancel()

    async def mark_read(self, seat: Seat | None, rounds: int) -> None:
        """Note that a visitor has put a result away. If it is their turn, it starts now."""
        table = self.table
        if self._rounds_read[seat] < rounds <= len(table.state.results):
            self._rounds_read[seat] = rounds
            self._nudged.set()
            if table.deadline and seat is table.state.turn and not table.awaited:
                await self.change(hosting.restart_clock)

    def update(self, seat: Seat | None, since: int) -> hosting.Update:
        """Return what a visitor may know now."""
        return self.table.update(seat, now=time.time(), since=since)

    async def change(self, step: Callable[[hosting.Table, float], hosting.Table]) -> None:
        """Call `step(table, now)` in a thread, and store and announce the table that it returns."""
        # A move that reaches the store must be announced, even if its sender has gone.
        await asyncio.shield(self._commit(step))

    @property
    def _has_a_player(self) -> bool:
        return bool(set(self.visitors) - {None, *self.table.state.resigned})

    def _delay(self) -> float | None:
        """Return the seconds until the next tick. People get time to see a trick or a result."""
        state, present, due = self.table.state, self.table.present, self.table.due
        # Without a player, the fault may be the server's own line, so no clock may run out.
        if due is None or self.is_damaged or not self._has_a_player:
            return None
        if state.is_over or state.turn in present or not present:
            return max(due, self._deaf_until) - time.time()
        if not isinstance(state.phase, phases.Dealing):
            beats = 2 if state.completed_tricks and not state.current_trick else 1
        elif all(self._rounds_read.get(seat, 0) >= len(state.results) for seat in present):
            beats = 0
        elif len(present) > 1:
            beats = 5
        else:
            return None  # Someone who plays alone reads a result for as long as they like.
        # If the time of day has been set back, `due` is in the future.
        return min(due - time.time(), 0) + beats * self._pace

    async def _run(self) -> None:
        while True:
            self._nudged.clear()
            try:
                async with asyncio.timeout(self._delay()):
                    await self._nudged.wait()
            except TimeoutError:
                await self._tick(self.table)

    async def _tick(self, seen: hosting.Table) -> None:
        deaf_until = self._deaf_until

        def tick(table: hosting.Table, now: float) -> hosting.Table:
            # If a move was stored in the meantime, or failed to be, the wait starts again.
            is_as_seen = table is seen and self._deaf_until == deaf_until
            return hosting.tick(table, now) if is_as_seen else table

        try:
            await self.change(tick)
        except Exception as error:
            if not isinstance(error, SiteError):
                log.exception("Table %d could not move on, and will try again.", self._id)
            await asyncio.sleep(SECONDS_TO_RETRY)

    async def _commit(self, step: Callable[[hosting.Table, float], hosting.Table]) -> None:
        async with self._changing:
            old, now = self.table, time.time()
            new = await think(TABLE_THREADS, lambda: step(old, now))
            try:
                if new is not old:
                    self.table = await use_store(lambda: self._save(new, old), failure="not_stored")
                if self.table is not new:
                    raise SiteError("not_stored")
            except SiteError as error:
                self._deaf_until = time.time() + SECONDS_TO_RECONNECT
                self.is_damaged |= error.reason == "damaged_table"
                raise
            finally:
                if self.table is not old or self.is_damaged:
                    self.changed.set()
                    self.changed = asyncio.Event()
                self._nudged.set()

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
