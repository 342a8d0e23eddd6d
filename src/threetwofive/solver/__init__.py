"""Exact analysis of card play with every hand open, known in bridge as double dummy.

The solver is an alpha-beta search in which two seats play together against the third.
"""

from collections.abc import Mapping

import attrs

from .._game.state import State
from .._model.actions import Move
from .._model.checks import instance
from .._model.errors import show
from .._model.seats import Seat
from ._ending import Ending
from ._search import Problem

__all__ = ["Ending", "guaranteed", "solve"]


def solve(state: State | Ending, /) -> Mapping[Move, int]:
    """Return how many tricks each legal play guarantees the seat to move.

    The solver sees every hand, so use it after a game. To advise a player, use `bots.hint`.

    Args:
        state: A state in the `Playing` phase, or an `Ending`.

    Returns:
        The seat's total after each play, including its `tricks_won`. The mapping is empty for an
        ending that is over.

    Raises:
        ValueError: For a state in any other phase.

    >>> import threetwofive as ttf
    >>> from threetwofive.solver import Ending, solve
    >>> ending = Ending.parse("A.A.. / K..8. / .K.9.", trump=ttf.Suit.SPADES, leader=ttf.Seat.A)
    >>> {str(play): tricks for play, tricks in solve(ending).items()}
    {'A play AS': 2, 'A play AH': 1}
    """
    ending = _ending(state)
    if (seat := ending.turn) is None:
        return {}
    plays = ending.legal_moves
    tricks = Problem(ending, seat).tricks_after_each([play.card for play in plays])
    return {play: ending.tricks_won[seat] + tricks[play.card] for play in plays}


def guaranteed(state: State | Ending, /, seat: Seat) -> int:
    """Return how many tricks `seat` is sure of, counting those won. It need not be its turn.

    Args:
        state: A state in the `Playing` phase, or an `Ending`.
        seat: The seat that plays alone against the other two.

    Raises:
        ValueError: For a state in any other phase.

    >>> import threetwofive as ttf
    >>> from threetwofive.solver import guaranteed
    >>> state = ttf.advance(ttf.new_game(), seed=7)
    >>> state = ttf.apply(state, ttf.NameTrump(ttf.Seat.B, ttf.Suit.SPADES))
    >>> {seat: guaranteed(state, seat) for seat in ttf.Seat}
    {Seat.A: 4, Seat.B: 3, Seat.C: 0}
    """
    ending = _ending(state)
    instance(seat, Seat, "seat")
    return ending.tricks_won[seat] + Problem(ending, seat).tricks()


def _ending(state: State | Ending) -> Ending:
    if not isinstance(state, State | Ending):
        raise TypeError(f"state must be a State or an Ending, not {show(state)}")
    if isinstance(state, Ending):
        return state
    return attrs.evolve(Ending.of(state), tricks_won=state.tricks_won)
