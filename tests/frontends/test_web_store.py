"""The web example's database: locks, damage, and the files of earlier releases."""

import asyncio
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from browser.rigged import sweep
from frontends.web_site import (
    FORM,
    MARKS,
    ONE_BOT,
    PATIENCE,
    PEOPLE,
    SPADES,
    play_out,
    serving,
    stored,
)
from web.languages import RefusedError
from web.store import Link, Store
from web.table import Table

import threetwofive as ttf
from threetwofive import Rules, Seat

pytestmark = MARKS

A, B, C = Seat
ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures" / "web"
# Each release's own server made its database, and a file of each table's tokens and A's update.
RELEASE_1_0 = json.loads((FIXTURES / "release-1.0.json").read_bytes())
RELEASE_1_1 = json.loads((FIXTURES / "release-1.1.json").read_bytes())


def test_move_that_cannot_be_stored_is_not_announced(site, store, database):
    tokens = store.create(PEOPLE, sweep(Rules()))
    asha, bilal = site.join(tokens[A]), site.join(tokens[B])
    with closing(sqlite3.connect(database)) as db:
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
    asyncio.run(first.move(SPADES, A))
    with pytest.raises(RefusedError, match="not_stored"):
        asyncio.run(second.move({"revision": 1, "move": SPADES["move"] | {"suit": "H"}}, A))
    assert second.news.state == first.news.state == store.load(1)[1]


