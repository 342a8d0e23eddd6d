"""The speed of the JSON that a server writes and reads, beside that of release 1.2."""

import importlib
import shutil
import sys
import time
import timeit
from statistics import median

import released

TURNS = 25


def states_of(ttf, rounds):
    """Return every state of a seeded game, which is the same in both releases."""
    states = [ttf.new_game(ttf.Rules(rounds=rounds))]
    while not (state := states[-1]).is_over:
        if moves := ttf.legal_moves(state):
            choice = 0 if isinstance(moves[0], ttf.Pull) else state.revision % len(moves)
            states.append(ttf.apply(state, moves[choice]))
        else:
            states.append(ttf.advance(state, seed=7))
    return states


def jobs(package):
    """Return a function and a list of arguments for each thing to be timed."""
    ttf, records, wire = (importlib.import_module(package + m) for m in ("", ".records", ".wire"))
    states = states_of(ttf, 3)
    views = [ttf.view_for(state, seat) for state in states for seat in [*ttf.Seat, None]]
    found = {
        "wire.to_json, each view of a game": (wire.to_json, views),
        "wire.view_from_json": (wire.view_from_json, [*map(wire.to_json, views[::9])]),
    }
    for rounds, games in ((3, states[-1:] * 10), (100, states_of(ttf, 100)[-1:])):
        found[f"records.dumps, {rounds} rounds"] = records.dumps, games
        found[f"records.loads, {rounds} rounds"] = records.loads, [*map(records.dumps, games)]
    return found


def microseconds(function, arguments):
    seconds = timeit.timeit(lambda: [*map(function, arguments)], timer=time.process_time, number=1)
    return seconds / len(arguments) * 1e6


def main():
    with released.source() as source:
        # Under another name, the release runs in this process, and the two can take turns.
        shutil.move(source / "threetwofive", source / "release")
        sys.path.append(str(source))
        sides = jobs("threetwofive"), jobs("release")
    print(f"{f'CPU time, median of {TURNS} turns':36}{'this':>12}{'release 1.2':>14}  speed-up")
    for name in sides[0]:
        turns = [[microseconds(*side[name]) for side in sides] for _ in range(TURNS)]
        ours, theirs = map(median, zip(*turns, strict=True))
        speed_up = median(old / new for new, old in turns)
        print(f"{name:36}{ours:9.0f} µs{theirs:11.0f} µs{speed_up:9.2f}x")


if __name__ == "__main__":
    main()
