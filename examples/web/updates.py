"""The message that a seat gets after each change: its `Update`, and what only this page needs."""

import attrs

from threetwofive import Seat, hosting, wire
from threetwofive.words import Narrator

from .languages import aloud
from .lobby import house_rules
from .room import Room

# How many items of news a newcomer gets: enough for about three rounds.
BACKLOG = 160


def message(update: hosting.Update, since: int, narrator: Narrator) -> dict[str, object]:
    """Return an update that has the news after version `since`, worded for eye and ear."""
    if not since:
        update = attrs.evolve(update, news=update.news[-BACKLOG:])
    written, speaker = wire.to_json(update, narrator=narrator), aloud(narrator)
    for data, item in zip(written["news"], update.news, strict=True):
        data["spoken"] = speaker.event(item)
    spoken = wire.to_json(update.view, narrator=speaker)["words"]
    return written | {"since": since, "spoken": spoken}


def introduction(room: Room, seat: Seat | None, narrator: Narrator) -> dict[str, object]:
    """Return the facts that seldom change, and so are not in every update."""
    rules = room.table.state.rules
    return {
        "seat": seat.value if seat else None,
        "turn_seconds": room.table.turn_seconds,
        "how_to_play": narrator.rules(rules),
        "house_rules": house_rules(rules, narrator),
        "allows_hints": room.allows_hints,
    }
