"""The web example, over real sockets but with no browser."""

import asyncio
import json
import logging
import re
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import httpx
import pytest
import uvicorn
from browser.leaks import cards_in, leaks
from browser.rigged import sweep
from web import connection
from web.app import make_app
from web.store import Link, Player, Store
from web.table import BOTS, NotStoredError, Table, Tables
from websockets.sync.client import connect

import threetwofive as ttf
from threetwofive import DECK, Rules, Seat, phases, svg, wire

A, B, C = Seat
ROOT = Path(__file__).parents[2]
PATIENCE = 60
PEOPLE = {A: Player("Asha"), B: Player("Bilal"), C: Player("Chitra")}
ONE_BOT = PEOPLE | {C: Player("Chitra", "heuristic")}
SPADES = {"revision": 1, "move": {"type": "name_trump", "seat": "A", "suit": "S"}}
FORM = {"A": {"name": "Asha"}, "B": {"name": "Bilal"}, "C": {"name": "Chitra", "bot": "random"}}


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

    def until(self, wanted):
        while not wanted(view := self.frames[-1]["view"]):
            self.read()
        return view

    def reach(self, revision):
        return self.until(lambda view: view["revision"] >= revision)


class Site:
    def __init__(self, port, stack):
        self._port, self._stack = port, stack
        http = httpx.Client(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, verify=False, timeout=PATIENCE
        )
        self.http = stack.enter_context(http)

    def join(self, token):
        url = f"ws://127.0.0.1:{self._port}/socket"
        link = connect(url, proxy=None, open_timeout=PATIENCE, max_queue=None)
        client = Client(self._stack.enter_context(link))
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


@pytest.fixture(autouse=True)
def no_crash_is_logged(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "tables.sqlite3")


@pytest.fixture
def site(store):
    with serving(store) as site:
        yield site


@pytest.fixture(scope="module")
def shared_store(tmp_path_factory):
    return Store(tmp_path_factory.mktemp("web") / "tables.sqlite3")


@pytest.fixture(scope="module")
def shared_site(shared_store):
    with serving(shared_store) as site:
        yield site


def stored(store, token):
    return store.load(store.find(token).table_id)[1]


def play_out(clients):
    """Have each person make their first legal move, until the game ends."""
    revision = 0
    while True:
        view = clients[None].until(
            lambda view, revision=revision: (
                view["revision"] >= revision and (view["is_over"] or view["turn"] in ("A", "B"))
            )
        )
        revision = view["revision"]
        if view["is_over"]:
            return [client.reach(revision) for client in clients.values()]
        mover = clients[Seat(view["turn"])]
        mover.send({"revision": revision, "move": mover.reach(revision)["legal_moves"][0]})
        revision += 1


# The lobby


def test_creator_chooses_names_bots_and_rules(site, store):
    rules = {"target": 20, "sevens": "spade_high"}
    links = site.http.post("/tables", json={"players": FORM, "rules": rules}).json()
    tokens = {seat: link.removeprefix("/table.html#") for seat, link in links.items()}
    assert {seat: store.find(token).seat for seat, token in tokens.items()} == {
        "A": A,
        "B": B,
        "watch": None,
    }
    assert all(re.fullmatch(r"[\w-]{32}", token) for token in tokens.values())
    players, state = store.load(1)
    assert players == PEOPLE | {C: Player("Chitra", "random")}
    assert state.rules == Rules(target=20, sevens=ttf.Sevens.SPADE_HIGH)
    assert site.join(tokens["B"]).frames[0]["names"] == {"A": "Asha", "B": "Bilal", "C": "Chitra"}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"players": FORM, "rules": {"rounds": 0}}, "rules.rounds"),
        ({"players": FORM, "rules": {"rounds": True}}, "rules.rounds"),
        ({"players": FORM, "rules": {"jokers": 2}}, "jokers"),
        ({"players": FORM, "seed": 7}, "seed"),
        ({"players": {"A": FORM["A"]}}, "players"),
        ({"players": FORM | {"A": {"name": " "}}}, "players.A.name"),
        ({"players": FORM | {"A": {"name": "x" * 25}}}, "players.A.name"),
        ({"players": FORM | {"A": {"name": "\ud800"}}}, "JSON"),
        ({"players": FORM | {"A": {"name": "x", "bot": ""}}}, "players.A.bot"),
        ({"players": dict.fromkeys("ABC", FORM["C"])}, "needs a person"),
        ({"players": "x" * 5000}, "at most 4096 bytes"),
        ([], "object"),
    ],
)
def test_bad_table_is_refused_with_its_cause(shared_site, body, cause):
    headers = {"Content-Type": "application/json"}
    response = shared_site.http.post("/tables", content=json.dumps(body), headers=headers)
    assert response.status_code == 400
    assert cause in response.json()["message"]


