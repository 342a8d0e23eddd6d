"""A record's game, replayed. Refusing a record must be quick, even for its very last action."""

from contextlib import suppress
from functools import partial

from .._game.engine import apply
from .._game.starting import begin
from .._game.state import State
from .._model.actions import Action
from .._model.errors import ParseError, quote
from .._model.refusals import IllegalActionError
from .._model.spelling import LONGEST
from .layout import Record
from .parsing import parse_action
from .reading import under

# Actions retyped in more than case and spacing are slow to read, and have endless spellings.
# This many characters of them are enough for the longest game with suit signs.
MAX_RETYPED = 120_000


def replay_record(record: Record) -> State:
    """Return the state that a record leads to. A `ParseError` says where it breaks the rules."""
    return under("actions", partial(_replay, _start(record)), record.actions)


def _start(record: Record) -> State:
    if record.results and (dealer := record.results[0].dealer) is not record.dealer:
        raise ParseError(f"the results say that {dealer} dealt round 1.", ["dealer"])
    try:
        return begin(record.rules, record.dealer, record.results)
    except ValueError as error:
        raise ParseError(f"{error}.", ["results"]) from None


def _replay(state: State, actions: tuple[str, ...]) -> State:
    read = _ActionReader().read
    for index, text in enumerate(actions):
        try:
            state = apply(state, under(index, read, text))
        except IllegalActionError as refusal:
            raise ParseError(str(refusal), [index]) from None
    return state


class _ActionReader:
    """Parses each spelling of an action once, since a long game repeats a few hundred."""

    def __init__(self) -> None:
        self._known: dict[str, Action] = {}
        self._room = MAX_RETYPED

    def read(self, text: str) -> Action:
        text = " ".join(text.split(maxsplit=LONGEST))
        if len(text) > LONGEST:
            raise ParseError(f"{quote(text)} is too long to be an action.")
        spelling = text.upper() if text.isascii() else text
        if spelling not in self._known:
            self._known[spelling] = action = _parse(spelling, typed=text)
            if spelling != str(action).upper():
                self._count_retyped(text)
        return self._known[spelling]

    def _count_retyped(self, text: str) -> None:
        self._room -= len(text)
        if self._room < 0:
            raise ParseError(
                f"the retyped actions come to over {MAX_RETYPED:,} characters; "
                'write them as they are saved, like "B play 10H".'
            )


def _parse(spelling: str, *, typed: str) -> Action:
    # Cards are read quickest in capitals, but an error should quote them as they were typed.
    with suppress(ParseError):
        return parse_action(spelling)
    return parse_action(typed)
