"""The three seats, and the mapping that holds one thing for each."""

from collections.abc import Callable, ItemsView, Iterator, Mapping, ValuesView
from functools import cache
from typing import TypeVar, final

from .enums import Named

T = TypeVar("T")


@final
class Seat(Named):
    """A place at the table. Deal and play go from A to B to C."""

    A = "A"
    B = "B"
    C = "C"

    @property
    def next(self) -> "Seat":
        """The seat on the left, which plays after this one.

        >>> import threetwofive as ttf
        >>> ttf.Seat.C.next
        Seat.A
        """
        return FOLLOWER[self._place]

    def __str__(self) -> str:
        return self._name_


SEATS = _A, _B, _C = tuple(Seat)
# Card play looks seats up by index, which is quicker than hashing them.
FOLLOWER = _B, _C, _A
PLACE = {seat: place for place, seat in enumerate(SEATS)}


def order_from(first: Seat) -> tuple[Seat, Seat, Seat]:
    """Return the three seats in order of play."""
    return first, FOLLOWER[first._place], SEATS[first._place - 1]


@final
class BySeat(Mapping[Seat, T]):
    """A read-only, hashable mapping of all three seats, equal to the same `dict`."""

    __slots__ = ("_by_seat",)

    def __init__(self, in_seat_order: Mapping[Seat, T]) -> None:
        self._by_seat = in_seat_order

    def __getitem__(self, seat: Seat) -> T:
        return self._by_seat[seat]

    def __iter__(self) -> Iterator[Seat]:
        return iter(SEATS)

    def __len__(self) -> int:
        return len(SEATS)

    # The inherited `values`, `items` and `==` would do, but take ten times as long.

    def values(self) -> ValuesView[T]:
        return self._by_seat.values()

    def items(self) -> ItemsView[Seat, T]:
        return self._by_seat.items()

    def __eq__(self, other: object) -> bool:
        return self.items() == other.items() if isinstance(other, Mapping) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._by_seat.values()))

    def __reduce__(self) -> tuple[object, ...]:
        return BySeat, (self._by_seat,)

    def __repr__(self) -> str:
        return repr(self._by_seat)


def by_seat(value_of: Callable[[Seat], T]) -> Mapping[Seat, T]:
    """Return what `value_of` gives for each seat."""
    return BySeat({seat: value_of(seat) for seat in SEATS})


@cache
def tally(*values: int) -> Mapping[Seat, int]:
    """Return counts of cards or tricks, given in seat order. Few can occur, so all are cached."""
    return BySeat(dict(zip(SEATS, values, strict=True)))


def summed(ours: Mapping[Seat, int], theirs: Mapping[Seat, int]) -> Mapping[Seat, int]:
    """Add two mappings of counts, seat by seat. Both must list the seats in order."""
    (a, b, c), (x, y, z) = ours.values(), theirs.values()
    return BySeat({_A: a + x, _B: b + y, _C: c + z})
