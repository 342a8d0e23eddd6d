"""A sentence for each reason why the rules forbid an action."""

from collections.abc import Iterable
from typing import assert_never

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
    Tally,
    Waive,
)
from .._model.cards import Card, Suit
from .._model.illegal_actions import Objection, Reason
from .._model.requests import Refusal
from .._model.rules import MAX_ROUNDS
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
from ._room import REFUSALS
from ._voice import Voice, paragraph

ONE_OF_SUIT = {
    # Translators: One card of this suit, as in "play a spade".
    Suit.SPADES: _("spade"),
    # Translators: One card of this suit, as in "play a heart".
    Suit.HEARTS: _("heart"),
    # Translators: One card of this suit, as in "play a diamond".
    Suit.DIAMONDS: _("diamond"),
    # Translators: One card of this suit, as in "play a club".
    Suit.CLUBS: _("club"),
}
_DOING: dict[type[Action], str] = {
    # Translators: To settle a debt, as the {do} of "You cannot {do}: {why}."
    Settle: _("settle"),
    # Translators: To pull a card, as the {do} of "You cannot {do}: {why}."
    Pull: _("pull"),
    # Translators: To give up pulls, as the {do} of "You cannot {do}: {why}."
    Waive: _("waive"),
    # Translators: To return a card, as the {do} of "You cannot {do}: {why}."
    GiveBack: _("give back"),
    # Translators: To choose the suit, as the {do} of "You cannot {do}: {why}."
    NameTrump: _("name trump"),
    # Translators: To leave trump to chance, as the {do} of "You cannot {do}: {why}."
    DeclineTrump: _("decline"),
    # Translators: To play a card, as the {do} of "You cannot {do}: {why}."
    Play: _("play"),
}
_AGAINST_HOST: dict[tuple[type[HostAction], Reason], str] = {
    (Extend, Reason.GAME_OVER): _("This game ended early, so no rounds can be added to it."),
    (Extend, Reason.WRONG_PHASE): _("Rounds can be added only after the game has ended."),
    (Extend, Reason.TOO_MANY_ROUNDS): _("A game cannot have more than {limit} rounds."),
    (Tally, Reason.WRONG_PHASE): _(
        "The tricks cannot be entered: this round is being played here."
    ),
    (Tally, Reason.NOT_IN_RULES): _("In this game a debt cannot be paid in tricks."),
    (Tally, Reason.NOT_OWED): _("Only a debt from the last round can be paid in tricks, in full."),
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


def refused(voice: Voice, refusal: Objection) -> str:
    """Say why an action is refused."""
    action, phase = refusal.action, refusal.phase
    if isinstance(action, HostAction):
        return refused_without_facts(voice, refusal.reason, action)
    match reason := refusal.reason:
        case Reason.GAME_OVER | Reason.WRONG_PHASE:
            return _not_now(voice, action, waiting(voice, phase, refusal.turn))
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
        case _:
            return refused_without_facts(voice, reason, action)
    assert not isinstance(action, Chance)
    return _cannot(voice, action, why, names_card=reason is Reason.SUIT_TOO_SHORT)


def refused_without_facts(voice: Voice, reason: Reason, action: Action) -> str:
    """Word a refusal from its reason and action alone. An error that a user built has no more."""
    if reason is Reason.STALE_REVISION:
        return voice.say(REFUSALS[Refusal.STALE])
    if isinstance(action, Move | Resign) and reason is Reason.ALREADY_RESIGNED:
        yours, theirs = _("You have already resigned."), _("{name} has already resigned.")
        return voice.of(action.seat, yours, theirs)
    if isinstance(action, HostAction):
        return _host_refused(voice, reason, action)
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


def _host_refused(voice: Voice, reason: Reason, action: HostAction) -> str:
    if reason is Reason.GAME_OVER and not isinstance(action, Extend):
        return voice.say(_("The game is already over."))
    if isinstance(action, Tally) and reason is Reason.NOT_TEN_TRICKS:
        wrong = _("Those tricks add up to {total}, but a round has 10.")
        return voice.say(wrong, total=sum(action.tricks_won.values()))
    otherwise = _("The rules do not allow that.")
    return voice.say(_AGAINST_HOST.get((type(action), reason), otherwise), limit=MAX_ROUNDS)


def _not_now(voice: Voice, action: Move | Chance, why: str) -> str:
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


def _must_follow(voice: Voice, refusal: Objection) -> str:
    play, phase = refusal.action, refusal.phase
    assert isinstance(play, Play)
    assert isinstance(phase, Playing)
    assert refusal.suit
    # Translators: The cards of the trump suit, as the {suit} of "{suit} were led".
    trumps = voice.say(_("trumps"))
    why = voice.of(
        play.seat,
        _("{suit} were led, and you must follow suit"),
        _("{suit} were led, and {name} must follow suit"),
        suit=trumps if refusal.trumps_led else refusal.suit,
    )
    doing = _("play {card}, which is a trump") if refusal.counts_as_trump else _("play {card}")
    led = phase.current_trick[0].card
    sevens = [led] if led.suit is not refusal.suit else []
    return paragraph(
        _cannot_do(voice, play.seat, voice.say(doing, card=play.card), why),
        counted_as_trumps(voice, [*sevens, *refusal.high_sevens]),
    )


def counted_as_trumps(voice: Voice, sevens: Iterable[Card]) -> str:
    """Say of each high seven that it is a trump."""
    return paragraph(*(voice.say(_("{card} counts as a trump."), card=card) for card in sevens))
