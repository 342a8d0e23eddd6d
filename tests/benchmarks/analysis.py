"""How long sampling and solving take."""

import random
import statistics
import time

import threetwofive as ttf
from threetwofive import PullRule, Rules, Seat, Sevens, TrumpCall, solver


def milliseconds(function, *arguments, **options):
    start = time.process_time()
    function(*arguments, **options)
    return (time.process_time() - start) * 1e3


def report(label, times):
    median, worst = statistics.median(times), max(times)
    print(f"{label}: median {median:.2f} ms, worst {worst:.0f} ms, over {len(times):,}")


def after_sweeps(rules, rounds):
    """Return a game in which A has won every trick, and every debt so far was paid in tricks."""
    sheet, debts, dealer = [], (), Seat.A
    for _ in range(rounds):
        contracts = ttf.contracts_for(dealer)
        for debt in debts:
            contracts = ttf.settle_in_tricks(contracts, debt)
        sheet.append(
            ttf.score_round(dealer, {Seat.A: 10, Seat.B: 0, Seat.C: 0}, contracts=contracts)
        )
        debts, dealer = ttf.debts_after(sheet[-1]), dealer.next
    return ttf.resume(rules, sheet)


def sampling_times(start, games):
    """Sample every step of some random games, taking the seats and a spectator in turn."""
    times = []
    for seed in range(games):
        state, rng = start, random.Random(seed)
        while not (state := ttf.advance(state, seed=seed)).is_over:
            view = ttf.view_for(state, [*Seat, None][len(times) % 4])
            times.append(milliseconds(ttf.sample_state, view, seed=seed))
            moves = ttf.legal_moves(state)
            # Paying in cards, and declining, give the sampler most to reconcile.
            moves = moves[:1] if isinstance(moves[0], ttf.Settle) else moves
            moves = moves[-1:] if isinstance(moves[-1], ttf.DeclineTrump) else moves
            state = ttf.apply(state, rng.choice(moves))
    return times


def solving_times(sevens):
    dealt = [ttf.advance(ttf.new_game(Rules(sevens=sevens)), seed=seed) for seed in range(200)]
    leads = [ttf.apply(state, ttf.legal_moves(state)[n % 4]) for n, state in enumerate(dealt)]
    return [milliseconds(solver.solve, state) for state in leads]


def main():
    declining = {"trump_call": TrumpCall.FIRST_FIVE_OR_HIGHEST}
    compounded = Rules(rounds=3, pulling=PullRule.DEBTOR_CHOOSES, **declining)
    starts = {
        "default games": (ttf.new_game(), 50),
        "8 exchanges after a decline": (after_sweeps(Rules(rounds=2, **declining), 1), 100),
        "15 exchanges after a decline": (after_sweeps(compounded, 2), 30),
    }
    times = {label: sampling_times(start, games) for label, (start, games) in starts.items()}
    times["all of these"] = [taken for some in times.values() for taken in some]
    for label, some in times.items():
        report(f"sample_state, {label}", some)
    for sevens in (Sevens.LOW, Sevens.SPADE_HIGH):
        report(f"solve, ten opening leads, sevens {sevens.value}", solving_times(sevens))


if __name__ == "__main__":
    main()
