"""Why the rules of the game forbid an action."""

from typing import final

import attrs

from .actions import (
    Action,
    Chance,
    Deal,
    DeclineTrump,
    Draw,
    Extend,
    GiveBack,
    HostAction,
    NameTrump,
    Play,
    Pull,
    Resign,
    Settle,
    Stop,
    Tally,
    Waive,
)
from .cards import Card, Suit
from .enums import Named
from .errors import ThreeTwoFiveError
from .phases import (
    Dealing,
    Drawing,
    Finished,
    GivingBack,
    NamingTrump,
    Phase,
    Playing,
    Pulling,
    Settling,
)
from .rules import MAX_ROUNDS
from .seats import Seat


@final
class Reason(Named):
    """Why an action is refused. If several reasons apply, the first listed is given.

    Attributes:
        STALE_REVISION: The action was meant for another revision, as after a double click.
        GAME_OVER: The game has ended. An `Extend` gets this only if the game was cut short.
        WRONG_PHASE: This kind of action does not belong in this phase.
        NOT_YOUR_TURN: Another seat is to move.
        NOT_IN_RULES: The action needs a house rule that this game does not use.
        NOT_OWED: The debtor owes the creditor no pull, or a `Tally` pays a debt that is not open.
        CARD_NOT_HELD: The card is not in the hand that it must come from.
        MUST_FOLLOW_SUIT: The seat holds the suit led, and must play it.
        JUST_DRAWN: The card just drawn cannot go straight back.
        SUIT_TOO_SHORT: Too few of the suit would stay behind.
        ALREADY_RESIGNED: The seat has already resigned. `wire.apply_json` gives this for any move
            that such a seat sends, before every other reason.
        NOT_TEN_TRICKS: The tricks of a `Tally` do not add up to ten.
        TOO_MANY_ROUNDS: An `Extend` would make the game longer than 1,000 rounds.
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
    ALREADY_RESIGNED = "already_resigned"
    NOT_TEN_TRICKS = "not_ten_tricks"
    TOO_MANY_ROUNDS = "too_many_rounds"


@attrs.frozen(repr=False)
class Objection:
    """A reason, and the facts from which a sentence about it can be made in any language.

    Attributes:
        phase: What the game was waiting for.
        turn: Who was to move.
        suit: The suit that must be followed, or that is too short to give from.
        trumps_led: Whether the suit that must be followed is trump.
        counts_as_trump: Whether the card is printed with the suit led, and yet is a trump.
        must_stay: How many of the short suit must stay behind.
        high_sevens: When trumps were led, the player's trumps that are printed with another suit.
    """

    reason: Reason
    action: Action = attrs.field(repr=False)
    phase: Phase
    turn: Seat | None
    suit: Suit | None = None
    trumps_led: bool = False
    counts_as_trump: bool = False
    must_stay: int = 0
    high_sevens: tuple[Card, ...] = ()

    def error(self) -> "IllegalActionError":
        """Return the exception that reports this refusal."""
        error = IllegalActionError(_message(self), self.reason, self.action)
        error._refusal = self
        return error


class IllegalActionError(ThreeTwoFiveError, ValueError):
    """The rules forbid an action. `Narrator.refusal` explains it to the player.

    It is for the player who tried, since "you must follow suit" reveals part of their hand.

    Attributes:
        reason: Why, as a code that stays the same between releases.
        action: What was refused.
        index: If `replay` raised the error, the action's index. Otherwise it is `None`.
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
        # What a narrator needs, to say the same in its own words. A user's own error has none.
        self._refusal: Objection | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.reason, self.action), vars(self)


