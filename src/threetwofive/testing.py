"""Hypothesis strategies, for testing your own code against every phase and house rule.

They need the `testing` extra.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from typing import get_args

from ._game.chance import advance
from ._game.engine import apply, new_game
from ._game.legality import legal_moves
from ._game.state import State
from ._game.views import View, view_for
from ._model.actions import Deal
from ._model.cards import DECK, Card
from ._model.checks import instance
from ._model.errors import show
from ._model.rules import GiveBackRule, PullRule, Rules, Scoring, Sevens, TrumpCall
from ._model.seats import SEATS, Seat
from .phases import Finished, Phase

try:
    from hypothesis import reject
    from hypothesis import strategies as st
except ImportError as _error:
    raise ImportError(
        "threetwofive.testing needs Hypothesis: install threetwofive with its [testing] extra"
    ) from _error

__all__ = ["cards", "deals", "rules", "states", "views"]

_ROUNDS = 4
# Some phases need a rare pair of rules, and Hypothesis gives up on a filter that mostly fails.
_TRIES = 25


def cards() -> st.SearchStrategy[Card]:
    """Generate any of the 30 cards."""
    return st.sampled_from(DECK)


def rules() -> st.SearchStrategy[Rules]:
    """Generate any mix of house rules, for a game of up to four rounds."""
    return st.builds(
        Rules,
        rounds=st.integers(1, _ROUNDS),
        target=st.none() | st.integers(1, 15),
        scoring=st.sampled_from(Scoring),
        trump_call=st.sampled_from(TrumpCall),
        sevens=st.sampled_from(Sevens),
        pulling=st.sampled_from(PullRule),
        give_back=st.sampled_from(GiveBackRule),
    )


_ANY_RULES = rules()


def deals() -> st.SearchStrategy[Deal]:
    """Generate any deal."""
    return st.permutations(DECK).map(
        lambda deck: Deal({Seat.A: deck[:10], Seat.B: deck[10:20], Seat.C: deck[20:]})
    )


def states(
    *, rules: Rules | st.SearchStrategy[Rules] | None = None, phase: type[Phase] | None = None
) -> st.SearchStrategy[State]:
    """Generate states reached by random play, with rare phases as likely as common ones.

    Play stops after four rounds, unless `Finished` is asked for.

    Args:
        rules: The rules to play by, or a strategy for them. Left out, they vary.
        phase: A phase's class, to get only states in that phase.
    """
    return _states(_rules_from(rules), _checked(phase), to_move=False)


def views(
    *,
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    phase: type[Phase] | None = None,
    to_move: bool = False,
) -> st.SearchStrategy[View]:
    """Generate views of such states, for any seat or a spectator.

    Args:
        rules: As for `states`.
        phase: As for `states`.
        to_move: Whether to give only the views of a seat that is to move, as a bot gets them.
    """
    found = _states(_rules_from(rules), _checked(phase), instance(to_move, bool, "to_move"))
    if to_move:
        return found.map(lambda state: view_for(state, state.turn))
    return st.builds(view_for, found, st.sampled_from([*SEATS, None]))


def _rules_from(given: Rules | st.SearchStrategy[Rules] | None) -> st.SearchStrategy[Rules]:
    if isinstance(given, st.SearchStrategy):
        return given
    return _ANY_RULES if given is None else st.just(instance(given, Rules, "rules"))


def _checked(phase: type[Phase] | None) -> type[Phase] | None:
    if phase is not None and phase not in get_args(Phase):
        raise TypeError(f"phase must be a phase's class, such as Playing, not {show(phase)}")
    return phase


@st.composite
def _states(
    draw: st.DrawFn, any_rules: st.SearchStrategy[Rules], phase: type[Phase] | None, to_move: bool
) -> State:
    for _ in range(_TRIES):
        first = new_game(draw(any_rules), dealer=draw(st.sampled_from(SEATS)))
        by_phase = defaultdict(list)
        for state in _random_game(first, draw(st.integers(0, 2**32))):
            if state.round_number > _ROUNDS and phase is not Finished:
                break
            if phase in (None, type(state.phase)) and (state.turn or not to_move):
                by_phase[type(state.phase)].append(state)
        if by_phase:
            return draw(st.sampled_from(draw(st.sampled_from([*by_phase.values()]))))
    return reject()


def _random_game(state: State, seed: int) -> Iterator[State]:
    choose = random.Random(seed).choice
    yield state
    while not state.is_over:
        moves = legal_moves(state)
        state = apply(state, choose(moves)) if moves else advance(state, seed=seed)
        yield state
