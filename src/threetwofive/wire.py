"""JSON for clients. A server sends updates, advice and errors, and receives moves and requests.

These functions take and return plain values, ready for `json.dumps` or fresh from `json.loads`.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, final

import attrs

from ._game.engine import apply
from ._game.legality import refused
from ._game.state import State
from ._json.layout import MoveRequest
from ._json.reading import STRICT, TOLERANT
from ._json.schemas import wire_schema
from ._json.updates import write_update
from ._json.writing import Report, write_counts, write_error, write_fields, write_report, write_view
from ._model.actions import Move
from ._model.advice import Advice, Remark
from ._model.checks import counts, instance
from ._model.debts import Debt, Exchange
from ._model.errors import ParseError, ThreeTwoFiveError, show
from ._model.illegal_actions import IllegalActionError, Reason
from ._model.notices import Notice
from ._model.outcomes import RoundResult, Trick
from ._model.requests import Proposal, RefusedError
from ._model.rules import Rules
from ._model.seats import Seat
from ._model.updates import Player, Update
from ._model.view import View
from .events import Event
from .words import Narrator
from .words._reading.misreadings import WrongSeatError

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler
    from pydantic_core import CoreSchema

__all__ = [
    "AsJson",
    "apply_json",
    "event_from_json",
    "move_from_json",
    "rules_from_json",
    "schema",
    "to_json",
    "update_from_json",
    "view_from_json",
]


def to_json(
    value: Update
    | Player
    | View
    | Event
    | Notice
    | Proposal
    | Move
    | Rules
    | Trick
    | Debt
    | Exchange
    | RoundResult
    | Mapping[Seat, int]
    | Advice
    | Remark
    | ThreeTwoFiveError,
    *,
    narrator: Narrator | None = None,
) -> dict[str, Any]:
    """Return `value` as a JSON object.

    Args:
        value: What to send. A mapping must hold an integer for each seat, as `State.scores` does.
        narrator: The narrator of the player who will read it. It adds sentences to show.

    Raises:
        TypeError: For a `State`, a `Table`, a `Deal` or a `Draw`, which hold secrets, and for a
            `HostAction`.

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
    if isinstance(value, Update):
        return write_update(value, narrator)
    if isinstance(value, View):
        return write_view(value, narrator)
    if isinstance(value, IllegalActionError | ParseError | RefusedError):
        return write_error(value, narrator)
    if isinstance(value, Report):
        return write_report(value, narrator)
    if isinstance(value, Move | Player | Rules | Trick | Debt | Exchange | RoundResult):
        return write_fields(value)
    if isinstance(value, Mapping):
        return write_counts(counts(value, "value"))
    raise TypeError(f"{show(value)} does not go on the wire; use view_for and events_for")


