"""What all bots share: their type, their legal moves, and their random numbers."""

from collections.abc import Callable
from typing import TypeAlias

from .._game.legality import legal_moves
from .._game.shuffle import derive
from .._inference import check_possible
from .._inference.evidence import played_cards
from .._model.actions import Move
from .._model.cardsets import card_set
from .._model.illegal_actions import awaited
from .._model.view import View

Bot: TypeAlias = Callable[[View], Move]


def choices(view: View) -> tuple[Move, ...]:
    """Return the legal moves, or raise `ValueError` if there are none or the view is impossible."""
    if moves := legal_moves(check_possible(view)):
        return moves
    raise ValueError(
        f"{view.seat or 'a spectator'} has no move to make: {awaited(view.phase, view.turn)}"
    )


def luck(label: str, seed: int, view: View) -> int:
    """Return a random number that depends only on the kind of bot, its seed and the view."""
    hand, played = card_set(view.hand), played_cards(view)
    return derive(label, seed, view.round_number, view.revision, hand, played)
