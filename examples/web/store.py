"""Stored tables and their links."""

import hashlib
import hmac
import secrets
import sqlite3
from pathlib import Path
from typing import NamedTuple

from threetwofive import Seat, hosting

from .database import Database

# A token is written in hex, because chat apps drop a final "-" or "_" from a link.
TOKEN_BYTES = 24


class DamagedError(Exception):
    """A table's stored data cannot be read, so trying again will not help."""


class Link(NamedTuple):
    """What a token opens: one seat of a table, or a spectator's place."""

    table_id: int
    seat: Seat | None


class Saved(NamedTuple):
    """A table, and what the server keeps beside it."""

    table: hosting.Table
    allows_hints: bool
    has_rematch: bool


class Store:
    """One database. Each method is a transaction, which blocks, so call it in a thread."""

    def __init__(self, path: Path) -> None:
        self._transaction = Database(path).transaction

    def create(self, table: hosting.Table, *, hints: bool = False) -> dict[Seat | None, str]:
        """Store a new table. Return a token for each person's seat, and one to watch at `None`."""
        people = [seat for seat in Seat if table.players[seat].bot is None]
        tokens = {seat: secrets.token_hex(TOKEN_BYTES) for seat in [*people, None]}
        with self._transaction() as db:
            table_id = _add_table(db, table, hints)
            for seat, token in tokens.items():
                _add_link(db, token, table_id, seat)
        return tokens

    def find(self, token: str) -> Link | None:
        """Return what `token` opens, if anything."""
        with self._transaction() as db:
            query = "SELECT table_id, seat FROM links WHERE digest = ?"
            row = db.execute(query, [_digest(token)]).fetchone()
        return Link(row[0], Seat(row[1].decode()) if row[1] else None) if row else None

    def load(self, table_id: int) -> Saved:
        """Return a table, or raise `DamagedError`."""
        with self._transaction() as db:
            query = "SELECT version, saved, hints, next_id FROM tables WHERE id = ?"
            row = db.execute(query, [table_id]).fetchone()
        try:
            version, saved, hints, next_id = row
            table = hosting.loads(saved)
        except (TypeError, ValueError) as error:
            raise DamagedError(f"table {table_id}: {error}") from error
        if table.version != version:
            raise DamagedError(f"table {table_id}: it is not at version {version}.")
        is_alone = sum(player.bot is None for player in table.players.values()) == 1
        return Saved(table, bool(hints) or is_alone, next_id is not None)

    def save(self, table_id: int, table: hosting.Table, *, replacing: int) -> bool:
        """Store `table` if the stored one is still at version `replacing`, and say if it was."""
        row = table.version, hosting.dumps(table), table_id, replacing
        with self._transaction() as db:
            query = "UPDATE tables SET version = ?, saved = ? WHERE id = ? AND version = ?"
            return db.execute(query, row).rowcount == 1

    def join_rematch(self, token: str, link: Link, fresh: hosting.Table) -> str:
        """Return a token for `link.seat` at the next table. The first call creates that table."""
        # The new token is derived from the old one, so asking twice gives the same token.
        next_token = hmac.digest(token.encode(), b"rematch", "sha256")[:TOKEN_BYTES].hex()
        with self._transaction() as db:
            # Two people who ask at once must get one table.
            db.execute("BEGIN IMMEDIATE")
            query = "SELECT hints, next_id FROM tables WHERE id = ?"
            if not (row := db.execute(query, [link.table_id]).fetchone()):
                raise DamagedError(f"table {link.table_id}: it is missing.")
            hints, next_id = row
            if next_id is None:
                next_id = _add_table(db, fresh, hints)
                db.execute("UPDATE tables SET next_id = ? WHERE id = ?", [next_id, link.table_id])
            _add_link(db, next_token, next_id, link.seat)
        return next_token


def _add_table(db: sqlite3.Connection, table: hosting.Table, hints: bool) -> int:
    row = table.version, hosting.dumps(table), hints
    table_id = db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?, NULL)", row).lastrowid
    assert table_id is not None
    return table_id


def _add_link(db: sqlite3.Connection, token: str, table_id: int, seat: Seat | None) -> None:
    row = _digest(token), table_id, seat.value if seat else None
    db.execute("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", row)


def _digest(token: str) -> bytes:
    # Only digests are stored, so nobody can take a seat with a copy of the database.
    return hashlib.sha256(token.encode()).digest()
