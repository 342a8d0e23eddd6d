"""What an error tells a programmer: the player's sentence in English, and advice about the API.

Most programs never read one, so the sentences are imported only when they are asked for.
"""

from .._model.refusals import Refusal
from .._model.seats import Seat
from ..phases import Dealing, Drawing, Phase


def awaited(phase: Phase, turn: Seat | None) -> str:
    """Say what the game is waiting for."""
    from .reasons import waiting
    from .voice import Voice

    return waiting(Voice(), phase, turn) + _advice(phase)


def message(refusal: Refusal) -> str:
    """Return the text of an `IllegalActionError`."""
    from .reasons import refused
    from .voice import Voice

    return refused(Voice(), refusal, _advice(refusal.phase))


def _advice(phase: Phase) -> str:
    return " (call advance)" if isinstance(phase, Dealing | Drawing) else ""
