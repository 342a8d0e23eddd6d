"""The idea behind each move. `Idea` states the conditions, and they are tried in its order."""

from typing import assert_never

from .._game.legality import legal_moves
from .._inference.evidence import locate_cards
from .._laws.tricks import always_trumps, ranking_for, winning_play
from .._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from .._model.advice import Idea
from .._model.cards import Card, Rank, Suit
from .._model.cardsets import CardSet, card_set, cards_in, single, singles_in, size, suits_with
from .._model.seats import PLACE, order_from
from .._model.view import View
from ..phases import Settling


def ideas(view: View) -> dict[Move, Idea]:
    """Return the idea behind each legal move of a possible view."""
    moves = legal_moves(view)
    if len(moves) == 1:
        return {moves[0]: Idea.ONLY_MOVE}
    cards = _CardIdeas(view, [move.card for move in moves if isinstance(move, Play | GiveBack)])
    return {move: _idea(move, view, cards) for move in moves}


def _idea(move: Move, view: View, cards: "_CardIdeas") -> Idea:
    match move:
        case Play(card=card):
            return cards.playing(card)
        case GiveBack(card=card):
            return Idea.RETURN_DRAWN if card == view.drawn else cards.giving(card)
        case NameTrump(suit=suit):
            return _naming(suit, view)
        case DeclineTrump():
            return Idea.OTHER if suits_with(card_set(view.hand), at_least=3) else Idea.NO_LONG_SUIT
        case Settle():
            return _settling(move, view)
        case Waive():
            return Idea.KEEP_HAND
        case Pull(debtor=debtor):
            return Idea.PULL_FROM_LEADER if debtor is view.leader else Idea.BLIND_PULL
        case _:
            assert_never(move)


def _settling(move: Settle, view: View) -> Idea:
    assert isinstance(view.phase, Settling)
    if not move.in_tricks:
        return Idea.KEEP_POINTS
    # The debts listed before this one have been settled in cards, and will be pulled.
    to_be_pulled = view.debts[: view.debts.index(view.phase.debt)]
    return Idea.OTHER if any(debt.debtor is move.seat for debt in to_be_pulled) else Idea.KEEP_HAND


def _naming(suit: Suit, view: View) -> Idea:
    hand = card_set(view.hand)
    trumps = {one: size(hand & ranking_for(one, view.rules.sevens).trumps) for one in Suit}
    if trumps[suit] == max(trumps.values()):
        return Idea.LONGEST_SUIT
    honours = sum(card.suit is suit and card.rank >= Rank.QUEEN for card in view.hand)
    return Idea.STRONG_SUIT if honours >= 2 else Idea.OTHER


