"""The number of each move."""

from typing import SupportsIndex

from .._model.actions import GiveBack, Move, NameTrump, Play, Pull, checked_move
from .._model.cards import DECK, Suit
from .._model.checks import instance, integer
from .._model.errors import show
from .._model.seats import SEATS, Seat, order_from

# Where each kind of move begins. Plays begin at 0.
GIVE = len(DECK)
TRUMP = GIVE + len(DECK)
PULL = TRUMP + len(Suit)
COUNT = PULL + 2

_MOVES: dict[Seat, tuple[Move, ...]] = {
    seat: (
        *(Play(seat, card) for card in DECK),
        *(GiveBack(seat, card) for card in DECK),
        *(NameTrump(seat, suit) for suit in Suit),
        # The fan is shuffled, so its ten positions are one choice.
        *(Pull(seat, debtor) for debtor in order_from(seat)[1:]),
    )
    for seat in SEATS
}
_NUMBERS = {move: number for moves in _MOVES.values() for number, move in enumerate(moves)}


def move_of(seat: Seat, action: SupportsIndex) -> Move:
    """Return the move that `action` stands for, legal or not."""
    number = integer(action, "action")
    if not 0 <= number < COUNT:
        raise ValueError(f"an action is from 0 to {COUNT - 1}, not {show(number)}")
    return _MOVES[instance(seat, Seat, "seat")][number]


def number_of(move: Move) -> int:
    """Return the action that stands for `move`."""
    if type(move) is Play:
        return move.card._place
    checked_move(move)
    number = _NUMBERS.get(Pull(move.seat, move.debtor) if isinstance(move, Pull) else move)
    if number is None:
        raise ValueError(f'no action stands for "{move}", which these rules never allow')
    return number
