"""The standard game as numbers: `threetwofive.rl.Encoder`, as plain functions and constants.

docs/guides/research.md describes the layout.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import threetwofive as ttf
from threetwofive import phases, rl

_ENCODER = rl.Encoder()
to_move, to_action = _ENCODER.to_move, _ENCODER.to_action

SEATS = tuple(ttf.Seat)
SUITS = tuple(ttf.Suit)
CARD_NUMBER = {card: number for number, card in enumerate(ttf.DECK)}
PHASES = (
    phases.Dealing,
    phases.Pulling,
    phases.Drawing,
    phases.GivingBack,
    phases.NamingTrump,
    phases.Playing,
    phases.Finished,
)
ACTION_COUNT = _ENCODER.num_actions
[OBSERVATION_SIZE] = _ENCODER.observation_shape
SHAPES = {name: part.shape for name, part in _ENCODER.parts(np.zeros(OBSERVATION_SIZE)).items()}


def legal_actions(at: ttf.State | ttf.View) -> list[int]:
    """Return the numbers of the legal moves, in rising order."""
    return sorted({to_action(move) for move in ttf.legal_moves(at)})


def parts(vector: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """Return the named parts of an observation. They share its memory."""
    return _ENCODER.parts(vector)


def to_vector(view: ttf.View) -> NDArray[np.int8]:
    """Return what a seat knows, as zeros and ones."""
    if view.seat is None or view.rules != _ENCODER.rules:
        raise ValueError("only a seat's view of the standard game can be encoded")
    return _ENCODER.observe(view)


def to_text(view: ttf.View) -> str:
    """Return the facts of `to_vector` as lines of text. A spectator's view will do."""
    return _ENCODER.to_text(view)
