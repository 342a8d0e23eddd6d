"""Looking up the words of a message, in every built-in language and in the narrator's own."""

import difflib
import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from gettext import NullTranslations
from typing import TypeAlias, TypeVar, get_args

import attrs

from ..._model.cards import DECK, Card, Rank, Suit
from ..._model.seats import SEATS, Seat
from ..._model.text import LONGEST
from .._catalogues import LANGUAGES
from .._terms import CAPTIONS, TERMS
from .._voice import Voice
from .tokens import (
    EMOJI,
    PAUSE,
    QUESTION_MARKS,
    Words,
    by_phrase,
    grouped,
    is_slash_command,
    sound_of,
    tokens_of,
    words_of,
)
from .typed_words import WORD_LISTS, Command, Sense

Meaning: TypeAlias = Suit | Rank | Card | Seat | Sense | Command
# An entry is a meaning and the phrases that have it, with commas between them.
_Entry: TypeAlias = tuple[Meaning, str]
_Table: TypeAlias = dict[Words, frozenset[Meaning]]
_T = TypeVar("_T")

HEART_EMOJI = ("❤", "♡")
_COMMANDS: tuple[Command, ...] = get_args(Command)
REQUESTS: tuple[Meaning, ...] = (*_COMMANDS, Sense.REQUEST)
_COMMAND_OF: dict[str, Command] = {"scores": "score", **{key: key for key in _COMMANDS}}
# Words with these meanings must be spelled exactly as they are listed.
_EXACT = {
    *(Sense.FILLER, Sense.ASIDE, Sense.HEDGE, Sense.OPENS_QUESTION, Sense.EVERYDAY, Sense.ASKING),
    *(Sense.FROM, *REQUESTS),
}
# At this similarity, "dimonds" matches "diamonds", but "heard" does not match "heart".
_TYPO_CUTOFF = 0.82


@attrs.frozen(eq=False)
class Keyword:
    """A word or a phrase of a message, with everything that it can mean."""

    text: str
    meanings: frozenset[Meaning]

    def means(self, *meanings: Meaning) -> bool:
        """Say whether the word has any of these meanings."""
        return not self.meanings.isdisjoint(meanings)

    def all(self, kind: type[_T]) -> set[_T]:
        """Return the meanings of one type, such as the suits."""
        return {meaning for meaning in self.meanings if isinstance(meaning, kind)}

    @property
    def is_letter(self) -> bool:
        """Whether the word is a single Latin letter."""
        return len(self.text) == 1 and "a" <= self.text <= "z"

    @property
    def is_small(self) -> bool:
        """Whether a move can include the word without being changed by it."""
        return self.means(Sense.FILLER, Sense.ASIDE)

    @property
    def is_everyday(self) -> bool:
        """Whether the word is as likely in ordinary talk as in a move."""
        is_marked = self.means(Sense.EVERYDAY, Sense.GUESSED, *SEATS)
        return is_marked or self.is_small or self.is_letter or self.text.isdecimal()

    @property
    def is_faint(self) -> bool:
        """Whether the word may have its meaning by accident, as "a", "ha" and "❤" may."""
        if self.all(Card):
            return self.is_everyday
        return self.is_letter or self.text in HEART_EMOJI or self.means(Sense.GUESSED)


@attrs.frozen
class _Lexicon:
    spellings: _Table
    sounds: _Table

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.spellings))

    def meanings(self, words: Words) -> frozenset[Meaning]:
        # Very short words sound like too many others: "it" is not "eet".
        if words in self.spellings or sum(map(len, words)) < 3:
            return self.spellings.get(words, frozenset())
        return self.sounds.get(tuple(map(sound_of, words)), frozenset())

    def guess(self, word: str) -> frozenset[Meaning]:
        """Return the meanings of a word of the game for which `word` may be a typing error."""
        alike = [known[0] for known in self.spellings if known[0][0] == word[0] and not known[1:]]
        for match in difflib.get_close_matches(word, alike, cutoff=_TYPO_CUTOFF):
            if len(match) > 3 and (meanings := self.spellings[match,] - _EXACT):
                return meanings | {Sense.GUESSED}
        return frozenset()


def keywords_in(text: str, voice: Voice) -> list[Keyword]:
    """Split `text` into the longest phrases that are known, and single words that are not."""
    lexicon = _with_own(_entries(voice)) if voice.translations else _built_in()
    names, tokens, keywords = _names(voice.names), tokens_of(text), []
    while tokens:
        phrases = (tokens[:length] for length in range(min(lexicon.longest, len(tokens)), 0, -1))
        phrase = next((p for p in phrases if lexicon.meanings(p) or names.meanings(p)), tokens[:1])
        word, meanings = " ".join(phrase), lexicon.meanings(phrase) | names.meanings(phrase)
        if not meanings and re.fullmatch(f"[{PAUSE}{EMOJI}]", word):
            meanings = frozenset({Sense.ASIDE})
        elif not meanings:
            meanings = lexicon.guess(word)
        keywords.append(Keyword(word, meanings))
        tokens = tokens[len(phrase) :]
    return keywords


