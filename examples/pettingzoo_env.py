"""The standard game as a PettingZoo AEC environment. Run this file to watch random agents play."""

import operator
from typing import SupportsIndex

import numpy as np

import threetwofive as ttf
from threetwofive.rl import pettingzoo

SEAT_OF = {f"player_{number}": seat for number, seat in enumerate(ttf.Seat)}
AGENT_OF = {seat: agent for agent, seat in SEAT_OF.items()}


class ThreeTwoFiveEnv(pettingzoo.raw_env):  # type: ignore[misc]
    """The library's environment, which here also takes a negative seed, as `random` does."""

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        """Start a game. A seed decides this one, and those of later resets without a seed."""
        super().reset(None if seed is None else abs(operator.index(seed)), options)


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
