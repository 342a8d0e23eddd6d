"""What every bot does with its view first."""

from collections.abc import Callable
from typing import TypeAlias

from .._game.legality import legal_moves
from .._game.shuffle import derive
from .._inference.checking import check_possible
from .._inference.tracking import played_and_voids
from .._model.actions import Move
from .._model.cardsets import CardSet, card_set
from .._model.refusals import awaited
from .._model.view import View

Bot: TypeAlias = Callable[[View], Move]


def choices(view: View) -> tuple[Move, ...]:
    """Return the legal moves of a seat that must have some, in a view that must be possible."""
    if moves := legal_moves(check_possible(view)):
        return moves
    raise ValueError(
        f"{view.seat or 'a spectator'} has no move to make: {awaited(view.phase, view.turn)}"
    )


def played(view: View) -> CardSet:
    """Return the cards played this round, those on the table included."""
    return sum(played_and_voids(view)[0])


def luck(label: str, seed: int, view: View) -> int:
    """Return a random number that only the bot's kind, its seed and the view decide."""
    return derive(label, seed, view.round_number, view.revision, card_set(view.hand), played(view))
