"""How many tricks each move brings, over many guesses at the hidden cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import assert_never

from .._inference.facts import Hands
from .._laws.seating import leader_of
from .._laws.tricks import ranking_for
from .._laws.trump import shown_by_decline, trump_shown
from .._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from .._model.cards import HAND_SIZE, Card, Suit
from .._model.cardsets import NO_CARDS, card_set, cards_in, single, singles_in
from .._model.seats import PLACE, order_from
from .._model.view import View
from ..phases import GivingBack, Settling
from ._advice import best_trump, card_to_give
from ._playout import playout_for
from ._turns import played

# By then a debtor has little left to lose, and compounded debts can run to thousands.
_MOST_PULLS = 10


def tricks_after(
    view: View, moves: Sequence[Move], guesses: Iterable[Hands], rng: Random
) -> list[int]:
    """Return the seat's tricks for the round after each move, added up over the guesses.

    Every move meets the same guesses and the same luck, so the difference between them is theirs.
    The opponents lead eagerly on every other guess, since nobody knows how they really play.
    """
    if plays := [move for move in moves if isinstance(move, Play)]:
        return _in_play(view, plays, guesses)
    return _before_play(view, moves, guesses, rng)


def _in_play(view: View, moves: Sequence[Play], guesses: Iterable[Hands]) -> list[int]:
    seat, plays = moves[0].seat, view.current_trick
    playout = playout_for(ranking_for(view.trump, view.rules.sevens))
    order = [PLACE[holder] for holder in order_from(plays[0].seat if plays else seat)]
    live = ~played(view) | card_set(play.card for play in plays)
    tables = [[playout.recode(single(play.card)) for play in (*plays, move)] for move in moves]
    totals, won = [0 for _ in moves], view.tricks_won[seat]
    # Late in a round the same guess comes up many times.
    cases = Counter((tuple(hands), number % 2 == 1) for number, hands in enumerate(guesses))
    for (hands, eager), times in cases.items():
        held = [playout.recode(hands[place] & live) for place in order]
        for index, table in enumerate(tables):
            totals[index] += times * (won + playout.tricks(held, table, len(plays), eager=eager))
    return totals


def _before_play(
    view: View, moves: Sequence[Move], guesses: Iterable[Hands], rng: Random
) -> list[int]:
    leader, seat = PLACE[leader_of(view.dealer)], PLACE[moves[0].seat]
    most_pulls = sum(min(debt.count, _MOST_PULLS) for debt in view.debts)
    openings, totals = [Opening(view, move) for move in moves], [0 for _ in moves]
    for number, guess in enumerate(guesses):
        picks = [rng.randrange(HAND_SIZE) for _ in range(most_pulls)]
        face_down = list(cards_in(guess[seat] & ~card_set(view.hand)))
        rng.shuffle(face_down)
        for index, opening in enumerate(openings):
            hands, trump = opening.at_first_lead(guess, picks, face_down)
            playout = playout_for(ranking_for(trump, view.rules.sevens))
            held = [playout.recode(hand) for hand in (*hands[leader:], *hands[:leader])]
            totals[index] += playout.tricks(held, (), (seat - leader) % 3, eager=number % 2 == 1)
    return totals


class Opening:
    """What follows a move up to the first lead, if everyone pays in cards and takes `_advice`.

    This restates the order of debts, pulls and trump for speed.
    `test_the_lookahead_reaches_the_first_lead_as_the_engine_does` holds it to the engine.
    """

    def __init__(self, view: View, move: Move) -> None:
        assert not isinstance(move, Play)
        self._view, self._trump, self._declines = view, view.trump, False
        self._leader = PLACE[leader_of(view.dealer)]
        # The cards that each seat gains or loses by the move itself.
        self._moved = [NO_CARDS, NO_CARDS, NO_CARDS]
        owed = {(debt.creditor, debt.debtor): debt.count for debt in view.debts}
        match move:
            case NameTrump(suit=suit):
                self._trump = suit
            case DeclineTrump():
                self._declines = True
            case Settle(in_tricks=in_tricks):
                assert isinstance(view.phase, Settling)
                if in_tricks:
                    del owed[view.phase.debt.creditor, view.phase.debt.debtor]
            case Waive(creditor):
                owed = {pair: count for pair, count in owed.items() if pair[0] is not creditor}
            case Pull(creditor, debtor):
                owed = {(creditor, debtor): 0} | owed
            case GiveBack(creditor, card):
                assert isinstance(view.phase, GivingBack)
                owed[creditor, view.phase.debtor] -= 1
                self._moved[PLACE[creditor]] = self._moved[PLACE[view.phase.debtor]] = single(card)
            case _:
                assert_never(move)
        self._pulls = [
            (PLACE[creditor], PLACE[debtor])
            for (creditor, debtor), count in owed.items()
            for _ in range(min(count, _MOST_PULLS))
        ]

    def at_first_lead(
        self, guess: Hands, picks: Sequence[int], face_down: Sequence[Card]
    ) -> tuple[Hands, Suit]:
        """Return the hands and the trump.

        `picks` are the places of the cards to be drawn, in hands laid out in deck order, and
        `face_down` is the rest of the seat's cards, in the order dealt.
        """
        rules, trump, leader = self._view.rules, self._trump, self._leader
        if self._declines:
            trump = trump_shown(shown_by_decline((*self._view.hand, *face_down), rules))
        hands = [hand ^ moved for hand, moved in zip(guess, self._moved, strict=True)]
        for (taker, giver), pick in zip(self._pulls, picks, strict=False):
            drawn = singles_in(hands[giver])[pick]
            eleven = hands[taker] | drawn
            guarded = trump or (best_trump(eleven, rules.sevens) if taker == leader else None)
            swapped = drawn ^ card_to_give(eleven, drawn, guarded, rules)
            hands[taker] ^= swapped
            hands[giver] ^= swapped
        return hands, trump or best_trump(hands[leader], rules.sevens)
