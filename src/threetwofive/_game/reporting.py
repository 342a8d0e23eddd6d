"""Events, worked out on demand from the states on either side of each action."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import SupportsIndex, assert_never

from .._laws.pulling import may_settle, settle_in_tricks
from .._laws.trump import first_packet, trump_comes_first
from .._model.actions import (
    Deal,
    DeclineTrump,
    Draw,
    Extend,
    GiveBack,
    NameTrump,
    Play,
    Pull,
    Resign,
    Settle,
    Stop,
    Tally,
    Waive,
)
from .._model.cards import HAND_SIZE
from .._model.checks import instance, integer
from .._model.events import (
    Dealt,
    Event,
    Extended,
    GameEnded,
    GaveBack,
    Played,
    Pulled,
    Resigned,
    RoundEnded,
    Settled,
    Stopped,
    TrickWon,
    TrumpNamed,
    Waived,
)
from .._model.phases import Drawing, GivingBack, Settling
from .._model.seats import Seat
from .._model.view import check_viewer, takes_part
from .state import State


def events_for(
    state: State, /, seat: Seat | None, *, since: SupportsIndex = 0
) -> tuple[Event, ...]:
    """Return what has happened, as `seat` may know it.

    Args:
        state: The game.
        seat: Whose events these are, or `None` for a spectator.
        since: Return only the events after this revision. The time taken depends only on how many
            are returned.

    Raises:
        ValueError: Unless `since` is from 0 to the state's revision.

    >>> import threetwofive as ttf
    >>> state = ttf.advance(ttf.new_game(), seed=7)
    >>> state = ttf.apply(state, ttf.NameTrump(ttf.Seat.B, ttf.Suit.HEARTS))
    >>> ttf.events_for(state, None, since=1)
    (TrumpNamed(revision=2, seat=Seat.B, suit=Suit.HEARTS, shown=()),)
    """
    latest = instance(state, State, "state").revision
    check_viewer(seat)
    steps = latest - integer(since, "since", 0, latest)
    states = [*islice(state._back(), steps + 1)][::-1]
    return tuple(event for old, new in pairwise(states) for event in _events(old, new, seat))


def _events(old: State, new: State, seat: Seat | None) -> Iterator[Event]:
    revision, action, phase = new.revision, new._action, old._round.pause
    assert action is not None
    match action:
        case Play(player, card):
            yield Played(revision=revision, seat=player, card=card)
            if not new.current_trick:
                yield _trick_won(new)
        case Deal():
            yield _packet(new, seat, 0, first_packet(new.rules))
        case NameTrump(leader) | DeclineTrump(leader):
            assert new.trump is not None
            yield TrumpNamed(revision=revision, seat=leader, suit=new.trump, shown=new.shown)
            if trump_comes_first(new.rules):
                yield _packet(new, seat, first_packet(new.rules), HAND_SIZE)
        case Settle(in_tricks=paid):
            assert isinstance(phase, Settling)
            debt = phase.debt
            yield Settled(revision=revision, debt=debt, in_tricks=paid, contracts=new.contracts)
        case Waive(creditor):
            debts = [debt for debt in old.debts if debt not in new.debts]
            yield Waived(revision=revision, creditor=creditor, debts=debts)
        case Pull():
            return  # Its event comes with the draw.
        case Draw(card):
            assert isinstance(phase, Drawing)
            creditor, debtor, position = phase.creditor, phase.debtor, phase.position
            seen = card if takes_part(seat, creditor, debtor) else None
            yield Pulled(
                revision=revision, creditor=creditor, debtor=debtor, position=position, card=seen
            )
        case GiveBack(creditor, card):
            assert isinstance(phase, GivingBack)
            seen = card if takes_part(seat, creditor, phase.debtor) else None
            yield GaveBack(revision=revision, creditor=creditor, debtor=phase.debtor, card=seen)
        case Resign(leaver):
            yield Resigned(revision=revision, seat=leaver)
        case Stop():
            yield Stopped(revision=revision)
        case Extend(rounds):
            target = old.rules.target
            yield Extended(revision=revision, rounds=rounds, debts=new.debts, dropped_target=target)
        case Tally():
            yield from _settlements(old, action)
        case _:
            assert_never(action)
    if len(new.results) > len(old.results):
        yield RoundEnded(
            revision=revision,
            round_number=old.round_number,
            result=new.results[-1],
            scores=new.scores,
            debts=new.debts,
        )
    if new.is_over:
        yield GameEnded(revision=revision, winners=new.winners, scores=new.scores)


def _packet(state: State, seat: Seat | None, start: int, stop: int) -> Dealt:
    return Dealt(
        revision=state.revision,
        round_number=state.round_number,
        dealer=state.dealer,
        count=stop - start,
        cards=() if seat is None else state._round.dealt[seat][start:stop],
        contracts=state.contracts,
        is_second_packet=start > 0,
    )


def _trick_won(state: State) -> TrickWon:
    assert state.last_trick is not None
    # After a round's last trick, the state already describes the next round.
    won = state.tricks_won if state.completed_tricks else state.results[-1].tricks_won
    return TrickWon(revision=state.revision, trick=state.last_trick, tricks_won=won)


def _settlements(old: State, tally: Tally) -> Iterator[Settled]:
    contracts = old.contracts
    for debt in old.debts if may_settle(old.rules) else ():
        if paid := debt in tally.paid_in_tricks:
            contracts = settle_in_tricks(contracts, debt)
        yield Settled(revision=old.revision + 1, debt=debt, in_tricks=paid, contracts=contracts)
