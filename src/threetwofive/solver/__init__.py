"""Exact analysis of card play, with every hand open."""

from collections.abc import Mapping

from .._game.state import State
from .._model.actions import Move
from .._model.checks import instance
from .._model.errors import show
from .._model.seats import Seat
from ._ending import Ending
from ._problem import Problem

__all__ = ["Ending", "guaranteed", "solve"]


def solve(state: State | Ending, /) -> Mapping[Move, int]:
    """Return how many tricks each legal play guarantees the seat to move.

    All hands are open, and the other two seats play together against it. That makes this a tool
    for analysis after a game. To advise a player during one, use `bots.hint`.

    Args:
        state: A state in the `Playing` phase, or an `Ending`.

    Returns:
        For each legal play, in order, the seat's total, with its `tricks_won` included. An ending
        that is over has no plays.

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
    plays, won = ending.legal_moves, state.tricks_won[seat]
    tricks = Problem(ending, seat).tricks_after_each([play.card for play in plays])
    return {play: won + tricks[play.card] for play in plays}


def guaranteed(state: State | Ending, /, seat: Seat) -> int:
    """Return how many tricks `seat` is sure of, whoever is to move.

    As in `solve`, all hands are open, and the other two seats play together against it.

    Args:
        state: A state in the `Playing` phase, or an `Ending`.
        seat: Any seat.

    Returns:
        The seat's total, with its `tricks_won` included.

    Raises:
        ValueError: For a state in any other phase.

    >>> import threetwofive as ttf
    >>> from threetwofive.solver import guaranteed
    >>> state = ttf.advance(ttf.new_game(), seed=7)
    >>> state = ttf.apply(state, ttf.NameTrump(ttf.Seat.B, ttf.Suit.SPADES))
    >>> {seat: guaranteed(state, seat) for seat in ttf.Seat}
    {Seat.A: 4, Seat.B: 3, Seat.C: 0}
    """
    problem = Problem(_ending(state), instance(seat, Seat, "seat"))
    return state.tricks_won[seat] + problem.tricks()


def _ending(state: State | Ending) -> Ending:
    if not isinstance(state, State | Ending):
        raise TypeError(f"state must be a State or an Ending, not {show(state)}")
    return state if isinstance(state, Ending) else Ending.of(state)
