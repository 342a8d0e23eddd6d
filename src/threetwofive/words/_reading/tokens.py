"""Splitting a typed message into normalised words, in any script."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias, TypeVar

from ..._model.text import LONGEST, plain_text, visible

T = TypeVar("T")
Words: TypeAlias = tuple[str, ...]

PAUSE = ","
QUESTION_MARKS = ("?", "؟")
# Emoji, which include the signs of the suits.
EMOJI = "\u2600-\u27bf\u2b50\U0001f1e6-\U0001faff"

# Keyboards offer Arabic letters for Urdu ones, and people mix up long and short vowels.
_SAME_LETTERS = str.maketrans("يىےكهةھۃآأإीू’", "یییکہہہہاااिु'")
# People often leave out the nukta, nasal dots, Urdu's vowel marks and the apostrophe.
_OPTIONAL_MARKS = "[\u0901\u0902\u093c\u0640\u064b-\u065f\u0670\u20e3]|(?<=[a-z])'s\\b|'"
# Chat services add the bot's name, as in "/play@TaashBot" and "@TaashBot play".
_BOT_NAME = r"^(/[^\s@]+)@\w+|@\w+bot\b"
PAUSES = "[,،.!:;।۔]+"
_SEPARATORS = r'-\s"“”‘«»()@/_*~'
# A token is a number (which keeps a minus sign or an ordinal's ending), a sign or a word.
_SIGNS = f",?؟{EMOJI}"
_TOKEN = rf"(?<!\S)-\d+|\d+(?:(?:st|nd|rd|th)\b)?|[{_SIGNS}]|[^{_SEPARATORS}\d{_SIGNS}]+"


def tokens_of(text: str) -> Words:
    """Split `text` into words, with `PAUSE` for the punctuation between its clauses."""
    plain = re.sub(_BOT_NAME, r"\1", plain_text(visible(text[:LONGEST])))
    plain = re.sub(_OPTIONAL_MARKS, "", plain.translate(_SAME_LETTERS))
    return tuple(re.findall(_TOKEN, re.sub(PAUSES, PAUSE, plain).strip(PAUSE)))


def words_of(text: str) -> Words:
    """Split `text` into words. Spellings that differ only in case or optional marks are equal."""
    return tuple(token for token in tokens_of(text) if token != PAUSE)


def is_slash_command(text: str) -> bool:
    """Say whether a word of `text` starts with a slash, as in "/hint" or "@TaashBot /hint"."""
    return bool(re.search(r"^/| /\S", plain_text(visible(text[:LONGEST]))))


@lru_cache(maxsize=1024)
def sound_of(word: str) -> str:
    """Return a phonetic key, which is the same for "gulam", "gulaam" and "ghulam"."""
    word = re.sub("ہ$", "ا", word.replace("ee", "i").replace("oo", "u"))
    return re.sub(r"(\D)\1+", r"\1", re.sub("(?<=[a-z])h", "", word))


def by_phrase(lists: Iterable[tuple[T, str]]) -> dict[Words, frozenset[T]]:
    """Return the meanings of each phrase, given each meaning's phrases with commas between them."""
    split = ((meaning, each) for meaning, phrases in lists for each in re.split(PAUSES, phrases))
    return grouped((meaning, words) for meaning, each in split if (words := words_of(each)))


def grouped(pairs: Iterable[tuple[T, Words]]) -> dict[Words, frozenset[T]]:
    """Return the meanings of each phrase, given pairs of a meaning and one phrase."""
    table: dict[Words, frozenset[T]] = {}
    for meaning, phrase in pairs:
        table[phrase] = table.get(phrase, frozenset()) | {meaning}
    return table
