"""JSON for clients: views, events, advice and errors go out, and moves come in.

These functions take and return plain values, which `json.dumps` and `json.loads` turn into text
and back. Nothing here can write a `State`, a `Deal` or a `Draw`.
"""

from typing import Any

from ._advice import Advice, Remark
from ._game.engine import apply
from ._game.state import State
from ._json.layout import Request
from ._json.messages import write_error, write_report, write_view
from ._json.reading import STRICT, TOLERANT, under
from ._json.schemas import wire_schema
from ._json.writing import write_object
from ._model.actions import Move
from ._model.checks import instance
from ._model.errors import ParseError, show
from ._model.refusals import IllegalActionError
from ._model.rules import Rules
from ._model.seats import Seat
from ._model.view import View
from .events import Event
from .words import Narrator

__all__ = [
    "apply_json",
    "event_from_json",
    "move_from_json",
    "rules_from_json",
    "schema",
    "to_json",
    "view_from_json",
]


def to_json(
    value: View | Event | Move | Rules | Advice | Remark | IllegalActionError | ParseError,
    *,
    narrator: Narrator | None = None,
) -> dict[str, Any]:
    """Return `value` as a JSON object.

    A view also gets its `legal_moves`, and `refused`: the reason against each other card that
    the seat might try to play or give back. A remark also gets `is_mistake`.

    Args:
        value: What to send.
        narrator: The narrator of the player who will read it. With one, a view gains `words`, an
            event, an advice or a remark gains `text`, and an error's `message` is the narrator's.

    Raises:
        TypeError: For a `State`, a `Deal` or a `Draw`, which hold secrets.

    >>> import threetwofive as ttf
    >>> from threetwofive import wire, words
    >>> wire.to_json(ttf.Play(ttf.Seat.B, ttf.Card.parse("AS")))
    {'type': 'play', 'seat': 'B', 'card': 'AS'}
    >>> event = ttf.events.Played(revision=3, seat=ttf.Seat.B, card=ttf.Card.parse("AS"))
    >>> wire.to_json(event, narrator=words.Narrator(you=ttf.Seat.B))
    {'type': 'played', 'revision': 3, 'seat': 'B', 'card': 'AS', 'text': 'You play A♠.'}
    """
    if narrator is not None:
        instance(narrator, Narrator, "narrator")
    if isinstance(value, View):
        return write_view(value, narrator)
    if isinstance(value, IllegalActionError | ParseError):
        return write_error(value, narrator)
    if isinstance(value, Event | Advice | Remark):
        return write_report(value, narrator)
    if isinstance(value, Move | Rules):
        return write_object(value)
    raise TypeError(
        "only a view, an event, a move, rules, an advice, a remark or an error goes on the wire, "
        f"not {show(value)}; use view_for and events_for"
    )


def move_from_json(data: object, *, seat: Seat) -> Move:
    """Read a move that a client sent.

    Args:
        data: Any JSON value.
        seat: Who really sent it, as your server knows from the connection.

    Raises:
        ParseError: Unless `data` is a move by that seat.

    >>> import threetwofive as ttf
    >>> from threetwofive import wire
    >>> wire.move_from_json({"type": "waive", "seat": "A"}, seat=ttf.Seat.A)
    Waive(seat=Seat.A)
    >>> try:
    ...     wire.move_from_json({"type": "waive", "seat": "A"}, seat=ttf.Seat.B)
    ... except ttf.ParseError as error:
    ...     print(error)
    seat: B cannot move for A.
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

    >>> import threetwofive as ttf
    >>> from threetwofive import wire
    >>> request = {"revision": 1, "move": {"type": "name_trump", "seat": "B", "suit": "H"}}
    >>> wire.apply_json(ttf.advance(ttf.new_game()), request, seat=ttf.Seat.B).trump
    Suit.HEARTS
    """
    instance(state, State, "state")
    instance(seat, Seat, "seat")
    request: Request = STRICT.read(Request, data)
    move = under("move", lambda move: _sent_by(seat, move), request.move)
    return apply(state, move, revision=request.revision)


def rules_from_json(data: object) -> Rules:
    """Read the rules that a client asks for, as in a lobby. One left out takes its default.

    Args:
        data: Any JSON value.

    Raises:
        ParseError: Unless `data` is an object of known rules and their values.

    >>> from threetwofive import wire
    >>> wire.rules_from_json({"sevens": "spade_high"}).sevens
    Sevens.SPADE_HIGH
    """
    rules: Rules = STRICT.read(Rules, data)
    return rules


def view_from_json(data: object) -> View:
    """Read a view, as a client written in Python would. Unknown keys are ignored.

    This checks the shape. `sample_state` tells whether any game could have produced the view.

    Args:
        data: Any JSON value.

    Raises:
        ParseError: Unless `data` is shaped like a view.

    >>> import threetwofive as ttf
    >>> from threetwofive import wire
    >>> sent = wire.to_json(ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.A))
    >>> print(*wire.view_from_json(sent).hand)
    AS QS QH AD JD 9D 8D AC QC 10C
    """
    view: View = TOLERANT.read(View, data)
    return view


def event_from_json(data: object) -> Event:
    """Read an event. Unknown keys are ignored.

    Args:
        data: Any JSON value.

    Raises:
        ParseError: Unless `data` is an event.

    >>> from threetwofive import wire
    >>> wire.event_from_json({"type": "played", "revision": 3, "seat": "B", "card": "JS"})
    Played(revision=3, seat=Seat.B, card=Card.parse('JS'))
    """
    event: Event = TOLERANT.read(Event, data)
    return event


def schema() -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of any message.

    To check one kind only, refer to `view`, `event`, `move`, `request`, `error`, `rules`, `advice`
    or `remark` in its `$defs`.

    >>> from threetwofive import wire
    >>> wire.schema()["$defs"]["request"]["required"]
    ['revision', 'move']
    """
    return wire_schema()


def _sent_by(seat: Seat, move: Move) -> Move:
    if move.seat is not seat:
        raise ParseError(f"{seat} cannot move for {move.seat}.", ["seat"])
    return move
