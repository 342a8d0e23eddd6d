"""The engine's speed and memory, beside OpenSpiel's Oh Hell in the same run."""

import gc
import multiprocessing
import random
import resource
import statistics
import subprocess
import sys
import time
import tracemalloc
from functools import partial

import pyspiel

import threetwofive as ttf
from threetwofive import Rules, Seat, records

TURN, TURNS, REPEATS, RUNS = 60, 100, 21, 5
OH_HELL = {"players": 3, "num_suits": 4, "num_cards_per_suit": 8, "num_tricks_fixed": 10}
RANDOM = random.Random(4)


def our_leads(count):
    rng = random.Random(1)
    dealt = [ttf.advance(ttf.new_game(), seed=seed) for seed in range(count)]
    return [ttf.apply(state, rng.choice(ttf.legal_moves(state))) for state in dealt]


def their_leads(count):
    game, rng = pyspiel.load_game("oh_hell", OH_HELL), random.Random(1)
    states = [game.new_initial_state() for _ in range(count)]
    for state in states:
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        for _bid in range(3):
            state.apply_action(rng.choice(state.legal_actions()))
    return states


def play_ours(leads):
    pick, legal_moves, apply = random.Random(2).random, ttf.legal_moves, ttf.apply
    for state in leads:
        for _ in range(30):
            moves = legal_moves(state)
            state = apply(state, moves[int(pick() * len(moves))])


def play_theirs(leads):
    pick = random.Random(2).random
    for state in leads:
        for _ in range(30):
            moves = state.legal_actions()
            state = state.child(moves[int(pick() * len(moves))])


def whole_ours(rounds):
    """Play games from `new_game` on, with their deals, pulls and trump calls."""
    pick, legal_moves, apply, advance = RANDOM.random, ttf.legal_moves, ttf.apply, ttf.advance
    rules = Rules(rounds=rounds)
    for _ in range(TURN // rounds):
        state = ttf.new_game(rules)
        while True:
            if moves := legal_moves(state):
                state = apply(state, moves[int(pick() * len(moves))])
            elif state.is_over:
                break
            else:
                state = advance(state)


def whole_theirs(game):
    """Play as many rounds. The peer deals its own cards, one action each, and has bids."""
    pick = RANDOM.random
    for _ in range(TURN):
        state = game.new_initial_state()
        while moves := state.legal_actions():
            state = state.child(moves[int(pick() * len(moves))])


def whole_game(rounds):
    pick = random.Random(3).choice
    state = ttf.advance(ttf.new_game(Rules(rounds=rounds)), seed=1)
    while not state.is_over:
        state = ttf.advance(ttf.apply(state, pick(ttf.legal_moves(state))), seed=1)
    return state


def interleaved(tasks, repeats):
    """Return each task's median CPU time, taking turns so that all meet the same noise."""
    times = [[] for _ in tasks]
    for _ in range(repeats):
        for task, taken in zip(tasks, times, strict=True):
            gc.collect()
            start = time.process_time()
            task()
            taken.append(time.process_time() - start)
    return [statistics.median(taken) for taken in times]


def bytes_per_state(ours):
    """Keep every state of 4,000 rounds, and see how far the process grows."""
    leads, kept = (our_leads if ours else their_leads)(4000), []
    legal = ttf.legal_moves if ours else pyspiel.State.legal_actions
    step = ttf.apply if ours else pyspiel.State.child
    before = resident_bytes()
    for state in leads:
        for _ in range(30):
            kept.append(state := step(state, legal(state)[-1]))
    return (resident_bytes() - before) / len(kept)


def resident_bytes():
    with open("/proc/self/statm") as file:  # noqa: PTH123
        return int(file.read().split()[1]) * resource.getpagesize()


def bytes_per_revision(rounds):
    """Keep whole games, deals and exchanges included, and see what Python has allocated."""
    tracemalloc.start()
    games = [whole_game(rounds) for _ in range(1000 // rounds)]
    allocated, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return allocated / sum(game.revision for game in games)


def import_seconds(name):
    code = f"import time; t = time.process_time(); import {name}; print(time.process_time() - t)"
    return statistics.median(
        float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(9)
    )


def against_the_peer(ours, theirs):
    """Return the seconds that our task takes, and how many times as long the peer's takes."""
    pairs = []
    # A shared machine changes speed within a second, so each short turn is compared with the next.
    for _ in range(TURNS):
        began = time.process_time()
        ours()
        between = time.process_time()
        theirs()
        pairs.append((between - began, time.process_time() - between))
    seconds = statistics.median(own for own, _ in pairs)
    return seconds, statistics.median(peer / own for own, peer in pairs)


def speeds(_):
    ours, theirs, game = our_leads(TURN), their_leads(TURN), pyspiel.load_game("oh_hell", OH_HELL)
    peer = partial(whole_theirs, game)
    return {
        "a whole round": against_the_peer(partial(whole_ours, 1), peer),
        "each round of a default game": against_the_peer(partial(whole_ours, 3), peer),
        "thirty card plays": against_the_peer(
            partial(play_ours, ours), partial(play_theirs, theirs)
        ),
    }


def main():
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        runs = fresh.map(speeds, range(RUNS), chunksize=1)
    for label in runs[0]:
        seconds, ratios = zip(*(run[label] for run in runs), strict=True)
        micros = statistics.median(seconds) / TURN * 1e6
        print(f"{label}: {micros:.0f} µs, {min(ratios):.2f}x to {max(ratios):.2f}x OpenSpiel")

    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        size, peer_size = fresh.map(bytes_per_state, [True, False], chunksize=1)
    print(f"retained state: {size:.0f} bytes, OpenSpiel {peer_size:.0f} bytes")

    for rounds in (3, 1000):
        print(f"  in whole games of {rounds} rounds: {bytes_per_revision(rounds):.0f} bytes")

    short, long = interleaved([lambda: whole_game(100), lambda: whole_game(1000)], 9)
    print(f"1,000 rounds with advance: {long * 1e3:.0f} ms, {long / short:.1f}x 100 rounds")

    texts = [records.dumps(whole_game(rounds)) for rounds in (100, 1000)]
    short, long = interleaved([lambda text=text: records.loads(text) for text in texts], 7)
    print(f"loading 1,000 rounds: {long * 1e3:.0f} ms, {long / short:.1f}x 100 rounds")

    game, ours = whole_game(1000), our_leads(25)
    for label, last in [("rounds 1-20", 800), ("rounds 981-1,000", game.revision)]:
        states = [ttf.rewind(game, last)]
        while len(states) < 750:
            states.append(ttf.rewind(states[-1], states[-1].revision - 1))
        plays, views, events = interleaved(
            [
                lambda: play_ours(ours),
                lambda states=states: [ttf.view_for(state, Seat.A) for state in states],
                lambda states=states: [
                    ttf.events_for(s, Seat.A, since=s.revision - 1) for s in states
                ],
            ],
            REPEATS,
        )
        print(f"{label}, in plays: a view {views / plays:.1f}, new events {events / plays:.1f}")

    whole, dependency = import_seconds("threetwofive"), import_seconds("attrs")
    print(f"import: {whole * 1e3:.0f} ms, of which attrs {dependency * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
