"""The many ways in which people type a suit or a card."""

import re
import unicodedata

from .errors import ParseError, quote
from .faces import FACES, ONLY_SEVENS, Rank, Suit

_SUITS = {
    spelling: suit
    for suit, outline in zip(Suit, "♤♡♢♧", strict=True)
    for name in [suit.name.lower()]
    for spelling in (name, name.removesuffix("s"), name[0], suit.symbol, outline)
} | {"❤": Suit.HEARTS}

_RANKS = {
    spelling: rank for rank in Rank for spelling in (rank.name.lower(), str(rank).lower())
} | {"t": Rank.TEN}
_LOW_RANKS = ("two", "three", "four", "five", "six", "2", "3", "4", "5", "6")

_RANK = f"(?P<rank>{'|'.join([*_RANKS, *_LOW_RANKS])})"
_SUIT = f"(?P<suit>{'|'.join(_SUITS)})"
_GAP = " ?(?:- ?)?"
_RANK_FIRST = f"{_RANK}(?:[ -]of[ -]|{_GAP}){_SUIT}"
_SUIT_FIRST = f"{_SUIT}{_GAP}{_RANK}"

# Nothing that names a card or a move is this long, and normalising can swell text eighteenfold.
LONGEST = 2_000

# Unicode's default-ignorable characters: direction marks, joiners, soft hyphens, emoji selectors.
_INVISIBLE = (
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]+"
)
# Keyboards offer Arabic letters for Urdu ones, and people mix up long and short vowels.
_SAME_LETTERS = str.maketrans("يىےكهةھۃीू", "یییکہہہہिु")
# Often left out: the nukta, nasal dots, Urdu's vowel marks and shadda, and the stretching stroke.
_OPTIONAL_MARKS = "[\u0901\u0902\u093c\u0640\u064b-\u065f\u0670]"
# Emoji, among which are the suits' signs.
_SIGNS = "\u2600-\u27bf\u2b50\U0001f1e6-\U0001faff"
# A word, a number or a sign. Hyphens and commas only part them, but a minus sign is kept.
_WORD = rf"(?<!\S)-\d+|\d+|[{_SIGNS}]|[^-\s\d,،{_SIGNS}]+"
_QUOTES = "\"'“”‘’«»()@"


def visible(text: str) -> str:
    """Return `text` without the invisible marks that phones and right-to-left keyboards add."""
    return text if text.isascii() else re.sub(_INVISIBLE, "", text)


def normalise(text: str) -> str:
    """Return `text` in lower case, with plain digits, hyphens and single spaces."""
    text = " ".join(visible(text).split())
    if len(text) > LONGEST:
        raise ParseError(f"{quote(text)} is too long to be a card or a move.")
    return _plain_text(text)


def words_of(text: str) -> tuple[str, ...]:
    """Split `text` into words, so that those which read alike are equal, in any script."""
    plain = _plain_text(visible(text[:LONGEST]))
    plain = re.sub(_OPTIONAL_MARKS, "", plain).translate(_SAME_LETTERS)
    words = (word.lstrip(_QUOTES).rstrip(_QUOTES + ".!:।۔") for word in re.findall(_WORD, plain))
    return tuple(filter(None, words))


def is_emoji(word: str) -> bool:
    """Say whether one of `words_of` is an emoji that is no suit's sign."""
    return word not in _SUITS and re.fullmatch(f"[{_SIGNS}]", word) is not None


def _plain_text(text: str) -> str:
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


def read_suit(text: str) -> Suit | None:
    """Return the suit that `text` names, if any."""
    return _SUITS.get(normalise(text))


def read_rank(text: str) -> Rank | None:
    """Return the rank that `text` names, if any."""
    return _RANKS.get(normalise(text))


def _match_card(text: str) -> re.Match[str] | None:
    plain = normalise(text)
    return re.fullmatch(_RANK_FIRST, plain) or re.fullmatch(_SUIT_FIRST, plain)


def is_card_shaped(text: str) -> bool:
    """Say whether `text` names a rank and a suit, whether or not this deck has that card."""
    return _match_card(text) is not None


def is_too_low(text: str) -> bool:
    """Say whether `text` names a card below the sevens."""
    match = _match_card(text)
    return match is not None and match["rank"] in _LOW_RANKS


def read_card(text: str) -> tuple[Rank, Suit]:
    """Return the rank and suit that `text` names."""
    match, text = _match_card(text), visible(text)
    if match is None:
        raise ParseError(
            f'{quote(text)} is not a card; give a rank and a suit, like "10H" or "ace of spades".'
        )
    if match["rank"] in _LOW_RANKS:
        raise ParseError(f"{quote(text)} is not in the deck; no card is lower than a seven.")
    face = _RANKS[match["rank"]], _SUITS[match["suit"]]
    if face not in FACES:
        raise ParseError(f"{quote(text)} is not in the deck; {ONLY_SEVENS}.")
    return face
