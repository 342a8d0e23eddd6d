"""How well the bots play default games, and how long they think."""

import time
from concurrent.futures import ProcessPoolExecutor

import rivals

from threetwofive import arena, bots

RANDOM, HEURISTIC, SEARCH = bots.RandomBot(), bots.HeuristicBot(), bots.SearchBot()
MATCHES = [
    (HEURISTIC, RANDOM, 2000),
    (SEARCH, RANDOM, 150),
    (SEARCH, HEURISTIC, 500),
    (SEARCH, rivals.greedy, 150),
    (SEARCH, rivals.counter, 150),
]
# Not the seed on which the bots' rules of thumb were chosen.
SEED = 325


def name(bot):
    return getattr(bot, "__name__", type(bot).__name__)


def milliseconds_a_move(bot):
    times = []

    def timed(view):
        start = time.process_time()
        move = bot(view)
        times.append(time.process_time() - start)
        return move

    arena.compare(timed, HEURISTIC, games=20, seed=SEED)
    return sum(times) / len(times) * 1e3


def main():
    for bot in (HEURISTIC, SEARCH):
        print(f"{name(bot)}: {milliseconds_a_move(bot):.2f} ms a move")
    with ProcessPoolExecutor() as pool:
        for challenger, field, games in MATCHES:
            result = arena.compare(challenger, field, games=games, seed=SEED, executor=pool)
            print(
                f"{name(challenger)} against two {name(field)}: {result.tricks_per_round:.2f} "
                f"± {result.margin:.2f} tricks a round, {result.win_rate:.0%} wins, {games} seeds"
            )


if __name__ == "__main__":
    main()
