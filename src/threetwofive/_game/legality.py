"""Which actions are legal, and why the others are not. States and views share every rule."""

from functools import cache
from typing import TypeAlias, assert_never

from .._laws.pulling import may_return_drawn, may_waive, returnable_set
from .._laws.secrecy import View
from .._laws.tricks import playable_set, ranking_for
from .._laws.trump import may_decline
from .._model.actions import (
    Action,
    Chance,
    Deal,
    DeclineTrump,
    Draw,
    GiveBack,
    Move,
    NameTrump,
    Play,
    Pull,
    Settle,
    Waive,
)
from .._model.cards import DECK, HAND_SIZE, Card
from .._model.cardsets import CardSet, card_set, cards_in, lister
from .._model.construction import unchecked
from .._model.errors import show
from .._model.faces import Suit
from .._model.refusals import IllegalActionError, Reason
from .._model.seats import SEATS, Seat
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
from .state import State

_Fault: TypeAlias = tuple[Reason, str]

# Each action's phase, and what a refusal calls it.
_ACTIONS: dict[type[Action], tuple[type[Phase], str]] = {
    Deal: (Dealing, "be dealt"),
    Settle: (Settling, "settle"),
    Pull: (Pulling, "pull"),
    Waive: (Pulling, "waive"),
    Draw: (Drawing, "be drawn"),
    GiveBack: (GivingBack, "give back"),
    NameTrump: (NamingTrump, "name trump"),
    DeclineTrump: (NamingTrump, "decline"),
    Play: (Playing, "play"),
}

_play = unchecked(Play)
PLAYS = {seat: lister([_play(seat, card) for card in DECK]) for seat in SEATS}


def legal_moves(at: State | View, /) -> tuple[Move, ...]:
    """Return every move that the seat to move may make.

    The order never changes: cards and suits in deck order, debtors from the creditor's left and
    then by position, cards before tricks, and waiving or declining last.

    Args:
        at: A state, or a view. A view has moves only when its own seat is to move.

    >>> print(*legal_moves(advance(new_game(), seed=7)), sep=", ")
    B trump S, B trump H, B trump D, B trump C
    """
    if type(at) is State and at._playable and at.turn:
        return PLAYS[at.turn](at._playable)
    seat = _checked(at).turn
    if seat is None or (isinstance(at, View) and at.seat is not seat):
        return ()
    match at.phase:
        case Playing():
            return PLAYS[seat](_playable(at, seat))
        case Settling():
            return Settle(seat, in_tricks=False), Settle(seat, in_tricks=True)
        case Pulling():
            pulls = [pull for debtor in debtors_of(at, seat) for pull in _fan(seat, debtor)]
            return (*pulls, Waive(seat)) if may_waive(at.rules) else tuple(pulls)
        case GivingBack():
            return tuple([GiveBack(seat, card) for card in cards_in(_returnable(at, seat))])
        case NamingTrump():
            calls = [NameTrump(seat, suit) for suit in Suit]
            return (*calls, DeclineTrump(seat)) if may_decline(at.rules) else tuple(calls)
        case _:
            return ()


def why_illegal(at: State | View, /, action: Action) -> IllegalActionError | None:
    """Return the error that `apply` would raise for `action`, or `None` if it is legal.

    Args:
        at: A state, or a view, which answers for its own seat's moves as the state would.
        action: The action to ask about.

    Raises:
        ValueError: If a view is asked about any other action, since the answer may be secret.

    >>> print(why_illegal(advance(new_game(), seed=7), NameTrump(Seat.A, Suit.CLUBS)))
    A cannot name trump: it is B's turn.
    """
    _checked(at)
    check_action(action)
    if isinstance(at, View) and (isinstance(action, Chance) or action.seat is not at.seat):
        raise ValueError("a view can answer only for its own seat's moves")
    fault = _misplaced(at, action) or _forbidden(at, action)
    return IllegalActionError(fault[1], fault[0], action) if fault else None


def check_action(action: Action) -> None:
    """Check that `action` is one."""
    if type(action) not in _ACTIONS:
        raise TypeError(f"action must be an Action, such as a Play, not {show(action)}")


def awaited(at: State | View) -> str:
    """Say what the game is waiting for."""
    match at.phase:
        case Dealing():
            return "the cards are yet to be dealt (call advance)"
        case Drawing():
            return "the pulled card is yet to be drawn (call advance)"
        case Settling():
            return f"{at.turn} is to settle a debt"
        case Pulling():
            return f"{at.turn} is to pull"
        case GivingBack():
            return f"{at.turn} is to give a card back"
        case NamingTrump():
            return f"{at.turn} is to name trump"
        case Playing():
            return f"{at.turn} is to play a card"
        case Finished():
            return "the game is over"
        case _:
            assert_never(at.phase)


