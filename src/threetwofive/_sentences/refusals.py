"""Why an action is refused, and what the game is waiting for."""

from typing import assert_never

from .._model.actions import (
    Action,
    Chance,
    Deal,
    DeclineTrump,
    Draw,
    GiveBack,
    NameTrump,
    Play,
    Pull,
    Settle,
    Waive,
)
from .._model.refusals import Reason, Refusal
from .._model.seats import Seat
from ..phases import (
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

_VERBS: dict[type[Action], str] = {
    Deal: "be dealt",
    Settle: "settle",
    Pull: "pull",
    Waive: "waive",
    Draw: "be drawn",
    GiveBack: "give back",
    NameTrump: "name trump",
    DeclineTrump: "decline",
    Play: "play",
}


def awaited(phase: Phase, turn: Seat | None) -> str:
    """Say what the game is waiting for, to a programmer."""
    match phase:
        case Dealing():
            return "the cards are yet to be dealt (call advance)"
        case Drawing():
            return "the pulled card is yet to be drawn (call advance)"
        case Settling():
            return f"{turn} is to settle a debt"
        case Pulling():
            return f"{turn} is to pull"
        case GivingBack():
            return f"{turn} is to give a card back"
        case NamingTrump():
            return f"{turn} is to name trump"
        case Playing():
            return f"{turn} is to play a card"
        case Finished():
            return "the game is over"
        case _:
            assert_never(phase)


def message(refusal: Refusal) -> str:
    """Return the text of an `IllegalActionError`."""
    action, phase = refusal.action, refusal.phase
    seat = None if isinstance(action, Chance) else action.seat
    cannot = f"{f'{seat} cannot' if seat else 'No card can'} {_VERBS[type(action)]}"
    card = action.card if isinstance(action, Play | GiveBack) else None
    that = f"{cannot} {card.symbol}" if card else cannot
    suit = refusal.suit.name.lower() if refusal.suit else "trumps"
    match refusal.reason:
        case Reason.STALE_REVISION:
            return "That was meant for another moment of the game. Look at the table again."
        case Reason.GAME_OVER | Reason.WRONG_PHASE:
            return f"{cannot} now: {awaited(phase, refusal.turn)}."
        case Reason.NOT_YOUR_TURN:
            return f"{cannot}: it is {refusal.turn}'s turn."
        case Reason.NOT_IN_RULES:
            rule = "every pull is taken" if isinstance(action, Waive) else "trump must be named"
            return f"{cannot}: in this game {rule}."
        case Reason.NOT_OWED:
            assert isinstance(action, Pull)
            return f"{cannot} from {action.debtor}, who owes {seat} nothing."
        case Reason.CARD_NOT_HELD:
            if isinstance(phase, Drawing):
                return f"That card cannot be drawn: {phase.debtor} does not hold it."
            return f"{that}: {seat} does not hold it."
        case Reason.MUST_FOLLOW_SUIT:
            aside = ", which is a trump" if refusal.counts_as_trump else ""
            suit = "trumps" if refusal.trumps_led else suit
            return f"{that}{aside}: {suit} were led, and {seat} must follow suit."
        case Reason.JUST_DRAWN:
            return f"{that}: it is the card just drawn."
        case Reason.SUIT_TOO_SHORT:
            kept = f"two {suit}" if refusal.must_stay == 2 else f"one {suit.removesuffix('s')}"
            return f"{that}: {kept} must stay behind."
        case _:
            assert_never(refusal.reason)
