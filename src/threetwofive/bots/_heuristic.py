"""A good player's rules of thumb, and the bot that follows them. The other bots borrow some."""

from collections.abc import Iterable
from functools import cache
from typing import assert_never, final

import attrs

from .._game.legality import drawn_set
from .._inference.evidence import played_and_voids
from .._laws.pulling import returnable_set
from .._laws.tricks import Ranking, always_trumps, ranking_for, winning_play
from .._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from .._model.cards import Card, Suit
from .._model.cardsets import (
    ALL_CARDS,
    NO_CARDS,
    CardSet,
    card_set,
    cards_in,
    single,
    singles_in,
    size,
)
from .._model.rules import Rules, Sevens
from .._model.seats import PLACE, Seat
from .._model.view import View
from ..phases import Playing
from ._turns import choices

_SUITS = tuple(Suit)


@final
@attrs.frozen
class HeuristicBot:
    """A fast bot that counts cards and plays by rules of thumb.

    It is the baseline for other bots, so its choices never change between releases.

    >>> import threetwofive as ttf
    >>> from threetwofive import bots
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
    >>> print(bots.HeuristicBot()(view))
    B trump S
    """

    def __call__(self, view: View, /) -> Move:
        """Return a legal move, given the view of the seat to move."""
        moves = choices(view)
        match moves[0]:
            case Play(seat):
                cards = [move.card for move in moves if isinstance(move, Play)]
                return Play(seat, _Table.seen_in(view, seat).choose(cards))
            case Settle(seat):
                # A pull costs well under a trick, so pay in cards.
                return Settle(seat, in_tricks=False)
            case Pull() | Waive():
                return _pull(view, moves)
            case GiveBack(seat):
                return GiveBack(seat, _give_back(view, seat))
            case NameTrump() | DeclineTrump():
                return _call_trump(view, moves)
            case _:
                assert_never(moves[0])


def _pull(view: View, moves: tuple[Move, ...]) -> Move:
    """Never waive. Pull from the leader first, who gains the most from good cards."""
    pulls = [move for move in moves if isinstance(move, Pull)]
    return max(pulls, key=lambda pull: pull.debtor is view.leader)


def _give_back(view: View, seat: Seat) -> Card:
    """Choose a card to give. A leader keeps the suit that they mean to name as trump."""
    hand, trump = card_set(view.hand), view.trump
    if trump is None and seat is view.leader:
        trump = best_trump(hand, view.rules.sevens)
    return cards_in(card_to_give(hand, drawn_set(view), trump, view.rules))[0]


def _call_trump(view: View, moves: tuple[Move, ...]) -> Move:
    """Decline only when the first five cards offer no better than two low ones."""
    suit = best_trump(card_set(view.hand), view.rules.sevens)
    ranks = [card.rank.value for card in view.hand if card.suit is suit]
    if isinstance(moves[-1], DeclineTrump) and sum(ranks) <= 17:
        return moves[-1]
    return NameTrump(moves[0].seat, suit)


@cache
def heights(ranking: Ranking) -> dict[CardSet, int]:
    """Rate every card by what it can win with: 0 for a low seven, 7 for an ace, trumps above."""
    return {
        single(card): 7 - place + 10 * bool(single(card) & ranking.trumps)
        for cards in ranking.suits.values()
        for place, card in enumerate(cards)
    }


@cache
def _strengths(sevens: Sevens) -> list[tuple[CardSet, dict[CardSet, int]]]:
    """For each suit as trump, list the trumps, and rate every holding of them.

    Length counts for more than high cards, which win even when they are not trumps.
    """
    tables = []
    for ranking in (ranking_for(suit, sevens) for suit in _SUITS):
        strength = {NO_CARDS: 0}
        for card in singles_in(ranking.trumps):
            height = heights(ranking)[card]
            strength |= {held | card: total + height for held, total in strength.items()}
        tables.append((ranking.trumps, strength))
    return tables


def best_trump(hand: CardSet, sevens: Sevens) -> Suit:
    """Name your longest suit, and of two such the stronger."""
    strengths = [strength[hand & trumps] for trumps, strength in _strengths(sevens)]
    return _SUITS[strengths.index(max(strengths))]


