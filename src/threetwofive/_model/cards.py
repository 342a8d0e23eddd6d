"""Suits, ranks, cards and the deck, and the ways in which people spell a card."""

import re
from functools import total_ordering
from typing import final

import attrs

from .checks import instance, is_a
from .enums import Named
from .errors import ParseError, quote
from .text import normalise, visible

HAND_SIZE = 10


@final
class Suit(Named):
    """A printed suit. The members are in deck order."""

    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def symbol(self) -> str:
        """The suit's sign.

        >>> import threetwofive as ttf
        >>> ttf.Suit.HEARTS.symbol
        '♥'
        """
        return "♠♥♦♣"["SHDC".index(self.value)]

    def __str__(self) -> str:
        return self._value_  # `value` is several times as slow, and a save has thousands of these.


@final
@total_ordering
class Rank(Named):
    """A printed rank. Ranks compare by value, so the ace is greatest.

    >>> import threetwofive as ttf
    >>> max(ttf.Rank.TEN, ttf.Rank.JACK)
    Rank.JACK
    """

    ACE = 14
    KING = 13
    QUEEN = 12
    JACK = 11
    TEN = 10
    NINE = 9
    EIGHT = 8
    SEVEN = 7

    def __lt__(self, other: "Rank") -> bool:
        if not isinstance(other, Rank):
            return NotImplemented
        return self.value < other.value

    def __str__(self) -> str:
        return self.name[0] if self.value > 10 else str(self.value)


FACES = tuple(
    (rank, suit)
    for suit in Suit
    for rank in Rank
    if rank is not Rank.SEVEN or suit in {Suit.SPADES, Suit.HEARTS}
)
ONLY_SEVENS = "the only sevens are 7S and 7H"
_NAMES = [f"{rank}{suit}" for rank, suit in FACES]
_PLACES = {face: place for place, face in enumerate(FACES)}


@final
@total_ordering
@attrs.frozen(repr=False)
class Card:
    """One of the 30 cards.

    Cards sort in deck order: ♠ ♥ ♦ ♣, each high to low. That order ignores trumps. To order
    cards by strength, use `sort_hand`.

    Attributes:
        rank: The printed rank.
        suit: The printed suit, even for a seven that plays as a trump.

    Raises:
        ValueError: For the 7♦ and the 7♣, which are not in the deck.

    >>> import threetwofive as ttf
    >>> print(ttf.Card(ttf.Rank.TEN, ttf.Suit.HEARTS))
    10H
    """

    rank: Rank = attrs.field(validator=is_a(Rank))
    suit: Suit = attrs.field(validator=is_a(Suit))
    # The card's index in the deck, and its bit in a `CardSet`.
    _place: int = attrs.field(init=False, eq=False, repr=False)
    _bit: int = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if (self.rank, self.suit) not in _PLACES:
            raise ValueError(f"{self.rank}{self.suit} is not in the deck; {ONLY_SEVENS}")
        object.__setattr__(self, "_place", _PLACES[self.rank, self.suit])
        object.__setattr__(self, "_bit", 1 << self._place)

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card as people type it.

        Args:
            text: A rank and a suit in either order and any case, as letters, signs or words,
                or one of Unicode's playing-card characters.

        Raises:
            ParseError: If `text` names no card of this deck.

        >>> import threetwofive as ttf
        >>> {ttf.Card.parse(text) for text in ["10H", "th", "♡10", "Ten of hearts", "🂺"]}
        {Card.parse('10H')}
        """
        return BY_NAME.get(instance(text, str, "text")) or _BY_FACE[read_card(text)]

    @property
    def symbol(self) -> str:
        """The card with its suit's sign.

        >>> import threetwofive as ttf
        >>> ttf.Card.parse("10H").symbol
        '10♥'
        """
        return f"{self.rank}{self.suit.symbol}"

    def __hash__(self) -> int:
        return self._place

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._place < other._place

    def __str__(self) -> str:
        return _NAMES[self._place]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


_BY_FACE = {face: Card(*face) for face in FACES}
DECK: tuple[Card, ...] = tuple(_BY_FACE.values())
BY_NAME = {str(card): card for card in DECK}


def distinct(cards: tuple[Card, ...], name: str) -> tuple[Card, ...]:
    """Return `cards`, or raise `ValueError` if one appears twice."""
    if len({card._place for card in cards}) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise ValueError(f"{twice} appears twice in {name}")
    return cards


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
