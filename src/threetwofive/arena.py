"""Games between bots, and fair comparisons of them."""

import math
import statistics
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from itertools import islice
from typing import SupportsIndex, final

import attrs

from ._game.chance import advance
from ._game.engine import apply
from ._game.shuffle import checked_seed, derive, seed_or_entropy
from ._game.starting import new_game
from ._game.state import State
from ._game.views import view_for
from ._model.actions import checked_move
from ._model.checks import (
    Within,
    as_int,
    check_progress,
    each_seat,
    instance,
    integer,
    is_a,
    sequence,
)
from ._model.errors import ThreeTwoFiveError, show
from ._model.rules import Rules
from ._model.seats import SEATS, Seat
from .bots import Bot

__all__ = ["BotError", "Comparison", "compare", "play"]

# How many seeds are submitted to an executor at once. Its number of workers is unknown, so the
# window grows with each result. A bot that fails at once wastes little, and a cluster still fills.
_FIRST_WINDOW, _WIDEST_WINDOW = 16, 256
# Student's t at 95% for 1 to 7 degrees of freedom, where the expansion in `_t_95` is too rough.
_SMALL_T = 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365


class BotError(ThreeTwoFiveError, RuntimeError):
    """A bot raised an exception, or returned something other than a legal move.

    The message names the bot, its seat and the revision.

    Attributes:
        seed: The seed with which `play` deals that game again.
    """

    seed: int


def _figures(figures: Iterable[float]) -> tuple[float, ...]:
    return sequence(figures, float, "tricks_by_seed")


@final
@attrs.frozen(kw_only=True)
class Comparison:
    """How a challenger fared against two copies of another bot.

    Attributes:
        games: How many seeds were played, each three times.
        tricks_per_round: The challenger's average. Equal bots average 3.33.
        margin: Half the width of that average's 95% confidence interval, by Student's t. It is
            infinite for a single seed.
        win_rate: The share of games that the challenger won. A tie counts as part of a win.
        tricks_by_seed: The challenger's average on each seed, in order, for paired tests. It is
            ignored by `==` and `hash`.
    """

    games: int = attrs.field(converter=as_int, validator=Within(1))
    tricks_per_round: float = attrs.field(validator=is_a(float))
    margin: float = attrs.field(validator=is_a(float))
    win_rate: float = attrs.field(validator=is_a(float))
    tricks_by_seed: tuple[float, ...] = attrs.field(
        default=(), converter=_figures, eq=False, repr=False
    )


def play(
    bots: Mapping[Seat, Bot],
    *,
    rules: Rules = Rules(),
    dealer: Seat = Seat.A,
    seed: SupportsIndex | None = None,
) -> State:
    """Play a whole game, and return its last state.

    Args:
        bots: A bot for each seat. Each is shown only its own view.
        rules: The rules to play by.
        dealer: The first dealer.
        seed: For the deals and the fans, as for `advance`.

    Raises:
        BotError: If a bot raises an exception or moves illegally.
        ValueError: If a seat has no bot, or the seed is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import arena, bots
    >>> arena.play(dict.fromkeys(ttf.Seat, bots.HeuristicBot()), seed=1).scores
    {Seat.A: 13, Seat.B: 6, Seat.C: 11}
    """
    bots, seed = each_seat(bots, _checked_bot, "bots"), seed_or_entropy(seed)
    state = advance(new_game(rules, dealer=dealer), seed=seed)
    while seat := state.turn:
        try:
            move = bots[seat](view_for(state, seat))
            state = apply(state, checked_move(move))  # A bot may not act as the host.
        except Exception as error:
            name = getattr(bots[seat], "__qualname__", None) or repr(bots[seat])
            failure = BotError(
                f"{name} failed in seat {seat} at revision {state.revision}: "
                f"{type(error).__name__}: {error}"
            )
            failure.seed = seed
            raise failure from error
        state = advance(state, seed=seed)
    return state


