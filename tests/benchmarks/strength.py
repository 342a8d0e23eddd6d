"""How well the bots play default games, and how long they think.

Name some parts to run only those: times, exchanges, matches.
"""

import importlib.util
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import released
import rivals

import threetwofive as ttf
from threetwofive import PullRule, Rules, Seat, arena, bots, wire

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import after_sweeps

# Not a seed on which anything in the bots was chosen.
SEED = 325
RANDOM, HEURISTIC, SEARCH = bots.RandomBot(seed=0), bots.HeuristicBot(), bots.SearchBot(seed=0)
EASY, HARD = bots.level("easy", seed=0), bots.level("hard", seed=0)
NAMES = {
    RANDOM: "RandomBot",
    EASY: "easy",
    HEURISTIC: "HeuristicBot",
    SEARCH: "SearchBot",
    HARD: "hard",
    bots.hint: "hint",
    rivals.greedy: "greedy",
    rivals.counter: "counter",
}
MATCHES = [
    (HEURISTIC, RANDOM, 2000),
    (RANDOM, HEURISTIC, 2000),
    (EASY, HEURISTIC, 2000),
    (SEARCH, HEURISTIC, 500),
    (HARD, HEURISTIC, 500),
    (SEARCH, RANDOM, 150),
    (SEARCH, rivals.greedy, 150),
    (SEARCH, rivals.counter, 150),
]
TIMED = [RANDOM, EASY, HEURISTIC, SEARCH, HARD, bots.hint]


def milliseconds(bot, view):
    start = time.process_time()
    bot(view)
    return (time.process_time() - start) * 1e3


def released_modules(source):
    """Import release 1.2 under another name, so that both can take turns in one process."""
    spec = importlib.util.spec_from_file_location("ttf_1_2", source / "threetwofive/__init__.py")
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    return [importlib.import_module(f"{spec.name}.{name}") for name in ("bots", "wire")]


def times():
    views = []

    def watched(view):
        views.append(view)
        return SEARCH(view)

    arena.compare(watched, HEURISTIC, games=10, seed=SEED + 1)
    with released.source() as source:
        old_bots, old_wire = released_modules(source)
    taken, peer = Counter(), 0
    for view in views:
        old_view = old_wire.view_from_json(wire.to_json(view))
        old_bots.RandomBot()(old_view)  # A view from JSON is checked once, which must not be timed.
        peer += milliseconds(old_bots.SearchBot(seed=0), old_view)
        taken.update({bot: milliseconds(bot, view) for bot in TIMED})
    print(f"Release 1.2's SearchBot: {peer / len(views):.2f} ms a move, over {len(views):,} moves")
    for bot, total in taken.items():
        print(f"{NAMES[bot]}: {total / len(views):.2f} ms a move, {total / peer:.2f} of that")


def landmarks(rounds):
    """Return the first and last state of each phase and seat, in a round of compounded debts."""
    rules = Rules(rounds=1000, pulling=PullRule.DEBTOR_CHOOSES)
    state, first, last = ttf.advance(after_sweeps(rules, rounds), seed=1), {}, {}
    while not state.completed_tricks:
        key = type(state.phase), state.turn
        last[key] = state
        first.setdefault(key, state)
        state = ttf.advance(ttf.apply(state, ttf.legal_moves(state)[0]), seed=1)
    return [*first.values(), *last.values()]


def exchanges():
    for rounds in (1, 15, 150, 999):
        views = [ttf.view_for(state, state.turn) for state in landmarks(rounds)]
        assert {view.seat for view in views} == set(Seat)
        worst = {NAMES[bot]: max(milliseconds(bot, view) for view in views) for bot in TIMED}
        read = [wire.view_from_json(wire.to_json(view)) for view in views]
        worst["hard on a view from JSON"] = max(milliseconds(HARD, view) for view in read)
        figures = ", ".join(f"{name} {taken:.0f}" for name, taken in worst.items())
        print(f"Worst ms with up to {len(views[-1].exchanges):,} exchanges: {figures}")


def matches():
    with ProcessPoolExecutor() as pool:
        for challenger, field, games in MATCHES:
            result = arena.compare(challenger, field, games=games, seed=SEED, executor=pool)
            print(
                f"{NAMES[challenger]} against two {NAMES[field]}: {result.tricks_per_round:.2f} "
                f"± {result.margin:.2f} tricks a round, {result.win_rate:.0%} wins, {games} seeds",
                flush=True,
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (times, exchanges, matches)}
    for name in sys.argv[1:] or parts:
        parts[name]()
