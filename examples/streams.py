"""Standard streams that can carry any name and any suit sign, shared by the other examples."""

import io
import sys
import unicodedata


def use_utf8() -> None:
    """Read and write UTF-8, which a pipe on Windows does not, and let no bad byte be fatal."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def visible(typed: str) -> str:
    """Return typed text without the invisible marks that phones and some keyboards add."""
    return "".join(letter for letter in typed if unicodedata.category(letter) != "Cf").strip()
