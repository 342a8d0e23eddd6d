"""Read actions from text, and describe events in English."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from ._model.actions import (
    Action,
    Deal,
    DeclineTrump,
    Draw,
    Extend,
    GiveBack,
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
from ._model.cards import BY_NAME, HAND_SIZE, Card, is_card_shaped, read_suit
from ._model.checks import MAX_INTEGER, instance
from ._model.debts import Debt
from ._model.errors import ParseError, quote
from ._model.seats import SEATS, Seat
from ._model.text import normalise, visible
from ._model.view import View
from .events import Event

__all__ = ["describe", "parse_action", "parse_move"]

T = TypeVar("T")

_POSITIONS = {str(position): position for position in range(HAND_SIZE)}
_SEATS = {seat.name.lower(): seat for seat in SEATS}


def parse_action(text: str) -> Action:
    """Read an action in the notation. This is the inverse of `str(action)`.

    Args:
        text: The action, in any case and spacing.

    Raises:
        ParseError: If `text` is not an action.

    >>> from threetwofive import notation
    >>> notation.parse_action("b play ten of hearts")
    Play(seat=Seat.B, card=Card.parse('10H'))
    """
    first, rest = _first_word(visible(instance(text, str, "text")))
    if first in _SEATLESS:
        return _SEATLESS[first](rest)
    if first not in _SEATS:
        raise _expected(f"a seat (A, B or C) or one of {', '.join(_SEATLESS)}", first)
    verb, rest = _first_word(rest)
    if verb not in _MOVES:
        raise _expected(f"a move after the seat ({', '.join(_MOVES)})", verb)
    return _MOVES[verb](_SEATS[first], rest)


def parse_move(text: str, view: View) -> Move:
    """Read what a player typed. The move may be illegal: `apply` or `why_illegal` will say.

    This is `Narrator().read(text, view)`. Use a `Narrator` of your own to read players' names.

    Args:
        text: A move, such as "10h", "spades", "pull b" or "hukum ka ikka".
        view: That player's view. Its phase decides what a bare card or "pass" means.

    Raises:
        ParseError: If `text` is not clearly a move. A `HostAction` is not a move. The error can
            name the player's cards.
        ValueError: If the view is a spectator's.

    >>> import threetwofive as ttf
    >>> from threetwofive import notation
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
    >>> notation.parse_move("spades", view)
    NameTrump(seat=Seat.B, suit=Suit.SPADES)
    """
    # `words` is imported here and in `describe`, so that loading a record does not load it.
    from .words import Narrator

    return Narrator().read(text, view)


def describe(event: Event, *, names: Mapping[Seat, str] | None = None) -> str:
    """Describe an event in English. For other languages, use `Narrator.event`.

    Args:
        event: An event from `events_for`.
        names: What to call each seat, in place of its letter. The result is plain text: escape
            it before it goes into HTML.

    Raises:
        ValueError: If `names` lacks a seat.

    >>> import threetwofive as ttf
    >>> from threetwofive import notation
    >>> (dealt,) = ttf.events_for(ttf.advance(ttf.new_game(), seed=7), None)
    >>> print(notation.describe(dealt))
    Round 1: A deals 10 cards each. Tricks needed: A 2, B 5, C 3.
    """
    from .words import Narrator

    return Narrator(names=names).event(event)


def _first_word(text: str) -> tuple[str, str]:
    """Split off the first word, normalised. The rest stays as typed, for errors to quote."""
    first, rest = [*text.split(maxsplit=1), "", ""][:2]
    return normalise(first), rest.rstrip()


def _expected(what: str, found: str) -> ParseError:
    return ParseError(f"expected {what}, not {quote(found)}." if found else f"expected {what}.")


def _deal(text: str) -> Deal:
    hands = text.split("/", maxsplit=len(SEATS))
    if len(hands) != len(SEATS):
        raise ParseError('a deal is three hands with "/" between them.')
    dealt = {seat: _hand(hand) for seat, hand in zip(SEATS, hands, strict=True)}
    try:
        return Deal(dealt)
    except ValueError as error:
        raise ParseError(f"{error}.") from None


def _hand(text: str) -> list[Card]:
    # A card takes up to three words, as in "ten of hearts". A longer hand is wrong anyway.
    words = text.replace(",", " ").split(maxsplit=4 * HAND_SIZE)
    cards: list[Card] = []
    while words:
        card, span = (BY_NAME[words[0]], 1) if words[0] in BY_NAME else _first_card(*words[:3])
        if card is None:
            # The error does not quote the word, which may be a whole hand without spaces.
            raise ParseError(
                f"card {len(cards) + 1} of a hand is unreadable; put spaces between cards."
            )
        cards.append(card)
        del words[:span]
    return cards


def _first_card(*words: str) -> tuple[Card | None, int]:
    """Return the card that `words` begin with, and how many of them it takes."""
    for span in (1, 2, 3):
        if is_card_shaped(text := " ".join(words[:span])):
            return Card.parse(text), span
    return None if len(words[0]) > 4 else Card.parse(words[0]), 1


def _settle(seat: Seat, text: str) -> Settle:
    how = normalise(text).removesuffix("s")
    if how not in {"card", "trick"}:
        raise _expected('"cards" or "tricks"', text)
    return Settle(seat, in_tricks=how == "trick")


def _pull(seat: Seat, text: str) -> Pull:
    debtor, rest = _first_word(text)
    if debtor not in _SEATS:
        raise _expected(
            'a seat to pull from, and a place in the fan if you like, as in "B 3"', text
        )
    position = normalise(rest) or "0"
    if position not in _POSITIONS:
        raise _expected("a place in the fan from 0 to 9", rest)
    return Pull(seat, _SEATS[debtor], _POSITIONS[position])


def _name_trump(seat: Seat, text: str) -> NameTrump:
    suit = read_suit(text)
    if suit is None:
        raise _expected("a suit (spades, hearts, diamonds or clubs)", text)
    return NameTrump(seat, suit)


def _alone(action: T, rest: str) -> T:
    if rest:
        raise _expected("nothing more", rest)
    return action


def _resign(text: str) -> Resign:
    if (seat := normalise(text)) not in _SEATS:
        raise _expected("the seat that resigns (A, B or C)", text)
    return Resign(_SEATS[seat])


def _extend(text: str) -> Extend:
    return Extend(_number(normalise(text) or "1", "a number of rounds", low=1))


def _tally(text: str) -> Tally:
    tricks, *payments = normalise(text).replace(",", " ").split("/")
    if len(words := tricks.split()) != len(SEATS):
        raise _expected('the tricks of A, B and C, as in "tally 4 4 2"', tricks.strip())
    won = [_number(word, "a number of tricks", low=0) for word in words]
    return Tally(dict(zip(SEATS, won, strict=True)), paid_in_tricks=map(_payment, payments))


def _payment(text: str) -> Debt:
    match text.split():
        case [debtor, "pays", creditor, count] if len({debtor, creditor} & _SEATS.keys()) == 2:
            tricks = _number(count, "a number of tricks", low=1)
            return Debt(creditor=_SEATS[creditor], debtor=_SEATS[debtor], count=tricks)
    raise _expected('a payment from one seat to another, as in "B pays A 1"', text.strip())


def _number(word: str, what: str, *, low: int) -> int:
    if not word.isdecimal() or int(word) < low:
        raise _expected(f"{what}, from {low} up", word)
    if int(word) > MAX_INTEGER:
        raise ParseError(f"{quote(word)} is too large.")
    return int(word)


_SEATLESS: dict[str, Callable[[str], Action]] = {
    "deal": _deal,
    "draw": lambda rest: Draw(Card.parse(rest)),
    "resign": _resign,
    "stop": lambda rest: _alone(Stop(), rest),
    "extend": _extend,
    "tally": _tally,
}
_MOVES: dict[str, Callable[[Seat, str], Move]] = {
    "settle": _settle,
    "pull": _pull,
    "waive": lambda seat, rest: _alone(Waive(seat), rest),
    "give": lambda seat, rest: GiveBack(seat, Card.parse(rest)),
    "trump": _name_trump,
    "decline": lambda seat, rest: _alone(DeclineTrump(seat), rest),
    "play": lambda seat, rest: Play(seat, Card.parse(rest)),
}
