"""Proposals to undo, stop, play on and pause: when they are possible, and how they end."""

from collections.abc import Container

from attrs import evolve

from .._game.engine import apply
from .._game.history import steps_back
from .._game.legality import why_illegal
from .._game.state import State
from .._laws.trump import trump_comes_first
from .._model.actions import Action, Chance, DeclineTrump, Extend, Move, NameTrump, Stop
from .._model.errors import ThreeTwoFiveError
from .._model.notices import NoticeKind
from .._model.requests import Proposal, Refusal, RefusedError, Request
from .._model.seats import Seat
from ._room import Room, others_than

_HOST_ACTIONS: dict[Request, Action] = {Request.STOP: Stop(), Request.EXTEND: Extend()}


def why_impossible(room: Room, request: Request, seat: Seat) -> ThreeTwoFiveError | None:
    """Return the error for a proposal that could not take effect now, or `None` if it could."""
    if request in _HOST_ACTIONS and (error := why_illegal(room.state, _HOST_ACTIONS[request])):
        return error
    others = others_than(seat, room.present)
    if request is not Request.EXTEND and not others and others_than(seat, room.away):
        return RefusedError(Refusal.SOMEONE_AWAY)
    if request is Request.UNDO and not _before_last_move(room, seat):
        return RefusedError(Refusal.CANNOT_UNDO)
    if request is Request.PAUSE:
        has_clock = room.turn_seconds and others and not room.state.is_over
        if not has_clock or any(one in room.unheard for one in room.present):
            return RefusedError(Refusal.NOT_OFFERED)
    return None


def _before_last_move(room: Room, seat: Seat) -> State | None:
    """Return the state that an undo by `seat` goes back to, or `None` if it may not."""
    state, away = room.state, room.away
    for before, action in steps_back(state):
        if state.is_over or len(before.results) < len(state.results) or _shows_cards(action, state):
            break
        if isinstance(action, Move) and action.seat is seat:
            return before
        # Someone who is away is not asked, so leading and undoing could find out their hand.
        if isinstance(action, Move) and action.seat in away:
            break
    return None


def _shows_cards(action: Action, state: State) -> bool:
    """Say whether an action shows cards that nobody chose to show."""
    picks_up_five = isinstance(action, NameTrump) and trump_comes_first(state.rules)
    return picks_up_five or isinstance(action, Chance | DeclineTrump)


def pending(room: Room) -> Proposal | None:
    """Return the open proposal, listing only the people whose consent it still needs."""
    if (proposal := room.proposal) is None:
        return None
    # One more round can overturn a result, so it needs even those who are away.
    asked = room.seated if proposal.request is Request.EXTEND else room.present
    return evolve(proposal, waiting_for=[seat for seat in proposal.waiting_for if seat in asked])


def propose(room: Room, request: Request, seat: Seat) -> None:
    """Open a proposal."""
    room.proposal = Proposal(request, seat, others_than(seat))
    room.last_proposal, room.askers = room.table_version, (*room.askers, seat)
    room.announce(NoticeKind.PROPOSED, seat, request)


def agree(room: Room, seat: Seat) -> None:
    """Count a seat's agreement to the open proposal, once."""
    if (proposal := room.proposal) and seat in proposal.waiting_for:
        room.proposal = evolve(proposal, waiting_for=others_than(seat, proposal.waiting_for))
        room.announce(NoticeKind.AGREED, seat, proposal.request)


def refuse(room: Room, seat: Seat) -> None:
    """Close the open proposal, because a person said no or its proposer withdrew it."""
    proposal = _close(room)
    kind = NoticeKind.WITHDRAWN if seat is proposal.seat else NoticeKind.REFUSED
    room.announce(kind, seat, proposal.request)


def lapse(room: Room) -> None:
    """Drop the open proposal, if there is one."""
    if room.proposal:
        proposal = _close(room)
        room.announce(NoticeKind.LAPSED, proposal.seat, proposal.request)


def lapse_undo_by(room: Room, seats: Container[Seat]) -> None:
    """Drop the open proposal, if it is an undo by one of these seats."""
    if room.proposal and room.proposal.request is Request.UNDO and room.proposal.seat in seats:
        lapse(room)


def _close(room: Room) -> Proposal:
    proposal, room.proposal, room.proposed_at = room.proposal, None, None
    assert proposal
    return proposal


def can_stand(room: Room, proposal: Proposal) -> bool:
    """Say whether a proposal's proposer is still there, and could still make it."""
    request, seat = proposal.request, proposal.seat
    return seat in room.present and not why_impossible(room, request, seat)


def expiry(room: Room) -> float | None:
    """Return when the open proposal lapses. At a table with no clock, it can wait."""
    if room.proposed_at is None or room.turn_seconds is None:
        return None
    return room.proposed_at + room.turn_seconds


def has_expired(room: Room, now: float) -> bool:
    """Say whether the open proposal's time is up."""
    return (time := expiry(room)) is not None and time <= now


def decide(room: Room, before: Room, now: float) -> None:
    """At the end of a change, drop the open proposal, carry it out, or go on waiting."""
    if (proposal := pending(room)) is None:
        return
    is_outdated = len(room.state.results) > len(before.state.results) or has_expired(room, now)
    if is_outdated or not can_stand(room, proposal):
        lapse(room)
    elif not proposal.waiting_for:
        _carry_out(room, now)
    elif room.proposed_at is None:
        room.proposed_at = now


def _carry_out(room: Room, now: float) -> None:
    proposal = _close(room)
    request, seat = proposal.request, proposal.seat
    if request is Request.PAUSE:
        room.unheard = room.present
        room.announce(NoticeKind.PAUSED, seat, request)
    elif request is Request.UNDO and (earlier := _before_last_move(room, seat)):
        room.take_position(room.journal.rewound(earlier, room.table_version), now)
        room.last_move_sent = room.table_version
        room.announce(NoticeKind.UNDONE, seat, request, revision=earlier.revision)
    else:
        room.step_to(apply(room.state, _HOST_ACTIONS[request]), now)
