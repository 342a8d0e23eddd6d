"""The validator, serializer and JSON Schema that `wire.AsJson` gives to a pydantic field.

This module is imported only when pydantic builds such a field.
"""

from collections.abc import Callable, Mapping
from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import attrs
from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import (
    CoreSchema,
    PydanticSerializationError,
    PydanticSerializationUnexpectedValue,
    core_schema,
)

from .._model.actions import Move
from .._model.cards import Card, Suit
from .._model.checks import counts
from .._model.errors import show
from .._model.rules import Rules
from .._model.seats import BySeat, Seat
from .._model.updates import Update
from .._model.view import View
from .layout import FIELDS, TAGS
from .reading import STRICT, TOLERANT
from .schemas import Schema, schema_of
from .updates import write_update
from .writing import Report, write_counts, write_fields, write_report, write_view

_COUNTS = Mapping[Seat, int]
# pydantic publishes these enums itself, so a second definition would clash with its names.
_INLINED = "#/$defs/seat", "#/$defs/suit"


def field_schema(annotation: object, handler: GetCoreSchemaHandler) -> CoreSchema:
    """Return pydantic's core schema for a type that goes on the wire, or for `that | None`."""
    members = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else [annotation]
    kinds = [member for member in members if member is not NoneType]
    allowed = [*TAGS] if len(kinds) > 1 else [*FIELDS, Card, Seat, Suit, _COUNTS]
    if not kinds or any(kind not in allowed for kind in kinds):
        raise TypeError(
            f"AsJson cannot serve {annotation}. It serves one value that goes on the wire, such "
            "as a View, a Move or a Card. A State, a Deal and a Draw hold secrets, and only the "
            "host may make a HostAction. For a list, mark the item: list[Annotated[Card, AsJson()]]"
        )
    schema = handler.generate_schema(Annotated[Any, _Field(reduce(or_, kinds))])
    return core_schema.nullable_schema(schema) if NoneType in members else schema


@attrs.frozen
class _Field:
    """A marker like `AsJson` that knows its type, which pydantic's JSON Schema hook is not told."""

    kind: Any

    def __get_pydantic_core_schema__(self, _: object, __: GetCoreSchemaHandler) -> CoreSchema:
        serializer = core_schema.wrap_serializer_function_ser_schema(
            self._serialize, schema=core_schema.any_schema()
        )
        return core_schema.no_info_plain_validator_function(self._read, serialization=serializer)

    def __get_pydantic_json_schema__(self, _: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
        _teach_defaults(handler)
        root, definitions = schema_of(self.kind, from_client=handler.mode == "validation")
        references: dict[str, str] = {}

        def publish(name: str) -> str:
            """Hand a definition to pydantic, which decides where it goes, and return its `$ref`."""
            if name not in references:
                ref = f"threetwofive.{definitions[name]['title']}"
                empty = core_schema.any_schema(ref=ref)
                pointer = core_schema.definition_reference_schema(ref)
                reference = handler(core_schema.definitions_schema(pointer, [empty]))
                references[name] = reference["$ref"]
                handler.resolve_ref_schema(reference).update(relink(definitions[name]))
            return references[name]

        def relink(part: Any) -> Any:  # noqa: ANN401 - JSON
            if isinstance(part, dict) and part.get("$ref") in _INLINED:
                rest = {key: item for key, item in part.items() if key != "$ref"}
                return definitions[part["$ref"].removeprefix("#/$defs/")] | rest
            if isinstance(part, dict):
                return {
                    key: publish(item.removeprefix("#/$defs/")) if key == "$ref" else relink(item)
                    for key, item in part.items()
                }
            return [relink(item) for item in part] if isinstance(part, list) else part

        return dict(relink(root))

    def _serialize(self, value: object, apply_filters: Callable[[object], object]) -> object:
        # In a union, a value of another type must reach its own serializer, which drops the
        # fields that its annotation does not list.
        is_counts = isinstance(value, Mapping) and value.keys() == {*Seat}
        if not (is_counts if self.kind == _COUNTS else isinstance(value, self.kind)):
            raise PydanticSerializationUnexpectedValue(f"{show(value)} does not fit this field")
        return apply_filters(_write(value))

    def _read(self, data: object) -> object:
        if self.kind == _COUNTS:
            if isinstance(data, Mapping):  # It may be keyed by seats, as `State.scores` is.
                data = {str(seat): count for seat, count in data.items()}
        elif isinstance(data, self.kind):
            return data
        is_strict = all(
            kind in get_args(Move | Rules) for kind in get_args(self.kind) or [self.kind]
        )
        return (STRICT if is_strict else TOLERANT).read(self.kind, data)


def _teach_defaults(handler: GetJsonSchemaHandler) -> None:
    """Let the schema that is being generated show a default such as `Rules()`.

    pydantic encodes a default by its class alone, and never consults the field's marker.
    """
    generator = handler.generate_json_schema  # type: ignore[attr-defined]

    def encode_default(default: object) -> object:
        # FastAPI drops every null from its document, but a response's schema requires those keys.
        # So such a default is left out, as pydantic does with any that it cannot encode.
        if generator.mode == "serialization" and _loses_a_key(default):
            generator.ignored_warning_kinds = {
                *generator.ignored_warning_kinds,
                "non-serializable-default",
            }
            raise PydanticSerializationError("the default has a null")
        return type(generator).encode_default(generator, _written_if_ours(default))

    generator.encode_default = encode_default


def _loses_a_key(value: object) -> bool:
    """Say whether one of our values, or a list of them, has a null anywhere in its JSON."""
    if isinstance(value, list | tuple):
        return any(map(_loses_a_key, value))
    fields = [getattr(value, field.name) for field in FIELDS.get(type(value), ())]
    return any(field is None or _loses_a_key(field) for field in fields)


def _written_if_ours(value: object) -> object:
    if isinstance(value, list | tuple):
        return [*map(_written_if_ours, value)]
    return _write(value) if type(value) in (*FIELDS, Card, BySeat) else value


def _write(value: object) -> object:
    if isinstance(value, Update):
        return write_update(value, None)
    if isinstance(value, View):
        return write_view(value, None)
    if isinstance(value, Report):
        return write_report(value, None)
    if isinstance(value, Mapping):
        return write_counts(counts(value, "value"))
    return write_fields(value)  # A card, a seat or a suit comes out as a string.
