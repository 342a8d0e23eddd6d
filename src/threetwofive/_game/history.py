"""Going back through a game: undo, and pickles."""

import copyreg
from collections.abc import Iterator
from itertools import islice
from typing import SupportsIndex

from .._model.actions import Action
from .._model.checks import instance, integer
from .._model.outcomes import RoundResult
from .._model.rules import Rules
from .._model.seats import Seat
from .engine import replay
from .starting import begin
from .state import State


def rewind(state: State, /, revision: SupportsIndex) -> State:
    """Return the state as it was at `revision`. Use it to step through a game.

    To let players take back a move, use `hosting`, which knows when an undo is fair.

    Args:
        state: The game.
        revision: How many of its actions to keep.

    Raises:
        ValueError: Unless `revision` is from 0 to the state's own.

    >>> import threetwofive as ttf
    >>> state = ttf.advance(ttf.new_game(), seed=7)
    >>> ttf.rewind(ttf.apply(state, ttf.legal_moves(state)[0]), 1)
    <State: round 1, revision 1, NamingTrump, B to move>
    """
    latest = instance(state, State, "state").revision
    steps = latest - integer(revision, "revision", 0, latest)
    return next(islice(state._back(), steps, None))


def steps_back(state: State) -> Iterator[tuple[State, Action]]:
    """Yield each action with the state that it was applied to, the latest first."""
    while state._previous and state._action:
        yield state._previous, state._action
        state = state._previous


def _pickled(state: State) -> tuple[object, tuple[object, ...]]:
    first = rewind(state, 0)
    return _unpickled, (first.rules, first.dealer, first.results, state.history)


def _unpickled(
    rules: Rules, dealer: Seat, results: tuple[RoundResult, ...], history: tuple[Action, ...]
) -> State:
    return replay(begin(rules, dealer, results), history)


# Pickling the chain of earlier states would overflow the stack, so pickle the list of actions.
copyreg.pickle(State, _pickled)  # type: ignore[arg-type]
