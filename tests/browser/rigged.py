"""A first deal that makes pulls certain, though the server shuffles without a seed."""

import time

import threetwofive as ttf
from threetwofive import DECK, Seat, hosting


def hosted(players, state, turn_seconds=None):
    return hosting.start(state, players, now=time.time(), turn_seconds=turn_seconds)


def sweep(rules):
    """Return a dealt game in which A wins all ten tricks, by naming spades and leading them."""
    hands = {Seat.A: DECK[:10], Seat.B: DECK[10:20], Seat.C: DECK[20:]}
    return ttf.apply(ttf.new_game(rules, dealer=Seat.C), ttf.Deal(hands))


def played_until(state, done):
    """Make the first legal move, again and again, until `done(state)`."""
    while not done(state):
        state = ttf.advance(ttf.apply(state, ttf.legal_moves(state)[0]), seed=1)
    return state
