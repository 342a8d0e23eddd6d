"""The web example's database: locks, failures and damage."""

import os
import socket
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
    create,
    serving,
    stored,
)
from web.store import Store

import threetwofive as ttf
from threetwofive import Rules, Seat

pytestmark = MARKS

A, B, C = Seat
ROOT = Path(__file__).parents[2]


def test_move_that_cannot_be_stored_is_not_announced(site, store, database):
    tokens = create(store, PEOPLE, sweep(Rules()))
    asha, bilal = site.join(tokens[A]), site.join(tokens[B])
    with closing(sqlite3.connect(database)) as db:
        db.execute("CREATE TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT RAISE(FAIL, ''); END")
        asha.move(SPADES)
        assert asha.read()["reason"] == "not_stored"
        db.execute("DROP TRIGGER full")
    asha.move(SPADES | {"suit": "H"})
    assert bilal.read()["view"]["trump"] == "H"
    assert stored(store, tokens[A]).trump is ttf.Suit.HEARTS


def test_second_server_cannot_overwrite_a_move(site, store):
    token = create(store, PEOPLE, sweep(Rules()))[A]
    with serving(store) as other:
        first, second = site.join(token), other.join(token)
        first.move(SPADES)
        first.read()
        second.move(SPADES | {"suit": "H"})
        assert {second.read().get("reason"), second.read().get("reason")} == {None, "not_stored"}
    assert second.update["view"] == first.update["view"]
    assert stored(store, token).trump is ttf.Suit.SPADES


def test_reader_of_the_file_holds_up_nothing(site, store, database):
    asha = site.join(create(store, PEOPLE, sweep(Rules()))[A])
    with closing(sqlite3.connect(database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM tables").fetchall()
        asha.move(SPADES)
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
    token = create(store, PEOPLE, sweep(Rules()))[A]
    database.write_text("Not a database.\n" * 20)
    client = site.join(token)
    assert (client.frames[0]["reason"], client.close_code()) == ("store_unavailable", 1013)


def test_database_that_was_moved_away_is_not_replaced_by_an_empty_one(site, store, database):
    token = create(store, PEOPLE, sweep(Rules()))[A]
    away = database.rename(database.with_name("away"))
    assert site.join(token).frames[0]["reason"] == "store_unavailable"
    assert not database.exists()
    away.rename(database)
    assert site.join(token).frames[0]["view"]["revision"] == 1


def test_slow_disk_holds_up_no_other_socket(site, store, monkeypatch):
    tokens = create(store, PEOPLE, sweep(Rules()))
    asha, bilal = site.join(tokens[A]), site.join(tokens[B])
    save, turnstile = store.save, threading.Barrier(2, timeout=PATIENCE)

    def slow_save(*args, **options):
        turnstile.wait()
        turnstile.wait()
        return save(*args, **options)

    monkeypatch.setattr(store, "save", slow_save)
    asha.move(SPADES)
    turnstile.wait()
    assert bilal.ask("ping") == {"type": "pong"}
    asha.socket.close()
    turnstile.wait()
    assert bilal.read()["view"]["trump"] == "S"


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET saved = substr(saved, 1, 90)",
        "UPDATE tables SET saved = CAST(x'ff' AS TEXT)",
        "UPDATE tables SET version = 9",
        "UPDATE tables SET saved = NULL",
        "UPDATE tables SET saved = replace(saved, 'medium', 'oracle')",
        "DELETE FROM tables",
    ],
)
def test_damaged_table_says_so_and_is_not_retried(site, store, database, caplog, damage):
    token = create(store, ONE_BOT, sweep(Rules()))[A]
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(damage)
    client = site.join(token)
    assert (client.frames[0]["reason"], client.close_code()) == ("damaged_table", 1008)
    assert "damaged at table 1" in caplog.text


def test_table_that_is_damaged_during_play_is_closed_for_everyone(site, store, database):
    tokens = create(store, PEOPLE, sweep(Rules()))
    asha, bilal = site.join(tokens[A]), site.join(tokens[B])
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("DELETE FROM tables")
    asha.move(SPADES)
    assert (bilal.read()["reason"], bilal.close_code()) == ("damaged_table", 1008)


def test_database_in_memory_serves_games_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with serving(Store(Path(":memory:"))) as site:
        link = site.http.post("/tables", json={"players": FORM}).json()["A"]
        assert len(site.join(link.partition("#")[2]).reach(1)["hand"]) == 10
    assert list(tmp_path.iterdir()) == []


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


@pytest.mark.slow
def test_server_that_cannot_have_its_port_leaves_an_older_database_alone(database):
    older = (ROOT / "tests" / "fixtures" / "web" / "release-1.2.db").read_bytes()
    database.write_bytes(older)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run_server(f"--database={database}", f"--port={port}")
    assert database.read_bytes() == older
    assert (result.returncode, f"cannot listen on port {port}" in result.stderr) == (2, True)
