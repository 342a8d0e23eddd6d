"""The web example opens the databases of every release, whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from frontends.web_site import FORM, MARKS, play_out, serving, stored
from web import migration
from web.store import Link, Store

from threetwofive import Seat, hosting, records

pytestmark = MARKS

A, B, C = Seat
FIXTURES = Path(__file__).parents[1] / "fixtures" / "web"
# Each release's own code wrote its database, and a file of each table's tokens and A's update.
TABLES = {
    release: json.loads((FIXTURES / f"release-{release}.json").read_bytes())
    for release in ("1.0", "1.1", "1.2", "2.0", "3.0")
}
OLD = ["1.0", "1.1", "1.2"]
FACTS = "names", "view", "sorted_hand", "has_rematch", "table", "away", "news"
FACTS += "players", "awaited", "is_closed"


def copy(release, database):
    return shutil.copy(FIXTURES / f"release-{release}.db", database)


def run(database, query):
    with closing(sqlite3.connect(database)) as db, db:
        return db.execute(query).fetchall()


def dump(database):
    with closing(sqlite3.connect(database)) as db:
        return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]


def as_in_release_2(update):
    """Return an update with the facts that have since moved under their old keys too."""
    players = update["players"]
    return update | {
        "names": {seat: player["name"] for seat, player in players.items()},
        "sorted_hand": update["view"]["sorted_hand"],
        "has_rematch": update["is_closed"],
        "table": update["table"] | {"bots": [seat for seat in players if players[seat]["bot"]]},
    }


def assert_same_facts(now, then, path=()):
    """Check that a message has all that it had. It may have more keys, and other sentences."""
    if path == ("news", "words"):  # A round's sentences are now in the update's own words.
        return
    if isinstance(then, dict):
        for key in then:
            assert_same_facts(now.get(key, KeyError), then[key], (*path, key))
    elif {"words", "text", "spoken", "how_to_play", "label", "choices"} & set(path):
        assert (type(now), bool(now)) == (type(then), bool(then)), path
    elif isinstance(then, list):
        # The fixtures keep only the last four items of news.
        for new, old in zip(now[-4:] if path == ("news",) else now, then, strict=True):
            assert_same_facts(new, old, path)
    else:
        assert now == then, path


@pytest.mark.parametrize("release", TABLES)
def test_every_link_shows_what_it_showed(database, release):
    store = Store(copy(release, database))
    with serving(store) as site:
        for table in TABLES[release].values():
            then = {"news": table["update"].get("events")} | table["update"]
            now = as_in_release_2(site.join(table["tokens"]["A"]).frames[0])
            assert now["is_closed"] or now["stamp"] == then.get("stamp", now["stamp"])
            assert_same_facts(now, {key: then[key] for key in FACTS if key in then})
            for place, token in table["tokens"].items():
                seat = site.join(token).update["table"]["seat"]
                assert seat == (None if place == "watch" else place)
    assert run(database, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("release", OLD)
def test_old_tables_keep_their_games_and_players_and_get_no_clock(database, release):
    rows = run(copy(release, database), "SELECT id, players, record FROM tables")
    links = run(database, "SELECT * FROM links")
    levels = {None: None, "random": "easy", "heuristic": "medium", "search": "hard"}
    store = Store(database)
    for table_id, players, record in rows:
        table = store.load(table_id).table
        assert (table.state, table.turn_seconds) == (records.loads(record), None)
        for seat, old in json.loads(players).items():
            bot = levels.get(old["bot"], old["bot"])
            assert table.players[Seat(seat)] == hosting.Player(old["name"], bot=bot)
    assert (run(database, "SELECT * FROM links"), run(database, "SELECT * FROM unmigrated")) == (
        links,
        [],
    )
    migrated = dump(database)
    Store(database)
    assert dump(database) == migrated


def test_release_1_0_has_hints_only_for_somebody_alone(database):
    store = Store(copy("1.0", database))
    for name, table in TABLES["1.0"].items():
        saved = store.load(store.find(table["tokens"]["A"]).table_id)
        assert saved.allows_hints == (name != "namesakes")


@pytest.mark.parametrize("release", ["1.1", "1.2", "2.0", "3.0"])
def test_finished_game_still_leads_to_its_rematch(database, release):
    store, tables = Store(copy(release, database)), TABLES[release]
    rematch = tables["rematch"]["tokens"]
    with serving(store) as site:
        for place, token in tables["finished"]["tokens"].items():
            next_token = site.join(token).ask("rematch")["token"]
            assert store.find(next_token) == store.find(rematch.get(place, rematch["watch"]))


def test_release_2_0_keeps_its_clock_its_proposal_and_who_is_away(database):
    store = Store(copy("2.0", database))
    table = store.load(store.find(TABLES["2.0"]["family"]["tokens"]["A"]).table_id).table
    assert (table.turn_seconds, table.away) == (120, (B,))
    assert table.proposal == hosting.Proposal(hosting.Request.STOP, C, [A])


@pytest.mark.slow
@pytest.mark.parametrize(("release", "name"), [(r, name) for r in TABLES for name in TABLES[r]])
def test_table_plays_on_to_its_end_and_a_next_game(database, release, name):
    store, tokens = Store(copy(release, database)), TABLES[release][name]["tokens"]
    with serving(store) as site:
        clients = [site.join(token, "ur") for token in tokens.values()]
        playing = {Seat(c.update["view"]["seat"]): c for c in clients if c.update["view"]["seat"]}
        for seat in clients[0].update["away"]:
            playing.pop(Seat(seat))
        play_out(playing | {None: clients[-1]})
        next_token = site.join(tokens["A"]).play_again()
        assert stored(store, tokens["A"]).is_over
    assert store.find(next_token["token"]).seat is A


@pytest.mark.parametrize(
    "damage",
    [
        "record = substr(record, 1, 90)",
        "record = CAST(x'ff' AS TEXT)",
        "revision = 9",
        "players = '[]'",
        "players = replace(hex(zeroblob(100000)), '0', '[')",
        "record = replace(hex(zeroblob(100000)), '0', '[')",
        "players = replace(players, 'null', '\"oracle\"')",
    ],
)
def test_damaged_table_is_kept_and_holds_up_no_other(database, caplog, damage):
    [whole] = run(copy("1.2", database), "SELECT * FROM tables WHERE id = 1")
    run(database, f"UPDATE tables SET {damage} WHERE id = 1")
    columns = "id, hex(players), revision, hex(record)"
    damaged = run(database, f"SELECT {columns} FROM tables WHERE id = 1")
    with serving(Store(database)) as site:
        kinds = [
            site.join(t["tokens"]["A"]).frames[0].get("reason") for t in TABLES["1.2"].values()
        ]
    assert kinds == ["damaged_table", None, None, None, None]
    assert "Table 1 is damaged" in caplog.text
    assert run(database, f"SELECT {columns} FROM unmigrated") == damaged

    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE unmigrated SET (id, players, revision, record) = (?, ?, ?, ?)", whole)
    mended = Store(database).load(1)
    assert (mended.table.state, mended.allows_hints) == (records.loads(whole[-1]), True)


def test_link_of_a_missing_table_never_opens_a_new_one(database):
    run(copy("1.2", database), "DELETE FROM tables WHERE id = 5")
    store = Store(database)
    with serving(store) as site:
        link = site.http.post("/tables", json={"players": FORM}).json()["A"]
    assert store.find(link.partition("#")[2]) == Link(6, A)


@pytest.mark.parametrize("release", OLD)
def test_migration_that_fails_halfway_changes_nothing(database, monkeypatch, release):
    before, saves = dump(copy(release, database)), iter([hosting.dumps])
    monkeypatch.setattr(hosting, "dumps", lambda table: next(saves)(table))
    with pytest.raises(StopIteration):
        Store(database)
    assert dump(database) == before


def test_newer_layout_is_refused_and_left_alone(database):
    run(copy("2.0", database), f"PRAGMA user_version = {migration.LAYOUT + 1}")
    before = dump(database)
    with pytest.raises(sqlite3.DatabaseError, match="layout 5, which needs a newer release"):
        Store(database)
    assert dump(database) == before
