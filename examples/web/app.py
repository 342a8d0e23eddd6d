"""The routes: pages, words, card pictures, new tables and the WebSocket."""

import json
import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import get_args

from fastapi import FastAPI, HTTPException, Request, Response, WebSocket, status
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from threetwofive import DECK, ParseError, Rules, svg, wire
from threetwofive.bots import Level
from threetwofive.words import Narrator

from .connection import Connection
from .languages import PHRASES, SiteError, known, vocabulary
from .lobby import house_rules, read_table
from .room import Rooms
from .store import Store
from .threads import use_store
from .visitor import serve

LONGEST_BODY = 4096
PICTURES = {str(card): svg.card(card) for card in DECK} | {"back": svg.back()}
CACHED_FOR_A_DAY = {"Cache-Control": "max-age=86400"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def make_app(store: Store, *, pace: float) -> FastAPI:
    """Return the server. A bot waits `pace` seconds before it moves."""
    # Windows may map these to text/plain, and a browser would then refuse the files.
    for suffix, kind in {".js": "javascript", ".css": "css", ".html": "html"}.items():
        mimetypes.add_type(f"text/{kind}", suffix)
    app = FastAPI(openapi_url=None)
    app.add_middleware(GZipMiddleware)
    rooms = Rooms(store, pace)

    @app.middleware("http")
    async def add_headers(
        request: Request, respond: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = await respond(request)
        response.headers.update(HEADERS)
        # After an upgrade, a browser must not mix old scripts with new ones.
        response.headers.setdefault("Cache-Control", "no-cache")
        return response

    @app.post("/tables")
    async def create_table(request: Request, language: str = "en") -> Response:
        try:
            table, hints = read_table(await _body(request), known(language))
            tokens = await use_store(lambda: store.create(table, hints=hints))
        except ParseError as error:
            return _json(wire.to_json(error) | {"problem": error.problem}, 400)
        except SiteError as error:
            return _json(error.to_json(known(language)), 503)
        # A browser never sends the part after "#", in a request or as a Referer.
        links = {str(seat or "watch"): f"/table.html#{token}" for seat, token in tokens.items()}
        return _json(links, 201)

    @app.get("/words")
    async def words(wanted: str = "") -> Response:
        # The page lists its reader's languages in order of preference.
        language = next((code for code in wanted.split(",") if code in PHRASES), "en")
        offered = {
            "language": language,
            "languages": {code: phrases["language_name"] for code, phrases in PHRASES.items()},
            "levels": get_args(Level),
            "house_rules": house_rules(Rules(), Narrator(language=language)),
        }
        return _json(offered | vocabulary(language), 200)

    @app.get("/cards.json")
    async def pictures() -> Response:
        return Response(
            json.dumps(PICTURES), media_type="application/json", headers=CACHED_FOR_A_DAY
        )

    @app.get("/cards/{name}.svg")
    async def picture(name: str) -> Response:
        if name not in PICTURES:
            raise HTTPException(404)
        return Response(PICTURES[name], media_type="image/svg+xml", headers=CACHED_FOR_A_DAY)

    @app.websocket("/socket")
    async def connect(
        socket: WebSocket, language: str = "en", read: int = 0, seen: int = 0
    ) -> None:
        await socket.accept()
        await serve(Connection(socket), rooms, known(language), read=read, seen=seen)

    @app.websocket("/{_:path}")
    async def turn_away(socket: WebSocket) -> None:
        await socket.accept()
        await socket.close(status.WS_1008_POLICY_VIOLATION)

    # Any other address, such as a link that was cut short, gets 404.html.
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


async def _body(request: Request) -> bytes:
    # A page on another site cannot send this content type, so it cannot create tables.
    if not request.headers.get("Content-Type", "").startswith("application/json"):
        raise ParseError("expected the content type application/json.")
    body = b""
    while (message := await request.receive())["type"] == "http.request":
        chunk: bytes = message.get("body", b"")
        body += chunk
        if len(body) > LONGEST_BODY:
            raise ParseError(f"expected at most {LONGEST_BODY} bytes.")
        if not message.get("more_body"):
            return body
    raise ParseError("the request was cut short.")


def _json(body: object, code: int) -> Response:
    return Response(json.dumps(body), code, media_type="application/json")
