"""One browser's WebSocket, with JSON going in and out."""

import json
from collections.abc import Mapping

from fastapi import WebSocket, WebSocketDisconnect

from threetwofive import ParseError

LONGEST_MESSAGE = 512


class Connection:
    """A WebSocket that sends and receives JSON."""

    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket

    async def receive(self) -> object:
        """Return the next message, or raise `ParseError`."""
        message = await self.socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        text = message.get("text")
        if text is None or len(text) > LONGEST_MESSAGE:
            raise ParseError(f"expected text of at most {LONGEST_MESSAGE} characters.")
        try:
            return json.loads(text)
        except ValueError:
            raise ParseError("expected JSON.") from None

    async def send(self, kind: str, body: Mapping[str, object]) -> None:
        """Send a message of that kind, or raise `WebSocketDisconnect`."""
        try:
            # Unlike `send_json`, this escapes a lone surrogate, which an error may quote.
            await self.socket.send_text(json.dumps({"type": kind, **body}))
        except RuntimeError:
            # Several tasks send. After the socket closes, all but the first get this exception.
            raise WebSocketDisconnect from None
