"""Playouts: how many tricks each move brings, when the round is played out on guessed hands."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from random import Random
from typing import assert_never

from .._inference.evidence import Hands, played_cards
from .._laws.tricks import Ranking, ranking_for
from .._laws.trump import shown_by_decline, trump_shown
from .._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from .._model.cards import DECK, HAND_SIZE, Card, Suit
from .._model.cardsets import NO_CARDS, card_set, cards_in, listings, single, singles_in
from .._model.seats import PLACE, order_from
from .._model.view import View
from ..phases import GivingBack, Settling
from ._heuristic import best_trump, card_to_give, heights

# Only this many pulls of a debt are simulated. Further pulls would change little.
_MOST_PULLS = 10


def tricks_after(
    view: View, moves: Sequence[Move], guesses: Iterable[Hands], rng: Random
) -> list[int]:
    """Return the seat's tricks for the round after each move, added up over the guesses.

    All moves are tried on the same guesses and the same draws, which reduces the variance.
    The opponents lead eagerly on every other guess, since nobody knows how they really play.
    """
    if plays := [move for move in moves if isinstance(move, Play)]:
        return _in_play(view, plays, guesses)
    return _before_play(view, moves, guesses, rng)


def _in_play(view: View, moves: Sequence[Play], guesses: Iterable[Hands]) -> list[int]:
    seat, plays = moves[0].seat, view.current_trick
    playout = playout_for(ranking_for(view.trump, view.rules.sevens))
    order = [PLACE[holder] for holder in order_from(plays[0].seat if plays else seat)]
    live = ~played_cards(view) | card_set(play.card for play in plays)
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
    leader, seat = PLACE[view.leader], PLACE[moves[0].seat]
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
    """Simulates from a move to the first lead. Everyone pays in cards and uses rules of thumb.

    This restates the order of debts, pulls and trump for speed.
    `test_the_lookahead_reaches_the_first_lead_as_the_engine_does` checks it against the engine.
    """

    def __init__(self, view: View, move: Move) -> None:
        assert not isinstance(move, Play)
        self._view, self._trump, self._declines = view, view.trump, False
        self._leader = PLACE[view.leader]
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


class Playout:
    """Plays out rounds by rules of thumb, under one ranking. Get one from `playout_for`.

    Cards have their own bits here: trumps are lowest, and the side cards follow by rank. So among
    the cards that can win a trick a lower bit is stronger, `cards & -cards` is the best of some
    cards, and the highest bit of a hand is its cheapest card.

    Following suit and winning a trick are restated for speed.
    `test_playouts_follow_and_win_tricks_as_the_engine_does` checks them against the engine.
    """

    def __init__(self, ranking: Ranking) -> None:
        height = heights(ranking)
        strongest_first = sorted(DECK, key=lambda card: -height[single(card)])
        # This turns a `CardSet` into this playout's bits.
        self.recode = _translator([1 << strongest_first.index(card) for card in DECK])
        self._trumps = self.recode(ranking.trumps)
        self._suit_of = {
            self.recode(card): self.recode(suit) for card, suit in ranking.followers.items()
        }
        self._side_suits = sorted(set(self._suit_of.values()) - {self._trumps})

    def tricks(self, hands: Sequence[int], table: Sequence[int], seat: int, *, eager: bool) -> int:
        """Return how many more tricks `seat` takes.

        `hands` start from the leader, and `seat` is an index into them. They still contain the
        cards on the `table`. If `eager`, the other two seats use `eager_lead`.
        """
        trumps, suit_of, discard = self._trumps, self._suit_of, self.discard
        own_lead, their_lead = self.careful_lead, self.eager_lead if eager else self.careful_lead
        first, second, third = hands
        lead, reply, last = (*table, 0, 0, 0)[:3]
        won = 0
        while first:
            if first.bit_count() == 1:
                lead, reply, last = first, second, third
            elif not lead:
                lead = (their_lead if seat else own_lead)(first, second, third)
            suit = suit_of[lead]
            if reply:
                pass
            elif held := second & suit:
                # Win for sure if you can, or else go over the lead, and always cheaply.
                threats = (first | third) & suit
                sure = held & (threats & -threats) - 1
                reply = 1 << (sure or held & lead - 1 or held).bit_length() - 1
            elif held := second & trumps:
                reply = 1 << held.bit_length() - 1
            else:
                reply = discard(second, first | third)
            can_win = suit | trumps
            best = reply if reply < lead and reply & can_win else lead
            if last:
                pass
            elif held := third & suit:
                last = 1 << (held & best - 1 or held).bit_length() - 1
            elif held := third & trumps & best - 1:
                last = 1 << held.bit_length() - 1
            else:
                last = discard(third, first | second)
            if last < best and last & can_win:
                first, second, third = third ^ last, first ^ lead, second ^ reply
                seat = (seat + 1) % 3
            elif best == reply:
                first, second, third = second ^ reply, third ^ last, first ^ lead
                seat = (seat - 1) % 3
            else:
                first, second, third = first ^ lead, second ^ reply, third ^ last
            if not seat:
                won += 1
            lead = reply = last = 0
        return won

    def careful_lead(self, hand: int, second: int, third: int) -> int:
        """Draw trumps from strength, cash what nobody ruffs, or lead low from a long suit."""
        trumps, others = self._trumps, second | third
        theirs, top = others & trumps, hand & -hand
        if top < theirs & -theirs and theirs.bit_count() <= 2 * (hand & trumps).bit_count():
            return top
        longest, length = hand, 0
        for suit in self._side_suits:
            if held := hand & suit:
                top = held & -held
                if (
                    not others & suit & top - 1
                    and (second & suit or not second & trumps)
                    and (third & suit or not third & trumps)
                ):
                    return top
                count = held.bit_count()
                if count > length or (count == length and held > longest):
                    longest, length = held, count
        return 1 << longest.bit_length() - 1

    def eager_lead(self, hand: int, second: int, third: int) -> int:
        """Cash any suit's top card, trumps first while others have any. Or else lead high."""
        others = second | third
        theirs, top = others & self._trumps, hand & -hand
        if top < theirs & -theirs:
            return top
        for suit in self._side_suits:
            live = (hand | others) & suit
            if top := hand & live & -live:
                return top
        side = hand & ~self._trumps
        return side & -side or 1 << hand.bit_length() - 1

    def discard(self, hand: int, others: int) -> int:
        """Throw the cheapest card, but spare a side suit whose top card you hold."""
        spare = 0
        for suit in self._side_suits:
            live = (hand | others) & suit
            if others & live & -live:
                spare |= suit
        return 1 << (hand & spare or hand).bit_length() - 1


def _translator(bits: Sequence[int]) -> Callable[[int], int]:
    """Return a function that replaces bit `n` of a 30-bit set with `bits[n]`."""
    low, middle, high = ([sum(subset) for subset in table] for table in listings(bits))
    return lambda cards: low[cards & 1023] | middle[cards >> 10 & 1023] | high[cards >> 20]


@cache
def playout_for(ranking: Ranking) -> Playout:
    """Return the playout for a ranking, of which there are only twelve."""
    return Playout(ranking)
