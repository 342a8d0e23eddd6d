"""Finding the moves that the keywords of a message name, whether or not they are meant."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import attrs

from ..._game.legality import debtors_of, legal_moves
from ..._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from ..._model.cards import DECK, HAND_SIZE, Card, Rank, Suit
from ..._model.seats import SEATS, Seat
from ..._model.view import View
from ...phases import GivingBack, NamingTrump, Playing, Pulling, Settling
from .misreadings import Fault
from .tokens import PAUSE
from .typed_words import Sense
from .vocabulary import HEART_EMOJI, Keyword


class _Kind(NamedTuple):
    """A kind of move: the phase in which it is due, its verbs, and how to ask for one."""

    phase: type
    verbs: tuple[Sense, ...]
    fault: Fault


_PLAY = _Kind(Playing, (Sense.PLAY,), Fault.NOT_A_CARD)
_GIVE = _Kind(GivingBack, (Sense.GIVE,), Fault.NOT_A_CARD)
_PULL = _Kind(Pulling, (Sense.PULL, Sense.WAIVE), Fault.NOT_A_DEBTOR)
_NAME = _Kind(NamingTrump, (Sense.NAME, Sense.TRUMP, Sense.DECLINE), Fault.NOT_A_SUIT)
# A debtor who says "pull your cards" agrees to pay in cards.
_SETTLE = _Kind(Settling, (Sense.SETTLE, Sense.GIVE, Sense.PULL), Fault.NOT_A_PAYMENT)
_KINDS = _PLAY, _GIVE, _PULL, _NAME, _SETTLE

VERBS = {Sense.PASS, *(verb for kind in _KINDS for verb in kind.verbs)}
PASSES = Sense.PASS, Sense.WAIVE, Sense.DECLINE
_POSITIONS = {str(position): position for position in range(HAND_SIZE)}
_AFTER_AN_ARTICLE = {"spade", "heart", "diamond", "club", "trump", "card", "trick"}


@attrs.frozen
class Spotted:
    """What a message says about one kind of move.

    Attributes:
        words: All the keywords of the message.
        verbs: The keywords that say what kind of move it is.
        fault: What is wrong, if the message is not taken and no move can be suggested.
        nouns: The keywords that say which move it is, such as a rank and a suit.
        moves: Every move that the message names. They need not be legal.
        is_card: Whether the nouns give both the rank and the suit of a card.
        is_partial: Whether the nouns give only part of a move, which the view completes.
    """

    words: Sequence[Keyword]
    verbs: Sequence[Keyword]
    fault: Fault
    nouns: Sequence[Keyword] = ()
    moves: Sequence[Move] = ()
    is_card: bool = False
    is_partial: bool = False


def spot(keywords: Sequence[Keyword], view: View, seat: Seat) -> Spotted:
    """Look for the kind of move that is due, unless the message has the verb of another kind."""
    words = [*_in_context(keywords, view, seat)]
    spotter = _Spotter(words, view, seat)
    due = spotter.find(next((kind for kind in _KINDS if spotter.is_due(kind)), _PLAY))
    # "Trump" is often only a noun, as in "ace of trumps".
    senses = VERBS - {Sense.TRUMP} if due.is_card else VERBS
    verbs = [word for word in words if word.means(*senses) and not word.is_everyday]
    if not verbs or (due.moves and {*verbs} & {*due.verbs, *due.nouns}):
        return due
    # A player who types another kind of move gets that move, and then the reason why it is illegal.
    others = (spotter.find(kind) for kind in _KINDS if verbs[0].means(*kind.verbs))
    if other := next((found for found in others if found.moves or found.is_card), None):
        return other
    if due.nouns or verbs[0] in due.verbs:
        return due
    fault = Fault.NO_PASSING if verbs[0].means(Sense.PASS) else Fault.NOT_NOW
    return Spotted(words, verbs[:1], fault)


def _in_context(words: Sequence[Keyword], view: View, seat: Seat) -> Iterator[Keyword]:
    """Yield each keyword with only those meanings that fit the words around it."""
    debtors = debtors_of(view, seat) if isinstance(view.phase, Pulling) else []
    is_naming = isinstance(view.phase, NamingTrump)
    for place, word in enumerate(words):
        meanings, near = word.meanings, words[max(place - 1, 0) : place + 2]
        if word.text == "a" and near[-1].text in _AFTER_AN_ARTICLE:
            meanings = frozenset({Sense.FILLER})
        elif word.means(*debtors) and len(words) > 1:
            meanings = frozenset(word.all(Seat))  # A name can be any word, even "Pass".
        elif word.means(Sense.TRUMP) and word.all(Suit):
            # "Hukum" is spades, but beside another suit it is trump: "hukum paan" names hearts.
            others = [other for other in (words if is_naming else near) if other is not word]
            suits = [other for other in others if other.all(Suit) and not other.is_faint]
            # In "hukum hukum", the last one is still the suit.
            is_trump = any(not w.means(Sense.TRUMP) or w in words[place:] for w in suits)
            meanings -= word.all(Suit) if is_trump else {Sense.TRUMP}
        yield Keyword(word.text, meanings)


class _Face(NamedTuple):
    """A rank and a suit that stand together in a message. A rank below seven is `None`."""

    rank: Rank | None
    suit: Suit
    words: tuple[Keyword, ...]


@attrs.frozen
class _Spotter:
    words: list[Keyword]
    view: View
    seat: Seat

    def is_due(self, kind: _Kind) -> bool:
        return isinstance(self.view.phase, kind.phase)

    def find(self, kind: _Kind) -> Spotted:
        is_due = self.is_due(kind) and (kind is not _PULL or self.view.is_my_turn)
        empty = Spotted(
            self.words, self._meaning(*kind.verbs), kind.fault if is_due else Fault.NOT_NOW
        )
        if kind is _PULL:
            return self._pulls(empty)
        if kind is _NAME:
            return self._trumps(empty)
        if kind is _SETTLE:
            return self._payments(empty)
        return self._cards(empty, Play if kind is _PLAY else GiveBack)

    def _meaning(self, *meanings: Sense | Suit | Rank | Seat) -> list[Keyword]:
        return [word for word in self.words if word.means(*meanings)]

    def _cards(self, empty: Spotted, make: type[Play] | type[GiveBack]) -> Spotted:
        if faces := self._faces():
            named = {(face.rank, face.suit) for face in faces}
            moves = [make(self.seat, card) for card in DECK if (card.rank, card.suit) in named]
            missing = Fault.NO_SUCH_SEVEN if faces[0].rank else Fault.TOO_LOW
            nouns = [word for face in faces for word in face.words]
            fault = empty.fault if moves else missing
            return attrs.evolve(empty, fault=fault, nouns=nouns, moves=moves, is_card=True)
        # A player's name is not a rank or a suit, so "Rani, play!" names no queen.
        nouns = _firmest(w for w in self._meaning(*Rank, *Suit) if w.is_letter or not w.all(Seat))
        legal = [move for move in legal_moves(self.view) if isinstance(move, make)]
        if not (nouns and legal):
            return empty
        moves = [m for m in legal if all(word.means(m.card.rank, m.card.suit) for word in nouns)]
        return attrs.evolve(empty, fault=Fault.NONE_FITS, nouns=nouns, moves=moves, is_partial=True)

    def _faces(self) -> list[_Face]:
        faces = [_Face(c.rank, c.suit, (word,)) for word in self.words for c in word.all(Card)]
        faces += (
            _Face(rank, suit, (ranked, suited))
            for pair in self._neighbours()
            for ranked, suited in (pair, pair[::-1])
            for rank in ([None] if ranked.means(Sense.LOW_RANK) else ranked.all(Rank))
            for suit in self._suits(suited, rank)
        )
        # In "hukum ka 10 ❤", the heart is only an emoji.
        return [face for face in faces if not face.words[-1].is_faint] or faces

    def _neighbours(self) -> Iterator[tuple[Keyword, Keyword]]:
        """Yield the pairs of nearby keywords that have only small words between them."""
        for place, first in enumerate(self.words):
            for word in self.words[place + 1 : place + 5]:
                if first.is_small and word.text == PAUSE:  # "K, hearts" is not the king.
                    break
                yield first, word
                if not (word.is_small or word.is_letter or word.means(Sense.TRUMP, Sense.CARDS)):
                    break

    def _suits(self, word: Keyword, rank: Rank | None) -> set[Suit]:
        """Return the suits that a word gives to a rank. In "jack of trumps", "trumps" is one."""
        trump = self.view.trump
        if not (trump and word.means(Sense.TRUMP)) or self._has_suit:
            return word.all(Suit)
        # Under some rules both sevens are trumps.
        trumps = [card for card in self.view.trumps if card.rank is rank]
        return {c.suit for c in [c for c in trumps if c in self.view.hand] or trumps} or {trump}

    @cached_property
    def _has_suit(self) -> bool:
        return any(not word.is_faint for word in self._meaning(*Suit))

    def _trumps(self, empty: Spotted) -> Spotted:
        if any(face.rank and not face.words[0].means(Sense.GUESSED) for face in self._faces()):
            return empty
        words = self._meaning(*Suit)
        # A heart emoji beside another suit may be meant, so the player is asked which.
        nouns = [*dict.fromkeys(_firmest(words) + [w for w in words if w.text in HEART_EMOJI])]
        # "Red" and "diamonds" agree on one suit, but "hearts" and "diamonds" are two.
        named = [suit for suit in Suit if any(word.means(suit) for word in nouns)]
        suits = [suit for suit in named if all(word.means(suit) for word in nouns)] or named
        moves: list[Move] = [NameTrump(self.seat, suit) for suit in suits]
        if passes := self._passes(_NAME, Sense.DECLINE):
            moves.append(DeclineTrump(self.seat))
        return attrs.evolve(empty, nouns=nouns + passes, moves=moves)

    def _passes(self, kind: _Kind, verb: Sense) -> list[Keyword]:
        return self._meaning(verb, Sense.PASS) if self.is_due(kind) else self._meaning(verb)

    def _pulls(self, empty: Spotted) -> Spotted:
        debtors, names = debtors_of(self.view, self.seat), self._meaning(*SEATS)
        names = _firmest([word for word in names if word.all(Seat) != {self.seat}] or names)
        named = {seat for word in names for seat in word.all(Seat) & {*debtors} or word.all(Seat)}
        numbers = [w for w in self.words if w.text.lstrip("-").isdecimal() and w not in names]
        passes = self._passes(_PULL, Sense.WAIVE)
        waives = [Waive(self.seat)] if passes else []
        # With only one debtor, a verb or a number is enough.
        if not named and (waives or len(debtors) != 1 or not (empty.verbs or numbers)):
            return attrs.evolve(empty, nouns=passes, moves=waives)
        found = attrs.evolve(empty, nouns=names + numbers + passes, is_partial=not named)
        if (position := _POSITIONS.get(" ".join(word.text for word in numbers) or "0")) is None:
            return attrs.evolve(found, fault=Fault.NOT_A_POSITION) if self.is_due(_PULL) else empty
        pulls = [Pull(self.seat, seat, position) for seat in SEATS if seat in (named or debtors)]
        return attrs.evolve(found, moves=[*pulls, *waives])

    def _payments(self, empty: Spotted) -> Spotted:
        is_mine = self.is_due(_SETTLE) and self.view.is_my_turn
        if empty.verbs and not (is_mine or self._meaning(Sense.SETTLE)):
            return empty
        nouns = _firmest(self._meaning(Sense.CARDS, Sense.TRICKS))
        ways = sorted({word.means(Sense.TRICKS) for word in nouns})
        verbs = [verb for verb in empty.verbs if not (any(ways) and verb.means(Sense.PULL))]
        moves = [Settle(self.seat, in_tricks=way) for way in ways]
        return attrs.evolve(empty, verbs=verbs, nouns=nouns, moves=moves)


def _firmest(words: Iterable[Keyword]) -> list[Keyword]:
    """Drop the faint words, unless there are no others."""
    words = [*words]
    return [word for word in words if not word.is_faint] or words
