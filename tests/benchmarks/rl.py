"""`threetwofive.rl`, beside OpenSpiel's Oh Hell and release 1.2 in the same run."""

import importlib.util
import random
import statistics
import sys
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

    def __init__(self, package, size):
        self.env, self.rng = package.rl.VectorEnv(size), np.random.default_rng(1)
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


def movers_views(package, games):
    views, rng = [], random.Random(1)
    for seed in range(games):
        state = package.advance(package.new_game(), seed=seed)
        while state.turn:
            views.append(package.view_for(state, state.turn))
            moves = package.legal_moves(state)
            # Only position 0 of a fan finds the same card in both releases.
            move = moves[0] if isinstance(moves[0], package.Pull) else rng.choice(moves)
            state = package.advance(package.apply(state, move), seed=seed)
    return views


def released_package():
    """Import release 1.2 beside this one. Its imports are relative, so any name will do."""
    with released.source() as source:
        path = source / "threetwofive" / "__init__.py"
        spec = importlib.util.spec_from_file_location("threetwofive_1_2", path)
        package = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(package)
        importlib.import_module(f"{spec.name}.rl")
    return package


def observing(package):
    views, observe = movers_views(package, 20), package.rl.Encoder().observe
    return lambda: [observe(view) for view in views]


def main():
    old = released_package()
    runs = [Ours(package, size) for size in SIZES for package in (ttf, old)]
    rates = [[their_rate(seed), *(run.rate() for run in runs)] for seed in range(REPEATS)]
    theirs, *ours = map(statistics.median, zip(*rates, strict=True))
    print(f"OpenSpiel's oh_hell: {theirs:,.0f} decisions a second")
    for size, rate, old_rate in zip(SIZES, ours[::2], ours[1::2], strict=True):
        print(
            f"VectorEnv({size}): {rate:,.0f} decisions a second, "
            f"{rate / theirs:.2f}x OpenSpiel, {rate / old_rate:.2f}x release 1.2"
        )

    for rounds in 3, 30:
        held, peak = bytes_a_game(ttf.Rules(rounds=rounds))
        print(f"A game of {rounds} rounds: {held:,.0f} bytes held, {peak:,.0f} at the peak")

    tasks = [observing(ttf), observing(old)]
    seen = tasks[0]()
    assert np.array_equal(seen, tasks[1]())
    now, before = (1e6 * taken / len(seen) for taken in interleaved(tasks, REPEATS))
    print(f"Encoder.observe: {now:.1f} µs, {before / now:.2f}x the speed of release 1.2")


if __name__ == "__main__":
    main()
