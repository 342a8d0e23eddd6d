"""Hypothesis strategies, for testing your own code against every phase and house rule.

They need the `testing` extra.
"""

import random
from collections.abc import Iterator
from itertools import takewhile
from typing import get_args

from ._game.chance import advance
from ._game.engine import apply
from ._game.legality import legal_moves, why_illegal
from ._game.starting import new_game
from ._game.state import State
from ._game.views import view_for
from ._laws.pulling import may_settle
from ._model.actions import Deal, Extend, HostAction, Resign, Stop, Tally
from ._model.cards import DECK, HAND_SIZE, Card
from ._model.checks import instance
from ._model.errors import show
from ._model.rules import (
    ContractRule,
    GiveBackRule,
    PullOrder,
    PullRule,
    Rules,
    Scoring,
    Sevens,
    TrumpCall,
)
from ._model.seats import SEATS, Seat
from ._model.view import View
from .phases import Dealing, Drawing, Finished, GivingBack, Phase, Pulling, Settling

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
    """Generate any of the 30 cards.

    >>> from hypothesis import find
    >>> from threetwofive import testing
    >>> find(testing.cards(), lambda card: card.rank.value == 7)
    Card.parse('7S')
    """
    return st.sampled_from(DECK)


def rules() -> st.SearchStrategy[Rules]:
    """Generate any mix of house rules, for a game of up to four rounds.

    >>> from hypothesis import find
    >>> from threetwofive import testing
    >>> find(testing.rules(), lambda rules: rules.rounds > 2).rounds
    3
    """
    return st.builds(
        Rules,
        rounds=st.integers(1, _ROUNDS),
        target=st.none() | st.integers(1, 15),
        scoring=st.sampled_from(Scoring),
        trump_call=st.sampled_from(TrumpCall),
        sevens=st.sampled_from(Sevens),
        pulling=st.sampled_from(PullRule),
        give_back=st.sampled_from(GiveBackRule),
        contracts=st.sampled_from(ContractRule),
        pull_order=st.sampled_from(PullOrder),
    )


def deals() -> st.SearchStrategy[Deal]:
    """Generate any deal.

    >>> from hypothesis import find
    >>> from threetwofive import Seat, testing
    >>> print(*find(testing.deals(), lambda deal: True).hands[Seat.A])
    AS KS QS JS 10S 9S 8S 7S AH KH
    """
    return st.permutations(DECK).map(
        lambda deck: Deal({Seat.A: deck[:10], Seat.B: deck[10:20], Seat.C: deck[20:]})
    )


def states(
    *,
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    phase: type[Phase] | None = None,
    host_actions: bool = False,
) -> st.SearchStrategy[State]:
    """Generate states reached by random play. Each phase is about as likely as another.

    Play stops after four rounds, unless `Finished` is asked for.

    Args:
        rules: The rules to play by, or a strategy for them. Left out, they vary.
        phase: A phase's class, to get only states in that phase.
        host_actions: Whether the games may also be resigned from, stopped, extended and tallied.

    Raises:
        ValueError: If the rules never lead to that phase.

    >>> from hypothesis import find
    >>> from threetwofive import phases, testing
    >>> find(testing.states(phase=phases.NamingTrump), lambda state: True)
    <State: round 1, revision 1, NamingTrump, B to move>
    """
    return _states(rules, phase, to_move=False, host_actions=host_actions)


def views(
    *,
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    phase: type[Phase] | None = None,
    to_move: bool = False,
    host_actions: bool = False,
) -> st.SearchStrategy[View]:
    """Generate views of such states, for any seat or a spectator.

    Args:
        rules: As for `states`.
        phase: As for `states`.
        to_move: Whether to give only the views of a seat that is to move, as a bot gets them.
        host_actions: As for `states`.

    Raises:
        ValueError: If the options rule out that phase.

    >>> from hypothesis import find
    >>> from threetwofive import phases, testing
    >>> find(testing.views(phase=phases.Playing, to_move=True), lambda view: True).phase
    Playing(trump=Suit.CLUBS, current_trick=())
    """
    found = _states(
        rules, phase, to_move=instance(to_move, bool, "to_move"), host_actions=host_actions
    )
    if to_move:
        return found.map(lambda state: view_for(state, state.turn))
    return st.builds(view_for, found, st.sampled_from([*SEATS, None]))


