"""Saving and loading. A record lists a game's actions, so one that loads is a legal game."""

import json
from functools import partial
from typing import Any

from ._formats.json_text import expect, load_json
from ._formats.layout import FORMAT, VERSION, Record
from ._formats.parsing import parse_action
from ._formats.reading import STRICT, one_of, required, under, whole_number
from ._formats.schemas import record_schema
from ._formats.writing import write_object
from ._game.engine import apply
from ._game.history import rewind
from ._game.starting import begin
from ._game.state import State
from ._model.errors import ParseError
from ._model.refusals import IllegalActionError

__all__ = ["dumps", "loads", "schema"]


def dumps(state: State, /) -> str:
    """Return the game as JSON text. It holds every hand, so keep it on the server.

    >>> state = advance(new_game(), seed=7)
    >>> records.loads(records.dumps(state)) == state
    True
    """
    first = rewind(state, 0)
    dealer = first.results[0].dealer if first.results else first.dealer
    actions = tuple(map(str, state.history))
    record = Record(FORMAT, VERSION, first.rules, dealer, first.results, actions)
    return json.dumps(write_object(record), indent=1) + "\n"


def loads(data: str | bytes) -> State:
    """Return the game that a record holds, by replaying it.

    Args:
        data: A record from this release or any earlier one, of at most 16 MiB. Bytes may be
            UTF-8 or UTF-16, with or without a byte-order mark.

    Raises:
        ParseError: If anything is wrong with it, an illegal action included.

    >>> records.loads('{"format": "threetwofive", "version": 1, "rules": {"rounds": 0}}')
    Traceback (most recent call last):
    threetwofive.ParseError: rules.rounds: expected at least 1, not 0.
    """
    fields = expect(load_json(data), dict)
    # The header comes first, since a newer record may differ in any other way.
    required(fields, "format", partial(one_of, {FORMAT: FORMAT}))
    required(fields, "version", _check_version)
    record: Record = STRICT.read(Record, fields)
    return under("actions", partial(_replay, _start(record)), record.actions)


def schema() -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of a record. Only `loads` checks that its game is legal."""
    return record_schema()


def _check_version(data: object) -> None:
    if (version := whole_number(data, low=1)) > VERSION:
        raise ParseError(
            f"version {version} is newer than this release reads ({VERSION}); upgrade threetwofive."
        )


def _start(record: Record) -> State:
    if record.results and (dealer := record.results[0].dealer) is not record.dealer:
        raise ParseError(f"the results say that {dealer} dealt round 1.", ["dealer"])
    try:
        return begin(record.rules, record.dealer, record.results)
    except ValueError as error:
        raise ParseError(f"{error}.", ["results"]) from None


def _replay(state: State, actions: tuple[str, ...]) -> State:
    for index, text in enumerate(actions):
        try:
            state = apply(state, under(index, parse_action, text))
        except IllegalActionError as refusal:
            raise ParseError(str(refusal), [index]) from None
    return state
