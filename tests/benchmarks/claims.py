"""The share of true claims that `can_claim` finds, against brute force, and how long it takes."""

import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import threetwofive as ttf
from threetwofive import analysis, arena, bots, solver

sys.path.append(str(Path(__file__).parents[1]))
from claim_oracles import ending_with, layouts, sweeps_blind, sweeps_with_open_hands

GAMES, LAST_TRICKS = 60, 4


def views(seed):
    """Yield each seat's view at every moment of card play in a game between heuristic bots."""
    game = arena.play(dict.fromkeys(ttf.Seat, bots.HeuristicBot()), seed=seed)
    state = ttf.rewind(game, 0)
    for action in game.history[:-1]:
        state = ttf.apply(state, action)
        if state.trump:
            yield from ((state, ttf.view_for(state, seat)) for seat in ttf.Seat)


def possible_endings(view):
    if not view.exchanges:
        return layouts(view)
    # There are at most 70. One that the samples miss can only make a claim seem true.
    samples = analysis.sample_hands(view, count=500, seed=0)
    return [ending_with(hands, view) for hands in dict.fromkeys(samples)]


def main():
    times, counts = [], {"without": Counter(), "with": Counter()}
    for state, view in (pair for seed in range(GAMES) for pair in views(seed)):
        start = time.process_time()
        is_found = analysis.can_claim(view)
        times.append((time.process_time() - start) * 1e3)
        # The last trick is left out, since nobody needs to claim it.
        if not 10 - LAST_TRICKS <= len(view.completed_tricks) < 9:
            continue
        count = counts["with" if view.exchanges else "without"]
        count["views"] += 1
        if not sweeps_with_open_hands(solver.Ending.of(state), view.seat):
            assert not is_found
            continue
        endings = possible_endings(view)
        is_open = all(sweeps_with_open_hands(ending, view.seat) for ending in endings)
        is_true = is_open and sweeps_blind(endings, view.seat)
        assert is_true or not is_found
        count.update(found=is_found, true=is_true, open=is_open)
        count.update(out_of_turn=is_found and not view.is_my_turn)
    for name, count in counts.items():
        print(
            f"Rounds {name} exchanges, {count['views']:,} views of 2 to {LAST_TRICKS} tricks:"
            f" found {count['found']} of {count['true']} true claims, {count['out_of_turn']} of"
            f" them out of turn. With sight of each layout there would be {count['open']}."
        )
    median, worst = statistics.median(times), max(times)
    print(f"can_claim: median {median:.2f} ms, worst {worst:.1f} ms, over {len(times):,} views")


if __name__ == "__main__":
    main()
