"""What a `hosting.Table` tells its people, besides the events of the game."""

from collections.abc import Iterable
from typing import final

import attrs

from .checks import Within, as_optional_int, is_a
from .enums import Named
from .events import Event
from .requests import Request, check_proposed
from .seats import Seat


@final
class NoticeKind(Named):
    """What a notice says about its seat.

    Attributes:
        TIMED_OUT: Its time ran out, so a bot makes the move that follows.
        AWAY: It timed out twice in a row, or missed a roll call. A bot moves for it until the
            person returns.
        RETURNED: The person is back.
        STAND_IN: The person has left, and a bot plays the seat from now on.
        CLAIMED: It claimed the rest of the round, which the moves that follow play out.
        PROPOSED: It made a proposal.
        AGREED: It agreed to the proposal.
        REFUSED: It said no to another seat's proposal.
        LAPSED: Its proposal or its roll call no longer stands.
        UNDONE: Its last move was taken back, with every move since.
        READY: The person was awaited, and has said that they are here.
        HURRY: A quarter of its time is left, to move or to answer a roll call.
        PAUSED: Its proposal to pause was agreed.
        CALLED_ROLL: It called the roll.
        WITHDRAWN: It withdrew its own proposal.
        SEATED: The host gave it to another player.
    """

    TIMED_OUT = "timed_out"
    AWAY = "away"
    RETURNED = "returned"
    STAND_IN = "stand_in"
    CLAIMED = "claimed"
    PROPOSED = "proposed"
    AGREED = "agreed"
    REFUSED = "refused"
    LAPSED = "lapsed"
    UNDONE = "undone"
    READY = "ready"
    HURRY = "hurry"
    PAUSED = "paused"
    CALLED_ROLL = "called_roll"
    WITHDRAWN = "withdrawn"
    SEATED = "seated"


_ABOUT_A_PROPOSAL = NoticeKind.PROPOSED, NoticeKind.AGREED, NoticeKind.REFUSED, NoticeKind.WITHDRAWN


@final
@attrs.frozen
class Notice:
    """Something that happened at a table, and not in the game. Anyone may see it.

    Attributes:
        kind: What happened.
        seat: Whom it is about.
        request: The proposal or roll call that the notice is about, or else `None`.
        revision: For a timeout or a claim, the revision of the first move that it explains. For an
            undo, the revision that the game went back to. Otherwise it is `None`.

    Raises:
        ValueError: If a notice about a proposal does not say what was proposed.
    """

    kind: NoticeKind = attrs.field(validator=is_a(NoticeKind))
    seat: Seat = attrs.field(validator=is_a(Seat))
    request: Request | None = attrs.field(default=None, validator=is_a(Request, or_none=True))
    revision: int | None = attrs.field(
        default=None, converter=as_optional_int, validator=Within(0, or_none=True)
    )

    def __attrs_post_init__(self) -> None:
        lapsed = self.kind is NoticeKind.LAPSED and self.request is not Request.ROLL_CALL
        if lapsed or self.kind in _ABOUT_A_PROPOSAL:
            check_proposed(self.request)


def outlives_undo(item: Event | Notice, revision: int) -> bool:
    """Say whether an item of news still stands after the game has gone back to `revision`."""
    return item.revision is None or item.revision <= revision


def log_of(news: Iterable[Event | Notice]) -> list[Event | Notice]:
    """Return what a client's log holds after it has received all of `news`."""
    log: list[Event | Notice] = []
    for item in news:
        is_undo = isinstance(item, Notice) and item.kind is NoticeKind.UNDONE
        if is_undo and item.revision is not None:
            log = [earlier for earlier in log if outlives_undo(earlier, item.revision)]
        log.append(item)
    return log