def move_from_json(data: object, *, seat: Seat) -> Move:
    """Read a move that a client sent.

    Args:
        data: Any JSON value.
        seat: The sender's seat. Take it from the connection, not from the message.

    Raises:
        ParseError: If `data` is not a move by that seat.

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
    return _sent_by(seat, STRICT.read(Move, data), ["seat"])


def apply_json(state: State, /, data: object, *, seat: Seat) -> State:
    """Return the state after a client's request. Send any error to that client alone.

    Args:
        state: The game.
        data: Any JSON value. A valid request is `{"revision": 17, "move": {...}}`.
        seat: The sender's seat. Take it from the connection, not from the message.

    Raises:
        ParseError: If `data` is not a request with a move by that seat.
        IllegalActionError: If the move is refused, the revision is not the state's, or the seat
            has resigned.

    >>> import threetwofive as ttf
    >>> from threetwofive import wire
    >>> request = {"revision": 1, "move": {"type": "name_trump", "seat": "B", "suit": "H"}}
    >>> wire.apply_json(ttf.advance(ttf.new_game()), request, seat=ttf.Seat.B).trump
    Suit.HEARTS
    """
    instance(state, State, "state")
    instance(seat, Seat, "seat")
    request: MoveRequest = STRICT.read(MoveRequest, data)
    move = _sent_by(seat, request.move, ["move", "seat"])
    # This comes first: any other refusal could describe a hand that a bot now plays.
    if seat in state.resigned:
        raise refused(state, move, Reason.ALREADY_RESIGNED).error()
    return apply(state, move, revision=request.revision)


def rules_from_json(data: object) -> Rules:
    """Read the rules that a client asks for. A rule that is left out takes its default.

    Args:
        data: Any JSON value.

    Raises:
        ParseError: If `data` is not an object, or has an unknown rule or value.

    >>> from threetwofive import wire
    >>> wire.rules_from_json({"sevens": "spade_high"}).sevens
    Sevens.SPADE_HIGH
    """
    rules: Rules = STRICT.read(Rules, data)
    return rules


def update_from_json(data: object) -> Update:
    """Read what a hosted table sent, for a client written in Python.

    Args:
        data: Any JSON value.

    Raises:
        ParseError: If `data` is not an update.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting, wire
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> sent = wire.to_json(hosting.start(ttf.Rules(), players, now=0).update(None, now=0))
    >>> wire.update_from_json(sent).awaited
    (Seat.A, Seat.B, Seat.C)
    """
    update: Update = TOLERANT.read(Update, data)
    return update


def view_from_json(data: object) -> View:
    """Read a view, for a client written in Python.

    This validates each field by itself. `sample_state` checks that a game could have produced the
    view.

    Args:
        data: Any JSON value.

    Raises:
        ParseError: If `data` is not a view.

    >>> import threetwofive as ttf
    >>> from threetwofive import wire
    >>> sent = wire.to_json(ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.A))
    >>> print(*wire.view_from_json(sent).hand)
    AS QS QH AD JD 9D 8D AC QC 10C
    """
    view: View = TOLERANT.read(View, data)
    return view


def event_from_json(data: object) -> Event:
    """Read an event, for a client written in Python.

    Args:
        data: Any JSON value.

    Raises:
        ParseError: If `data` is not an event.

    >>> from threetwofive import wire
    >>> wire.event_from_json({"type": "played", "revision": 3, "seat": "B", "card": "JS"})
    Played(revision=3, seat=Seat.B, card=Card.parse('JS'))
    """
    event: Event = TOLERANT.read(Event, data)
    return event


def schema() -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of any message.

    Its `$defs` have a schema for each kind of message, such as `update` and `stamped_move`.

    >>> from threetwofive import wire
    >>> wire.schema()["$defs"]["stamped_move"]["required"]
    ['stamp', 'move']
    """
    return wire_schema()


@final
@attrs.frozen
class AsJson:
    """Marks a pydantic field that holds one of the library's values, in the wire format.

    The field accepts the value or its JSON, serializes to JSON, and has a JSON Schema for FastAPI
    to publish. Its type may be a `Card`, a `Seat`, a `Suit`, a `Phase`, or anything but an error
    that `to_json` takes. Any other type, such as `State`, raises `TypeError`.

    >>> from typing import Annotated
    >>> import pydantic
    >>> import threetwofive as ttf
    >>> from threetwofive import wire
    >>> class Turn(pydantic.BaseModel):
    ...     move: Annotated[ttf.Move, wire.AsJson()]
    >>> Turn.model_validate_json('{"move": {"type": "waive", "seat": "A"}}')
    Turn(move=Waive(seat=Seat.A))
    """

    def __get_pydantic_core_schema__(
        self, source: object, handler: "GetCoreSchemaHandler"
    ) -> "CoreSchema":
        from ._json.pydantic_fields import field_schema

        return field_schema(source, handler)


def _sent_by(seat: Seat, move: Move, path: list[str]) -> Move:
    if move.seat is not seat:
        error = WrongSeatError(f"{seat} cannot move for {move.seat}.", path)
        error.sender, error.mover = seat, move.seat
        raise error
    return move
