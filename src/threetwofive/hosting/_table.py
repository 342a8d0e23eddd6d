"""A table, and what anyone may ask of it without changing anything."""

from collections.abc import Mapping
from typing import Any, SupportsIndex, final

import attrs

from .._game.state import State
from .._game.views import view_for
from .._model.checks import instance, integer, seconds
from .._model.events import Event
from .._model.notices import Notice
from .._model.requests import Proposal
from .._model.seats import Seat, by_seat
from .._model.updates import Player, Update
from .._model.view import View, check_viewer
from ..words import Narrator
from . import _clock as clock
from ._consent import pending
from ._requests import offered
from ._room import Room


@final
@attrs.frozen(repr=False, match_args=False)
class Table:
    """A game with its players, at one moment. Get one from `hosting.start` or `hosting.loads`.

    A table holds every hand and the secret seed, so keep it on the server, and send each player
    their `Table.update`. Every attribute but `state` is safe for anyone to see. Seats are listed
    in seat order.
    """

    # Pretty-printers such as Rich's ignore `__repr__`, so `repr=False` keeps the secrets from them.
    _room: Room = attrs.field(repr=False)

    @property
    def state(self) -> State:
        """The game, with every hand."""
        return self._room.state

    @property
    def players(self) -> Mapping[Seat, Player]:
        """Who sits in each seat. A person who has left is still listed."""
        return self._room.players

    @property
    def turn_seconds(self) -> float | None:
        """How long a person has for a move, or `None` if there is no clock."""
        return self._room.turn_seconds

    @property
    def version(self) -> int:
        """A number that rises with every change, even an undo. Use it for a conditional write."""
        return self._room.table_version

    @property
    def stamp(self) -> str:
        """Up to 16 ASCII letters and digits, which a player sends back with a move or a request."""
        return f"{self._room.id}{self.version:x}"

    @property
    def away(self) -> tuple[Seat, ...]:
        """The people whom a bot moves for until they return."""
        return self._room.away

    @property
    def present(self) -> tuple[Seat, ...]:
        """The people who have not left and are not away."""
        return self._room.present

    @property
    def awaited(self) -> tuple[Seat, ...]:
        """The people whom the clock waits to hear from, at a new table or after a pause."""
        return self._room.awaited

    @property
    def proposal(self) -> Proposal | None:
        """The proposal that is waiting for answers, if there is one."""
        return pending(self._room)

    @property
    def is_closed(self) -> bool:
        """Whether `hosting.close` has made the result final."""
        return self._room.is_closed

    @property
    def deadline(self) -> float | None:
        """When the time for a move or a roll call runs out, or `None` if no clock is running."""
        return clock.deadline(self._room)

    @property
    def due(self) -> float | None:
        """The time at which `hosting.tick` next has something to do, or `None` if it has nothing.

        A deal or a bot's move is due at once. A warning is due before the `deadline`, and a
        proposal can lapse even after the end of the game.
        """
        return clock.due(self._room)

    def update(self, seat: Seat | None, /, *, now: float, since: SupportsIndex = 0) -> Update:
        """Return the message for one player's screen. `wire.to_json` writes it as JSON.

        Args:
            seat: Whom it is for, or `None` for a spectator. Someone who has left is a spectator.
            now: The time in seconds.
            since: The `Update.version` that this player last received.

        Raises:
            ValueError: If `now` is not finite, or `since` is not from 0 to the table's version.

        >>> import threetwofive as ttf
        >>> from threetwofive import hosting
        >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
        >>> hosting.start(ttf.Rules(), players, now=0).update(ttf.Seat.A, now=0).requests
        (Request.STOP, Request.LEAVE, Request.RETURN, Request.ROLL_CALL)
        """
        return Update(
            version=self.version,
            stamp=self.stamp,
            view=self.view(seat),
            news=self.news(seat, since=since),
            players=self.players,
            away=self.away,
            awaited=self.awaited,
            proposal=self.proposal,
            requests=offered(self._room, seat),
            seconds_left=clock.seconds_left(self._room, seconds(now, "now")),
            is_closed=self.is_closed,
        )

    def view(self, seat: Seat | None) -> View:
        """Return what a player may know of the game. Someone who has left gets a spectator's view.

        Args:
            seat: Who is looking, or `None` for a spectator.

        >>> import threetwofive as ttf
        >>> from threetwofive import hosting
        >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
        >>> table = hosting.tick(hosting.start(ttf.Rules(), players, now=0, seed=7), now=0)
        >>> print(*table.view(ttf.Seat.A).hand)
        AS QS QH AD JD 9D 8D AC QC 10C
        """
        return view_for(self.state, self._viewer(seat))

    def news(self, seat: Seat | None, *, since: SupportsIndex = 0) -> tuple[Event | Notice, ...]:
        """Return what has happened, in order, as a player may know it.

        Moves that were undone are left out, and only the latest 1,000 notices are kept.

        Args:
            seat: Whose news it is, or `None` for a spectator. Someone who has left is a spectator.
            since: Return only what happened after this `version`.

        Raises:
            ValueError: Unless `since` is from 0 to the table's version.

        >>> import threetwofive as ttf
        >>> from threetwofive import hosting
        >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
        >>> table = hosting.tick(hosting.start(ttf.Rules(), players, now=0, seed=7), now=0)
        >>> move = ttf.NameTrump(ttf.Seat.B, ttf.Suit.HEARTS)
        >>> later = hosting.apply(table, move, seat=ttf.Seat.B, stamp=table.stamp, now=5)
        >>> later.news(None, since=table.version)
        (TrumpNamed(revision=2, seat=Seat.B, suit=Suit.HEARTS, shown=()),)
        """
        return self._room.journal.news(self._viewer(seat), integer(since, "since", 0, self.version))

    def narrator(self, seat: Seat | None, *, language: str = "en") -> Narrator:
        """Return a narrator that knows the players' names, and which seat a bot has taken over.

        Args:
            seat: Who will read it, or `None` for a spectator. Someone who has left is a spectator.
            language: One of `words.LANGUAGES`.

        Raises:
            ValueError: If the language is unknown.

        >>> import threetwofive as ttf
        >>> from threetwofive import hosting
        >>> players = dict(zip(ttf.Seat, map(hosting.Player, ["Asha", "Bilal", "Chitra"])))
        >>> table = hosting.tick(hosting.start(ttf.Rules(), players, now=0, seed=7), now=0)
        >>> table.narrator(ttf.Seat.A).prompt(table.view(ttf.Seat.A))
        'Bilal is to name trump.'
        """
        names = by_seat(lambda one: self.players[one].name)
        left = self._room.journal.first_resignation
        if left and self.state.is_over and self.state.revision == left.revision + 1:
            left = None  # The game ended before any bot could take over.
        return Narrator(language=language, names=names, you=self._viewer(seat), stand_in=left)

    def _viewer(self, seat: Seat | None) -> Seat | None:
        check_viewer(seat)
        return None if seat in self.state.resigned else seat

    def __repr__(self) -> str:
        return f"<Table: version {self.version}, {self.state!r}>"

    def _repr_pretty_(self, printer: Any, _: bool) -> None:  # noqa: ANN401 - their own printers
        """Keep IPython and Hypothesis, which would list every field, to the repr."""
        printer.text(repr(self))


def room_of(table: Table) -> Room:
    """Return what is inside a table, or raise `TypeError` if it is not one."""
    return instance(table, Table, "table")._room
