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
_LONGEST = 2_000


def normalise(text: str) -> str:
    """Return `text` in lower case, with plain digits, hyphens and single spaces."""
    text = " ".join(text.split())
    if len(text) > _LONGEST:
        raise ParseError(f"{quote(text)} is too long to be a card or a move.")
    if not text.isascii():
        text = "".join(map(_plain, unicodedata.normalize("NFKC", text)))
    return " ".join(text.casefold().split())


def _plain(character: str) -> str:
    if character in "\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}":
        return ""  # These only choose between the text and emoji forms of a sign.
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Pd":
        return "-"
    name = unicodedata.name(character, "")
    return f" {name.removeprefix('PLAYING CARD')} " if "PLAYING CARD" in name else character


def read_suit(text: str) -> Suit | None:
    """Return the suit that `text` names, if any."""
    return _SUITS.get(normalise(text))


def _match_card(text: str) -> re.Match[str] | None:
    plain = normalise(text)
    return re.fullmatch(_RANK_FIRST, plain) or re.fullmatch(_SUIT_FIRST, plain)


def is_card_shaped(text: str) -> bool:
    """Say whether `text` names a rank and a suit, whether or not this deck has that card."""
    return _match_card(text) is not None


def read_card(text: str) -> tuple[Rank, Suit]:
    """Return the rank and suit that `text` names."""
    match = _match_card(text)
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
