"""The database's layout, and the way up to it from the layouts of releases 1.0 to 2.0."""

import json
import logging
import sqlite3
import time

from threetwofive import Seat, hosting, records

# Layout 4 has the columns of layout 3, but its saves are in a format that release 2.0 cannot read.
LAYOUT = 4
# The first four statements make an empty file, or one of layout 1, into layout 2.
UPGRADE = """
CREATE TABLE IF NOT EXISTS tables (id INTEGER PRIMARY KEY, players, revision, record);
CREATE TABLE IF NOT EXISTS links (
    digest BLOB PRIMARY KEY, table_id INTEGER NOT NULL REFERENCES tables, seat TEXT
);
CREATE TABLE IF NOT EXISTS hints_allowed (table_id);
CREATE TABLE IF NOT EXISTS rematches (table_id, next_id);
CREATE TABLE unmigrated AS SELECT * FROM tables;
DROP TABLE tables;
CREATE TABLE tables (
    id INTEGER PRIMARY KEY, version INTEGER, saved TEXT, hints INTEGER NOT NULL, next_id INTEGER
);
INSERT INTO tables (id, hints, next_id)
    SELECT id, id IN hints_allowed, (SELECT next_id FROM rematches WHERE table_id = id)
    FROM (SELECT id FROM unmigrated UNION SELECT table_id FROM links);
DROP TABLE hints_allowed;
DROP TABLE rematches
"""
LEVEL_OF = {"random": "easy", "heuristic": "medium", "search": "hard"}

log = logging.getLogger(__name__)


def migrate(db: sqlite3.Connection) -> None:
    """Bring a database up to date, in a transaction that the caller commits."""
    db.execute("BEGIN IMMEDIATE")
    [layout] = db.execute("PRAGMA user_version").fetchone()
    if layout > LAYOUT:
        raise sqlite3.DatabaseError(f"it has layout {layout}, which needs a newer release")
    if layout < 3:
        for statement in UPGRADE.split(";"):
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {LAYOUT}")
    # A damaged table stays in `unmigrated`, and is tried again at every start.
    for table_id, *row in db.execute("SELECT * FROM unmigrated").fetchall():
        try:
            table = _hosted(*row)
        except (KeyError, RecursionError, TypeError, ValueError) as error:
            log.error("Table %d is damaged, and is kept in `unmigrated`: %r", table_id, error)
            continue
        query = "UPDATE tables SET version = ?, saved = ? WHERE id = ?"
        db.execute(query, [table.version, hosting.dumps(table), table_id])
        db.execute("DELETE FROM unmigrated WHERE id = ?", [table_id])


def _hosted(seated: bytes, revision: int, record: bytes) -> hosting.Table:
    state, players = records.loads(record), {}
    if state.revision != revision:
        raise ValueError(f"the record is not at revision {revision}.")
    for seat in Seat:
        old = json.loads(seated)[seat.value]
        old["bot"] = LEVEL_OF.get(old["bot"], old["bot"])
        players[seat] = hosting.Player(**old)
    return hosting.start(state, players, now=time.time(), turn_seconds=None)
