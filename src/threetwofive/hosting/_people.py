"""What the host does for a person: pass on a message, list their requests, review their play."""

from collections.abc import Callable
from typing import SupportsIndex

from .._json.layout import StampedMove, StampedRequest
from .._json.reading import STRICT
from .._model.actions import Move
from .._model.advice import Remark
from .._model.checks import instance, seconds
from .._model.errors import show
from .._model.requests import Request
from .._model.seats import Seat
from .._model.view import check_viewer
from ..analysis._review import review_where
from ._host import concluded
from ._requests import offered, received
from ._table import Table, room_of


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
        RefusedError: If the table refuses it. The seat is checked before the stamp.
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
    before = room_of(table)
    if not isinstance(what, Move | Request):
        raise TypeError(f"what must be a Move or a Request, not {show(what)}")
    now = seconds(now, "now")
    room = received(before, what, instance(seat, Seat, "seat"), instance(stamp, str, "stamp"), now)
    if room.journal is before.journal and not (before.timeouts[seat] or seat in before.unheard):
        return table
    return concluded(room, before, now)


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

    Whether a seat can claim depends on its hand.

    Args:
        table: The latest table, which stays as it is.
        seat: Whose requests these are. A spectator, a bot and someone who has left have none.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> hosting.legal_requests(hosting.start(ttf.Rules(), players, now=0), ttf.Seat.A)
    (Request.STOP, Request.LEAVE, Request.RETURN, Request.ROLL_CALL)
    """
    room = room_of(table)
    check_viewer(seat)
    return offered(room, seat)


def review(
    table: Table,
    /,
    seat: Seat,
    *,
    round_number: SupportsIndex | None = None,
    seed: SupportsIndex | None = 0,
    progress: Callable[[int, int], object] | None = None,
    since: SupportsIndex = 0,
) -> tuple[Remark, ...]:
    """Do as `analysis.review` does, but judge only the moves that the seat's present player sent.

    That leaves out a bot's moves, a claim's cards, the moves of whoever had the seat before, and
    those that were made before the table was started.

    Args:
        table: The table, which may be closed.
        seat: Whose choices to review.
        round_number: Review only this round, counting from 1.
        seed: It decides the guesses at the hidden cards. `None` takes a random seed.
        progress: Called after each remark with the number done and the total.
        since: Review only the moves after this revision of the game.

    Raises:
        ValueError: If `seed` is out of range, or the game has not reached `since` or
            `round_number`.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat), bot="easy") for seat in ttf.Seat}
    >>> table = hosting.start(ttf.Rules(rounds=1), players, now=0)
    >>> while not table.state.is_over:
    ...     table = hosting.tick(table, now=0)
    >>> hosting.review(table, ttf.Seat.A)
    ()
    """
    room = room_of(table)
    seated = room.last_seated[instance(seat, Seat, "seat")]
    is_own = [is_sent and version > seated for version, is_sent in room.journal.in_order()]
    return review_where(
        room.state,
        seat,
        is_own.__getitem__,
        seed=seed,
        progress=progress,
        since=since,
        round_number=round_number,
    )
