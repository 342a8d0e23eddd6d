"""How long `solve` takes to rate ten opening leads, against release 1.2 in the same run.

python tests/benchmarks/solver.py [--deals 200] [--cold 100]
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

import released

PRESENT = Path(__file__).parents[2] / "src"


def work(sevens, seeds):
    """Solve those deals with whichever release is on the path, and print what it cost."""
    import threetwofive as ttf
    from threetwofive import solver

    game = ttf.new_game(ttf.Rules(sevens=ttf.Sevens[sevens]))
    times, answers, before = [], [], megabytes()
    for seed in seeds:
        state = ttf.advance(game, seed=seed)
        state = ttf.apply(state, ttf.legal_moves(state)[seed % 4])
        start = time.process_time()
        tricks = solver.solve(state)
        times.append((time.process_time() - start) * 1e3)
        answers.append(list(tricks.values()))
    growth = megabytes() - before
    print(json.dumps({"file": ttf.__file__, "ms": times, "answers": answers, "mb": growth}))


def megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def in_a_fresh_process(source, sevens, seeds):
    command = [sys.executable, __file__, "--work", sevens, *map(str, seeds)]
    environment = os.environ | {"PYTHONPATH": str(source)}
    result = json.loads(subprocess.check_output(command, env=environment))
    assert Path(result["file"]).is_relative_to(source), result["file"]
    return result


def compare(label, old_source, sevens, batches):
    """Give each batch of deals a fresh process of each release, in turn."""
    old, new = [], []
    for seeds in batches:
        old.append(in_a_fresh_process(old_source, sevens, seeds))
        new.append(in_a_fresh_process(PRESENT, sevens, seeds))
        assert old[-1]["answers"] == new[-1]["answers"], f"the answers differ within {seeds}"
    print(f"{label}, sevens {sevens}: the same answers")
    for name, figure in [("median", statistics.median), ("worst", max)]:
        was, now = (figure([ms for run in runs for ms in run["ms"]]) for runs in (old, new))
        print(f"  {name}: {now:.1f} ms, against {was:.1f} ms in 1.2: {was / now:.2f} times as fast")
    was, now = (max(run["mb"] for run in runs) for runs in (old, new))
    print(f"  growth of peak memory: {now:.1f} MB, against {was:.1f} MB in 1.2")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cold", type=int, default=100, help="deals with a process each")
    parser.add_argument("--deals", type=int, default=200, help="deals that share one process")
    parser.add_argument("--work", nargs="+", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.work:
        work(options.work[0], map(int, options.work[1:]))
        return
    with released.source() as old:
        if cold := options.cold:
            compare(f"{cold} deals, a process each", old, "LOW", [[seed] for seed in range(cold)])
        for sevens in ("LOW", "SPADE_HIGH") if options.deals else ():
            compare(f"{options.deals} deals in one process", old, sevens, [range(options.deals)])


if __name__ == "__main__":
    main()
