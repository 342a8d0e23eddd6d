"""What people ask of a `hosting.Table`, and why it may refuse."""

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
        REFUSE: Say no to the open proposal. This is also how its proposer withdraws it.
        LEAVE: Resign for good. A bot plays the seat's cards, and the person becomes a spectator.
        RETURN: Say "I am here", when the person is awaited or away.
        PAUSE: Propose to stop the clock until everyone has said that they are here.
        ROLL_CALL: Give the people who are awaited a last chance to answer, before they are away.
    """

    CLAIM = "claim"
    UNDO = "undo"
    STOP = "stop"
    EXTEND = "extend"
    AGREE = "agree"
    REFUSE = "refuse"
    LEAVE = "leave"
    RETURN = "return"
    PAUSE = "pause"
    ROLL_CALL = "roll_call"


NEEDS_CONSENT = Request.UNDO, Request.STOP, Request.EXTEND, Request.PAUSE


def check_proposed(request: Request | None) -> None:
    """Check that a request is one that people vote on."""
    if request not in NEEDS_CONSENT:
        kinds = "an undo, a stop, an extension or a pause"
        raise ValueError(f"only {kinds} can be proposed, not {request}")


def _seats(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    return sequence(seats, Seat, "waiting_for")


@final
@attrs.frozen
class Proposal:
    """A request that takes effect when the other people have agreed.

    Attributes:
        request: An undo, a stop, an extension or a pause.
        seat: Who proposed it.
        waiting_for: The people who have yet to agree, in seat order.

    Raises:
        ValueError: For any other request.
    """

    request: Request = attrs.field(validator=is_a(Request))
    seat: Seat = attrs.field(validator=is_a(Seat))
    waiting_for: tuple[Seat, ...] = attrs.field(converter=_seats)

    def __attrs_post_init__(self) -> None:
        check_proposed(self.request)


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
        SOMEONE_AWAY: The proposal needs another person's consent, and the others are away.
        TOO_OFTEN: The person has asked three times in this position.
        NOT_OFFERED: The host has switched the request off, or it would do nothing now.
        CLOSED: The host has closed the table.
    """

    STALE = "stale"
    NOT_YOUR_SEAT = "not_your_seat"
    CANNOT_CLAIM = "cannot_claim"
    CANNOT_UNDO = "cannot_undo"
    NO_PROPOSAL = "no_proposal"
    PROPOSAL_OPEN = "proposal_open"
    SOMEONE_AWAY = "someone_away"
    TOO_OFTEN = "too_often"
    NOT_OFFERED = "not_offered"
    CLOSED = "closed"


_MESSAGES = {
    Refusal.STALE: "The stamp is out of date, or belongs to another table.",
    Refusal.NOT_YOUR_SEAT: "Only a person who has not left can act, and only for their own seat.",
    Refusal.CANNOT_CLAIM: "The seat is not sure to win every remaining trick.",
    Refusal.CANNOT_UNDO: "The seat has no move that can still be taken back.",
    Refusal.NO_PROPOSAL: "No proposal is open.",
    Refusal.PROPOSAL_OPEN: "Another proposal is open.",
    Refusal.SOMEONE_AWAY: "Nobody can agree to that, because the other people are away.",
    Refusal.TOO_OFTEN: "The seat has made three proposals or roll calls in this position.",
    Refusal.NOT_OFFERED: "The table does not offer that request now.",
    Refusal.CLOSED: "The table is closed.",
}


class RefusedError(ThreeTwoFiveError, ValueError):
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
