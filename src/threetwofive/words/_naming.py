"""Finding the seats that typed words name."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeAlias

from .._model.seats import SEATS, Seat
from ._tokens import words_of
from ._vocabulary import FILLER, VERBS, meaning_of

Words: TypeAlias = tuple[str, ...]


def _whole_names(seat: Seat, names: Mapping[Seat, str]) -> list[Words]:
    name, letter = words_of(names[seat]), words_of(str(seat))
    return [name + letter, name, letter] if name else [letter]


def mover_in(words: Words, names: Mapping[Seat, str], typist: Seat) -> tuple[Seat, Words]:
    """Split off a seat that stands before a verb, as in the notation. It is else the typist."""
    for seat in typist, *SEATS:
        for name in _whole_names(seat, names):
            verb, *rest = map(meaning_of, words[len(name) :] or ("",))
            if words[: len(name)] != name or verb not in VERBS:
                continue
            # With nothing after the verb, "Bilal pull" and "c trump" only have the verb last.
            is_whole = verb in {"waive", "decline", "pass"} or (verb == "pull" and seat is typist)
            # So has "Bilal pull 2", with a place in Bilal's fan.
            said = [word for word in rest if word not in VERBS and word != FILLER]
            if is_whole or (said and (verb != "pull" or _position((*said,)) is None)):
                return seat, words[len(name) :]
    return typist, words


def pulls_in(words: Words, names: Mapping[Seat, str]) -> dict[Seat | None, str]:
    """Return each seat that a pull may name, or `None` if it names none, with any position."""
    # In "pull a card", "a" is no seat.
    words = next(_without(words, ("a", "card")), words)
    whole = [(seat, name) for seat in SEATS for name in _whole_names(seat, names)]
    parts = [(seat, (word,)) for seat in SEATS for word in words_of(names[seat])]
    readings: list[Sequence[tuple[Seat | None, Words]]] = [whole, [(None, ())], parts]
    for reading in readings:
        found: dict[Seat | None, str] = {}
        for seat, name in reading:
            for rest in _without(words, name):
                if (position := _position(rest)) is not None:
                    found.setdefault(seat, position)
        if found:
            return found
    return {}


def _without(words: Words, name: Words) -> Iterator[Words]:
    # No move repeats a name often, and trying every place in a long text would be slow.
    starts = [start for start in range(len(words) + 1) if words[start : start + len(name)] == name]
    return (words[:start] + words[start + len(name) :] for start in starts[:3])


def _position(words: Words) -> str | None:
    """Return the number among words that say no more than "pull": "" if none, else `None`."""
    others = (word for word in words if meaning_of(word) not in {"pull", "cards", FILLER})
    rest = [*islice(others, 2)]
    if len(rest) > 1 or (rest and not rest[0].removeprefix("-").isdecimal()):
        return None
    return "".join(rest)
