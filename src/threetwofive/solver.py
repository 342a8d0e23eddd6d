"""Exact analysis of card play, with every hand open."""

from collections.abc import Callable, Mapping
from functools import partial

from ._game.legality import legal_moves
from ._game.state import State
from ._laws.tricks import ranking_for
from ._model.actions import Move, Play
from ._model.cards import Card
from ._model.checks import instance
from ._model.seats import Seat, order_from
from ._sentences.refusals import awaited
from ._solving.holdings import Holding, Spot, Suits, holding
from ._solving.search import Search
from .phases import Playing

__all__ = ["solve"]


def solve(state: State, /) -> Mapping[Move, int]:
    """Return how many tricks each legal play guarantees the seat to move.

    All hands are open, and the other two seats play together against it. That makes this a tool
    for analysis after a game. To advise a player during one, use `bots.hint`.

    Args:
        state: A state in the `Playing` phase.

    Returns:
        For each legal play, in order, the seat's total for the round, tricks already won included.

    Raises:
        ValueError: In any other phase.

    >>> state = apply(advance(new_game(), seed=7), NameTrump(Seat.B, Suit.SPADES))
    >>> len(solver.solve(state))
    10
    """
    solo = instance(state, State, "state").turn
    if solo is None or not isinstance(state.phase, Playing):
        raise ValueError(f"only card play can be solved, and {awaited(state.phase, state.turn)}")
    suits, spots = _relative(state, solo)
    table = tuple(spots[play.card] for play in state.current_trick)
    leader, left = -len(table) % 3, len(state.hand_of(solo))
    search, tricks = Search(), left // 3
    found: dict[Spot, int] = {}
    plays = [move for move in legal_moves(state) if isinstance(move, Play)]
    for play in sorted(plays, key=lambda play: spots[play.card]):
        suit, place = spot = spots[play.card]
        # A card that touches the one above it is worth the same.
        if (suit, place - 1) not in found:
            is_sure_of = partial(search.in_trick, suits, leader, (*table, spot), left=left)
            tricks = _most(is_sure_of, guess=tricks)
        found[spot] = tricks
    return {play: state.tricks_won[solo] + found[spots[play.card]] for play in plays}


def _relative(state: State, solo: Seat) -> tuple[Suits, dict[Card, Spot]]:
    """Return the cards in hand and on the table as the search sees them."""
    number = {seat: place for place, seat in enumerate(order_from(solo))}
    owners = {card: number[seat] for seat in number for card in state.hand_of(seat)}
    owners |= {play.card: number[play.seat] for play in state.current_trick}
    ranked = ranking_for(state.trump, state.rules.sevens).suits
    suits: list[Holding] = []
    spots: dict[Card, Spot] = {}
    for index, suit in enumerate(sorted(ranked, key=lambda suit: suit is not state.trump)):
        live = [card for card in ranked[suit] if card in owners]
        suits.append(holding(index, tuple(owners[card] for card in live)))
        spots |= {card: (index, place) for place, card in enumerate(live)}
    return tuple(suits), spots


def _most(is_sure_of: Callable[[int], bool], guess: int) -> int:
    """Step from `guess` to the greatest number of tricks that is sure."""
    if is_sure_of(guess):
        while is_sure_of(guess + 1):
            guess += 1
        return guess
    while not is_sure_of(guess - 1):
        guess -= 1
    return guess - 1
