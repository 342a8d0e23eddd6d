"""The hosts that the guides show, run as they are written, on a clock that the test controls."""

import json
import math
import queue
import sqlite3
from contextlib import closing
from itertools import cycle
from types import SimpleNamespace

import openapi_spec_validator
import pytest
from asgi_client import Client
from rooms import THREE, log_after
from support import A, B, C, code_of

import threetwofive as ttf
from threetwofive import Seat, hosting, wire
from threetwofive.hosting import Notice, NoticeKind

HOUR = 3600


class Friends:
    """Three clients, who know only the JSON that they are sent."""

    def __init__(self):
        self.now, self.latest, self.news, self.errors = 0, {}, {seat: [] for seat in Seat}, []
        self.guide = code_of("hosting")
        self.guide["time"] = SimpleNamespace(time=lambda: self.now)

    def hear(self, seat, message):
        message = json.loads(json.dumps(message))
        if "error" in message:
            self.errors.append(message["error"]["reason"])
        elif seat:
            self.latest[seat] = message
            self.news[seat].append(wire.update_from_json(message).news)

    def ask(self, seat, request):
        assert request in self.latest[seat]["requests"]
        return seat, {"stamp": self.latest[seat]["stamp"], "request": request}

    def move(self):
        update = self.latest[seat := Seat(self.latest[A]["view"]["turn"])]
        return seat, {"stamp": update["stamp"], "move": update["view"]["legal_moves"][0]}

    def play_out(self):
        while not self.latest[A]["view"]["is_over"]:
            yield self.move()

    def evening(self):
        """Yield each message, a number of seconds in which nobody sends one, or "outage"."""
        yield self.ask(A, "return")
        yield self.move()
        yield self.move()
        yield 600  # C, who is to play, is ten minutes late.
        assert self.latest[A]["words"]["waiting"].startswith("Waiting for Chitra")
        yield self.ask(C, "return")
        yield self.ask(A, "pause")
        yield self.ask(B, "agree")
        yield self.ask(C, "agree")
        yield 600
        for seat in Seat:
            yield self.ask(seat, "return")
        yield "outage"
        yield 10
        assert self.latest[C]["seconds_left"] <= 30
        yield (click := self.move())
        yield click
        yield self.ask(C, "undo")
        yield self.ask(A, "agree")
        yield self.ask(B, "agree")
        yield from self.play_out()

    def check(self, end):
        assert (self.errors, ttf.why_over(end.state)) == (["stale"], ttf.EndReason.ROUNDS)
        assert [log_after(*self.news[seat]) for seat in Seat] == [end.news(seat) for seat in Seat]
        kinds = [item.kind for item in end.news(None) if isinstance(item, Notice)]
        assert [kinds.count(NoticeKind(one)) for one in ("paused", "hurry", "undone")] == [1, 1, 1]
        assert NoticeKind.TIMED_OUT not in kinds

    def rematch(self):
        yield HOUR  # They read the result for as long as they like.
        assert self.latest[A]["awaited"] == ["A", "B", "C"]
        yield from self.play_out()


def new_table():
    return hosting.start(ttf.Rules(rounds=2), THREE, now=0, seed=7)


def test_the_loop_hosts_a_whole_evening():
    friends, saves = Friends(), []

    def run(table, script):
        silence = 0

        def get(timeout):
            nonlocal silence
            while timeout > silence:
                friends.now, timeout, silence = friends.now + silence, timeout - silence, 0
                step = next(script, math.inf)
                if isinstance(step, tuple):
                    return step
                if step == "outage":
                    raise ConnectionError
                silence = step
            friends.now, silence = friends.now + timeout, silence - timeout
            raise queue.Empty

        while True:
            try:
                inbox = SimpleNamespace(get=get)
                return friends.guide["host"](table, inbox, friends.hear, saves.append)
            except ConnectionError:
                friends.now += HOUR
                table = hosting.loads(saves[-1])

    end = run(new_table(), friends.evening())
    friends.check(end)
    assert (end.is_closed, hosting.loads(saves[-1])) == (True, end)
    again = run(hosting.rematch(end, now=friends.now, seed=8), friends.rematch())
    assert ttf.why_over(again.state) is ttf.EndReason.ROUNDS