def test_plain_form_cannot_create_a_table(shared_site):
    response = shared_site.http.post("/tables", content=json.dumps({"players": FORM}))
    assert response.status_code == 400


def test_lobby_offers_every_bot_and_house_rule_with_the_default_first(shared_site):
    menus = re.findall(r'<select name="(.*?)">(.*?)</select>', shared_site.http.get("/").text, re.S)
    offered = {name: re.findall(r'value="(.*?)"', options) for name, options in menus}
    assert [offered.pop(f"bot-{seat}") for seat in Seat] == [["", *BOTS]] * 3
    defaults = wire.to_json(ttf.view_for(ttf.new_game(), None))["rules"]
    assert {*offered, "rounds", "target"} == set(defaults)
    for rule, values in offered.items():
        assert values == [member.value for member in type(getattr(Rules(), rule))]
        assert values[0] == defaults[rule]


def test_cards_are_the_librarys_pictures(shared_site):
    assert shared_site.http.get("/cards/AS.svg").text == svg.card(DECK[0])
    assert shared_site.http.get("/cards/back.svg").text == svg.back()
    assert shared_site.http.get("/cards/7D.svg").status_code == 404


# Secrets


def test_no_frame_of_a_whole_game_holds_a_hidden_card_or_a_link(site, store, caplog, tmp_path):
    caplog.set_level(logging.INFO)
    tokens = store.create(ONE_BOT, sweep(Rules(rounds=2)))
    clients = {seat: site.join(token) for seat, token in tokens.items()}
    play_out(clients)
    final = stored(store, tokens[A])
    assert final.is_over
    written = caplog.text + (tmp_path / "tables.sqlite3").read_text("latin-1")
    for seat, client in clients.items():
        assert leaks(client.frames, final, seat) == []
        events = [event for frame in client.frames for event in frame["events"]]
        assert tuple(map(wire.event_from_json, events)) == ttf.events_for(final, seat)
        pulled = [event for event in events if event["type"] == "pulled"]
        assert len(pulled) == 5
        assert sum(bool(cards_in(event)) for event in pulled) == {A: 5, B: 3, None: 0}[seat]
        written += json.dumps(client.frames)
    assert not [token for token in tokens.values() if token in written]
    assert leaks(clients[A].frames, final, B)


def test_leak_check_finds_one_card_in_a_sentence():
    state = sweep(Rules())
    frame = {"view": wire.to_json(ttf.view_for(state, B)), "events": []}
    assert leaks([frame], state, B) == []
    assert leaks([frame, {"message": "Asha holds A♠."}], state, B) == [(1, DECK[0])]


def test_pages_send_no_referer_and_run_no_foreign_script(shared_site):
    headers = shared_site.http.get("/table.html").headers
    assert headers["Referrer-Policy"] == "no-referrer"
    assert "default-src 'self'" in headers["Content-Security-Policy"]


def test_each_table_gets_a_fresh_shuffle(site, store):
    hands = set()
    for _ in range(3):
        hands.add(tuple(site.join(store.create(PEOPLE, ttf.new_game())[A]).reach(1)["hand"]))
    assert len(hands) > 1


@pytest.mark.parametrize("token", ["", "x" * 32, "\ud800", "x" * 9000, None, {}], ids=range(6))
def test_unknown_link_opens_nothing(shared_site, token):
    client = shared_site.join(token)
    assert [*client.frames, *client.socket] == [{"type": "error", **connection.UNKNOWN_LINK}]


# Moves


@pytest.mark.parametrize(
    ("sender", "message", "reason"),
    [
        (None, json.dumps(SPADES), "spectator"),
        (B, json.dumps(SPADES), "malformed"),
        (B, json.dumps(SPADES).replace('"A"', '"B"'), "not_your_turn"),
        (A, json.dumps(SPADES | {"revision": 0}), "stale_revision"),
        (A, json.dumps({"move": SPADES["move"]}), "malformed"),
        (A, json.dumps(SPADES | {"move": {"type": "draw", "card": "AS"}}), "malformed"),
        (A, json.dumps(SPADES | {"\ud800": 1}), "malformed"),
        (A, json.dumps(SPADES) + " " * 100_000, "malformed"),
        (A, json.dumps(SPADES).encode(), "malformed"),
        (A, "[" * connection.LONGEST_MESSAGE, "malformed"),
        (A, "NaN", "malformed"),
        (A, "", "malformed"),
    ],
    ids=range(12),
)
def test_bad_message_gets_an_error_for_its_sender_alone(
    shared_site, shared_store, sender, message, reason
):
    tokens = shared_store.create(PEOPLE, sweep(Rules()))
    clients = {seat: shared_site.join(token) for seat, token in tokens.items()}
    clients[sender].socket.send(message)
    assert clients[sender].read()["reason"] == reason
    assert stored(shared_store, tokens[A]).revision == 1
    clients[A].send(SPADES)
    assert [client.read()["view"]["trump"] for client in clients.values()] == ["S"] * 4


