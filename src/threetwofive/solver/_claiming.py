"""Whether a seat wins every trick that is left, without sight of the other hands.

Such a seat leads to every trick but the first. So the proof tries each way in which the first
trick could go, and then asks whether either opponent could have a stopper.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .._laws.tricks import Ranking, playable_set, winning_play
from .._model.actions import Play
from .._model.cardsets import CardSet, card_set, cards_in, single, size
from .._model.seats import NEXT, Seat


class Outlook(NamedTuple):
    """Card play as the claimer sees it.

    Attributes:
        may_hold: The claimer's hand, and all that each opponent could have.
    """

    claimer: Seat
    turn: Seat
    table: tuple[Play, ...]
    may_hold: Mapping[Seat, CardSet]
    hand_sizes: Mapping[Seat, int]
    ranking: Ranking

    def wins_the_rest(self) -> bool:
        """Say whether the claimer wins this trick and every later one."""
        if self.turn is not self.claimer:
            return all(outlook._is_on_course() for outlook in self._outlooks())
        if self.table:
            return any(outlook._is_on_course() for outlook in self._outlooks())
        return not any(map(self._may_have_a_stopper, self._opponents()))

    def winning_line(self) -> Play:
        """Return the claimer's next play, given that it wins the rest."""
        if self.table:
            return next(play for play in self._plays() if self.after(play)._is_on_course())
        hand = self.may_hold[self.claimer]
        # Trumps first, and each suit from the top.
        cards = cards_in(hand & self.ranking.trumps or hand)
        top = next(card for card in cards if not hand & self.ranking.beaters[single(card)])
        return Play(self.claimer, top)

    def after(self, play: Play) -> "Outlook":
        """Return the outlook after `play`. A seat that does not follow suit has none of it."""
        seat, card, table = play.seat, single(play.card), (*self.table, play)
        may_hold = {holder: cards & ~card for holder, cards in self.may_hold.items()}
        if not card & (led := self.ranking.followers[single(table[0].card)]):
            may_hold[seat] &= ~led
        sizes, turn = {**self.hand_sizes, seat: self.hand_sizes[seat] - 1}, NEXT[seat]
        if turn is table[0].seat:
            table, turn = (), winning_play(table, self.ranking).seat
        return Outlook(self.claimer, turn, table, may_hold, sizes, self.ranking)

    def _is_on_course(self) -> bool:
        """Like `wins_the_rest`, just after a play, which may have lost the claimer a trick."""
        return (bool(self.table) or self.turn is self.claimer) and self.wins_the_rest()

    def _outlooks(self) -> Iterator["Outlook"]:
        """Yield the outlook after each play that some layout of the hidden cards allows."""
        first, second = self._opponents()
        for outlook in map(self.after, self._plays()):
            ones, others = outlook.may_hold[first], outlook.may_hold[second]
            one, other = outlook.hand_sizes[first], outlook.hand_sizes[second]
            if size(ones) >= one and size(others) >= other and size(ones | others) == one + other:
                yield outlook

    def _plays(self) -> list[Play]:
        cards = self.may_hold[self.turn]
        if self.turn is self.claimer:
            cards = playable_set(cards, self.table[0].card, self.ranking)
        return [Play(self.turn, card) for card in cards_in(cards)]

    def _may_have_a_stopper(self, seat: Seat) -> bool:
        """Say whether `seat` could keep a card back until it wins, as the claimer cashes out."""
        hand, may = self.may_hold[self.claimer], self.may_hold[seat]
        first, second = self._opponents()
        either = self.may_hold[first] & self.may_hold[second]
        must = may & ~either
        room = self.hand_sizes[seat] - size(must)
        for cards in self.ranking.suits.values():
            suit = card_set(cards)
            if theirs := suit & (may if room else must):
                best = next(card for card in map(single, cards) if card & theirs)
                above = hand & suit & self.ranking.beaters[best]
                longest = size(suit & must) + min(room, size(suit & either))
                # A card that outlasts those above it wins, if it is a trump or its suit is led.
                if longest > size(above) and (best & self.ranking.trumps or hand & suit & ~above):
                    return True
        return False

    def _opponents(self) -> tuple[Seat, Seat]:
        return NEXT[self.claimer], NEXT[NEXT[self.claimer]]
