"""Advice on the moves that a seat could make, and a review of those that it made."""

from collections.abc import Callable, Iterator
from typing import SupportsIndex

from .._advice import Advice, Remark
from .._game.engine import apply
from .._game.history import rewind
from .._game.legality import legal_moves
from .._game.shuffle import seed_or_entropy
from .._game.state import State
from .._game.views import view_for
from .._model.actions import Move, Play, Pull
from .._model.checks import check_progress, instance, integer
from .._model.seats import Seat
from .._model.view import View
from ..bots._search import SAMPLES, hint
from ..solver import solve
from ._ideas import ideas

# A verdict needs steadier figures than a hint does. `LEAST_MISTAKE` is measured at this number.
REVIEW_SAMPLES = 512


def advise(
    view: View, /, *, seed: SupportsIndex | None = 0, samples: SupportsIndex = SAMPLES
) -> tuple[Advice, ...]:
    """Return advice on every legal move, best first.

    The order and the points are those of `bots.hint`. `Narrator.advice` puts each into words.

    Args:
        view: The view of the seat to move.
        seed: From 0 to 2²⁵⁶ − 1, or `None` for a random seed.
        samples: How many guesses at the hidden cards to try each move on.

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


def review(
    state: State,
    /,
    seat: Seat,
    *,
    seed: SupportsIndex | None = 0,
    progress: Callable[[int, int], object] | None = None,
    since: SupportsIndex = 0,
) -> tuple[Remark, ...]:
    """Return a remark on each real choice that `seat` made in the finished rounds, in order.

    A move is judged by what the seat knew then, so bad luck costs nothing. A forced move is no
    choice, and neither is a place in a fan. The round under way is left out, so the remarks are
    safe to show to that seat during a game.

    Args:
        state: The game. Rounds from before `resume` have no moves to review.
        seat: Whose choices to review.
        seed: From 0 to 2²⁵⁶ − 1, or `None` for the operating system's entropy.
        progress: Called after each remark, with the number done and the number in all. To stop
            the review, raise an exception from it.
        since: A revision. Only later moves are reviewed, with the remarks that a whole review
            would give them. To go round by round, give the revision at which the last one ended.

    Raises:
        ValueError: If `seed` is out of range, or `since` is not from 0 to the state's revision.

    >>> import threetwofive as ttf
    >>> from threetwofive import analysis
    >>> state = ttf.advance(ttf.new_game(ttf.Rules(rounds=1)), seed=7)
    >>> state = ttf.apply(state, ttf.NameTrump(ttf.Seat.B, ttf.Suit.DIAMONDS))
    >>> while not state.is_over:
    ...     state = ttf.apply(state, ttf.legal_moves(state)[0])
    >>> remark = analysis.review(state, ttf.Seat.B)[0]
    >>> print(remark.played.move, "/", remark.best.move, "/", remark.is_mistake)
    B trump D / B trump S / True
    """
    instance(state, State, "state")
    instance(seat, Seat, "seat")
    seed = seed_or_entropy(seed)
    check_progress(progress)
    choices = list(_choices(state, seat, integer(since, "since", 0, state.revision)))
    remarks = []
    for before, move in choices:
        remarks.append(_remark(before, move, seed))
        if progress is not None:
            progress(len(remarks), len(choices))
    return tuple(remarks)


def _choices(state: State, seat: Seat, since: int) -> Iterator[tuple[State, Move]]:
    """Yield each move that could have been another, with the state before it."""
    before = rewind(state, since)
    for action in state.history[since:]:
        if before.round_number > len(state.results):
            return
        if isinstance(action, Move) and action.seat is seat and _has_choice(before):
            yield before, action
        before = apply(before, action)


def _has_choice(state: State) -> bool:
    """Say whether there is more than one move, counting all the places in a fan as one."""
    return len({move.debtor if isinstance(move, Pull) else move for move in legal_moves(state)}) > 1


def _remark(before: State, move: Move, seed: int) -> Remark:
    ranked = advise(view_for(before, move.seat), seed=seed, samples=REVIEW_SAMPLES)
    played = next(advice for advice in ranked if advice.move == move)
    best = max([played, *ranked], key=lambda advice: advice.points)
    hindsight = None
    if isinstance(move, Play):
        sure = solve(before)
        hindsight = max(sure.values()) - sure[move]
    return Remark(
        revision=before.revision,
        played=played,
        best=best,
        cost=best.points - played.points,
        hindsight=hindsight,
    )
