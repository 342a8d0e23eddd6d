"""Naming trump: what the leader sees first, and what declining turns up."""

from .._model.cards import HAND_SIZE, Card, Suit
from .._model.rules import Rules, TrumpCall

# Which of the leader's cards a decline shows, counted from 0 in the order dealt.
SHOWN_PLACES = {
    TrumpCall.FIRST_FIVE_OR_SEVENTH: slice(6, 7),
    TrumpCall.FIRST_FIVE_OR_HIGHEST: slice(5, 8),
}


def trump_comes_first(rules: Rules) -> bool:
    """Say whether trump is named before settling and pulling, and not after."""
    return rules.trump_call is not TrumpCall.FULL_HAND


def first_packet(rules: Rules) -> int:
    """Return how many cards each seat holds until trump is named."""
    return 5 if trump_comes_first(rules) else HAND_SIZE


def may_decline(rules: Rules) -> bool:
    """Say whether the leader may leave trump to their face-down cards."""
    return rules.trump_call in SHOWN_PLACES


def shown_by_decline(dealt: tuple[Card, ...], rules: Rules) -> tuple[Card, ...]:
    """Return the cards that a leader who was `dealt` these shows on declining."""
    return dealt[SHOWN_PLACES[rules.trump_call]]


def trump_shown(shown: tuple[Card, ...]) -> Suit:
    """Return the printed suit of the highest card. Sevens are low; the earliest wins a tie."""
    return max(shown, key=lambda card: card.rank).suit
