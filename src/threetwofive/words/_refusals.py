"""Why an action is refused."""

from typing import assert_never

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
from .._model.cards import Suit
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
from ._catalogues import _
from ._voice import Voice

ONE_OF_SUIT = {
    Suit.SPADES: _("spade"),
    Suit.HEARTS: _("heart"),
    Suit.DIAMONDS: _("diamond"),
    Suit.CLUBS: _("club"),
}
_STALE = _("That was meant for another moment of the game. Look at the table again.")
_DOING: dict[type[Action], str] = {
    # Translators: This and the next verbs are the {do} of "You cannot {do}: {why}."
    Settle: _("settle"),
    Pull: _("pull"),
    Waive: _("waive"),
    GiveBack: _("give back"),
    NameTrump: _("name trump"),
    DeclineTrump: _("decline"),
    Play: _("play"),
}


def waiting(voice: Voice, phase: Phase, turn: Seat | None) -> str:
    """Say what the game is waiting for, as a clause."""
    match phase:
        case Dealing():
            return voice.say(_("the cards are yet to be dealt"))
        case Drawing():
            return voice.say(_("the pulled card is yet to be drawn"))
        case Finished():
            return voice.say(_("the game is over"))
        case Settling():
            forms = _("you are to settle a debt"), _("{name} is to settle a debt")
        case Pulling():
            forms = _("you are to pull"), _("{name} is to pull")
        case GivingBack():
            forms = _("you are to give a card back"), _("{name} is to give a card back")
        case NamingTrump():
            forms = _("you are to name trump"), _("{name} is to name trump")
        case Playing():
            forms = _("you are to play a card"), _("{name} is to play a card")
        case _:
            assert_never(phase)
    # Only a view that came as JSON can have such a phase and nobody to move.
    return voice.of(turn, *forms) if turn else voice.say(_("nobody is to move"))


def refused(voice: Voice, refusal: Refusal, advice: str = "") -> str:
    """Say why an action is refused. A programmer's `advice` follows what is awaited."""
    action, phase = refusal.action, refusal.phase
    match reason := refusal.reason:
        case Reason.STALE_REVISION:
            return voice.say(_STALE)
        case Reason.GAME_OVER | Reason.WRONG_PHASE:
            return _not_now(voice, action, waiting(voice, phase, refusal.turn) + advice)
        case Reason.NOT_YOUR_TURN:
            assert refusal.turn
            why = voice.of(refusal.turn, _("it is your turn"), _("it is {name}'s turn"))
        case Reason.CARD_NOT_HELD if isinstance(phase, Drawing):
            why = _not_held(voice, phase.debtor)
            return voice.say(_("That card cannot be drawn: {why}."), why=why)
        case Reason.MUST_FOLLOW_SUIT:
            return _must_follow(voice, refusal)
        case Reason.SUIT_TOO_SHORT:
            assert refusal.suit
            one, two = _("one {one} must stay behind"), _("two {suit} must stay behind")
            name = voice.say(ONE_OF_SUIT[refusal.suit])
            why = voice.say(one if refusal.must_stay == 1 else two, one=name, suit=refusal.suit)
        case Reason.NOT_IN_RULES | Reason.NOT_OWED | Reason.CARD_NOT_HELD | Reason.JUST_DRAWN:
            return refused_without_facts(voice, reason, action)
        case _:
            assert_never(reason)
    assert not isinstance(action, Chance)
    return _cannot(voice, action, why, names_card=reason is Reason.SUIT_TOO_SHORT)


def refused_without_facts(voice: Voice, reason: Reason, action: Action) -> str:
    """Say as much as a reason and an action tell, which is all for an error that a user built."""
    if reason is Reason.STALE_REVISION:
        return voice.say(_STALE)
    if reason is Reason.GAME_OVER:
        return _not_now(voice, action, voice.say(_("the game is over")))
    if reason is Reason.NOT_OWED and isinstance(action, Pull):
        return _not_owed(voice, action)
    if isinstance(action, Waive | DeclineTrump) and reason is Reason.NOT_IN_RULES:
        pulls, trump = _("in this game every pull is taken"), _("in this game trump must be named")
        return _cannot(voice, action, voice.say(pulls if isinstance(action, Waive) else trump))
    if isinstance(action, Play | GiveBack) and reason is Reason.CARD_NOT_HELD:
        return _cannot(voice, action, _not_held(voice, action.seat), names_card=True)
    if isinstance(action, GiveBack) and reason is Reason.JUST_DRAWN:
        return _cannot(voice, action, voice.say(_("it is the card just drawn")), names_card=True)
    return _not_now(voice, action, voice.say(_("the rules do not allow it")))


def _not_now(voice: Voice, action: Action, why: str) -> str:
    if isinstance(action, Deal):
        return voice.say(_("No card can be dealt now: {why}."), why=why)
    if isinstance(action, Draw):
        return voice.say(_("No card can be drawn now: {why}."), why=why)
    yours, theirs = _("You cannot {do} now: {why}."), _("{name} cannot {do} now: {why}.")
    return voice.of(action.seat, yours, theirs, do=voice.say(_DOING[type(action)]), why=why)


def _cannot(voice: Voice, move: Move, why: str, *, names_card: bool = False) -> str:
    if names_card and isinstance(move, Play | GiveBack):
        doing = _("play {card}") if isinstance(move, Play) else _("give back {card}")
        return _cannot_do(voice, move.seat, voice.say(doing, card=move.card), why)
    return _cannot_do(voice, move.seat, voice.say(_DOING[type(move)]), why)


def _cannot_do(voice: Voice, seat: Seat, do: str, why: str) -> str:
    yours, theirs = _("You cannot {do}: {why}."), _("{name} cannot {do}: {why}.")
    return voice.of(seat, yours, theirs, do=do, why=why)


def _not_held(voice: Voice, seat: Seat) -> str:
    return voice.of(seat, _("you do not hold it"), _("{name} does not hold it"))


def _not_owed(voice: Voice, pull: Pull) -> str:
    if pull.debtor is pull.seat is voice.you:
        return voice.say(_("You cannot pull from yourself."))
    return voice.between(
        pull.seat,
        pull.debtor,
        _("You cannot pull from {other}, who owes you nothing."),
        _("{name} cannot pull from you, since you owe {name} nothing."),
        _("{name} cannot pull from {other}, who owes {name} nothing."),
    )


def _must_follow(voice: Voice, refusal: Refusal) -> str:
    play = refusal.action
    assert isinstance(play, Play)
    assert refusal.suit
    why = voice.of(
        play.seat,
        _("{suit} were led, and you must follow suit"),
        _("{suit} were led, and {name} must follow suit"),
        suit=voice.say(_("trumps")) if refusal.trumps_led else refusal.suit,
    )
    if not refusal.counts_as_trump:
        return _cannot(voice, play, why, names_card=True)
    do = voice.say(_("play {card}, which is a trump"), card=play.card)
    return _cannot_do(voice, play.seat, do, why)
