"""One learner against two bots, as a Gymnasium environment. Run this file to try random moves.

Copy it for a single-agent trainer, such as MaskablePPO. It needs the `pettingzoo` extra.
"""

from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

import threetwofive as ttf
from threetwofive import bots, rl
from threetwofive.rl import pettingzoo

Observation: TypeAlias = NDArray[np.int8]
SEAT, AGENT = ttf.Seat.A, "player_0"


class AgainstBots(gymnasium.Env[Observation, np.int64]):
    """An episode is a game. The learner sits at A, and the first dealer is random.

    A step plays the learner's move and then the bots' moves, and pays all that the learner earned
    from them. Gymnasium expects every action to be accepted, so an illegal one forfeits the game:
    the episode ends with no further reward, and `info["illegal"]` gives the reason.

    Attributes:
        table: The PettingZoo environment. Its `game` is the `State`, which holds every hand.
    """

    def __init__(
        self,
        opponent: bots.Bot | None = None,
        *,
        rules: ttf.Rules = ttf.Rules(),
        reward: Literal["round", "trick", "win"] = "round",
    ) -> None:
        self.opponent = opponent or bots.HeuristicBot()
        self.encoder, self.table = rl.Encoder(rules), pettingzoo.env(rules=rules, reward=reward)
        self.action_space = self.table.action_space(AGENT)
        self.observation_space = self.table.observation_space(AGENT)["observation"]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game, and play it up to the learner's first move."""
        super().reset(seed=seed)
        self.table.reset(seed=self.np_random.integers(2**63))
        self._play_bots()
        return self.encoder.observe(self._view()), {}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make the learner's move, and play on to its next turn or to the end of the game."""
        try:
            self.table.step(action)
        except ttf.IllegalActionError as refusal:
            return self.encoder.observe(self._view()), 0.0, True, False, {"illegal": str(refusal)}
        self._play_bots()
        # `last` adds up the learner's rewards since its move, those from the bots' moves included.
        seen, reward, terminated, _, _ = self.table.last()
        return seen["observation"], float(reward), terminated, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the legal actions. MaskablePPO looks for a method of this name."""
        return self.encoder.action_mask(self._view())

    def _view(self) -> ttf.View:
        return ttf.view_for(self.table.game, SEAT)

    def _play_bots(self) -> None:
        while (turn := self.table.game.turn) not in (SEAT, None):
            move = self.opponent(ttf.view_for(self.table.game, turn))
            self.table.step(self.encoder.to_action(move))


def main() -> None:
    """Play one game of random legal moves, and show that the rewards add up to the score."""
    env = AgainstBots()
    env.reset(seed=7)
    env.action_space.seed(7)
    total, terminated = 0.0, False
    while not terminated:
        action = env.action_space.sample(env.action_masks().astype(np.int8))
        _, reward, terminated, _, _ = env.step(action)
        total += reward
    print(f"Rewards: {total:.0f}. Score: {env.table.game.scores[SEAT]}.")


if __name__ == "__main__":
    main()
