"""What people send: whose message counts, when it is stale, and what it does."""

import re
from typing import assert_never

from attrs import evolve

from .._game.engine import apply as apply_action
from .._json.layout import StampedMove, StampedRequest
from .._json.reading import STRICT
from .._model.actions import Move, Resign
from .._model.checks import instance
from .._model.errors import show
from .._model.notices import NEEDS_CONSENT, NoticeKind, Refusal, RefusedError, Request
from .._model.seats import SEATS, Seat
from .._model.view import check_viewer
from ..analysis import can_claim, claim
from ._changes import announced, moved, next_version, stepped, with_timeouts
from ._clock import seconds
from ._consent import agreed, closed, concluded, proposed, why_impossible, without_undo_by
from ._table import Table, checked_table

_VERSION = re.compile("[0-9a-f]{1,14}")


def apply(table: Table, /, what: Move | Request, *, seat: Seat, stamp: str, now: float) -> Table:
    """Return the table after a person's move or request. Send any error to that person alone.

    A request that changes nothing, such as agreeing twice, returns `table` itself.

    Args:
        table: The latest table, which stays as it is.
        what: One of the seat's `legal_moves` or `legal_requests`.
        seat: The sender's seat. Take it from the connection, not from the message.
        stamp: The `Table.stamp` that came with what the sender was looking at.
        now: The time in seconds.

    Raises:
        RefusedError: If the table refuses it. The seat is checked first, and then the stamp.
        IllegalActionError: If the rules of the game forbid it, as they forbid an extension before
            the end.
        ValueError: If `now` is not finite.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> table = hosting.start(ttf.Rules(), players, now=0)
    >>> stop = hosting.Request.STOP
    >>> hosting.apply(table, stop, seat=ttf.Seat.A, stamp=table.stamp, now=5).proposal
    Proposal(request=Request.STOP, seat=Seat.A, waiting_for=(Seat.B, Seat.C))
    """
    checked_table(table)
    if not isinstance(what, Move | Request):
        raise TypeError(f"what must be a Move or a Request, not {show(what)}")
    instance(seat, Seat, "seat")
    instance(stamp, str, "stamp")
    now = seconds(now, "now")
    if seat not in table._seated or (isinstance(what, Move) and what.seat is not seat):
        raise RefusedError(Refusal.NOT_YOUR_SEAT)
    if not _is_fresh(table, what, stamp):
        raise RefusedError(Refusal.STALE)
    new = next_version(table)
    if table._timeouts[seat] and what is not Request.LEAVE:
        new = _heard_from(new, seat, now)
    new = concluded(_after(new, what, seat, now), now)
    if what is Request.LEAVE and not new.state.is_over:
        new = announced(new, NoticeKind.STAND_IN, seat)
    return table if new._journal is table._journal and not table._timeouts[seat] else new


def apply_json(table: Table, /, data: object, *, seat: Seat, now: float) -> Table:
    """Do what `apply` does, for a message from a client.

    Args:
        table: The latest table, which stays as it is.
        data: Any JSON value. A valid one is `{"stamp": "...", "move": {...}}` or
            `{"stamp": "...", "request": "undo"}`.
        seat: The sender's seat. Take it from the connection, not from the message.
        now: The time in seconds.

    Raises:
        ParseError: If `data` is neither of those.
        RefusedError: If the table refuses it.
        IllegalActionError: If the rules of the game forbid it.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> table = hosting.start(ttf.Rules(), players, now=0)
    >>> message = {"stamp": table.stamp, "request": "leave"}
    >>> hosting.apply_json(table, message, seat=ttf.Seat.C, now=5).present
    (Seat.A, Seat.B)
    """
    is_request = isinstance(data, dict) and "request" in data
    sent = STRICT.read(StampedRequest if is_request else StampedMove, data)
    what = sent.request if is_request else sent.move
    return apply(table, what, seat=seat, stamp=sent.stamp, now=now)


def legal_requests(table: Table, /, seat: Seat | None) -> tuple[Request, ...]:
    """Return the requests to offer a player now, in the order of `Request`.

    Whether a seat can claim depends on its hand, so show the answer only to that player.

    Args:
        table: The latest table, which stays as it is.
        seat: Whose requests these are. A spectator, a bot and someone who has left have none.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> hosting.legal_requests(hosting.start(ttf.Rules(), players, now=0), ttf.Seat.A)
    (Request.STOP, Request.LEAVE)
    """
    checked_table(table)
    check_viewer(seat)
    if seat is None or seat not in table._seated:
        return ()
    state, vote = table.state, table._vote
    is_offered = {
        Request.CLAIM: can_claim(table.view(seat)),
        **{one: not (vote or why_impossible(table, one, seat)) for one in NEEDS_CONSENT},
        Request.AGREE: vote is not None and seat not in vote.agreed,
        Request.REFUSE: vote is not None,
        Request.LEAVE: not state.is_over,
        Request.RETURN: seat in table.away,
    }
    return tuple(request for request in Request if is_offered[request])


def _is_fresh(table: Table, what: Move | Request, stamp: str) -> bool:
    """Say whether the stamp is this table's, and the question that `what` answers still stands."""
    if not (stamp.startswith(table._id) and _VERSION.fullmatch(digits := stamp[len(table._id) :])):
        return False
    if what in (Request.STOP, Request.LEAVE, Request.RETURN):
        oldest = 0
    elif what in (Request.AGREE, Request.REFUSE):
        oldest = table._last_proposal
    else:
        oldest = table._last_move_sent if what is Request.UNDO else table._last_step
    return oldest <= int(digits, 16) <= table.version


def _heard_from(table: Table, seat: Seat, now: float) -> Table:
    """Forget a person's timeouts, and bring them back if they were away."""
    back = with_timeouts(table, seat, 0)
    if seat not in table.away:
        return back
    if table.due is None or table.state.turn is seat:  # No clock was running until now.
        back = evolve(back, turn_began_at=max(table._stepped_at, now))
    return announced(back, NoticeKind.RETURNED, seat)


def _after(table: Table, what: Move | Request, seat: Seat, now: float) -> Table:
    if not isinstance(what, Request):
        return _sent(moved(table, what, now))
    match what:
        case Request.CLAIM:
            if not can_claim(table.view(seat)):
                raise RefusedError(Refusal.CANNOT_CLAIM)
            table = announced(table, NoticeKind.CLAIMED, seat)
            return _sent(stepped(table, claim(table.state, seat), now))
        case Request.UNDO | Request.STOP | Request.EXTEND:
            return proposed(table, what, seat)
        case Request.AGREE:
            return agreed(table, seat)
        case Request.REFUSE:
            return closed(table, NoticeKind.REFUSED, seat)
        case Request.LEAVE:
            state = apply_action(table.state, Resign(seat))
            if state.is_over:
                return stepped(table, state, now)
            # The position is the same, so the mover keeps their buttons and their clock.
            return evolve(table, journal=table._journal.moved_on(state, table.version))
        case Request.RETURN:
            return table
        case _:
            assert_never(what)


def _sent(table: Table) -> Table:
    """Note that a person has moved. They built on the moves before, so no undo of those stands."""
    return evolve(without_undo_by(table, SEATS), last_move_sent=table.version)
