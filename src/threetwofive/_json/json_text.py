"""JSON text into plain values, and checks of their types."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

import attrs

from .._model.errors import ParseError, quote, show

T = TypeVar("T")

MAX_BYTES = 16 * 2**20
# The longest game has under 60,000 actions, and its `meta` under 262,144 commas and brackets.
MAX_VALUES = 400_000
# A key goes back to its sender in an error's path, and may be of any length.
LONGEST_KEY = 100

_KINDS: dict[type, str] = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    bool: "true or false",
}


@attrs.frozen
class _Unreadable:
    """Stands in for a faulty value until a reader meets it, by when its path is known."""

    problem: str
    keys: tuple[str, ...] = ()


_TOO_LARGE = _Unreadable("the number is too large.")


def load_json(data: str | bytes) -> object:
    """Parse JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    if not isinstance(data, str | bytes | bytearray):
        raise TypeError(f"data must be the record's text or bytes, not {show(data)}")
    if len(data) > MAX_BYTES or (
        isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES
    ):
        raise ParseError("the record is over 16 MiB, which is more than any game needs.")
    text = (data if isinstance(data, str) else _decode(data)).lstrip("\N{BYTE ORDER MARK}")
    if not text.strip():
        raise ParseError("the record is empty.")
    # Each value but the first follows one of these. Counting is quick, and parsing is not.
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise ParseError(
            f"the record has over {MAX_VALUES:,} commas and brackets, "
            "which is more than any game and its meta need."
        )
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        cut_short = text.lstrip().startswith("{") and text.count("{") > text.count("}")
        problem = "is cut short" if cut_short else "is not JSON"
        cause = error.msg.removesuffix(" at")
        raise ParseError(
            f"the record {problem}: {cause} at line {error.lineno}, column {error.colno}."
        ) from None
    except RecursionError:
        raise ParseError("the record is nested too deeply.") from None


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        cause = f"{error.reason} at byte {error.start}"
    # Raised out here so as not to chain that error, whose repr is the whole record.
    raise ParseError(f"the record is not UTF-8 or UTF-16 text: {cause}.")


def _object(pairs: list[tuple[str, object]]) -> object:
    found = dict(pairs)
    if len(found) == len(pairs):
        return found
    return _Unreadable("this key is given twice.", tuple([key for key, _ in pairs]))


def _whole_number(digits: str) -> object:
    # Converting takes quadratic time, so a long run of digits is never converted.
    return int(digits) if len(digits) <= 20 else _TOO_LARGE


def readable(value: T, path: Iterable[str | int] = ()) -> T:
    """Return `value`, unless its text had a fault. The error's path begins with `path`."""
    if isinstance(value, _Unreadable):
        repeated = [key[:LONGEST_KEY] for key, _ in Counter(value.keys).most_common(1)]
        raise ParseError(value.problem, [*path, *repeated])
    return value


def expect(value: object, kind: type[T]) -> T:
    """Return `value`, which must be of the JSON type `kind`. Nothing is ever coerced."""
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise ParseError(f"expected {_KINDS[kind]}, not {show_json(readable(value))}.")
    return value


def show_json(value: object) -> str:
    """Describe a value in JSON's words."""
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str):
        return quote(value)
    return _KINDS[type(value)] if type(value) in (dict, list) else show(value)
