"""What people send: whose message counts, when it is stale, and what it does."""

import re
from typing import assert_never

from .._game.engine import apply
from .._game.legality import why_illegal
from .._game.views import view_for
from .._model.actions import Move, Resign
from .._model.errors import ThreeTwoFiveError
from .._model.notices import NoticeKind
from .._model.requests import Refusal, RefusedError, Request
from .._model.seats import SEATS, Seat
from ..analysis import can_claim, claim
from ._clock import call_roll, can_call_roll
from ._consent import agree, lapse_undo_by, propose, refuse, why_impossible
from ._room import Room, with_seat

# How many proposals and roll calls a person may make in one position.
MOST_ASKS = 3
_VERSION = re.compile("[0-9a-f]{1,14}")


def received(room: Room, what: Move | Request, seat: Seat, stamp: str, now: float) -> Room:
    """Return the next version of the room, with a person's message acted on, or raise."""
    if room.is_closed:
        raise RefusedError(Refusal.CLOSED)
    if seat not in room.seated or (not isinstance(what, Request) and what.seat is not seat):
        raise RefusedError(Refusal.NOT_YOUR_SEAT)
    if not _is_fresh(room, what, seat, stamp):
        raise RefusedError(Refusal.STALE)
    if isinstance(what, Request) and (error := _why_refused(room, what, seat)):
        raise error
    room = room.next_version()
    if seat in room.away and what is not Request.LEAVE:
        room.announce(NoticeKind.RETURNED, seat)
    elif what is Request.RETURN and seat in room.awaited:
        room.announce(NoticeKind.READY, seat)
    room.forget_absence(seat)
    if isinstance(what, Request):
        _grant(room, what, seat, now)
    else:
        room.move(what, now, is_sent=True)
        _note_own_move(room, seat)
    return room


def offered(room: Room, seat: Seat | None) -> tuple[Request, ...]:
    """Return the requests that the table would take from a seat, and that are worth a button."""
    if seat is None or room.is_closed or seat not in room.seated:
        return ()
    needless = {
        Request.RETURN: seat not in room.away + room.awaited,
        Request.AGREE: room.proposal and seat not in room.proposal.waiting_for,
    }
    return tuple(
        one
        for one in Request
        if not (needless.get(one) or _seconds_proposal(room, one) or _why_refused(room, one, seat))
    )


def _is_fresh(room: Room, what: Move | Request, seat: Seat, stamp: str) -> bool:
    """Say whether the stamp is this table's, and the question that `what` answers still stands."""
    if not (stamp.startswith(room.id) and _VERSION.fullmatch(digits := stamp[len(room.id) :])):
        return False
    if not isinstance(what, Request) or what in (Request.CLAIM, Request.EXTEND):
        oldest = room.last_step
    elif what in (Request.AGREE, Request.REFUSE):
        oldest = room.last_proposal
    elif what is Request.UNDO:
        oldest = room.last_move_sent
    else:
        oldest = 0 if what is Request.RETURN else room.last_deal_or_own_move[seat]
    return max(oldest, room.last_seated[seat]) <= int(digits, 16) <= room.table_version


def _seconds_proposal(room: Room, request: Request) -> bool:
    """Say whether a request asks for what is already proposed. Two seats' undos differ."""
    is_open = room.proposal is not None and room.proposal.request is request
    return is_open and request is not Request.UNDO


def _why_refused(room: Room, request: Request, seat: Seat) -> ThreeTwoFiveError | None:
    """Return the error for a request, or `None`. Both the offer and the act are judged here."""
    if request in room.without:
        return RefusedError(Refusal.NOT_OFFERED)
    match request:
        case Request.CLAIM:
            return _unless(can_claim(view_for(room.state, seat)), Refusal.CANNOT_CLAIM)
        case Request.AGREE | Request.REFUSE:
            return _unless(room.proposal is not None, Refusal.NO_PROPOSAL)
        case Request.LEAVE:
            return why_illegal(room.state, Resign(seat))
        case Request.RETURN:
            return None
        case Request.ROLL_CALL:
            error = _unless(can_call_roll(room, seat), Refusal.NOT_OFFERED)
            # With a clock it cannot be repeated, and it is the only way to end a wait.
            if room.turn_seconds:
                return error
        case Request.UNDO | Request.STOP | Request.EXTEND | Request.PAUSE:
            if _seconds_proposal(room, request):
                return None
            is_free = room.proposal is None
            error = why_impossible(room, request, seat) or _unless(is_free, Refusal.PROPOSAL_OPEN)
        case _:
            assert_never(request)
    return error or _unless(room.askers.count(seat) < MOST_ASKS, Refusal.TOO_OFTEN)


def _unless(is_allowed: bool, reason: Refusal) -> ThreeTwoFiveError | None:
    return None if is_allowed else RefusedError(reason)


def _grant(room: Room, request: Request, seat: Seat, now: float) -> None:
    match request:
        case Request.CLAIM:
            room.announce(NoticeKind.CLAIMED, seat, revision=room.state.revision + 1)
            room.step_to(claim(room.state, seat), now)
            _note_own_move(room, seat)
        case Request.UNDO | Request.STOP | Request.EXTEND | Request.PAUSE if not room.proposal:
            propose(room, request, seat)
        case Request.UNDO | Request.STOP | Request.EXTEND | Request.PAUSE | Request.AGREE:
            agree(room, seat)
        case Request.REFUSE:
            refuse(room, seat)
        case Request.ROLL_CALL:
            call_roll(room, seat)
        case Request.LEAVE:
            state = apply(room.state, Resign(seat))
            if state.is_over:
                room.step_to(state, now)
            else:  # The position is the same, so the mover keeps their buttons and their clock.
                room.journal = room.journal.moved_on(state, room.table_version)
        case Request.RETURN:
            pass
        case _:
            assert_never(request)


def _note_own_move(room: Room, seat: Seat) -> None:
    """Note that a person has moved. They built on the moves before, so no undo of those stands."""
    lapse_undo_by(room, SEATS)
    room.last_move_sent = room.table_version
    room.last_deal_or_own_move = with_seat(room.last_deal_or_own_move, seat, room.table_version)
