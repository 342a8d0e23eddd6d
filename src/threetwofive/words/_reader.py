"""Reading what a player types. `parse_move` and every narrator share this one reader."""

from collections.abc import Iterable
from itertools import pairwise

import attrs

from .._game.legality import debtors_of, legal_moves
from .._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from .._model.cards import HAND_SIZE, Card, is_card_shaped, is_too_low, read_rank, read_suit
from .._model.checks import instance
from .._model.errors import ParseError, quote
from .._model.seats import Seat
from .._model.text import LONGEST, visible
from .._model.view import View
from ..phases import GivingBack, NamingTrump, Playing, Pulling, Settling
from ._chatter import is_order, is_talk, joined
from ._misreadings import Fault, Misreading, error_for
from ._moves import label
from ._naming import Words, mover_in, pulls_in
from ._tokens import words_of
from ._vocabulary import FILLER, LOVE, VERBS, meaning_of
from ._voice import Voice

POSITIONS = {str(position): position for position in range(HAND_SIZE)}
_USUAL_VERB: dict[type, str] = {
    Settling: "settle",
    Pulling: "pull",
    GivingBack: "give",
    NamingTrump: "trump",
    Playing: "play",
}
# Only a real try at a move has one of these faults. Any text may have the others.
_NEAR_MISSES = {
    Fault.SEVERAL,
    Fault.NONE_FITS,
    Fault.TOO_LOW,
    Fault.NO_SUCH_SEVEN,
    Fault.NOT_A_POSITION,
}


