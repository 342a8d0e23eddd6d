"""The web example's turn clock, and proposals at its table."""

import sqlite3
import threading
from contextlib import closing

import pytest
from browser.rigged import played_until, sweep
from browser.threaded import stopped_clock
from frontends.web_site import MARKS, ONE_BOT, PATIENCE, PEOPLE, SPADES, create, serving, stored
from web.room import SECONDS_TO_RECONNECT
from web.updates import BACKLOG

import threetwofive as ttf
from threetwofive import Rules, Seat, hosting

pytestmark = MARKS

A, B, C = Seat


@pytest.fixture
def clock(monkeypatch):
    return stopped_clock(monkeypatch)


def seconds_left(client):
    return round(client.update["seconds_left"])


def look_at_the_clock(site, tokens):
    """Wake the room, as any visitor does, and return a spectator once it has had its chance."""
    spectator = site.join(tokens[None])
    for _ in range(5):
        spectator.send({"type": "ping"})
        while spectator.read()["type"] != "pong":
            pass
    return spectator


def test_slow_person_is_warned_and_then_away_until_they_return(site, store, clock):
    tokens = create(store, ONE_BOT, sweep(Rules()), turn_seconds=120)
    bilal = site.join(tokens[B])
    for seconds in (90, 30, 90, 30):
        clock.now += seconds
        site.join(tokens[None])
        bilal.read()
    assert (bilal.update["away"], bilal.update["seconds_left"]) == (["A"], None)
    assert bilal.told() == [
        *["Asha's time is nearly up.", "Asha ran out of time, so a bot makes this move."] * 2,
        "Asha is away. A bot moves for them until they come back.",
    ]
    asha = site.join(tokens[A])
    assert asha.update["words"]["status"].startswith("You are away.")
    asha.request("return")
    bilal.wait_for(lambda update: not update["away"])
    assert bilal.told()[-1] == "Asha is back."


def test_clock_waits_for_a_latecomer(site, store, clock):
    tokens = create(store, PEOPLE, sweep(Rules()), turn_seconds=120, late=[A])
    site.join(tokens[B])
    clock.now += 3600
    asha = site.join(tokens[A])
    assert (asha.update["awaited"], asha.update["seconds_left"]) == (["A"], None)
    asha.request("return")
    assert (asha.read()["seconds_left"], asha.update["view"]["revision"]) == (120, 1)


def test_outage_of_the_server_brings_a_warning_and_then_time_to_send_a_kept_move(store, clock):
    tokens = create(store, PEOPLE, sweep(Rules()), turn_seconds=120)
    clock.now += 3600
    with serving(store) as site:
        asha = site.join(tokens[A])
        clock.now += SECONDS_TO_RECONNECT
        site.join(tokens[None])
        assert (asha.read()["news"][0]["kind"], seconds_left(asha)) == ("hurry", 30)
    clock.now += 3600
    with serving(store) as site:
        site.join(tokens[B])
        look_at_the_clock(site, tokens)
        asha = site.join(tokens[A])
        asha.move(SPADES | {"suit": "D"})
        assert asha.read()["view"]["trump"] == "D"


def test_spectators_neither_run_the_clock_nor_wake_each_other(site, store, clock):
    tokens = create(store, PEOPLE, sweep(Rules()), turn_seconds=120)
    first = site.join(tokens[None])
    for _ in range(3):
        clock.now += 3600
        look_at_the_clock(site, tokens)
    assert first.ask("ping") == {"type": "pong"}
    assert store.load(1).table.version == first.update["version"]


def test_bot_moves_though_the_time_of_day_has_been_set_back(site, store, clock):
    game = played_until(sweep(Rules()), lambda state: state.turn is C)
    token = create(store, ONE_BOT, game)[A]
    clock.now -= 3600
    assert site.join(token).reach(game.revision + 1)["completed_tricks"]


def test_turn_starts_again_once_when_its_player_has_read_the_result(site, store, clock):
    game = played_until(sweep(Rules()), lambda state: state.results)
    tokens = create(store, PEOPLE, game, turn_seconds=120)
    bilal, asha = site.join(tokens[B]), site.join(tokens[A])
    assert (game.turn, seconds_left(asha)) == (A, 120)
    clock.now += 50
    bilal.send({"type": "continue", "round": 1})
    bilal.ask("ping")
    assert seconds_left(site.join(tokens[C])) == 70
    assert asha.ask("continue", round=1)["seconds_left"] == pytest.approx(120)
    clock.now += 50
    again = site.join(tokens[A], read=0)
    for number in (1, 2):
        again.send({"type": "continue", "round": number})
    again.ask("ping")
    assert seconds_left(site.join(tokens[C])) == 70


