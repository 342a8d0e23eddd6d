"""The terminal game's saves, none of which may be lost by accident."""

import os
import tempfile
from itertools import count
from pathlib import Path

from threetwofive import ParseError, State, records


def saved_in(path: Path) -> State | None:
    """Return the game that `path` holds, or `None` if there is no such file."""
    try:
        return records.loads(path.read_bytes()) if path.exists() else None
    except ParseError:
        raise ValueError(f"{path} holds something other than a saved game") from None


def fresh_path() -> Path:
    """Return the first name for a save that is not taken."""
    paths = (Path(f"threetwofive-save{f'-{n}' if n > 1 else ''}.json") for n in count(1))
    return next(path for path in paths if not path.exists())


def save(state: State, path: Path) -> None:
    """Write a record beside `path` and then rename it, so that a failure harms no earlier save."""
    handle, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(records.dumps(state))
            file.flush()
            os.fsync(handle)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)
