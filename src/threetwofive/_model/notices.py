"""What people ask of a `hosting.Table`, and what it tells them. `words` and `wire` need these."""

from collections.abc import Iterable
from typing import final

import attrs

from .checks import is_a, sequence
from .enums import Named
from .errors import ThreeTwoFiveError
from .seats import Seat


@final
class Request(Named):
    """Something other than a move that a person can ask of a table.

    Attributes:
        CLAIM: Take all the remaining tricks of the round, if that is certain.
        UNDO: Propose to go back to before this seat's last move.
        STOP: Propose to end the game now.
        EXTEND: Propose one more round, after the game has ended.
        AGREE: Agree to the open proposal.
        REFUSE: Close the open proposal. This is also how its proposer withdraws it.
        LEAVE: Resign for good. A bot plays the seat's cards, and the person becomes a spectator.
        RETURN: Come back after being away.
    """

    CLAIM = "claim"
    UNDO = "undo"
    STOP = "stop"
    EXTEND = "extend"
    AGREE = "agree"
    REFUSE = "refuse"
    LEAVE = "leave"
    RETURN = "return"


NEEDS_CONSENT = Request.UNDO, Request.STOP, Request.EXTEND


def _check_proposed(request: Request | None) -> None:
    if request not in NEEDS_CONSENT:
        raise ValueError(f"only an undo, a stop or an extension can be proposed, not {request}")


def _seats(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    return sequence(seats, Seat, "waiting_for")


@final
@attrs.frozen
class Proposal:
    """A request that takes effect when every person who is present has agreed.

    Attributes:
        request: An undo, a stop or an extension.
        seat: Who proposed it.
        waiting_for: The people who are present and have not yet agreed, in seat order.

    Raises:
        ValueError: For any other request.
    """

    request: Request = attrs.field(validator=is_a(Request))
    seat: Seat = attrs.field(validator=is_a(Seat))
    waiting_for: tuple[Seat, ...] = attrs.field(converter=_seats)

    def __attrs_post_init__(self) -> None:
        _check_proposed(self.request)


@final
class NoticeKind(Named):
    """What a notice says about its seat.

    Attributes:
        TIMED_OUT: Its time ran out, so a bot makes the move that follows.
        AWAY: Its time ran out twice in a row, so a bot moves for it until the person returns.
        RETURNED: The person is back.
        STAND_IN: The person has left, and a bot plays the seat from now on.
        CLAIMED: It claimed the rest of the round, which the moves that follow play out.
        PROPOSED: It made a proposal.
        AGREED: It agreed to the proposal.
        REFUSED: It refused the proposal, or withdrew its own.
        LAPSED: Its proposal no longer stands.
        UNDONE: Its last move was taken back, with every move since.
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


_ABOUT_A_PROPOSAL = NoticeKind.PROPOSED, NoticeKind.AGREED, NoticeKind.REFUSED, NoticeKind.LAPSED


@final
@attrs.frozen
class Notice:
    """Something that happened at a table, and not in the game. Anyone may see it.

    Attributes:
        kind: What happened.
        seat: Whom it is about.
        request: What was proposed, if the notice is about a proposal or an undo, or else `None`.

    Raises:
        ValueError: If a notice about a proposal does not say what was proposed.
    """

    kind: NoticeKind = attrs.field(validator=is_a(NoticeKind))
    seat: Seat = attrs.field(validator=is_a(Seat))
    request: Request | None = attrs.field(default=None, validator=is_a(Request, or_none=True))

    def __attrs_post_init__(self) -> None:
        if self.kind in _ABOUT_A_PROPOSAL:
            _check_proposed(self.request)


@final
class Refusal(Named):
    """Why a table refuses a request or a move.

    Attributes:
        STALE: The stamp is another table's, or what the request answers has gone.
        NOT_YOUR_SEAT: The seat is a bot's or a leaver's, or the move is another seat's.
        CANNOT_CLAIM: The seat is not sure to win every remaining trick.
        CANNOT_UNDO: The seat has no move that can still be taken back.
        NO_PROPOSAL: There is no proposal to answer.
        PROPOSAL_OPEN: Another proposal has to be answered first.
    """

    STALE = "stale"
    NOT_YOUR_SEAT = "not_your_seat"
    CANNOT_CLAIM = "cannot_claim"
    CANNOT_UNDO = "cannot_undo"
    NO_PROPOSAL = "no_proposal"
    PROPOSAL_OPEN = "proposal_open"


_MESSAGES = {
    Refusal.STALE: "The stamp is out of date, or belongs to another table.",
    Refusal.NOT_YOUR_SEAT: "Only a person who has not left can act, and only for their own seat.",
    Refusal.CANNOT_CLAIM: "The seat is not sure to win every remaining trick.",
    Refusal.CANNOT_UNDO: "The seat has no move that can still be taken back.",
    Refusal.NO_PROPOSAL: "No proposal is open.",
    Refusal.PROPOSAL_OPEN: "Another proposal is open.",
}


class RefusedError(ThreeTwoFiveError):
    """A table refused a request or a move. `Narrator.refusal` explains it to the sender.

    Attributes:
        reason: Why, as a code that stays the same between releases.
    """

    reason: Refusal

    def __init__(self, reason: Refusal) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return _MESSAGES[self.reason]
