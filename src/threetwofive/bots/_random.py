"""The weakest opponent."""

from typing import final

import attrs

from .._game.shuffle import checked_seed
from .._model.actions import Move
from .._model.view import View
from ._turns import choices, luck


@final
@attrs.frozen(kw_only=True)
class RandomBot:
    """Makes any legal move, each as likely as another. Call it with a view.

    Attributes:
        seed: From 0 to 2²⁵⁶ − 1. Whoever knows it can read the bot's hand from its moves.

    Raises:
        ValueError: If the seed is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import bots
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
    >>> print(bots.RandomBot(seed=1)(view))
    B trump S
    """

    seed: int = attrs.field(default=0, converter=checked_seed)

    def __call__(self, view: View, /) -> Move:
        """Return a move.

        Args:
            view: The view of the seat to move.

        Raises:
            ValueError: If the seat is not to move, or no game could produce the view.
        """
        moves = choices(view)
        return moves[luck("random-bot", self.seed, view) % len(moves)]
