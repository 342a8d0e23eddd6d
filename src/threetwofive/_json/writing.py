"""The library's values into plain JSON values."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from .._model.cards import Card
from .._model.rules import Rules
from .layout import FIELDS, LATER_RULES, TAGS


def write_object(value: object) -> dict[str, Any]:
    """Return a value as a JSON object. Only what `layout` lists can be written at all."""
    cls = type(value)
    tag = {"type": TAGS[cls]} if cls in TAGS else {}
    fields = FIELDS[cls]
    if cls is Rules:
        fields = [
            field
            for field in fields
            if field.name not in LATER_RULES or getattr(value, field.name) is not field.default
        ]
    return tag | {field.name: _write(getattr(value, field.name)) for field in fields}


def _write(value: object) -> object:
    match value:
        case None | int() | float() | str():
            return value
        case Enum():
            return value.value
        case Card():
            return str(value)
        case tuple():
            return [_write(item) for item in value]
        case Mapping():
            return {str(seat): count for seat, count in value.items()}
        case _:
            return write_object(value)
