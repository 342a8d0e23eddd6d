"""What is printed on a card: a suit and a rank."""

from functools import total_ordering
from typing import final

from .enums import Named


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
        return self.value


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
