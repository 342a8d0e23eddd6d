"""Following suit, and winning a trick."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import attrs

from .._model.actions import Play
from .._model.cards import DECK, Card, Suit, distinct
from .._model.cardsets import (
    CardSet,
    by_strength,
    card_set,
    cards_in,
    high_sevens,
    single,
    suits_in_play,
    trump_set,
)
from .._model.checks import instance, instances
from .._model.outcomes import Trick, plays_in_turn
from .._model.rules import Rules, Sevens
from .._model.seats import SEATS, Seat, tally

_A, _B, _C = SEATS


@attrs.frozen(eq=False)
class Ranking:
    """How the cards play once trump is known. The tables are keyed by one-card sets.

    Attributes:
        suits: The cards that play as each suit, high to low.
        trumps: All the trumps.
        followers: The cards that follow suit to each card.
        beaters: The cards that take the trick from each card, when that card is winning it.
        followers_at: `followers` in deck order, which is quicker to look up.
        beaters_at: `beaters` in deck order.
    """

    suits: Mapping[Suit, tuple[Card, ...]]
    trumps: CardSet
    followers: Mapping[CardSet, CardSet]
    beaters: Mapping[CardSet, CardSet]
    followers_at: tuple[CardSet, ...]
    beaters_at: tuple[CardSet, ...]


@cache
def ranking_for(trump: Suit | None, sevens: Sevens) -> Ranking:
    """Rank the cards. Before trump is named, every card belongs to its printed suit."""
    suits = suits_in_play(trump, sevens)
    trumps = trump_set(trump, sevens)
    followers, beaters = {}, {}
    for suit, cards in suits.items():
        for place, card in enumerate(cards):
            higher = card_set(cards[:place])
            followers[single(card)] = card_set(cards)
            beaters[single(card)] = higher if suit is trump else higher | trumps
    in_deck_order = (tuple(table[single(card)] for card in DECK) for table in (followers, beaters))
    return Ranking(suits, trumps, followers, beaters, *in_deck_order)


def always_trumps(rules: Rules) -> CardSet:
    """Return the cards that are trumps whichever suit is named: the sevens, if they are high."""
    return high_sevens(rules.sevens)


def playable_set(hand: CardSet, led: Card | None, ranking: Ranking) -> CardSet:
    """Any card may be led. A seat that holds the suit led must play it, and otherwise any card."""
    if led is None:
        return hand
    return hand & ranking.followers[single(led)] or hand


def winning_play(plays: Sequence[Play], ranking: Ranking) -> Play:
    """The highest trump wins, or else the highest card of the suit led."""
    best = plays[0]
    for play in plays[1:]:
        if single(play.card) & ranking.beaters[single(best.card)]:
            best = play
    return best


def tricks_won_in(tricks: Iterable[Trick]) -> Mapping[Seat, int]:
    """Count each seat's tricks."""
    winners = [trick.winner for trick in tricks]
    return tally(winners.count(_A), winners.count(_B), winners.count(_C))


def playable(
    hand: Iterable[Card], led: Card | None, trump: Suit, *, rules: Rules = Rules()
) -> tuple[Card, ...]:
    """Return the cards of `hand` that may be played, in deck order.

    Args:
        hand: The cards that the seat holds.
        led: The first card of the trick, or `None` if the seat is to lead.
        trump: This round's trump.
        rules: The game's rules.

    Raises:
        ValueError: If a card appears twice, or `led` is still in the hand.

    >>> import threetwofive as ttf
    >>> ttf.playable(map(ttf.Card.parse, ["AS", "9H"]), ttf.Card.parse("KH"), ttf.Suit.SPADES)
    (Card.parse('9H'),)
    """
    cards = distinct(instances(hand, Card, "hand"), "the hand")
    if led is not None and instance(led, Card, "led") in cards:
        raise ValueError(f"{led} was led, so it cannot be in the hand")
    return cards_in(playable_set(card_set(cards), led, _checked_ranking(trump, rules)))


def trick_winner(plays: Sequence[Play], trump: Suit, *, rules: Rules = Rules()) -> Seat:
    """Return who wins a trick, or who is winning it so far.

    Args:
        plays: One to three plays, the lead first.
        trump: This round's trump.
        rules: The game's rules.

    Raises:
        ValueError: Unless the seats play different cards, in turn.

    >>> import threetwofive as ttf
    >>> A, B, C = ttf.Seat
    >>> plays = [ttf.Play(A, ttf.Card.parse("AS")), ttf.Play(B, ttf.Card.parse("8C"))]
    >>> ttf.trick_winner(plays, ttf.Suit.CLUBS)
    Seat.B
    """
    return winning_play(plays_in_turn(plays, "plays", 1, 3), _checked_ranking(trump, rules)).seat


def sort_hand(
    cards: Iterable[Card], trump: Suit | None, *, rules: Rules = Rules()
) -> tuple[Card, ...]:
    """Return `cards` grouped by the suit that they play as, with the strongest of each suit first.

    Trumps come first, and then the other suits in deck order.

    Args:
        cards: Any cards, such as `View.hand`.
        trump: This round's trump, or `None` if it is not named yet.
        rules: The game's rules. High sevens come first of all, even before trump is named.

    Raises:
        ValueError: If a card appears twice.

    >>> import threetwofive as ttf
    >>> hand = [ttf.Card.parse(text) for text in ["AS", "7H", "9C", "KC"]]
    >>> print(*ttf.sort_hand(hand, ttf.Suit.CLUBS))
    KC 9C AS 7H
    >>> print(*ttf.sort_hand(hand, ttf.Suit.CLUBS, rules=ttf.Rules(sevens=ttf.Sevens.SPADE_HIGH)))
    7H KC 9C AS
    """
    held = distinct(instances(cards, Card, "cards"), "cards")
    if trump is not None:
        instance(trump, Suit, "trump")
    return by_strength(card_set(held), trump, instance(rules, Rules, "rules").sevens)


def _checked_ranking(trump: Suit, rules: Rules) -> Ranking:
    return ranking_for(instance(trump, Suit, "trump"), instance(rules, Rules, "rules").sevens)
