import doctest
import pickle
import subprocess
import sys
import warnings
from copy import deepcopy
from random import Random

import numpy as np
import pettingzoo_env
import pytest
from lockstep import RULES, paid
from twins import legal_actions, twins

import threetwofive as ttf
from threetwofive import rl
from threetwofive.rl import pettingzoo

# Where pygame is installed, this imports one of PettingZoo's own deprecated modules.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from pettingzoo.test import api_test, render_test, seed_test

SEAT_OF = {f"player_{number}": seat for number, seat in enumerate(ttf.Seat)}
AGENT_OF = {seat: agent for agent, seat in SEAT_OF.items()}


class Peeking(pettingzoo.raw_env):
    """Lets slip one bit: whether the next seat holds the ace of spades."""

    def observe(self, agent):
        seen = super().observe(agent)
        seen["observation"][-1] = ttf.DECK[0] in self.game.hand_of(SEAT_OF[agent].next)
        return seen


class PaysTheWrongSeat(pettingzoo.raw_env):
    def _accumulate_rewards(self):
        self.rewards = {AGENT_OF[SEAT_OF[agent].next]: n for agent, n in self.rewards.items()}
        super()._accumulate_rewards()


def leaks(env):
    def seen(game, seat):
        env.game = game
        return {key: array.tolist() for key, array in env.observe(AGENT_OF[seat]).items()}

    return [seat for seat, game, twin in twins() if seen(game, seat) != seen(twin, seat)]


def play(env, seed):
    """Returns the rewards that each seat collected in a game of random moves."""
    env.reset(seed=seed)
    rng, totals = Random(seed), dict.fromkeys(ttf.Seat, 0)
    for agent in env.agent_iter():
        seen, reward, terminated, _, _ = env.last()
        totals[SEAT_OF[agent]] += reward
        env.step(None if terminated else rng.choice(np.flatnonzero(seen["action_mask"])))
    return totals


def wrongly_paid(env):
    return [seed for seed in range(20) if play(env, seed) != env.game.scores]


@pytest.mark.parametrize("rules", RULES)
def test_passes_api_test(rules, capsys):
    env = pettingzoo.env(rules=rules)
    api_test(env, num_cycles=1000)
    assert env.game.rules == rules
    assert "Passed API test" in capsys.readouterr().out


def test_passes_seed_test():
    envs = [pettingzoo.env(), pettingzoo.env()]
    seed_test(iter(envs).__next__)
    assert envs[0].game.is_over
    assert envs[0].game == envs[1].game


def test_unseen_cards_do_not_change_an_observation():
    assert leaks(pettingzoo.env()) == []


def test_leak_of_one_bit_is_caught():
    assert leaks(Peeking())


def test_rewards_add_up_to_the_scores():
    assert wrongly_paid(pettingzoo.env()) == []


def test_rewards_for_the_wrong_seat_are_caught():
    assert wrongly_paid(PaysTheWrongSeat())


def test_each_round_is_paid_as_it_ends():
    env, rounds = pettingzoo.env(), []
    env.reset(seed=0)
    while not env.game.is_over:
        env.step(legal_actions(env.game)[0])
        if any(env.rewards.values()):
            rounds.append({SEAT_OF[agent]: reward for agent, reward in env.rewards.items()})
            assert len(rounds) == len(env.game.results)
    assert rounds == [result.points for result in env.game.results]


@pytest.mark.parametrize("reward", ["round", "trick", "win"])
def test_each_reward_is_what_a_vector_env_pays(reward):
    env, rng, winners = pettingzoo.env(rules=ttf.Rules(rounds=2), reward=reward), Random(0), set()
    for seed in range(20):
        env.reset(seed=seed)
        while not (before := env.game).is_over:
            env.step(rng.choice(legal_actions(before)))
            assert [*env.rewards.values()] == paid(before, env.game, reward)
        winners.add(len(env.game.winners))
    assert winners == {1, 2}
    api_test(env, num_cycles=100)


def test_unknown_reward_is_refused():
    with pytest.raises(ValueError, match='"round", "trick" or "win", not the string "points"'):
        pettingzoo.env(reward="points")


