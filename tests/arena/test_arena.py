import math
import multiprocessing
import re
import statistics
from collections import defaultdict
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from support import HOUSE_RULES, A, B, C, each

import threetwofive as ttf
from threetwofive import Rules, Seat, arena, bots
from threetwofive.arena import _t_95

RANDOM, HEURISTIC = bots.RandomBot(seed=0), bots.HeuristicBot()


def crashes(view):
    return 1 / (view.revision < 4) and RANDOM(view)


def cheats(view):
    return ttf.Play(view.seat, view.hand[0])


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as executor:
        yield executor


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_play_finishes_a_repeatable_game(rules):
    players = each(RANDOM, HEURISTIC, bots.SearchBot(seed=0, samples=1))
    state = arena.play(players, rules=rules, dealer=C, seed=4)
    assert (state.is_over, state.rules, state.results[0].dealer) == (True, rules, C)
    assert state == arena.play(players, rules=rules, dealer=C, seed=4)
    assert state != arena.play(players, rules=rules, dealer=C)


def test_each_bot_is_shown_only_its_own_view():
    seen = set()

    def spy(seat):
        return lambda view: seen.add((seat, type(view), view.seat)) or RANDOM(view)

    arena.play({seat: spy(seat) for seat in Seat})
    assert seen == {(seat, ttf.View, seat) for seat in Seat}


def test_duplicate_deals_cancel_all_luck_between_equal_bots():
    result = arena.compare(HEURISTIC, HEURISTIC, games=5)
    assert (result.tricks_per_round, result.win_rate) == pytest.approx((10 / 3, 1 / 3))
    assert (result.games, result.margin) == (5, 0)


def test_the_figures_are_those_of_the_games_played(monkeypatch):
    by_seed, play = defaultdict(dict), arena.play

    def recorded(players, **options):
        [seat] = [seat for seat in Seat if players[seat] is HEURISTIC]
        by_seed[options["seed"]][seat] = play(players, **options)
        return by_seed[options["seed"]][seat]

    monkeypatch.setattr(arena, "play", recorded)
    result = arena.compare(HEURISTIC, RANDOM, games=6, rules=Rules(rounds=2))
    assert [list(games) for games in by_seed.values()] == [[A, B, C]] * 6
    means = [sum(s.scores[seat] for seat, s in games.items()) / 6 for games in by_seed.values()]
    wins = [(seat in s.winners) / len(s.winners) for g in by_seed.values() for seat, s in g.items()]
    assert result.tricks_per_round == pytest.approx(statistics.mean(means))
    assert result.tricks_by_seed == pytest.approx(means)
    assert result.margin == pytest.approx(2.571 * statistics.stdev(means) / math.sqrt(6))
    assert result.win_rate == pytest.approx(statistics.mean(wins))
    assert arena.compare(HEURISTIC, RANDOM, games=1).margin == math.inf


@pytest.mark.parametrize("freedom", [*range(1, 12), 30, 1000])
def test_the_interval_holds_95_percent_of_students_distribution(freedom):
    height = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    step = _t_95(freedom) / 2000
    area = sum((1 + ((n + 0.5) * step) ** 2 / freedom) ** -((freedom + 1) / 2) for n in range(2000))
    assert 2 * area * step * height / math.sqrt(freedom * math.pi) == pytest.approx(0.95, abs=1e-4)


@pytest.mark.slow
def test_the_result_is_the_same_on_any_executor(pool):
    def run(executor):
        calls = []
        options = {"games": 4, "seed": 9, "progress": lambda *call: calls.append(call)}
        result = arena.compare(
            bots.SearchBot(seed=0, samples=2), RANDOM, executor=executor, **options
        )
        assert calls == [(1, 4), (2, 4), (3, 4), (4, 4)]
        return result

    with ThreadPoolExecutor(3) as threads:
        assert run(None) == run(threads) == run(pool)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [(crashes, "ZeroDivisionError"), (cheats, "IllegalActionError: . cannot play")],
)
def test_a_failing_bot_is_named_with_a_seed_that_repeats_it(bot, cause, pool):
    pattern = rf"^{bot.__name__} failed in seat A at revision \d+: {cause}"
    for executor in (None, pool):
        with pytest.raises(arena.BotError, match=pattern) as caught:
            arena.compare(bot, RANDOM, games=3, executor=executor)
    seed = caught.value.seed
    assert str(seed) not in repr(caught.value)
    with pytest.raises(arena.BotError, match=re.escape(str(caught.value))):
        arena.play(each(bot, RANDOM, RANDOM), seed=seed)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"games": 0}, ValueError, "games must be at least 1"),
        ({"games": True}, TypeError, "games must be an integer"),
        ({"challenger": bots.SearchBot}, TypeError, r"write SearchBot\(\)"),
        ({"field": "random"}, TypeError, "field must be a function"),
        ({"executor": 4}, TypeError, "executor must be"),
        ({"progress": True}, TypeError, "progress must be callable"),
    ],
)
def test_wrong_arguments_are_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        arena.compare(**{"challenger": RANDOM, "field": RANDOM, "games": 1} | options)


class Counting(Executor):
    """Runs a task only when its result is asked for, and counts what it is given."""

    def __init__(self, interrupt_at=None):
        self.futures, self.most_open, self.interrupt_at = [], 0, interrupt_at

    def submit(self, task, seed):
        if len(self.futures) == self.interrupt_at:
            raise KeyboardInterrupt
        future = Future()
        future.result = lambda: (future.set_result(None), task(seed))[1]
        self.futures.append(future)
        self.most_open = max(self.most_open, sum(not one.done() for one in self.futures))
        return future


def test_only_a_window_of_seeds_is_in_flight(monkeypatch):
    monkeypatch.setattr(arena, "_duplicate", lambda *given: (float(given[-1] % 10), 0.0))
    executor = Counting()
    result = arena.compare(RANDOM, RANDOM, games=700, executor=executor)
    assert (executor.most_open, len(executor.futures)) == (256, 700)
    assert result == arena.compare(RANDOM, RANDOM, games=700)


def interrupt(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("bot", "progress", "interrupt_at", "error"),
    [
        (crashes, None, None, arena.BotError),
        (RANDOM, interrupt, None, KeyboardInterrupt),
        (RANDOM, None, 9, KeyboardInterrupt),
    ],
)
def test_a_failure_or_an_interrupt_leaves_nothing_queued(bot, progress, interrupt_at, error):
    executor = Counting(interrupt_at)
    with pytest.raises(error):
        arena.compare(bot, RANDOM, games=10**9, executor=executor, progress=progress)
    assert 0 < len(executor.futures) <= 16
    assert all(future.done() for future in executor.futures)


@pytest.mark.parametrize("action", [ttf.Stop(), ttf.Resign(ttf.Seat.A)])
def test_a_bot_cannot_act_as_the_host(action):
    with pytest.raises(arena.BotError, match="move must be a Move"):
        arena.play(dict.fromkeys(ttf.Seat, lambda view: action), seed=1)
