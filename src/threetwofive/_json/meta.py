"""A record's `meta`: any JSON object, within limits that hold in writing and in reading alike."""

import json
import re
from collections.abc import Mapping
from math import isfinite
from numbers import Integral
from typing import Any, TypeAlias

from .._model.checks import MAX_INTEGER
from .._model.errors import ParseError, show
from .json_text import LONGEST_KEY, readable

MAX_META_BYTES = 256 * 2**10
MAX_META_DEPTH = 32

_Path: TypeAlias = tuple[str | int, ...]
_SIZED, _SCALARS, _CONTAINERS = (str, list, dict), (int, float, str), (list, tuple, Mapping)
_SURROGATE = re.compile("[\ud800-\udfff]")


def meta_to_write(meta: Mapping[str, Any]) -> dict[str, Any]:
    """Return a user's `meta` as plain JSON values, or raise `TypeError` or `ValueError`."""
    if not isinstance(meta, Mapping):
        raise TypeError(f"meta must be a mapping, not {show(meta)}")
    try:
        return checked_meta(meta)
    except ParseError as error:
        raise ValueError(str(error)) from None


def checked_meta(meta: Mapping[str, Any]) -> dict[str, Any]:
    """Return a copy of `meta`. A `ParseError` says which part of it breaks a limit."""
    copy: dict[str, Any] = _Copier().copy(meta, ("meta",))
    if len(json.dumps(copy, ensure_ascii=False, separators=(",", ":")).encode()) > MAX_META_BYTES:
        raise _too_large()
    return copy


class _Copier:
    """Counts what it copies, so as to give up early on a huge value or a circular one."""

    def __init__(self) -> None:
        self._room = MAX_META_BYTES

    def copy(self, value: object, path: _Path) -> Any:  # noqa: ANN401 - JSON
        # No value takes fewer bytes than this, apart from those of its parts.
        self._room -= 1 + (len(value) if isinstance(value, _SIZED) else 0)
        if self._room < 0:
            raise _too_large()
        if isinstance(value, _SCALARS) or not isinstance(value, _CONTAINERS):
            return _scalar(value, path)
        if len(path) > MAX_META_DEPTH:
            raise ParseError(f"this is nested more than {MAX_META_DEPTH} deep.", path[:2])
        if isinstance(value, Mapping):
            return dict(self._entry(key, item, path) for key, item in value.items())
        return [self.copy(item, (*path, index)) for index, item in enumerate(value)]

    def _entry(self, key: object, value: object, path: _Path) -> tuple[str, object]:
        if not isinstance(key, str):
            # `json` would turn a number into a string, and it would come back as one.
            raise _wrong_type(f"a key must be a string, not {show(key)}; use str(key).", path)
        return self.copy(key, path), self.copy(value, (*path, key[:LONGEST_KEY]))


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
            raise _wrong_type(f"JSON cannot hold {show(readable(value, path))}.", path)


def _wrong_type(problem: str, path: _Path) -> TypeError:
    return TypeError(str(ParseError(problem, path)))


def _too_large() -> ParseError:
    return ParseError(f"this is over {MAX_META_BYTES // 2**10} KiB as JSON.", ["meta"])
