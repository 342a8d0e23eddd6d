"""An opponent, and hints, from guessing the hidden cards and playing each move out."""

from collections.abc import Mapping
from random import Random
from typing import SupportsIndex, final

import attrs

from .._game.shuffle import checked_seed
from .._inference.evidence import Hands
from .._inference.tracing import Tracer
from .._laws.pulling import settle_in_tricks
from .._laws.scoring import contracts_for, points_for
from .._laws.seating import leader_of
from .._laws.secrecy import View
from .._laws.tricks import ranking_for
from .._model.actions import Move, Play, Pull, Settle
from .._model.cardsets import card_set, single
from .._model.checks import Within, as_int, integer
from .._model.seats import PLACE
from ..phases import Settling
from ._advice import best_trump
from ._lookahead import BeforePlay, InPlay
from ._turns import choices, luck, played

SAMPLES = 64
# How many guesses may be thrown out for not fitting the trump that the leader named.
_SECOND_THOUGHTS = 3


@final
@attrs.frozen(kw_only=True)
class SearchBot:
    """Makes the move that `hint` ranks first. Call it with a view.

    Attributes:
        seed: From 0 to 2²⁵⁶ − 1.
        samples: How many guesses at the hidden cards it plays out. Its time grows in proportion.

    >>> view = view_for(advance(new_game(), seed=7), Seat.B)
    >>> bots.SearchBot()(view) == next(iter(bots.hint(view)))
    True
    """

    seed: int = attrs.field(default=0, converter=checked_seed)
    samples: int = attrs.field(default=SAMPLES, converter=as_int, validator=Within(1))

    def __call__(self, view: View, /) -> Move:
        """Return a move, or raise `ValueError` if the view's seat is not to move."""
        first, *others = dict.fromkeys(_stand_ins(view).values())
        if not others:
            return first
        return next(iter(hint(view, seed=self.seed, samples=self.samples)))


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
        in one fan have the same figure.

    Raises:
        ValueError: If the seat is not to move, or `seed` or `samples` is out of range.

    >>> len(bots.hint(view_for(advance(new_game(), seed=7), Seat.B)))
    4
    """
    stand_ins = _stand_ins(view)
    rng = Random(luck("search-bot", checked_seed(seed), view))
    count = integer(samples, "samples", 1)
    moves = list(dict.fromkeys(stand_ins.values()))
    plays = [move for move in moves if isinstance(move, Play)]
    lookahead = InPlay(view, plays) if plays else BeforePlay(view, moves)
    tracer = Tracer(view)
    outcomes = [lookahead.tricks(_guess(tracer, view, rng), rng) for _ in range(count)]
    tricks = dict(zip(moves, map(sum, zip(*outcomes, strict=True)), strict=True))
    points = {
        move: tricks[same] / count + _points_apart(move, view) for move, same in stand_ins.items()
    }
    return dict(sorted(points.items(), key=lambda item: -item[1]))


def _stand_ins(view: View) -> dict[Move, Move]:
    """Map each legal move to the first of those that are as good as it, to search only that."""
    moves = choices(view)
    ranking = ranking_for(view.trump, view.rules.sevens)
    on_table = card_set(play.card for play in view.current_trick)
    others = ~card_set(view.hand) & ~played(view) | on_table
    firsts: dict[object, Move] = {}

    def kind(move: Move) -> object:
        match move:
            case Pull(debtor=debtor):
                return debtor
            case Play(card=card):
                return ranking.followers[single(card)], ranking.beaters[single(card)] & others
        return move

    return {move: firsts.setdefault(kind(move), move) for move in moves}


def _guess(tracer: Tracer, view: View, rng: Random) -> Hands:
    """Guess the hands, leaning to those on which a sensible leader would have named this trump."""
    leader = leader_of(view.dealer)
    has_told = view.trump is not None and not view.shown and view.seat is not leader
    for _ in range(_SECOND_THOUGHTS if has_told else 0):
        hands = tracer.story(rng).now
        if best_trump(hands[PLACE[leader]], view.rules.sevens) is view.trump:
            return hands
    return tracer.story(rng).now


def _points_apart(move: Move, view: View) -> int:
    """Return what the seat scores apart from its tricks, each of which is worth one more."""
    contracts = view.contracts
    if isinstance(move, Settle) and move.in_tricks and isinstance(view.phase, Settling):
        contracts = settle_in_tricks(contracts, view.phase.debt)
    usual = contracts_for(view.dealer, rules=view.rules)
    return points_for(0, contracts[move.seat], usual[move.seat], view.rules)
