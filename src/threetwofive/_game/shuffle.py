"""Seeds, and a shuffle that is the same on every Python. The manual specifies it."""

import hashlib
import os
from collections.abc import Sequence
from math import factorial
from typing import SupportsIndex, TypeVar

from .._model.checks import as_int

T = TypeVar("T")

_SPAN = 2**256


def checked_seed(seed: SupportsIndex) -> int:
    """Return a user's seed as an `int`. No error quotes it, since a log could give it away."""
    if type(number := as_int(seed)) is not int:
        raise TypeError(f"seed must be an integer, not a value of type {type(seed).__name__}")
    if not 0 <= number < _SPAN:
        raise ValueError("seed must be from 0 to 2**256 - 1")
    return number


def seed_or_entropy(seed: SupportsIndex | None) -> int:
    """Return `seed`, or else a fresh one from the operating system."""
    return int.from_bytes(os.urandom(32)) if seed is None else checked_seed(seed)


def derive(label: str, *numbers: int) -> int:
    """Hash `numbers` into a new seed. Each use has its own label, to keep them independent."""
    text = "/".join(["threetwofive", label, *map(str, numbers)])
    return int.from_bytes(hashlib.sha256(text.encode()).digest())


def shuffled(items: Sequence[T], label: str, *numbers: int) -> list[T]:
    """Return `items` in an order that `label` and `numbers` decide, every order equally likely."""
    # Numbers past the last whole multiple of n! would favour some orders.
    orders, attempt = factorial(len(items)), 0
    while (number := derive(label, *numbers, attempt)) >= _SPAN - _SPAN % orders:
        attempt += 1
    number %= orders  # The rest of it has no effect, and a smaller number divides faster.
    rest, order = list(items), []
    for left in range(len(rest), 0, -1):
        order.append(rest.pop(number % left))
        number //= left
    return order
