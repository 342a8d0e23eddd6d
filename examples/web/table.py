"""Games under way: moves are stored, then announced, and bots and chance take their turns."""

import asyncio
import logging
import secrets
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import threetwofive as ttf
from threetwofive import Seat, State, bots, phases, wire

from .store import Store

BOTS: dict[str, Callable[[], bots.Bot]] = {
    "random": lambda: bots.RandomBot(seed=secrets.randbits(128)),
    "heuristic": bots.HeuristicBot,
    "search": lambda: bots.SearchBot(seed=secrets.randbits(128)),
}

log = logging.getLogger(__name__)


class NotStoredError(Exception):
    """A move could not be stored, so it was not made."""


class Table:
    """One game. It knows nothing of sockets, so none can hold it up."""

    def __init__(self, store: Store, table_id: int, pace: float) -> None:
        players, self.state = store.load(table_id)
        self.names = {seat: player.name for seat, player in players.items()}
        self._bots = {seat: BOTS[player.bot]() for seat, player in players.items() if player.bot}
        self._store, self._id, self._pace = store, table_id, pace
        self._changed = asyncio.Event()

    def move(self, request: object, seat: Seat) -> None:
        """Make the move that a person sent, or raise the error to send back."""
        self._commit(self.state, wire.apply_json(self.state, request, seat=seat))

    async def after(self, state: State) -> None:
        """Wait until the game has moved on from `state`."""
        while self.state is state:
            await self._changed.wait()

    async def run(self) -> None:
        """Deal, draw and move for the bots, until the game ends."""
        while not (state := self.state).is_over:
            if state.turn is not None and state.turn not in self._bots:
                await self.after(state)
                continue
            await asyncio.sleep(self._pace * _beats(state))
            try:
                self._commit(state, await self._step(state))
            except Exception:
                log.exception("Table %d could not move on, and will try again.", self._id)
                await asyncio.sleep(1)

    async def _step(self, state: State) -> State:
        if state.turn is None:
            # No seed: a player could work one out from their own hand.
            return ttf.advance(state)
        move = await asyncio.to_thread(self._bots[state.turn], ttf.view_for(state, state.turn))
        return ttf.apply(state, move)

    def _commit(self, old: State, new: State) -> None:
        # Nothing here awaits, so no other move can come between storing and announcing.
        try:
            stored = self._store.save(self._id, new, replacing=old.revision)
            # If not, another process has moved first, and its game is the true one.
            self.state = new if stored else self._store.load(self._id)[1]
        except sqlite3.Error as error:
            log.error("Table %d could not be stored: %s", self._id, error)
            raise NotStoredError from error
        self._changed.set()
        self._changed.clear()
        if not stored:
            raise NotStoredError


def _beats(state: State) -> int:
    """Say how long to wait, so that people see a finished trick before it is cleared."""
    if isinstance(state.phase, phases.Dealing):
        return 5 if state.results else 0
    return 2 if state.completed_tricks and not state.current_trick else 1


class Tables:
    """The tables that somebody is connected to. The rest wait in the store."""

    def __init__(self, store: Store, pace: float) -> None:
        self._store, self._pace = store, pace
        self._running: dict[int, tuple[Table, asyncio.Task[None]]] = {}
        self._visitors = Counter[int]()

    @contextmanager
    def visit(self, table_id: int) -> Iterator[Table]:
        """Keep a table running, bots and all, from its first visitor until its last leaves."""
        if table_id not in self._running:
            table = Table(self._store, table_id, self._pace)
            self._running[table_id] = table, asyncio.create_task(table.run())
        table, task = self._running[table_id]
        self._visitors[table_id] += 1
        try:
            yield table
        finally:
            self._visitors[table_id] -= 1
            if not self._visitors[table_id]:
                task.cancel()
                del self._running[table_id], self._visitors[table_id]
