"""Unicode input and output."""

import shutil
import sys
import textwrap
import unicodedata
from typing import TextIO


def use_utf8() -> None:
    """Switch the standard streams to UTF-8, as Windows pipes need, and replace invalid bytes."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]


def say(*lines: str, file: TextIO | None = None) -> None:
    """Print lines. On a terminal, wrap them between words, which the terminal would not do."""
    file, width = file or sys.stdout, shutil.get_terminal_size().columns
    for line in lines:
        print(textwrap.fill(line, width) if file.isatty() else line, file=file)


def visible(typed: str) -> str:
    """Return typed text without the invisible marks that phones and some keyboards add."""
    return "".join(letter for letter in typed if unicodedata.category(letter) != "Cf").strip()


def latin_digits(typed: str) -> str:
    """Return typed text with its Hindi or Urdu digits written as 0 to 9."""
    return "".join(str(int(letter)) if letter.isdecimal() else letter for letter in typed)
