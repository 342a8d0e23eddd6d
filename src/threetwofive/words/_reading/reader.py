"""Reading a move from a typed message, by keyword spotting.

The reader splits the message into words (`tokens`), and looks each word or phrase up in a lexicon
that is built from the catalogues (`vocabulary`). A word matches by its spelling, then by a
phonetic key, and last as a typing error. The reader then collects the moves that the known words
name (`spotting`). This module makes the decision. A move cannot be taken back, so plain reading
takes a message only if it names one move and every word belongs to that move. Strict reading also
requires that the words are not all common in ordinary talk. When a message falls short but names
one legal move, the error suggests that move, unless the message is a request or has a hedge, which
is a word that marks a question, a negation, a wish or a remark.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

import attrs

from ..._game.legality import debtors_of, legal_moves
from ..._model.actions import GiveBack, Move, Play, Pull
from ..._model.cards import Rank, Suit
from ..._model.checks import instance
from ..._model.errors import ParseError, quote
from ..._model.seats import Seat
from ..._model.text import LONGEST, visible
from ..._model.view import View
from .._moves import label
from .._voice import Voice
from .misreadings import Fault, Misreading, error_for
from .spotting import PASSES, VERBS, Spotted, spot
from .tokens import PAUSE, QUESTION_MARKS, is_slash_command, words_of
from .typed_words import Sense
from .vocabulary import HEART_EMOJI, REQUESTS, Keyword, Meaning, keywords_in


def read_move(text: str, view: View, voice: Voice, *, strict: bool) -> Move:
    """Read a move by the seat whose `view` this is. The move may be illegal."""
    instance(text, str, "text")
    if (seat := instance(view, View, "view").seat) is None:
        raise ValueError("a spectator has no moves to make")
    return _Reader(text, view, seat, voice, strict).move()


@attrs.frozen
class _Reader:
    text: str
    view: View
    seat: Seat
    voice: Voice
    strict: bool

    def move(self) -> Move:
        if len(self.text) > LONGEST:
            raise self._error(Fault.TOO_LONG)
        words, has_slash = words_of(self.text), is_slash_command(self.text)
        # Labels come first, so that they read back in any translation and with any names.
        for move in legal_moves(self.view):
            for text in label(self.voice, move), str(move):
                if words == words_of(text) and has_slash == is_slash_command(text):
                    return move
        if sum(map(len, words)) > LONGEST:
            raise self._error(Fault.TOO_LONG)  # Normalising can turn one character into eighteen.
        found = spot(self._without_mover(keywords_in(self.text, self.voice)), self.view, self.seat)
        # "/play A♥" is not taken either, but it deserves a suggestion.
        if _opens_with(found.words, *REQUESTS) or (has_slash and not found.verbs):
            raise self._error(Fault.REQUEST)
        if _is_hedged(found.words):
            raise self._hedged(found)
        if has_slash or not _is_a_move(found) or (self.strict and not _is_plainly_a_move(found)):
            raise self._not_taken(found)
        return found.moves[0]

    def _without_mover(self, words: list[Keyword]) -> list[Keyword]:
        """Drop the seat that starts a move in the notation, which must be the player's own."""
        if len(words) < 2 or not words[0].all(Seat):
            return words
        mover, verb, *rest = words
        # "Bilal pull 2" and "c trump" do not name a mover. They only have the verb second.
        if verb.means(Sense.PULL):
            is_move = mover.means(self.seat) or any(word.all(Seat) for word in rest)
        else:
            is_move = verb.means(*PASSES) or not all(word.is_small for word in rest)
        if not is_move or verb.is_everyday or not verb.means(*VERBS):
            return words
        if not mover.means(self.seat):
            raise self._error(Fault.OTHER_SEAT, others=mover.all(Seat))
        return words[1:]

    def _hedged(self, found: Spotted) -> ParseError:
        """Suggest a move that has a clause to itself, as in "no choice, 9 of clubs" or "Q♥?"."""
        moves = set()
        for clause in _clauses(found.words):
            part = spot(clause, self.view, self.seat)
            if not _is_hedged(clause) and _is_attempt(part) and not part.is_partial:
                moves.update(self._legal(part))
        if len(moves) == 1:
            return self._error(Fault.UNSURE, choices=moves, is_attempt=True)
        return self._error(Fault.HEDGED)

    def _not_taken(self, found: Spotted) -> ParseError:
        legal, is_attempt = self._legal(found), _is_attempt(found)
        cards = [move.card for move in found.moves if isinstance(move, Play | GiveBack)]
        if (cards and not legal) or (self.strict and found.moves and not (is_attempt and legal)):
            # A player who names a card of their own may not have noticed that it is illegal.
            is_held = any(card in self.view.hand for card in cards)
            return self._error(Fault.CHATTER, is_attempt=is_attempt and is_held)
        if len(legal) > 1:
            return self._error(Fault.SEVERAL, choices=legal, is_attempt=is_attempt)
        if legal and found.nouns:
            return self._error(Fault.UNSURE, choices=legal, is_attempt=True)
        debtors = debtors_of(self.view, self.seat)
        return self._error(found.fault, others=debtors, is_attempt=is_attempt)

    def _legal(self, found: Spotted) -> list[Move]:
        return [move for move in legal_moves(self.view) if move in found.moves]

    def _error(
        self,
        fault: Fault,
        *,
        choices: Iterable[Move] = (),
        others: Iterable[Seat] = (),
        is_attempt: bool = False,
    ) -> ParseError:
        text, view = quote(visible(self.text[:LONGEST]).strip()), self.view
        facts = Misreading(fault, text, self.seat, view.phase, view.turn, (*choices,), (*others,))
        return error_for(facts, Voice(names=self.voice.names), is_attempt=is_attempt)