def _misplaced(at: State | View, action: Action) -> _Fault | None:
    """Find a fault of timing. It comes first: otherwise a refusal would tell who holds a card."""
    phase, verb = _ACTIONS[type(action)]
    if not isinstance(at.phase, phase):
        subject = "No card can" if isinstance(action, Chance) else f"{action.seat} cannot"
        reason = Reason.GAME_OVER if at.is_over else Reason.WRONG_PHASE
        return reason, f"{subject} {verb} now: {awaited(at)}."
    if not isinstance(action, Chance) and action.seat is not at.turn:
        return Reason.NOT_YOUR_TURN, f"{action.seat} cannot {verb}: it is {at.turn}'s turn."
    return None


def _forbidden(at: State | View, action: Action) -> _Fault | None:
    """Find a fault in an action that comes at the right time."""
    match action:
        case Waive(seat) if not may_waive(at.rules):
            return Reason.NOT_IN_RULES, f"{seat} cannot waive: in this game every pull is taken."
        case DeclineTrump(seat) if not may_decline(at.rules):
            return Reason.NOT_IN_RULES, f"{seat} cannot decline: in this game trump must be named."
        case Pull(seat, debtor) if debtor not in debtors_of(at, seat):
            return Reason.NOT_OWED, f"{seat} cannot pull from {debtor}, who owes {seat} nothing."
        case Draw(card):
            assert isinstance(at.phase, Drawing)
            if not card._bit & _hand(at, debtor := at.phase.debtor):
                return (
                    Reason.CARD_NOT_HELD,
                    f"That card cannot be drawn: {debtor} does not hold it.",
                )
        case Play(seat, card) if not card._bit & _playable(at, seat):
            return _card_fault(at, seat, "play", card)
        case GiveBack(seat, card) if not card._bit & _returnable(at, seat):
            return _card_fault(at, seat, "give back", card)
    return None


def _card_fault(at: State | View, seat: Seat, verb: str, card: Card) -> _Fault:
    """Explain a card that the laws have already ruled out."""
    refusal = f"{seat} cannot {verb} {card.symbol}"
    if not card._bit & _hand(at, seat):
        return Reason.CARD_NOT_HELD, f"{refusal}: {seat} does not hold it."
    if isinstance(at.phase, Playing):
        led = at.phase.current_trick[0].card
        trumps = ranking_for(at.phase.trump, at.rules.sevens).trumps
        suit = "trumps" if led._bit & trumps else led.suit.name.lower()
        if card.suit is led.suit and card._bit & trumps:
            refusal += ", which is a trump"
        return Reason.MUST_FOLLOW_SUIT, f"{refusal}: {suit} were led, and {seat} must follow suit."
    if card._bit & drawn_set(at) and not may_return_drawn(at.rules):
        return Reason.JUST_DRAWN, f"{refusal}: it is the card just drawn."
    return Reason.SUIT_TOO_SHORT, f"{refusal}: two {card.suit.name.lower()} must stay behind."


def _checked(at: State | View) -> State | View:
    if not isinstance(at, State | View):
        raise TypeError(f"expected a State or a View, not {show(at)}")
    return at


def _hand(at: State | View, seat: Seat) -> CardSet:
    return at._hand(seat) if isinstance(at, State) else card_set(at.hand)


def drawn_set(at: State | View) -> CardSet:
    """Return the card drawn in the exchange under way, if there is one to see."""
    drawn = at._round.drawn if isinstance(at, State) else at.drawn
    return card_set([drawn] if drawn else [])


def _playable(at: State | View, seat: Seat) -> CardSet:
    phase = at.phase
    assert isinstance(phase, Playing)
    led = phase.current_trick[0].card if phase.current_trick else None
    return playable_set(_hand(at, seat), led, ranking_for(phase.trump, at.rules.sevens))


def _returnable(at: State | View, seat: Seat) -> CardSet:
    return returnable_set(_hand(at, seat), drawn_set(at), at.rules)


def debtors_of(at: State | View, creditor: Seat) -> list[Seat]:
    """Return the seats that owe `creditor` a pull."""
    return [debt.debtor for debt in at.debts if debt.creditor is creditor]


@cache
def _fan(creditor: Seat, debtor: Seat) -> tuple[Pull, ...]:
    return tuple(Pull(creditor, debtor, position) for position in range(HAND_SIZE))
