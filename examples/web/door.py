"""Checks a new WebSocket's token, then serves the socket or closes it with a reason."""

import asyncio
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect, status

from threetwofive import ParseError

from .connection import Connection
from .languages import RefusedError, known
from .store import Link, Store
from .tables import Tables
from .threads import use_store
from .visitor import Visitor

SECONDS_FOR_TOKEN = 30


async def serve(
    socket: WebSocket,
    store: Store,
    tables: Tables,
    *,
    language: str | None = None,
    rounds_read: int | None = None,
) -> None:
    """Find the seat that a browser's token opens, and serve the browser until it disconnects."""
    await socket.accept()
    connection = Connection(socket)
    with suppress(WebSocketDisconnect):
        try:
            token, link = await _admit(connection, store)
            async with tables.visit(link.table_id) as table:
                table.mark_read(link.seat, rounds_read)
                await Visitor(connection, table, token, link, language).attend()
        except RefusedError as error:
            await connection.send("error", error.to_json(known(language)))
            # Code 1013 tells the client to try again, and 1008 tells it to give up.
            if error.reason == "store_unavailable":
                await socket.close(status.WS_1013_TRY_AGAIN_LATER)
            else:
                await socket.close(status.WS_1008_POLICY_VIOLATION)


async def _admit(connection: Connection, store: Store) -> tuple[str, Link]:
    # The token comes in a message, since a URL would end up in logs.
    with suppress(ParseError, TimeoutError):
        token = await asyncio.wait_for(connection.receive(), SECONDS_FOR_TOKEN)
        if isinstance(token, str) and token.isascii():
            link = await use_store(lambda: store.find(token))
            if link:
                return token, link
    raise RefusedError("unknown_link")
