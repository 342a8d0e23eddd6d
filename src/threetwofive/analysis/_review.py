"""Advice on the moves that a seat could make, and a review of those that it made."""

from collections.abc import Callable, Iterator
from typing import SupportsIndex

from .._game.engine import apply
from .._game.history import rewind
from .._game.legality import legal_moves
from .._game.shuffle import seed_or_entropy
from .._game.state import State
from .._game.views import view_for
from .._model.actions import Move, Play, Pull
from .._model.advice import Advice, Remark
from .._model.checks import check_progress, instance, integer
from .._model.seats import Seat
from .._model.view import View
from ..bots._search import SAMPLES, hint
from ..solver import solve
from ._claims import can_claim, keeps_claim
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
        seed: It decides the guesses at the hidden cards. `None` takes a random seed.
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
    points = hint(view, seed=seed, samples=samples)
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
    round_number: SupportsIndex | None = None,
) -> tuple[Remark, ...]:
    """Return a remark on each real choice that `seat` made in the finished rounds, in order.

    Each move is judged by what the seat knew then, so bad luck costs nothing. These are not real
    choices: a forced move, a place in a fan, a card played while another seat could claim the
    rest, and any move after the seat resigned. If the seat could claim, any card that still wins
    every trick is rated best.

    Args:
        state: The game. A round that is under way, stopped, tallied or resumed is not reviewed.
        seat: Whose choices to review.
        seed: It decides the guesses at the hidden cards. `None` takes a random seed.
        progress: Called after each remark with the number done and the total. Raise an exception
            from it to stop the review.
        since: Review only the moves after this revision.
        round_number: Review only this round, counting from 1.

    Raises:
        ValueError: If `seed` is out of range, or the game has not reached `since` or
            `round_number`.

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
    return review_where(
        state,
        seat,
        lambda _: True,
        seed=seed,
        progress=progress,
        since=since,
        round_number=round_number,
    )


def review_where(
    state: State,
    seat: Seat,
    is_judged: Callable[[int], bool],
    *,
    seed: SupportsIndex | None,
    progress: Callable[[int, int], object] | None,
    since: SupportsIndex,
    round_number: SupportsIndex | None,
) -> tuple[Remark, ...]:
    """Do as `review` does, but only for moves whose `Remark.revision` passes `is_judged`."""
    instance(state, State, "state")
    instance(seat, Seat, "seat")
    seed = seed_or_entropy(seed)
    check_progress(progress)
    if round_number is not None:
        round_number = integer(round_number, "round_number", 1, state.round_number)
    choices = [
        (before, move)
        for before, move in _moves(state, seat, integer(since, "since", 0, state.revision))
        if round_number in (None, before.round_number)
        and is_judged(before.revision)
        and _has_choice(before)
    ]
    remarks = []
    for before, move in choices:
        remarks.append(_remark(before, move, seed))
        if progress is not None:
            progress(len(remarks), len(choices))
    return tuple(remarks)


def _moves(state: State, seat: Seat, since: int) -> Iterator[tuple[State, Move]]:
    """Yield each move that the seat made in a finished round, with the state before it."""
    before = rewind(state, since)
    for action in state.history[since:]:
        if before.round_number > len(state.results) or seat in before.resigned:
            return
        if isinstance(action, Move) and action.seat is seat:
            yield before, action
        before = apply(before, action)


def _has_choice(state: State) -> bool:
    """Say whether the seat to move has different moves, and no other seat can claim the rest."""
    moves = {move.debtor if isinstance(move, Pull) else move for move in legal_moves(state)}
    others = (view_for(state, seat) for seat in Seat if seat is not state.turn)
    return len(moves) > 1 and not any(map(can_claim, others))


def _remark(before: State, move: Move, seed: int) -> Remark:
    view = view_for(before, move.seat)
    ranked = advise(view, seed=seed, samples=REVIEW_SAMPLES)
    played = next(advice for advice in ranked if advice.move == move)
    best = max([played, *ranked], key=lambda advice: advice.points)
    hindsight = None
    if isinstance(move, Play):
        sure = solve(before)
        hindsight = max(sure.values()) - sure[move]
        # The points come from rules of thumb, which can miss a line that is proved to win the rest.
        if keeps_claim(view, move):
            best = played
    return Remark(
        revision=before.revision,
        played=played,
        best=best,
        cost=best.points - played.points,
        hindsight=hindsight,
        view=view,
    )
