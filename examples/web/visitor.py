"""Admits one player or spectator, sends them each change, and answers their requests."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from fastapi import WebSocketDisconnect, status

from threetwofive import ParseError, Seat, ThreeTwoFiveError, hosting, wire
from threetwofive.words import Narrator

from . import coaching, updates
from .connection import Connection
from .languages import SiteError
from .room import Room, Rooms
from .store import Link, Store
from .threads import use_store

SECONDS_FOR_TOKEN = 30


async def serve(
    connection: Connection, rooms: Rooms, language: str, *, read: int, seen: int
) -> None:
    """Find the seat that a browser's token opens, and serve the browser until it disconnects."""
    with suppress(WebSocketDisconnect):
        try:
            token, link = await _admit(connection, rooms.store)
            async with rooms.visit(link, read) as room:
                await Visitor(connection, rooms.store, room, token, link, language).attend(seen)
        except SiteError as error:
            await connection.send("error", error.to_json(language))
            may_retry = error.reason == "store_unavailable"
            code = status.WS_1013_TRY_AGAIN_LATER if may_retry else status.WS_1008_POLICY_VIOLATION
            await connection.socket.close(code)


async def _admit(connection: Connection, store: Store) -> tuple[str, Link]:
    # The token comes in a message, since a URL would end up in logs.
    with suppress(ParseError, TimeoutError):
        token = await asyncio.wait_for(connection.receive(), SECONDS_FOR_TOKEN)
        if isinstance(token, str) and token.isascii():
            link = await use_store(lambda: store.find(token))
            if link:
                return token, link
    raise SiteError("unknown_link")


def _close(table: hosting.Table, now: float) -> hosting.Table:
    if not table.state.is_over:
        raise SiteError("not_over")
    if table.proposal:  # Closing would drop it unanswered.
        raise hosting.RefusedError(hosting.Refusal.PROPOSAL_OPEN)
    return hosting.close(table, now)


@dataclass(frozen=True)
class Visitor:
    """A connection that has been admitted."""

    connection: Connection
    store: Store
    room: Room
    token: str
    link: Link
    language: str

    @property
    def _narrator(self) -> Narrator:
        return self.room.table.narrator(self.link.seat, language=self.language)

    async def attend(self, seen: int) -> None:
        """Serve the visitor until they go. Raise `SiteError` if the table cannot go on."""
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._announce(seen))
                tasks.create_task(self._listen(tasks))
        except* WebSocketDisconnect:
            pass
        except* SiteError as group:
            raise group.exceptions[0] from None

    async def _announce(self, seen: int) -> None:
        # Updates are not queued. A slow client gets the latest view and all the news it missed.
        room, seat, rules = self.room, self.link.seat, None
        while not room.is_damaged:
            changed, table = room.changed, room.table
            since = seen if 0 <= seen <= table.version else 0
            update = updates.message(room.update(seat, since), since, self._narrator)
            if table.state.rules != rules:  # One more round changes them.
                update["table"] = updates.introduction(room, seat, self._narrator)
            await self.connection.send("update", update)
            seen, rules = table.version, table.state.rules
            await changed.wait()
        raise SiteError("damaged_table")

    async def _listen(self, tasks: asyncio.TaskGroup) -> None:
        asked: dict[str, asyncio.Task[None]] = {}
        while True:
            async with self._errors_sent():
                match message := await self.connection.receive():
                    case {"type": "ping"}:
                        await self.connection.send("pong", {})
                    case {"type": "rematch"}:
                        await self.connection.send("rematch", {"token": await self._play_again()})
                    case {"type": "continue", "round": int(number)}:
                        await self.room.mark_read(self.link.seat, number)
                    case {"type": "hint" | "review" as kind, **details}:
                        # These are slow, so they run as tasks. A new request replaces the last.
                        if kind in asked:
                            asked[kind].cancel()
                        asked[kind] = tasks.create_task(self._coach(kind, details.get("round")))
                    case _:
                        await self._apply(message, self._seat())

    async def _apply(self, data: object, seat: Seat) -> None:
        await self.room.change(lambda old, now: hosting.apply_json(old, data, seat=seat, now=now))

    async def _play_again(self) -> str:
        """Return a token for the same place in the latest game. Any player may start the next."""
        if not self.room.table.is_closed:
            self._seat()
            await self.room.change(_close)
        fresh = hosting.rematch(self.room.table, now=time.time())
        return await use_store(lambda: self.store.join_rematch(self.token, self.link, fresh))

    async def _coach(self, kind: str, round_number: object) -> None:
        async with self._errors_sent():
            seat, table, narrator = self._seat(), self.room.table, self._narrator
            if kind == "review":
                answer = await coaching.review(table, seat, round_number, narrator)
            elif self.room.allows_hints:
                answer = await coaching.hint(table.view(seat), narrator)
            else:
                raise SiteError("hints_off")
            await self.connection.send(kind, answer)

    def _seat(self) -> Seat:
        if seat := self.room.table.view(self.link.seat).seat:
            return seat
        raise SiteError("spectator")

    @asynccontextmanager
    async def _errors_sent(self) -> AsyncIterator[None]:
        try:
            yield
        except ThreeTwoFiveError as error:
            await self.connection.send("error", wire.to_json(error, narrator=self._narrator))
        except SiteError as error:
            await self.connection.send("error", error.to_json(self.language))
