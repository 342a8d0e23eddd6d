"""Watch random agents play the standard game in the library's PettingZoo environment."""

import numpy as np

from threetwofive.rl import pettingzoo


def main() -> None:
    """Play one game of random legal moves, and show its last round."""
    env = pettingzoo.env(render_mode="ansi")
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
