"""A table and its players, and what anyone may ask of them without changing anything."""

from collections.abc import Mapping
from typing import Any, SupportsIndex, final, get_args

import attrs

from .._game.state import State
from .._game.views import view_for
from .._model.checks import instance, integer, is_a
from .._model.errors import show
from .._model.events import Event
from .._model.notices import Notice, Proposal, Request
from .._model.seats import SEATS, Seat, by_seat
from .._model.view import View, check_viewer
from ..bots._levels import Level
from ..words import Narrator
from ._journal import Journal

LONGEST_NAME = 1_000
TIMEOUTS_UNTIL_AWAY = 2


@final
@attrs.frozen
class Player:
    """A person or a bot in a seat.

    Attributes:
        name: What the narrator calls the seat. Any text of up to 1,000 characters is safe.
        bot: The bot's level, as for `bots.level`, or `None` for a person.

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


@attrs.frozen
class Vote:
    """The open proposal. Whom it waits for depends on who is present, so that is not stored."""

    request: Request
    seat: Seat
    agreed: tuple[Seat, ...]


@final
@attrs.frozen(kw_only=True, repr=False, match_args=False)
class Table:
    """A game with its players, at one moment. Get one from `hosting.start` or `hosting.loads`.

    A table holds every hand and the secret seed, so keep it on the server. Send each player their
    `view`, their `news` and the `stamp`. Every attribute but `state` is safe for anyone to see.

    Attributes:
        players: Who sat down in each seat. A person who has left is still listed.
        turn_seconds: How long a person has for a move, or `None` if there is no clock.
        version: A number that rises with every change, even an undo. Use it for a conditional
            write, and as the `since` of the next call to `news`.
    """

    players: Mapping[Seat, Player]
    turn_seconds: float | None
    version: int
    # Pretty-printers such as Rich's ignore `__repr__`, so `repr=False` keeps the secrets from them.
    _journal: Journal = attrs.field(repr=False)
    _seed: int = attrs.field(repr=False)
    # The start of every stamp, which tells this table from others.
    _id: str
    # How many times in a row each seat has timed out.
    _timeouts: Mapping[Seat, int]
    _vote: Vote | None = None
    # A stamp is stale if it is older than one of these versions, depending on the request.
    _last_step: int
    _last_move_sent: int
    _last_proposal: int
    # The time of the last step, and the time from which the turn is counted. They differ only
    # after the host's clock has gone backwards, which must not cut that turn short.
    _stepped_at: float
    _turn_began_at: float

    @property
    def state(self) -> State:
        """The game, with every hand."""
        return self._journal.state

    @property
    def stamp(self) -> str:
        """Up to 16 ASCII letters and digits, which a player sends back with a move or a request."""
        return f"{self._id}{self.version:x}"

    @property
    def away(self) -> tuple[Seat, ...]:
        """The people whom a bot moves for until they return, in seat order."""
        return tuple([seat for seat in self._seated if self._timeouts[seat] == TIMEOUTS_UNTIL_AWAY])

    @property
    def present(self) -> tuple[Seat, ...]:
        """The people who have not left and are not away, in seat order."""
        return tuple([seat for seat in self._seated if self._timeouts[seat] < TIMEOUTS_UNTIL_AWAY])

    @property
    def proposal(self) -> Proposal | None:
        """The proposal that is waiting for answers, if there is one."""
        if (vote := self._vote) is None:
            return None
        return Proposal(vote.request, vote.seat, [s for s in self.present if s not in vote.agreed])

    @property
    def due(self) -> float | None:
        """The time at which `hosting.tick` next has something to do, or `None` if it has nothing.

        A deal or a bot's move is due at once. While the seat to move is `present`, this is when
        its time runs out.
        """
        present = self.present
        if self.state.is_over or (self._has_people and not present):
            return None
        if self.state.turn not in present:
            return self._stepped_at
        if self.turn_seconds is None or len(present) == 1:
            return None
        return self._turn_began_at + self.turn_seconds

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
        >>> for item in hosting.tick(table, now=120).news(None, since=table.version):
        ...     print(table.narrator(None).event(item))
        B ran out of time, so a bot makes this move.
        B names spades as trump.
        """
        return self._journal.news(self._viewer(seat), integer(since, "since", 0, self.version))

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
        names, left = by_seat(lambda one: self.players[one].name), self._journal.first_resignation
        if left and self.state.is_over and self.state.revision == left.revision + 1:
            left = None  # The game ended before any bot could take over.
        return Narrator(language=language, names=names, you=self._viewer(seat), stand_in=left)

    @property
    def _has_people(self) -> bool:
        return any(player.bot is None for player in self.players.values())

    @property
    def _seated(self) -> list[Seat]:
        """The people who have not left."""
        left = self.state.resigned
        return [seat for seat in SEATS if self.players[seat].bot is None and seat not in left]

    def _viewer(self, seat: Seat | None) -> Seat | None:
        check_viewer(seat)
        return None if seat in self.state.resigned else seat

    def __repr__(self) -> str:
        return f"<Table: version {self.version}, {self.state!r}>"

    def _repr_pretty_(self, printer: Any, _: bool) -> None:  # noqa: ANN401 - their own printers
        """Keep IPython and Hypothesis, which would list every field, to the repr."""
        printer.text(repr(self))


def checked_table(table: Table) -> Table:
    """Return `table`, or raise `TypeError` if it is not one."""
    return instance(table, Table, "table")
