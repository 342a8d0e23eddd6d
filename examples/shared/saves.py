"""Save files safely, for the terminal game and the scorekeeper."""

import os
import shlex
import subprocess
import sys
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


def fresh_path(stem: str = "threetwofive-save") -> Path:
    """Return the first name for a save that is not taken."""
    paths = (Path(f"{stem}{f'-{n}' if n > 1 else ''}.json") for n in count(1))
    return next(path for path in paths if not path.exists())


def save(record: str, path: Path) -> None:
    """Write a record beside `path` and then rename it, so that a failure harms no earlier save."""
    handle, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(record.encode())
            file.flush()
            os.fsync(handle)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def resume_command(path: Path, *flags: str) -> str:
    """Return a shell command that runs this program again from the save at `path`."""
    parts = [sys.executable, sys.argv[0], f"--resume={path}", *flags]
    return subprocess.list2cmdline(parts) if sys.platform == "win32" else shlex.join(parts)
