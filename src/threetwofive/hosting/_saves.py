"""A table as JSON text: its game's record, its journal, and each other field of its room."""

import copyreg
import json
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import attrs

from .._json.games import check_format, game_in, record_in, write_game
from .._json.parsing import expect, load_json
from .._json.reading import STRICT, check_keys, list_of, required, whole_number
from .._json.writing import write_as, write_fields
from .._model.actions import Resign
from .._model.checks import seconds
from .._model.errors import ParseError
from .._model.notices import Notice
from .._model.seats import Seat
from ._consent import can_stand, pending
from ._format_1 import upgraded
from ._host import ID_DIGITS, checked_turn, checked_without
from ._journal import MOST_NOTICES, Journal
from ._room import TIMEOUTS_UNTIL_AWAY, Room
from ._table import Table, room_of

FORMAT, VERSION = "threetwofive-table", 2
_SEED_DIGITS = 64
_FIELDS = [field for field in attrs.fields(Room) if field.name not in ("seed", "journal")]
_KEYS = [
    *("format", "version", "seed", *(field.name for field in _FIELDS)),
    *("notices", "action_versions", "sent", "game"),
]


def dumps(table: Table, /) -> str:
    """Return the table as JSON text. It holds every hand and the seed.

    Args:
        table: The table to save, at any moment of its game.

    >>> import threetwofive as ttf
    >>> from threetwofive import hosting
    >>> players = {seat: hosting.Player(str(seat)) for seat in ttf.Seat}
    >>> hosting.dumps(hosting.start(ttf.Rules(), players, now=0))
    '{"format":"threetwofive-table","version":2,...'
    """
    room = room_of(table)
    actions = room.journal.in_order()
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "seed": f"{room.seed:0{_SEED_DIGITS}x}",
        **{field.name: write_as(field.type, getattr(room, field.name)) for field in _FIELDS},
        "notices": [{"at": at, "notice": write_fields(one)} for at, one in room.journal.notices],
        "action_versions": [version for version, _ in actions],
        "sent": [place for place, (_, is_sent) in enumerate(actions) if is_sent],
        "game": write_game(room.state),
    }
    return json.dumps(fields, separators=(",", ":"))


def loads(data: str | bytes) -> Table:
    """Return the table that `dumps` saved.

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
    is_old = check_keys(fields, _KEYS)["version"] == 1
    latest = required(fields, "table_version", partial(whole_number, low=0))
    room = Room(
        seed=int(required(fields, "seed", partial(_hex, _SEED_DIGITS)), 16),
        journal=_journal({"sent": []} | fields if is_old else fields, latest),
        **{
            field.name: required(fields, field.name, partial(_field, field, latest))
            for field in _FIELDS
            if not is_old or field.default is attrs.NOTHING
        },
    )
    _check_fit(room)
    return Table(upgraded(room) if is_old else room)


def _journal(fields: Mapping[str, object], latest: int) -> Journal:
    version = partial(whole_number, low=0, high=latest)
    state = required(fields, "game", lambda game: game_in(record_in(game)))
    versions = required(fields, "action_versions", partial(list_of, version))
    if len(versions) != state.revision or versions != sorted(versions):
        raise ParseError("expected one version for each action, in order.", ["action_versions"])
    notices = required(fields, "notices", partial(list_of, partial(_dated_notice, version)))
    if len(notices) > MOST_NOTICES or notices != sorted(notices, key=lambda pair: pair[0]):
        raise ParseError(f"expected at most {MOST_NOTICES:,} notices, in order.", ["notices"])
    place = partial(whole_number, low=0, high=state.revision - 1)
    sent = set(required(fields, "sent", partial(list_of, place)))
    return Journal.of(state, versions, sent, notices)


def _dated_notice(version: Callable[[object], int], data: object) -> tuple[int, Notice]:
    fields = check_keys(data, ["at", "notice"])
    return required(fields, "at", version), required(fields, "notice", partial(STRICT.read, Notice))


def _field(field: "attrs.Attribute[Any]", latest: int, data: object) -> Any:  # noqa: ANN401
    """Read a field of a room. A value that would be a wrong argument to `start` is damage too."""
    if field.name == "id":
        return _hex(ID_DIGITS, data)
    value = STRICT.read(field.type, data)
    if field.type in (int, Mapping[Seat, int]):  # Each is a version, or else a count of timeouts.
        most = TIMEOUTS_UNTIL_AWAY if field.name == "timeouts" else latest
        for number in [value] if field.type is int else value.values():
            whole_number(number, 0, most)
    try:
        if field.name == "without":
            return checked_without(value)
        if field.name == "turn_seconds":
            return checked_turn(value)
        return seconds(value, "the time") if isinstance(value, float) else value
    except ValueError as error:
        raise ParseError(f"{error}.") from None


def _hex(digits: int, data: object) -> str:
    # The value is not quoted, because a nearly correct seed could end up in a log.
    if not (isinstance(data, str) and re.fullmatch(f"[0-9a-f]{{{digits}}}", data)):
        raise ParseError(f"expected {digits} hex digits.")
    return data


def _check_fit(room: Room) -> None:
    """Check that the fields agree with each other, as they do after every change."""
    actions = zip(room.journal.in_order(), room.state.history, strict=True)
    if any(at > room.last_step for (at, _), action in actions if type(action) is not Resign):
        raise ParseError("this is older than the last move.", ["last_step"])
    if proposal := pending(room):
        fits = proposal.waiting_for and proposal.seat not in proposal.waiting_for
        if room.is_closed or not (fits and can_stand(room, proposal)):
            raise ParseError("this does not fit the game and its players.", ["proposal"])
    elif room.proposed_at is not None:
        raise ParseError("no proposal is open.", ["proposed_at"])
    if room.roll_called_by and not room.awaited:
        raise ParseError("nobody is awaited.", ["roll_called_by"])
    if (room.is_closed or room.is_deserted) and not room.state.is_over:
        raise ParseError("the game goes on, but the table is closed or everyone has left.")


# Pickling the linked lists in a table would overflow the stack, so pickle its save.
copyreg.pickle(Table, lambda table: (loads, (dumps(table),)))
