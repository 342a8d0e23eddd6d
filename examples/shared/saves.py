"""Save files for the terminal game and the scorekeeper, written so that nothing is lost."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from threetwofive import HostAction, ParseError, State, records


class TakenError(FileExistsError):
    """A file holds something that this program neither loaded nor saved."""

    def __init__(self, contents: bytes) -> None:
        super().__init__("the file holds something else")
        self.contents = contents


class SaveFile:
    """Where one game is saved.

    Attributes:
        path: The file that was last loaded or saved, if any.
        contents: What that file held then.
        meta: The record's notes. They may be another program's, so every save carries them on.
    """

    def __init__(self, stem: str) -> None:
        self.stem = stem
        self.path: Path | None = None
        self.contents = b""
        self.meta: dict[str, Any] = {}

    def load(self, path: Path) -> State:
        """Return the game that `path` holds, and save there from now on."""
        contents = path.read_bytes()
        state = records.loads(contents)
        self.path, self.contents, self.meta = path, contents, records.meta_of(contents)
        return state

    def save(self, state: State, name: str = "", *, replacing: bytes | None = None) -> Path:
        """Save a game, and return where.

        A named file raises `TakenError` unless it is new, is this game's own, or holds `replacing`.
        With no name, the game goes to its own file, or to a new one if that has been changed.
        """
        record = records.dumps(state, meta=self.meta).encode()
        if name:
            return self._write(record, Path(name.strip("\"'")).expanduser(), replacing)
        if self.path:
            with suppress(FileExistsError):
                return self._write(record, self.path)
        numbers = count(1)
        while True:
            number = next(numbers)
            path = Path(f"{self.stem}-{number}.json" if number > 1 else f"{self.stem}.json")
            if not os.path.lexists(path):
                with suppress(FileExistsError):  # Another program got there first.
                    return self._write(record, path)

    def _write(self, record: bytes, path: Path, replacing: bytes | None = None) -> Path:
        if replacing is None and self.path and self.path.resolve() == path.resolve():
            replacing = self.contents
        write(record, path, replacing)
        self.path, self.contents = path, record
        return path


def write(record: bytes, path: Path, replacing: bytes | None) -> None:
    """Write a file that is new or still holds `replacing`. Otherwise raise `FileExistsError`.

    The record goes to a file beside `path`, which is then renamed, so a failure harms no earlier
    save. Only one program at a time can create that file, so it also serves as a lock, as in Git.
    """
    path = path.resolve()  # Renaming onto a symbolic link would replace the link itself.
    lock = Path(f"{path}.lock")
    try:
        lock.touch(0o600, exist_ok=False)
    except FileExistsError:
        raise FileExistsError(f"if no other program is saving there, delete {lock}") from None
    try:
        with lock.open("wb") as file:
            file.write(record)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            if (contents := path.read_bytes()) != replacing:
                raise TakenError(contents)
            shutil.copymode(path, lock)
        lock.replace(path)
    except BaseException:
        lock.unlink(missing_ok=True)
        raise


def is_record(contents: bytes) -> bool:
    """Say whether a file's contents are a saved game."""
    try:
        records.loads(contents)
    except ParseError:
        return False
    return True


def is_score_sheet(state: State) -> bool:
    """Say whether a game has had no cards dealt by a program."""
    return all(isinstance(action, HostAction) for action in state.history)


def cause_of(error: Exception) -> str:
    """Return why a save failed, without the error's number."""
    return getattr(error, "strerror", None) or str(error)


def resume_command(path: Path, *flags: str) -> str:
    """Return a shell command that runs this program again from the save at `path`."""
    parts = [sys.executable, sys.argv[0], f"--resume={path}", *flags]
    return subprocess.list2cmdline(parts) if sys.platform == "win32" else shlex.join(parts)
