"""Guessing the hidden hands from what the opponents chose to do, as well as from what is proved.

A choice only shifts the odds of a card, and never rules it out, since people bluff and blunder.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeAlias

from .._inference.backtracking import latest_chunk
from .._inference.evidence import Hands, evidence_in, meets
from .._laws.tricks import Ranking, ranking_for, winning_play
from .._model.actions import Play
from .._model.cardsets import ALL_CARDS, NO_CARDS, CardSet, card_set, single, singles_in, size
from .._model.seats import PLACE, Seat
from .._model.view import View, plays_by_trick
from ._heuristic import best_trump, heights

# A seat, some cards, and the factor on the odds that the seat holds each.
_Doubt: TypeAlias = tuple[Seat, CardSet, float]

# Stronger factors gain little against sound players, and lose against erratic ones.
_VERY_UNLIKELY, _UNLIKELY, _LESS_LIKELY = 0.25, 0.35, 0.5
# How many deals may be rejected for not fitting the trump named, or the suits given back.
_REDEALS = 5
# Tracing the exchanges costs far more than dealing, so one trace serves several guesses.
_GUESSES_A_TRACE = 4


def likely_hands(view: View, seat: Seat, count: int, rng: Random) -> Iterator[Hands]:
    """Yield guesses at the hands, played cards included.

    Each starts as a guess that fits the view. Then the cards of which nothing is known are dealt
    again between the two opponents, by their odds.
    """
    evidence = evidence_in(view)
    sampler = latest_chunk(evidence)
    left, right = PLACE[seat.next], PLACE[seat.next.next]
    seen = card_set(view.shown)
    for transfer in evidence.transfers:
        seen |= transfer.card
    unknown = evidence.may_hold[left] & evidence.may_hold[right] & ~seen
    # What give-backs prove about the lengths of suits.
    lengths = [fact for fact in evidence.facts[-1] if fact[1] & unknown]
    odds, leader = odds_on_the_left(view, seat), PLACE[view.leader]
    leader_chose = view.trump is not None and not view.shown and seat is not view.leader
    for number in range(count):
        if number % _GUESSES_A_TRACE == 0:
            traced = sampler.hands(rng)
            loose, on_the_left = unknown & (traced[left] | traced[right]), unknown & traced[left]
        hands = traced
        for _ in range(1 + _REDEALS):
            moved = on_the_left ^ _draw(loose, size(on_the_left), odds, rng)
            dealt = list(traced)
            dealt[left] ^= moved
            dealt[right] ^= moved
            if not meets(dealt, lengths):
                continue
            hands = dealt
            if not leader_chose or best_trump(hands[leader], view.rules.sevens) is view.trump:
                break
        yield hands


def _draw(cards: CardSet, count: int, odds: dict[CardSet, float], rng: Random) -> CardSet:
    """Choose `count` of the cards, weighted by their odds, by Pareto sampling."""
    chance = rng.random
    ranked = sorted(singles_in(cards), key=lambda card: odds[card] * (1 - 1 / (1 - chance())))
    return sum(ranked[:count])


def odds_on_the_left(view: View, seat: Seat) -> dict[CardSet, float]:
    """Return the odds that each card is with the seat's left opponent, and not the right."""
    odds = dict.fromkeys(singles_in(ALL_CARDS), 1.0)
    for holder, cards, factor in _doubts(view):
        if holder is not seat:
            shift = factor if holder is seat.next else 1 / factor
            for card in singles_in(cards):
                odds[card] *= shift
    return odds


def _doubts(view: View) -> Iterator[_Doubt]:
    ranking = ranking_for(view.trump, view.rules.sevens)
    # An early give-back says little, since later draws have changed the hand.
    for exchange in view.exchanges[-8:]:
        if exchange.given:
            yield exchange.creditor, _below(single(exchange.given), ranking), _LESS_LIKELY
    live = ALL_CARDS
    for plays in plays_by_trick(view):
        for place, play in enumerate(plays):
            for cards, factor in _passed_over(single(play.card), plays[:place], live, ranking):
                yield play.seat, cards & live, factor
            live ^= single(play.card)


def _passed_over(
    card: CardSet, table: Sequence[Play], live: CardSet, ranking: Ranking
) -> Iterator[tuple[CardSet, float]]:
    """Yield the cards that a sound player would have played rather than `card`."""
    if not table:
        if card != _top(card, live, ranking):
            side = [single(cards[0]) for cards in ranking.suits.values()]
            yield sum(_top(one, live, ranking) for one in side if one & ~ranking.trumps), _UNLIKELY
        return
    led = ranking.followers[single(table[0].card)]
    winners = ranking.beaters[single(winning_play(table, ranking).card)]
    if card & winners:
        cheaper = winners & _below(card, ranking)
        if len(table) == 2 or not card & led:
            yield cheaper, _UNLIKELY
        elif card != (top := _top(card, live, ranking)):
            yield cheaper | top, _LESS_LIKELY
    elif card & led:
        yield _below(card, ranking), _UNLIKELY
        yield winners & led, _VERY_UNLIKELY
    else:
        height = heights(ranking)
        yield sum(other for other in height if height[other] < height[card]), _UNLIKELY
        yield winners & ranking.trumps, _VERY_UNLIKELY


def _below(card: CardSet, ranking: Ranking) -> CardSet:
    return ranking.followers[card] & ~ranking.beaters[card] & ~card


def _top(card: CardSet, live: CardSet, ranking: Ranking) -> CardSet:
    """Return the highest live card of the suit that `card` plays as, if there is one."""
    suit = singles_in(live & ranking.followers[card])
    return max(suit, key=heights(ranking).__getitem__, default=NO_CARDS)
