"""Parse JSON text into plain values, and check the types and limits of such values."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from math import isfinite
from numbers import Integral
from typing import Any, TypeAlias, TypeVar

import attrs

from .._model.checks import MAX_INTEGER
from .._model.errors import ParseError, quote, show

T = TypeVar("T")
_Path: TypeAlias = tuple[str | int, ...]

MAX_BYTES = 16 * 2**20
MAX_META_BYTES = 256 * 2**10
MAX_META_DEPTH = 32
# An error's path is sent back to the client, so a long key in it is cut to this length.
LONGEST_KEY = 100

_CONTAINERS = list, tuple, Mapping
_SURROGATE = re.compile("[\ud800-\udfff]")
_KINDS: dict[type, str] = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
}


@attrs.frozen
class _Unreadable:
    """A placeholder for a faulty value. The parser knows no path, so a reader reports it later."""

    problem: str
    keys: tuple[str, ...] = ()


_TOO_LARGE = _Unreadable("the number is too large.")


def load_json(data: str | bytes, what: str = "record") -> object:
    """Parse the JSON of a save. Errors call it `what`."""
    if not isinstance(data, str | bytes | bytearray):
        raise TypeError(f"data must be the {what}'s text or bytes, not {show(data)}")
    if isinstance(data, str):
        data = data[: MAX_BYTES + 1].encode(errors="surrogatepass")
    if len(data) > MAX_BYTES:
        raise ParseError(f"the {what} is over 16 MiB, which is more than any game needs.")
    try:
        return json.loads(data, object_pairs_hook=_object, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        problem = _syntax_problem(error)
    except UnicodeDecodeError as error:
        problem = f"is not UTF-8 or UTF-16 text: {error.reason} at byte {error.start}"
    except RecursionError:
        problem = "is nested too deeply"
    # This is raised outside the `except`, because the first error holds the whole save.
    raise ParseError(f"the {what} {problem}.")


def _syntax_problem(error: json.JSONDecodeError) -> str:
    if not (text := error.doc.strip()):
        return "is empty"
    cut_short = text.startswith("{") and text.count("{") > text.count("}")
    cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
    return f"{'is cut short' if cut_short else 'is not JSON'}: {cause}"


def _object(pairs: list[tuple[str, object]]) -> object:
    found = dict(pairs)
    if len(found) == len(pairs):
        return found
    return _Unreadable("this key is given twice.", tuple([key for key, _ in pairs]))


def _whole_number(digits: str) -> object:
    # Converting takes quadratic time, so a long run of digits is never converted.
    return int(digits) if len(digits) <= 20 else _TOO_LARGE


def _readable(value: T, path: Iterable[str | int] = ()) -> T:
    """Return `value`, or raise the error that it is a placeholder for, under `path`."""
    if isinstance(value, _Unreadable):
        repeated = [key[:LONGEST_KEY] for key, _ in Counter(value.keys).most_common(1)]
        raise ParseError(value.problem, [*path, *repeated])
    return value


def expect(value: object, kind: type[T]) -> T:
    """Return `value`, which must be of the JSON type `kind`. Nothing is ever coerced."""
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise ParseError(f"expected {_KINDS[kind]}, not {show_json(_readable(value))}.")
    return value


def show_json(value: object) -> str:
    """Describe a value for an error message, with JSON's names for types."""
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, str):
        return quote(value)
    return _KINDS[type(value)] if type(value) in (dict, list) else show(value)


def checked_meta(meta: Mapping[str, Any]) -> dict[str, Any]:
    """Return a record's `meta` as plain JSON values. Writing and reading share these limits.

    A value that breaks a limit raises `ParseError`, and a type that JSON lacks raises `TypeError`.
    """
    copy: dict[str, Any] = _plain(meta, ("meta",))
    if len(json.dumps(copy, ensure_ascii=False, separators=(",", ":")).encode()) > MAX_META_BYTES:
        raise ParseError(f"this is over {MAX_META_BYTES // 2**10} KiB as JSON.", ["meta"])
    return copy


def _plain(value: object, path: _Path) -> Any:  # noqa: ANN401 - JSON
    if not isinstance(value, _CONTAINERS):
        return _scalar(value, path)
    if len(path) > MAX_META_DEPTH:
        raise ParseError(f"this is nested more than {MAX_META_DEPTH} deep.", path[:2])
    if isinstance(value, Mapping):
        return dict(_entry(key, item, path) for key, item in value.items())
    return [_plain(item, (*path, index)) for index, item in enumerate(value)]


def _entry(key: object, value: object, path: _Path) -> tuple[object, object]:
    if not isinstance(key, str):
        # `json` would write a number as a string, so the key would come back changed.
        raise _wrong_type(f"a key must be a string, not {show(key)}; use str(key).", path)
    return _scalar(key, path), _plain(value, (*path, key[:LONGEST_KEY]))


def _scalar(value: object, path: _Path) -> object:
    match value:
        case None | bool():
            return value
        case int() | Integral():
            if abs(int(value)) > MAX_INTEGER:
                raise ParseError("other readers would round this number; make it a string.", path)
            return int(value)
        case str() if _SURROGATE.search(value):
            raise ParseError("the text holds a lone surrogate, which is not Unicode.", path)
        case float() if not isfinite(value):
            raise ParseError(f"JSON has no number {value}.", path)
        case str() | float():
            return value
        case _:
            raise _wrong_type(f"JSON cannot hold {show(_readable(value, path))}.", path)


def _wrong_type(problem: str, path: _Path) -> TypeError:
    return TypeError(str(ParseError(problem, path)))
