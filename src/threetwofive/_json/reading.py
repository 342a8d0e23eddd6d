"""Turn plain JSON values into the library's values, with cattrs hooks that coerce nothing."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin

import attrs
import cattrs

from .._model.cards import BY_NAME, Card
from .._model.checks import MAX_INTEGER, Within
from .._model.errors import ParseError, quote
from .._model.seats import SEATS, Seat, by_seat
from .._model.view import View, make_view
from .layout import FIELDS, TAGS, optional_keys
from .parsing import LONGEST_KEY, expect, show_json

T = TypeVar("T")
_Hook: TypeAlias = Callable[[Any, Any], Any]


def under(key: str | int, read: Callable[[Any], T], data: object) -> T:
    """Return `read(data)`. If that raises `ParseError`, put `key` at the front of its path."""
    try:
        return read(data)
    except ParseError as error:
        raise ParseError(error.problem, (key, *error.path)) from None


def list_of(read: Callable[[object], T], data: object) -> list[T]:
    """Read each item of a list, so that an error names the item's place."""
    return [under(index, read, item) for index, item in enumerate(expect(data, list))]


def required(data: Mapping[str, object], key: str, read: Callable[[Any], T]) -> T:
    """Read a key that must be there."""
    if key not in data:
        raise ParseError("this key is missing.", [key])
    return under(key, read, data[key])


def check_keys(data: object, known: list[str]) -> dict[str, Any]:
    """Read an object that may have only the `known` keys."""
    for key in (found := expect(data, dict)):
        if key not in known:
            problem = f"unknown key; the keys are {', '.join(known)}."
            # The path goes back to the client, and half an emoji could not be sent as UTF-8.
            shown = expect(key, str)[:LONGEST_KEY].encode(errors="replace").decode()
            raise ParseError(problem, [shown])
    return found


def whole_number(data: object, low: int = -MAX_INTEGER, high: int = MAX_INTEGER) -> int:
    """Read an integer within bounds, however it is spelled: some languages write 1 as 1.0."""
    number = int(data) if isinstance(data, float) and data.is_integer() else expect(data, int)
    if not low <= number <= high:
        bound = f"at least {low}" if number < low else f"at most {high}"
        raise ParseError(f"expected {bound}, not {show_json(data)}.")
    return number


def one_of(choices: Mapping[str, T], data: object) -> T:
    """Read a string that names one of `choices`."""
    if (name := expect(data, str)) not in choices:
        *others, last = map(quote, choices)
        listed = f"{', '.join(others)} or {last}" if others else last
        raise ParseError(f"expected {listed}, not {quote(name)}.")
    return choices[name]


def _real_number(data: object, _: object) -> float:
    return float(whole_number(data)) if type(data) is int else expect(data, float)


def _card(data: object, _: object) -> Card:
    if (name := expect(data, str)) not in BY_NAME:
        raise ParseError(f"expected {quote(str(Card.parse(name)))}, not {quote(name)}.")
    return BY_NAME[name]


@cache
def _members(kind: type[Enum]) -> dict[str, Enum]:
    return {member.value: member for member in kind}


def _is_generic(*origins: object) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) in origins


class Reader:
    """Reads values of the types that `layout` lists, and raises nothing but `ParseError`."""

    def __init__(self, *, ignore_unknown_keys: bool) -> None:
        self._ignore_unknown_keys = ignore_unknown_keys
        self._converter = converter = cattrs.Converter()
        converter.register_structure_hook(str, lambda data, _: expect(data, str))
        converter.register_structure_hook(int, lambda data, _: whole_number(data))
        converter.register_structure_hook(bool, lambda data, _: expect(data, bool))
        converter.register_structure_hook(float, _real_number)
        converter.register_structure_hook(Card, _card)
        # A factory would not do: older cattrs tries its own hook for the class `Enum` first.
        converter.register_structure_hook(Enum, lambda data, kind: one_of(_members(kind), data))
        converter.register_structure_hook_func(
            _is_generic(Literal),
            lambda data, kind: one_of({name: name for name in get_args(kind)}, data),
        )
        register = converter.register_structure_hook_factory
        register(_is_generic(Mapping), self._by_seat)
        register(_is_generic(tuple), self._tuple)
        register(_is_generic(Union, UnionType), self._union)
        register(FIELDS.__contains__, self._object)

    def read(self, kind: Any, data: object) -> Any:  # noqa: ANN401 - a union is no `type[T]`
        """Return `data` as a `kind`."""
        return self._converter.structure(data, kind)

    def _check_keys(self, data: object, known: list[str]) -> dict[str, object]:
        return expect(data, dict) if self._ignore_unknown_keys else check_keys(data, known)

    def _by_seat(self, kind: object) -> _Hook:
        read = self._reader(get_args(kind)[1])

        def each(data: object, _: object) -> Mapping[Seat, object]:
            found = self._check_keys(data, [str(seat) for seat in SEATS])
            return by_seat(lambda seat: required(found, str(seat), read))

        return each

    def _tuple(self, kind: object) -> _Hook:
        read = self._reader(get_args(kind)[0])
        return lambda data, _: tuple(list_of(read, data))

    def _union(self, kind: UnionType) -> _Hook:
        members = get_args(kind)
        if NoneType in members:
            return lambda data, _: None if data is None else self.read(members[0], data)
        tagged = partial(one_of, {TAGS[member]: member for member in members})
        return lambda data, _: self.read(required(expect(data, dict), "type", tagged), data)

    def _object(self, cls: type) -> _Hook:
        readers = {field.name: self._field(field) for field in FIELDS[cls]}
        keys = ["type"] * (cls in TAGS) + list(readers)
        optional = optional_keys(cls)
        build: Callable[..., object] = make_view if cls is View else cls

        def read(data: object, _: object) -> object:
            found = self._check_keys(data, keys)
            if cls in TAGS:
                required(found, "type", partial(one_of, {TAGS[cls]: cls}))
            values = {
                key: required(found, key, reader)
                for key, reader in readers.items()
                if key in found or key not in optional
            }
            try:
                return build(**values)
            except ValueError as error:
                raise ParseError(f"{error}.") from None

        return read

    def _field(self, field: "attrs.Attribute[Any]") -> Callable[[object], object]:
        if not isinstance(field.validator, Within):
            return self._reader(field.type)
        read = partial(whole_number, low=field.validator.low, high=field.validator.high)
        return read if field.type is int else lambda data: None if data is None else read(data)

    def _reader(self, kind: object) -> Callable[[object], object]:
        hook = self._converter.get_structure_hook(kind)
        return lambda data: hook(data, kind)


STRICT = Reader(ignore_unknown_keys=False)
# A newer server may add keys to its views and events.
TOLERANT = Reader(ignore_unknown_keys=True)
