"""An opponent, and hints, from guessing the hidden cards and playing each move out."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import SupportsIndex, final

import attrs

from .._game.shuffle import checked_seed
from .._laws.pulling import settle_in_tricks
from .._laws.scoring import contracts_for, points_for
from .._model.actions import Move, Settle
from .._model.checks import Within, as_int, integer
from .._model.view import View
from ..phases import Settling
from ._lookahead import tricks_after
from ._options import Options
from ._reading import likely_hands
from ._turns import luck

SAMPLES = 64


@final
@attrs.frozen(kw_only=True)
class SearchBot:
    """Makes the move that `hint` ranks first. Call it with a view.

    Attributes:
        seed: From 0 to 2²⁵⁶ − 1. Whoever knows it can read the bot's hand from its moves, so
            against people use `level`.
        samples: How many guesses at the hidden cards it plays out. Its time grows in proportion.

    Raises:
        ValueError: If `seed` or `samples` is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import bots
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
    >>> print(bots.SearchBot()(view))
    B trump S
    """

    seed: int = attrs.field(default=0, converter=checked_seed)
    samples: int = attrs.field(default=SAMPLES, converter=as_int, validator=Within(1))

    def __call__(self, view: View, /) -> Move:
        """Return a move.

        Args:
            view: The view of the seat to move.

        Raises:
            ValueError: If the seat is not to move, or no game could produce the view.
        """
        options = Options(view)
        searched = dict.fromkeys(options.stand_ins.values())
        moves = [move for move in searched if move not in options.thriftier]
        if len(moves) == 1:
            return moves[0]
        points = _expected_points(view, moves, self.seed, self.samples)
        return max(moves, key=points.__getitem__)


def hint(
    view: View, /, *, seed: SupportsIndex = 0, samples: SupportsIndex = SAMPLES
) -> Mapping[Move, float]:
    """Rank every legal move, from what the seat knows and nothing more.

    Args:
        view: The view of the seat to move.
        seed: From 0 to 2²⁵⁶ − 1.
        samples: How many guesses at the hidden cards to play each move out on.

    Returns:
        The points that the seat can expect from this round after each move, best first. These
        are estimates, which suppose that everyone goes on to play by rules of thumb. All ten places
        in one fan have the same figure, and a card never rates above a lower one of its suit that
        does the same job. Among equal figures, the move that a good player prefers comes first.

    Raises:
        ValueError: If the seat is not to move, no game could produce the view, or `seed` or
            `samples` is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import bots
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
    >>> for move, points in bots.hint(view).items():
    ...     print(move, round(points, 1))
    B trump S 3.9
    B trump C 3.3
    B trump H 2.2
    B trump D 1.6
    """
    options = Options(view)
    moves = list(dict.fromkeys(options.stand_ins.values()))
    points = _expected_points(view, moves, checked_seed(seed), integer(samples, "samples", 1))
    # A wasted card that comes out ahead has nearly always done so by chance.
    for move, cheaper in options.thriftier.items():
        points[move] = min(points[move], points[cheaper])
    ranked = sorted(options.stand_ins.items(), key=lambda pair: -points[pair[1]])
    return {move: points[same] for move, same in ranked}


def _expected_points(view: View, moves: Sequence[Move], seed: int, count: int) -> dict[Move, float]:
    rng = Random(luck("search-bot", seed, view))
    totals = tricks_after(view, moves, likely_hands(view, moves[0].seat, count, rng), rng)
    return {
        move: total / count + _points_apart(move, view)
        for move, total in zip(moves, totals, strict=True)
    }


def _points_apart(move: Move, view: View) -> int:
    """Return what the seat scores apart from its tricks, each of which is worth one more."""
    contracts = view.contracts
    if isinstance(move, Settle) and move.in_tricks and isinstance(view.phase, Settling):
        contracts = settle_in_tricks(contracts, view.phase.debt)
    usual = contracts_for(view.dealer, rules=view.rules)
    return points_for(0, contracts[move.seat], usual[move.seat], view.rules)
