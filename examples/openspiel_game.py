"""The standard game for OpenSpiel. Run this file to watch its ISMCTS bot play two random ones.

Importing this module registers the game, for `pyspiel.load_game("python_threetwofive")`, or
`pyspiel.load_game("python_threetwofive(rounds=1)")` for another length.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pyspiel  # type: ignore[import-not-found]
from open_spiel.python.algorithms import ismcts, mcts  # type: ignore[import-untyped]

import threetwofive as ttf
from threetwofive import events, notation, phases, rl

SEATS = tuple(ttf.Seat)
CARD_NUMBER = {card: number for number, card in enumerate(ttf.DECK)}
# Moves have the same numbers in a game of any length, so one encoder serves for them all.
MOVES = rl.Encoder()
GAME_TYPE = pyspiel.GameType(
    short_name="python_threetwofive",
    long_name="3-2-5 (Teen Do Paanch)",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.CONSTANT_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    min_num_players=3,
    max_num_players=3,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"rounds": ttf.Rules().rounds},
)


def _encoder(params: dict[str, Any]) -> rl.Encoder:
    return rl.Encoder(ttf.Rules(rounds=params.get("rounds")))


def _game_info(rules: ttf.Rules) -> pyspiel.GameInfo:
    return pyspiel.GameInfo(
        num_distinct_actions=MOVES.num_actions,
        max_chance_outcomes=len(ttf.DECK),
        num_players=3,
        min_utility=0.0,
        max_utility=10.0 * rules.rounds,
        utility_sum=10.0 * rules.rounds,
        # A trump and 30 cards a round, and after the first, up to eight exchanges of two moves.
        max_game_length=rules.rounds * 31 + (rules.rounds - 1) * 8 * 2,
    )


class ThreeTwoFiveGame(pyspiel.Game):  # type: ignore[misc]
    """From 1 to 30 `rounds`. Players 0, 1 and 2 are seats A, B and C, and A deals first."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = params or {}
        super().__init__(GAME_TYPE, _game_info(_encoder(params).rules), params)

    @cached_property
    def encoder(self) -> rl.Encoder:
        """The encoder for these rounds. OpenSpiel unpickles a game without calling `__init__`."""
        return _encoder(self.get_parameters())

    def new_initial_state(self) -> "ThreeTwoFiveState":
        """Return a game that is waiting for its first card."""
        return ThreeTwoFiveState(self, ttf.new_game(self.encoder.rules))

    def make_py_observer(
        self, kind: pyspiel.IIGObservationType = None, params: dict[str, Any] | None = None
    ) -> "Observer | Recall | None":
        """Return an observer of the table and one hand, or `None` for any other kind."""
        if params:
            raise ValueError("an observer takes no parameters")
        one_player = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind and not (kind.public_info and kind.private_info == one_player):
            return None
        return Recall() if kind and kind.perfect_recall else Observer(self.encoder)