def _states(
    given: Rules | st.SearchStrategy[Rules] | None,
    phase: type[Phase] | None,
    *,
    to_move: bool,
    host_actions: bool,
) -> st.SearchStrategy[State]:
    if phase is not None and phase not in get_args(Phase):
        raise TypeError(f"phase must be a phase's class, such as Playing, not {show(phase)}")
    wanted = [phase] if phase else [*get_args(Phase)]
    if to_move:
        wanted = [kind for kind in wanted if kind not in (Dealing, Drawing, Finished)]
    if given is None or isinstance(given, st.SearchStrategy):
        any_rules = rules() if given is None else given
    else:
        any_rules = st.just(instance(given, Rules, "rules"))
        wanted = [kind for kind in wanted if _may_occur(kind, given, host_actions)]
        if phase is None and given.rounds > _ROUNDS and not host_actions:
            wanted = [kind for kind in wanted if kind is not Finished]
    if not wanted:
        raise ValueError("that phase never occurs with these options")
    return _in_one_of(
        wanted, any_rules, phase is Finished, instance(host_actions, bool, "host_actions")
    )


def _may_occur(phase: type[Phase], rules: Rules, can_extend: bool) -> bool:
    if phase not in (Settling, Pulling, Drawing, GivingBack):
        return True
    has_debts = (rules.rounds > 1 or can_extend) and rules.pulling is not PullRule.NONE
    return has_debts and (phase is not Settling or may_settle(rules))


@st.composite
def _in_one_of(
    draw: st.DrawFn,
    wanted: list[type[Phase]],
    any_rules: st.SearchStrategy[Rules],
    at_any_length: bool,
    host_actions: bool,
) -> State:
    # The phase is drawn first, since most games never reach the rare ones.
    phase = draw(st.sampled_from(wanted))
    for _ in range(_TRIES):
        if not _may_occur(phase, rules := draw(any_rules), host_actions):
            continue
        first = new_game(rules, dealer=draw(st.sampled_from(SEATS)))
        game = _random_game(first, draw(st.integers(0, 2**32)), host_actions)
        played = takewhile(lambda state: at_any_length or state.round_number <= _ROUNDS, game)
        if found := [state for state in played if isinstance(state.phase, phase)]:
            return draw(st.sampled_from(found))
    return reject()


def _random_game(state: State, seed: int, host_actions: bool) -> Iterator[State]:
    rng = random.Random(seed)
    while True:
        yield state
        if host_actions and (action := _host_action(state, rng)) and not why_illegal(state, action):
            state = apply(state, action)
        elif state.is_over:
            return
        elif moves := legal_moves(state):
            state = apply(state, rng.choice(moves))
        else:
            state = advance(state, seed=seed)


def _host_action(state: State, rng: random.Random) -> HostAction | None:
    """Return a host action now and then, rarely enough that most games reach later rounds."""
    if state.is_over:
        return Extend(rng.randint(1, 2)) if rng.random() < 0.5 else None
    if isinstance(state.phase, Dealing) and rng.random() < 0.3:
        winners = rng.choices(SEATS, k=HAND_SIZE)
        paid = [debt for debt in state.debts if may_settle(state.rules) and rng.random() < 0.5]
        return Tally({seat: winners.count(seat) for seat in SEATS}, paid_in_tricks=paid)
    if rng.random() < 0.015:
        return Stop() if rng.random() < 0.4 else Resign(rng.choice(SEATS))
    return None
