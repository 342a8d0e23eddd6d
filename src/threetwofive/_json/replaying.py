"""A record's game, replayed. Refusing a record must be quick, even for its very last action."""

from contextlib import suppress
from functools import partial

from .._game.engine import apply
from .._game.starting import begin
from .._game.state import State
from .._model.actions import Action
from .._model.errors import ParseError, quote
from .._model.refusals import IllegalActionError
from .._model.text import LONGEST, normalise
from ..notation import parse_action
from .layout import Record
from .reading import under

# Text retyped in more than case and spacing is slow to read, and has endless spellings. Any one
# way of spelling a game, however long the game, comes to under a tenth of this many characters.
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
        self._words: dict[str, str] = {}
        self._room = MAX_RETYPED

    def read(self, text: str) -> Action:
        text = " ".join(text.split(maxsplit=LONGEST))
        if len(text) > LONGEST:
            raise ParseError(f"{quote(text)} is too long to be an action.")
        spelling = text.upper() if text.isascii() else text
        if spelling in self._known:
            return self._known[spelling]
        if "/" in text:
            # No deal comes twice, but its words do.
            words = text.replace("/", " / ").replace(",", " ").split()
            return _parse(" ".join(map(self._plain, words)), typed=text)
        self._known[spelling] = action = _parse(spelling, typed=text)
        if spelling != str(action).upper():
            self._count_retyped(text)
        return action

    def _plain(self, word: str) -> str:
        if word.isascii():
            return word.upper()
        if word not in self._words:
            self._count_retyped(word)
            self._words[word] = normalise(word).upper()
        return self._words[word]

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
