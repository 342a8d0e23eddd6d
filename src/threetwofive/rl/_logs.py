"""The history of each of many games as a column of small numbers, and the way back to a `State`."""

from itertools import islice

import numpy as np

from .._game.engine import apply
from .._game.starting import new_game
from .._game.state import State
from .._model.actions import Action, Deal, Draw
from .._model.cards import DECK, HAND_SIZE
from .._model.rules import Rules
from .._model.seats import SEATS
from ..phases import Dealing
from ._actions import move_of
from ._layout import CARDS, MOST_EXCHANGES
from ._lookups import Ints

# The deal, then a pull, a draw and a card back for each exchange, then trump and the plays.
_LONGEST_ROUND = CARDS + 3 * MOST_EXCHANGES + 1 + CARDS


class Logs:
    """A column holds the first dealer, and then every card of chance and every action, in order."""

    def __init__(self, count: int, rules: Rules) -> None:
        self._rules = rules
        self._numbers = np.zeros((1 + rules.rounds * _LONGEST_ROUND, count), np.uint8)
        self._lengths = np.zeros(count, np.int64)

    def restart(self, games: Ints, dealer: Ints) -> None:
        """Forget these games, and begin new ones."""
        self._numbers[0, games], self._lengths[games] = dealer, 1

    def add(self, games: Ints, numbers: Ints) -> None:
        """Append a number to each of these games."""
        ends = self._lengths[games]
        self._numbers[ends, games], self._lengths[games] = numbers, ends + 1

    def add_deals(self, games: Ints, decks: Ints) -> None:
        """Append a deck to each of these games."""
        ends = self._lengths[games]
        self._numbers[ends[:, None] + np.arange(CARDS), games[:, None]] = decks
        self._lengths[games] = ends + CARDS

    def replay(self, game: int) -> State:
        """Return one game so far, by playing its log through the engine."""
        numbers = iter(self._numbers[: self._lengths[game], game].tolist())
        state = new_game(self._rules, dealer=SEATS[next(numbers)])
        action: Action
        for number in numbers:
            if state.turn:
                action = move_of(state.turn, number)
            elif isinstance(state.phase, Dealing):
                cards = (DECK[card] for card in (number, *islice(numbers, CARDS - 1)))
                action = Deal({seat: tuple(islice(cards, HAND_SIZE)) for seat in SEATS})
            else:
                action = Draw(DECK[number])
            state = apply(state, action)
        return state
