"""The reasons why typed text is not taken as a move, kept as data for any narrator to word."""

from enum import Enum

import attrs

from ..._model.actions import GiveBack, Move, NameTrump, Play, Pull
from ..._model.cards import Card, Rank, Suit
from ..._model.errors import ParseError
from ..._model.seats import Seat
from ..._model.text import LONGEST
from ...phases import Phase
from .._catalogues import _
from .._illegal_actions import waiting
from .._moves import label
from .._voice import Voice, paragraph


class Fault(Enum):
    """What is wrong with the text, and the message that says so."""

    TOO_LONG = _("That is too long to be a move: the limit is {limit} characters.")
    NOT_NOW = _("{text} is not a move now: {why}.")
    SEVERAL = _("{text} could mean {choices}. Which one?")
    NONE_FITS = _("No card that may be chosen now fits {text}.")
    CHATTER = _("{text} might not be meant as a move. To make one, say it in full.")
    REQUEST = _("{text} reads as a request, so no move was made.")
    HEDGED = _("{text} reads as a question or a remark, so no move was made.")
    # Translators: {move} is a card or a suit, and {label} is the text of that move's button.
    UNSURE = _("Did you mean {move}? To confirm, send {label}.")
    NOT_A_CARD = _("{text} is not a card; give a rank and a suit.")
    TOO_LOW = _("{text} is not in the deck; no card is lower than a seven.")
    NO_SUCH_SEVEN = _("{text} is not in the deck; the only sevens are {spade} and {heart}.")
    NOT_A_SUIT = _("Expected a suit (spades, hearts, diamonds or clubs), not {text}.")
    NOT_A_PAYMENT = _('Expected "cards" or "tricks", not {text}.')
    NOT_A_DEBTOR = _("Expected a seat to pull from: {pulls}.")
    NOT_A_POSITION = _("Expected a place in the fan from 0 to 9, not {text}.")
    NO_PASSING = _("Only a pull or the naming of trump can be passed: {why}.")
    OTHER_SEAT = _("{name} cannot move for {other}.")


@attrs.frozen
class Misreading:
    """A fault, and the facts from which a sentence about it can be made in any language.

    Attributes:
        text: The start of what was typed, quoted.
        seat: The seat that typed it.
        choices: The legal moves that the text might have meant.
        others: The player's debtors, or the seat that the text tried to move for.
    """

    fault: Fault
    text: str
    seat: Seat
    phase: Phase
    turn: Seat | None
    choices: tuple[Move, ...] = ()
    others: tuple[Seat, ...] = ()


class MisreadError(ParseError):
    """A `ParseError` for typed text, which keeps the facts that its message was made from."""

    misreading: Misreading


class WrongSeatError(ParseError):
    """A `ParseError` for a request that moves for another seat, which a narrator can word."""

    sender: Seat
    mover: Seat


def error_for(misreading: Misreading, english: Voice, *, is_attempt: bool) -> ParseError:
    """Return an error with an English message, which a narrator can word in its own language."""
    text = _worded(english, misreading)
    # The messages of `ParseError` begin in lower case, since a path may stand before them.
    if misreading.fault.value.startswith(("Expected", "Only")):
        text = text[0].lower() + text[1:]
    error = MisreadError(text)
    error.misreading, error.is_attempt = misreading, is_attempt
    if misreading.fault is Fault.UNSURE:
        [error.suggestion] = misreading.choices
    return error


def misread(voice: Voice, error: ParseError) -> str:
    """Tell a player why their text was not understood."""
    if isinstance(error, MisreadError):
        return _worded(voice, error.misreading)
    if isinstance(error, WrongSeatError):
        return _cannot_move_for(voice, error.sender, error.mover)
    if "actions" in error.path:  # The fault in a damaged save could name anyone's card.
        return voice.say(_("The saved game could not be read."))
    # Translators: {problem} is in English, since it is a programmer's mistake in JSON or a save.
    return voice.say(_("The data could not be read: {problem}"), problem=voice.foreign(str(error)))


def _cannot_move_for(voice: Voice, seat: Seat, other: Seat) -> str:
    return voice.of(seat, _("You cannot move for {other}."), Fault.OTHER_SEAT.value, other=other)


def _did_you_mean(voice: Voice, move: Move) -> str:
    text = label(voice, move)
    if isinstance(move, Pull) and move.position:
        text += f" {move.position}"
    if isinstance(move, Play | GiveBack | NameTrump):
        named = move.suit if isinstance(move, NameTrump) else move.card
        return voice.say(Fault.UNSURE.value, move=named, label=voice.quoted(text))
    return voice.say(
        _("Did you mean {label}? To confirm, send those words."), label=voice.quoted(text)
    )


def _worded(voice: Voice, misreading: Misreading) -> str:
    fault, seat, turn = misreading.fault, misreading.seat, misreading.turn
    if fault is Fault.UNSURE:
        return _did_you_mean(voice, misreading.choices[0])
    why = waiting(voice, misreading.phase, turn)
    if fault is Fault.OTHER_SEAT:
        sentence = _cannot_move_for(voice, seat, misreading.others[0])
    else:
        pulls = (voice.say(_("pull {name}"), name=other) for other in misreading.others)
        sentence = voice.say(
            fault.value,
            text=voice.foreign(misreading.text),
            why=why,
            limit=LONGEST,
            choices=voice.one_of(voice.quoted(label(voice, move)) for move in misreading.choices),
            pulls=voice.one_of(map(voice.quoted, pulls)),
            spade=Card(Rank.SEVEN, Suit.SPADES),
            heart=Card(Rank.SEVEN, Suit.HEARTS),
        )
    if turn in (seat, None) or fault in (Fault.NOT_NOW, Fault.NO_PASSING, Fault.REQUEST):
        return sentence
    yours = _("Besides, it is not your turn: {why}.")
    theirs = _("Besides, it is not {name}'s turn: {why}.")
    return paragraph(sentence, voice.of(seat, yours, theirs, why=why))
