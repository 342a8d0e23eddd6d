"""Opponents for people to play against, by name."""

from typing import Literal, SupportsIndex, final

import attrs

from .._game.shuffle import seed_or_entropy
from .._model.actions import Move
from .._model.checks import instance
from .._model.errors import show
from .._model.view import View
from ._beginner import beginners_move
from ._heuristic import HeuristicBot
from ._search import SearchBot
from ._turns import Bot

# More guesses than this gain almost nothing.
_HARD_SAMPLES = 160


def level(name: Literal["easy", "medium", "hard"], *, seed: SupportsIndex | None = None) -> Bot:
    """Return an opponent for people to play against.

    Whoever knows a bot's seed can try it on every hand that it might hold, and so read its cards
    from its moves. So the seed is a secret by default, and the bot's `repr` never shows it. A
    pickle of the bot does hold it.

    Args:
        name: `"easy"` has a beginner's habits, `"medium"` is `HeuristicBot`, and `"hard"` is the
            strongest bot here, a `SearchBot` that guesses more often. How the first and the last
            play may change in any release.
        seed: From 0 to 2²⁵⁶ − 1, for games that repeat, or `None` for the operating system's
            entropy. `"medium"` makes no use of it.

    Raises:
        ValueError: If there is no such level, or the seed is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import bots
    >>> opponent = bots.level("hard")
    >>> opponent
    level('hard')
    >>> print(opponent(ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)))
    B trump S
    """
    if instance(name, str, "name") not in ("easy", "medium", "hard"):
        raise ValueError(f"name must be 'easy', 'medium' or 'hard', not {show(name)}")
    secret = seed_or_entropy(seed)
    return HeuristicBot() if name == "medium" else _Level(name, secret)


@final
@attrs.frozen(repr=False)
class _Level:
    """A bot that keeps its seed out of logs and error messages."""

    _name: str
    _seed: int

    def __call__(self, view: View, /) -> Move:
        if self._name == "easy":
            return beginners_move(view, self._seed)
        return SearchBot(seed=self._seed, samples=_HARD_SAMPLES)(view)

    def __repr__(self) -> str:
        return f"level({self._name!r})"
