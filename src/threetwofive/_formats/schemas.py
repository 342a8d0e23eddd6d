"""JSON Schemas, built from the same layout that the readers and the writer use."""

import re
from collections.abc import Mapping
from enum import Enum
from types import NoneType
from typing import Any, TypeAlias, get_args, get_origin

import attrs

from .._laws.secrecy import View
from .._model.actions import Move
from .._model.cards import BY_NAME, Card
from .._model.checks import MAX_INTEGER, Within
from .._model.outcomes import Trick
from .._model.refusals import Reason
from .._model.seats import SEATS, Seat
from ..events import Event, GameEnded
from ..phases import Finished, Phase, Playing
from .layout import FIELDS, FORMAT, LATER_RULES, LATER_VALUES, TAGS, VERSION, Record, Request

Schema: TypeAlias = dict[str, Any]

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_UNIONS = {Move: "move", Phase: "phase", Event: "event"}
_SCALARS = {str: "string", bool: "boolean", NoneType: "null"}
_LENGTHS: dict[tuple[type, str], Schema] = {
    (Trick, "plays"): {"minItems": 3, "maxItems": 3},
    (Playing, "current_trick"): {"maxItems": 2},
    (Finished, "winners"): {"minItems": 1},
    (GameEnded, "winners"): {"minItems": 1},
}


class _Definitions:
    """Collects the `$defs` of a schema as types are referred to."""

    def __init__(self, closed: tuple[type, ...]) -> None:
        self._closed = closed
        self.found: dict[str, Schema] = {}

    def of(self, kind: Any) -> Schema:  # noqa: ANN401 - any annotation
        """Return the schema of a type, which is a reference if the type has a name."""
        if kind in _SCALARS:
            return {"type": _SCALARS[kind]}
        if kind is int:
            return _integer(-MAX_INTEGER, MAX_INTEGER)
        if get_origin(kind) is tuple:
            item = get_args(kind)[0]
            return {"type": "array", "items": self.of(item), "uniqueItems": item in (Card, Seat)}
        if kind == Mapping[Seat, int]:
            counts = {str(seat): self.of(int) for seat in SEATS}
            return self.define("by_seat", _object(counts, closed=True))
        if members := get_args(kind):
            union = {"anyOf": [self.of(member) for member in members]}
            return self.define(_UNIONS[kind], union) if kind in _UNIONS else union
        name = re.sub("(?<=.)(?=[A-Z])", "_", kind.__name__).lower()
        if kind is Card:
            return self.define(name, {"enum": list(BY_NAME)})
        if issubclass(kind, Enum):
            return self.define(name, {"enum": [member.value for member in kind]})
        return self.define(name, self.object_of(kind))

    def object_of(self, cls: type) -> Schema:
        """Return the schema of a class itself."""
        tag = {"type": {"const": TAGS[cls]}} if cls in TAGS else {}
        fields = {field.name: self._field(cls, field) for field in FIELDS[cls]}
        optional = [field.name for field in FIELDS[cls] if field.default is not attrs.NOTHING]
        return _object(tag | fields, closed=cls in self._closed, optional=tuple(optional))

    def define(self, name: str, schema: Schema) -> Schema:
        """Keep `schema` under `name`, and return a reference to it."""
        self.found[name] = schema
        return {"$ref": f"#/$defs/{name}"}

    def _field(self, cls: type, field: "attrs.Attribute[Any]") -> Schema:
        if not isinstance(field.validator, Within):
            return self.of(field.type) | _LENGTHS.get((cls, field.name), {})
        number = _integer(field.validator.low, field.validator.high)
        return number if field.type is int else {"anyOf": [number, self.of(NoneType)]}


def _integer(low: int, high: int) -> Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


def _object(properties: Schema, *, closed: bool, optional: tuple[str, ...] = ()) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": [key for key in properties if key not in optional],
        "additionalProperties": not closed,
    }


def _document(title: str, root: Schema, definitions: _Definitions) -> Schema:
    return {"$schema": _DIALECT, "title": title, **root, "$defs": definitions.found}


def record_schema() -> Schema:
    """Return the schema of a record."""
    definitions = _Definitions(closed=tuple(FIELDS))
    header = {"format": {"const": FORMAT}, "version": {"enum": list(range(1, VERSION + 1))}}
    keys = definitions.object_of(Record)["properties"] | header | {"meta": {"type": "object"}}
    root = _object(keys, closed=True, optional=("meta",))
    later = {key: {"not": {"enum": values}} for key, values in LATER_VALUES.items()}
    earlier_rules = {"type": "object", "properties": dict.fromkeys(LATER_RULES, False) | later}
    root["if"] = {"properties": {"version": {"const": 1}}}
    root["then"] = {"properties": {"meta": False, "rules": earlier_rules}}
    return _document("A threetwofive record", root, definitions)


def wire_schema() -> Schema:
    """Return the schema of everything on the wire."""
    definitions = _Definitions(closed=(Request, *get_args(Move)))
    of = definitions.of
    view = definitions.object_of(View)["properties"] | {
        "legal_moves": of(tuple[Move, ...]),
        "refused": {
            "type": "object",
            "propertyNames": of(Card),
            "additionalProperties": of(Reason),
        },
    }
    error = {
        "reason": {"anyOf": [of(Reason), {"const": "malformed"}]},
        "message": of(str),
        "path": {"type": "array", "items": {"type": ["string", "integer"]}},
    }
    messages = [
        definitions.define("view", _object(view, closed=False)),
        of(Event),
        of(Move),
        of(Request),
        definitions.define("error", _object(error, closed=False, optional=("path",))),
    ]
    return _document("A threetwofive message", {"anyOf": messages}, definitions)
