"""A double-dummy search: null-window alpha-beta with a transposition table, as in bridge solvers.

Seat 0 is the solo seat, and seats 1 and 2 play together against it. The search asks yes-or-no
questions ("is the solo seat sure of n tricks?"), and steps n until the answer changes.

It uses partition search. Each answer comes with the cards whose ranks *mattered*, which are the top
few of each suit. One entry of the table then serves every position in which those cards have the
same owners and the hands have the same suit lengths. Nothing is kept between problems.

Cards have their own bits here: a higher bit is a higher card, and trumps are highest. Following
suit and winning a trick are restated for speed. `test_endings_agree_with_plain_minimax` checks
them against the engine.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from .._laws.tricks import ranking_for
from .._model.cards import DECK, Card
from .._model.seats import Seat, order_from
from ._bounds import SureTrumps, others_win, solo_wins
from ._ending import Ending
from ._holdings import (
    SHAPE,
    SOLO,
    TOP_OWNERS,
    TRUMPS,
    HoldingCache,
    Run,
    Suits,
    ordered_leads,
    ordered_replies,
)

# Whether the solo seat gets the tricks that it needs, and the cards whose ranks mattered to that.
Answer: TypeAlias = tuple[bool, int]
# An entry of the transposition table: a mask of the code's bits that mattered, their value, the
# tricks needed, whether they are sure, and how many top cards of each suit mattered.
_Entry: TypeAlias = tuple[int, int, int, bool, tuple[int, int, int, int]]

_FOLLOWERS = (1, 2), (2, 0), (0, 1)
_TOP_A, _TOP_B, _TOP_C, _TOP_D = TOP_OWNERS


class Problem:
    """Translates an ending into the search's bits, and finds how many more tricks `solo` wins."""

    def __init__(self, ending: Ending, solo: Seat) -> None:
        number = {seat: place for place, seat in enumerate(order_from(solo))}
        owners = {card: number[seat] for seat in number for card in ending.hands[seat]}
        owners |= {play.card: number[play.seat] for play in ending.current_trick}
        ranked = ranking_for(ending.trump, ending.rules.sevens).suits
        suits: list[HoldingCache] = []
        # Each card as a run of one, for when it is on the table.
        self._runs: dict[Card, Run] = {}
        for index, suit in enumerate(sorted(ranked, key=lambda suit: suit is not ending.trump)):
            live = [card for card in ranked[suit] if card in owners]
            bits = {card: 1 << len(DECK) - n for n, card in enumerate(live, len(self._runs) + 1)}
            suits.append(HoldingCache(index, {bits[card]: owners[card] for card in live}))
            whole = suits[index].suit
            self._runs |= {card: (0, bit, bit, whole & -bit, whole) for card, bit in bits.items()}
        self._live = sum(suit.suit for suit in suits)
        self._leader, self._left = number[ending.leader], len(owners) // 3
        self._table = [self._runs[play.card] for play in ending.current_trick]
        self._search = Search(suits)

    def tricks(self) -> int:
        """Return the tricks that are sure as things stand."""
        return self._most(self._table, guess=self._left // 3)[0]

    def tricks_after_each(self, cards: Iterable[Card]) -> dict[Card, int]:
        """Return the tricks that are sure after each card, which must be the next to be played."""
        found: dict[Card, int] = {}
        tricks, alike = self._left // 3, 0
        for card in sorted(cards, key=self._runs.__getitem__, reverse=True):
            _, bit, _, _, suit = run = self._runs[card]
            if not bit & alike:
                tricks, mattered = self._most([*self._table, run], guess=tricks)
                # If this card's rank did not matter, the lower cards of its suit are worth as much.
                alike = 0 if bit & mattered else suit
            # The next card down is worth the same.
            alike |= bit >> 1 & suit
            found[card] = tricks
        return found

    def _most(self, table: list[Run], guess: int) -> tuple[int, int]:
        """Step from `guess` to the most tricks that are sure, and say which ranks mattered."""
        was_sure, mattered = self._is_sure(table, guess)
        while True:
            guess += 1 if was_sure else -1
            is_sure, matters = self._is_sure(table, guess)
            if is_sure is not was_sure:
                return guess if is_sure else guess - 1, mattered | matters
            mattered = matters

    def _is_sure(self, table: list[Run], need: int) -> Answer:
        if not 0 < need <= self._left:
            return need <= 0, 0
        if table:
            return self._search.in_trick(self._live, self._leader, table, need, self._left)
        return self._search.from_lead(self._live, self._leader, need, self._left)


class Search:
    """Answers whether the solo seat is sure of `need` of the `left` tricks.

    A position is a leader and `live`, the cards in hand as the trick begins. At each turn the
    search cuts off at the first run that gives its seat the answer that it wants. If no run does,
    the ranks that mattered to any of them matter. When a run fails and its rank did not matter,
    the other such runs of its suit would fail too, and are skipped.

    The loops over the four suits (a, b, c and d) and over the turns of a trick are unrolled, since
    a loop or a call would cost more than the work inside it.
    """

    def __init__(self, suits: Sequence[HoldingCache]) -> None:
        self._holdings = tuple(suits)
        self._suits = tuple(holdings.suit for holdings in suits)
        self._index = {holdings.suit: holdings.index for holdings in suits}
        self._trumps = suits[TRUMPS].suit
        self._sure_trumps = SureTrumps(suits[TRUMPS])
        # The transposition table, by leader and then by shape. The latest entry comes first.
        self._table: tuple[dict[int, list[_Entry]], ...] = {}, {}, {}

    def from_lead(self, live: int, leader: int, need: int, left: int) -> Answer:
        """Answer with no card on the table. The need is from 1 to `left`."""
        won, lost = self._sure_trumps[live & self._trumps]
        too_many = left - need + 1
        if need < len(won):
            return True, won[need]
        if too_many < len(lost):
            return False, lost[too_many]

        all_a, all_b, all_c, all_d = self._suits
        of_a, of_b, of_c, of_d = self._holdings
        a, b, c, d = of_a[live & all_a], of_b[live & all_b], of_c[live & all_c], of_d[live & all_d]
        code = a.code + b.code + c.code + d.code
        entries = self._table[leader].get(code & SHAPE, ())
        for bits, value, asked, is_sure, depths in entries:
            if code & bits == value and (need <= asked if is_sure else need >= asked):
                in_a, in_b, in_c, in_d = depths
                return is_sure, a.tops[in_a] | b.tops[in_b] | c.tops[in_c] | d.tops[in_d]

        suits = a, b, c, d
        if (ranks := solo_wins(suits, leader, need - (len(won) - 1), left)) is not None:
            return True, ranks | won[-1]
        if (ranks := others_win(suits, leader, too_many - (len(lost) - 1), left)) is not None:
            return False, ranks | lost[-1]

        is_sure, mattered = answer = self._try_leads(live, suits, leader, need, left)
        mattered &= live
        in_a, in_b = (mattered & all_a).bit_count(), (mattered & all_b).bit_count()
        in_c, in_d = (mattered & all_c).bit_count(), (mattered & all_d).bit_count()
        bits = _TOP_A[in_a] + _TOP_B[in_b] + _TOP_C[in_c] + _TOP_D[in_d]
        entry = bits, code & bits, need, is_sure, (in_a, in_b, in_c, in_d)
        self._table[leader][code & SHAPE] = [entry, *entries]
        return answer

    def in_trick(self, live: int, leader: int, table: list[Run], need: int, left: int) -> Answer:
        """Answer with one to three cards on the table."""
        a, b, c, d = (holdings[live & holdings.suit] for holdings in self._holdings)
        return self._try_replies(
            live, (a, b, c, d), leader, need, left, table[0], table[1:2], table[2:]
        )

    def _try_leads(self, live: int, suits: Suits, leader: int, need: int, left: int) -> Answer:
        to_any = skipped = 0
        for _, run in ordered_leads(suits, leader):
            _, _, highest, upward, suit = run
            if highest & skipped:
                continue
            is_sure, mattered = self._try_replies(live, suits, leader, need, left, run, (), ())
            if is_sure is (leader == SOLO):
                return is_sure, mattered
            # If part of a run matters, all of it does: in another position it may be split.
            if mattered & highest:
                mattered |= upward
            else:
                skipped |= suit & ~mattered
            to_any |= mattered
        return leader != SOLO, to_any

    def _try_replies(
        self,
        live: int,
        suits: Suits,
        leader: int,
        need: int,
        left: int,
        first: Run,
        seconds: Sequence[Run],
        thirds: Sequence[Run],
    ) -> Answer:
        """Finish the trick. `seconds` and `thirds` are empty, or hold the card already played."""
        second, third = _FOLLOWERS[leader]
        _, card_1, _, upward_1, suit_1 = first
        led, can_win = suits[self._index[suit_1]], suit_1 | self._trumps
        seconds, thirds = seconds or led.runs[second], thirds or led.runs[third]
        if len(seconds) != 1:
            seconds = ordered_replies(suits, led, card_1, leader, second, False)
        to_any_2 = skipped_2 = 0
        for _, card_2, highest_2, upward_2, suit_2 in seconds:
            if highest_2 & skipped_2:
                continue
            if card_2 > card_1 and card_2 & can_win:
                ahead, best, best_upward, best_suit = second, card_2, upward_2, suit_2
            else:
                ahead, best, best_upward, best_suit = leader, card_1, upward_1, suit_1
            lasts = thirds
            if len(thirds) != 1:
                lasts = ordered_replies(suits, led, best, ahead, third, True)
            to_any_3 = skipped_3 = 0
            for _, card_3, highest_3, upward_3, suit_3 in lasts:
                if highest_3 & skipped_3:
                    continue
                # The winner's rank matters only if it beat a card of its own suit.
                if card_3 > best and card_3 & can_win:
                    winner, by_rank = third, upward_3 if suit_3 == best_suit else 0
                else:
                    winner = ahead
                    by_rank = best_upward if suit_2 == suit_1 or suit_3 == best_suit else 0
                rest = need - 1 if winner == SOLO else need
                if 0 < rest < left:
                    later = live ^ card_1 ^ card_2 ^ card_3
                    is_sure, mattered = self.from_lead(later, winner, rest, left - 1)
                    mattered |= by_rank
                else:
                    is_sure, mattered = rest <= 0, by_rank
                if is_sure is (third == SOLO):
                    break
                if mattered & highest_3:
                    mattered |= upward_3
                else:
                    skipped_3 |= suit_3 & ~mattered
                to_any_3 |= mattered
            else:
                mattered = to_any_3
            if is_sure is (second == SOLO):
                return is_sure, mattered
            if mattered & highest_2:
                mattered |= upward_2
            else:
                skipped_2 |= suit_2 & ~mattered
            to_any_2 |= mattered
        return second != SOLO, to_any_2
