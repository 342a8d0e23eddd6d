"""Short ways to set up a hosted table, and to act at one."""

import pytest
from support import each

import threetwofive as ttf
from threetwofive import hosting
from threetwofive.hosting import Player
from threetwofive.notation import parse_action

ASHA, BILAL, CHITRA = Player("Asha"), Player("Bilal"), Player("Chitra")
ROBOT = Player("Robot", bot="medium")
THREE = each(ASHA, BILAL, CHITRA)
TWO = each(ASHA, BILAL, ROBOT)
ONE = each(Player("Easy", bot="easy"), BILAL, ROBOT)


def greeted(table, now=0):
    """Have everyone who is awaited say that they are here."""
    return send(table, *(f"{seat} return" for seat in table.awaited), now=now)


def invited(players=THREE, *, turn_seconds=120, seed=7, without=(), **rules):
    """With seed 7, A has dealt at time 0 and B is to name trump. Nobody has come yet."""
    options = {"turn_seconds": turn_seconds, "seed": seed, "without": without}
    return hosting.tick(hosting.start(ttf.Rules(**rules), players, now=0, **options), 0)


def seated(*players, **options):
    """Return the same table once everyone has come."""
    return greeted(invited(*players, **options))


def send(table, *messages, now=0, stamp=None):
    """Send moves in the notation, and requests such as "A undo"."""
    for message in messages:
        seat, word = ttf.Seat(message[0]), message[2:]
        is_request = word.upper() in hosting.Request.__members__
        what = hosting.Request(word) if is_request else parse_action(message)
        table = hosting.apply(table, what, seat=seat, stamp=stamp or table.stamp, now=now)
    return table


def refusal(table, message, **options):
    with pytest.raises((hosting.RefusedError, ttf.IllegalActionError)) as caught:
        send(table, message, **options)
    return caught.value.reason


def step(table):
    """Have a person who is to move make their first legal move, or else tick."""
    if table.state.turn in table.present:
        return send(table, str(ttf.legal_moves(table.state)[0]), now=table._room.stepped_at)
    return hosting.tick(table, table.due)


def until(table, is_there=lambda table: table.state.is_over):
    while not is_there(table):
        table = step(table)
    return table


def time_out(table, seat):
    table = until(table, lambda table: table.state.turn is seat)
    return run_out(table)


def run_out(table):
    """Tick whenever something is due, up to the deadline of a turn or a roll call."""
    deadline = table.deadline
    while table.deadline == deadline:
        table = hosting.tick(table, table.due)
    return table


def sent_away(table, seat):
    return time_out(time_out(table, seat), seat)


def told(table, since):
    """Return the public news as short words, such as "timed_out B" and "Played"."""
    return [
        f"{item.kind.value} {item.seat}"
        if isinstance(item, hosting.Notice)
        else type(item).__name__
        for item in table.news(None, since=since)
    ]


def log_after(*batches):
    """Keep a log as the manual tells a client to."""
    log = []
    for item in (item for news in batches for item in news):
        if isinstance(item, hosting.Notice) and item.kind is hosting.NoticeKind.UNDONE:
            log = [old for old in log if (old.revision or 0) <= item.revision]
        log.append(item)
    return tuple(log)