def _clauses(words: Sequence[Keyword]) -> Iterator[list[Keyword]]:
    runs = groupby(words, key=lambda word: word.text in {PAUSE, *QUESTION_MARKS})
    return ([*run] for is_pause, run in runs if not is_pause)


def _opens_with(words: Sequence[Keyword], *meanings: Meaning) -> bool:
    """Say whether a word with one of these meanings comes first, after any names and asides."""
    said = (word for word in words if word.means(*meanings) or not word.means(Sense.ASIDE, *Seat))
    return any(word.means(*meanings) for word in islice(said, 1))


def _is_hedged(words: Sequence[Keyword]) -> bool:
    """Say whether the words are a question, a negation, a wish or a remark."""
    is_question = any(_opens_with(clause, Sense.OPENS_QUESTION) for clause in _clauses(words))
    return is_question or any(word.means(Sense.HEDGE) for word in words)


def _strays(found: Spotted) -> list[Keyword]:
    """Return the words that are not part of the move, and could change what the message means."""
    used = {*found.nouns, *found.verbs}
    return [word for word in found.words if not (word in used or _fits_any_move(word))]


def _fits_any_move(word: Keyword) -> bool:
    # "Chalo" is a verb for playing, but it is also "come on".
    is_mild_verb = word.is_everyday and word.means(Sense.PLAY, Sense.NAME, Sense.PULL)
    return word.is_small or word.means(Sense.CARDS, Sense.TRUMP) or is_mild_verb


def _is_a_move(found: Spotted) -> bool:
    """Say whether a message names one move, and says nothing else."""
    words, nouns, named = found.words, found.nouns, {*found.nouns, *found.verbs}
    if len(found.moves) != 1 or _strays(found) or len({word.text for word in nouns}) < len(nouns):
        return False
    if any(word.means(Sense.GUESSED, *REQUESTS) for word in words):
        return False
    if found.is_card and len(nouns) > 1:
        return True
    # "K" is also "OK", and "ha" is also "yes".
    if nouns and all(w.is_small or (w.is_letter and w.all(Rank)) for w in nouns):
        return _follows_a_verb(found)
    if not all(word.is_everyday for word in named):
        return True
    # An everyday word is a move only by itself: "dil" names hearts, but "dil se" is "sincerely".
    extras = [Sense.CARDS]
    if isinstance(found.moves[0], Pull):  # "From Bilal" pulls, but "hi Bilal" does not.
        extras.append(Sense.FILLER if found.verbs else Sense.FROM)
    return bool(nouns) and all(word in named or word.means(*extras) for word in words)


def _is_plainly_a_move(found: Spotted) -> bool:
    """Say whether a message that `_is_a_move` is unlikely to be talk, even in a group."""
    nouns, verbs = found.nouns, found.verbs
    if isinstance(found.moves[0], Play | GiveBack) and _only_mentions_a_card(found):
        return False
    if verbs and not all(word.is_everyday for word in (*nouns, *verbs)):
        return True
    if found.is_card:
        return not _may_be_fond(found)
    if found.is_partial or isinstance(found.moves[0], Pull):
        return False
    # A suit, a way to pay or a pass can stand alone, but not inside a remark.
    if len(found.words) == 1 and nouns[0].means(*Suit):
        return not nouns[0].is_letter
    said = (word for word in found.words if not word.means(Sense.ASIDE))
    return all(word in nouns and not word.is_everyday for word in said)


def _follows_a_verb(found: Spotted) -> bool:
    before = found.words[: found.words.index(found.nouns[0])]
    return any(verb in before and not verb.is_everyday for verb in found.verbs)


def _only_mentions_a_card(found: Spotted) -> bool:
    """Say whether the way in which a card is named makes it doubtful, even beside a verb."""
    words, nouns = found.words, found.nouns
    # "Ah" and "as" are words too.
    if re.fullmatch("[a-z]{2}", "".join(word.text for word in nouns)):
        return not _follows_a_verb(found)
    # "Play a heart" and "paan ka patta chaliye" may only repeat the prompt.
    if found.is_partial and nouns[0].means(*Suit):
        return any(word.means(Sense.CARDS) or word.text == "a" for word in words)
    # "The 7 of spades is a trump" is a statement about the card.
    return any(word.means(Sense.OPENS_QUESTION) for word in words[words.index(nouns[0]) :])


def _may_be_fond(found: Spotted) -> bool:
    """Say whether a card may be an endearment, as "my queen ❤" and "dil ki rani 😍" may."""
    rank = found.nouns[0].text
    if len(rank) == 1 or rank.isdecimal():
        return False
    if any(word.text in HEART_EMOJI for word in found.nouns):
        return True
    has_aside = any(word.means(Sense.ASIDE) for word in found.words)
    return has_aside and all(word.is_everyday for word in found.nouns)


def _is_attempt(found: Spotted) -> bool:
    """Say whether a message deserves an answer. The more it names, the more else it may say."""
    if all(word.means(Sense.ASIDE) for word in found.words):
        return False
    if found.is_card and not all(word.is_faint for word in found.nouns):
        return True
    if not found.nouns:
        return len(_strays(found)) < 2 and not all(verb.is_everyday for verb in found.verbs)
    weight = sum(1 if word.is_everyday else 3 for word in {*found.nouns, *found.verbs})
    return len(_strays(found)) < weight
