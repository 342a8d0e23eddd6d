"""Checks of the mappings from seats that users give."""

from collections.abc import Callable, Mapping
from typing import Any, SupportsIndex, TypeVar

import attrs

from .checks import MAX_INTEGER, instance, instances, integer
from .errors import show
from .seats import SEATS, BySeat, Seat, by_seat

T = TypeVar("T")
U = TypeVar("U")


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
