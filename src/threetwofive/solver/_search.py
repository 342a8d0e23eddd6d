"""Null-window alpha-beta over whole tricks, with a table of what is known.

Following suit and winning a trick are restated here and in `ordering`, for speed.
`test_endings_agree_with_plain_minimax` holds them to the engine.

The search has bits of its own for the cards: a higher bit is a higher card, and trumps are highest.
Seat 0 is the one being solved for, and seats 1 and 2 play together against it.

Each answer comes with the cards whose ranks *mattered*, which are the top few of each suit. It
holds as well wherever those cards have the same owners and the hands have the same suit lengths.
This is the partition search of bridge solvers. Nothing is kept from one problem to the next.
"""

from collections.abc import Sequence
from typing import TypeAlias

from ._bounds import SureTrumps, others_win, solo_wins
from ._holdings import SHAPE, SOLO, TOP_OWNERS, TRUMPS, Holdings, Run, Suits
from ._ordering import leads, replies

# Whether the solo seat gets the tricks that it needs, and the cards whose ranks mattered to that.
Answer: TypeAlias = tuple[bool, int]
# An answer that holds for many positions of one shape: the bits of the code that mattered and
# their value, the need, whether it is met, and how many top cards of each suit mattered.
_Fact: TypeAlias = tuple[int, int, int, bool, tuple[int, int, int, int]]

_FOLLOWERS = (1, 2), (2, 0), (0, 1)
_TOP_A, _TOP_B, _TOP_C, _TOP_D = TOP_OWNERS


class Search:
    """Says whether the solo seat is sure of `need` of the `left` tricks, and learns as it goes.

    A position is a leader and `live`, the cards in hand as the trick begins. At each turn the
    search stops at the first run that gives its seat the answer that it wants. If there is none,
    whatever mattered to any run matters. A run that fails without its rank mattering speaks for
    the other such runs of its suit, which are skipped.

    The four suits are written out as a, b, c and d, and so are the three turns of a trick: a loop
    or a call there would cost more than the work in it.
    """

    def __init__(self, suits: Sequence[Holdings]) -> None:
        self._holdings = tuple(suits)
        self._suits = tuple(holdings.suit for holdings in suits)
        self._index = {holdings.suit: holdings.index for holdings in suits}
        self._trumps = suits[TRUMPS].suit
        self._sure_trumps = SureTrumps(suits[TRUMPS])
        # For each leader, the facts about each shape, the latest first.
        self._facts: tuple[dict[int, list[_Fact]], ...] = {}, {}, {}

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
        facts = self._facts[leader].get(code & SHAPE, ())
        for bits, value, asked, is_sure, depths in facts:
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
        fact = bits, code & bits, need, is_sure, (in_a, in_b, in_c, in_d)
        self._facts[leader][code & SHAPE] = [fact, *facts]
        return answer

    def in_trick(self, live: int, leader: int, table: list[Run], need: int, left: int) -> Answer:
        """Answer with one to three cards on the table."""
        a, b, c, d = (holdings[live & holdings.suit] for holdings in self._holdings)
        return self._try_replies(
            live, (a, b, c, d), leader, need, left, table[0], table[1:2], table[2:]
        )

    def _try_leads(self, live: int, suits: Suits, leader: int, need: int, left: int) -> Answer:
        to_any = skipped = 0
        for _, run in leads(suits, leader):
            _, _, highest, upward, suit = run
            if highest & skipped:
                continue
            is_sure, mattered = self._try_replies(live, suits, leader, need, left, run, (), ())
            if is_sure is (leader == SOLO):
                return is_sure, mattered
            # If part of a run matters then all of it does, or it might not be a run elsewhere.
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
            seconds = replies(suits, led, card_1, leader, second, False)
        to_any_2 = skipped_2 = 0
        for _, card_2, highest_2, upward_2, suit_2 in seconds:
            if highest_2 & skipped_2:
                continue
            if card_2 > card_1 and card_2 & can_win:
                ahead, best, best_upward, best_suit = second, card_2, upward_2, suit_2
            else:
                ahead, best, best_upward, best_suit = leader, card_1, upward_1, suit_1
            lasts = thirds if len(thirds) == 1 else replies(suits, led, best, ahead, third, True)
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