@pytest.fixture
def db(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect("tables.db", isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("CREATE TABLE tables (id, version, save)")
        db.execute("CREATE TABLE links (token, table_id, seat)")
        db.execute("INSERT INTO tables VALUES (1, 0, ?)", [hosting.dumps(new_table())])
        db.executemany("INSERT INTO links VALUES (?, 1, ?)", [(f"for {s}", s) for s in "ABC"])
        yield db


def stored(db):
    return hosting.loads(*db.execute("SELECT save FROM tables").fetchone())


@pytest.mark.slow
def test_the_stateless_server_hosts_a_whole_evening(db):
    friends = Friends()
    client = Client(friends.guide["app"])

    def call(method, seat, **body):
        since = {"since": friends.latest[seat]["version"]} if seat in friends.latest else {}
        response = method("/table", headers={"token": f"for {seat}"}, params=since, **body)
        friends.hear(seat, response.json())

    def poll():
        for seat in Seat:
            call(client.get, seat)

    def run(script):
        poll()
        for step in script:
            if isinstance(step, tuple):
                call(client.post, step[0], json=step[1])
            else:
                friends.now += HOUR if step == "outage" else step
            poll()

    run(friends.evening())
    friends.check(stored(db))
    again = hosting.rematch(stored(db), now=friends.now, seed=8)
    db.execute("UPDATE tables SET version = ?, save = ?", [again.version, hosting.dumps(again)])
    run(friends.rematch())
    assert ttf.why_over(stored(db).state) is ttf.EndReason.ROUNDS


def test_the_server_describes_an_update_and_answers_bad_input_with_its_cause(db):
    app = code_of("hosting")["app"]
    openapi_spec_validator.validate(app.openapi())
    reply = app.openapi()["paths"]["/table"]["get"]["responses"]["200"]
    assert "Update" in json.dumps(reply["content"])
    client = Client(app)
    update = client.get("/table?since=-5", headers={"token": "for B"}).json()
    turn = {"stamp": update["stamp"], "move": update["view"]["legal_moves"][0]}
    assert client.post("/table", json=turn, headers={"token": "guess"}).status_code == 401
    for token, body, reason in [
        ("for A", turn, "not_your_seat"),
        ("for B", turn | {"stamp": "old"}, "stale"),
        ("for B", turn | {"move": {"type": "resign", "seat": "B"}}, "malformed"),
        *(("for B", turn | {"stamp": junk}, "malformed") for junk in (True, math.nan, math.inf)),
        *(("for B", junk, "malformed") for junk in (math.nan, [], {"\ud83d": 1}, "\ud83d")),
    ]:
        headers = {"token": token, "content-type": "application/json"}
        response = client.post("/table", content=json.dumps(body), headers=headers)
        assert (response.status_code, response.json()["error"]["reason"]) == (400, reason)
    assert stored(db).version == 1


def test_the_stateless_server_starts_again_when_another_process_wrote_first(db):
    handle = code_of("hosting")["handle"]
    dealt = handle(db, 1, B, 0)
    rivals = [{"stamp": dealt["stamp"], "request": "leave"}]

    class Overtaken:
        """A connection on which another request gets in between the read and the write."""

        execute = db.execute

        def __enter__(self):
            while rivals:
                handle(db, 1, A, 0, rivals.pop())

        def __exit__(self, *_):
            pass

    move = {"stamp": dealt["stamp"], "move": dealt["view"]["legal_moves"][0]}
    update = handle(Overtaken(), 1, B, dealt["version"], move)
    assert [item["type"] for item in update["news"]] == ["resigned", "notice", "trump_named"]
    assert stored(db).version == update["version"] == 3


def test_the_frontend_guides_loop_plays_a_game_from_typed_text():
    said = []
    tries = cycle(["hearts", "pull a", "pull b", *(card.symbol for card in ttf.DECK)])
    old, new = "Rules(), players,", "Rules(rounds=1), players, seed=7,"
    play = code_of("frontend", lambda code: code.replace(old, new))["play"]
    play(lambda prompt: next(tries), said.append)
    assert "win" in said[-1]