def test_double_click_plays_once(site, store):
    token = store.create(PEOPLE, sweep(Rules()))[A]
    client = site.join(token)
    client.send(SPADES)
    client.send(SPADES)
    assert {client.read().get("reason"), client.read().get("reason")} == {None, "stale_revision"}
    assert stored(store, token).revision == 2


def test_move_that_cannot_be_stored_is_not_announced(site, store, tmp_path):
    tokens = store.create(PEOPLE, sweep(Rules()))
    asha, bilal = site.join(tokens[A]), site.join(tokens[B])
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
        db.execute("CREATE TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT RAISE(FAIL, ''); END")
        asha.send(SPADES)
        assert asha.read()["reason"] == "not_stored"
        db.execute("DROP TRIGGER full")
    asha.send({"revision": 1, "move": SPADES["move"] | {"suit": "H"}})
    assert bilal.read()["view"]["trump"] == "H"
    assert stored(store, tokens[A]).trump is ttf.Suit.HEARTS


def test_second_server_cannot_overwrite_a_move(store):
    store.create(PEOPLE, sweep(Rules()))
    first, second = Table(store, 1, 0), Table(store, 1, 0)
    first.move(SPADES, A)
    with pytest.raises(NotStoredError):
        second.move({"revision": 1, "move": SPADES["move"] | {"suit": "H"}}, A)
    assert second.state == first.state == store.load(1)[1]


# Coming and going


def test_restart_keeps_the_game_and_its_links(store):
    token = store.create(PEOPLE, sweep(Rules()))[A]
    with serving(store) as site:
        client = site.join(token)
        client.send(SPADES)
        before = client.reach(2)
    with serving(store) as site:
        frame = site.join(token).frames[0]
    assert frame["view"] == before
    assert frame["events"][-1]["text"] == "\u2068Asha\u2069 names spades as trump."


@pytest.mark.parametrize("bot", BOTS)
def test_bot_takes_up_a_stored_game_at_a_pending_draw(site, store, bot):
    sheet = [ttf.score_round(A, {A: 2, B: 4, C: 4})]
    state = ttf.apply(ttf.advance(ttf.resume(Rules(), sheet), seed=1), ttf.Pull(C, B))
    assert isinstance(state.phase, phases.Drawing)
    token = store.create(PEOPLE | {C: Player("Chitra", bot)}, state)[A]
    view = site.join(token).until(lambda view: view["is_my_turn"])
    assert view["exchanges"] == [{"creditor": "C", "debtor": "B", "drawn": None, "given": None}]
    assert len(view["current_trick"]) == 1


class StuckSocket:
    """A browser that reads nothing until it is told to."""

    def __init__(self, token):
        self.incoming, self.outgoing = asyncio.Queue(), asyncio.Queue()
        self.writing, self.reading = asyncio.Event(), asyncio.Event()
        self.incoming.put_nowait({"type": "websocket.receive", "text": json.dumps(token)})
        self.receive = self.incoming.get

    async def accept(self):
        pass

    async def send_text(self, text):
        self.writing.set()
        await self.reading.wait()
        self.outgoing.put_nowait(json.loads(text))


def test_stuck_socket_stalls_nobody_and_misses_no_event(store):
    bots = {B: Player("Bilal", "random"), C: Player("Chitra", "random")}
    token = store.create(PEOPLE | bots, sweep(Rules(rounds=1)))[None]
    assert store.find(token) == Link(1, None)

    async def scenario():
        tables, stuck = Tables(store, 0), StuckSocket(token)
        watching = asyncio.create_task(connection.serve(stuck, store, tables))
        await stuck.writing.wait()
        with tables.visit(1) as table:
            while not (state := table.state).is_over:
                if state.turn is A:
                    move = wire.to_json(ttf.legal_moves(state)[0])
                    table.move({"revision": state.revision, "move": move}, A)
                await table.after(state)
        stuck.reading.set()
        frames = [await stuck.outgoing.get(), await stuck.outgoing.get()]
        stuck.incoming.put_nowait({"type": "websocket.disconnect"})
        await watching
        with tables.visit(1) as reloaded:
            assert reloaded is not table, "a table that all have left should leave memory"
        return frames, state

    frames, final = asyncio.run(asyncio.wait_for(scenario(), PATIENCE))
    events = [wire.event_from_json(event) for frame in frames for event in frame["events"]]
    assert tuple(events) == ttf.events_for(final, None)


def test_file_that_is_no_database_gets_a_plain_message(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database.\n" * 20)
    command = [sys.executable, "-m", "examples.web", "--database", notes]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 2
    assert "as the database: file is not a database" in result.stderr
    assert notes.read_text() == "Not a database.\n" * 20