def compare(
    challenger: Bot,
    field: Bot,
    *,
    games: SupportsIndex,
    rules: Rules = Rules(),
    seed: SupportsIndex = 0,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Comparison:
    """Compare two bots on duplicate deals, which cancels most of the luck.

    Args:
        challenger: The bot to measure. It plays each seed three times, once in each seat.
        field: The bot in the other two seats.
        games: How many seeds to play.
        rules: The rules to play by.
        seed: It decides the deals of all the games.
        executor: Where to run the games; the result is the same. At most 256 seeds are submitted
            at a time, and an error or Ctrl-C cancels those that have not begun.
        progress: Called in this thread after each seed, with the number done and `games`.

    Raises:
        BotError: If a bot raises an exception or moves illegally.
        ValueError: If `games` is below 1, or the seed is out of range.

    >>> from threetwofive import arena, bots
    >>> result = arena.compare(bots.HeuristicBot(), bots.RandomBot(seed=0), games=10)
    >>> print(f"{result.tricks_per_round:.2f} ± {result.margin:.2f}")
    4.96 ± 0.34
    """
    count, first_seed = integer(games, "games", 1), checked_seed(seed)
    duplicate = partial(
        _duplicate,
        _checked_bot(challenger, "challenger"),
        _checked_bot(field, "field"),
        instance(rules, Rules, "rules"),
    )
    check_progress(progress)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {show(executor)}")
    # Short enough to copy out of an error message.
    seeds = (derive("arena", first_seed, number) % 2**64 for number in range(count))
    tricks, wins = [], []
    with closing(_in_order(duplicate, seeds, executor)) as outcomes:
        for seed_tricks, seed_wins in outcomes:
            tricks.append(seed_tricks)
            wins.append(seed_wins)
            if progress is not None:
                progress(len(tricks), count)
    return Comparison(
        games=count,
        tricks_per_round=statistics.fmean(tricks),
        margin=_margin(tricks),
        win_rate=statistics.fmean(wins),
        tricks_by_seed=tricks,
    )


def _checked_bot(bot: Bot, name: str) -> Bot:
    if isinstance(bot, type):
        raise TypeError(f"{name} must be a bot, not a class: write {bot.__name__}()")
    if not callable(bot):
        raise TypeError(f"{name} must be a function from a view to a move, not {show(bot)}")
    return bot


def _in_order(
    task: Callable[[int], tuple[float, float]], seeds: Iterable[int], executor: Executor | None
) -> Generator[tuple[float, float], None, None]:
    """Yield each seed's outcome. An error, an interrupt or `close` cancels what is in flight."""
    if executor is None:
        yield from map(task, seeds)
        return
    in_flight = deque[Future[tuple[float, float]]]()
    waiting, window = iter(seeds), _FIRST_WINDOW
    try:
        while True:
            for seed in islice(waiting, window - len(in_flight)):
                in_flight.append(executor.submit(task, seed))
            if not in_flight:
                return
            yield in_flight[0].result()
            in_flight.popleft()
            window = min(window + 1, _WIDEST_WINDOW)
    finally:
        # Cancel the last first, or workers would start later tasks as earlier ones are cancelled.
        for future in reversed(in_flight):
            future.cancel()


def _duplicate(challenger: Bot, field: Bot, rules: Rules, seed: int) -> tuple[float, float]:
    """Return the challenger's tricks a round and wins a game, over the three seats."""
    tricks, wins = [], []
    for seat in SEATS:
        state = play(dict.fromkeys(SEATS, field) | {seat: challenger}, rules=rules, seed=seed)
        tricks += [result.tricks_won[seat] for result in state.results]
        wins.append((seat in state.winners) / len(state.winners))
    return statistics.fmean(tricks), statistics.fmean(wins)


def _margin(values: Sequence[float]) -> float:
    """Return half the width of the 95% interval for the mean of `values`."""
    if len(values) < 2:
        return math.inf
    return _t_95(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))


def _t_95(freedom: int) -> float:
    """Return Student's two-sided t at 95%, to three decimals. The standard library lacks it."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    # Fisher's expansion about the normal distribution's quantile.
    z = statistics.NormalDist().inv_cdf(0.975)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
