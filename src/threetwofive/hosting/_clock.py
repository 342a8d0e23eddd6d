"""What happens as time passes: deals, bots' moves, warnings, timeouts and roll calls."""

from .._game.chance import advance
from .._game.shuffle import derive
from .._game.views import view_for
from .._model.notices import NoticeKind
from .._model.requests import Request
from .._model.seats import PLACE, Seat, by_seat
from ..bots import level
from ._consent import expiry, has_expired, lapse, lapse_undo_by
from ._room import TIMEOUTS_UNTIL_AWAY, Room, others_than

# How long a roll call lasts at a table with no clock.
ROLL_CALL_SECONDS = 120


def timed(room: Room) -> tuple[Seat, ...]:
    """Return whose time is running: the mover, or those who have yet to answer a roll call."""
    if room.roll_called_by:
        return room.awaited
    turn, present = room.state.turn, room.present
    is_timed = room.turn_seconds and len(present) > 1 and not room.awaited
    return (turn,) if is_timed and turn and turn in present else ()


def _length(room: Room) -> float:
    return room.turn_seconds or ROLL_CALL_SECONDS


def deadline(room: Room) -> float | None:
    """Return when the clock runs out, if it is running. A late warning puts that off."""
    if not timed(room):
        return None
    end = room.turn_began_at + _length(room)
    return end if room.warned_at is None else max(end, room.warned_at + _length(room) / 4)


def seconds_left(room: Room, now: float) -> float | None:
    """Return the time left, which is at least a quarter of a turn until the warning is given."""
    if (end := deadline(room)) is None:
        return None
    return max(end - now, _length(room) / 4 if room.warned_at is None else 0.0)


def _clock_is_due_at(room: Room) -> float | None:
    end = deadline(room)
    return end - _length(room) / 4 if end is not None and room.warned_at is None else end


def _has_a_step(room: Room) -> bool:
    """Say whether a deal or a bot's move is next. The game waits while every person is away."""
    present = room.present
    is_going_on = not room.state.is_over and (bool(present) or not room.has_people)
    return is_going_on and room.state.turn not in present


def due(room: Room) -> float | None:
    """Return when there is next something to do."""
    step = room.stepped_at if _has_a_step(room) else None
    times = step, expiry(room), _clock_is_due_at(room)
    return min((time for time in times if time is not None), default=None)


def ticked(room: Room, now: float) -> Room | None:
    """Return the next version of the room, with one thing done, or `None` if nothing is due."""
    lapses = has_expired(room, now)
    rings = (time := _clock_is_due_at(room)) is not None and time <= now
    # A step does not wait for `now`, since the host's clock may have gone backwards.
    if not (lapses or rings or _has_a_step(room)):
        return None
    room = room.next_version()
    if lapses:
        lapse(room)
    elif not rings:
        _step(room, now)
    elif room.warned_at is None:
        room.warned_at = now
        for seat in timed(room):
            room.announce(NoticeKind.HURRY, seat)
    elif room.roll_called_by:
        _end_roll_call(room)
    else:
        _time_out(room, now)
    return room


def _step(room: Room, now: float) -> None:
    """Deal, or let a bot move for the seat whose turn it is."""
    if (seat := room.state.turn) is None:
        room.step_to(advance(room.state, seed=room.seed), now)
        room.last_deal_or_own_move = by_seat(lambda _: room.table_version)
    else:
        bot = level(room.players[seat].bot or "medium", seed=derive("bot", room.seed, PLACE[seat]))
        room.move(bot(view_for(room.state, seat)), now)


def _time_out(room: Room, now: float) -> None:
    [seat] = timed(room)
    room.announce(NoticeKind.TIMED_OUT, seat, revision=room.state.revision + 1)
    room.count_timeouts(seat, 1)
    lapse_undo_by(room, [seat])  # The others were asked about an earlier move.
    _step(room, now)


def can_call_roll(room: Room, seat: Seat) -> bool:
    """Say whether a roll call by `seat` would have anyone to wait for."""
    others = others_than(seat, room.present)
    if room.roll_called_by or room.state.is_over:
        return False
    return any(one in room.unheard for one in others) if room.turn_seconds else len(others) == 2


def call_roll(room: Room, seat: Seat) -> None:
    """Begin a roll call. With no clock, both of the others must show that they are there."""
    if room.turn_seconds is None:
        room.unheard = others_than(seat)
    room.roll_called_by, room.askers = seat, (*room.askers, seat)
    room.announce(NoticeKind.CALLED_ROLL, seat, Request.ROLL_CALL)


def _end_roll_call(room: Room) -> None:
    silent = room.awaited
    # With no clock, one person could otherwise play out the game while the others sleep.
    if room.turn_seconds is None and len(room.present) - len(silent) < 2:
        lapse_roll_call(room)
    else:
        for seat in silent:
            room.count_timeouts(seat, TIMEOUTS_UNTIL_AWAY)


def lapse_roll_call(room: Room) -> None:
    """Drop the roll call, if there is one, and make nobody away."""
    if seat := room.roll_called_by:
        room.roll_called_by = None
        room.announce(NoticeKind.LAPSED, seat, Request.ROLL_CALL)


def set_clock(room: Room, before: Room, now: float) -> None:
    """At the end of a change, give a whole turn to anyone whose time has just begun to run."""
    if room.roll_called_by and not room.awaited:
        room.roll_called_by = None
    if room.roll_called_by or before.roll_called_by:  # Play does not disturb a roll call's time.
        has_begun = room.roll_called_by is not before.roll_called_by
    else:
        has_begun = room.last_step > before.last_step or not timed(before)
    if has_begun:
        # If the host's clock has gone backwards, that must not cut this turn short.
        room.turn_began_at, room.warned_at = max(before.stepped_at, now), None
