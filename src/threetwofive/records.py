"""Save and load games. A record lists a game's actions, and loading replays them."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from ._game.state import State
from ._json.games import game_in, record_in, write_game
from ._json.layout import FORMAT, VERSION, Record
from ._json.parsing import checked_meta, expect, load_json
from ._json.reading import under
from ._json.schemas import record_schema
from ._model.errors import ParseError, show

__all__ = ["dumps", "loads", "meta_of", "schema"]


def dumps(state: State, /, *, meta: Mapping[str, Any] | None = None) -> str:
    """Return the game as JSON text. The text shows every hand.

    Args:
        state: The game.
        meta: A JSON object to save with the game, such as the players' names. `meta_of` reads it
            back, with any tuples as lists.

    Raises:
        TypeError: If `meta` holds a type that JSON lacks, or a key that is not a string.
        ValueError: If `meta` breaks one of its other limits.

    >>> import threetwofive as ttf
    >>> from threetwofive import records
    >>> print(records.dumps(ttf.new_game(), meta={"place": "Lahore"}))
    {
     "format": "threetwofive",
     "version": 3,
     "meta": {
      "place": "Lahore"
     },
     "rules": {
      "rounds": 3,
    ...
    """
    game = write_game(state)
    notes = {} if meta is None else _meta_to_write(meta)
    fields = {"format": FORMAT, "version": VERSION} | ({"meta": notes} if notes else {}) | game
    return json.dumps(fields, indent=1) + "\n"


def loads(data: str | bytes) -> State:
    """Return the game that a record holds, by replaying it.

    Args:
        data: A record from this release or an earlier one, as text or bytes.

    Raises:
        ParseError: If the record is malformed or holds an illegal action.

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
    return game_in(record)


def meta_of(data: str | bytes) -> dict[str, Any]:
    """Return the `meta` that a record was saved with, or `{}` if it has none.

    This does not replay the game, so it is fast enough for listing many saves.

    Args:
        data: A record, as for `loads`.

    Raises:
        ParseError: If the record is malformed.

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


def _meta_to_write(meta: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(meta, Mapping):
        raise TypeError(f"meta must be a mapping, not {show(meta)}")
    try:
        return checked_meta(meta)
    except ParseError as error:
        raise ValueError(str(error)) from None


def _read(data: str | bytes) -> tuple[Record, dict[str, Any]]:
    fields = expect(load_json(data), dict)
    record = record_in(fields)
    return record, checked_meta(under("meta", partial(expect, kind=dict), fields.get("meta", {})))
