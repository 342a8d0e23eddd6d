"""Rule-of-thumb players that share no code with the library's bots, to check those against."""

import threetwofive as ttf


def _winners(view, moves):
    return [
        move
        for move in moves
        if ttf.trick_winner([*view.current_trick, move], view.trump, rules=view.rules) is view.seat
    ]


def _before_play(view, moves):
    def length(suit):
        return sum(card.suit is suit for card in view.hand)

    if isinstance(moves[0], ttf.NameTrump):
        return max(moves[:4], key=lambda move: length(move.suit))
    if isinstance(moves[0], ttf.GiveBack):
        return min(moves, key=lambda move: (move.card.suit is view.trump, move.card.rank))
    return moves[0]


def _cheapest(view, moves):
    return min(moves, key=lambda move: (move.card.suit is view.trump, move.card.rank))


def greedy(view):
    """Leads its highest card, and takes every trick that it can, as cheaply as it can."""
    moves = ttf.legal_moves(view)
    if not isinstance(moves[0], ttf.Play):
        return _before_play(view, moves)
    if not view.current_trick:
        return max(moves, key=lambda move: (move.card.rank, move.card.suit is not view.trump))
    return _cheapest(view, _winners(view, moves) or moves)


def counter(view):
    """Leads cards that nothing unseen outranks, and otherwise low from its longest side suit."""
    moves = ttf.legal_moves(view)
    if not isinstance(moves[0], ttf.Play):
        return _before_play(view, moves)
    plays = [play for trick in view.completed_tricks for play in trick.plays]
    seen = {*view.hand, *(play.card for play in [*plays, *view.current_trick])}

    def is_top(move):
        return all(c in seen for c in ttf.DECK if c.suit is move.card.suit and c < move.card)

    if view.current_trick:
        winners = _winners(view, moves)
        tops = [move for move in winners if is_top(move) and move.card.suit is not view.trump]
        return _cheapest(view, (len(view.current_trick) == 1 and tops) or winners or moves)
    if tops := [move for move in moves if is_top(move)]:
        return max(tops, key=lambda move: move.card.suit is view.trump)
    side = [move for move in moves if move.card.suit is not view.trump] or moves
    suit = max(side, key=lambda move: sum(c.suit is move.card.suit for c in view.hand)).card.suit
    return _cheapest(view, [move for move in side if move.card.suit is suit])
