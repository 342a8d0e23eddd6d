"""The SQLite file: its layout, and transactions on it."""

import secrets
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

# Release 1.0 had the first two. Its files gain the others on opening, and it can still read them.
SCHEMA = """
CREATE TABLE IF NOT EXISTS tables (
    id INTEGER PRIMARY KEY, players TEXT NOT NULL, revision INTEGER NOT NULL, record TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS links (
    digest BLOB PRIMARY KEY, table_id INTEGER NOT NULL REFERENCES tables, seat TEXT
);
CREATE TABLE IF NOT EXISTS hints_allowed (table_id INTEGER PRIMARY KEY REFERENCES tables);
CREATE TABLE IF NOT EXISTS rematches (
    table_id INTEGER PRIMARY KEY REFERENCES tables, next_id INTEGER NOT NULL REFERENCES tables
);
"""
# How long to wait for another writer. It is less than a page waits before it reconnects.
SECONDS_FOR_LOCK = 2


class Database:
    """A file, or `:memory:`. Any thread may use it, since each transaction connects afresh."""

    def __init__(self, path: Path) -> None:
        if str(path) == ":memory:":
            # Unlike a plain `:memory:`, this is shared, and lasts while any connection is open.
            self._uri = f"file:/{secrets.token_hex()}?vfs=memdb"
            weakref.finalize(self, self._connect().close)
        else:
            # Records hold every hand, so the file is for its owner's eyes only.
            path.touch(mode=0o600)
            self._uri = path.resolve().as_uri()
        with self.transaction() as db:
            # With a write-ahead log, a reader such as a backup holds up no move.
            db.execute("PRAGMA journal_mode = WAL")
            db.executescript(SCHEMA)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Lend a connection. What it writes is on disk afterwards, or undone after an error."""
        with closing(self._connect()) as db, db:
            yield db

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self._uri, timeout=SECONDS_FOR_LOCK, check_same_thread=False, uri=True
        )
