"""Keeps a table in memory for as long as somebody is connected to it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .store import Store
from .table import Table
from .threads import use_store


class Tables:
    """Gives all the visitors of a game the same `Table`."""

    def __init__(self, store: Store, pace: float) -> None:
        self._store, self._pace = store, pace
        self._running: dict[int, tuple[Table, asyncio.Task[None]]] = {}
        self._visitors = Counter[int]()

    @asynccontextmanager
    async def visit(self, table_id: int) -> AsyncIterator[Table]:
        """Yield the table. It runs from its first visitor's arrival until its last one leaves."""
        self._visitors[table_id] += 1
        try:
            if table_id not in self._running:
                table = await use_store(lambda: Table(self._store, table_id, self._pace))
                # Another visitor may have loaded it meanwhile.
                if table_id not in self._running:
                    self._running[table_id] = table, asyncio.create_task(table.run())
            yield self._running[table_id][0]
        finally:
            self._visitors[table_id] -= 1
            if not self._visitors[table_id]:
                del self._visitors[table_id]
                if table_id in self._running:
                    self._running.pop(table_id)[1].cancel()
