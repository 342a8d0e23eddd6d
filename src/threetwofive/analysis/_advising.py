"""Every legal move, with its worth and its reason."""

from typing import SupportsIndex

from .._advice import Advice
from .._game.shuffle import seed_or_entropy
from .._model.view import View
from ..bots._search import SAMPLES, hint
from ._ideas import ideas


def advise(
    view: View, /, *, seed: SupportsIndex | None = 0, samples: SupportsIndex = SAMPLES
) -> tuple[Advice, ...]:
    """Return advice on every legal move, best first, from what the seat knows and nothing more.

    The order and the points are those of `bots.hint`. A `words.Narrator` puts each into words.

    Args:
        view: The view of the seat to move.
        seed: From 0 to 2²⁵⁶ − 1, or `None` for the operating system's entropy.
        samples: How many guesses at the hidden cards to play each move out on.

    Raises:
        ValueError: If the seat is not to move, no game could produce the view, or `seed` or
            `samples` is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import analysis
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
    >>> best = analysis.advise(view)[0]
    >>> print(best.move, best.idea)
    B trump S Idea.LONGEST_SUIT
    """
    points = hint(view, seed=seed_or_entropy(seed), samples=samples)
    idea = ideas(view)
    return tuple(Advice(move=move, points=points[move], idea=idea[move]) for move in points)
