"""Chance: the draw for dealer, deals, and what a pull finds."""

from typing import SupportsIndex

from .._model.actions import Chance, Draw, deal_of
from .._model.cards import DECK
from .._model.checks import instance
from .._model.outcomes import DealerDraw
from .._model.phases import Dealing, Drawing
from .._model.seats import SEATS
from .shuffle import checked_seed, seed_or_entropy, shuffled
from .state import State
from .transitions import after


def draw_for_dealer(*, seed: SupportsIndex | None = None) -> DealerDraw:
    """Have each seat draw one of a 2, a 3 and a 5. The 2 deals first.

    Args:
        seed: Give one to make the draw repeatable, or leave it out for a random draw.

    Raises:
        ValueError: If the seed is out of range.

    >>> import threetwofive as ttf
    >>> draw = ttf.draw_for_dealer(seed=7)
    >>> draw.cards, draw.dealer
    ({Seat.A: 2, Seat.B: 5, Seat.C: 3}, Seat.A)
    """
    cards = shuffled((2, 3, 5), "dealer", seed_or_entropy(seed))
    return DealerDraw(dict(zip(SEATS, cards, strict=True)))


def advance(state: State, /, *, seed: SupportsIndex | None = None) -> State:
    """Return the state after the pending deal or draw, or the same state if none is pending.

    Call it after every move. To pause between rounds, wait before you do.

    Args:
        state: The game.
        seed: Pass the same one all game to make the game repeatable.
            Leave it out for real games, since a player can work out a small seed from their hand.

    Raises:
        ValueError: If the seed is out of range.

    >>> import threetwofive as ttf
    >>> ttf.advance(ttf.new_game(), seed=7)
    <State: round 1, revision 1, NamingTrump, B to move>
    """
    instance(state, State, "state")
    if seed is not None:
        checked_seed(seed)
    return after(state, action) if (action := seeded_action(state, seed)) else state


def seeded_action(state: State, seed: SupportsIndex | None) -> Chance | None:
    """Return the pending deal or draw that `seed` gives, or `None` if none is pending."""
    round_ = state._round
    if isinstance(phase := round_.pause, Dealing):
        return deal_of(shuffled(DECK, "deal", seed_or_entropy(seed), round_.number))
    if isinstance(phase, Drawing):
        numbers = seed_or_entropy(seed), round_.number, round_.exchanged + 1
        # If the position mattered, whoever knows the seed could choose the card.
        return Draw(shuffled(state.hand_of(phase.debtor), "fan", *numbers)[0])
    return None
