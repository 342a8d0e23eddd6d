"""What a hosted table costs, beside the bare engine in the same run, and how that grows."""

import gc
import random
import tracemalloc
from functools import partial

from engine import interleaved

import threetwofive as ttf
from threetwofive import Rules, Seat, hosting

PLAYERS = {seat: hosting.Player(str(seat)) for seat in Seat}


def hosted(rounds):
    """Play a game between three people, and fetch one seat's news after each step."""
    pick, table = (
        random.Random(3).choice,
        hosting.start(Rules(rounds=rounds), PLAYERS, now=0, seed=1),
    )
    while not table.state.is_over:
        since = table.version
        if moves := ttf.legal_moves(table.state):
            move = pick(moves)
            table = hosting.apply(table, move, seat=move.seat, stamp=table.stamp, now=0)
        else:
            table = hosting.tick(table, 0)
        table.news(Seat.A, since=since)
    return table


def bare(rounds):
    """Play the same game with `apply`, `advance` and `events_for`."""
    pick, dealer = random.Random(3).choice, ttf.draw_for_dealer(seed=1).dealer
    state = ttf.new_game(Rules(rounds=rounds), dealer=dealer)
    while not state.is_over:
        since, moves = state.revision, ttf.legal_moves(state)
        state = ttf.apply(state, pick(moves)) if moves else ttf.advance(state, seed=1)
        ttf.events_for(state, Seat.A, since=since)


def kept_bytes(rounds):
    gc.collect()  # This empties the free lists, from which a short game would take its tuples.
    tracemalloc.start()
    _table = hosted(rounds)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept


def main():
    short, long, engine = interleaved(
        [partial(hosted, 30), partial(hosted, 300), partial(bare, 30)], 9
    )
    step = short / hosted(30).version
    print(f"a move with its news: {step * 1e6:.0f} µs, {short / engine:.1f}x the bare engine")
    memory = kept_bytes(300) / kept_bytes(30)
    print(f"300 rounds against 30: {long / short:.1f}x the time, {memory:.1f}x the memory")
    for rounds in 3, 30, 300:
        text = hosting.dumps(table := hosted(rounds))
        save, load = interleaved([partial(hosting.dumps, table), partial(hosting.loads, text)], 9)
        times = f"dumps {save * 1e3:.2f} ms, loads {load * 1e3:.2f} ms"
        print(f"a save of {rounds} rounds: {len(text):,} bytes, {times}")


if __name__ == "__main__":
    main()
