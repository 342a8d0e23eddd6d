"""Cards and the deck."""

from functools import total_ordering
from typing import final

import attrs

from .checks import instance, is_a
from .faces import FACES, ONLY_SEVENS, Rank, Suit
from .spelling import read_card

HAND_SIZE = 10

_PLACES = {face: place for place, face in enumerate(FACES)}


@final
@total_ordering
@attrs.frozen(repr=False, weakref_slot=False)
class Card:
    """One of the 30 cards.

    Cards sort in deck order: ♠ ♥ ♦ ♣, each high to low. That is how to lay out a hand; to learn
    which card wins, ask `trick_winner`.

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
    # Its place in the deck, and the same as a set of one card.
    _place: int = attrs.field(init=False, eq=False, repr=False)
    _bit: int = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if (self.rank, self.suit) not in _PLACES:
            raise ValueError(f"{self} is not in the deck; {ONLY_SEVENS}")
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

    def __lt__(self, other: "Card") -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._place < other._place

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


_BY_FACE = {face: Card(*face) for face in FACES}
DECK: tuple[Card, ...] = tuple(_BY_FACE.values())
BY_NAME = {str(card): card for card in DECK}


def distinct(cards: tuple[Card, ...], name: str) -> tuple[Card, ...]:
    """Return `cards`, which must all differ."""
    if len({card._place for card in cards}) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise ValueError(f"{twice} appears twice in {name}")
    return cards
