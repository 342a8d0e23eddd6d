"""Sends each change at a table to one player or spectator, and answers their requests."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import WebSocketDisconnect

from threetwofive import IllegalActionError, ParseError, Seat, wire
from threetwofive.words import Narrator

from . import coaching, updates
from .connection import Connection
from .languages import RefusedError, known
from .store import Link
from .table import Table, seat_in

# How many revisions of events a newcomer gets: enough for about two rounds.
BACKLOG = 80


class Visitor:
    """A connection that has been admitted. Without a `language` it gets plain updates."""

    def __init__(
        self, connection: Connection, table: Table, token: str, link: Link, language: str | None
    ) -> None:
        self._receive, self._send = connection.receive, connection.send
        self._table, self._token, self._link = table, token, link
        self._is_plain, self._language = language is None, known(language)

    @property
    def _narrator(self) -> Narrator:
        you = seat_in(self._table.news.state, self._link)
        return Narrator(language=self._language, names=self._table.names, you=you)

    async def attend(self) -> None:
        """Serve the visitor until they go. Raise `RefusedError` if the table cannot go on."""
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._announce())
                tasks.create_task(self._listen(tasks))
        except* WebSocketDisconnect:
            pass
        except* RefusedError as group:
            raise group.exceptions[0] from None

    async def _announce(self) -> None:
        # Updates are not queued. A slow client gets the latest view and every event it missed.
        table, link = self._table, self._link
        since = max(0, table.news.state.revision - BACKLOG)
        first = (
            {} if self._is_plain else {"table": updates.introduction(table, link, self._narrator)}
        )
        while not (news := table.news).is_damaged:
            # A game that was reloaded from the store may be at an earlier revision.
            since, seat = min(since, news.state.revision), seat_in(news.state, link)
            if self._is_plain:
                update = updates.plain_update(news.state, seat, since, table.names)
            else:
                update = updates.worded_update(table, news, seat, since, self._narrator)
            await self._send("update", update | first)
            since, first = news.state.revision, {}
            await table.after(news)
        raise RefusedError("damaged_table")

    async def _listen(self, tasks: asyncio.TaskGroup) -> None:
        asked: dict[str, asyncio.Task[None]] = {}
        while True:
            async with self._errors_sent():
                match request := await self._receive():
                    case {"type": "ping"}:
                        await self._send("pong", {})
                    case {"type": "rematch"}:
                        token = await self._table.join_rematch(self._token, self._link)
                        await self._send("rematch", {"token": token})
                    case {"type": "claim"}:
                        await self._table.claim(self._seat())
                    # The link decides who resigns, so a request that names a seat is malformed.
                    case {"type": "resign", **others} if not others:
                        await self._table.resign(self._seat())
                    case {"type": "continue", "round": int(number)}:
                        self._table.mark_read(self._link.seat, number)
                    case {"type": "hint" | "review" as kind, **details}:
                        # These are slow, so they run as tasks. A new request replaces the last.
                        if kind in asked:
                            asked[kind].cancel()
                        asked[kind] = tasks.create_task(self._coach(kind, details.get("round")))
                    case _:
                        await self._table.move(request, self._seat())

    async def _coach(self, kind: str, round_number: object) -> None:
        table, narrator = self._table, self._narrator
        async with self._errors_sent():
            seat, state = self._seat(), table.news.state
            if kind == "hint":
                await self._send(kind, await coaching.hint(table, seat, narrator))
            else:
                await self._send(kind, await coaching.review(state, seat, round_number, narrator))

    def _seat(self) -> Seat:
        if seat := seat_in(self._table.news.state, self._link):
            return seat
        raise RefusedError("spectator")

    @asynccontextmanager
    async def _errors_sent(self) -> AsyncIterator[None]:
        try:
            yield
        except IllegalActionError as error:
            narrator = None if self._is_plain else self._narrator
            await self._send("error", wire.to_json(error, narrator=narrator))
        except ParseError as error:
            await self._send("error", wire.to_json(error))
        except RefusedError as error:
            await self._send("error", error.to_json(self._language))
