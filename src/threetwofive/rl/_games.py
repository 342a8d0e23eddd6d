"""Many games in arrays, each at its own phase, and every transition between two decisions.

This is the engine's order of events over again, with every ruling looked up in the laws.
`test_every_step_is_the_engines` holds the two together.
"""

import numpy as np

from .._model.cards import HAND_SIZE
from .._model.rules import Rules
from ..phases import GivingBack, NamingTrump, Playing, Pulling
from ._actions import COUNT, GIVE, PULL, TRUMP
from ._layout import CARDS, MOST_EXCHANGES, PHASES
from ._logs import Logs
from ._lookups import (
    AROUND,
    LEADER,
    NEXT_DEALER,
    NO_CARD,
    NOBODY,
    SINGLE,
    Flags,
    Ints,
    lookups_for,
    members,
)
from ._sights import Sights

_PULLING, _GIVING, _NAMING, _PLAYING = map(
    PHASES.index, (Pulling, GivingBack, NamingTrump, Playing)
)
_LEFT = AROUND[:, 1].copy()
REWARDS = "round", "trick", "win"


class Outcome:
    """What one step paid each seat under each kind of reward, and which games it ended."""

    def __init__(self, count: int) -> None:
        self.rewards = {kind: np.zeros((count, 3), np.float32) for kind in REWARDS}
        self.ended = np.zeros(count, np.bool_)


class Games:
    """Every array has a row for each game. A private method acts on the rows in `games`."""

    def __init__(self, count: int, rules: Rules, seed: int) -> None:
        def zeros(*shape: int) -> Ints:
            return np.zeros((count, *shape), np.int64)

        self.laws, self.rng = lookups_for(rules), np.random.default_rng(seed)
        self.sights, self.logs = Sights(count, rules.rounds), Logs(count, rules)
        self.all = np.arange(count, dtype=np.int64)
        self.phase, self.turn, self.dealer, self.trump = zeros(), zeros(), zeros(), zeros()
        self.rounds_played, self.scores, self.won = zeros(), zeros(3), zeros(3)
        self.hands = zeros(3)  # Sets of cards.
        # Pulling: what is owed and who pulls when, as in `Lookups`, and the exchange under way.
        self.debts, self.creditors = zeros(3, 3), zeros(MOST_EXCHANGES + 1)
        self.exchanged, self.debtor, self.drawn = zeros(), zeros(), zeros()
        # Card play: how many cards are gone, and how the trick stands.
        self.played, self.winner = zeros(), zeros()
        self.led, self.best = zeros() + NO_CARD, zeros() + NO_CARD
        self._restart(self.all)
        self._deal(self.all)

    def legal(self) -> Flags:
        """Return the action mask of each game's mover."""
        hand = self.hands.take(3 * self.all + self.turn)
        following = hand & self.laws.followers[self.trump, self.led]
        cards = np.where(following, following, hand) * (self.phase == _PLAYING)
        if len(games := _where(self.phase == _GIVING)):
            cards[games] = self.laws.returnable(hand[games], self.drawn[games]) << GIVE
        mask = members(cards, COUNT).view(np.bool_)
        mask[_where(self.phase == _NAMING), TRUMP:PULL] = True
        if len(games := _where(self.phase == _PULLING)):
            turn = self.turn[games]
            mask[games, PULL:] = self.debts[games[:, None], turn[:, None], AROUND[turn, 1:]] > 0
        return mask

    def step(self, actions: Ints) -> Outcome:
        """Make a legal move in every game, and whatever deal or draw then falls due."""
        outcome = Outcome(len(actions))
        self.logs.add(self.all, actions)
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
        self.logs.restart(games, self.dealer[games])

    def _deal(self, games: Ints) -> None:
        decks = self.rng.permuted(np.tile(np.arange(CARDS), (len(games), 1)), axis=1)
        hands, dealer = SINGLE[decks].reshape(-1, 3, HAND_SIZE).sum(axis=2), self.dealer[games]
        self.hands[games] = hands
        self.won[games] = self.played[games] = self.exchanged[games] = 0
        self.logs.add_deals(games, decks)
        self.sights.dealt(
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
        fans = _where(members(self.hands[games, debtor]).view(np.bool_)) % CARDS
        picks = self.rng.integers(HAND_SIZE, size=len(games))
        card = fans[HAND_SIZE * np.arange(len(games)) + picks]
        self._hand_over(games, card, debtor, creditor)
        self.phase[games], self.debtor[games], self.drawn[games] = _GIVING, debtor, card
        self.logs.add(games, card)
        self.sights.drawn(games, self.exchanged[games], creditor, debtor, card)

    def _give_back(self, games: Ints, card: Ints) -> None:
        creditor, debtor, exchange = self.turn[games], self.debtor[games], self.exchanged[games]
        self._hand_over(games, card, creditor, debtor)
        owed = self.debts[games, creditor, debtor] - 1
        self.debts[games, creditor, debtor], self.exchanged[games] = owed, exchange + 1
        self.sights.given(games, exchange, creditor, debtor, card, owed)
        self._move_on(games)

    def _hand_over(self, games: Ints, card: Ints, giver: Ints, taker: Ints) -> None:
        self.hands[games, np.array([giver, taker])] ^= SINGLE[card]

    def _name_trump(self, games: Ints, trump: Ints) -> None:
        self.phase[games], self.trump[games] = _PLAYING, trump
        self.sights.named(games, trump)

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
        self.sights.played(games, trick, on_table == 0, seat, card)
        if len(complete := games[_where(on_table == 2)]):
            self._gather(complete, outcome)

    def _gather(self, games: Ints, outcome: Outcome) -> None:
        winner = self.winner[games]
        won = self.won[games, winner]
        self.won[games, winner], self.turn[games] = won + 1, winner
        self.led[games] = self.best[games] = NO_CARD
        self.sights.gathered(games, winner, won)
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


def _where(flags: Flags) -> Ints:
    """`np.flatnonzero`, without its wrappers, which cost more than a small batch's work."""
    return flags.ravel().nonzero()[0]
