"""The JSON Schema of each type, built from the same layout that the readers and the writer use."""

import re
from collections.abc import Collection, Mapping
from enum import Enum
from types import NoneType
from typing import Any, TypeAlias, get_args, get_origin

import attrs

from .._model.actions import Move
from .._model.cards import BY_NAME, Card
from .._model.checks import MAX_INTEGER, Within
from .._model.outcomes import Trick
from .._model.rules import Rules
from .._model.seats import SEATS, Seat
from ..events import Event, GameEnded
from ..phases import Finished, Phase, Playing
from .descriptions import attributes, summary
from .layout import FIELDS, LATER_RULES, TAGS

Schema: TypeAlias = dict[str, Any]

_UNIONS = {
    Move: ("legal_move", "A move that a view or an advice offers. Send it back as it is."),
    Phase: ("phase", "What the game is waiting for."),
    Event: ("event", "Something that happened, less the cards hidden from this seat."),
}
_SCALARS = {str: "string", bool: "boolean", float: "number", NoneType: "null"}
_LENGTHS: dict[tuple[type, str], Schema] = {
    (Trick, "plays"): {"minItems": 3, "maxItems": 3},
    (Playing, "current_trick"): {"maxItems": 2},
    (Finished, "winners"): {"minItems": 1},
    (GameEnded, "winners"): {"minItems": 1},
}
# Generators name each type after its title, and `Event`, `Request` and `Error` are JavaScript's.
_TITLES = {
    "event": "GameEvent",
    "request": "MoveRequest",
    "error": "ErrorReply",
    "rules": "PartialRules",
    "full_rules": "Rules",
}


class Definitions:
    """Collects the `$defs` of a schema as types are referred to."""

    def __init__(self, *, closed: bool) -> None:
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
            counts = {str(seat): described(f"For seat {seat}.", self.of(int)) for seat in SEATS}
            return self.define("by_seat", "A number for each seat.", self.object(counts))
        if members := get_args(kind):
            union = {"anyOf": [self.of(member) for member in members]}
            return self.define(*_UNIONS[kind], union) if kind in _UNIONS else union
        if (name := name_of(kind)) in self.found:
            return _reference(name)
        if kind is Card:
            return self.define(name, "A card: its rank, then its suit.", {"enum": list(BY_NAME)})
        if issubclass(kind, Enum):
            return self.define(name, _with_members(kind), {"enum": [one.value for one in kind]})
        return self.define(name, summary(kind), self.object_of(kind))

    def object_of(self, cls: type) -> Schema:
        """Return the schema of a class itself, in which a field with a default may be left out."""
        tag = (
            {"type": described("Which kind this is.", {"const": TAGS[cls]})} if cls in TAGS else {}
        )
        texts = attributes(cls)
        fields = {
            field.name: described(texts.get(field.name, ""), self._field(cls, field))
            for field in FIELDS[cls]
        }
        optional = [field.name for field in FIELDS[cls] if field.default is not attrs.NOTHING]
        return self.object(tag | fields, optional)

    def object(self, properties: Schema, optional: Collection[str] = ()) -> Schema:
        """Return the schema of an object with these keys."""
        required = [key for key in properties if key not in optional]
        # An open object says nothing: `true` would let any misspelled key compile in TypeScript.
        others = {"additionalProperties": False} if self._closed else {}
        return {"type": "object", "properties": properties, "required": required} | others

    def define(self, name: str, description: str, schema: Schema) -> Schema:
        """Keep `schema` under `name`, and return a reference to it."""
        title = _TITLES.get(name, name.title().replace("_", ""))
        self.found[name] = {"title": title, "description": description} | schema
        return _reference(name)

    def full_rules(self) -> Schema:
        """Return a reference to the rules as they are written, with none but the later left out."""
        rules = self.object(self.object_of(Rules)["properties"], LATER_RULES)
        text = "The rules of a game. Those that are optional are left out at their defaults."
        return self.define("full_rules", text, rules)

    def _field(self, cls: type, field: "attrs.Attribute[Any]") -> Schema:
        if not isinstance(field.validator, Within):
            return self.of(field.type) | _LENGTHS.get((cls, field.name), {})
        number = _integer(field.validator.low, field.validator.high)
        return number if field.type is int else {"anyOf": [number, self.of(NoneType)]}


def described(description: str, schema: Schema) -> Schema:
    """Return `schema` with a description."""
    # Beside a reference, it would make generators copy the type as `Seat1`, `Seat2` and so on.
    return {"description": description} | ({"allOf": [schema]} if "$ref" in schema else schema)


def name_of(cls: type) -> str:
    """Return a class's key in `$defs`."""
    return re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _integer(low: int, high: int) -> Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


def _with_members(kind: type[Enum]) -> str:
    texts = attributes(kind)
    members = [f"- `{one.value}`: {texts[one.name]}" for one in kind if one.name in texts]
    return "\n".join([summary(kind), *members])