def card_to_give(hand: CardSet, drawn: CardSet, trump: Suit | None, rules: Rules) -> CardSet:
    """Give your lowest card, the shorter suit first. Keep trumps, and high sevens."""
    ranking = ranking_for(trump, rules.sevens)
    height = heights(ranking)
    precious = always_trumps(rules)
    return min(
        singles_in(returnable_set(hand, drawn, rules)),
        key=lambda card: (card & precious, height[card], size(hand & ranking.followers[card])),
    )


@attrs.frozen
class _Table:
    """What a player who counts cards has in mind during a trick."""

    ranking: Ranking
    plays: tuple[Play, ...]
    hand: CardSet
    unseen: CardSet
    # For each seat still to play to this trick, the unseen cards that it may hold.
    rivals: list[CardSet]

    @staticmethod
    def seen_in(view: View, seat: Seat) -> "_Table":
        assert isinstance(view.phase, Playing)
        ranking, plays = ranking_for(view.phase.trump, view.rules.sevens), view.phase.current_trick
        hand = card_set(view.hand)
        played, voids = played_and_voids(view)
        unseen = ALL_CARDS & ~hand & ~sum(played)
        to_come = [seat.next, seat.next.next][: 2 - len(plays)]
        rivals = [unseen & ~voids[PLACE[rival]] for rival in to_come]
        return _Table(ranking, plays, hand, unseen, rivals)

    def choose(self, cards: list[Card]) -> Card:
        return self._follow(cards) if self.plays else self._lead(cards)

    def _lead(self, cards: list[Card]) -> Card:
        trumps = [card for card in cards if self._is_trump(card)]
        masters = [card for card in cards if self._is_master(card)]
        trumps_out = size(self.unseen & self.ranking.trumps)
        # With the top trump and your share of the rest, draw theirs before they can ruff.
        if 0 < trumps_out <= 2 * len(trumps) and (top := [c for c in masters if c in trumps]):
            return top[0]
        # Cash side winners while everyone can still follow, from the suit with most cards out.
        if safe := [c for c in masters if c not in trumps and not self._may_be_ruffed(c)]:
            return max(safe, key=lambda card: size(self.unseen & self._suit(card)))
        # Otherwise lead low from your longest side suit, to set up the rest of it.
        side = [card for card in cards if card not in trumps] or cards
        return min(side, key=lambda card: (-size(self.hand & self._suit(card)), card.rank))

    def _follow(self, cards: list[Card]) -> Card:
        best = winning_play(self.plays, self.ranking).card
        winners = [card for card in cards if single(card) & self.ranking.beaters[single(best)]]
        is_ruffing = not self.hand & self._suit(self.plays[0].card)
        # Last to play, or ruffing, win as cheaply as you can.
        if winners and (is_ruffing or not self.rivals):
            return self._cheapest(winners)
        # Second to play, prefer a card that will hold; failing that, make the last seat pay.
        sure = [card for card in winners if self._is_master(card) and not self._may_be_ruffed(card)]
        return self._cheapest(sure or winners or cards)

    def _cheapest(self, cards: Iterable[Card]) -> Card:
        """Part with the lowest card, and of equals the one that shortens a short suit."""
        height = heights(self.ranking)
        return min(
            cards,
            key=lambda card: (
                height[single(card)] + 4 * self._is_master(card),
                size(self.hand & self._suit(card)),
            ),
        )

    def _suit(self, card: Card) -> CardSet:
        return self.ranking.followers[single(card)]

    def _is_trump(self, card: Card) -> bool:
        return bool(single(card) & self.ranking.trumps)

    def _is_master(self, card: Card) -> bool:
        """Say whether no higher card of its suit is still out."""
        return self.unseen & self._suit(card) & self.ranking.beaters[single(card)] == NO_CARDS

    def _may_be_ruffed(self, card: Card) -> bool:
        """Say whether a rival who is known to lack the suit may have a trump."""
        return any(not may & self._suit(card) and may & self.ranking.trumps for may in self.rivals)
