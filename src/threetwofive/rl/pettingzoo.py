"""One game as a PettingZoo AEC environment. It needs the `pettingzoo` extra."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .._game.chance import advance, draw_for_dealer
from .._game.engine import apply
from .._game.shuffle import checked_seed
from .._game.starting import new_game
from .._game.state import State
from .._game.views import view_for
from .._model.errors import show
from .._model.rules import Rules
from .._model.seats import SEATS, Seat
from ._encoder import Encoder
from ._layout import Reward, checked_reward

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
except ImportError as _error:
    raise ImportError(
        "threetwofive.rl.pettingzoo needs PettingZoo: "
        "install threetwofive with its [pettingzoo] extra"
    ) from _error

__all__ = ["env", "raw_env"]

_SEAT_OF = {f"player_{number}": seat for number, seat in enumerate(SEATS)}
_AGENT_OF = {seat: agent for agent, seat in _SEAT_OF.items()}


class _ThreeTwoFiveEnv(AECEnv):  # type: ignore[misc]
    """The environment that `env` returns.

    Attributes:
        game: The library's state. It holds every hand, so keep it from the agents.
    """

    metadata: ClassVar[dict[str, object]] = {
        "name": "threetwofive_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    game: State
    rewards: dict[str, float]

    def __init__(
        self, render_mode: str | None = None, *, rules: Rules = Rules(), reward: Reward = "round"
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(
                f'render_mode must be None, "ansi" or "human", not {show(render_mode)}'
            )
        self.render_mode = render_mode
        self._encoder, self._reward = Encoder(rules), checked_reward(reward)
        [size], actions = self._encoder.observation_shape, self._encoder.num_actions
        self.possible_agents = list(_SEAT_OF)
        # Each agent gets its own space, because a space holds a random generator.
        self.action_spaces: dict[str, spaces.Space[np.int64]] = {
            agent: spaces.Discrete(actions) for agent in _SEAT_OF
        }
        self.observation_spaces = {
            agent: spaces.Dict(observation=_bits(size), action_mask=_bits(actions))
            for agent in _SEAT_OF
        }
        self.state_space = _bits(len(SEATS) * size)
        self._seeds = Random()
        self._begin()

    def action_space(self, agent: str) -> spaces.Space[np.int64]:
        """Return the numbers of all moves, legal or not."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of what `observe` gives."""
        return self.observation_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        """Start a game. A seed decides this one, and those of later resets without a seed."""
        if seed is not None:
            self._seeds.seed(checked_seed(seed))
        self._begin()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """Return what the agent's seat knows, and its action mask, which is empty out of turn."""
        view = view_for(self.game, _SEAT_OF[agent])
        mask = self._encoder.action_mask(view).view(np.int8)
        return {"observation": self._encoder.observe(view), "action_mask": mask}

    def state(self) -> NDArray[np.int8]:
        """Return the three agents' observations concatenated. They show every hand."""
        return np.concatenate([self._encoder.observe(view_for(self.game, seat)) for seat in SEATS])

    def step(self, action: SupportsIndex | None) -> None:
        """Move for the selected agent. An illegal action raises `ValueError`, and does nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} is still playing, and needs an action")
        before = self.game
        self._go_to(apply(self.game, self._encoder.to_move(_SEAT_OF[agent], action)))
        self.rewards = {_AGENT_OF[seat]: self._earned(seat, before) for seat in SEATS}
        self._cumulative_rewards[agent] = 0
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Show the table as a spectator sees it: return it for "ansi", or print it for "human"."""
        text = self._encoder.to_text(view_for(self.game, None))
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing. PettingZoo requires this method of any environment that renders."""

    def _earned(self, seat: Seat, before: State) -> float:
        """Return the seat's reward for the move that led from `before` to the current game."""
        game = self.game
        if self._reward == "round":
            return game.scores[seat] - before.scores[seat]
        if self._reward == "trick":
            trick = game.last_trick if len(before.current_trick) == 2 else None
            return int(trick is not None and trick.winner is seat)
        return 1 / len(game.winners) if seat in game.winners else 0.0

    def _begin(self) -> None:
        self._seed = self._seeds.getrandbits(256)
        self.agents = list(_SEAT_OF)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._go_to(new_game(self._encoder.rules, dealer=draw_for_dealer(seed=self._seed).dealer))

    def _go_to(self, game: State) -> None:
        self.game = advance(game, seed=self._seed)
        self.terminations: dict[str, bool] = dict.fromkeys(self.agents, self.game.is_over)
        self.agent_selection: str = _AGENT_OF[self.game.turn or SEATS[0]]


# The conventional name of an environment's class. It is `Any` because PettingZoo has no type hints.
raw_env: type[Any] = _ThreeTwoFiveEnv


def _bits(count: int) -> spaces.Box:
    return spaces.Box(0, 1, (count,), np.int8)


def env(
    *,
    rules: Rules = Rules(),
    render_mode: str | None = None,
    reward: Literal["round", "trick", "win"] = "round",
) -> "AECEnv[str, Mapping[str, NDArray[np.int8]], int]":
    """Return an `AECEnv` whose agents, `player_0` to `player_2`, sit at A, B and C.

    An episode is a game. One agent's move can reward all three, so read each agent's reward from
    `last()` on its own turn. The environment's `game` is the `State`, which holds every hand.
    A seed given to `reset` decides that game and those of later resets.

    Args:
        rules: Any rules that an `Encoder` supports.
        render_mode: `"ansi"` has `render` return the table as text. `"human"` prints it after
            each reset and move. Neither shows a hand.
        reward: What to pay the agents for, as in `VectorEnv`.

    Raises:
        ValueError: If the rules, the mode or the reward are not supported.

    >>> from threetwofive.rl import pettingzoo
    >>> env = pettingzoo.env()
    >>> env.reset(seed=7)
    >>> seen, reward, terminated, truncated, info = env.last()
    >>> env.agent_selection, seen["action_mask"].nonzero()[0].tolist()
    ('player_2', [60, 61, 62, 63])
    """
    return _ThreeTwoFiveEnv(render_mode, rules=rules, reward=reward)
