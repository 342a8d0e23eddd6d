"""Which actions are legal, and why the others are not. States and views share every rule."""

from collections import Counter
from functools import cache
from typing import assert_never

from .._laws.pulling import may_return_drawn, may_settle, may_waive, must_keep, returnable_set
from .._laws.scoring import game_ends
from .._laws.tricks import playable_set, ranking_for
from .._laws.trump import may_decline
from .._model.actions import (
    Action,
    Chance,
    Deal,
    DeclineTrump,
    Draw,
    Extend,
    GiveBack,
    HostAction,
    Move,
    NameTrump,
    Play,
    Pull,
    Resign,
    Settle,
    Stop,
    Tally,
    Waive,
)
from .._model.cards import DECK, HAND_SIZE, Suit
from .._model.cardsets import PRINTED, CardSet, card_set, cards_in, listings, single
from .._model.errors import show
from .._model.illegal_actions import IllegalActionError, Objection, Reason
from .._model.phases import (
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
from .._model.rules import MAX_ROUNDS, Rules
from .._model.seats import SEATS, Seat
from .._model.view import View
from .state import State

_PHASE_OF: dict[type[Action], type[Phase]] = {
    Deal: Dealing,
    Settle: Settling,
    Pull: Pulling,
    Waive: Pulling,
    Draw: Drawing,
    GiveBack: GivingBack,
    NameTrump: NamingTrump,
    DeclineTrump: NamingTrump,
    Play: Playing,
}

# Building a move checks its fields, which takes longer than finding it. So each is built once.
_PLAYS = [listings([Play(seat, card) for card in DECK]) for seat in SEATS]
_GIFTS = [[GiveBack(seat, card) for card in DECK] for seat in SEATS]
_CALLS = [tuple(NameTrump(seat, suit) for suit in Suit) for seat in SEATS]


def legal_moves(at: State | View, /) -> tuple[Move, ...]:
    """Return every move that the seat to move may make.

    The order is the same in every release. Cards and suits are in deck order. Pulls are by debtor,
    from the creditor's left, and then by position. Settling in cards comes before settling in
    tricks, and `Waive` or `DeclineTrump` comes last.

    Args:
        at: A state, or a view. A view has moves only when its own seat is to move.

    >>> import threetwofive as ttf
    >>> print(*ttf.legal_moves(ttf.advance(ttf.new_game(), seed=7)), sep=", ")
    B trump S, B trump H, B trump D, B trump C
    """
    if type(at) is State and (cards := at._playable) and (seat := at.turn):
        # The hot path, where the call to `_plays` would cost a tenth of a whole play.
        low, middle, high = _PLAYS[seat._place]
        return low[cards & 1023] + middle[cards >> 10 & 1023] + high[cards >> 20]
    seat = state_or_view(at).turn
    if seat is None or (isinstance(at, View) and at.seat is not seat):
        return ()
    match phase := at.phase:
        case Playing():
            return _plays(seat, _playable(_hand(at, seat), phase, at.rules))
        case Settling():
            return Settle(seat, in_tricks=False), Settle(seat, in_tricks=True)
        case Pulling():
            pulls = [pull for debtor in debtors_of(at, seat) for pull in _fan(seat, debtor)]
            return (*pulls, Waive(seat)) if may_waive(at.rules) else tuple(pulls)
        case GivingBack():
            return tuple(
                [_GIFTS[seat._place][card._place] for card in cards_in(_returnable(at, seat))]
            )
        case NamingTrump():
            calls = _CALLS[seat._place]
            return (*calls, DeclineTrump(seat)) if may_decline(at.rules) else calls
        case Dealing() | Drawing() | Finished():
            return ()
        case _:
            assert_never(phase)


def why_illegal(at: State | View, /, action: Action) -> IllegalActionError | None:
    """Return the error that `apply` would raise for `action`, or `None` if it is legal.

    Args:
        at: A state, or a view. A view gives the same answer as its state for its own seat's moves
            and for any `HostAction`.
        action: The action to ask about.

    Raises:
        ValueError: If a view is asked about any other action, since the answer may be secret.

    >>> import threetwofive as ttf
    >>> state = ttf.advance(ttf.new_game(), seed=7)
    >>> print(ttf.why_illegal(state, ttf.NameTrump(ttf.Seat.A, ttf.Suit.CLUBS)))
    A cannot name trump: it is B's turn.
    """
    state_or_view(at)
    check_action(action)
    if isinstance(at, View) and _may_involve_a_secret(action, at.seat):
        raise ValueError("a view can answer only for its own seat's moves and for host actions")
    refusal = refusal_of(at, action)
    return refusal.error() if refusal else None


def _may_involve_a_secret(action: Action, viewer: Seat | None) -> bool:
    return action.seat is not viewer if isinstance(action, Move) else isinstance(action, Chance)


def refusal_of(at: State | View, action: Action) -> Objection | None:
    """Return why `action` is refused, as data, or `None` if it is legal."""
    if isinstance(action, HostAction):
        against = _against_host(at, action)
        return refused(at, action, against) if against else None
    # Timing comes first: otherwise a refusal would tell who holds a card.
    if not isinstance(phase := at.phase, _PHASE_OF[type(action)]):
        return refused(at, action, Reason.GAME_OVER if at.is_over else Reason.WRONG_PHASE)
    if not isinstance(action, Chance) and action.seat is not at.turn:
        return refused(at, action, Reason.NOT_YOUR_TURN)
    match action:
        case Play():
            assert isinstance(phase, Playing)
            return against_playing(action, _hand(at, action.seat), phase, at.rules)
        case GiveBack():
            return _against_giving(at, action)
        case Draw(card):
            assert isinstance(phase, Drawing)
            is_legal, reason = bool(single(card) & _hand(at, phase.debtor)), Reason.CARD_NOT_HELD
        case Pull(seat, debtor):
            is_legal, reason = debtor in debtors_of(at, seat), Reason.NOT_OWED
        case Waive():
            is_legal, reason = may_waive(at.rules), Reason.NOT_IN_RULES
        case DeclineTrump():
            is_legal, reason = may_decline(at.rules), Reason.NOT_IN_RULES
        case Deal() | Settle() | NameTrump():
            return None
        case _:
            assert_never(action)
    return None if is_legal else refused(at, action, reason)


def _plays(seat: Seat, cards: CardSet) -> tuple[Play, ...]:
    low, middle, high = _PLAYS[seat._place]
    return low[cards & 1023] + middle[cards >> 10 & 1023] + high[cards >> 20]


def check_action(action: Action) -> None:
    """Raise `TypeError` unless `action` is an `Action`."""
    if not isinstance(action, Action):
        raise TypeError(f"action must be an Action, such as a Play, not {show(action)}")


def refused(at: State | View, action: Action, reason: Reason) -> Objection:
    """Return the refusal for a reason that needs no further facts."""
    return Objection(reason, action, at.phase, at.turn)


def against_playing(play: Play, hand: CardSet, phase: Playing, rules: Rules) -> Objection | None:
    """Return the refusal, if any, for a card that is played in turn."""
    card = single(play.card)
    if card & _playable(hand, phase, rules):
        return None
    if not card & hand:
        return Objection(Reason.CARD_NOT_HELD, play, phase, play.seat)
    led, trumps = phase.current_trick[0].card, ranking_for(phase.trump, rules.sevens).trumps
    trumps_led = bool(single(led) & trumps)
    return Objection(
        Reason.MUST_FOLLOW_SUIT,
        play,
        phase,
        play.seat,
        suit=phase.trump if trumps_led else led.suit,
        trumps_led=trumps_led,
        counts_as_trump=play.card.suit is led.suit and bool(card & trumps),
        high_sevens=cards_in(hand & trumps & ~PRINTED[phase.trump]) if trumps_led else (),
    )


def _against_giving(at: State | View, give: GiveBack) -> Objection | None:
    card = single(give.card)
    if card & _returnable(at, give.seat):
        return None
    if not card & _hand(at, give.seat):
        return refused(at, give, Reason.CARD_NOT_HELD)
    if card & drawn_set(at) and not may_return_drawn(at.rules):
        return refused(at, give, Reason.JUST_DRAWN)
    suit, keep = give.card.suit, must_keep(at.rules)
    return Objection(Reason.SUIT_TOO_SHORT, give, at.phase, at.turn, suit=suit, must_stay=keep)


def _against_host(at: State | View, action: HostAction) -> Reason | None:
    if at.is_over and not isinstance(action, Extend):
        return Reason.GAME_OVER
    match action:
        case Resign(seat):
            return Reason.ALREADY_RESIGNED if seat in at.resigned else None
        case Stop():
            return None
        case Extend(rounds):
            if not at.is_over:
                return Reason.WRONG_PHASE
            # A seed would deal a dropped round again, to players who have seen it.
            if not game_ends(len(at.results), at.scores, at.rules):
                return Reason.GAME_OVER
            return Reason.TOO_MANY_ROUNDS if len(at.results) + rounds > MAX_ROUNDS else None
        case Tally(tricks_won, paid_in_tricks=paid):
            if not isinstance(at.phase, Dealing):
                return Reason.WRONG_PHASE
            if paid and not may_settle(at.rules):
                return Reason.NOT_IN_RULES
            if not Counter(paid) <= Counter(at.debts):
                return Reason.NOT_OWED
            return Reason.NOT_TEN_TRICKS if sum(tricks_won.values()) != HAND_SIZE else None
        case _:
            assert_never(action)


def state_or_view(at: State | View) -> State | View:
    """Return `at`, or raise `TypeError` if it is neither a state nor a view."""
    if not isinstance(at, State | View):
        raise TypeError(f"expected a State or a View, not {show(at)}")
    return at


def _hand(at: State | View, seat: Seat) -> CardSet:
    return at._hand(seat) if isinstance(at, State) else card_set(at.hand)


def drawn_set(at: State | View) -> CardSet:
    """Return the card drawn in the exchange under way, if there is one to see."""
    drawn = at._round.drawn if isinstance(at, State) else at.drawn
    return card_set([drawn] if drawn else [])


def _playable(hand: CardSet, phase: Playing, rules: Rules) -> CardSet:
    led = phase.current_trick[0].card if phase.current_trick else None
    return playable_set(hand, led, ranking_for(phase.trump, rules.sevens))


def _returnable(at: State | View, seat: Seat) -> CardSet:
    return returnable_set(_hand(at, seat), drawn_set(at), at.rules)


def debtors_of(at: State | View, creditor: Seat) -> list[Seat]:
    """Return the seats that owe `creditor` a pull."""
    return [debt.debtor for debt in at.debts if debt.creditor is creditor]


@cache
def _fan(creditor: Seat, debtor: Seat) -> tuple[Pull, ...]:
    return tuple(Pull(creditor, debtor, position) for position in range(HAND_SIZE))
