"""examples/gymnasium_env.py, and what the guide says about single-agent trainers."""

import subprocess
import sys

import gymnasium
import gymnasium_env
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from gymnasium_env import AgainstBots
from lockstep import RULES
from support import A

import threetwofive as ttf
from threetwofive import bots, rl
from threetwofive.rl import pettingzoo


def episode(env, seed):
    """Returns the learner's rewards in a game of random legal moves."""
    observation, _ = env.reset(seed=seed)
    env.action_space.seed(seed)
    rewards, terminated = [], False
    while not terminated:
        view = ttf.view_for(env.table.game, A)
        assert view.is_my_turn
        assert np.array_equal(observation, env.encoder.observe(view))
        action = env.action_space.sample(env.action_masks().astype(np.int8))
        observation, reward, terminated, truncated, info = env.step(action)
        assert (truncated, info) == (False, {})
        rewards.append(reward)
    assert env.table.game.is_over
    return rewards


@pytest.mark.parametrize("rules", RULES[:3])
def test_passes_check_env(rules):
    check_env(gymnasium.make(EnvSpec("AgainstBots-v0", AgainstBots), rules=rules).unwrapped)


@pytest.mark.parametrize("reward", ["round", "trick", "win"])
def test_the_learner_is_paid_all_that_it_earns(reward):
    env, paid, earned = AgainstBots(bots.RandomBot(seed=0), reward=reward), [], []
    for seed in range(30):
        paid.append(sum(episode(env, seed)))
        game = env.table.game
        earned.append(
            (A in game.winners) / len(game.winners) if reward == "win" else game.scores[A]
        )
    assert paid == earned
    assert any(paid)


def test_paying_only_the_agent_that_acted_loses_most_points():
    env, paid = pettingzoo.env(), 0
    for seed in range(30):
        env.reset(seed=seed)
        while not env.game.is_over:
            agent = env.agent_selection
            env.step(env.observe(agent)["action_mask"].argmax())
            paid += env.rewards[agent]
    assert 0 < paid < 900 / 2


def test_the_opponent_plays_both_other_seats_from_their_own_views():
    seats = set()

    def opponent(view):
        seats.add(view.seat)
        return ttf.legal_moves(view)[0]

    episode(AgainstBots(opponent), 0)
    assert seats == set(ttf.Seat) - {A}


def test_a_seed_decides_a_series_of_games_with_every_dealer():
    def series():
        env = AgainstBots()
        for seed in [5, *[None] * 19]:
            env.reset(seed=seed)
            yield env.table.game

    games = list(series())
    assert games == list(series())
    assert (len(set(games)), {game.dealer for game in games}) == (20, set(ttf.Seat))


def test_an_illegal_action_forfeits_and_says_why():
    env = AgainstBots()
    env.reset(seed=0)
    _, reward, terminated, _, info = env.step(64)
    assert (reward, terminated) == (0, True)
    assert info["illegal"].startswith("A cannot")


def test_runs_in_gymnasiums_vector_environment():
    envs = gymnasium.vector.SyncVectorEnv([lambda: AgainstBots(rules=ttf.Rules(rounds=1))] * 2)
    envs.reset(seed=0)
    ended = 0
    for _ in range(30):
        *_, terminated, _, info = envs.step(np.argmax(envs.call("action_masks"), axis=1))
        assert not info
        ended += terminated.sum()
    assert ended == 4


def test_gymnasiums_sampler_takes_a_mask_only_as_int8():
    space, [mask] = gymnasium.spaces.Discrete(66), rl.VectorEnv(1).reset().action_mask
    assert mask[space.sample(mask.astype(np.int8))]
    with pytest.raises((AssertionError, TypeError, ValueError), match="int8"):
        space.sample(mask)


def test_runs_as_a_script():
    words = subprocess.check_output([sys.executable, gymnasium_env.__file__], text=True).split()
    assert words == ["Rewards:", words[1], "Score:", words[1]]
