"""`threetwofive.rl`, beside OpenSpiel's Oh Hell and release 1.0's `to_vector` in the same run."""

import importlib.util
import random
import statistics
import time
import tracemalloc

import numpy as np
import pyspiel
import released
from engine import OH_HELL, interleaved

import threetwofive as ttf
from threetwofive import rl

REPEATS, STEPS, THEIR_GAMES = 9, 120, 150
SIZES = 1, 64, 4096


def their_rate(seed):
    """Return decisions a second. Dealing is not timed, and neither is choosing an action."""
    game, rng = pyspiel.load_game("oh_hell", OH_HELL), random.Random(seed)
    dealt = []
    for _ in range(THEIR_GAMES):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        dealt.append((state.clone(), actions := []))
        while not state.is_terminal():
            actions.append(rng.choice(state.legal_actions()))
            state.apply_action(actions[-1])
    start = time.process_time()
    for state, actions in dealt:
        for action in actions:
            state.legal_actions()
            state.information_state_tensor()
            state.apply_action(action)
    return sum(len(actions) for _, actions in dealt) / (time.process_time() - start)


class Ours:
    """Random play that carries on between timings, so that the games drift out of phase."""

    def __init__(self, size):
        self.env, self.rng = rl.VectorEnv(size), np.random.default_rng(1)
        self.step = self.env.reset(seed=1)
        for _ in range(3):
            self.rate()

    def rate(self):
        """Return decisions a second. Dealing is timed, but choosing an action is not."""
        taken = 0
        for _ in range(STEPS):
            mask = self.step.action_mask
            actions = (mask * self.rng.integers(1, 2**16, mask.shape, np.uint16)).argmax(axis=1)
            start = time.process_time()
            self.step = self.env.step(actions)
            taken += time.process_time() - start
        return STEPS * self.env.num_envs / taken


def bytes_a_game(rules):
    """Return what an environment and its latest step hold, and the most that they ever needed."""
    rl.VectorEnv(1, rules=rules).reset()
    tracemalloc.start()
    env = rl.VectorEnv(SIZES[-1], rules=rules)
    step = env.reset(seed=1)
    for _ in range(STEPS):
        step = env.step(step.action_mask.argmax(axis=1))
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / env.num_envs, peak / env.num_envs


def movers_views(games):
    views, rng = [], random.Random(1)
    for seed in range(games):
        state = ttf.advance(ttf.new_game(), seed=seed)
        while state.turn:
            views.append(ttf.view_for(state, state.turn))
            state = ttf.advance(ttf.apply(state, rng.choice(ttf.legal_moves(state))), seed=seed)
    return views


def released_to_vector():
    with released.source() as source:
        path = source.parent / "examples" / "encoding.py"
        spec = importlib.util.spec_from_file_location("released_encoding", path)
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module.to_vector


def main():
    runs = [Ours(size) for size in SIZES]
    rates = [[their_rate(seed), *(run.rate() for run in runs)] for seed in range(REPEATS)]
    theirs, *ours = map(statistics.median, zip(*rates, strict=True))
    print(f"OpenSpiel's oh_hell: {theirs:,.0f} decisions a second")
    for size, rate in zip(SIZES, ours, strict=True):
        print(f"VectorEnv({size}): {rate:,.0f} decisions a second, {rate / theirs:.2f}x")

    for rounds in 3, 30:
        held, peak = bytes_a_game(ttf.Rules(rounds=rounds))
        print(f"A game of {rounds} rounds: {held:,.0f} bytes held, {peak:,.0f} at the peak")

    views, encoders = movers_views(20), (rl.Encoder().observe, released_to_vector())
    assert all(np.array_equal(*(encode(view) for encode in encoders)) for view in views)
    tasks = [lambda encode=encode: [encode(view).size for view in views] for encode in encoders]
    new, old = (1e6 * taken / len(views) for taken in interleaved(tasks, REPEATS))
    print(f"Encoder.observe: {new:.1f} µs, {new / old:.2f} of release 1.0's {old:.1f} µs")


if __name__ == "__main__":
    main()
