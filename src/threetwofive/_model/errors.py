"""The base error, the error for unreadable input, and how errors quote their input."""

import re
import reprlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .actions import Move

_QUOTED_LENGTH = 40
_CARD = "(?:(?:10|[akqjt2-9])[ -]*[shdc]|[shdc][ -]*(?:10|[akqjt2-9]))"
# A card in letters, a suit in words, or any character that might be a suit's sign.
_MAY_BE_CARD = rf"\b{_CARD}(?:\b|{_CARD})|spade|heart|diamond|club|[^\0-\x7f]"


class ThreeTwoFiveError(Exception):
    """The base of every error class in the library."""


class ParseError(ThreeTwoFiveError, ValueError):
    """Text or JSON could not be read.

    Attributes:
        problem: What is wrong.
        path: The JSON keys and indices that lead to the problem. It is empty for plain text.
        is_attempt: Whether the text looks like an attempt at a move, such as a card that is not in
            the deck. A chat bot should answer these errors and ignore the others.
        suggestion: The one legal move that the text seems to mean, or `None`. It can name a card
            of the player's hand.

    >>> import threetwofive as ttf
    >>> print(ttf.ParseError("expected a string.", ("actions", 17)))
    actions[17]: expected a string.
    """

    problem: str
    path: tuple[str | int, ...]
    is_attempt: bool = False
    suggestion: "Move | None" = None

    def __init__(self, problem: str, path: Iterable[str | int] = ()) -> None:
        self.problem = problem
        self.path = tuple(path)
        super().__init__(problem)

    def __str__(self) -> str:
        where = "".join(map(_path_step, self.path)).removeprefix(".")
        return f"{where}: {self.problem}" if where else self.problem


def _path_step(step: str | int) -> str:
    if isinstance(step, int):
        return f"[{step}]"
    plain = step.isidentifier() and len(step) <= _QUOTED_LENGTH
    return f".{step}" if plain else f"[{quote(step)}]"


def quote(text: str) -> str:
    """Quote the start of `text` for an error message, with unprintable characters escaped."""
    start = text.lstrip()[: 2 * _QUOTED_LENGTH]
    if start[:4].lower() in {"deal", "draw"} and re.search(_MAY_BE_CARD, start[4:].lower()):
        return f'"{start[:4]}…"'  # The cards of a deal or a draw are secret.
    more = "…" if len(text) > _QUOTED_LENGTH else ""
    return f'"{repr(text[:_QUOTED_LENGTH])[1:-1]}{more}"'


def show(value: object) -> str:
    """Describe a wrong argument. Give only the type of a non-scalar, since it may hold cards."""
    if isinstance(value, str):
        return f"the string {quote(value)}"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return reprlib.repr(value)
    kind = type(value)
    is_familiar = kind.__module__.partition(".")[0] in {"builtins", "threetwofive"}
    package = "" if is_familiar else f"{kind.__module__}."
    return f"a value of type {package}{kind.__name__}"
