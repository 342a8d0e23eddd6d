"""Tables and games in known positions, since the server shuffles without a seed."""

import time

import threetwofive as ttf
from threetwofive import DECK, Seat, hosting


def hosted(players, state, turn_seconds=None, *, late=(), seed=7):
    """Return a table at which everyone but the `late` has said that they are here."""
    table = hosting.start(state, players, now=time.time(), turn_seconds=turn_seconds, seed=seed)
    for seat in table.awaited:
        table = table if seat in late else sent(table, seat, hosting.Request.RETURN)
    return table


def sent(table, seat, what):
    return hosting.apply(table, what, seat=seat, stamp=table.stamp, now=time.time())


def played_out(table):
    """Have each person who is present send their first legal move, until the game ends."""
    while not (state := table.state).is_over:
        if state.turn in table.present:
            table = sent(table, state.turn, ttf.legal_moves(state)[0])
        else:
            table = hosting.tick(table, time.time())
    return table


def timed_out(table, times):
    """Let the clock run out so many times. Twice in a row makes a person away."""
    for _ in range(2 * times):  # A warning comes first.
        table = hosting.tick(table, table.due)
    return table


def sweep(rules):
    """Return a dealt game in which A wins all ten tricks, by naming spades and leading them."""
    hands = {Seat.A: DECK[:10], Seat.B: DECK[10:20], Seat.C: DECK[20:]}
    return ttf.apply(ttf.new_game(rules, dealer=Seat.C), ttf.Deal(hands))


def played_until(state, done):
    """Make the first legal move, again and again, until `done(state)`."""
    while not done(state):
        state = ttf.advance(ttf.apply(state, ttf.legal_moves(state)[0]), seed=1)
    return state
