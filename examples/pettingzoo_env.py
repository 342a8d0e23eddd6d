"""The standard game as a PettingZoo AEC environment. Run this file to watch random agents play."""

from random import Random
from typing import Any, ClassVar, SupportsIndex

import encoding
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

import threetwofive as ttf

SEAT_OF = {f"player_{number}": seat for number, seat in enumerate(ttf.Seat)}
AGENT_OF = {seat: agent for agent, seat in SEAT_OF.items()}


class ThreeTwoFiveEnv(AECEnv):  # type: ignore[misc]
    """An episode is a game of three rounds. As a round ends, each agent is paid its points.

    Attributes:
        game: The library's state. It holds every hand, so keep it from the agents.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "threetwofive_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode must be None or "ansi", not {render_mode!r}')
        self.render_mode = render_mode
        self.possible_agents = list(SEAT_OF)
        # A space has its own generator, so agents do not share one.
        self.action_spaces = {agent: spaces.Discrete(encoding.ACTION_COUNT) for agent in SEAT_OF}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (encoding.OBSERVATION_SIZE,), np.int8),
                action_mask=spaces.Box(0, 1, (encoding.ACTION_COUNT,), np.int8),
            )
            for agent in SEAT_OF
        }
        self._seeds = Random()
        self.reset()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the numbers of all moves, legal or not."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of what `observe` gives."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. A seed decides this one, and those of later resets without a seed."""
        if seed is not None:
            self._seeds.seed(int(seed))
        self._seed = self._seeds.getrandbits(256)
        self.agents = list(SEAT_OF)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_to(ttf.new_game(dealer=ttf.draw_for_dealer(seed=self._seed).dealer))

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """Return what the agent's seat knows, and its legal actions: none, out of turn."""
        view = ttf.view_for(self.game, SEAT_OF[agent])
        mask = np.zeros(encoding.ACTION_COUNT, np.int8)
        mask[encoding.legal_actions(view)] = 1
        return {"observation": encoding.to_vector(view), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Move for the selected agent. An illegal action raises `ValueError`, and does nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} is still playing, and needs an action")
        before = self.game.scores
        self._go_to(ttf.apply(self.game, encoding.to_move(SEAT_OF[agent], action)))
        self.rewards = {AGENT_OF[seat]: self.game.scores[seat] - before[seat] for seat in ttf.Seat}
        self._cumulative_rewards[agent] = 0
        self._accumulate_rewards()

    def render(self) -> str | None:
        """Return the table as a spectator sees it, if `render_mode` is "ansi"."""
        return encoding.to_text(ttf.view_for(self.game, None)) if self.render_mode else None

    def close(self) -> None:
        """Do nothing: PettingZoo wants this of any environment that renders."""

    def _go_to(self, game: ttf.State) -> None:
        self.game = ttf.advance(game, seed=self._seed)
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)
        self.agent_selection = AGENT_OF[self.game.turn or ttf.Seat.A]


def main() -> None:
    """Play one game of random legal moves, and show its last round."""
    env = ThreeTwoFiveEnv(render_mode="ansi")
    env.reset(seed=7)
    rng = np.random.default_rng(7)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        totals[agent] += reward
        legal = np.flatnonzero(observation["action_mask"])
        env.step(None if terminated or truncated else rng.choice(legal))
    print(env.render())
    print("Rewards:", totals)


if __name__ == "__main__":
    main()
