"""The web example on a real socket, and clients that need no browser."""

import json
import socket
import threading
from contextlib import ExitStack, contextmanager
from urllib.parse import urlencode

import httpx
import pytest
import uvicorn
from web.app import make_app
from web.players import Player
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from threetwofive import Seat

A, B, C = Seat
PATIENCE = 60
PEOPLE = {A: Player("Asha"), B: Player("Bilal"), C: Player("Chitra")}
ONE_BOT = PEOPLE | {C: Player("Chitra", "heuristic")}
TWO_BOTS = ONE_BOT | {B: Player("Bilal", "random")}
SPADES = {"revision": 1, "move": {"type": "name_trump", "seat": "A", "suit": "S"}}
FORM = {"A": {"name": "Asha"}, "B": {"name": "Bilal"}, "C": {"name": "Chitra", "bot": "random"}}
MARKS = [
    pytest.mark.usefixtures("no_crash_is_logged"),
    # Older releases of uvicorn use parts of websockets that are deprecated.
    pytest.mark.filterwarnings(
        "ignore:.*(websockets|ws_handler|ConnectionClosed):DeprecationWarning"
    ),
]


class Client:
    """One connection, which keeps every frame that it reads."""

    def __init__(self, link):
        self.socket = link
        self.frames = []

    def send(self, value):
        self.socket.send(json.dumps(value))

    def read(self):
        self.frames.append(json.loads(self.socket.recv(PATIENCE)))
        return self.frames[-1]

    def ask(self, kind, **details):
        self.send({"type": kind, **details})
        return self.read()

    def close_code(self):
        with pytest.raises(ConnectionClosed):
            self.read()
        return self.socket.close_code

    def until(self, wanted):
        while not wanted(view := self.frames[-1]["view"]):
            self.read()
        return view

    def reach(self, revision):
        return self.until(lambda view: view["revision"] >= revision)


class Site:
    def __init__(self, port, stack):
        self.port, self._stack = port, stack
        http = httpx.Client(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, verify=False, timeout=PATIENCE
        )
        self.http = stack.enter_context(http)

    def dial(self, path):
        url = f"ws://127.0.0.1:{self.port}{path}"
        link = connect(url, proxy=None, open_timeout=PATIENCE, max_queue=None)
        return Client(self._stack.enter_context(link))

    def join(self, token, language=None, **query):
        query |= {"language": language} if language else {}
        client = self.dial(f"/socket?{urlencode(query)}")
        client.send(token)
        client.read()
        return client


@contextmanager
def serving(store):
    server = uvicorn.Server(uvicorn.Config(make_app(store, pace=0), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            with ExitStack() as stack:
                site = Site(listener.getsockname()[1], stack)
                # Told to stop before it has started, uvicorn would leave its socket open.
                site.http.get("/")
                yield site
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


def stored(store, token):
    return store.load(store.find(token).table_id)[1]


def play_out(clients):
    """Have each person make their first legal move, until the game ends."""
    revision, people = 0, [seat.value for seat in clients if seat]
    while True:
        view = clients[None].until(
            lambda view, revision=revision: (
                view["revision"] >= revision and (view["is_over"] or view["turn"] in people)
            )
        )
        revision = view["revision"]
        if view["is_over"]:
            return [client.reach(revision) for client in clients.values()]
        mover = clients[Seat(view["turn"])]
        mover.send({"revision": revision, "move": mover.reach(revision)["legal_moves"][0]})
        revision += 1