def test_nobody_is_timed_out_for_a_database_that_failed(site, store, database, clock):
    tokens = create(store, PEOPLE, sweep(Rules()), turn_seconds=120)
    asha = site.join(tokens[A])
    clock.now += 90
    site.join(tokens[None])
    assert asha.read()["news"][0]["kind"] == "hurry"
    with closing(sqlite3.connect(database)) as db:
        db.execute("CREATE TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT RAISE(FAIL, ''); END")
        clock.now += 1000
        asha.move(SPADES)
        assert asha.read()["reason"] == "not_stored"
        db.execute("DROP TRIGGER full")
    look_at_the_clock(site, tokens)
    asha.move(SPADES | {"suit": "D"})
    assert asha.read()["view"]["trump"] == "D"


def test_a_timeout_that_waited_behind_a_failed_move_is_dropped(site, store, clock, monkeypatch):
    tokens = create(store, PEOPLE, sweep(Rules()), turn_seconds=120)
    asha, bilal = site.join(tokens[A]), site.join(tokens[B])
    clock.now += 90
    spectator = look_at_the_clock(site, tokens)
    assert asha.read()["news"][0]["kind"] == "hurry"
    is_saving, may_fail, save = threading.Event(), threading.Event(), store.save

    def fail_slowly_once(*_, **__):
        monkeypatch.setattr(store, "save", save)
        is_saving.set()
        may_fail.wait(PATIENCE)
        raise sqlite3.OperationalError("disk I/O error")

    monkeypatch.setattr(store, "save", fail_slowly_once)
    asha.move(SPADES)
    assert is_saving.wait(PATIENCE)
    clock.now += 30
    spectator.socket.close()  # This wakes the room, which finds that the time is up.
    for _ in range(10):
        bilal.ask("ping")
    may_fail.set()
    assert asha.read()["reason"] == "not_stored"
    asha.move(SPADES | {"suit": "D"})
    assert asha.read()["view"]["trump"] == "D"


def test_undo_needs_consent_and_says_which_news_to_drop(site, store):
    tokens = create(store, ONE_BOT, sweep(Rules()))
    asha, bilal = site.join(tokens[A]), site.join(tokens[B], "hi")
    asha.move(SPADES)
    assert "undo" in asha.read()["requests"]
    asha.request("undo")
    update = bilal.wait_for(lambda update: update["proposal"])
    table = store.load(1).table
    assert update["proposal"]["text"] == table.narrator(B, language="hi").proposal(table.proposal)
    assert {"agree", "refuse"} <= set(update["requests"])
    bilal.request("agree")
    update = bilal.read()
    assert update["view"]["trump"] is None
    assert (update["news"][-1]["kind"], update["news"][-1]["revision"]) == ("undone", 1)
    # A button from before the undo no longer acts, though the revision is the same again.
    asha.send({"stamp": asha.frames[0]["stamp"], "move": SPADES})
    while "reason" not in asha.read():
        pass
    stale = hosting.RefusedError(hosting.Refusal.STALE)
    assert asha.frames[-1]["message"] == table.narrator(A).refusal(stale)


def test_one_more_round_is_in_the_rules_that_are_shown_but_not_in_the_next_game(site, store):
    game = played_until(sweep(Rules(rounds=1)), lambda state: state.is_over)
    tokens = create(store, ONE_BOT, game)
    asha, bilal = site.join(tokens[A]), site.join(tokens[B])
    for request in ("extend", "stop"):
        asha.request(request)
        bilal.wait_for(lambda update: update["proposal"])
        bilal.request("agree")
        bilal.wait_for(lambda update: not update["proposal"])
        asha.wait_for(lambda update: update["version"] >= bilal.update["version"])
        asha.until(lambda view: view["phase"]["type"] != "dealing")
    shown = [frame["table"]["house_rules"] for frame in asha.frames if "table" in frame]
    assert [rule["value"] for rules in shown for rule in rules if rule["name"] == "rounds"] == [
        1,
        2,
    ]
    assert ttf.why_over(stored(store, tokens[A])) is ttf.EndReason.STOPPED
    asha.play_again()
    assert store.load(2).table.state.rules == Rules(rounds=1)


@pytest.mark.parametrize("seen", [-5, 10**30])
def test_version_that_the_table_never_had_does_no_harm(site, store, seen):
    assert site.join(create(store, PEOPLE, sweep(Rules()))[A], seen=seen).update["since"] == 0


def test_newcomer_gets_the_latest_news_and_a_returning_page_all_that_it_missed(site, store):
    game = played_until(sweep(Rules(rounds=5)), lambda state: state.is_over)
    token, events = create(store, PEOPLE, game)[A], ttf.events_for(game, A, since=1)
    missed = site.join(token, seen=1).update["news"]
    assert len(missed) == len(events) > BACKLOG
    assert site.join(token).update["news"] == missed[-BACKLOG:]
