"""What the host does by itself: start a table, tick it, change a seat, and close it."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import SupportsIndex

from attrs import evolve

from .._game.chance import draw_for_dealer
from .._game.engine import apply
from .._game.history import rewind
from .._game.shuffle import derive, seed_or_entropy
from .._game.starting import new_game
from .._game.state import State
from .._model.actions import Stop
from .._model.checks import each_seat, instance, instances, seconds
from .._model.errors import show
from .._model.notices import NoticeKind
from .._model.requests import NEEDS_CONSENT, Refusal, RefusedError, Request
from .._model.rules import Rules
from .._model.seats import SEATS, Seat, tally
from .._model.updates import Player
from ._clock import due, lapse_roll_call, set_clock, ticked
from ._consent import decide, lapse
from ._journal import Journal
from ._room import Room, others_than, with_seat
from ._table import Table, room_of

ID_DIGITS = 8


def start(
    game: Rules | State,
    /,
    players: Mapping[Seat, Player],
    *,
    now: float,
    turn_seconds: float | None = 120,
    seed: SupportsIndex | None = None,
    without: Iterable[Request] = (),
) -> Table:
    """Seat three players at a new table, where every person is awaited.

    Nothing is dealt until the first `tick`. To change a seat at a table that exists, use `reseat`.

    Args:
        game: The rules of a new game, whose first dealer is then drawn, or a game to carry on.
        players: Who sits in each seat.
        now: The time in seconds, such as `time.time()`. Use the same clock for every call.
        turn_seconds: How long a person has for a move, or `None` for no clock.
        seed: It decides the first dealer, the deals, the draws and the bots' choices. Leave it out
            for a secret one, or give the one from `fairness.seed_from`.
        without: Requests to switch off, from among a claim and the four proposals.

    Raises:
        ValueError: If a seat is missing, a time is not finite, `turn_seconds` is not positive,
            the seed is out of range, or `without` has any other request.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> people = [hosting.Player("Asha"), hosting.Player("Bilal")]
    >>> players = dict(zip(ttf.Seat, [*people, hosting.Player("Robot", bot="hard")]))
    >>> hosting.start(ttf.Rules(), players, now=0, without=[hosting.Request.UNDO]).awaited
    (Seat.A, Seat.B)
    """
    if not isinstance(game, Rules | State):
        raise TypeError(f"game must be a Rules or a State, not {show(game)}")
    players = each_seat(players, lambda player, name: instance(player, Player, name), "players")
    now, seed = seconds(now, "now"), seed_or_entropy(seed)
    if isinstance(game, Rules):
        game = new_game(game, dealer=draw_for_dealer(seed=seed).dealer)
    room = Room(
        # A host may give one seed to many tables, so more than the seed goes into the id.
        id=_id_from(derive("table", seed), now, players, turn_seconds, game.rules, game.revision),
        seed=seed,
        players=players,
        turn_seconds=checked_turn(turn_seconds),
        without=checked_without(without),
        # Actions from before the table was started are news too, so each gets a version.
        table_version=game.revision,
        journal=Journal.of(game, range(1, game.revision + 1)),
        timeouts=tally(0, 0, 0),
        proposal=None,
        unheard=tuple(seat for seat in SEATS if players[seat].bot is None),
        last_step=game.revision,
        last_move_sent=game.revision,
        last_proposal=game.revision,
        stepped_at=now,
        turn_began_at=now,
    )
    return concluded(room, room, now)


def tick(table: Table, /, now: float) -> Table:
    """Do one thing that is due, such as a deal, a bot's move, a warning or a timeout.

    If nothing is due, it returns `table` itself. A deal or a bot's move is made whatever `now` is,
    so to give people time to see a trick, wait a second before you call it.

    Args:
        table: The latest table, which stays as it is.
        now: The time in seconds.

    Raises:
        ValueError: If `now` is not finite.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat), bot="medium") for seat in ttf.Seat}
    >>> table = hosting.start(ttf.Rules(), players, now=0)
    >>> while (due := table.due) is not None:
    ...     table = hosting.tick(table, now=due)
    >>> ttf.why_over(table.state)
    EndReason.ROUNDS
    """
    before, now = room_of(table), seconds(now, "now")
    return concluded(room, before, now) if (room := ticked(before, now)) else table


def restart_clock(table: Table, /, now: float) -> Table:
    """Give a move, a roll call and a proposal their whole time again, with a new warning.

    A late `tick` warns before it times anyone out, so this is only a courtesy after an outage.

    Args:
        table: The table. If nothing is due, it is returned as it is.
        now: The time in seconds.

    Raises:
        ValueError: If `now` is not finite.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> table = hosting.tick(hosting.start(ttf.Rules(), players, now=0), now=0)
    >>> call = hosting.Request.ROLL_CALL
    >>> table = hosting.apply(table, call, seat=ttf.Seat.A, stamp=table.stamp, now=0)
    >>> table.deadline, hosting.restart_clock(table, now=1000).deadline
    (120.0, 1120.0)
    """
    room, now = room_of(table), seconds(now, "now")
    if due(room) is None:
        return table
    room = room.next_version()
    room.stepped_at = room.turn_began_at = now
    room.warned_at, room.proposed_at = None, now if room.proposal else None
    return Table(room)


def reseat(table: Table, /, seat: Seat, player: Player, *, now: float) -> Table:
    """Give a seat to another person or to a bot. The game, its luck and its news carry on.

    A new person is awaited, and an open proposal or roll call lapses.

    Args:
        table: The latest table, which stays as it is.
        seat: The seat to give away, with its cards and its score.
        player: Who takes it.
        now: The time in seconds.

    Raises:
        ValueError: If the seat's player has left, the table is closed, or `now` is not finite.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat), bot="medium") for seat in ttf.Seat}
    >>> lobby = hosting.start(ttf.Rules(), players, now=0)
    >>> hosting.reseat(lobby, ttf.Seat.B, hosting.Player("Bilal"), now=5).present
    (Seat.B,)
    """
    before, now = room_of(table), seconds(now, "now")
    instance(player, Player, "player")
    if instance(seat, Seat, "seat") in before.state.resigned:
        raise ValueError(f"seat {seat} has resigned, so nobody else can take it")
    if before.is_closed:
        raise RefusedError(Refusal.CLOSED)
    room = before.next_version()
    room.players = with_seat(room.players, seat, player)
    room.last_seated = with_seat(room.last_seated, seat, room.table_version)
    room.askers = others_than(seat, room.askers)
    room.forget_absence(seat)
    if player.bot is None:
        room.unheard += (seat,)
    room.announce(NoticeKind.SEATED, seat)
    lapse(room)
    lapse_roll_call(room)
    return concluded(room, before, now)


def close(table: Table, /, now: float) -> Table:
    """Make the result final. A game under way is stopped, and nothing more is taken from anyone.

    Close a table before you credit a win, or reveal the secret of a fair deal.

    Args:
        table: The latest table. If it is already closed, it is returned as it is.
        now: The time in seconds.

    Raises:
        ValueError: If `now` is not finite.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> table = hosting.close(hosting.start(ttf.Rules(), players, now=0), now=5)
    >>> table.is_closed, ttf.why_over(table.state)
    (True, EndReason.STOPPED)
    """
    before, now = room_of(table), seconds(now, "now")
    if before.is_closed:
        return table
    room = before.next_version()
    room.is_closed = True
    lapse(room)
    if not room.state.is_over:
        room.step_to(apply(room.state, Stop()), now)
    return concluded(room, before, now)


def rematch(table: Table, /, *, now: float, seed: SupportsIndex | None = None) -> Table:
    """Return a new table with new luck, and the same players, first rules, clock and `without`.

    Everyone is awaited again. A medium bot with a name of its own takes the seat of a leaver.
    `Table.version` goes on rising, so the new table can take the last one's place for its clients.

    Args:
        table: The last table, which stays as it is.
        now: The time in seconds.
        seed: The new table's seed, as for `start`.

    Raises:
        ValueError: If `now` is not finite, or the seed is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> hosting.rematch(hosting.close(hosting.start(ttf.Rules(), players, now=0), 5), now=5)
    <Table: version 2, <State: round 1, revision 0, Dealing>>
    """
    old = room_of(table)
    bots = {seat: Player(f"Bot {seat}", bot="medium") for seat in old.state.resigned}
    new = start(
        rewind(old.state, 0).rules,
        {**old.players, **bots},
        now=now,
        turn_seconds=old.turn_seconds,
        seed=seed,
        without=old.without,
    )._room
    # The id differs even if the seed does not, so that no old button works at the new table.
    return Table(evolve(new, id=_id_from(old.id, new.id), table_version=old.table_version + 1))


def concluded(room: Room, before: Room, now: float) -> Table:
    """End a change: stop a game that everyone has left, decide the proposal, and set the clock."""
    if room.is_deserted and not room.state.is_over:
        room.step_to(apply(room.state, Stop()), now)
    decide(room, before, now)
    # Only now is it known whether the game goes on, since a leaving can complete a vote to stop.
    if room.state.resigned != before.state.resigned and not room.state.is_over:
        room.announce(NoticeKind.STAND_IN, room.state.resigned[0])
    set_clock(room, before, now)
    return Table(room)


def checked_turn(turn_seconds: float | None) -> float | None:
    """Return a user's length of a turn."""
    if turn_seconds is None:
        return None
    if (length := seconds(turn_seconds, "turn_seconds")) <= 0:
        raise ValueError(f"turn_seconds must be positive, or None for no clock, not {length}")
    return length


def checked_without(without: Iterable[Request]) -> tuple[Request, ...]:
    """Return the requests that a user switches off, in the order of `Request`."""
    for request in (requests := instances(without, Request, "without")):
        if request not in (Request.CLAIM, *NEEDS_CONSENT):
            raise ValueError(f"without may hold only a claim or a proposal, not {request!r}")
    return tuple(request for request in Request if request in requests)


def _id_from(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:ID_DIGITS]
