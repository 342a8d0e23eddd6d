"""The idea behind each move. `Idea` states the conditions, and they are tried in its order."""

from typing import assert_never

from .._advice import Idea
from .._game.legality import legal_moves
from .._laws.seating import leader_of
from .._laws.tricks import ranking_for
from .._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from .._model.cards import Rank, Suit
from .._model.cardsets import card_set, size, suits_with
from .._model.view import View
from ._card_ideas import CardIdeas


def ideas(view: View) -> dict[Move, Idea]:
    """Return the idea behind each legal move of a possible view."""
    moves = legal_moves(view)
    if len(moves) == 1:
        return {moves[0]: Idea.ONLY_MOVE}
    outlook = CardIdeas(view, [move.card for move in moves if isinstance(move, Play | GiveBack)])
    return {move: _idea(move, view, outlook) for move in moves}


def _idea(move: Move, view: View, outlook: CardIdeas) -> Idea:
    match move:
        case Play(card=card):
            return outlook.playing(card)
        case GiveBack(card=card):
            return Idea.RETURN_DRAWN if card == view.drawn else outlook.giving(card)
        case NameTrump(suit=suit):
            return _naming(suit, view)
        case DeclineTrump():
            return Idea.OTHER if suits_with(card_set(view.hand), at_least=3) else Idea.NO_LONG_SUIT
        case Settle() | Waive():
            is_pulled = isinstance(move, Settle) and not move.in_tricks
            return Idea.KEEP_POINTS if is_pulled else Idea.KEEP_HAND
        case Pull(debtor=debtor):
            return Idea.PULL_FROM_LEADER if debtor is leader_of(view.dealer) else Idea.BLIND_PULL
        case _:
            assert_never(move)


def _naming(suit: Suit, view: View) -> Idea:
    hand = card_set(view.hand)
    trumps = {one: size(hand & ranking_for(one, view.rules.sevens).trumps) for one in Suit}
    if trumps[suit] == max(trumps.values()):
        return Idea.LONGEST_SUIT
    honours = sum(card.suit is suit and card.rank >= Rank.QUEEN for card in view.hand)
    return Idea.STRONG_SUIT if honours >= 2 else Idea.OTHER