def test_mask_admits_exactly_what_step_accepts():
    env, rng = pettingzoo.env(), Random(0)
    env.reset(seed=0)
    while not (game := env.game).is_over:
        masks = {agent: env.observe(agent)["action_mask"] for agent in env.agents}
        mask = masks.pop(env.agent_selection)
        assert not np.any(list(masks.values()))
        for action in [-1, None, *np.flatnonzero(mask == 0), len(mask)]:
            with pytest.raises(ValueError, match=r"\w"):
                env.step(action)
        assert env.game is game
        env.step(rng.choice(np.flatnonzero(mask)))


def test_seed_decides_a_series_of_different_games():
    def series(seed):
        env = pettingzoo.env()
        env.reset(seed=seed)
        for _ in range(20):
            yield env.game
            env.reset()

    games = list(series(3))
    assert games == list(series(np.int64(3)))
    assert len({*games, *series(4)}) == 40
    assert {game.dealer for game in games} == set(ttf.Seat)


def test_render_shows_no_hand():
    env = pettingzoo.env(render_mode="ansi")
    words = env.render().split()
    assert "dealer" in words
    assert not {str(card) for card in ttf.DECK} & set(words)


def test_unknown_render_mode_is_refused():
    with pytest.raises(ValueError, match="ansi"):
        pettingzoo.env(render_mode="rgb_array")


def test_passes_render_test(capsys):
    render_test(pettingzoo.env)
    assert "round 1, dealer" in capsys.readouterr().out


def test_human_mode_prints_after_each_reset_and_move(capsys):
    human, ansi = (pettingzoo.env(render_mode=mode) for mode in ("human", "ansi"))
    expected = ""
    for call in lambda env: env.reset(seed=1), lambda env: env.step(60):
        call(human)
        call(ansi)
        expected += ansi.render() + "\n\n"
    assert capsys.readouterr().out == expected
    assert pettingzoo.env().render() is None


def test_state_holds_every_hand_and_stays_in_its_space():
    env = pettingzoo.env(rules=ttf.Rules(rounds=2))
    env.reset(seed=0)
    hands = rl.Encoder(env.game.rules).parts(env.state().reshape(3, -1))["hand"]
    for seat, hand in zip(ttf.Seat, hands, strict=True):
        assert tuple(ttf.DECK[n] for n in hand.nonzero()[0]) == env.game.hand_of(seat)
    while not env.game.is_over:
        env.step(legal_actions(env.game)[0])
        assert env.state_space.contains(env.state())


@pytest.mark.parametrize("bad", [0.25, np.float32(60), "60"])
def test_seed_or_action_that_is_no_integer_is_refused(bad):
    env = pettingzoo.env()
    game = env.game
    for call in env.reset, env.step:
        with pytest.raises(TypeError, match="integer"):
            call(bad)
    assert env.game is game


def test_seeds_deal_as_in_release_1_0_and_a_negative_one_is_refused():
    env = pettingzoo.env()
    env.reset(seed=7)
    assert " ".join(map(str, env.game.hand_of(ttf.Seat.A))) == "JS 9S 7S AH 10H 8H 7H 10D QC JC"
    with pytest.raises(ValueError, match="seed must be from 0"):
        env.reset(seed=-7)


def test_another_house_rule_is_refused():
    with pytest.raises(ValueError, match="scoring"):
        pettingzoo.env(rules=ttf.Rules(scoring=ttf.Scoring.OVER_CONTRACT))


@pytest.mark.parametrize("clone", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_copied_environment_deals_the_same_games(clone):
    env = pettingzoo.env()
    copy = clone(env)
    copy.reset()
    env.reset()
    assert copy.game == env.game


def test_example_in_the_docstring_runs():
    assert doctest.testmod(pettingzoo) == (0, 5)


def test_runs_as_a_script_whatever_its_streams_can_hold(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    output = subprocess.check_output([sys.executable, pettingzoo_env.__file__], text=True)
    assert output.splitlines()[-1].startswith("Rewards:")
