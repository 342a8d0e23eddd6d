"""The players at a `hosting.Table`, and the one message that each of them is sent."""

from collections.abc import Mapping
from typing import Literal, TypeAlias, final, get_args

import attrs

from .checks import Within, is_a
from .errors import show
from .events import Event
from .notices import Notice
from .requests import Proposal, Request
from .seats import Seat
from .view import View

Level: TypeAlias = Literal["easy", "medium", "hard"]

LONGEST_NAME = 1_000


@final
@attrs.frozen
class Player:
    """A person or a bot in a seat.

    Attributes:
        name: What the narrator calls the seat. Any text of up to 1,000 characters is safe.
        bot: The bot's level, or `None` for a person.

    Raises:
        ValueError: If the name is too long, or there is no such level.
    """

    name: str = attrs.field(validator=is_a(str))
    bot: Level | None = attrs.field(default=None, kw_only=True, validator=is_a(str, or_none=True))

    def __attrs_post_init__(self) -> None:
        if len(self.name) > LONGEST_NAME:
            raise ValueError(f"name must have at most {LONGEST_NAME:,} characters")
        if self.bot not in (None, *get_args(Level)):
            raise ValueError(f"bot must be 'easy', 'medium', 'hard' or None, not {show(self.bot)}")


@final
@attrs.frozen(kw_only=True, match_args=False)
class Update:
    """All that one seat may know of a table, and all that its screen needs.

    Get one from `Table.update` or `wire.update_from_json`.

    Attributes:
        version: The table's version. Ask for the next update with this as `since`.
        stamp: What to send back with a move or a request.
        view: The game, as this seat may know it.
        news: What has happened since the version that was asked for, in order.
        players: Who sits in each seat. A person who has left is still listed.
        away: The people whom a bot moves for until they return.
        awaited: The people whom the clock waits to hear from.
        proposal: The proposal that is waiting for answers, or `None`.
        requests: What this seat may ask for now, besides a move.
        seconds_left: The time left to move, or to answer a roll call if anyone is awaited. It is
            `None` while no clock is running.
        is_closed: Whether the host has made the result final.
    """

    version: int = attrs.field(validator=Within(0))
    stamp: str
    view: View
    news: tuple[Event | Notice, ...]
    players: Mapping[Seat, Player]
    away: tuple[Seat, ...]
    awaited: tuple[Seat, ...]
    proposal: Proposal | None
    requests: tuple[Request, ...]
    seconds_left: float | None
    is_closed: bool
