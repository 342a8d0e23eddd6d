"""Null-window alpha-beta over whole tricks, with a table of bounds."""

from .holdings import SOLO, TRUMPS, Spot, Suits, sure_bounds, without
from .ordering import leads, replies

_FOLLOWERS = (1, 2), (2, 0), (0, 1)


class Search:
    """Answers "is the solo seat sure of `need` more tricks?", and remembers what it learns."""

    def __init__(self) -> None:
        # For each position: the fewest tricks, the most, and the last lead that settled it.
        self._known: dict[tuple[Suits, int], tuple[int, int, Spot | None]] = {}

    def in_trick(
        self, suits: Suits, leader: int, table: tuple[Spot, ...], need: int, left: int
    ) -> bool:
        """Answer with one to three cards on the table, and `left` tricks to finish."""
        second, third = _FOLLOWERS[leader]
        lead = table[0]
        led = lead[0]
        # Each loop stops at the first answer that its seat likes, and else keeps the last.
        answer = False
        for reply in table[1:2] or replies(suits, led, lead, leader, second, False):
            top, ahead = lead, leader
            if reply < lead and reply[0] in (led, TRUMPS):
                top, ahead = reply, second
            for last in table[2:] or replies(suits, led, top, ahead, third, True):
                winner = third if last < top and last[0] in (led, TRUMPS) else ahead
                rest = need - (winner == SOLO)
                if 0 < rest < left:
                    answer = self.from_lead(
                        _after(suits, lead, reply, last), winner, rest, left - 1
                    )
                else:
                    answer = rest <= 0
                if answer is (third == SOLO):
                    break
            if answer is (second == SOLO):
                break
        return answer

    def from_lead(self, suits: Suits, leader: int, need: int, left: int) -> bool:
        position = suits, leader
        known = self._known.get(position)
        if known is None:
            known = self._known[position] = *sure_bounds(suits, leader, left), None
        fewest, most, best = known
        if not fewest < need <= most:
            return need <= fewest
        wanted = leader == SOLO
        candidates = leads(suits, leader)
        if best:
            candidates.remove(best)
            candidates.insert(0, best)
        answer = not wanted
        for lead in candidates:
            if self.in_trick(suits, leader, (lead,), need, left) is wanted:
                answer, best = wanted, lead
                break
        self._known[position] = (need, most, best) if answer else (fewest, need - 1, best)
        return answer


def _after(suits: Suits, lead: Spot, reply: Spot, last: Spot) -> Suits:
    rest, led = list(suits), lead[0]
    if led == reply[0] == last[0]:
        rest[led] = without(rest[led], led, 1 << lead[1] | 1 << reply[1] | 1 << last[1])
    else:
        # Low cards go first, so that the places of the others still hold.
        for suit, place in sorted((lead, reply, last), reverse=True):
            rest[suit] = without(rest[suit], suit, 1 << place)
    return tuple(rest)
