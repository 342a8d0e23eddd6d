"""A table as JSON text: its game's record, and the facts of the room."""

import copyreg
import json
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import attrs

from .._json.games import check_format, game_in, record_in, write_game
from .._json.parsing import expect, load_json
from .._json.reading import STRICT, check_keys, list_of, required, whole_number
from .._json.writing import write_counts, write_fields
from .._model.actions import Resign
from .._model.errors import ParseError
from .._model.notices import Notice, Proposal
from .._model.seats import SEATS, Seat, by_seat
from ._clock import ID_DIGITS, checked_turn, seconds
from ._consent import concluded
from ._journal import MOST_NOTICES, Journal
from ._table import TIMEOUTS_UNTIL_AWAY, Player, Table, Vote, checked_table

T = TypeVar("T")

FORMAT, VERSION = "threetwofive-table", 1
_SEED_DIGITS = 64
# The fields of a `Table` that are saved as they are, under their own names.
_LASTS = "last_step", "last_move_sent", "last_proposal"
_TIMES = "stepped_at", "turn_began_at"
_KEYS = [
    *("format", "version", "id", "seed", "players", "turn_seconds", "table_version", "timeouts"),
    *("proposal", *_LASTS, *_TIMES, "notices", "action_versions", "game"),
]


def dumps(table: Table, /) -> str:
    """Return the table as JSON text. It holds every hand and the seed, so keep it from players.

    Args:
        table: The table to save, at any moment of its game.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> hosting.dumps(hosting.start(ttf.Rules(), players, now=0))
    '{"format":"threetwofive-table","version":1,...'
    """
    journal, vote = checked_table(table)._journal, table._vote
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "id": table._id,
        "seed": f"{table._seed:0{_SEED_DIGITS}x}",
        "players": {str(seat): attrs.asdict(player) for seat, player in table.players.items()},
        "turn_seconds": table.turn_seconds,
        "table_version": table.version,
        "timeouts": write_counts(table._timeouts),
        "proposal": vote and write_fields(_waiting_for_anyone(vote)),
        **{key: getattr(table, f"_{key}") for key in (*_LASTS, *_TIMES)},
        "notices": [{"at": at, "notice": write_fields(notice)} for at, notice in journal.notices],
        "action_versions": journal.versions_in_order(),
        "game": write_game(table.state),
    }
    return json.dumps(fields, separators=(",", ":"))


def loads(data: str | bytes) -> Table:
    """Return the table that `dumps` saved. If the host was down since, call `restart_clock` next.

    Args:
        data: A table saved by this release or an earlier one, of up to 16 MiB.

    Raises:
        ParseError: If the save is damaged, cut short or too large, or is from a newer release.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> hosting.loads(hosting.dumps(hosting.start(ttf.Rules(), players, now=0)))
    <Table: version 0, <State: round 1, revision 0, Dealing>>
    """
    fields = expect(load_json(data, "table"), dict)
    check_format(fields, FORMAT, VERSION)
    read = partial(_read, check_keys(fields, _KEYS))
    latest = read("table_version", partial(whole_number, low=0))
    version = partial(whole_number, low=0, high=latest)
    state = read("game", lambda game: game_in(record_in(game)))
    versions = read("action_versions", partial(list_of, version))
    notices = read("notices", partial(list_of, partial(_dated_notice, version)))
    if len(versions) != state.revision or versions != sorted(versions):
        raise ParseError("expected one version for each action, in order.", ["action_versions"])
    if len(notices) > MOST_NOTICES or notices != sorted(notices, key=lambda pair: pair[0]):
        raise ParseError(f"expected at most {MOST_NOTICES:,} notices, in order.", ["notices"])
    table = Table(
        players=read("players", partial(_each_seat, _player)),
        turn_seconds=read("turn_seconds", _turn),
        version=latest,
        journal=Journal.of(state, versions, notices),
        seed=int(read("seed", partial(_hex, _SEED_DIGITS)), 16),
        id=read("id", partial(_hex, ID_DIGITS)),
        timeouts=read("timeouts", partial(_each_seat, _timeouts)),
        vote=read("proposal", _vote),
        **{key: read(key, version) for key in _LASTS},
        **{key: read(key, _time) for key in _TIMES},
    )
    steps = [at for at, one in zip(versions, state.history, strict=True) if type(one) is not Resign]
    if steps and table._last_step < steps[-1]:
        raise ParseError("this is older than the last move.", ["last_step"])
    if concluded(table, 0) is not table:
        raise ParseError("the players or the proposal do not fit the game.")
    return table


def _waiting_for_anyone(vote: Vote) -> Proposal:
    """Return a proposal that lists every seat that has not agreed, whether present or not."""
    return Proposal(vote.request, vote.seat, [seat for seat in SEATS if seat not in vote.agreed])


def _vote(data: object) -> Vote | None:
    if data is None:
        return None
    saved: Proposal = STRICT.read(Proposal, data)
    if saved.seat in saved.waiting_for:
        raise ParseError("a proposal cannot wait for its own proposer.")
    return Vote(saved.request, saved.seat, tuple(s for s in SEATS if s not in saved.waiting_for))


def _read(fields: dict[str, object], key: str, read: Callable[[Any], T]) -> Any:  # noqa: ANN401
    """Read a key. A value that fails one of the checks on arguments is damage too."""
    try:
        return required(fields, key, read)
    except ParseError:
        raise
    except (TypeError, ValueError) as error:
        raise ParseError(f"{error}.", [key]) from None


def _each_seat(read: Callable[[object], T], data: object) -> Mapping[Seat, T]:
    fields = check_keys(data, [str(seat) for seat in SEATS])
    return by_seat(lambda seat: _read(fields, str(seat), read))


def _player(data: object) -> Player:
    fields = check_keys(data, ["name", "bot"])
    name, bot = (required(fields, key, lambda value: value) for key in ("name", "bot"))
    return Player(name, bot=bot)


def _time(data: object) -> float:
    return seconds(STRICT.read(float, data), "the time")


def _turn(data: object) -> float | None:
    return None if data is None else checked_turn(_time(data))


def _timeouts(data: object) -> int:
    return whole_number(data, 0, TIMEOUTS_UNTIL_AWAY)


def _dated_notice(version: Callable[[object], int], data: object) -> tuple[int, Notice]:
    fields = check_keys(data, ["at", "notice"])
    return required(fields, "at", version), required(fields, "notice", partial(STRICT.read, Notice))


def _hex(digits: int, data: object) -> str:
    # The value is not quoted, because a nearly correct seed could end up in a log.
    if not (isinstance(data, str) and re.fullmatch(f"[0-9a-f]{{{digits}}}", data)):
        raise ParseError(f"expected {digits} hex digits.")
    return data


# Pickling the linked lists in a table would overflow the stack, so pickle its save.
copyreg.pickle(Table, lambda table: (loads, (dumps(table),)))
