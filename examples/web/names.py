"""The checks that keep players' names readable and distinct."""

import unicodedata
from collections.abc import Iterable

MOST_LETTERS = 24
# Spaces, hyphens, vowel signs and joiners do not count as letters, so this limit covers them.
MOST_CHARACTERS = 4 * MOST_LETTERS
# Accents stack, so a letter with many of them would draw over the lines around it.
MOST_MARKS_IN_A_ROW = 4
# Unicode classes these as letters or symbols, but they are invisible.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def name_fault(name: str, taken: Iterable[str]) -> str | None:
    """Return the key of the phrase that says what is wrong with `name`, if anything is."""
    letters = [character for character in name if _is_seen(character, "LNPS")]
    if not letters:
        return "name_missing"
    if sum(c not in ".-'\u2019" for c in letters) > MOST_LETTERS or len(name) > MOST_CHARACTERS:
        return "name_too_long"
    kinds = "".join(unicodedata.category(c)[0] for c in name if _is_seen(c, "LMNPSZ"))
    if "M" * (MOST_MARKS_IN_A_ROW + 1) in kinds:
        return "name_too_tall"
    if _looks(name) in map(_looks, taken):
        return "name_taken"
    return None


def tidied(name: str) -> str:
    """Return `name` on one line, without the controls that would reorder the text around it."""
    controls = {"BN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    # Hindi and Urdu are spelled with the two joiners.
    kept = (c for c in name if c in "\u200c\u200d" or unicodedata.bidirectional(c) not in controls)
    return " ".join("".join(kept).split())


def _looks(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(character for character in folded if _is_seen(character, "LMNPS"))


def _is_seen(character: str, categories: str) -> bool:
    return unicodedata.category(character)[0] in categories and character not in BLANKS
