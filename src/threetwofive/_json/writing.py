"""Turn the library's values into plain JSON values.

A server writes four views for every move, so this is a hot path. cattrs generates a function for
each class the first time that it is written.
"""

from collections.abc import Callable, Mapping
from enum import Enum
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs
import cattrs
from cattrs.gen import make_dict_unstructure_fn, override

from .._game.legality import legal_moves, refusal_of
from .._model.actions import GiveBack, Play
from .._model.advice import Advice, Remark
from .._model.cards import BY_NAME, Card
from .._model.errors import ParseError
from .._model.illegal_actions import IllegalActionError, Objection
from .._model.notices import Notice
from .._model.requests import Proposal, RefusedError
from .._model.seats import Seat
from .._model.view import View
from ..events import Event
from ..phases import GivingBack, Playing
from .layout import FIELDS, TAGS

if TYPE_CHECKING:
    from ..words import Narrator

# The values that a narrator says in one text.
Report: TypeAlias = Event | Notice | Proposal | Advice | Remark

_CARD_NAMES = tuple(BY_NAME)


def write_fields(value: object) -> dict[str, Any]:
    """Return the JSON object of a value's own fields."""
    data: dict[str, Any] = _CONVERTER.unstructure(value)
    return data


def write_as(kind: object, value: object) -> object:
    """Return the JSON of a value whose annotation is `kind`."""
    return _CONVERTER.unstructure(value, kind)


def write_counts(in_seat_order: Mapping[Seat, int]) -> dict[str, int]:
    """Return the JSON object of a number for each seat."""
    a, b, c = in_seat_order.values()
    return {"A": a, "B": b, "C": c}


def write_view(view: View, narrator: "Narrator | None") -> dict[str, Any]:
    """Return a view with its legal moves and refused cards. A narrator adds their sentences."""
    moves, refused = legal_moves(view), _refused_cards(view)
    data = write_fields(view)
    data["legal_moves"] = [write_fields(move) for move in moves]
    data["refused"] = {card: refusal.reason.value for card, refusal in refused.items()}
    data["sorted_hand"] = [*map(_card, view.sorted_hand)]
    data["trumps"] = [*map(_card, view.trumps)]
    if narrator:
        data["words"] = {
            "prompt": narrator.prompt(view),
            "moves": [
                {"label": narrator.label(move), "effect": narrator.effect(move, view)}
                for move in moves
            ],
            "refused": {card: narrator.refusal(why.error()) for card, why in refused.items()},
        }
    return data


def write_error(
    error: IllegalActionError | ParseError | RefusedError, narrator: "Narrator | None"
) -> dict[str, Any]:
    """Return an error's reason and message. A `ParseError` also gives its path."""
    message = narrator.refusal(error) if narrator else str(error)
    if isinstance(error, ParseError):
        return {"reason": "malformed", "message": message, "path": list(error.path)}
    return {"reason": error.reason.value, "message": message}


def write_report(value: Report, narrator: "Narrator | None") -> dict[str, Any]:
    """Return the JSON object of a report. A narrator adds its `text`."""
    data = write_fields(value)
    if isinstance(value, Remark):
        data["is_mistake"] = value.is_mistake
    if narrator:
        data["text"] = _text(value, narrator)
    return data


def _text(value: Report, narrator: "Narrator") -> str:
    if isinstance(value, Advice):
        return narrator.advice(value)
    if isinstance(value, Remark):
        return narrator.remark(value)
    if isinstance(value, Proposal):
        return narrator.proposal(value)
    return narrator.event(value)


def _refused_cards(view: View) -> dict[str, Objection]:
    seat = view.seat
    if seat is None or seat is not view.turn or not isinstance(view.phase, Playing | GivingBack):
        return {}
    move = Play if isinstance(view.phase, Playing) else GiveBack
    return {
        _card(card): refusal
        for card in view.hand
        if (refusal := refusal_of(view, move(seat, card)))
    }


def _card(card: Card) -> str:
    return _CARD_NAMES[card._place]


def _object_writer(cls: type) -> Callable[[Any], dict[str, Any]]:
    # A class that `layout` does not list, such as `State`, raises `KeyError` here.
    unlisted = attrs.fields_dict(cls).keys() - {field.name for field in FIELDS[cls]}
    options: dict[str, Any] = dict.fromkeys(unlisted, override(omit=True))
    write: Callable[[Any], dict[str, Any]] = make_dict_unstructure_fn(cls, _CONVERTER, **options)
    if tag := TAGS.get(cls):
        return lambda value: {"type": tag, **write(value)}
    return write


_CONVERTER = cattrs.Converter(unstruct_collection_overrides={tuple: list})
_CONVERTER.register_unstructure_hook(Card, _card)
_CONVERTER.register_unstructure_hook(Enum, attrgetter("_value_"))
_CONVERTER.register_unstructure_hook_func(lambda kind: kind == Mapping[Seat, int], write_counts)
_CONVERTER.register_unstructure_hook_factory(attrs.has, _object_writer)
