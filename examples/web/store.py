"""Stored tables and their links."""

import hashlib
import hmac
import secrets
import sqlite3
from pathlib import Path
from typing import Any, NamedTuple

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
            return _load(db, table_id)

    def save(self, table_id: int, table: hosting.Table, *, replacing: int) -> bool:
        """Store `table` if the stored one is still at version `replacing`, and say if it was."""
        row = table.version, hosting.dumps(table), table_id, replacing
        with self._transaction() as db:
            query = "UPDATE tables SET version = ?, saved = ? WHERE id = ? AND version = ?"
            return db.execute(query, row).rowcount == 1

    def join_rematch(self, token: str, link: Link, fresh: hosting.Table) -> str:
        """Return a token for the group's latest game. That is `fresh`, if there is none yet."""
        with self._transaction() as db:
            # Two people who ask at once must get one table.
            db.execute("BEGIN IMMEDIATE")
            table_id = link.table_id
            hints, next_id = _row(db, table_id, "hints, next_id")
            if next_id is None:
                next_id = _add_table(db, fresh, hints)
                db.execute("UPDATE tables SET next_id = ? WHERE id = ?", [next_id, table_id])
            while next_id is not None:
                # Each token is derived from the one before, so asking twice gives the same token.
                token = hmac.digest(token.encode(), b"rematch", "sha256")[:TOKEN_BYTES].hex()
                table_id, [next_id] = next_id, _row(db, next_id, "next_id")
            # The link of someone who has left one of the games only watches.
            is_seated = link.seat and not _load(db, table_id).table.players[link.seat].bot
            _add_link(db, token, table_id, link.seat if is_seated else None)
        return token


def _row(db: sqlite3.Connection, table_id: int, columns: str) -> list[Any]:
    if row := db.execute(f"SELECT {columns} FROM tables WHERE id = ?", [table_id]).fetchone():
        return list(row)
    raise DamagedError(f"table {table_id}: it is missing.")


def _load(db: sqlite3.Connection, table_id: int) -> Saved:
    version, saved, hints, next_id = _row(db, table_id, "version, saved, hints, next_id")
    try:
        table = hosting.loads(saved)
    except (TypeError, ValueError) as error:
        raise DamagedError(f"table {table_id}: {error}") from error
    if table.version != version:
        raise DamagedError(f"table {table_id}: it is not at version {version}.")
    if next_id is not None and table.state.is_over:
        # Earlier releases left a table open after its next game had begun.
        table = hosting.close(table, now=0)
    is_alone = sum(player.bot is None for player in table.players.values()) == 1
    return Saved(table, bool(hints) or is_alone)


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
