"""Many games stored in NumPy arrays, and stepped together.

This module repeats the engine's transitions in vectorised form, and takes its rulings from
`LawTables`. `test_every_step_is_the_engines` checks it against the engine.
"""

from itertools import islice

import numpy as np

from .._game.engine import apply
from .._game.starting import new_game
from .._game.state import State
from .._model.actions import Action, Deal, Draw
from .._model.cards import DECK, HAND_SIZE
from .._model.rules import Rules
from .._model.seats import SEATS
from ..phases import Dealing, GivingBack, NamingTrump, Playing, Pulling
from ._law_tables import (
    AROUND,
    LEADER,
    NEXT_DEALER,
    NO_CARD,
    NOBODY,
    SINGLE,
    Flags,
    Ints,
    law_tables_for,
    unpack,
)
from ._layout import CARDS, COUNT, GIVE, MOST_EXCHANGES, PHASES, PULL, REWARDS, TRUMP, move_of
from ._packed_observations import PackedObservations

_PULLING, _GIVING, _NAMING, _PLAYING = map(
    PHASES.index, (Pulling, GivingBack, NamingTrump, Playing)
)
_LEFT = AROUND[:, 1].copy()
# The deal, then a pull, a draw and a card back for each exchange, then trump and the plays.
_LONGEST_ROUND = CARDS + 3 * MOST_EXCHANGES + 1 + CARDS


class Outcome:
    """What one step paid each seat under each kind of reward, and which games it ended."""

    def __init__(self, count: int) -> None:
        self.rewards = {kind: np.zeros((count, 3), np.float32) for kind in REWARDS}
        self.ended = np.zeros(count, np.bool_)


