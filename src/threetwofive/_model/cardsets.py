"""Sets of cards as 30-bit masks, the first card of the deck in the lowest bit.

Union is `a | b`, intersection is `a & b`, and difference is `a & ~b`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import TypeAlias, TypeVar

from .cards import DECK, Card, Rank, Suit
from .rules import Sevens

T = TypeVar("T")
CardSet: TypeAlias = int

size = int.bit_count
# The set that holds just one card.
single: Callable[[Card], CardSet] = attrgetter("_bit")


def card_set(cards: Iterable[Card]) -> CardSet:
    """Return the set of `cards`."""
    found = 0
    for card in cards:
        found |= card._bit
    return found


def listings(items: Sequence[T]) -> tuple[list[tuple[T, ...]], ...]:
    """Return three lookup tables, which turn ten bits of a set each into the cards' `items`."""
    return tuple(_subsets(items[start : start + 10]) for start in (0, 10, 20))


def lister(items: Sequence[T]) -> Callable[[CardSet], tuple[T, ...]]:
    """Return a function that lists the `items` for a set's cards. `items` is in deck order."""
    low, middle, high = listings(items)

    def listed(cards: CardSet) -> tuple[T, ...]:
        return low[cards & 1023] + middle[cards >> 10 & 1023] + high[cards >> 20]

    return listed


def _subsets(items: Sequence[T]) -> list[tuple[T, ...]]:
    subsets: list[tuple[T, ...]] = [()]
    for item in items:
        subsets += [(*subset, item) for subset in subsets]
    return subsets


cards_in = lister(DECK)
singles_in = lister([card._bit for card in DECK])

NO_CARDS: CardSet = 0
ALL_CARDS = card_set(DECK)
SEVENS = card_set(card for card in DECK if card.rank is Rank.SEVEN)
PRINTED = {suit: card_set(card for card in DECK if card.suit is suit) for suit in Suit}
SUIT_OF = {card._bit: PRINTED[card.suit] for card in DECK}
_SPADE_SEVEN, _HEART_SEVEN = Card(Rank.SEVEN, Suit.SPADES), Card(Rank.SEVEN, Suit.HEARTS)
_ABOVE_THE_ACE = {
    Sevens.LOW: (),
    Sevens.SPADE_HIGH: (_SPADE_SEVEN, _HEART_SEVEN),
    Sevens.HEART_HIGH: (_HEART_SEVEN, _SPADE_SEVEN),
}


def suits_with(cards: CardSet, *, at_least: int) -> CardSet:
    """Return every card of each printed suit of which `cards` has that many."""
    return sum([suit for suit in PRINTED.values() if size(cards & suit) >= at_least])


def high_sevens(sevens: Sevens) -> CardSet:
    """Return the sevens if the house rule makes them trumps, and otherwise no cards."""
    return NO_CARDS if sevens is Sevens.LOW else SEVENS


def trump_set(trump: Suit | None, sevens: Sevens) -> CardSet:
    """Return the cards that play as trumps: the suit named, and the sevens if they are high."""
    if trump is None:
        return NO_CARDS
    return PRINTED[trump] | high_sevens(sevens)


@cache
def suits_in_play(trump: Suit | None, sevens: Sevens) -> Mapping[Suit, tuple[Card, ...]]:
    """Return the cards that play as each suit, high to low. High sevens join the trump suit."""
    promoted = () if trump is None else _ABOVE_THE_ACE[sevens]
    gone = card_set(promoted)
    return {
        suit: (promoted if suit is trump else ()) + cards_in(PRINTED[suit] & ~gone) for suit in Suit
    }


def by_strength(cards: CardSet, trump: Suit | None, sevens: Sevens) -> tuple[Card, ...]:
    """Return `cards` with the trumps first, and each suit from high to low."""
    first = trump or Suit.SPADES  # With no trump named, the order is the one that spades give.
    trumps = [card for card in suits_in_play(first, sevens)[first] if card._bit & cards]
    return (*trumps, *cards_in(cards & ~trump_set(first, sevens)))
