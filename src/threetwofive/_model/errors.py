"""The base error, the error for unreadable input, and how errors quote their input."""

import reprlib
from collections.abc import Iterable

_QUOTED_LENGTH = 40


class ThreeTwoFiveError(Exception):
    """The base of every error class in the library."""


class ParseError(ThreeTwoFiveError, ValueError):
    """Text or JSON could not be read.

    Attributes:
        problem: What is wrong.
        path: The keys and indices that lead to the fault; empty for plain text.
        is_attempt: Whether a player's text was plainly a try at a move, such as a card that is not
            in the deck, and so deserves an answer even in a group chat. It is false for talk.

    >>> import threetwofive as ttf
    >>> print(ttf.ParseError("expected a string.", ("actions", 17)))
    actions[17]: expected a string.
    """

    problem: str
    path: tuple[str | int, ...]
    is_attempt: bool = False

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
    """Quote the start of `text`, escaping whatever a log or a terminal would choke on."""
    if text.lstrip()[:4].lower() in {"deal", "draw"} and len(text.strip()) > 4:
        return f'"{text.lstrip()[:4]}…"'  # The rest would be hidden cards.
    more = "…" if len(text) > _QUOTED_LENGTH else ""
    return f'"{repr(text[:_QUOTED_LENGTH])[1:-1]}{more}"'


def show(value: object) -> str:
    """Describe a wrong argument. Only scalars are spelled out: anything else may hold cards."""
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
