"""Play and print a whole game of 3-2-5, with every move chosen at random."""

import random
import sys

import threetwofive as ttf
from threetwofive import words


def main() -> None:
    """Tell the game as a spectator would see it."""
    # A pipe on Windows cannot carry the suit signs otherwise.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    narrator, draw = words.Narrator(), ttf.draw_for_dealer()
    print(narrator.draw(draw))
    state, told = ttf.advance(ttf.new_game(dealer=draw.dealer)), 0
    while not state.is_over:
        move = random.choice(ttf.legal_moves(state))
        state = ttf.advance(ttf.apply(state, move))  # `advance` deals and draws when they are due.
        for event in ttf.events_for(state, None, since=told):
            print(narrator.event(event), end=" " if isinstance(event, ttf.events.Played) else "\n")
        told = state.revision


if __name__ == "__main__":
    main()
