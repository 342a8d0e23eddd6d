"""What one seat may know."""

from collections.abc import Mapping
from functools import cache
from typing import final

import attrs

from .._model.actions import Play
from .._model.cards import Card
from .._model.cardsets import cards_in, size
from .._model.checks import Within, instance
from .._model.construction import private_constructor, unchecked
from .._model.faces import Suit
from .._model.outcomes import Debt, Exchange, RoundResult, Trick
from .._model.rules import MAX_ROUNDS, Rules
from .._model.seats import SEATS, Seat, tally
from ..phases import GivingBack, Phase
from .state import State


@final
@private_constructor("use view_for")
@attrs.frozen(match_args=False, weakref_slot=False)
class View:
    """Everything that one seat may know, which is all that a screen or a bot needs.

    A view has no way back to its `State`, so all of it is safe to send to that seat. It remembers
    every card played this round, as a perfect player would. Get one from `view_for`.

    Attributes:
        seat: Whose view this is; `None` for a spectator.
        rules: The rules of this game.
        phase: What the game is waiting for.
        turn: The seat to move; `None` while a deal or a draw is pending, and at the end.
        is_my_turn: Whether this seat is to move.
        is_over: Whether the game has ended.
        revision: The number of actions applied so far.
        round_number: The round, from 1.
        dealer: This round's dealer.
        contracts: The tricks that each seat needs this round.
        trump: This round's trump, or `None` until it is named.
        hand: This seat's cards, in deck order.
        hand_sizes: How many cards each seat holds.
        current_trick: The plays on the table.
        completed_tricks: This round's completed tricks.
        last_trick: The latest completed trick, even from the round before.
        tricks_won: The tricks that each seat has won this round.
        debts: The open debts, in the order in which they come up.
        exchanges: This round's completed exchanges, with the cards that this seat saw.
        drawn: In `GivingBack`, the card just drawn, for the creditor and the debtor.
        shown: The cards turned up when the leader declined to name trump, as dealt.
        results: The score sheet: a line for each finished round.
        scores: Each seat's points from finished rounds.
        winners: The winners in seat order, or nobody until the end.
    """

    seat: Seat | None
    rules: Rules
    phase: Phase
    turn: Seat | None
    is_my_turn: bool
    is_over: bool
    revision: int = attrs.field(validator=Within(0))
    round_number: int = attrs.field(validator=Within(1, MAX_ROUNDS))
    dealer: Seat
    contracts: Mapping[Seat, int]
    trump: Suit | None
    hand: tuple[Card, ...]
    hand_sizes: Mapping[Seat, int]
    current_trick: tuple[Play, ...]
    completed_tricks: tuple[Trick, ...]
    last_trick: Trick | None
    tricks_won: Mapping[Seat, int]
    debts: tuple[Debt, ...]
    exchanges: tuple[Exchange, ...]
    drawn: Card | None
    shown: tuple[Card, ...]
    results: tuple[RoundResult, ...]
    scores: Mapping[Seat, int]
    winners: tuple[Seat, ...]


make_view = unchecked(View)


def view_for(state: State, /, seat: Seat | None) -> View:
    """Return what `seat` may know of `state`.

    Args:
        state: The game.
        seat: Who is looking; `None` for a spectator, who sees no hand.

    >>> state = advance(new_game(), seed=7)
    >>> len(view_for(state, Seat.A).hand), view_for(state, None).hand
    (10, ())
    """
    round_ = instance(state, State, "state")._round
    check_viewer(seat)
    phase, tricks = state.phase, state.completed_tricks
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
        completed_tricks=tricks,
        last_trick=tricks[-1] if tricks else round_.earlier_trick,
        tricks_won=state.tricks_won,
        debts=round_.debts,
        exchanges=tuple([_as_seen(exchange, seat) for exchange in round_.exchanges]),
        drawn=round_.drawn if sees_drawn else None,
        shown=round_.shown,
        results=round_.results,
        scores=round_.scores,
        winners=state.winners,
    )


def plays_by_trick(view: View) -> tuple[tuple[Play, ...], ...]:
    """Return this round's plays, trick by trick, ending with those on the table."""
    return (*(trick.plays for trick in view.completed_tricks), view.current_trick)


def check_viewer(seat: Seat | None) -> None:
    """Check that `seat` is a seat or a spectator."""
    if seat is not None:
        instance(seat, Seat, "seat")


def takes_part(seat: Seat | None, creditor: Seat, debtor: Seat) -> bool:
    """Say whether `seat` sees the cards of an exchange. Only its two players do."""
    return seat is creditor or seat is debtor


def _as_seen(exchange: Exchange, seat: Seat | None) -> Exchange:
    if takes_part(seat, exchange.creditor, exchange.debtor):
        return exchange
    return _face_down(exchange.creditor, exchange.debtor)


@cache
def _face_down(creditor: Seat, debtor: Seat) -> Exchange:
    return Exchange(creditor=creditor, debtor=debtor, drawn=None, given=None)
