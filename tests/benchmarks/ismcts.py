"""SearchBot against two of OpenSpiel's ISMCTS bots, on duplicate deals and at equal CPU time."""

import argparse
import sys
import time
from pathlib import Path
from random import Random

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import threetwofive as ttf
from threetwofive import arena, bots

sys.path.insert(0, str(Path(__file__).parents[2] / "examples"))

from openspiel_game import MOVES, ThreeTwoFiveGame, ThreeTwoFiveState

UCT_C = 2.0
CALIBRATION_STEPS = 3
CALIBRATION_GAMES = 3


class RoundState(ThreeTwoFiveState):
    """Ends with its round, as SearchBot's search does: later deals would only add noise."""

    def __init__(self, game, table):
        super().__init__(game, table)
        self.round_number = table.round_number

    def is_terminal(self):
        return len(self.table.results) == self.round_number

    def returns(self):
        return _last_points(self.table)

    def information_state_string(self):
        # ISMCTS only wants a key. Within a round the view tells as much, and costs far less.
        return ttf.view_for(self.table, self.table.turn)


class Rollout(mcts.RandomRolloutEvaluator):
    """A random playout in the library itself, so that ISMCTS does not pay for the adapter."""

    def __init__(self, rng):
        super().__init__()
        self.rng = rng

    def evaluate(self, state):
        table = state.table
        while len(table.results) < state.round_number:
            if table.turn:
                table = ttf.apply(table, self.rng.choice(ttf.legal_moves(table)))
            else:
                table = ttf.advance(table, seed=self.rng.getrandbits(64))
        return _last_points(table)


def _last_points(table):
    return [table.results[-1].points[seat] for seat in ttf.Seat]


def ismcts_bot(simulations, seed):
    """Returns ISMCTS as one of the library's bots. It too is given nothing but a view."""
    game, rng = ThreeTwoFiveGame(), Random(seed)
    search = ismcts.ISMCTSBot(
        game,
        Rollout(rng),
        UCT_C,
        simulations,
        random_state=np.random.RandomState(rng.getrandbits(32)),
        # A few simulations visit each move about once, so visit counts would say little.
        final_policy_type=ismcts.ISMCTSFinalPolicyType.MAX_VALUE,
    )

    def bot(view):
        def resample(*_):
            return RoundState(game, ttf.sample_state(view, seed=rng.getrandbits(64)))

        action, *others = sorted({MOVES.to_action(move) for move in ttf.legal_moves(view)})
        if others:
            search.set_resampler(resample)
            action = search.step(resample())
        return MOVES.to_move(view.seat, action)

    return bot


class Timed:
    """A bot, with the CPU time that it has used."""

    def __init__(self, bot):
        self.bot, self.seconds, self.moves = bot, 0.0, 0

    def __call__(self, view):
        start = time.process_time()
        move = self.bot(view)
        self.seconds += time.process_time() - start
        self.moves += 1
        return move

    @property
    def ms_a_move(self):
        return 1000 * self.seconds / self.moves


def match(search_bot, simulations, games, seed):
    ours, theirs = Timed(search_bot), Timed(ismcts_bot(simulations, seed))
    return arena.compare(ours, theirs, games=games, seed=seed), ours, theirs


def calibrate(search_bot, seed):
    """Returns the simulations that cost as much as the bot's move, and the seconds a seed takes."""
    simulations = 10
    for step in range(1, CALIBRATION_STEPS + 1):
        _, ours, theirs = match(search_bot, simulations, CALIBRATION_GAMES, seed + step)
        # ISMCTS spends its first simulation on the root, so it needs two to choose.
        simulations = max(2, round(simulations * ours.ms_a_move / theirs.ms_a_move))
    return simulations, 3 * ours.seconds / CALIBRATION_GAMES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=160, help="CPU time after calibration")
    parser.add_argument("--samples", type=int, default=bots.SearchBot().samples)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    search_bot = bots.SearchBot(seed=options.seed, samples=options.samples)
    simulations, seconds = calibrate(search_bot, options.seed)
    games = max(2, round(options.seconds / seconds))
    print(f"Playing {games} seeds, each with SearchBot in every seat.", flush=True)
    result, ours, theirs = match(search_bot, simulations, games, options.seed)
    print(f"SearchBot, {options.samples} samples: {ours.ms_a_move:.2f} ms of CPU a move")
    print(f"ISMCTS, {simulations} simulations: {theirs.ms_a_move:.2f} ms of CPU a move")
    print(
        f"SearchBot takes {result.tricks_per_round:.2f} ± {result.margin:.2f} tricks a round "
        f"(95% interval; par 3.33), and wins {result.win_rate:.0%} of games (par 33%)."
    )


if __name__ == "__main__":
    main()
