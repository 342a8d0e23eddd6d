"""Splitting a typed message into words that can be compared, in any script."""

import re

from .._model.cards import read_suit
from .._model.text import LONGEST, plain_text, visible

# Keyboards offer Arabic letters for Urdu ones, and people mix up long and short vowels.
_SAME_LETTERS = str.maketrans("يىےكهةھۃीू", "یییکہہہہिु")
# Often left out: the nukta, nasal dots, Urdu's vowel marks and shadda, and the stretching stroke.
_OPTIONAL_MARKS = "[\u0901\u0902\u093c\u0640\u064b-\u065f\u0670]"
# Emoji, among which are the suits' signs.
_SIGNS = "\u2600-\u27bf\u2b50\U0001f1e6-\U0001faff"
# A word, a number or a sign. Hyphens and commas only part them, but a minus sign is kept.
_WORD = rf"(?<!\S)-\d+|\d+|[{_SIGNS}]|[^-\s\d,،{_SIGNS}]+"
_QUOTES = "\"'“”‘’«»()@"


def words_of(text: str) -> tuple[str, ...]:
    """Split `text` into words, so that those which read alike are equal, in any script."""
    plain = plain_text(visible(text[:LONGEST]))
    plain = re.sub(_OPTIONAL_MARKS, "", plain).translate(_SAME_LETTERS)
    words = (word.lstrip(_QUOTES).rstrip(_QUOTES + ".!:।۔") for word in re.findall(_WORD, plain))
    return tuple(filter(None, words))


def is_emoji(word: str) -> bool:
    """Say whether one of `words_of` is an emoji that is no suit's sign."""
    return re.fullmatch(f"[{_SIGNS}]", word) is not None and read_suit(word) is None
