"""The web example on a real socket, and clients that need no browser."""

import json
from contextlib import ExitStack, contextmanager
from urllib.parse import urlencode

import httpx
import pytest
from browser.rigged import hosted
from browser.threaded import in_thread
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from threetwofive import Seat
from threetwofive.hosting import Player

A, B, C = Seat
PATIENCE = 60
PEOPLE = {A: Player("Asha"), B: Player("Bilal"), C: Player("Chitra")}
ONE_BOT = PEOPLE | {C: Player("Chitra", bot="medium")}
TWO_BOTS = ONE_BOT | {B: Player("Bilal", bot="easy")}
SPADES = {"type": "name_trump", "seat": "A", "suit": "S"}
FORM = {"A": {"name": "Asha"}, "B": {"name": "Bilal"}, "C": {"name": "Chitra", "bot": "easy"}}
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

    @property
    def update(self):
        return next(frame for frame in reversed(self.frames) if frame["type"] == "update")

    def told(self):
        """Return the notices that came after the first update."""
        news = [item for frame in self.frames[1:] for item in frame.get("news", [])]
        return [item["text"] for item in news if item["type"] == "notice"]

    def play_again(self):
        self.send({"type": "rematch"})
        while self.read()["type"] == "update":
            pass
        return self.frames[-1]

    def move(self, move):
        self.send({"stamp": self.update["stamp"], "move": move})

    def request(self, name):
        self.send({"stamp": self.update["stamp"], "request": name})

    def wait_for(self, wanted):
        while not wanted(self.update):
            self.read()
        return self.update

    def close_code(self):
        with pytest.raises(ConnectionClosed):
            self.read()
        return self.socket.close_code

    def until(self, wanted):
        return self.wait_for(lambda update: wanted(update["view"]))["view"]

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
def serving(store, pace=0):
    with in_thread(store, pace) as port, ExitStack() as stack:
        yield Site(port, stack)


def create(store, players, state, *, hints=False, **options):
    return store.create(hosted(players, state, **options), hints=hints)


def stored(store, token):
    return store.load(store.find(token).table_id).table.state


def play_out(clients):
    """Have each person make their first legal move, until the game ends."""
    revision, people = 0, [seat.value for seat in clients if seat]
    while True:
        view = clients[None].reach(revision)
        revision = view["revision"]
        if view["is_over"]:
            return [client.reach(revision) for client in clients.values()]
        if view["turn"] in people:
            mover = clients[Seat(view["turn"])]
            mover.move(mover.reach(revision)["legal_moves"][0])
        elif view["phase"]["type"] == "dealing":
            for client in clients.values():
                client.send({"type": "continue", "round": len(view["results"])})
        revision += 1