def read_move(
    text: str, view: View, voice: Voice, *, strict: bool = False, lists_cards: bool = True
) -> Move:
    """Read a move by the seat whose `view` this is. It may be illegal."""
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
    lists_cards: bool

    def move(self) -> Move:
        if len(self.text) > LONGEST:
            raise self._error(Fault.TOO_LONG)
        words = words_of(self.text)
        # Labels come first, so that they read back in any translation and with any names.
        for move in legal_moves(self.view):
            if words in (words_of(label(self.voice, move)), words_of(str(move))):
                return move
        if sum(map(len, words)) > LONGEST:
            raise self._error(Fault.TOO_LONG)  # One character can stand for eighteen.
        mover, words = mover_in(words, self.voice.names, self.seat)
        if mover is not self.seat:
            raise self._error(Fault.OTHER_SEAT, others=[mover])
        meanings = _meanings(words)
        verbs = ["trump" if word == "call" else word for word in meanings if word in VERBS]
        rest = [word for word in meanings if word not in VERBS]
        # "Turup ka gulam" is the jack of trumps.
        of_trumps = bool("trump" in meanings and self.view.trump and read_rank(joined(rest)))
        verb = self._verb([word for word in verbs if word != "trump" or not of_trumps], rest)
        names = self.voice.names.values()
        if self.strict and is_talk(words, verb, rest, names, has_verb=bool(verbs)):
            raise self._error(Fault.CHATTER)
        # A name may be any word, even a verb, so a whole pull is looked for among the words typed.
        may_pull = "pull" in verbs and verb != "settle"
        if verb == "pull" or (may_pull and pulls_in(words, self.voice.names)):
            return self._pull(words, has_verb="pull" in verbs)
        if verb in {"give", "play"}:
            return self._card(GiveBack if verb == "give" else Play, verb, rest, of_trumps)
        if verb == "trump":
            if (suit := read_suit(joined([word for word in rest if word != "as"]))) is None:
                raise self._unclear(verb, Fault.NOT_A_SUIT)
            return NameTrump(self.seat, suit)
        if verb == "settle":
            if rest not in (["cards"], ["tricks"]):
                raise self._unclear(verb, Fault.NOT_A_PAYMENT)
            return Settle(self.seat, in_tricks=rest == ["tricks"])
        return self._pass(verb, rest)

    @property
    def _usual_verb(self) -> str | None:
        return _USUAL_VERB.get(type(self.view.phase))

    def _verb(self, verbs: list[str], rest: list[str]) -> str:
        usual = self._usual_verb or "play"
        if "pull" in verbs and {"pass", "waive"} & set(verbs):
            return "waive"
        if "give" in verbs and usual == "settle" and rest in (["cards"], ["tricks"]):
            return "settle"
        # To a debtor, "patte kheench lo" is "go on, pull your cards".
        if "pull" in verbs and usual == "settle" and rest == ["cards"] and self.view.is_my_turn:
            return "settle"
        # "Trump" is often only a noun, as in "play trump AS", and rang also means a suit.
        if others := [verb for verb in verbs if verb != "trump"]:
            return others[0]
        return "trump" if verbs and not is_card_shaped(joined(rest)) else usual

    def _pass(self, verb: str, rest: list[str]) -> Move:
        if verb == "pass" and self._usual_verb not in {"pull", "trump"}:
            raise self._error(Fault.NO_PASSING)
        if rest:
            raise self._error(Fault.NOT_ALONE)
        waives = verb == "waive" or (verb == "pass" and self._usual_verb == "pull")
        return Waive(self.seat) if waives else DeclineTrump(self.seat)

    def _pull(self, words: Words, *, has_verb: bool) -> Pull:
        found, debtors = pulls_in(words, self.voice.names), debtors_of(self.view, self.seat)
        if None in found and len(debtors) == 1 and (has_verb or found[None]):
            found = {debtors[0]: found[None]}
        named = {seat: position for seat, position in found.items() if seat}
        fits = [seat for seat in named if seat in debtors] or [
            seat for seat in named if seat is not self.seat or len(named) == 1
        ]
        if len(fits) != 1:
            if not (self._usual_verb == "pull" and self.view.is_my_turn):
                raise self._error(Fault.NOT_NOW)
            if fits and fits[0] in debtors:
                raise self._error(Fault.SEVERAL, choices=[Pull(self.seat, seat) for seat in fits])
            raise self._error(Fault.NOT_A_DEBTOR, others=debtors)
        position = named[fits[0]]
        if position and position not in POSITIONS:
            raise self._unclear("pull", Fault.NOT_A_POSITION)
        return Pull(self.seat, fits[0], POSITIONS.get(position, 0))

    def _card(
        self, kind: type[GiveBack] | type[Play], verb: str, rest: list[str], of_trumps: bool
    ) -> Move:
        text = joined([word for word in rest if word != "cards"])
        if is_card_shaped(text):
            try:
                return kind(self.seat, Card.parse(text))
            except ParseError:
                fault = Fault.TOO_LOW if is_too_low(text) else Fault.NO_SUCH_SEVEN
                raise self._error(fault) from None
        rank, suit = read_rank(text), read_suit(text)
        trumps = [card for card in self.view.trumps if card.rank is rank]
        # Where both sevens are trumps, "the seven of trumps" says no more than "seven".
        if of_trumps and len(trumps) < 2:
            if not trumps:
                raise self._error(Fault.NO_SUCH_SEVEN)
            return kind(self.seat, trumps[0])
        legal = [move for move in legal_moves(self.view) if isinstance(move, kind)]
        if not (legal and (rank or suit)):
            raise self._unclear(verb, Fault.NOT_A_CARD)
        fits = [move for move in legal if move.card.rank is rank or move.card.suit is suit]
        if len(fits) == 1:
            return fits[0]
        if not self.lists_cards:
            raise self._error(Fault.NOT_A_CARD)
        raise self._error(Fault.SEVERAL if fits else Fault.NONE_FITS, choices=fits)

    def _unclear(self, verb: str, fault: Fault) -> ParseError:
        """Explain how to say a kind of move only if that kind is due."""
        return self._error(fault if verb == self._usual_verb else Fault.NOT_NOW)

    def _error(
        self, fault: Fault, *, choices: Iterable[Move] = (), others: Iterable[Seat] = ()
    ) -> ParseError:
        text, view = quote(visible(self.text[:LONGEST]).strip()), self.view
        facts = Misreading(fault, text, self.seat, view.phase, view.turn, (*choices,), (*others,))
        error = error_for(facts, Voice(names=self.voice.names))
        may_be_order = fault not in {Fault.CHATTER, Fault.TOO_LONG}
        error.is_attempt = fault in _NEAR_MISSES or (may_be_order and is_order(words_of(self.text)))
        return error


def _meanings(words: Words) -> list[str]:
    meanings = [meaning for meaning in map(meaning_of, words) if meaning != FILLER]
    # In "play a card" and "play a trump", "a" is no ace.
    if {("a", "cards"), ("a", "trump")} & {*pairwise(meanings)}:
        is_alone = [word for word in meanings if word not in {*VERBS, "cards"}] == ["a"]
        meanings = [word for word in meanings if word != "a" or not is_alone]
    # After a whole card, a heart is only an emoji.
    plain = ["spades" if word == "hukum" else word for word in meanings if word not in LOVE]
    if is_card_shaped(joined([word for word in plain if word not in VERBS])):
        meanings = [word for word in meanings if word not in LOVE]
    # Beside another suit, hukum means trump: "hukum paan" names hearts.
    suits = [word for word in meanings if word == "hukum" or read_suit(word[:20])]
    if "hukum" in suits and len(suits) > 1:
        meanings[meanings.index("hukum")] = "trump"
    return ["spades" if word == "hukum" else word for word in meanings]
