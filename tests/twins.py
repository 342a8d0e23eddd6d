"""Games that a seat cannot tell apart."""

from functools import cache
from random import Random

import threetwofive as ttf
from threetwofive import Seat, events, phases, rl

ENCODER = rl.Encoder()


def legal_actions(at):
    return sorted({ENCODER.to_action(move) for move in ttf.legal_moves(at)})


@cache
def random_game(seed):
    """Returns every state of a game of random moves."""
    rng, states = Random(seed), [ttf.new_game()]
    while not (state := states[-1]).is_over:
        if state.turn:
            move = ENCODER.to_move(state.turn, rng.choice(legal_actions(state)))
            states.append(ttf.apply(state, move))
        else:
            states.append(ttf.advance(state, seed=seed))
    return states


@cache
def twins():
    """Returns triples of a seat and two games that differ only in cards that it never saw."""
    found = []
    for state in random_game(1) + random_game(2):
        if isinstance(state.phase, phases.Dealing | phases.Finished):
            continue
        dealt = [e for e in ttf.events_for(state, None) if isinstance(e, events.Dealt)][-1]
        start = ttf.rewind(state, dealt.revision - 1)
        for seat in Seat:
            guess = ttf.sample_state(ttf.view_for(state, seat), seed=state.revision)
            twin = ttf.replay(start, guess.history)
            if twin.hand_of(seat.next) != state.hand_of(seat.next):
                found.append((seat, state, twin))
    return found
