"""What happened, as one seat may know it. `events_for` derives these from a state.

Every seat gets the same events, without the cards that it may not see. The events of one action
come in the order that `Event` lists.
"""

from ._model.events import (
    Dealt,
    Event,
    Extended,
    GameEnded,
    GaveBack,
    Played,
    Pulled,
    Resigned,
    RoundEnded,
    Settled,
    Stopped,
    TrickWon,
    TrumpNamed,
    Waived,
)

__all__ = [
    "Dealt",
    "Event",
    "Extended",
    "GameEnded",
    "GaveBack",
    "Played",
    "Pulled",
    "Resigned",
    "RoundEnded",
    "Settled",
    "Stopped",
    "TrickWon",
    "TrumpNamed",
    "Waived",
]