class ThreeTwoFiveState(pyspiel.State):  # type: ignore[misc]
    """A game in progress. A chance outcome is a card: the next one dealt, or the one drawn.

    Attributes:
        table: The library's state, with every hand.
        dealt: The cards of a deal under way. There are too many deals to list them as outcomes.
    """

    def __init__(self, game: ThreeTwoFiveGame, table: ttf.State) -> None:
        super().__init__(game)
        self.table = table
        self.dealt: tuple[int, ...] = ()

    def current_player(self) -> int:
        """Return who is to move, or OpenSpiel's number for chance or for the end."""
        if self.table.turn:
            return SEATS.index(self.table.turn)
        return int(pyspiel.PlayerId.TERMINAL if self.table.is_over else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        """Say whether the game is over."""
        return self.table.is_over

    def returns(self) -> list[float]:
        """Return the final scores, or zeros before the end."""
        return [float(self.table.scores[seat]) if self.is_terminal() else 0.0 for seat in SEATS]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return the cards that chance may pick, all equally likely. Other nodes have none."""
        if not self.is_chance_node():
            return []
        if isinstance(phase := self.table.phase, phases.Drawing):
            cards = [CARD_NUMBER[card] for card in self.table.hand_of(phase.debtor)]
        else:
            cards = [card for card in CARD_NUMBER.values() if card not in self.dealt]
        return [(card, 1 / len(cards)) for card in cards]

    def resample_from_infostate(
        self, player: int, sampler: Callable[[], float]
    ) -> "ThreeTwoFiveState":
        """Return a game that `player` cannot tell from this one, with its secrets guessed anew."""
        state: ThreeTwoFiveState = self.get_game().new_initial_state()
        for action in _guess_history(self.table, SEATS[player], sampler):
            for number in _numbers(action):
                state.apply_action(number)
        for number in _guess_deal(self.dealt, player, sampler):
            state.apply_action(number)
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return sorted({MOVES.to_action(move) for move in ttf.legal_moves(self.table)})

    def _apply_action(self, action: int) -> None:
        if self.table.turn:
            self.table = ttf.apply(self.table, MOVES.to_move(self.table.turn, action))
        elif action not in CARD_NUMBER.values() or action in self.dealt:
            raise ValueError(f"{action} is not a chance outcome here")
        elif not isinstance(self.table.phase, phases.Dealing):
            self.table = ttf.apply(self.table, ttf.Draw(ttf.DECK[action]))
        elif len(self.dealt) + 1 < len(ttf.DECK):
            self.dealt += (action,)
        else:
            cards = [ttf.DECK[card] for card in (*self.dealt, action)]
            # Sorted, or each order of dealing a hand would be an information state of its own.
            hands = {seat: tuple(sorted(cards[n::3])) for n, seat in enumerate(SEATS)}
            self.table, self.dealt = ttf.apply(self.table, ttf.Deal(hands)), ()

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return str(ttf.DECK[action])
        return str(MOVES.to_move(SEATS[player], action))

    def __str__(self) -> str:
        return "\n".join(map(str, [*self.table.history, *(ttf.DECK[n] for n in self.dealt)]))


class Observer:
    """OpenSpiel's observation: a seat's view."""

    def __init__(self, encoder: rl.Encoder) -> None:
        self.encoder = encoder
        self.tensor = np.zeros(self.encoder.observation_shape, np.float32)
        self.dict = self.encoder.parts(self.tensor)

    def set_from(self, state: ThreeTwoFiveState, player: int) -> None:
        """Fill `tensor`, and with it `dict`."""
        self.tensor[:] = self.encoder.observe(ttf.view_for(state.table, SEATS[player]))

    def string_from(self, state: ThreeTwoFiveState, player: int) -> str:
        """Return the same facts as text."""
        return self.encoder.to_text(ttf.view_for(state.table, SEATS[player]))


class Recall:
    """OpenSpiel's information state: every event that a seat has seen since the first deal."""

    def __init__(self) -> None:
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: ThreeTwoFiveState, player: int) -> None:
        """Do nothing, as there is no tensor."""

    def string_from(self, state: ThreeTwoFiveState, player: int) -> str:
        """Return the seat, and a line for each of its events."""
        seat = SEATS[player]
        return "\n".join(
            [f"Seat {seat}", *map(notation.describe, ttf.events_for(state.table, seat))]
        )


def _guess_history(
    table: ttf.State, seat: ttf.Seat, sampler: Callable[[], float]
) -> Iterator[ttf.Action]:
    def guess(at: ttf.State) -> tuple[ttf.Action, ...]:
        return ttf.sample_state(ttf.view_for(at, seat), seed=int(sampler() * 2**53)).history

    # A sample holds one round, so each finished round is sampled just before its last card.
    for event in ttf.events_for(table, seat):
        if isinstance(event, events.RoundEnded):
            yield from guess(ttf.rewind(table, event.revision - 1))
            yield table.history[event.revision - 1]
    if not table.is_over:
        yield from guess(table)


def _guess_deal(dealt: tuple[int, ...], player: int, sampler: Callable[[], float]) -> list[int]:
    """Return a partial deal of the same length, keeping `player`'s cards and guessing the rest."""
    own = dealt[player::3]
    rest = [card for card in CARD_NUMBER.values() if card not in own]
    return [
        card if place % 3 == player else rest.pop(int(sampler() * len(rest)) % len(rest))
        for place, card in enumerate(dealt)
    ]


def _numbers(action: ttf.Action) -> list[int]:
    if isinstance(action, ttf.Deal):
        return [CARD_NUMBER[action.hands[seat][n]] for n in range(10) for seat in SEATS]
    if isinstance(action, ttf.Draw):
        return [CARD_NUMBER[action.card]]
    assert isinstance(action, ttf.Move)  # OpenSpiel has no host to resign or stop a game.
    return [MOVES.to_action(action)]


pyspiel.register_game(GAME_TYPE, ThreeTwoFiveGame)


def main() -> None:
    """Play one game with a short search as player 0, and show what that player was told."""
    # A pipe on Windows cannot carry the suit signs otherwise.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    game = pyspiel.load_game("python_threetwofive")
    rng = np.random.RandomState(7)
    rollouts = mcts.RandomRolloutEvaluator(random_state=rng)
    bot = ismcts.ISMCTSBot(game, rollouts, uct_c=2.0, max_simulations=20, random_state=rng)
    # The bot's own resampler takes no seed.
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
    state = game.new_initial_state()
    while not state.is_terminal():
        searches = state.current_player() == 0
        state.apply_action(bot.step(state) if searches else rng.choice(state.legal_actions()))
    print(state.information_state_string(0))
    print("Returns:", state.returns())


if __name__ == "__main__":
    main()