def test_reader_of_the_file_holds_up_nothing(site, store, database):
    asha = site.join(store.create(PEOPLE, sweep(Rules()))[A])
    with closing(sqlite3.connect(database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM tables").fetchall()
        asha.send(SPADES)
        assert asha.read()["view"]["trump"] == "S"
        assert site.http.post("/tables", json={"players": FORM}).status_code == 201


def test_locked_database_gets_a_clear_error(site, database, monkeypatch):
    monkeypatch.setattr("web.database.SECONDS_FOR_LOCK", 0)
    with closing(sqlite3.connect(database)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        response = site.http.post("/tables", json={"players": FORM})
    assert (response.status_code, response.json()["reason"]) == (503, "store_unavailable")
    assert site.http.post("/tables", json={"players": FORM}).status_code == 201


def test_unusable_database_asks_a_socket_to_come_back(site, store, database):
    token = store.create(PEOPLE, sweep(Rules()))[A]
    database.write_text("Not a database.\n" * 20)
    client = site.join(token)
    assert (client.frames[0]["reason"], client.close_code()) == ("store_unavailable", 1013)


def test_database_that_was_moved_away_is_not_replaced_by_an_empty_one(site, store, database):
    token = store.create(PEOPLE, sweep(Rules()))[A]
    away = database.rename(database.with_name("away"))
    assert site.join(token).frames[0]["reason"] == "store_unavailable"
    assert not database.exists()
    away.rename(database)
    assert site.join(token).frames[0]["view"]["revision"] == 1


def test_slow_disk_holds_up_no_other_socket(site, store, monkeypatch):
    tokens = store.create(PEOPLE, sweep(Rules()))
    asha, bilal = site.join(tokens[A]), site.join(tokens[B])
    save, turnstile = store.save, threading.Barrier(2, timeout=PATIENCE)

    def slow_save(*args, **options):
        turnstile.wait()
        turnstile.wait()
        return save(*args, **options)

    monkeypatch.setattr(store, "save", slow_save)
    asha.send(SPADES)
    turnstile.wait()
    assert bilal.ask("ping") == {"type": "pong"}
    asha.socket.close()
    turnstile.wait()
    assert bilal.read()["view"]["trump"] == "S"


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET record = substr(record, 1, 90)",
        "UPDATE tables SET record = CAST(x'ff' AS TEXT)",
        "UPDATE tables SET revision = 9",
        "UPDATE tables SET players = '[]'",
        "UPDATE tables SET players = replace(players, 'heuristic', 'oracle')",
        "DELETE FROM tables",
    ],
)
def test_damaged_table_says_so_and_is_not_retried(site, store, database, caplog, damage):
    token = store.create(ONE_BOT, sweep(Rules()))[A]
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(damage)
    client = site.join(token)
    assert (client.frames[0]["reason"], client.close_code()) == ("damaged_table", 1008)
    assert "damaged at table 1" in caplog.text


def test_table_that_is_damaged_during_play_is_closed_for_everyone(site, store, database):
    tokens = store.create(PEOPLE, sweep(Rules()))
    asha, bilal = site.join(tokens[A]), site.join(tokens[B])
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("DELETE FROM tables")
    asha.send(SPADES)
    assert (bilal.read()["reason"], bilal.close_code()) == ("damaged_table", 1008)


def test_database_in_memory_serves_games_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with serving(Store(Path(":memory:"))) as site:
        link = site.http.post("/tables", json={"players": FORM}).json()["A"]
        assert len(site.join(link.partition("#")[2]).reach(1)["hand"]) == 10
    assert list(tmp_path.iterdir()) == []


def assert_same_facts(now, then, path=()):
    """Check that a message has all that it had. It may have more keys, and other sentences."""
    if isinstance(then, dict):
        for key in then:
            assert_same_facts(now[key], then[key], (*path, key))
    elif {"words", "text", "how_to_play", "label", "choices"} & set(path):
        assert (type(now), bool(now)) == (type(then), bool(then)), path
    elif isinstance(then, list):
        # The fixtures keep only the last four events.
        items = now[-4:] if path == ("events",) else now
        for new, old in zip(items, then, strict=True):
            assert_same_facts(new, old, path)
    else:
        assert now == then, path


def join_all(site, tokens):
    return {
        None if place == "watch" else Seat(place): site.join(token, "ur")
        for place, token in tokens.items()
    }


@pytest.mark.parametrize("name", RELEASE_1_0)
@pytest.mark.slow
def test_table_of_release_1_0_sends_the_same_message_and_plays_on(database, name):
    shutil.copy(FIXTURES / "release-1.0.db", database)
    tokens, then = RELEASE_1_0[name]["tokens"], RELEASE_1_0[name]["update"]
    store = Store(database)
    with serving(store) as site:
        assert_same_facts(site.join(tokens["A"]).frames[0], then)
        clients = join_all(site, tokens)
        # No host of 1.0 allowed hints, so only somebody who plays alone has them.
        assert clients[A].frames[0]["table"]["allows_hints"] == (name != "namesakes")
        play_out(clients)
        rematch = site.join(tokens["A"]).ask("rematch")
    assert stored(store, tokens["A"]).is_over
    assert store.find(rematch["token"]) == Link(len(RELEASE_1_0) + 1, A)
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_database_of_release_1_1_opens_whole(database):
    shutil.copy(FIXTURES / "release-1.1.db", database)
    with serving(Store(database)) as site:
        for table in RELEASE_1_1.values():
            assert_same_facts(site.join(table["tokens"]["A"], "en").frames[0], table["update"])
            for seat, client in join_all(site, table["tokens"]).items():
                assert client.frames[0]["view"]["seat"] == (seat and seat.value)
        for place, token in RELEASE_1_1["finished"]["tokens"].items():
            next_token = site.join(token).ask("rematch")["token"]
            assert next_token == RELEASE_1_1["rematch"]["tokens"][place]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["family", "alone", "rematch"])
def test_table_of_release_1_1_plays_on(database, name):
    shutil.copy(FIXTURES / "release-1.1.db", database)
    store, tokens = Store(database), RELEASE_1_1[name]["tokens"]
    with serving(store) as site:
        play_out(join_all(site, tokens))
    assert stored(store, tokens["A"]).is_over


def run_server(*flags):
    command = [sys.executable, "-m", "examples.web", *flags]
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    return subprocess.run(
        command, cwd=ROOT, env=narrow, capture_output=True, text=True, timeout=PATIENCE
    )


@pytest.mark.slow
def test_file_that_is_no_database_gets_a_plain_message_on_any_stream(tmp_path):
    notes = tmp_path / "नोट.txt"
    notes.write_text("Not a database.\n" * 20)
    result = run_server("--database", notes)
    assert result.returncode == 2
    assert "as the database: file is not a database" in result.stderr
    assert notes.read_text() == "Not a database.\n" * 20
    assert ":memory:" in run_server("--help").stdout
