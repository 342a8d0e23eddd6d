"""JSON for clients: views, events and errors go out, and moves come in.

These functions take and return plain values, which `json.dumps` and `json.loads` turn into text
and back. Nothing here can write a `State`, a `Deal` or a `Draw`.
"""

from typing import Any

from ._formats.layout import Request
from ._formats.reading import STRICT, TOLERANT, under
from ._formats.schemas import wire_schema
from ._formats.writing import write_object
from ._game.engine import apply
from ._game.legality import legal_moves, why_illegal
from ._game.state import State
from ._laws.secrecy import View
from ._model.actions import GiveBack, Move, Play
from ._model.checks import instance
from ._model.errors import ParseError, show
from ._model.refusals import IllegalActionError
from ._model.rules import Rules
from ._model.seats import Seat
from .events import Event
from .phases import GivingBack, Playing

__all__ = [
    "apply_json",
    "event_from_json",
    "move_from_json",
    "rules_from_json",
    "schema",
    "to_json",
    "view_from_json",
]


def to_json(value: View | Event | Move | IllegalActionError | ParseError) -> dict[str, Any]:
    """Return `value` as a JSON object.

    A view also gets its `legal_moves`, and `refused`: the reason against each other card that
    the seat might try to play or give back.

    Raises:
        TypeError: For a `State`, a `Deal` or a `Draw`, which hold secrets.

    >>> wire.to_json(Play(Seat.B, Card.parse("AS")))
    {'type': 'play', 'seat': 'B', 'card': 'AS'}
    """
    if isinstance(value, View):
        moves = [write_object(move) for move in legal_moves(value)]
        return write_object(value) | {"legal_moves": moves, "refused": _refused(value)}
    if isinstance(value, IllegalActionError):
        return {"reason": value.reason.value, "message": str(value)}
    if isinstance(value, ParseError):
        return {"reason": "malformed", "message": str(value), "path": list(value.path)}
    if isinstance(value, Event | Move):
        return write_object(value)
    raise TypeError(
        f"only a view, an event, a move or an error goes on the wire, not {show(value)}; "
        "use view_for and events_for"
    )


def move_from_json(data: object, *, seat: Seat) -> Move:
    """Read a move that a client sent.

    Args:
        data: Any JSON value.
        seat: Who really sent it, as your server knows from the connection.

    Raises:
        ParseError: Unless `data` is a move by that seat.

    >>> wire.move_from_json({"type": "waive", "seat": "A"}, seat=Seat.B)
    Traceback (most recent call last):
    threetwofive.ParseError: seat: B cannot move for A.
    """
    instance(seat, Seat, "seat")
    return _sent_by(seat, STRICT.read(Move, data))


def apply_json(state: State, /, data: object, *, seat: Seat) -> State:
    """Return the state after a client's request. Send any error to that client alone.

    Args:
        state: The game.
        data: Any JSON value. A good one is `{"revision": 17, "move": {...}}`.
        seat: Who really sent it, as your server knows from the connection.

    Raises:
        ParseError: Unless `data` holds a revision and a move by that seat.
        IllegalActionError: If the move is refused, or the revision is not the state's.

    >>> request = {"revision": 1, "move": {"type": "name_trump", "seat": "B", "suit": "H"}}
    >>> wire.apply_json(advance(new_game()), request, seat=Seat.B).trump
    Suit.HEARTS
    """
    instance(state, State, "state")
    instance(seat, Seat, "seat")
    request: Request = STRICT.read(Request, data)
    move = under("move", lambda move: _sent_by(seat, move), request.move)
    return apply(state, move, revision=request.revision)


def rules_from_json(data: object) -> Rules:
    """Read the rules that a client asks for, as in a lobby. One left out takes its default.

    Raises:
        ParseError: Unless `data` is an object of known rules and their values.

    >>> wire.rules_from_json({"sevens": "spade_high"}).sevens
    Sevens.SPADE_HIGH
    """
    rules: Rules = STRICT.read(Rules, data)
    return rules


def view_from_json(data: object) -> View:
    """Read a view, as a client written in Python would. Unknown keys are ignored.

    This checks the shape. `sample_state` tells whether any game could have produced the view.

    Raises:
        ParseError: Unless `data` is shaped like a view.
    """
    view: View = TOLERANT.read(View, data)
    return view


def event_from_json(data: object) -> Event:
    """Read an event. Unknown keys are ignored.

    Raises:
        ParseError: Unless `data` is an event.
    """
    event: Event = TOLERANT.read(Event, data)
    return event


def schema() -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of any message.

    To check one kind only, refer to `view`, `event`, `move`, `request` or `error` in its `$defs`.
    """
    return wire_schema()


def _sent_by(seat: Seat, move: Move) -> Move:
    if move.seat is not seat:
        raise ParseError(f"{seat} cannot move for {move.seat}.", ["seat"])
    return move


def _refused(view: View) -> dict[str, str]:
    seat = view.seat
    if seat is None or seat is not view.turn or not isinstance(view.phase, Playing | GivingBack):
        return {}
    move = Play if isinstance(view.phase, Playing) else GiveBack
    refusals = {card: why_illegal(view, move(seat, card)) for card in view.hand}
    return {str(card): refusal.reason.value for card, refusal in refusals.items() if refusal}
