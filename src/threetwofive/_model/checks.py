"""Checks of arguments and fields: `TypeError` for a wrong type, `ValueError` for a wrong value."""

import operator
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from math import isfinite
from numbers import Real
from typing import Any, SupportsIndex, TypeAlias, TypeVar, cast

import attrs

from .errors import show
from .seats import SEATS, BySeat, Seat, by_seat

T = TypeVar("T")
U = TypeVar("U")
Validator: TypeAlias = "Callable[[Any, attrs.Attribute[Any], Any], None]"

# The largest integer that every JSON reader keeps exact.
MAX_INTEGER = 2**53 - 1


def instance(value: object, kind: type[T], name: str) -> T:
    """Return `value`, which must be a `kind`."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        raise TypeError(f"{name} must be {article} {kind.__name__}, not {show(value)}")
    return value


def instances(values: Iterable[object], kind: type[T], name: str) -> tuple[T, ...]:
    """Return `values` as a tuple, each of which must be a `kind`."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be an iterable of {kind.__name__}, not {show(values)}")
    label = f"each of {name}"
    return tuple([instance(value, kind, label) for value in values])


def sequence(values: Iterable[object], kind: type[T], name: str) -> tuple[T, ...]:
    """Do the same as `instances`, but refuse a set or a mapping, because order matters here."""
    if isinstance(values, Set | Mapping):
        raise TypeError(f"{name} must be in order, which a {type(values).__name__} is not")
    return instances(values, kind, name)


def integer(value: object, name: str, low: int | None = None, high: int | None = None) -> int:
    """Return `value` as an `int` from `low` to `high`. NumPy integers pass, and bools fail."""
    number = as_int(cast("int", value))
    if type(number) is not int:
        raise TypeError(f"{name} must be an integer, not {show(value)}")
    if low is not None and number < low:
        raise ValueError(f"{name} must be at least {low}, not {show(number)}")
    if high is not None and number > high:
        raise ValueError(f"{name} must be at most {high}, not {show(number)}")
    return number


def seconds(value: float, name: str) -> float:
    """Return a time or a length of time as a `float`."""
    if not isinstance(value, float | int | Real) or isinstance(value, bool):
        raise TypeError(f"{name} must be a number of seconds, not {show(value)}")
    with suppress(OverflowError):  # An integer can be too large for a float.
        if isfinite(value):
            return float(value)
    raise ValueError(f"{name} must be finite, not {show(value)}")


# A converter does not know its field's name. So these pass a bad value on unchanged, and the
# field's validator raises the error.


def as_int(value: SupportsIndex) -> int:
    """Convert any kind of integer to an `int`."""
    if type(value) is int:
        return value
    # `operator.index` accepts `bool`, and in older NumPy `bool_` too.
    if type(value).__name__ in {"bool", "bool_"}:
        return cast("int", value)
    try:
        return operator.index(value)
    except TypeError:
        return cast("int", value)


def as_optional_int(value: SupportsIndex | None) -> int | None:
    """Convert any kind of integer to an `int`, and keep `None`."""
    return None if value is None else as_int(value)


def is_a(kind: type, *, or_none: bool = False) -> Validator:
    """Validate a field that holds a `kind`."""

    def validate(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if not (isinstance(value, kind) or (or_none and value is None)):
            instance(value, kind, field.name)

    return validate


@attrs.frozen
class Within:
    """Validates a field that holds an integer. The JSON Schemas read their bounds from here."""

    low: int
    high: int = MAX_INTEGER
    or_none: bool = False

    def __call__(self, _: object, field: "attrs.Attribute[Any]", value: object) -> None:
        is_valid = type(value) is int and self.low <= value <= self.high
        if not (is_valid or (self.or_none and value is None)):
            integer(value, field.name, self.low, self.high)


def check_progress(progress: Callable[[int, int], object] | None) -> None:
    """Check that a progress callback is callable or `None`."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {show(progress)}")


def each_seat(
    values: Mapping[Seat, T], check: Callable[[T, str], U], name: str
) -> Mapping[Seat, U]:
    """Return a user's mapping, which must hold every seat, with `check` applied to its values."""
    if not isinstance(values, Mapping):
        raise TypeError(f"{name} must be a mapping from seats, not {show(values)}")
    instances(values, Seat, f"the keys of {name}")
    for seat in SEATS:
        if seat not in values:
            raise ValueError(f"{name} must cover all three seats, and lacks {seat}")
    return by_seat(lambda seat: check(values[seat], f"{name}[{seat}]"))


def counts(values: Mapping[Seat, SupportsIndex], name: str) -> Mapping[Seat, int]:
    """Return a user's mapping of every seat to an integer."""
    if isinstance(values, BySeat) and all(type(value) is int for value in values.values()):
        return values
    return each_seat(
        values, lambda value, place: integer(value, place, -MAX_INTEGER, MAX_INTEGER), name
    )


def seat_names(names: Mapping[Seat, str] | None) -> Mapping[Seat, str]:
    """Return a user's name for each seat, or else the seats' letters."""
    if names is None:
        return by_seat(str)
    return each_seat(names, lambda name, place: instance(name, str, place), "names")


def as_counts(values: Mapping[Seat, SupportsIndex]) -> Mapping[Seat, int]:
    """Convert a mapping of seats to integers, leaving a bad one for `are_counts` to name."""
    try:
        return counts(values, "")
    except (TypeError, ValueError):
        return values  # type: ignore[return-value]


def are_counts(_: object, field: "attrs.Attribute[Any]", values: Mapping[Seat, int]) -> None:
    """Validate a field that holds an integer for each seat."""
    counts(values, field.name)
