"""From a state to what one seat may know of it."""

from functools import cache

from .._model.cardsets import cards_in, size
from .._model.checks import instance
from .._model.debts import Exchange
from .._model.phases import GivingBack
from .._model.seats import SEATS, Seat, tally
from .._model.view import View, check_viewer, make_view, takes_part
from .state import State


def view_for(state: State, /, seat: Seat | None) -> View:
    """Return what `seat` may know of `state`.

    Args:
        state: The game.
        seat: Who is looking, or `None` for a spectator, who sees no hand.

    >>> import threetwofive as ttf
    >>> state = ttf.advance(ttf.new_game(), seed=7)
    >>> print(*ttf.view_for(state, ttf.Seat.A).hand)
    AS QS QH AD JD 9D 8D AC QC 10C
    >>> ttf.view_for(state, None).hand
    ()
    """
    round_ = instance(state, State, "state")._round
    check_viewer(seat)
    phase = state.phase
    sees_drawn = isinstance(phase, GivingBack) and takes_part(seat, phase.creditor, phase.debtor)
    # A list of what may be known, so that a new secret stays hidden until it is added here.
    return make_view(
        seat=seat,
        rules=round_.rules,
        phase=phase,
        turn=state.turn,
        is_my_turn=seat is not None and seat is state.turn,
        is_over=state.is_over,
        revision=state.revision,
        round_number=round_.number,
        dealer=round_.dealer,
        contracts=round_.contracts,
        trump=round_.trump,
        hand=() if seat is None else cards_in(state._hand(seat)),
        hand_sizes=tally(*[size(state._hand(holder)) for holder in SEATS]),
        current_trick=state.current_trick,
        completed_tricks=state.completed_tricks,
        last_trick=state.last_trick,
        tricks_won=state.tricks_won,
        debts=round_.debts,
        exchanges=tuple([_as_seen(exchange, seat) for exchange in round_.exchanges()]),
        drawn=round_.drawn if sees_drawn else None,
        shown=round_.shown,
        results=round_.results,
        scores=round_.scores,
        winners=state.winners,
        leader=state.leader,
        resigned=round_.resigned,
        is_vouched_for=True,
    )


def _as_seen(exchange: Exchange, seat: Seat | None) -> Exchange:
    if takes_part(seat, exchange.creditor, exchange.debtor):
        return exchange
    return _face_down(exchange.creditor, exchange.debtor)


@cache
def _face_down(creditor: Seat, debtor: Seat) -> Exchange:
    return Exchange(creditor=creditor, debtor=debtor, drawn=None, given=None)
