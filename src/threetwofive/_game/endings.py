"""Why a game ended, and how the seats are placed. States and views give the same answers."""

from collections.abc import Mapping

from .._laws.scoring import end_reason, places_of
from .._model.outcomes import EndReason
from .._model.seats import Seat
from .._model.view import View
from .legality import state_or_view
from .state import State


def why_over(at: State | View, /) -> EndReason | None:
    """Return why the game ended, or `None` if it has not.

    Args:
        at: A state, or the view of any seat or of a spectator.

    >>> import threetwofive as ttf
    >>> ttf.why_over(ttf.apply(ttf.new_game(), ttf.Stop()))
    EndReason.STOPPED
    """
    if not state_or_view(at).is_over:
        return None
    return end_reason(len(at.results), at.scores, at.resigned, at.rules)


def places(at: State | View, /) -> Mapping[Seat, int]:
    """Return each seat's place by its score so far: 1, 2 and 3, or 1, 1 and 3 in a tie.

    A seat that has resigned is placed after every seat that has not. To credit a win, use
    `State.winners`, which is empty if the game was stopped before any round was finished.

    Args:
        at: A state, or the view of any seat or of a spectator.

    >>> import threetwofive as ttf
    >>> A, B, C = ttf.Seat
    >>> ttf.places(ttf.apply(ttf.new_game(), ttf.Tally({A: 4, B: 4, C: 2})))
    {Seat.A: 1, Seat.B: 1, Seat.C: 3}
    """
    return places_of(state_or_view(at).scores, at.resigned)