def read_command(text: str, voice: Voice) -> Command | None:
    """Return the command that the whole of `text` gives, if any."""
    if len(text) > LONGEST:
        return None
    words = keywords_in(text, voice)
    words = [w for w in words if w.means(*_COMMANDS) or not w.means(Sense.ASIDE, Sense.ASKING)]
    said = [word for word in words if word.text not in QUESTION_MARKS] or words
    # Without the slash, "cards" pays a debt.
    if is_slash_command(text) and [word.means(Sense.CARDS) for word in said] == [True]:
        return "hand"
    command = next((c for c in _COMMANDS if said and all(word.means(c) for word in said)), None)
    # Resigning is final and needs nobody's consent, so "resign?" is not enough.
    return None if command == "resign" and said != words else command


@cache
def _built_in() -> _Lexicon:
    translated = [
        e for language in LANGUAGES if language != "en" for e in _entries(Voice(language))
    ]
    spellings = by_phrase([*_notation(), *_entries(Voice()), *translated])
    # English words are not matched by sound, because their spelling is fixed: "then" is not "ten".
    sounds = grouped(
        (meaning, tuple(map(sound_of, phrase)))
        for phrase in by_phrase(entry for entry in translated if entry[0] not in _EXACT)
        for meaning in spellings[phrase]
    )
    return _Lexicon(spellings, sounds)


@lru_cache(maxsize=16)
def _with_own(entries: tuple[_Entry, ...]) -> _Lexicon:
    """Add the words of a user's catalogue, which replace built-in words of the same spelling."""
    voices = [Voice(language, translations=NullTranslations()) for language in LANGUAGES]
    built_in = {entry for voice in voices for entry in _entries(voice)}
    spellings = _built_in().spellings.copy()
    for phrase, own in by_phrase(entry for entry in entries if entry not in built_in).items():
        # A catalogue that only adds a meaning, or repeats one, leaves the others as they are.
        known = spellings.get(phrase, frozenset())
        spellings[phrase] = known | own if known & own or own == {Sense.EVERYDAY} else own
    return _Lexicon(spellings, _built_in().sounds)


def _entries(voice: Voice) -> tuple[_Entry, ...]:
    """Return a language's typed words, and what its narrator calls suits, cards and buttons."""
    # Every term that is not a caption counts as a button, so that a new one is never a move.
    # "No" is left out, since it is a negation already: "no choice, 9♣" still deserves an answer.
    buttons = [key for key in TERMS if key in _COMMAND_OF or key not in (*CAPTIONS, "refuse")]
    return (
        *((meaning, voice.say(phrases)) for meaning, phrases in WORD_LISTS),
        *((_COMMAND_OF.get(key, Sense.REQUEST), voice.say(TERMS[key])) for key in buttons),
        *((suit, voice.suit(suit)) for suit in Suit),
        *((card, voice.face(card)) for card in DECK if voice.translations),
    )


def _notation() -> Iterator[_Entry]:
    """Yield the spellings that are the same in every language, such as "♠" and "qh"."""
    yield Sense.HEDGE, "?, ؟, ❓"
    yield Rank.TEN, "🔟"
    yield Suit.HEARTS, ",".join(HEART_EMOJI)
    yield Sense.ASIDE, ",".join(HEART_EMOJI)
    for suit, outline in zip(Suit, "♤♡♢♧", strict=True):
        yield suit, f"{suit}, {suit.symbol}, {outline}"
    for card in DECK:
        rank, suit = card.rank, card.suit
        yield card, f"{rank.name}{suit.name}, {suit.name}{rank.name}"
        if rank >= Rank.TEN:
            letters = f"{rank.name[0]}{suit}, {suit}{rank.name[0]}"
            yield card, f"{letters}, {rank.name[0]}{suit.name}"
            if rank in {Rank.ACE, Rank.TEN}:
                yield Sense.EVERYDAY, letters  # These include "as", "ah", "ha" and "st".


def _names(names: Mapping[Seat, str]) -> _Lexicon:
    """Return the ways to name each seat. A whole name or a letter wins over one word of a name."""
    parts = [(seat, word) for seat in SEATS for word in words_of(names[seat])]
    whole: _Table = grouped(
        (seat, words_of(name))
        for seat in SEATS
        for name in (f"{names[seat]} {seat}", names[seat], str(seat))
    )
    sounds: _Table = grouped((seat, (sound_of(word),)) for seat, word in parts if len(word) > 4)
    by_word: _Table = grouped((seat, (word,)) for seat, word in parts)
    return _Lexicon(by_word | whole, sounds)
