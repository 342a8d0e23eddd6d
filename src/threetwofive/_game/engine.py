"""The one step that moves a game on."""

from collections.abc import Iterable, Mapping, Set
from typing import SupportsIndex

from .._model.actions import Action, Play
from .._model.checks import instance, integer
from .._model.errors import show
from .._model.illegal_actions import IllegalActionError, Reason
from .legality import check_action, refusal_of, refused
from .state import State
from .transitions import after, after_play


def apply(state: State, /, action: Action, *, revision: SupportsIndex | None = None) -> State:
    """Return the state after `action`. The given state stays as it was.

    Args:
        state: The game.
        action: A player's move, a deal or a draw, or a `HostAction`.
        revision: The revision that the sender was looking at. If you pass it, a double click or a
            late message is refused, and is not played as the next move.

    Raises:
        IllegalActionError: If the rules forbid the action, or the revision is not the state's.

    >>> import threetwofive as ttf
    >>> state = ttf.advance(ttf.new_game(), seed=7)
    >>> ttf.apply(state, ttf.NameTrump(ttf.Seat.B, ttf.Suit.HEARTS))
    <State: round 1, revision 2, Playing, B to move>
    """
    # A shortcut for the commonest action: the state already knows which cards are playable.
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
        raise refused(state, action, Reason.STALE_REVISION).error()
    if refusal := refusal_of(state, action):
        raise refusal.error()
    return after(state, action)


def replay(state: State, /, actions: Iterable[Action]) -> State:
    """Return the state after each of `actions` in turn.

    Args:
        state: The game.
        actions: Any actions, in order.

    Raises:
        IllegalActionError: For the first action that is refused, with its `index` set.

    >>> import threetwofive as ttf
    >>> from threetwofive.notation import parse_action
    >>> state = ttf.advance(ttf.new_game(), seed=7)
    >>> ttf.replay(state, map(parse_action, ["B trump S", "B play JS"]))
    <State: round 1, revision 3, Playing, C to move>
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
