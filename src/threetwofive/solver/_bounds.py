"""Quick-trick bounds, which settle many positions without a search.

A function here returns `None` if it cannot prove its bound. Otherwise it returns the cards whose
ranks the proof relied on.
"""

from ._holdings import SOLO, TRUMPS, Holding, HoldingCache, Suits


class SureTrumps(dict[int, tuple[list[int], list[int]]]):
    """Maps the trumps that are left to the tricks that they are sure to win for each side.

    The value has a list for the solo seat and one for its opponents. A list has an item `n` if the
    side is sure of `n` tricks, and that item holds the cards whose ranks prove it.
    """

    def __init__(self, trumps: HoldingCache) -> None:
        self._trumps = trumps

    def __missing__(self, left: int) -> tuple[list[int], list[int]]:
        owners, trumps = [owner for _, owner in self._trumps.cards(left)], self._trumps[left]
        second, third = _sure(owners, 1, trumps), _sure(owners, 2, trumps)
        found = self[left] = _sure(owners, SOLO, trumps), max(second, third, key=len)
        return found


def _sure(owners: list[int], seat: int, trumps: Holding) -> list[int]:
    # Each higher trump of the other side can beat only one of this seat's. So the trumps not yet
    # examined win at least as many tricks as they outnumber the other side's.
    own = trumps.lengths[seat]
    threats = len(owners) - own if seat == SOLO else trumps.lengths[SOLO]
    mattered, higher = [0] * (1 + max(0, own - threats)), 0
    for count, owner in enumerate(owners, 1):
        if owner != seat:
            higher += SOLO in (owner, seat)
        elif higher:
            own, higher, threats = own - 1, higher - 1, threats - 1
        else:
            if own <= threats:
                mattered.append(trumps.tops[count])
            own -= 1
    return mattered


def solo_wins(suits: Suits, leader: int, wanted: int, left: int) -> int | None:
    """Is the solo seat sure of `wanted` tricks besides its sure trumps?"""
    trumps, first, second, third = suits
    if first.cash[SOLO] + second.cash[SOLO] + third.cash[SOLO] < wanted:
        return None
    # If only the solo seat has trumps, it takes the lead before it has to discard a winner.
    if leader == SOLO or (trumps.cash[SOLO] and not trumps.contested):
        return _by_cashing(suits, SOLO, wanted)
    return _by_waiting(suits, wanted, left)


def others_win(suits: Suits, leader: int, wanted: int, left: int) -> int | None:
    """Are the other two sure of `wanted` tricks besides their sure trumps?"""
    trumps, first, second, third = suits
    if leader == SOLO or first.cash[leader] + second.cash[leader] + third.cash[leader] < wanted:
        return None
    # A partner who is down to trumps has to take the lead away.
    if left - trumps.lengths[3 - leader] < wanted:
        return None
    return _by_cashing(suits, leader, wanted)


def _by_cashing(suits: Suits, seat: int, wanted: int) -> int | None:
    """Can `seat`, once it is on lead, cash `wanted` tricks in the side suits?"""
    trumps, mattered = suits[TRUMPS], 0
    # The solo seat can first draw as many trumps as it has at the top.
    drawn, rivals = (trumps.cash[SOLO], (1, 2)) if seat == SOLO else (0, (SOLO,))
    for suit in suits[1:]:
        if tricks := suit.cash[seat]:
            tricks = tricks if tricks < wanted else wanted
            for rival in rivals:
                if suit.lengths[rival] >= tricks:
                    continue
                if trumps.lengths[rival] > drawn:
                    tricks = suit.lengths[rival]
                else:
                    mattered |= trumps.tops[trumps.lengths[rival]]
            mattered |= suit.tops[tricks if tricks < suit.contested else suit.contested]
            wanted -= tricks
            if not wanted:
                return mattered
    return None


def _by_waiting(suits: Suits, wanted: int, left: int) -> int | None:
    """Can the solo seat keep `wanted` side winners until the others have to lead to one?"""
    own_trumps, second_trumps, third_trumps = suits[TRUMPS].lengths
    # At worst, the opponents first run every suit in which the solo seat has no stopper. The one
    # who is shorter in such a suit gets discards, and the solo seat has `room` left for winners.
    rounds = second_trumps if second_trumps > third_trumps else third_trumps
    second_discards, third_discards = rounds - second_trumps, rounds - third_trumps
    room = left - (own_trumps if own_trumps > rounds else rounds)
    stopped = []
    for suit in suits[1:]:
        _, second, third = suit.lengths
        if suit.cash[SOLO] and (second or not second_trumps) and (third or not third_trumps):
            stopped.append(suit)
        elif second > third:
            room, third_discards = room - second, third_discards + second - third
        else:
            room, second_discards = room - third, second_discards + third - second
    if room < wanted:
        return None
    mattered = 0
    for suit in stopped:
        # It must keep a stopper in each suit. A winner is safe only while any ruffer must follow.
        kept = min(suit.cash[SOLO], wanted if wanted > 0 else 1)
        if second_trumps:
            kept = min(kept, suit.lengths[1] - second_discards)
        if third_trumps:
            kept = min(kept, suit.lengths[2] - third_discards)
        if kept < 1:
            return None
        wanted, room = wanted - kept, room - kept
        mattered |= suit.tops[min(kept, suit.contested)]
    return mattered if wanted <= 0 <= room else None
