"""Claiming the rest of a round's tricks, without sight of the other hands.

A seat that wins every trick leads to all but the first. So the proof tries each way in which the
first trick could go, and then asks whether either opponent could have a stopper.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .._game.engine import apply
from .._game.legality import legal_moves
from .._game.state import State
from .._game.views import view_for
from .._inference import check_possible
from .._inference.evidence import locate_cards
from .._laws.tricks import Ranking, playable_set, ranking_for, winning_play
from .._model.actions import Play
from .._model.cardsets import CardSet, card_set, cards_in, single, size
from .._model.checks import instance
from .._model.illegal_actions import awaited
from .._model.seats import SEATS, Seat
from .._model.view import View
from ..phases import Playing


def can_claim(view: View, /) -> bool:
    """Say whether the view's seat wins every remaining trick, however the hidden cards lie.

    That includes the trick on the table, and it need not be the seat's turn. An allowed claim is
    never false. A true claim can be missed only in a round with exchanges.

    Args:
        view: Any view. A spectator cannot claim, and nobody can outside card play.

    Raises:
        ValueError: If no game could produce the view.

    >>> import threetwofive as ttf
    >>> from threetwofive import analysis, arena, bots
    >>> game = arena.play(dict.fromkeys(ttf.Seat, bots.HeuristicBot()), seed=2)
    >>> for seat in ttf.Seat:
    ...     view = ttf.view_for(ttf.rewind(game, 14), seat)
    ...     if analysis.can_claim(view):
    ...         print(seat, "can claim with", *view.hand)
    B can claim with AC KC QC JC 10C 9C
    """
    outlook = _outlook(check_possible(view))
    return outlook is not None and outlook.wins_the_rest()


def claim(state: State, /, seat: Seat) -> State:
    """Play out the round with `seat` winning every remaining trick, and return the new state.

    The cards are applied as ordinary plays. The other two seats play their lowest cards.

    Args:
        state: The game.
        seat: Who claims.

    Raises:
        ValueError: Unless `can_claim` allows it. The message reveals no hidden card.

    >>> import threetwofive as ttf
    >>> from threetwofive import analysis, arena, bots
    >>> game = arena.play(dict.fromkeys(ttf.Seat, bots.HeuristicBot()), seed=2)
    >>> state = analysis.claim(ttf.rewind(game, 14), ttf.Seat.B)
    >>> state.results[0].tricks_won
    {Seat.A: 2, Seat.B: 7, Seat.C: 1}
    """
    outlook = _outlook(view_for(state, instance(seat, Seat, "seat")))
    if outlook is None:
        raise ValueError(f"{seat} cannot claim now: {awaited(state.phase, state.turn)}.")
    if not outlook.wins_the_rest():
        raise ValueError(f"{seat} cannot claim: {seat} is not sure to win every remaining trick.")
    beaters = outlook.ranking.beaters
    while isinstance(state.phase, Playing):
        if state.turn is seat:
            play = outlook.winning_line()
        else:
            plays = [move for move in legal_moves(state) if isinstance(move, Play)]
            play = max(plays, key=lambda play: size(beaters[single(play.card)]))
        state, outlook = apply(state, play), outlook.after(play)
    return state


def keeps_claim(view: View, play: Play) -> bool:
    """Say whether `play`, by the view's seat, is sure to win this trick and all the rest."""
    outlook = _outlook(view)
    return outlook is not None and outlook.after(play).keeps_claim()


def _outlook(view: View) -> "_Outlook | None":
    if view.seat is None or view.turn is None or not isinstance(view.phase, Playing):
        return None
    may_hold = dict(zip(SEATS, locate_cards(view).may, strict=True))
    ranking = ranking_for(view.trump, view.rules.sevens)
    return _Outlook(view.seat, view.turn, view.current_trick, may_hold, view.hand_sizes, ranking)


class _Outlook(NamedTuple):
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
            return all(outlook.keeps_claim() for outlook in self._outlooks())
        if self.table:
            return any(outlook.keeps_claim() for outlook in self._outlooks())
        return not any(map(self._may_have_a_stopper, self._opponents()))

    def winning_line(self) -> Play:
        """Return the claimer's next play, given that it wins the rest."""
        if self.table:
            return next(play for play in self._plays() if self.after(play).keeps_claim())
        hand = self.may_hold[self.claimer]
        # Trumps first, and each suit from the top.
        cards = cards_in(hand & self.ranking.trumps or hand)
        top = next(card for card in cards if not hand & self.ranking.beaters[single(card)])
        return Play(self.claimer, top)

    def after(self, play: Play) -> "_Outlook":
        """Return the outlook after `play`. A seat that does not follow suit has none of it."""
        seat, card, table = play.seat, single(play.card), (*self.table, play)
        may_hold = {holder: cards & ~card for holder, cards in self.may_hold.items()}
        if not card & (led := self.ranking.followers[single(table[0].card)]):
            may_hold[seat] &= ~led
        sizes, turn = {**self.hand_sizes, seat: self.hand_sizes[seat] - 1}, seat.next
        if turn is table[0].seat:
            table, turn = (), winning_play(table, self.ranking).seat
        return _Outlook(self.claimer, turn, table, may_hold, sizes, self.ranking)

    def keeps_claim(self) -> bool:
        """Say whether the claimer wins the rest, and has not just lost a trick."""
        return (bool(self.table) or self.turn is self.claimer) and self.wins_the_rest()

    def _outlooks(self) -> Iterator["_Outlook"]:
        """Yield the outlook after each play that some layout of the hidden cards allows."""
        first, second = self._opponents()
        for outlook in map(self.after, self._plays()):
            ones, others = outlook.may_hold[first], outlook.may_hold[second]
            one, other = outlook.hand_sizes[first], outlook.hand_sizes[second]
            if size(ones) >= one and size(others) >= other and size(ones | others) == one + other:
                yield outlook

    def _plays(self) -> list[Play]:
        # An opponent's hand is unknown, so any card that it may hold might be legal.
        cards = self.may_hold[self.turn]
        if self.turn is self.claimer:
            cards = playable_set(cards, self.table[0].card if self.table else None, self.ranking)
        return [Play(self.turn, card) for card in cards_in(cards)]

    def _may_have_a_stopper(self, seat: Seat) -> bool:
        """Say whether `seat` could hold a card that wins while the claimer leads from the top."""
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
        return self.claimer.next, self.claimer.next.next
