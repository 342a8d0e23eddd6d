"""Unicode normalisation of typed text, so that spellings which look alike compare equal."""

import re
import unicodedata

from .errors import ParseError, quote

# No card or move is this long. The limit matters, as normalising can make text 18 times longer.
LONGEST = 2_000

# An unclosed direction control in a name would reverse the words that follow the name.
DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")

# Unicode's default-ignorable characters: direction marks, joiners, soft hyphens, emoji selectors.
_INVISIBLE = (
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]+"
)


def visible(text: str) -> str:
    """Return `text` without the invisible marks that phones and right-to-left keyboards add."""
    return text if text.isascii() else re.sub(_INVISIBLE, "", text)


def normalise(text: str) -> str:
    """Return `text` in lower case, with plain digits, hyphens and single spaces."""
    text = " ".join(visible(text).split())
    if len(text) > LONGEST:
        raise ParseError(f"{quote(text)} is too long to be a card or a move.")
    return plain_text(text)


def plain_text(text: str) -> str:
    """Do what `normalise` does, to text of any length that has no invisible marks."""
    if not text.isascii():
        text = "".join(map(_plain, unicodedata.normalize("NFKC", text)))
    return " ".join(text.casefold().split())


def _plain(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Pd":
        return "-"
    name = unicodedata.name(character, "")
    return f" {name.removeprefix('PLAYING CARD')} " if "PLAYING CARD" in name else character