_VERBS: dict[type[Action], str] = {
    Settle: "settle",
    Pull: "pull",
    Waive: "waive",
    GiveBack: "give back",
    NameTrump: "name trump",
    DeclineTrump: "decline",
    Play: "play",
}
_HOST_VERBS: dict[type[Action], str] = {
    Resign: "record a resignation",
    Stop: "stop the game",
    Extend: "extend the game",
    Tally: "tally the round",
}
_AWAITED: dict[type[Phase], str] = {
    Dealing: "the cards are yet to be dealt (call advance)",
    Settling: "{turn} is to settle a debt",
    Pulling: "{turn} is to pull",
    Drawing: "the pulled card is yet to be drawn (call advance)",
    GivingBack: "{turn} is to give a card back",
    NamingTrump: "{turn} is to name trump",
    Playing: "{turn} is to play a card",
    Finished: "the game is over",
}


def awaited(phase: Phase, turn: Seat | None) -> str:
    """Tell a programmer what the game is waiting for, as a clause."""
    return _AWAITED[type(phase)].format(turn=turn or "nobody")


def _message(refusal: Objection) -> str:
    """Tell a programmer why an action is refused. Players get their sentences from `words`."""
    action, phase, reason = refusal.action, refusal.phase, refusal.reason
    if reason is Reason.STALE_REVISION:
        return "That was meant for another moment of the game. Look at the table again."
    if isinstance(action, HostAction):
        return f"The host cannot {_HOST_VERBS[type(action)]}: {_against_host(refusal)}."
    if isinstance(action, Draw) and isinstance(phase, Drawing):
        return f"That card cannot be drawn: {phase.debtor} does not hold it."
    if isinstance(action, Chance):
        done = "dealt" if isinstance(action, Deal) else "drawn"
        return f"No card can be {done} now: {awaited(phase, refusal.turn)}."
    cannot = f"{action.seat} cannot {_VERBS[type(action)]}"
    if reason in (Reason.GAME_OVER, Reason.WRONG_PHASE):
        return f"{cannot} now: {awaited(phase, refusal.turn)}."
    if reason is Reason.ALREADY_RESIGNED:
        return f"{cannot}: {action.seat} has resigned."
    if reason is Reason.NOT_YOUR_TURN:
        return f"{cannot}: it is {refusal.turn}'s turn."
    if isinstance(action, Pull):
        return f"{cannot} from {action.debtor}, who owes {action.seat} nothing."
    if isinstance(action, Play | GiveBack):
        trump = ", which is a trump" if refusal.counts_as_trump else ""
        return f"{cannot} {action.card.symbol}{trump}: {_against_card(refusal, action.seat)}."
    rule = "every pull is taken" if isinstance(action, Waive) else "trump must be named"
    return f"{cannot}: in this game {rule}."


def _against_card(refusal: Objection, seat: Seat) -> str:
    if refusal.suit is None:
        was_drawn = refusal.reason is Reason.JUST_DRAWN
        return "it is the card just drawn" if was_drawn else f"{seat} does not hold it"
    suit = "trumps" if refusal.trumps_led else refusal.suit.name.lower()
    if refusal.reason is Reason.MUST_FOLLOW_SUIT:
        return f"{suit} were led, and {seat} must follow suit"
    return f"{f'one {suit[:-1]}' if refusal.must_stay == 1 else f'two {suit}'} must stay behind"


def _against_host(refusal: Objection) -> str:
    action, reason = refusal.action, refusal.reason
    if isinstance(action, Extend):
        if reason is Reason.TOO_MANY_ROUNDS:
            return f"a game has at most {MAX_ROUNDS:,} rounds"
        return "it was cut short" if reason is Reason.GAME_OVER else "it has not ended"
    if reason in (Reason.GAME_OVER, Reason.WRONG_PHASE):
        return "the game is over" if reason is Reason.GAME_OVER else "the cards are already dealt"
    if isinstance(action, Resign):
        return f"{action.seat} has already resigned"
    if isinstance(action, Tally) and reason is Reason.NOT_TEN_TRICKS:
        return f"the tricks add up to {sum(action.tricks_won.values())}, not 10"
    if reason is Reason.NOT_OWED:
        return "paid_in_tricks must list open debts, whole and once each"
    return "in this game no debt is paid in tricks"
