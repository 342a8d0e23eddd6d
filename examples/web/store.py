"""Stored tables: who sits at each, its links, and its record."""

import base64
import hashlib
import hmac
import json
import secrets
import sqlite3
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from threetwofive import Seat, State, records

from .database import Database
from .players import Player

TOKEN_BYTES = 24


class DamagedError(Exception):
    """A table's stored data cannot be read, so trying again will not help."""


@dataclass(frozen=True)
class Link:
    """What a token opens: one seat of a table, or a spectator's place."""

    table_id: int
    seat: Seat | None


class Store:
    """One database. Each method is a transaction, which blocks, so call it in a thread."""

    def __init__(self, path: Path) -> None:
        self._transaction = Database(path).transaction

    def create(
        self, players: Mapping[Seat, Player], state: State, *, hints: bool = False
    ) -> dict[Seat | None, str]:
        """Store a new table. Return a token for each person's seat, and one to watch at `None`."""
        people = [seat for seat in Seat if players[seat].bot is None]
        tokens = {seat: secrets.token_urlsafe(TOKEN_BYTES) for seat in [*people, None]}
        with self._transaction() as db:
            table_id = _add_table(db, players, state, hints)
            for seat, token in tokens.items():
                _add_link(db, token, table_id, seat)
        return tokens

    def find(self, token: str) -> Link | None:
        """Return what `token` opens, if anything."""
        with self._transaction() as db:
            query = "SELECT table_id, seat FROM links WHERE digest = ?"
            row = db.execute(query, [_digest(token)]).fetchone()
        return Link(row[0], Seat(row[1]) if row[1] else None) if row else None

    def load(self, table_id: int) -> tuple[dict[Seat, Player], State]:
        """Return a table's players and its game, or raise `DamagedError`."""
        with self._transaction() as db:
            # Read as text, invalid UTF-8 would raise the same exception as a busy database.
            db.text_factory = bytes
            query = "SELECT players, revision, record FROM tables WHERE id = ?"
            row = db.execute(query, [table_id]).fetchone()
        try:
            seated, revision, record = row
            players = {seat: Player(**json.loads(seated)[seat.value]) for seat in Seat}
            state = records.loads(record)
        except (KeyError, TypeError, ValueError) as error:
            raise DamagedError(f"table {table_id}: {error}") from error
        if state.revision != revision:
            raise DamagedError(f"table {table_id}: the record is not at revision {revision}.")
        return players, state

    def save(self, table_id: int, state: State, *, replacing: int) -> bool:
        """Store `state` if the stored game is still at revision `replacing`, and say if it was."""
        row = state.revision, records.dumps(state), table_id, replacing
        with self._transaction() as db:
            query = "UPDATE tables SET revision = ?, record = ? WHERE id = ? AND revision = ?"
            return db.execute(query, row).rowcount == 1

    def allows_hints(self, table_id: int) -> bool:
        """Say whether the host allowed hints."""
        with self._transaction() as db:
            return _allows_hints(db, table_id)

    def has_rematch(self, table_id: int) -> bool:
        """Say whether another game has followed this one."""
        with self._transaction() as db:
            return _rematch_of(db, table_id) is not None

    def join_rematch(
        self, token: str, link: Link, players: Mapping[Seat, Player], fresh: State
    ) -> str:
        """Return a token for `link.seat` at the next table. The first call creates that table."""
        # The new token is derived from the old one, so asking twice gives the same token.
        secret = hmac.digest(token.encode(), b"rematch", "sha256")[:TOKEN_BYTES]
        next_token = base64.urlsafe_b64encode(secret).decode()
        with self._transaction() as db:
            # Two people who ask at once must get one table.
            db.execute("BEGIN IMMEDIATE")
            next_id = _rematch_of(db, link.table_id)
            if next_id is None:
                next_id = _add_table(db, players, fresh, _allows_hints(db, link.table_id))
                db.execute("INSERT INTO rematches VALUES (?, ?)", [link.table_id, next_id])
            _add_link(db, next_token, next_id, link.seat)
        return next_token


def _add_table(
    db: sqlite3.Connection, players: Mapping[Seat, Player], state: State, hints: bool
) -> int:
    seated = json.dumps({seat.value: asdict(players[seat]) for seat in Seat})
    row = seated, state.revision, records.dumps(state)
    table_id = db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?)", row).lastrowid
    assert table_id is not None
    if hints:
        db.execute("INSERT INTO hints_allowed VALUES (?)", [table_id])
    return table_id


def _add_link(db: sqlite3.Connection, token: str, table_id: int, seat: Seat | None) -> None:
    row = _digest(token), table_id, seat.value if seat else None
    db.execute("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", row)


def _allows_hints(db: sqlite3.Connection, table_id: int) -> bool:
    return bool(db.execute("SELECT 1 FROM hints_allowed WHERE table_id = ?", [table_id]).fetchone())


def _rematch_of(db: sqlite3.Connection, table_id: int) -> int | None:
    row = db.execute("SELECT next_id FROM rematches WHERE table_id = ?", [table_id]).fetchone()
    return row[0] if row else None


def _digest(token: str) -> bytes:
    # Only digests are stored, so nobody can take a seat with a copy of the database.
    return hashlib.sha256(token.encode()).digest()
