"""What it costs to refuse junk of 16 MiB, and to load the longest legal records."""

import json
import os
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

from threetwofive import ParseError, records


def outcome(data):
    try:
        return repr(records.loads(data))
    except ParseError as error:
        return str(error)


def cost(data):
    """Return the seconds and the peak megabytes of one load, from a run each, and its outcome."""
    start = time.process_time()
    said = outcome(data)
    seconds = time.process_time() - start
    tracemalloc.start()
    outcome(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6, said


def cost_in(source, data):
    """The same, with the library in the folder `source`."""
    environment = os.environ | {"PYTHONPATH": str(source)}
    command = [sys.executable, __file__, "--one"]
    return json.loads(subprocess.check_output(command, input=data, env=environment))


def report(name, seconds, megabytes, said):
    print(f"{seconds:5.2f} s {megabytes:6.1f} MB  {name}: {said[:60]!a}", flush=True)


def refusals(junk):
    costs = {}
    for texts in (junk.shapes(), junk.long_games()):
        for name, text in texts:
            data = text.encode().ljust(junk.SIZE)
            costs[name] = cost(data)
            assert len(data) == junk.SIZE, name
            assert not costs[name][2].startswith("<State"), name
    print(f"Refusing {len(costs)} shapes of junk, of 16 MiB each. The slowest, and the largest:")
    for by in (0, 1):
        for name in sorted(costs, key=lambda name: -costs[name][by])[:6]:
            report(name, *costs[name])
    name = 'a list of {"":0,"":0}'
    report(name, *costs[name])


def legal_records(junk, released):
    print("Loading legal records:")
    report("the longest game", *cost(records.dumps(junk.longest()).encode()))
    with released.source() as source:
        for rounds in (250, 500, 999):
            state = junk.compounded(rounds)
            data = records.dumps(state).encode()
            name = f"{state.revision // 3:,} exchanges in a round, {len(data) // 1000} KB"
            report(name, *cost(data))
            report("    in release 1.0", *cost_in(source, data))


def main():
    # Imported here, since release 1.0 runs this file too, and lacks what they use.
    sys.path.append(str(Path(__file__).parents[1]))
    import junk
    import released

    refusals(junk)
    legal_records(junk, released)


if __name__ == "__main__":
    if sys.argv[1:] == ["--one"]:
        print(json.dumps(cost(sys.stdin.buffer.read())))
    else:
        main()
