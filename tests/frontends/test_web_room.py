"""The web example's turn clock, and proposals at its table."""

import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from browser.rigged import played_until, sweep
from frontends.web_site import MARKS, ONE_BOT, PEOPLE, SPADES, create, serving, stored
from web import room

import threetwofive as ttf
from threetwofive import Rules, Seat, hosting

pytestmark = MARKS

A, B, C = Seat


@pytest.fixture
def clock(monkeypatch):
    """The server's time, which stands still until a test moves it."""
    clock = SimpleNamespace(now=time.time() + 1000)
    monkeypatch.setattr(room, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


def seconds_left(client):
    return round(client.wait_for(lambda update: update["seconds_left"] is not None)["seconds_left"])


def told(client):
    return [notice["text"] for frame in client.frames for notice in frame.get("notices", [])]


def test_bot_moves_for_a_slow_person_who_is_then_away_until_they_return(site, store):
    tokens = create(store, ONE_BOT, sweep(Rules()), turn_seconds=0.05)
    bilal = site.join(tokens[B])
    update = bilal.wait_for(lambda update: update["view"]["is_my_turn"])
    assert (update["away"], update["seconds_left"]) == (["A"], None)
    assert told(bilal) == [
        *["Asha ran out of time, so a bot makes this move."] * 2,
        "Asha is away. A bot moves for them until they come back.",
    ]
    asha = site.join(tokens[A], seen=1)
    assert told(asha)[-1] == asha.update["words"]["away"]
    asha.request("return")
    bilal.wait_for(lambda update: not update["away"])
    assert told(bilal)[3] == "Asha is back."


def test_restart_of_the_server_times_nobody_out(store, clock):
    token = create(store, PEOPLE, sweep(Rules()), turn_seconds=120)[B]
    for _ in range(2):
        with serving(store) as site:
            assert seconds_left(site.join(token)) == 120
        clock.now += 1000
    assert stored(store, token).revision == 1


def test_clock_runs_only_while_a_player_has_the_table_open(site, store, clock):
    tokens = create(store, PEOPLE, sweep(Rules()), turn_seconds=120)
    spectator, bilal = site.join(tokens[None]), site.join(tokens[B])
    assert seconds_left(bilal) == seconds_left(spectator) == 120
    clock.now += 100
    # Someone else is waiting, so Asha gains no time by connecting.
    asha = site.join(tokens[A])
    assert seconds_left(asha) == 20
    asha.socket.close()
    bilal.socket.close()
    spectator.wait_for(lambda update: update["seconds_left"] is None)
    clock.now += 1000
    assert seconds_left(site.join(tokens[C])) == 120
    assert stored(store, tokens[A]).revision == 1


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
    assert seconds_left(asha) == 120
    with closing(sqlite3.connect(database)) as db:
        db.execute("CREATE TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT RAISE(FAIL, ''); END")
        asha.move(SPADES)
        assert asha.read()["reason"] == "not_stored"
        clock.now += 1000
        db.execute("DROP TRIGGER full")
    assert site.join(tokens[B]).read()["seconds_left"] == pytest.approx(120)
    assert stored(store, tokens[A]).revision == 1


def test_undo_needs_consent_and_the_news_is_then_told_again_without_the_move(site, store):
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
    assert (update["view"]["trump"], update["retells"]) == (None, True)
    assert [item.get("kind", item["type"]) for item in update["news"]][-4:] == [
        *["dealt", "proposed", "agreed", "undone"]
    ]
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
    shown = [frame["table"]["house_rules"] for frame in asha.frames if "table" in frame]
    assert [rule["value"] for rules in shown for rule in rules if rule["name"] == "rounds"] == [
        1,
        2,
    ]
    assert ttf.why_over(stored(store, tokens[A])) is ttf.EndReason.STOPPED
    asha.ask("rematch")
    assert store.load(2).table.state.rules == Rules(rounds=1)


@pytest.mark.parametrize("seen", [-5, 10**30])
def test_version_that_the_table_never_had_does_no_harm(site, store, seen):
    assert site.join(create(store, PEOPLE, sweep(Rules()))[A], seen=seen).update["version"] == 1
