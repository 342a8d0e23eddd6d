"""The speed of the JSON that a server writes and reads, beside that of release 1.1."""

import json
import os
import subprocess
import sys
import time
import timeit
from pathlib import Path

import released

import threetwofive as ttf
from threetwofive import records, wire

TURNS = 5


def states_of(rounds):
    """Return every state of a seeded game, which is the same in both releases."""
    states = [ttf.new_game(ttf.Rules(rounds=rounds))]
    while not (state := states[-1]).is_over:
        if moves := ttf.legal_moves(state):
            states.append(ttf.apply(state, moves[state.revision % len(moves)]))
        else:
            states.append(ttf.advance(state, seed=7))
    return states


def microseconds(function, arguments):
    def run():
        for argument in arguments:
            function(argument)

    return (
        min(timeit.repeat(run, timer=time.process_time, number=1, repeat=3)) / len(arguments) * 1e6
    )


def timings():
    states = states_of(3)
    views = [ttf.view_for(state, seat) for state in states for seat in [*ttf.Seat, None]]
    found = {
        "wire.to_json, each view of a game": microseconds(wire.to_json, views),
        "wire.view_from_json": microseconds(wire.view_from_json, [*map(wire.to_json, views[::9])]),
    }
    for rounds, games in ((3, [states[-1]] * 10), (100, states_of(100)[-1:])):
        texts = [records.dumps(game) for game in games]
        found[f"records.dumps, {rounds} rounds"] = microseconds(records.dumps, games)
        found[f"records.loads, {rounds} rounds"] = microseconds(records.loads, texts)
    return found


def timings_in(source):
    environment = os.environ | {"PYTHONPATH": str(source)}
    return json.loads(subprocess.check_output([sys.executable, __file__, "--one"], env=environment))


def main():
    with released.source() as old:
        # The two take turns, so that a busy machine slows both alike.
        sources = Path(ttf.__file__).parents[1], old
        turns = [[timings_in(source) for source in sources] for _ in range(TURNS)]
    print(f"{'CPU time, best of all turns':36}{'this':>12}{'release 1.1':>14}  speed-up")
    for name in turns[0][0]:
        ours, theirs = (min(turn[side][name] for turn in turns) for side in (0, 1))
        print(f"{name:36}{ours:9.0f} µs{theirs:11.0f} µs{theirs / ours:9.2f}x")


if __name__ == "__main__":
    if sys.argv[1:] == ["--one"]:
        print(json.dumps(timings()))
    else:
        main()
