"""The routes: pages, card pictures, new tables and the WebSocket."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response, WebSocket
from fastapi.staticfiles import StaticFiles

from threetwofive import DECK, ParseError, svg, wire

from . import connection
from .lobby import read_table
from .store import Store
from .table import Tables

LONGEST_BODY = 4096
PICTURES = {str(card): svg.card(card) for card in DECK} | {"back": svg.back()}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def make_app(store: Store, *, pace: float) -> FastAPI:
    """Return the server. A bot waits `pace` seconds before it moves."""
    app = FastAPI(openapi_url=None)
    tables = Tables(store, pace)

    @app.middleware("http")
    async def add_headers(
        request: Request, respond: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = await respond(request)
        response.headers.update(HEADERS)
        return response

    @app.post("/tables")
    async def create_table(request: Request) -> Response:
        try:
            tokens = store.create(*read_table(await _body(request)))
        except ParseError as error:
            return _json(wire.to_json(error), 400)
        # A browser never sends the part after "#", in a request or as a Referer.
        links = {str(seat or "watch"): f"/table.html#{token}" for seat, token in tokens.items()}
        return _json(links, 201)

    @app.get("/cards/{name}.svg")
    async def picture(name: str) -> Response:
        if name not in PICTURES:
            raise HTTPException(404)
        kept = {"Cache-Control": "max-age=86400"}
        return Response(PICTURES[name], media_type="image/svg+xml", headers=kept)

    @app.websocket("/socket")
    async def connect(socket: WebSocket) -> None:
        await connection.serve(socket, store, tables)

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


async def _body(request: Request) -> bytes:
    # A page on another site cannot send this type, so it cannot fill the database.
    if not request.headers.get("Content-Type", "").startswith("application/json"):
        raise ParseError("expected the content type application/json.")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LONGEST_BODY:
            raise ParseError(f"expected at most {LONGEST_BODY} bytes.")
    return body


def _json(body: object, status: int) -> Response:
    return Response(json.dumps(body), status, media_type="application/json")
