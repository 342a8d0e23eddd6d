"""Tables in SQLite: who sits at each, its links, and its record."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from threetwofive import Seat, State, records

SCHEMA = """
CREATE TABLE IF NOT EXISTS tables (
    id INTEGER PRIMARY KEY, players TEXT NOT NULL, revision INTEGER NOT NULL, record TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS links (
    digest BLOB PRIMARY KEY, table_id INTEGER NOT NULL REFERENCES tables, seat TEXT
);
"""


@dataclass(frozen=True)
class Player:
    """Whoever has a seat: a person, or the named kind of bot."""

    name: str
    bot: str | None = None


@dataclass(frozen=True)
class Link:
    """What a token opens: one seat of a table, or a spectator's place."""

    table_id: int
    seat: Seat | None


class Store:
    """One database file. Each method is a transaction, on disk by the time it returns."""

    def __init__(self, path: Path) -> None:
        # Records hold every hand, so the file is for its owner's eyes only.
        path.touch(mode=0o600)
        self._path = path
        with self._transaction() as db:
            db.executescript(SCHEMA)

    def create(self, players: Mapping[Seat, Player], state: State) -> dict[Seat | None, str]:
        """Store a new table. Return a token for each person, and under `None` for spectators."""
        people = [seat for seat in Seat if players[seat].bot is None]
        tokens = {seat: secrets.token_urlsafe(24) for seat in [*people, None]}
        seated = json.dumps({seat.value: asdict(players[seat]) for seat in Seat})
        with self._transaction() as db:
            row = seated, state.revision, records.dumps(state)
            table_id = db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?)", row).lastrowid
            for seat, token in tokens.items():
                link = _digest(token), table_id, seat.value if seat else None
                db.execute("INSERT INTO links VALUES (?, ?, ?)", link)
        return tokens

    def find(self, token: str) -> Link | None:
        """Return what `token` opens, if anything."""
        with self._transaction() as db:
            query = "SELECT table_id, seat FROM links WHERE digest = ?"
            row = db.execute(query, [_digest(token)]).fetchone()
        return Link(row[0], Seat(row[1]) if row[1] else None) if row else None

    def load(self, table_id: int) -> tuple[dict[Seat, Player], State]:
        """Return a table's players and its game."""
        with self._transaction() as db:
            query = "SELECT players, record FROM tables WHERE id = ?"
            seated, record = db.execute(query, [table_id]).fetchone()
        players = {Seat(seat): Player(**player) for seat, player in json.loads(seated).items()}
        return players, records.loads(record)

    def save(self, table_id: int, state: State, *, replacing: int) -> bool:
        """Store `state` if the stored game is still at revision `replacing`, and say if it was."""
        with self._transaction() as db:
            query = "UPDATE tables SET revision = ?, record = ? WHERE id = ? AND revision = ?"
            row = state.revision, records.dumps(state), table_id, replacing
            return db.execute(query, row).rowcount == 1

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path)) as db, db:
            yield db


def _digest(token: str) -> bytes:
    # Only digests are stored, so a copy of the database opens no seat.
    return hashlib.sha256(token.encode()).digest()
