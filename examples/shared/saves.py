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

from .phrases import phrase


class BlockedError(OSError):
    """A file must not be replaced. `key` is the phrase that says why, and it names `path`."""

    def __init__(self, key: str, path: Path) -> None:
        super().__init__(phrase(key, "en").format(path))
        self.key, self.path = key, path


class TakenError(BlockedError):
    """A file holds something that this program neither loaded nor saved."""

    def __init__(self, path: Path, contents: bytes) -> None:
        super().__init__("changed", path)
        self.contents = contents


class SaveFile:
    """Where one game is saved.

    Attributes:
        path: The file that was last loaded or saved, if any.
        contents: What that file held then.
        meta: The record's notes. They may be another program's, so every save carries them on.
        moved_by: What sent the last save to a new file in place of the game's own, if anything.
    """

    def __init__(self, stem: str) -> None:
        self.stem = stem
        self.path: Path | None = None
        self.contents = b""
        self.meta: dict[str, Any] = {}
        self.moved_by: BlockedError | None = None

    def load(self, path: Path) -> State:
        """Return the game that `path` holds, and save there from now on."""
        contents = path.read_bytes()
        state = records.loads(contents)
        self.path, self.contents, self.meta = path, contents, records.meta_of(contents)
        return state

    def save(self, state: State, name: str = "", *, replacing: bytes | None = None) -> Path:
        """Save a game, and return where.

        A named file raises `TakenError` unless it is new, is this game's own, or holds `replacing`.
        With no name, the game goes to its own file, or to a new one if that one is blocked.
        """
        record = records.dumps(state, meta=self.meta).encode()
        self.moved_by = None
        if name:
            return self._write(record, Path(name.strip("\"'")).expanduser(), replacing)
        if self.path:
            try:
                return self._write(record, self.path)
            except BlockedError as error:
                self.moved_by = error
        numbers = count(1)
        while True:
            number = next(numbers)
            path = Path(f"{self.stem}-{number}.json" if number > 1 else f"{self.stem}.json")
            if not os.path.lexists(path):
                with suppress(BlockedError):  # Another program got there first.
                    return self._write(record, path)

    def _write(self, record: bytes, path: Path, replacing: bytes | None = None) -> Path:
        if replacing is None and self.path and self.path.resolve() == path.resolve():
            replacing = self.contents
        write(record, path, replacing)
        self.path, self.contents = path, record
        return path


def write(record: bytes, path: Path, replacing: bytes | None) -> None:
    """Write a file that is new, or is writable and holds `replacing`. Else raise `BlockedError`.

    The record goes to a file beside `path`, which is then renamed, so a failure harms no earlier
    save. Only one program at a time can create that file, so it also serves as a lock, as in Git.
    """
    path = path.resolve()  # Renaming onto a symbolic link would replace the link itself.
    lock = Path(f"{path}.lock")
    try:
        lock.touch(0o600, exist_ok=False)
    except FileExistsError:
        raise BlockedError("locked", lock) from None
    try:
        with lock.open("wb") as file:
            file.write(record)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            contents = path.read_bytes()
            # A rename ignores the file's permissions, and `os.access` does too for the superuser.
            if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
                raise BlockedError("read_only", path)
            if contents != replacing:
                raise TakenError(path, contents)
            with suppress(OSError):  # FAT and some network drives have no modes to set.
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


def cause_of(error: Exception, language: str) -> str:
    """Return why a file was not written. The system's own causes are not translated."""
    if isinstance(error, BlockedError):
        return phrase(error.key, language).format(error.path)
    return f"({getattr(error, 'strerror', None) or error})"


def resume_command(path: Path, *flags: str) -> str:
    """Return a shell command that runs this program again from the save at `path`."""
    parts = [sys.executable, sys.argv[0], f"--resume={path}", *flags]
    return subprocess.list2cmdline(parts) if sys.platform == "win32" else shlex.join(parts)
