"""How an action is refused."""

from typing import final

from .actions import Action
from .enums import Named
from .errors import ThreeTwoFiveError


@final
class Reason(Named):
    """Why an action is refused: the first of these that applies.

    Attributes:
        STALE_REVISION: It was meant for another revision, as after a double click.
        GAME_OVER: The game has ended.
        WRONG_PHASE: This kind of action does not belong in this phase.
        NOT_YOUR_TURN: Another seat is to move.
        NOT_IN_RULES: It needs a house rule that this game does not use.
        NOT_OWED: That seat owes the creditor no pull.
        CARD_NOT_HELD: The card is not in the hand that it must come from.
        MUST_FOLLOW_SUIT: The seat holds the suit led, and must play it.
        JUST_DRAWN: The card just drawn cannot go straight back.
        SUIT_TOO_SHORT: Fewer than two of the suit would stay behind.
    """

    STALE_REVISION = "stale_revision"
    GAME_OVER = "game_over"
    WRONG_PHASE = "wrong_phase"
    NOT_YOUR_TURN = "not_your_turn"
    NOT_IN_RULES = "not_in_rules"
    NOT_OWED = "not_owed"
    CARD_NOT_HELD = "card_not_held"
    MUST_FOLLOW_SUIT = "must_follow_suit"
    JUST_DRAWN = "just_drawn"
    SUIT_TOO_SHORT = "suit_too_short"


class IllegalActionError(ThreeTwoFiveError, ValueError):
    """The rules forbid an action. `str(error)` is a sentence for the player who tried it.

    Show it to that player alone: "you must follow suit" says something about their hand.

    Attributes:
        reason: Why, as a code that stays the same between releases.
        action: What was refused.
        index: Its place among the actions given to `replay`; otherwise `None`.
    """

    reason: Reason
    action: Action
    index: int | None

    def __init__(
        self, message: str, reason: Reason, action: Action, index: int | None = None
    ) -> None:
        # Only the message goes in `args`, which the repr shows: the action may be a whole deal.
        super().__init__(message)
        self.reason = reason
        self.action = action
        self.index = index

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.reason, self.action), vars(self)
