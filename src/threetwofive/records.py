"""Saving and loading. A record lists a game's actions, so one that loads is a legal game."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from ._game.history import rewind
from ._game.state import State
from ._json.json_text import expect, load_json
from ._json.layout import FORMAT, LATER_RULES, LATER_VALUES, VERSION, Record
from ._json.meta import checked_meta, meta_to_write
from ._json.reading import STRICT, one_of, required, under, whole_number
from ._json.replaying import replay_record
from ._json.schemas import record_schema
from ._json.writing import write_object
from ._model.errors import ParseError
from ._model.rules import MAX_ROUNDS

__all__ = ["dumps", "loads", "meta_of", "schema"]


def dumps(state: State, /, *, meta: Mapping[str, Any] | None = None) -> str:
    """Return the game as JSON text. It holds every hand, so keep it on the server.

    The record is of version 1, which every release opens, unless it has `meta` or a later rule.

    Args:
        state: The game.
        meta: Anything to keep with it, such as names, a date or notes: a JSON object of at most
            256 KiB, nested at most 32 deep. `meta_of` reads it back, with tuples as lists.

    Raises:
        TypeError: If `meta` holds a type that JSON lacks, or a key that is not a string.
        ValueError: If `meta` is too large or too deep, or holds NaN, an infinity, an integer
            beyond 2⁵³ − 1 or a lone surrogate.

    >>> import threetwofive as ttf
    >>> from threetwofive import records
    >>> print(records.dumps(ttf.new_game(), meta={"place": "Lahore"}))
    {
     "format": "threetwofive",
     "version": 2,
     "meta": {
      "place": "Lahore"
     },
     "rules": {
      "rounds": 3,
    ...
    """
    first = rewind(state, 0)
    notes = {} if meta is None else meta_to_write(meta)
    dealer = first.results[0].dealer if first.results else first.dealer
    actions = tuple(map(str, state.history))
    game = write_object(Record(FORMAT, VERSION, first.rules, dealer, first.results, actions))
    fields = {"format": FORMAT, "version": VERSION} | ({"meta": notes} if notes else {}) | game
    if not _later_part(fields):
        fields["version"] = 1
    return json.dumps(fields, indent=1) + "\n"


def loads(data: str | bytes) -> State:
    """Return the game that a record holds, by replaying it.

    Args:
        data: A record from this release or any earlier one, of at most 16 MiB. Bytes may be
            UTF-8 or UTF-16, with or without a byte-order mark.

    Raises:
        ParseError: If anything is wrong with it, an illegal action included.

    >>> import threetwofive as ttf
    >>> from threetwofive import records
    >>> text = records.dumps(ttf.advance(ttf.new_game(), seed=7))
    >>> records.loads(text)
    <State: round 1, revision 1, NamingTrump, B to move>
    >>> try:
    ...     records.loads(text.replace('"rounds": 3', '"rounds": 0'))
    ... except ttf.ParseError as error:
    ...     print(error)
    rules.rounds: expected at least 1, not 0.
    """
    record, _ = _read(data)
    return replay_record(record)


def meta_of(data: str | bytes) -> dict[str, Any]:
    """Return the `meta` that a record was saved with, or `{}` if it has none.

    This checks the record's shape but does not replay its game, so it suits a list of saves.

    Args:
        data: A record, as for `loads`.

    Raises:
        ParseError: Unless `data` is shaped like a record.

    >>> import threetwofive as ttf
    >>> from threetwofive import records
    >>> text = records.dumps(ttf.new_game(), meta={"names": {"A": "Asha", "B": "Bilal"}})
    >>> records.meta_of(text)
    {'names': {'A': 'Asha', 'B': 'Bilal'}}
    """
    _, meta = _read(data)
    return meta


def schema() -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of a record. Only `loads` checks that its game is legal.

    >>> from threetwofive import records
    >>> records.schema()["required"]
    ['format', 'version', 'rules', 'dealer', 'results', 'actions']
    """
    return record_schema()


def _read(data: str | bytes) -> tuple[Record, dict[str, Any]]:
    fields = expect(load_json(data), dict)
    # The header comes first, since a newer record may differ in any other way.
    required(fields, "format", partial(one_of, {FORMAT: FORMAT}))
    version = required(fields, "version", _version)
    if isinstance(sheet := fields.get("results"), list) and len(sheet) > MAX_ROUNDS:
        raise ParseError(f"no game has more than {MAX_ROUNDS:,} rounds.", ["results"])
    record = STRICT.read(Record, {key: value for key, value in fields.items() if key != "meta"})
    if version == 1 and (path := _later_part(fields)):
        raise ParseError('version 1 does not have this; set "version" to 2.', path)
    return record, checked_meta(under("meta", partial(expect, kind=dict), fields.get("meta", {})))


def _version(data: object) -> int:
    if (version := whole_number(data, low=1)) > VERSION:
        raise ParseError(
            f"version {version} is newer than this release reads ({VERSION}); upgrade threetwofive."
        )
    return version


def _later_part(fields: Mapping[str, Any]) -> list[str]:
    """Return the path to a part of a record that version 1 lacks, or `[]` if there is none."""
    for key, value in fields["rules"].items():
        if key in LATER_RULES or value in LATER_VALUES.get(key, ()):
            return ["rules", key]
    return ["meta"] if "meta" in fields else []
