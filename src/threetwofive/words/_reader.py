"""Reading a move from a typed message, by keyword spotting.

The reader splits the message into words (`_tokens`), and looks each word or phrase up in a lexicon
that is built from the catalogues (`_vocabulary`). A word matches by its spelling, then by a
phonetic key, and last as a typing error. The reader then collects the moves that the known words
name (`_spotting`), and passes over the other words. This module makes the decision. It never takes
a message with a hedge, which is a word that marks a question, a negation, a wish or a remark.
Otherwise, plain reading takes a message that names exactly one move. Strict reading also requires
that every word belongs to the move, and that the words are not all common in ordinary talk. When
a message falls short but names one legal move, the error suggests that move.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import attrs

from .._game.legality import debtors_of, legal_moves
from .._model.actions import GiveBack, Move, Play, Pull
from .._model.cards import Rank, Suit
from .._model.checks import instance
from .._model.errors import ParseError, quote
from .._model.seats import Seat
from .._model.text import LONGEST, visible
from .._model.view import View
from ._misreadings import Fault, Misreading, error_for
from ._moves import label
from ._spotting import PASSES, VERBS, Spotted, spot
from ._tokens import PAUSE, QUESTION_MARKS, words_of
from ._typed_words import Sense
from ._vocabulary import HEART_EMOJI, Keyword, keywords_in
from ._voice import Voice


def read_move(
    text: str, view: View, voice: Voice, *, strict: bool = False, lists_cards: bool = True
) -> Move:
    """Read a move by the seat whose `view` this is. The move may be illegal.

    Without `lists_cards`, the reader behaves as `notation.parse_move` promises: it refuses unknown
    words, and its errors neither list nor suggest cards.
    """
    instance(text, str, "text")
    if (seat := instance(view, View, "view").seat) is None:
        raise ValueError("a spectator has no moves to make")
    return _Reader(text, view, seat, voice, strict, lists_cards).move()


@attrs.frozen
class _Reader:
    text: str
    view: View
    seat: Seat
    voice: Voice
    strict: bool
    is_helpful: bool

    def move(self) -> Move:
        if len(self.text) > LONGEST:
            raise self._error(Fault.TOO_LONG)
        words = words_of(self.text)
        # Labels come first, so that they read back in any translation and with any names.
        for move in legal_moves(self.view):
            if words in (words_of(label(self.voice, move)), words_of(str(move))):
                return move
        if sum(map(len, words)) > LONGEST:
            raise self._error(Fault.TOO_LONG)  # Normalising can turn one character into eighteen.
        keywords = keywords_in(self.text, self.voice, guesses=self.is_helpful)
        found = spot(self._without_mover(keywords), self.view, self.seat)
        if _is_hedged(found.words):
            raise self._hedged(found)
        if len(found.moves) == 1 and self._takes(found):
            return found.moves[0]
        raise self._not_taken(found)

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

    def _takes(self, found: Spotted) -> bool:
        if self.strict:
            return _is_plainly_a_move(found)
        return _is_clear(found) and (self.is_helpful or not _strays(found))

    def _hedged(self, found: Spotted) -> ParseError:
        """Suggest a move that has a clause to itself, as in "no choice, 9 of clubs" or "Q♥?"."""
        moves = set()
        for clause in _clauses(found.words):
            part = spot(clause, self.view, self.seat)
            if not _is_hedged(clause) and _is_attempt(part) and not part.is_partial:
                moves.update(self._legal(part))
        if len(moves) == 1 and self.is_helpful:
            return self._error(Fault.UNSURE, choices=moves, is_attempt=True)
        return self._error(Fault.HEDGED)

    def _not_taken(self, found: Spotted) -> ParseError:
        legal, is_attempt = self._legal(found), _is_attempt(found)
        cards = [move.card for move in found.moves if isinstance(move, Play | GiveBack)]
        if not self.is_helpful and (cards or found.fault is Fault.NONE_FITS):
            return self._error(Fault.NOT_A_CARD, is_attempt=is_attempt)
        if (cards and not legal) or (self.strict and found.moves and not (is_attempt and legal)):
            # A player who names a card of their own may not have noticed that it is illegal.
            is_held = any(card in self.view.hand for card in cards)
            return self._error(Fault.CHATTER, is_attempt=is_attempt and is_held)
        if len(legal) > 1:
            return self._error(Fault.SEVERAL, choices=legal, is_attempt=is_attempt)
        if legal and found.nouns and self.is_helpful:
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


def _is_hedged(words: Sequence[Keyword]) -> bool:
    """Say whether the words are a question, a negation, a wish or a remark."""
    for clause in _clauses(words):
        first = next((word for word in clause if not word.means(Sense.ASIDE, *Seat)), None)
        if first and first.means(Sense.OPENS_QUESTION):
            return True
    return any(word.means(Sense.HEDGE) for word in words)


def _strays(found: Spotted) -> list[Keyword]:
    """Return the words that are not part of the move, and could change what the message means."""
    used = {*found.nouns, *found.verbs}
    return [word for word in found.words if not (word in used or _fits_any_move(word))]


def _fits_any_move(word: Keyword) -> bool:
    # "Chalo" is a verb for playing, but it is also "come on".
    is_mild_verb = word.is_everyday and word.means(*VERBS) and not word.means(*PASSES)
    fits = word.is_small or word.means(Sense.CARDS, Sense.TRUMP) or is_mild_verb
    return fits and not word.means(Sense.GUESSED)


def _is_clear(found: Spotted) -> bool:
    """Say whether the stray words leave no doubt about which move is named."""
    strays = _strays(found)
    if found.is_partial or all(word.is_faint for word in (*found.nouns, *found.verbs)):
        return not strays
    # In "ace, king of spades", the ace may be the card that is meant.
    named = {meaning for word in found.nouns for meaning in word.meanings}
    rivals = [word for word in strays if word.means(*Rank, *Suit) and not word.means(*named)]
    return not found.is_card or all(word.is_faint or word.all(Seat) for word in rivals)


def _is_plainly_a_move(found: Spotted) -> bool:
    """Say whether a message that names one move is unlikely to be talk."""
    words, nouns, verbs = found.words, found.nouns, found.verbs
    if _strays(found) or any(word.means(Sense.GUESSED) for word in (*nouns, *verbs)):
        return False
    if isinstance(found.moves[0], Play | GiveBack) and _only_mentions_a_card(found):
        return False
    if verbs and not all(word.is_everyday for word in (*nouns, *verbs)):
        return True
    if found.is_card:
        return not _may_be_fond(found)
    if found.is_partial or isinstance(found.moves[0], Pull):
        return False
    # A suit, a way to pay or a pass can stand alone, but not inside a remark.
    if len(words) == 1 and words[0].means(*Suit):
        return not words[0].is_small
    said = [word for word in words if not word.means(Sense.ASIDE)]
    is_repeated = len({word.text for word in said}) < len(said)
    return bool(said) and not is_repeated and all(w in nouns and not w.is_everyday for w in said)


def _only_mentions_a_card(found: Spotted) -> bool:
    """Say whether the way in which a card is named makes it doubtful, even beside a verb."""
    words, nouns = found.words, found.nouns
    start = words.index(nouns[0])
    # "Ah" and "k" are words too, so such letters need a verb before them.
    if re.fullmatch("[a-z]{2}|[ak]", "".join(word.text for word in nouns)):
        return not any(verb in words[:start] and not verb.is_everyday for verb in found.verbs)
    # "Paan ka patta chaliye" means "play a heart", and may only repeat the prompt.
    if found.is_partial and nouns[0].means(*Suit):
        return any(word.means(Sense.CARDS) for word in words)
    # "The 7 of spades is a trump" is a statement about the card.
    return any(word.means(Sense.OPENS_QUESTION) for word in words[start:])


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
