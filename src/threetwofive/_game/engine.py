"""Starting a game, and moving it forwards and back."""

import copyreg
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import SupportsIndex

from .._laws.pulling import may_settle, settle_in_tricks
from .._model.actions import Action, Play
from .._model.checks import instance, integer, sequence
from .._model.errors import show
from .._model.outcomes import RoundResult
from .._model.refusals import IllegalActionError, Reason
from .._model.rules import Rules
from .._model.seats import Seat
from ..phases import Finished
from .legality import check_action, why_illegal
from .rounds import Round, changed, first_round, reckon, round_after
from .state import State
from .transitions import after, after_play, start


def new_game(rules: Rules = Rules(), *, dealer: Seat = Seat.A) -> State:
    """Return a game that is waiting for its first deal.

    Args:
        rules: The rules to play by.
        dealer: The first dealer, whom `draw_for_dealer` can pick.

    >>> new_game()
    <State: round 1, revision 0, Dealing>
    """
    return start(first_round(instance(rules, Rules, "rules"), instance(dealer, Seat, "dealer")))


def resume(rules: Rules, results: Iterable[RoundResult]) -> State:
    """Return a game that carries on from a score sheet, at revision 0.

    Args:
        rules: The rules to play by.
        results: One round or more, from the first. `score_round` makes each line.

    Raises:
        ValueError: If no game under these rules could have produced the sheet.

    >>> state = resume(Rules(), [score_round(Seat.A, {Seat.A: 4, Seat.B: 4, Seat.C: 2})])
    >>> state.round_number, state.dealer, len(state.debts)
    (2, Seat.B, 2)
    """
    instance(rules, Rules, "rules")
    sheet = sequence(results, RoundResult, "results")
    if not sheet:
        raise ValueError("results must hold at least one round; use new_game to start afresh")
    round_ = first_round(rules, sheet[0].dealer)
    for number, result in enumerate(sheet, 1):
        if fault := _sheet_fault(round_, result):
            raise ValueError(f"round {number} {fault}")
        round_ = round_after(changed(round_, contracts=result.contracts), result.tricks_won, None)
    return start(round_)


def _sheet_fault(round_: Round, result: RoundResult) -> str | None:
    if isinstance(round_.phase, Finished):
        return "comes after the end of the game"
    if result.dealer is not round_.dealer:
        return f"must be dealt by {round_.dealer}, not {result.dealer}"
    possible: list[Mapping[Seat, int]] = [round_.contracts]
    if may_settle(round_.rules):
        for debt in round_.debts:
            possible += [settle_in_tricks(contracts, debt) for contracts in possible]
    if result.contracts not in possible:
        return f"must have the contracts {' or '.join(map(str, possible))}, not {result.contracts}"
    scored, _ = reckon(round_.rules, result.dealer, result.contracts, result.tricks_won)
    if result.points != scored.points:
        return f"must have the points {scored.points}, not {result.points}"
    return None


def apply(state: State, /, action: Action, *, revision: SupportsIndex | None = None) -> State:
    """Return the state after `action`. The given state stays as it was.

    Args:
        state: The game.
        action: A move, or a deal or a draw.
        revision: The revision that the sender was looking at. Give it, and a double click or a
            late message cannot be taken for the next move.

    Raises:
        IllegalActionError: If the rules forbid the action, or the revision is not the state's.

    >>> apply(advance(new_game(), seed=7), NameTrump(Seat.B, Suit.HEARTS))
    <State: round 1, revision 2, Playing, B to move>
    """
    # Most actions are legal plays, and the state already holds the law's verdict on those.
    if (
        revision is None
        and type(state) is State
        and type(action) is Play
        and action.seat is state.turn
        and action.card._bit & state._playable
    ):
        return after_play(state, action)
    instance(state, State, "state")
    check_action(action)
    if revision is not None and integer(revision, "revision") != state.revision:
        message = "That was meant for another moment of the game. Look at the table again."
        raise IllegalActionError(message, Reason.STALE_REVISION, action)
    if refusal := why_illegal(state, action):
        raise refusal
    return after(state, action)


def replay(state: State, /, actions: Iterable[Action]) -> State:
    """Return the state after each of `actions` in turn.

    Raises:
        IllegalActionError: For the first action that is refused, with its `index` set.

    >>> state = advance(new_game(), seed=7)
    >>> replay(new_game(), state.history) == state
    True
    """
    instance(state, State, "state")
    if isinstance(actions, str | bytes | Set | Mapping) or not isinstance(actions, Iterable):
        raise TypeError(f"actions must be actions in order, not {show(actions)}")
    for index, action in enumerate(actions):
        try:
            state = apply(state, action)
        except IllegalActionError as refusal:
            refusal.index = index
            refusal.add_note(f"This is actions[{index}].")
            raise
    return state


def rewind(state: State, /, revision: SupportsIndex) -> State:
    """Return the state as it was at `revision`: an undo.

    Revisions repeat once play goes on, so send every client a fresh view afterwards.

    Raises:
        ValueError: Unless `revision` is from 0 to the state's own.

    >>> rewind(advance(new_game()), 0) == new_game()
    True
    """
    latest = instance(state, State, "state").revision
    steps = latest - integer(revision, "revision", 0, latest)
    return next(islice(state._back(), steps, None))


def begin(rules: Rules, dealer: Seat, results: tuple[RoundResult, ...]) -> State:
    """Start from a score sheet if there is one, and otherwise afresh."""
    return resume(rules, results) if results else new_game(rules, dealer=dealer)


def _pickled(state: State) -> tuple[object, tuple[object, ...]]:
    first = rewind(state, 0)
    return _unpickled, (first.rules, first.dealer, first.results, state.history)


def _unpickled(
    rules: Rules, dealer: Seat, results: tuple[RoundResult, ...], history: tuple[Action, ...]
) -> State:
    return replay(begin(rules, dealer, results), history)


# Pickle would recurse along the chain of earlier states, so it gets the flat history.
copyreg.pickle(State, _pickled)  # type: ignore[arg-type]
