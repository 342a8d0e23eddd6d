"""`SearchBot` and hints, by Monte Carlo search: guess the hidden cards, and play each move out."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import SupportsIndex, final

import attrs

from .._game.shuffle import seed_or_entropy
from .._inference.evidence import played_cards
from .._laws.pulling import settle_in_tricks
from .._laws.scoring import contracts_for, points_for
from .._laws.tricks import always_trumps, ranking_for, winning_play
from .._model.actions import GiveBack, Move, Play, Pull, Settle
from .._model.cardsets import NO_CARDS, card_set, single, size
from .._model.checks import Within, as_int, integer
from .._model.view import View
from ..phases import Settling
from ._guessing import likely_hands
from ._heuristic import HeuristicBot, heights
from ._playouts import tricks_after
from ._turns import choices, luck

SAMPLES = 64


@final
@attrs.frozen(kw_only=True)
class SearchBot:
    """A bot that makes the move that `hint` ranks first.

    Attributes:
        seed: Give one to make the bot repeatable. By default it is random and secret, because a
            player who knows it can work out the bot's hand from its moves.
        samples: How many guesses at the hidden cards it tries. Its time grows in proportion.

    Raises:
        ValueError: If `seed` is out of range, or `samples` is below 1.

    >>> import threetwofive as ttf
    >>> from threetwofive import bots
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
    >>> print(bots.SearchBot(seed=0)(view))
    B trump S
    """

    seed: int = attrs.field(default=None, converter=seed_or_entropy, repr=False)
    samples: int = attrs.field(default=SAMPLES, converter=as_int, validator=Within(1))

    def __call__(self, view: View, /) -> Move:
        """Return a legal move, given the view of the seat to move."""
        options = Options(view)
        searched = dict.fromkeys(options.stand_ins.values())
        moves = [move for move in searched if move not in options.thriftier]
        if len(moves) == 1:
            return moves[0]
        points = _expected_points(view, moves, self.seed, self.samples)
        return max(moves, key=points.__getitem__)


def hint(
    view: View, /, *, seed: SupportsIndex | None = 0, samples: SupportsIndex = SAMPLES
) -> Mapping[Move, float]:
    """Rank every legal move, using only what the seat knows.

    Args:
        view: The view of the seat to move.
        seed: It decides the guesses, so the same view and seed give the same figures. `None` takes
            a random seed.
        samples: How many guesses at the hidden cards to try each move on.

    Returns:
        The points that the seat can expect from this round after each move, best first. They are
        estimates, which assume that everyone then plays by rules of thumb.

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
    points = _expected_points(view, moves, seed_or_entropy(seed), integer(samples, "samples", 1))
    # If a higher card with the same result scores better, that is nearly always sampling noise.
    for move, cheaper in options.thriftier.items():
        points[move] = min(points[move], points[cheaper])
    ranked = sorted(options.stand_ins.items(), key=lambda pair: -points[pair[1]])
    return {move: points[same] for move, same in ranked}


def _expected_points(view: View, moves: Sequence[Move], seed: int, count: int) -> dict[Move, float]:
    rng = Random(luck("search-bot", seed, view))
    totals = tricks_after(view, moves, likely_hands(view, moves[0].seat, count, rng), rng)
    return {
        move: total / count + _base_points(move, view)
        for move, total in zip(moves, totals, strict=True)
    }


def _base_points(move: Move, view: View) -> int:
    """Return what the seat would score with no tricks. Each trick adds one point to that."""
    contracts = view.contracts
    if isinstance(move, Settle) and move.in_tricks and isinstance(view.phase, Settling):
        contracts = settle_in_tricks(contracts, view.phase.debt)
    usual = contracts_for(view.dealer, rules=view.rules)
    return points_for(0, contracts[move.seat], usual[move.seat], view.rules)


class Options:
    """The legal moves of a view, grouped so that the search need not try them all.

    Attributes:
        stand_ins: Maps each move to the one that is searched for all equivalent moves. The order
            breaks ties: `HeuristicBot`'s choice comes first, and then the cheapest card.
        thriftier: Maps a stand-in to the next cheaper card of its suit with the same result.
    """

    def __init__(self, view: View) -> None:
        moves = choices(view)
        self._view, self._hand = view, card_set(view.hand)
        self._ranking = ranking_for(view.trump, view.rules.sevens)
        table = card_set(play.card for play in view.current_trick)
        self._others = ~self._hand & ~played_cards(view) | table
        # High sevens are trumps even before the suit is named.
        self._precious = NO_CARDS if view.trump else always_trumps(view.rules)
        usual = self._kind(HeuristicBot()(view))
        firsts: dict[object, Move] = {}
        self.stand_ins = {
            move: firsts.setdefault(self._kind(move), move)
            for move in sorted(moves, key=lambda one: (self._kind(one) != usual, self._cost(one)))
        }
        self.thriftier: dict[Move, Move] = {}
        cheaper: dict[object, Move] = {}
        for move in sorted(firsts.values(), key=self._cost):
            result = self._result(move)
            if result in cheaper:
                self.thriftier[move] = cheaper[result]
            cheaper[result] = move

    def _kind(self, move: Move) -> object:
        """Group equivalent moves: a fan's places, or cards with no opponent's card between them."""
        if isinstance(move, Play):
            card = single(move.card)
            return self._ranking.followers[card], self._ranking.beaters[card] & self._others
        return move.debtor if isinstance(move, Pull) else move

    def _cost(self, move: Move) -> tuple[int, ...]:
        if not isinstance(move, Play | GiveBack):
            return ()
        card = single(move.card)
        length = size(self._hand & self._ranking.followers[card])
        return card & self._precious, heights(self._ranking)[card], length

    def _result(self, move: Move) -> object:
        """Group moves that have the same result, such as two hearts that both lose the trick."""
        table = self._view.current_trick
        if isinstance(move, GiveBack) and not single(move.card) & self._precious:
            return self._ranking.followers[single(move.card)]
        if isinstance(move, Play) and table:
            wins = winning_play((*table, move), self._ranking) is move
            if len(table) == 2 or not wins:
                return self._ranking.followers[single(move.card)], wins
        return move
