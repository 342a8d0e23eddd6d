"""How quick sampling is, how often advice has an idea, and how far a review can be trusted.

Name some parts to run only those: sampling, exchanges, ideas, ranking, noise.
"""

import random
import statistics
import sys
import time
import tracemalloc
from collections import Counter
from contextlib import suppress
from pathlib import Path

import threetwofive as ttf
from threetwofive import PullRule, Rules, Seat, TrumpCall, analysis, bots, wire
from threetwofive._model.advice import LEAST_MISTAKE
from threetwofive.analysis import Idea
from threetwofive.analysis._review import REVIEW_SAMPLES

sys.path.insert(0, str(Path(__file__).parents[1]))
from forgeries import forged_view, honest_games
from hidden import compounded
from support import HOUSE_RULES, after_sweeps

PLAYERS = {
    "random": bots.RandomBot(seed=1),
    **{name: bots.level(name, seed=1) for name in ("easy", "medium", "hard")},
}


def milliseconds(function, *arguments, **options):
    start = time.process_time()
    function(*arguments, **options)
    return (time.process_time() - start) * 1e3


def report(label, times):
    median, worst = statistics.median(times), max(times)
    print(f"{label}: median {median:.3f} ms, worst {worst:.0f} ms, over {len(times):,}")


def random_views(start, games):
    """Yield a view of every step of some random games, for the seats and a spectator in turn."""
    for seed in range(games):
        state, rng = start, random.Random(seed)
        while not (state := ttf.advance(state, seed=seed)).is_over:
            yield ttf.view_for(state, [*Seat, None][(seed + state.revision) % 4])
            moves = ttf.legal_moves(state)
            # Paying in cards, and declining, give the sampler most to reconcile.
            moves = moves[:1] if isinstance(moves[0], ttf.Settle) else moves
            moves = moves[-1:] if isinstance(moves[-1], ttf.DeclineTrump) else moves
            state = ttf.apply(state, rng.choice(moves))


def sampling():
    declining = {"trump_call": TrumpCall.FIRST_FIVE_OR_HIGHEST}
    settling = Rules(rounds=3, pulling=PullRule.DEBTOR_CHOOSES, **declining)
    starts = {
        "default games": (ttf.new_game(), 20),
        "8 exchanges after a decline": (after_sweeps(Rules(rounds=2, **declining), 1), 20),
        "15 exchanges after a decline": (after_sweeps(settling, 2), 6),
    }
    for label, (start, games) in starts.items():
        states, guesses = [], []
        for seed, view in enumerate(random_views(start, games)):
            states.append(milliseconds(ttf.sample_state, view, seed=seed))
            guesses.append(milliseconds(analysis.sample_hands, view, count=50, seed=seed) / 50)
        report(f"sample_state, {label}", states)
        ratio = sum(guesses) / sum(states)
        print(f"  sample_hands, 50 at a call: {ratio:.2f} of that time a guess")

    def attempt(view):
        with suppress(ValueError):
            ttf.sample_state(view, seed=0)

    games = honest_games()
    report("forged views", [milliseconds(attempt, forged_view(games, n)) for n in range(3000)])


def exchanges():
    for rounds in (15, 150, 999):
        state = compounded(rounds, tricks_played=0)
        while state.turn is Seat.A:  # A sees every exchange, which is the easy case.
            state = ttf.apply(state, ttf.legal_moves(state)[0])
        view = ttf.view_for(state, state.turn)
        read = wire.view_from_json(wire.to_json(view))
        times = {
            "sample_state": milliseconds(ttf.sample_state, view, seed=0),
            "hint": milliseconds(bots.hint, view),
            "hint on a view from JSON": milliseconds(bots.hint, read),
        }
        tracemalloc.start()
        bots.hint(view)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        figures = ", ".join(f"{name} {taken:.0f} ms" for name, taken in times.items())
        print(f"{len(view.exchanges):,} exchanges: {figures}; hint's peak {peak / 1e6:.1f} MB")


def game(bot, seed, rules=HOUSE_RULES[0]):
    """Return a game of `bot` against two medium players, and its seat."""
    seat, state = [*Seat][seed % 3], ttf.new_game(rules)
    while not (state := ttf.advance(state, seed=seed)).is_over:
        player = bot if state.turn is seat else PLAYERS["medium"]
        state = ttf.apply(state, player(ttf.view_for(state, state.turn)))
    return state, seat


def ideas():
    for label, tables in [("default", HOUSE_RULES[:1] * 20), ("house", HOUSE_RULES[1:] * 4)]:
        given = Counter()
        for seed, rules in enumerate(tables):
            state, _ = game(PLAYERS["hard"], seed, rules)
            for revision in range(state.revision):
                if (before := ttf.rewind(state, revision)).turn:
                    given[analysis.advise(ttf.view_for(before, before.turn))[0].idea] += 1
        moves, other = given.total(), given[Idea.OTHER]
        free = moves - given[Idea.ONLY_MOVE] - given[Idea.EQUAL_CARDS] - given[Idea.BLIND_PULL]
        print(
            f"specific ideas, {label} rules: {1 - other / moves:.1%} of {moves:,} best moves, and "
            f"{1 - other / free:.1%} of the {free:,} that are not forced, equal or blind"
        )


def ranking(games=15):
    times = []
    for name, bot in PLAYERS.items():
        costs, mistakes = [], 0
        for seed in range(games):
            state, seat = game(bot, seed)
            start = time.process_time()
            remarks = analysis.review(state, seat)
            times.append((time.process_time() - start) * 1e3)
            costs.append(sum(remark.cost for remark in remarks) / 3)
            mistakes += sum(remark.is_mistake for remark in remarks)
        margin = 1.96 * statistics.stdev(costs) / games**0.5
        print(
            f"{name}: cost {statistics.mean(costs):.2f} ± {margin:.2f} a round, and "
            f"{mistakes / games / 3:.2f} mistakes, over {3 * games} rounds"
        )
    report("review of three rounds", times)


def noise(games=12):
    """Compare a review's costs with those from eight times the samples, on another seed."""
    excess, hinted = [], []
    for seed in range(games):
        state, seat = game(PLAYERS["medium"], seed)
        for remark in analysis.review(state, seat):
            view = ttf.view_for(ttf.rewind(state, remark.revision), seat)
            exact = bots.hint(view, seed=1, samples=8 * REVIEW_SAMPLES)
            excess.append(remark.cost - (max(exact.values()) - exact[remark.played.move]))
            judged = bots.hint(view, samples=REVIEW_SAMPLES)
            hinted += [
                max(judged.values()) - judged[next(iter(bots.hint(view, seed=other)))]
                for other in range(4)
            ]
    for label, costs in [("cost overstated by", excess), ("cost of following a hint", hinted)]:
        cuts = statistics.quantiles(costs, n=100, method="inclusive")
        share = sum(cost >= LEAST_MISTAKE for cost in costs) / len(costs)
        print(
            f"{label}: 95% under {cuts[94]:.3f}, 99% under {cuts[98]:.3f}, most {max(costs):.3f}, "
            f"{share:.1%} at {LEAST_MISTAKE} or more, over {len(costs):,}"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (sampling, exchanges, ideas, ranking, noise)}
    for name in sys.argv[1:] or parts:
        parts[name]()