class Batch:
    """Games in progress. Each array has a row for each game, and `games` is an array of rows."""

    def __init__(self, count: int, rules: Rules, rng: np.random.Generator) -> None:
        def zeros(*shape: int) -> Ints:
            return np.zeros((count, *shape), np.int64)

        self.laws, self.rng = law_tables_for(rules), rng
        self.observations = PackedObservations(count, rules.rounds)
        self.histories = Histories(count, rules)
        self.all = np.arange(count, dtype=np.int64)
        self.phase, self.turn, self.dealer, self.trump = zeros(), zeros(), zeros(), zeros()
        self.rounds_played, self.scores, self.won = zeros(), zeros(3), zeros(3)
        self.hands = zeros(3)  # Bit masks.
        # The debts and the order of pulls, as in `LawTables`, and the exchange under way.
        self.debts, self.creditors = zeros(3, 3), zeros(MOST_EXCHANGES + 1)
        self.exchanged, self.debtor, self.drawn = zeros(), zeros(), zeros()
        # The number of cards played this round, and the trick under way.
        self.played, self.winner = zeros(), zeros()
        self.led, self.best = zeros() + NO_CARD, zeros() + NO_CARD
        self._restart(self.all)
        self._deal(self.all)

    def legal(self) -> Flags:
        """Return each game's action mask for the seat to move."""
        hand = self.hands.take(3 * self.all + self.turn)
        following = hand & self.laws.followers[self.trump, self.led]
        cards = np.where(following, following, hand) * (self.phase == _PLAYING)
        if len(games := _where(self.phase == _GIVING)):
            cards[games] = self.laws.returnable(hand[games], self.drawn[games]) << GIVE
        mask = unpack(cards, COUNT).view(np.bool_)
        mask[_where(self.phase == _NAMING), TRUMP:PULL] = True
        if len(games := _where(self.phase == _PULLING)):
            turn = self.turn[games]
            mask[games, PULL:] = self.debts[games[:, None], turn[:, None], AROUND[turn, 1:]] > 0
        return mask

    def step(self, actions: Ints) -> Outcome:
        """Make a legal move in every game, and whatever deal or draw then falls due."""
        outcome = Outcome(len(actions))
        self.histories.add(self.all, actions)
        pulling, giving, naming, playing = (
            _where(self.phase == phase) for phase in (_PULLING, _GIVING, _NAMING, _PLAYING)
        )
        if len(pulling):
            self._pull(pulling, actions[pulling] - PULL)
        if len(giving):
            self._give_back(giving, actions[giving] - GIVE)
        if len(naming):
            self._name_trump(naming, actions[naming] - TRUMP)
        if len(playing):
            self._play(playing, actions[playing], outcome)
        return outcome

    def _restart(self, games: Ints) -> None:
        self.dealer[games] = self.rng.integers(3, size=len(games))
        self.rounds_played[games] = self.scores[games] = self.debts[games] = 0
        self.creditors[games] = NOBODY
        self.histories.restart(games, self.dealer[games])

    def _deal(self, games: Ints) -> None:
        decks = self.rng.permuted(np.tile(np.arange(CARDS), (len(games), 1)), axis=1)
        hands, dealer = SINGLE[decks].reshape(-1, 3, HAND_SIZE).sum(axis=2), self.dealer[games]
        self.hands[games] = hands
        self.won[games] = self.played[games] = self.exchanged[games] = 0
        self.histories.add_deals(games, decks)
        self.observations.dealt(
            games,
            rounds_played=self.rounds_played[games],
            dealer=dealer,
            hands=hands,
            contracts=self.laws.contracts[dealer],
            scores=self.scores[games],
            debts=self.debts[games],
        )
        self._move_on(games)

    def _move_on(self, games: Ints) -> None:
        """Go to the next pull, or to naming trump if nothing is owed."""
        creditor = self.creditors[games, self.exchanged[games]]
        is_owed = creditor != NOBODY
        self.phase[games] = np.where(is_owed, _PULLING, _NAMING)
        self.turn[games] = np.where(is_owed, creditor, LEADER[self.dealer[games]])

    def _pull(self, games: Ints, side: Ints) -> None:
        creditor = self.turn[games]
        debtor = AROUND[creditor, 1 + side]
        fans = _where(unpack(self.hands[games, debtor]).view(np.bool_)) % CARDS
        picks = self.rng.integers(HAND_SIZE, size=len(games))
        card = fans[HAND_SIZE * np.arange(len(games)) + picks]
        self._hand_over(games, card, debtor, creditor)
        self.phase[games], self.debtor[games], self.drawn[games] = _GIVING, debtor, card
        self.histories.add(games, card)
        self.observations.drawn(games, self.exchanged[games], creditor, debtor, card)

    def _give_back(self, games: Ints, card: Ints) -> None:
        creditor, debtor, exchange = self.turn[games], self.debtor[games], self.exchanged[games]
        self._hand_over(games, card, creditor, debtor)
        owed = self.debts[games, creditor, debtor] - 1
        self.debts[games, creditor, debtor], self.exchanged[games] = owed, exchange + 1
        self.observations.given(games, exchange, creditor, debtor, card, owed)
        self._move_on(games)

    def _hand_over(self, games: Ints, card: Ints, giver: Ints, taker: Ints) -> None:
        self.hands[games, np.array([giver, taker])] ^= SINGLE[card]

    def _name_trump(self, games: Ints, trump: Ints) -> None:
        self.phase[games], self.trump[games] = _PLAYING, trump
        self.observations.named(games, trump)

    def _play(self, games: Ints, card: Ints, outcome: Outcome) -> None:
        seat, played, single = self.turn[games], self.played[games], SINGLE[card]
        trick = played // 3
        on_table = played - 3 * trick
        leads = _where(on_table == 0)
        takes = _where(single & self.laws.beaters[self.trump[games], self.best[games]] != 0)
        self.hands.reshape(-1)[3 * games + seat] ^= single
        self.led[games[leads]] = card[leads]
        self.best[games[takes]], self.winner[games[takes]] = card[takes], seat[takes]
        self.played[games], self.turn[games] = played + 1, _LEFT[seat]
        self.observations.played(games, trick, on_table == 0, seat, card)
        if len(complete := games[_where(on_table == 2)]):
            self._gather(complete, outcome)

    def _gather(self, games: Ints, outcome: Outcome) -> None:
        winner = self.winner[games]
        won = self.won[games, winner]
        self.won[games, winner], self.turn[games] = won + 1, winner
        self.led[games] = self.best[games] = NO_CARD
        self.observations.gathered(games, winner, won)
        outcome.rewards["trick"][games, winner] = 1
        if len(played_out := games[self.played[games] == CARDS]):
            self._score(played_out, outcome)

    def _score(self, games: Ints, outcome: Outcome) -> None:
        laws, dealer = self.laws, self.dealer[games]
        split = dealer, self.won[games, 0], self.won[games, 1]
        outcome.rewards["round"][games] = points = laws.points[split]
        self.scores[games] += points
        self.debts[games], self.creditors[games] = laws.debts[split], laws.creditors[split]
        self.dealer[games] = NEXT_DEALER[dealer]
        self.rounds_played[games] += 1
        if len(ended := games[laws.ends[self.rounds_played[games]]]):
            outcome.rewards["win"][ended] = laws.shares(self.scores[ended])
            outcome.ended[ended] = True
            self._restart(ended)
        self._deal(games)


class Histories:
    """Each game's history as a column of bytes: its first dealer, then its cards and actions."""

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
        """Return one game's `State`, by replaying its history through the engine."""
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


def _where(flags: Flags) -> Ints:
    """Do what `np.flatnonzero` does, without the overhead that dominates in a small batch."""
    return flags.ravel().nonzero()[0]
