"""`VectorEnv` beside the engine over thousands of games: too many to run on each Python."""

from itertools import product

import pytest
from lockstep import play_in_lockstep

import threetwofive as ttf

EVERY_MIX = [
    ttf.Rules(sevens=sevens, give_back=give_back, contracts=contracts, rounds=2)
    for sevens, give_back, contracts in product(ttf.Sevens, ttf.GiveBackRule, ttf.ContractRule)
] + [
    ttf.Rules(sevens=sevens, contracts=contracts, pulling=ttf.PullRule.NONE, rounds=2)
    for sevens, contracts in product(ttf.Sevens, ttf.ContractRule)
]


def test_a_thousand_standard_games():
    games = play_in_lockstep(ttf.Rules(), num_envs=250, games=1000)
    debts = {ttf.debts_after(result) for game in games for result in game.results[:-1]}
    assert {sum(debt.count for debt in owed) for owed in debts} >= set(range(7))


@pytest.mark.parametrize(("seed", "rules"), [*enumerate(EVERY_MIX)])
def test_every_mix_of_house_rules(seed, rules):
    reward = ("round", "trick", "win")[seed % 3]
    games = play_in_lockstep(rules, num_envs=25, games=50, reward=reward, seed=seed)
    assert {game.rules for game in games} == {rules}


@pytest.mark.parametrize("rounds", [1, 5, 30])
def test_every_length(rounds):
    games = play_in_lockstep(ttf.Rules(rounds=rounds), num_envs=10, games=300 // rounds)
    assert {len(game.results) for game in games} == {rounds}
