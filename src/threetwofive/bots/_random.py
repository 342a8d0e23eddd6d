"""The weakest opponent."""

from typing import final

import attrs

from .._game.shuffle import checked_seed
from .._laws.secrecy import View
from .._model.actions import Move
from ._turns import choices, luck


@final
@attrs.frozen(kw_only=True)
class RandomBot:
    """Makes any legal move, each as likely as another. Call it with a view.

    Attributes:
        seed: From 0 to 2²⁵⁶ − 1.

    >>> view = view_for(advance(new_game(), seed=7), Seat.B)
    >>> bots.RandomBot(seed=1)(view) in legal_moves(view)
    True
    """

    seed: int = attrs.field(default=0, converter=checked_seed)

    def __call__(self, view: View, /) -> Move:
        """Return a move, or raise `ValueError` if the view's seat is not to move."""
        moves = choices(view)
        return moves[luck("random-bot", self.seed, view) % len(moves)]
