"""How an action is refused."""

from collections.abc import Callable
from typing import Self, final

import attrs

from ..phases import Phase
from .actions import Action
from .enums import Named
from .errors import ThreeTwoFiveError
from .faces import Suit
from .seats import Seat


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
        SUIT_TOO_SHORT: Too few of the suit would stay behind.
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


@attrs.frozen(repr=False, weakref_slot=False)
class Refusal:
    """A reason, and the facts from which a sentence about it can be made in any language.

    Attributes:
        phase: What the game was waiting for.
        turn: Who was to move.
        suit: The suit that must be followed, or that is too short to give from.
        trumps_led: Whether the suit that must be followed is trump.
        counts_as_trump: Whether the card is printed with the suit led, and yet is a trump.
        must_stay: How many of the short suit must stay behind.
    """

    reason: Reason
    action: Action = attrs.field(repr=False)
    phase: Phase
    turn: Seat | None
    suit: Suit | None = None
    trumps_led: bool = False
    counts_as_trump: bool = False
    must_stay: int = 0


class IllegalActionError(ThreeTwoFiveError, ValueError):
    """The rules forbid an action. `str(error)` says why, and a `Narrator` tells the player.

    Show it only to the player who tried: "you must follow suit" says something about their hand.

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
        # The facts behind an error that the library made, and how to word them if anyone asks.
        self._refusal: Refusal | None = None
        self._say: Callable[[Refusal], str] | None = None

    @classmethod
    def _of(cls, refusal: Refusal, say: Callable[[Refusal], str]) -> Self:
        error = cls.__new__(cls)
        error.reason, error.action, error.index = refusal.reason, refusal.action, None
        error._refusal, error._say = refusal, say
        return error

    def _put_into_words(self) -> None:
        if self._refusal and (say := self._say):
            self.args = (say(self._refusal),)

    @property
    def args(self) -> tuple[object, ...]:
        """The message, as in any exception."""
        self._put_into_words()
        return super().args

    @args.setter
    def args(self, args: tuple[object, ...]) -> None:
        super().__init__(*args)
        self._say = None

    def __str__(self) -> str:
        self._put_into_words()
        return super().__str__()

    def __repr__(self) -> str:
        self._put_into_words()
        return super().__repr__()

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.reason, self.action), vars(self)
