"""A game as a record's JSON object, and back. Saved games and saved tables both hold one."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from .._game.engine import apply
from .._game.history import rewind
from .._game.starting import begin
from .._game.state import State
from .._model.errors import ParseError
from .._model.illegal_actions import IllegalActionError
from ..notation import parse_action
from .layout import FORMAT, VERSION, Record
from .parsing import expect
from .reading import STRICT, one_of, required, whole_number
from .writing import write_fields


def write_game(state: State) -> dict[str, Any]:
    """Return a game's record, without any `meta`."""
    first = rewind(state, 0)
    dealer = first.results[0].dealer if first.results else first.dealer
    actions = tuple(map(str, state.history))
    return write_fields(Record(FORMAT, VERSION, first.rules, dealer, first.results, actions))


def check_format(fields: Mapping[str, object], name: str, newest: int) -> None:
    """Check a save's format and version. Do this first, since a newer one may differ in any way."""
    required(fields, "format", partial(one_of, {name: name}))
    if (version := required(fields, "version", partial(whole_number, low=1))) > newest:
        problem = f"version {version} is newer than this release reads ({newest})"
        raise ParseError(f"{problem}; upgrade threetwofive.", ["version"])


def record_in(data: object) -> Record:
    """Read a record's keys, except for `meta`."""
    check_format(fields := expect(data, dict), FORMAT, VERSION)
    record: Record = STRICT.read(Record, {key: fields[key] for key in fields if key != "meta"})
    return record


def game_in(record: Record) -> State:
    """Replay a record."""
    state = _start(record)
    parse = cache(parse_action)  # A long game repeats a few hundred moves.
    for index, text in enumerate(record.actions):
        try:
            state = apply(state, parse(text))
        except (ParseError, IllegalActionError) as error:
            raise ParseError(str(error), ["actions", index]) from None
    return state


def _start(record: Record) -> State:
    if record.results and (dealer := record.results[0].dealer) is not record.dealer:
        raise ParseError(f"the results say that {dealer} dealt round 1.", ["dealer"])
    try:
        return begin(record.rules, record.dealer, record.results)
    except ValueError as error:
        raise ParseError(f"{error}.", ["results"]) from None
