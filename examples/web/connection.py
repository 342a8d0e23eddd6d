"""One browser's WebSocket: a token and then moves come in, and updates and errors go out."""

import asyncio
import json
from collections.abc import Mapping

from fastapi import WebSocket, WebSocketDisconnect

import threetwofive as ttf
from threetwofive import IllegalActionError, ParseError, Seat, State, notation, wire

from .store import Link, Store
from .table import NotStoredError, Table, Tables

LONGEST_MESSAGE = 512
SECONDS_FOR_TOKEN = 30
# How many revisions of events a newcomer gets: enough for about two rounds.
BACKLOG = 80

UNKNOWN_LINK = {"reason": "unknown_link", "message": "This link opens no table."}
SPECTATOR = {"reason": "spectator", "message": "A spectator cannot move."}
NOT_STORED = {"reason": "not_stored", "message": "That move could not be saved. Try it again."}


async def serve(socket: WebSocket, store: Store, tables: Tables) -> None:
    """Seat a browser by its token, and serve it until it leaves."""
    await socket.accept()
    try:
        link = await _admit(socket, store)
        if link is None:
            await _send(socket, "error", UNKNOWN_LINK)
            await socket.close()
            return
        with tables.visit(link.table_id) as table:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_announce(socket, table, link.seat))
                tasks.create_task(_listen(socket, table, link.seat))
    except* (WebSocketDisconnect, TimeoutError):
        pass


async def _admit(socket: WebSocket, store: Store) -> Link | None:
    # The token comes in a message, since a URL would end up in logs.
    try:
        async with asyncio.timeout(SECONDS_FOR_TOKEN):
            token = await _receive(socket)
    except ParseError:
        return None
    return store.find(token) if isinstance(token, str) and token.isascii() else None


async def _announce(socket: WebSocket, table: Table, seat: Seat | None) -> None:
    # There is no queue to fill: a slow reader gets the latest view, with every event it missed.
    since = max(0, table.state.revision - BACKLOG)
    while True:
        state = table.state
        await _send(socket, "update", _update(state, seat, since, table.names))
        since = state.revision
        await table.after(state)


def _update(
    state: State, seat: Seat | None, since: int, names: Mapping[Seat, str]
) -> dict[str, object]:
    # Isolated, a right-to-left name cannot reorder the sentence around it.
    isolated = {place: f"\u2068{name}\u2069" for place, name in names.items()}
    return {
        "names": {place.value: name for place, name in names.items()},
        "view": wire.to_json(ttf.view_for(state, seat)),
        "events": [
            wire.to_json(event) | {"text": notation.describe(event, names=isolated)}
            for event in ttf.events_for(state, seat, since=since)
        ],
    }


async def _listen(socket: WebSocket, table: Table, seat: Seat | None) -> None:
    while True:
        try:
            request = await _receive(socket)
            if seat is None:
                await _send(socket, "error", SPECTATOR)
            else:
                table.move(request, seat)
        except (ParseError, IllegalActionError) as error:
            await _send(socket, "error", wire.to_json(error))
        except NotStoredError:
            await _send(socket, "error", NOT_STORED)


async def _receive(socket: WebSocket) -> object:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text = message.get("text")
    if text is None or len(text) > LONGEST_MESSAGE:
        raise ParseError(f"expected text of at most {LONGEST_MESSAGE} characters.")
    try:
        return json.loads(text)
    except ValueError:
        raise ParseError("expected JSON.") from None


async def _send(socket: WebSocket, kind: str, body: Mapping[str, object]) -> None:
    # Unlike `send_json`, this escapes a lone surrogate, which an error may quote from a request.
    await socket.send_text(json.dumps({"type": kind, **body}))
