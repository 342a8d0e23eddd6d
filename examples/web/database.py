"""The SQLite file: its layout, and transactions on it."""

import secrets
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

# A file from release 1.0 has only the first two tables, and gains the others when it is opened.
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
# How long to wait for another writer. A page waits longer than this before it reconnects.
SECONDS_FOR_LOCK = 2


class Database:
    """A file, or `:memory:`. Each transaction has its own connection, so any thread may use it."""

    def __init__(self, path: Path) -> None:
        if str(path) == ":memory:":
            # Connections can share this kind of in-memory database. It lasts while one is open.
            self._uri = f"file:/{secrets.token_hex()}?vfs=memdb"
            weakref.finalize(self, self._connect().close)
        else:
            # Records hold every hand, so only the file's owner may read it.
            path.touch(mode=0o600)
            # Without `mode=rw`, SQLite would replace a missing file with an empty, public one.
            self._uri = f"{path.resolve().as_uri()}?mode=rw"
        with self.transaction() as db:
            # With a write-ahead log, a reader such as a backup does not block moves.
            db.execute("PRAGMA journal_mode = WAL")
            db.executescript(SCHEMA)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection. Its writes are committed at the end, or rolled back on an error."""
        with closing(self._connect()) as db, db:
            yield db

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self._uri, timeout=SECONDS_FOR_LOCK, check_same_thread=False, uri=True
        )
