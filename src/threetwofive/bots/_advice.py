"""A good player's advice on a hand before play: what to name, and what to part with."""

from functools import cache

from .._laws.pulling import returnable_set
from .._laws.tricks import Ranking, always_trumps, ranking_for
from .._model.cards import Suit
from .._model.cardsets import NO_CARDS, CardSet, single, singles_in, size
from .._model.rules import Rules, Sevens

_SUITS = tuple(Suit)


@cache
def heights(ranking: Ranking) -> dict[CardSet, int]:
    """Rate every card by what it can win with: 0 for a low seven, 7 for an ace, trumps above."""
    return {
        single(card): 7 - place + 10 * bool(single(card) & ranking.trumps)
        for cards in ranking.suits.values()
        for place, card in enumerate(cards)
    }


@cache
def _strengths(sevens: Sevens) -> list[tuple[CardSet, dict[CardSet, int]]]:
    """For each suit as trump, list the trumps, and rate every holding of them.

    Length counts for more than high cards, which win even when they are not trumps.
    """
    tables = []
    for ranking in (ranking_for(suit, sevens) for suit in _SUITS):
        strength = {NO_CARDS: 0}
        for card in singles_in(ranking.trumps):
            height = heights(ranking)[card]
            strength |= {held | card: total + height for held, total in strength.items()}
        tables.append((ranking.trumps, strength))
    return tables


def best_trump(hand: CardSet, sevens: Sevens) -> Suit:
    """Name your longest suit, and of two such the stronger."""
    strengths = [strength[hand & trumps] for trumps, strength in _strengths(sevens)]
    return _SUITS[strengths.index(max(strengths))]


def card_to_give(hand: CardSet, drawn: CardSet, trump: Suit | None, rules: Rules) -> CardSet:
    """Give your lowest card, the shorter suit first. Keep trumps, and high sevens."""
    ranking = ranking_for(trump, rules.sevens)
    height = heights(ranking)
    precious = always_trumps(rules)
    return min(
        singles_in(returnable_set(hand, drawn, rules)),
        key=lambda card: (card & precious, height[card], size(hand & ranking.followers[card])),
    )
