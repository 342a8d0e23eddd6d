"""What the host does by itself: start a table, and move it on as time passes."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from math import isfinite
from numbers import Real
from typing import SupportsIndex

from attrs import evolve

from .._game.chance import advance, draw_for_dealer
from .._game.shuffle import derive, seed_or_entropy
from .._game.starting import new_game
from .._game.state import State
from .._game.views import view_for
from .._model.checks import each_seat, instance
from .._model.errors import show
from .._model.notices import NoticeKind
from .._model.rules import Rules
from .._model.seats import PLACE, Seat, tally
from ..bots import level
from ._changes import announced, moved, next_version, stepped, with_timeouts
from ._consent import concluded, without_undo_by
from ._journal import Journal
from ._table import Player, Table, checked_table

ID_DIGITS = 8


def start(
    game: Rules | State,
    /,
    players: Mapping[Seat, Player],
    *,
    now: float,
    turn_seconds: float | None = 120,
    seed: SupportsIndex | None = None,
) -> Table:
    """Seat three players at a new table. Nothing is dealt until the first `tick`.

    Args:
        game: The rules of a new game, whose first dealer is then drawn, or a game to carry on.
        players: Who sits in each seat.
        now: The time in seconds, such as `time.time()`. Use the same clock for every call.
        turn_seconds: How long a person has for a move, or `None` for no clock.
        seed: It decides the first dealer, the deals, the draws and the bots' choices. Leave it out
            for a secret one, or give the one from `fairness.seed_from`.

    Raises:
        ValueError: If a seat is missing, a time is not finite, `turn_seconds` is not positive, or
            the seed is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> people = [hosting.Player("Asha"), hosting.Player("Bilal")]
    >>> players = dict(zip(ttf.Seat, [*people, hosting.Player("Robot", bot="hard")]))
    >>> hosting.start(ttf.Rules(), players, now=0)
    <Table: version 0, <State: round 1, revision 0, Dealing>>
    """
    if not isinstance(game, Rules | State):
        raise TypeError(f"game must be a Rules or a State, not {show(game)}")
    players = each_seat(players, lambda player, name: instance(player, Player, name), "players")
    now, seed = seconds(now, "now"), seed_or_entropy(seed)
    if isinstance(game, Rules):
        game = new_game(game, dealer=draw_for_dealer(seed=seed).dealer)
    # A host may give one seed to many tables, so more than the seed goes into the id.
    unique = repr((derive("table", seed), now, players, turn_seconds, game.rules, game.revision))
    table = Table(
        players=players,
        turn_seconds=checked_turn(turn_seconds),
        # Actions from before the table was started are news too, so each gets a version.
        version=game.revision,
        journal=Journal.of(game, range(1, game.revision + 1)),
        seed=seed,
        id=hashlib.sha256(unique.encode()).hexdigest()[:ID_DIGITS],
        timeouts=tally(0, 0, 0),
        last_step=game.revision,
        last_move_sent=game.revision,
        last_proposal=game.revision,
        stepped_at=now,
        turn_began_at=now,
    )
    return concluded(table, now)


def tick(table: Table, /, now: float) -> Table:
    """Take one step that is due: a deal, a bot's move or a timeout. If none is, return `table`.

    Call it at `Table.due`. To give people time to see a trick or a result, call it a little later.

    Args:
        table: The latest table, which stays as it is.
        now: The time in seconds.

    Raises:
        ValueError: If `now` is not finite.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat), bot="medium") for seat in ttf.Seat}
    >>> table = hosting.start(ttf.Rules(), players, now=0)
    >>> while table.due is not None:
    ...     table = hosting.tick(table, now=table.due)
    >>> ttf.why_over(table.state)
    EndReason.ROUNDS
    """
    due, now = checked_table(table).due, seconds(now, "now")
    if due is None or now < due:
        return table
    table = next_version(table)
    if (seat := table.state.turn) is None:
        return concluded(stepped(table, advance(table.state, seed=table._seed), now), now)
    if seat in table.present:
        table = with_timeouts(table, seat, table._timeouts[seat] + 1)
        table = announced(table, NoticeKind.TIMED_OUT, seat)
        if seat in table.away:
            table = announced(table, NoticeKind.AWAY, seat)
        table = without_undo_by(table, [seat])  # The others were asked about an earlier move.
    bot = level(table.players[seat].bot or "medium", seed=derive("bot", table._seed, PLACE[seat]))
    return concluded(moved(table, bot(view_for(table.state, seat)), now), now)


def restart_clock(table: Table, /, now: float) -> Table:
    """Give the seat to move its whole time again. Call this after the host has been down.

    Args:
        table: The table. If nothing is due, it is returned as it is.
        now: The time in seconds.

    Raises:
        ValueError: If `now` is not finite.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> table = hosting.tick(hosting.start(ttf.Rules(), players, now=0), now=0)
    >>> table.due, hosting.restart_clock(table, now=1000).due
    (120.0, 1120.0)
    """
    due, now = checked_table(table).due, seconds(now, "now")
    return table if due is None else evolve(next_version(table), stepped_at=now, turn_began_at=now)


def seconds(value: float, name: str) -> float:
    """Return a user's time as a `float`."""
    if not isinstance(value, float | Real) or isinstance(value, bool):
        raise TypeError(f"{name} must be a number of seconds, not {show(value)}")
    with suppress(OverflowError):  # An integer can be too large for a float.
        if isfinite(value):
            return float(value)
    raise ValueError(f"{name} must be finite, not {show(value)}")


def checked_turn(turn_seconds: float | None) -> float | None:
    """Return a user's length of a turn."""
    if turn_seconds is None:
        return None
    if (length := seconds(turn_seconds, "turn_seconds")) <= 0:
        raise ValueError(f"turn_seconds must be positive, or None for no clock, not {length}")
    return length
