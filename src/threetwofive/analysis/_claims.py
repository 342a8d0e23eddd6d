"""Claiming the rest of a round's tricks."""

from .._game.engine import apply
from .._game.legality import legal_moves
from .._game.state import State
from .._game.views import view_for
from .._inference.checking import check_possible
from .._inference.tracking import holdings
from .._laws.tricks import ranking_for
from .._model.actions import Play
from .._model.cardsets import single, size
from .._model.checks import instance
from .._model.refusals import awaited
from .._model.seats import SEATS, Seat
from .._model.view import View
from ..phases import Playing
from ..solver._claiming import Outlook


def can_claim(view: View, /) -> bool:
    """Say whether the view's seat wins every remaining trick, however the hidden cards lie.

    The trick on the table counts, and the line of play needs no sight of the other hands. It uses
    only the view, so the answer is safe to show to that seat, in turn or out of turn. A claim that
    it allows is never false. In a round without exchanges it also misses none.

    Args:
        view: Any view. A spectator cannot claim, and nobody can outside card play.

    Raises:
        ValueError: If no game could produce the view.

    >>> import threetwofive as ttf
    >>> from threetwofive import analysis, arena, bots
    >>> game = arena.play(dict.fromkeys(ttf.Seat, bots.HeuristicBot()), seed=2)
    >>> for seat in ttf.Seat:
    ...     view = ttf.view_for(ttf.rewind(game, 14), seat)
    ...     if analysis.can_claim(view):
    ...         print(seat, "can claim with", *view.hand)
    B can claim with AC KC QC JC 10C 9C
    """
    outlook = _outlook(check_possible(view))
    return outlook is not None and outlook.wins_the_rest()


def claim(state: State, /, seat: Seat) -> State:
    """Return the state after the round is played out, with `seat` winning every remaining trick.

    The cards go down as ordinary plays, so events, records and undo need nothing new. The other
    two seats play their lowest cards.

    Args:
        state: The game.
        seat: Who claims. It need not be their turn.

    Raises:
        ValueError: Unless `can_claim` allows it. The message tells the seat nothing secret.

    >>> import threetwofive as ttf
    >>> from threetwofive import analysis, arena, bots
    >>> game = arena.play(dict.fromkeys(ttf.Seat, bots.HeuristicBot()), seed=2)
    >>> state = analysis.claim(ttf.rewind(game, 14), ttf.Seat.B)
    >>> state.results[0].tricks_won
    {Seat.A: 2, Seat.B: 7, Seat.C: 1}
    """
    outlook = _outlook(view_for(state, instance(seat, Seat, "seat")))
    if outlook is None:
        raise ValueError(f"{seat} cannot claim now: {awaited(state.phase, state.turn)}.")
    if not outlook.wins_the_rest():
        raise ValueError(f"{seat} cannot claim: {seat} is not sure to win every remaining trick.")
    beaters = outlook.ranking.beaters
    while isinstance(state.phase, Playing):
        if state.turn is seat:
            play = outlook.winning_line()
        else:
            plays = [move for move in legal_moves(state) if isinstance(move, Play)]
            play = max(plays, key=lambda play: size(beaters[single(play.card)]))
        state, outlook = apply(state, play), outlook.after(play)
    return state


def _outlook(view: View) -> Outlook | None:
    if view.seat is None or view.turn is None or not isinstance(view.phase, Playing):
        return None
    may_hold = dict(zip(SEATS, holdings(view).may, strict=True))
    ranking = ranking_for(view.trump, view.rules.sevens)
    return Outlook(view.seat, view.turn, view.current_trick, may_hold, view.hand_sizes, ranking)