class _CardIdeas:
    """Finds the idea behind playing a card or giving one back, from what the seat knows."""

    def __init__(self, view: View, legal: list[Card]) -> None:
        assert view.seat is not None
        self._view, self._hand, self._legal = view, card_set(view.hand), card_set(legal)
        self._ranking = ranking_for(view.trump, view.rules.sevens)
        self._trumps = self._ranking.trumps | always_trumps(view.rules)
        self._out, may, must = locate_cards(view)
        _, on_left, on_right = (PLACE[seat] for seat in order_from(view.seat))
        self._rivals = may[on_left], may[on_right]
        self._next_must = must[on_left]

    def playing(self, card: Card) -> Idea:
        """Return the idea behind playing a legal card."""
        one, plays = single(card), self._view.current_trick
        if self._all_are_equal(one):
            return Idea.EQUAL_CARDS
        if not plays:
            return self._leading(one)
        led, best = single(plays[0].card), single(winning_play(plays, self._ranking).card)
        winners = self._legal & self._ranking.beaters[best]
        if one & winners:
            if one & self._suit(led):
                return self._winning(one, winners)
            return Idea.OVERRUFF if best & self._trumps else Idea.RUFF
        if winners and self._is_lowest(one):
            if one & self._suit(led):
                return Idea.DUCK
            if not one & self._trumps:
                return Idea.SAVE_TRUMPS
        if not one & self._suit(led) and self._makes_void(one):
            return Idea.MAKE_VOID
        return self._parting_with(card)

    def giving(self, card: Card) -> Idea:
        """Return the idea behind giving back a legal card."""
        one = single(card)
        if one & self._trumps:
            return Idea.OTHER
        if self._view.trump is not None and self._hand & self._trumps:
            if self._makes_void(one):
                return Idea.MAKE_VOID
            if self._is_lowest(one) and self._length(one) < self._longest_side_suit():
                return Idea.SHORTEN_SUIT
        return self._parting_with(card)

    def _leading(self, card: CardSet) -> Idea:
        kept = self._hand & self._suit(card) & ~card
        if card & self._trumps:
            if self._is_top(card):
                return Idea.DRAW_TRUMPS if self._out & self._trumps else Idea.CASH_WINNER
            if kept:
                return Idea.FORCE_OUT_TRUMPS
            return Idea.LEAD_LOW if self._is_low(card) else Idea.OTHER
        if any(may & self._trumps and not may & self._suit(card) for may in self._rivals):
            return Idea.FORCE_RUFF
        if self._is_top(card):
            return Idea.CASH_WINNER
        if self._makes_void(card):
            return Idea.MAKE_VOID
        if any(size(self._out & self._above(other)) == 1 for other in singles_in(kept)):
            return Idea.SET_UP_WINNER
        if kept and self._length(card) == self._longest_side_suit():
            return Idea.LEAD_LONG_SUIT
        return Idea.LEAD_LOW if self._is_low(card) else Idea.OTHER

    def _winning(self, card: CardSet, winners: CardSet) -> Idea:
        """Return the idea behind following suit with a card that beats the table."""
        is_last = len(self._view.current_trick) == 2
        sure = sum(one for one in singles_in(winners) if is_last or self._holds_off_next(one))
        if card & sure and not sure & self._below(card):
            return Idea.WIN_CHEAPLY
        if is_last:
            return Idea.OTHER
        return Idea.PLAY_TOP_CARD if self._is_top(card) else Idea.FORCE_HIGH_CARD

    def _parting_with(self, card: Card) -> Idea:
        keeps_higher = any(other.rank > card.rank for other in self._view.hand)
        return Idea.KEEP_HIGH_CARDS if keeps_higher and self._is_low(single(card)) else Idea.OTHER

    def _holds_off_next(self, card: CardSet) -> bool:
        must_follow = self._next_must & self._suit(card)
        threats = self._above(card) if must_follow else self._ranking.beaters[card]
        return not self._rivals[0] & threats

    def _all_are_equal(self, card: CardSet) -> bool:
        others = self._out | card_set(play.card for play in self._view.current_trick)
        places = {others & self._above(one) for one in singles_in(self._legal)}
        return len(places) == 1 and not self._legal & ~self._suit(card)

    def _makes_void(self, card: CardSet) -> bool:
        is_last_of_side_suit = not card & self._trumps and self._length(card) == 1
        return is_last_of_side_suit and bool(self._hand & self._trumps) and not self._is_top(card)

    def _longest_side_suit(self) -> int:
        return max(map(self._length, singles_in(self._legal & ~self._trumps)))

    def _suit(self, card: CardSet) -> CardSet:
        return (
            self._trumps if card & self._trumps else self._ranking.followers[card] & ~self._trumps
        )

    def _length(self, card: CardSet) -> int:
        return size(self._hand & self._suit(card))

    def _above(self, card: CardSet) -> CardSet:
        return self._suit(card) & self._ranking.beaters[card]

    def _below(self, card: CardSet) -> CardSet:
        return self._suit(card) & ~self._ranking.beaters[card] & ~card

    def _is_top(self, card: CardSet) -> bool:
        return not self._out & self._above(card)

    def _is_lowest(self, card: CardSet) -> bool:
        return not self._legal & self._below(card)

    def _is_low(self, card: CardSet) -> bool:
        is_high = cards_in(card)[0].rank >= Rank.QUEEN or card & always_trumps(self._view.rules)
        return self._is_lowest(card) and not is_high
