"""A good player's advice on a hand before play: what to name, and what to part with."""

from functools import cache, lru_cache

from .._laws.pulling import returnable_set
from .._laws.tricks import Ranking, ranking_for
from .._model.cardsets import SEVENS, CardSet, single, singles_in, size
from .._model.faces import Suit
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


def trump_strength(hand: CardSet, suit: Suit, sevens: Sevens) -> int:
    """Length counts for more than high cards, which win even when they are not trumps."""
    ranking = ranking_for(suit, sevens)
    return _strength(hand & ranking.trumps, ranking)


@lru_cache(maxsize=8192)
def _strength(trumps: CardSet, ranking: Ranking) -> int:
    return sum(heights(ranking)[card] for card in singles_in(trumps))


def best_trump(hand: CardSet, sevens: Sevens) -> Suit:
    """Name your longest suit, and of two such the stronger."""
    return max(_SUITS, key=lambda suit: trump_strength(hand, suit, sevens))


def card_to_give(hand: CardSet, drawn: CardSet, trump: Suit | None, rules: Rules) -> CardSet:
    """Give your lowest card, the shorter suit first. Keep trumps, and high sevens."""
    ranking = ranking_for(trump, rules.sevens)
    height = heights(ranking)
    precious = 0 if rules.sevens is Sevens.LOW else SEVENS
    return min(
        singles_in(returnable_set(hand, drawn, rules)),
        key=lambda card: (card & precious, height[card], size(hand & ranking.followers[card])),
    )
