"""The SQLite file: opening it, and transactions on it."""

import secrets
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .migration import migrate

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
            migrate(db)
            db.commit()
            # With a write-ahead log, a reader such as a backup does not block moves.
            db.execute("PRAGMA journal_mode = WAL")

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection. Its writes are committed at the end, or rolled back on an error."""
        with closing(self._connect()) as db, db:
            # Read as text, invalid UTF-8 would raise the same exception as a busy database.
            db.text_factory = bytes
            yield db

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self._uri, timeout=SECONDS_FOR_LOCK, check_same_thread=False, uri=True
        )
