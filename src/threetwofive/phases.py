"""The phases of a game. They hold only public facts, so anyone may see them.

Match on `state.phase` or `view.phase`, and a type checker will tell you if you miss one.
"""

from ._model.phases import (
    Dealing,
    Drawing,
    Finished,
    GivingBack,
    NamingTrump,
    Phase,
    Playing,
    Pulling,
    Settling,
)

__all__ = [
    "Dealing",
    "Drawing",
    "Finished",
    "GivingBack",
    "NamingTrump",
    "Phase",
    "Playing",
    "Pulling",
    "Settling",
]
