"""An opponent with a beginner's habits."""

from collections.abc import Sequence
from random import Random
from typing import assert_never

from .._laws.tricks import ranking_for, winning_play
from .._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from .._model.cards import Card, Rank
from .._model.cardsets import single
from .._model.view import View
from ._advice import heights
from ._turns import choices, luck


def beginners_move(view: View, seed: int) -> Move:
    """Play to win the trick in hand, with no count of the cards and no thought for later ones."""
    moves = choices(view)
    rng = Random(luck("beginner", seed, view))
    match moves[0]:
        case Play(seat):
            cards = [move.card for move in moves if isinstance(move, Play)]
            return Play(seat, (_follow if view.current_trick else _lead)(view, cards, rng))
        case GiveBack(seat):
            cards = [move.card for move in moves if isinstance(move, GiveBack)]
            return GiveBack(seat, _lowest_first(view, cards)[0])
        case NameTrump() | DeclineTrump():
            calls = [move for move in moves if isinstance(move, NameTrump)]
            return max(calls, key=lambda call: sum(card.suit is call.suit for card in view.hand))
        case Pull() | Waive():
            return rng.choice([move for move in moves if isinstance(move, Pull)])
        case Settle(seat):
            return Settle(seat, in_tricks=False)
        case _:
            assert_never(moves[0])


def _lead(view: View, cards: Sequence[Card], rng: Random) -> Card:
    """Cash aces at once, hoard trumps, and otherwise try the top card of any suit."""
    trumps = view.trumps
    side = [card for card in cards if card not in trumps] or cards
    aces = [card for card in side if card.rank is Rank.ACE]
    suit = rng.choice(aces or side).suit
    return _lowest_first(view, [card for card in side if card.suit is suit])[-1]


def _follow(view: View, cards: Sequence[Card], rng: Random) -> Card:
    """Win if you can, often with more than it takes. Otherwise throw your lowest card."""
    ranking = ranking_for(view.trump, view.rules.sevens)
    beaters = ranking.beaters[single(winning_play(view.current_trick, ranking).card)]
    cards = _lowest_first(view, cards)
    if winners := [card for card in cards if single(card) & beaters]:
        is_last = len(view.current_trick) == 2
        return winners[0] if is_last and rng.random() < 0.5 else winners[-1]
    return cards[0]


def _lowest_first(view: View, cards: Sequence[Card]) -> list[Card]:
    height = heights(ranking_for(view.trump, view.rules.sevens))
    return sorted(cards, key=lambda card: height[single(card)])
