"""What goes out to a client: a value's own fields, and what saves the client working it out."""

from typing import Any

from .._advice import Advice, Remark
from .._game.legality import legal_moves, why_illegal
from .._model.actions import GiveBack, Play
from .._model.errors import ParseError
from .._model.refusals import IllegalActionError
from .._model.view import View
from ..events import Event
from ..phases import GivingBack, Playing
from ..words import Narrator
from .writing import write_object


def write_view(view: View, narrator: Narrator | None) -> dict[str, Any]:
    """Return a view with its legal moves and refused cards, and with a narrator their words."""
    moves, refused = legal_moves(view), _refused(view)
    data = write_object(view) | {
        "legal_moves": [write_object(move) for move in moves],
        "refused": {card: error.reason.value for card, error in refused.items()},
    }
    if narrator:
        data["words"] = {
            "prompt": narrator.prompt(view),
            "moves": [
                {"label": narrator.label(move, view), "effect": narrator.effect(move, view)}
                for move in moves
            ],
            "refused": {card: narrator.refusal(error) for card, error in refused.items()},
        }
    return data


def write_error(
    error: IllegalActionError | ParseError, narrator: Narrator | None
) -> dict[str, Any]:
    """Return an error's code and message, and the path to a malformed part."""
    message = narrator.refusal(error) if narrator else str(error)
    if isinstance(error, ParseError):
        return {"reason": "malformed", "message": message, "path": list(error.path)}
    return {"reason": error.reason.value, "message": message}


def write_report(value: Event | Advice | Remark, narrator: Narrator | None) -> dict[str, Any]:
    """Return an event, an advice or a remark, and with a narrator its text."""
    data = write_object(value)
    if isinstance(value, Remark):
        data["is_mistake"] = value.is_mistake
    if narrator:
        data["text"] = _text(value, narrator)
    return data


def _text(value: Event | Advice | Remark, narrator: Narrator) -> str:
    if isinstance(value, Advice):
        return narrator.advice(value)
    if isinstance(value, Remark):
        return narrator.remark(value)
    return narrator.event(value)


def _refused(view: View) -> dict[str, IllegalActionError]:
    seat = view.seat
    if seat is None or seat is not view.turn or not isinstance(view.phase, Playing | GivingBack):
        return {}
    move = Play if isinstance(view.phase, Playing) else GiveBack
    errors = {str(card): why_illegal(view, move(seat, card)) for card in view.hand}
    return {card: error for card, error in errors.items() if error}
