"""How the cost of refusing junk grows with its size, and the cost of the longest legal records."""

import sys
import time
import tracemalloc
from pathlib import Path

from threetwofive import ParseError, records

sys.path.append(str(Path(__file__).parents[1]))
import junk

SIZES = 2**18, 2**20


def outcome(text):
    try:
        return repr(records.loads(text))
    except ParseError as error:
        return str(error)


def cost(text):
    """Return the CPU seconds and the peak megabytes of one load, each from a run of its own."""
    start = time.process_time()
    outcome(text)
    seconds = time.process_time() - start
    tracemalloc.start()
    outcome(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def refusals():
    costs = {}
    for (name, small), (_, large) in zip(*map(junk.shapes, SIZES), strict=True):
        assert not outcome(large).startswith("<State"), name
        costs[name] = cost(small), cost(large)
    print(f"Refusing {len(costs)} shapes of junk, at 256 KiB and 1 MiB. Linear growth is 4x.")
    for index, unit in enumerate(["s", "MB"]):
        for name in sorted(costs, key=lambda name: -costs[name][1][index])[:4]:
            small, large = (both[index] for both in costs[name])
            print(f"{small:7.2f} and {large:6.2f} {unit:2} {large / small:4.1f}x  {name}")


def legal_records():
    print("Loading legal records:")
    games = {"the longest game": junk.longest()}
    for state in map(junk.compounded, (250, 500, 999)):
        games[f"{state.revision // 3:,} exchanges in a round"] = state
    for name, state in games.items():
        text = records.dumps(state)
        seconds, megabytes = cost(text)
        print(f"{seconds:7.2f} s {megabytes:6.1f} MB  {name}, {len(text) // 1000} KB")


if __name__ == "__main__":
    refusals()
    legal_records()
