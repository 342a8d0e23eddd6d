"""Each suit as the search sees it, and the order in which the search tries its cards."""

from typing import Final, TypeAlias

SOLO = 0
TRUMPS = 0
# A run is a seat's cards of consecutive rank. They are worth the same, so the search tries only
# one. It is a plain tuple, which is the quickest to unpack:
#   worth    the key that sorts discards, cheapest first
#   card     the lowest card, which is the one played
#   highest  the highest card
#   upward   the suit from `card` up: the ranks that matter if `card` wins by rank
#   suit     the whole suit
Run: TypeAlias = tuple[int, int, int, int, int]
CARD: Final = 1
HIGHEST: Final = 2
UPWARD: Final = 3
SUIT: Final = 4

# A position's code is the sum of its four holdings' codes. The low bits are its shape, with four
# bits for each seat's length in each suit. Above them, two bits give the owner of each card.
_LENGTH_BITS, _OWNER_BITS = 12, 18
SHAPE = (1 << 4 * _LENGTH_BITS) - 1
_OWNERS_END = [4 * _LENGTH_BITS + _OWNER_BITS * (index + 1) for index in range(4)]
# For each suit and count, the bits of a code that give the owners of that many top cards.
TOP_OWNERS = [[(4**count - 1) << (end - 2 * count) for count in range(10)] for end in _OWNERS_END]


class Holding:
    """What is left of one suit.

    Attributes:
        runs: Each seat's runs, lowest first.
        lengths: How many cards each seat has.
        code: This suit's part of the position's code.
        tops: Item `n` is a mask that covers the top `n` cards.
        cash: How many tricks each seat could cash from the top, if nobody trumped.
        contested: The most cards that a seat without the top card has.
        leads: A cache for `ordered_leads`.
    """

    __slots__ = ("cash", "code", "contested", "leads", "lengths", "runs", "tops")

    def __init__(self, index: int, suit: int, cards: list[tuple[int, int]]) -> None:
        """Take the whole suit, and each card that is left with its owner, from the top."""
        lengths = [0, 0, 0]
        for _, owner in cards:
            lengths[owner] += 1
        solo, second, third = lengths
        # The best discard is a low card, from a suit in which one's side is short.
        theirs = 3 * (second + third - solo)
        worths = 3 * solo, theirs, theirs
        runs: tuple[list[Run], ...] = [], [], []
        tops, owners, previous = [0], 0, None
        for card, owner in cards:
            if owner == previous:
                del runs[owner][0]
            else:
                highest, worth = card, worths[owner] - 4 * len(tops)
            tops.append(upward := suit & -card)
            runs[owner].insert(0, (worth, card, highest, upward, suit))
            owners, previous = owners << 2 | owner, owner
        self.runs, self.lengths, self.tops = runs, lengths, tops
        self.code = (solo | second << 4 | third << 8) << (_LENGTH_BITS * index)
        self.code |= owners << (_OWNERS_END[index] - 2 * len(cards))
        self.cash, self.contested = [0, 0, 0], 0
        if cards:
            seat = cards[0][1]
            winners = tops.index(runs[seat][-1][UPWARD])
            self.contested = max(lengths[seat - 1], lengths[seat - 2])
            self.cash[seat] = lengths[seat] if winners >= self.contested else winners
        self.leads: dict[int, list[tuple[int, Run]]] = {}


Suits: TypeAlias = tuple[Holding, Holding, Holding, Holding]


class HoldingCache(dict[int, Holding]):
    """Maps the cards left of one suit to their `Holding`, which is built on first use.

    No suit has more than nine cards, so there are at most 512.
    """

    def __init__(self, index: int, owners: dict[int, int]) -> None:
        """Take the owner of each card, from the top."""
        self.index, self.suit, self._owners = index, sum(owners), owners

    def cards(self, left: int) -> list[tuple[int, int]]:
        """Return each of those cards with its owner, from the top."""
        return [pair for pair in self._owners.items() if pair[0] & left]

    def __missing__(self, left: int) -> Holding:
        found = self[left] = Holding(self.index, self.suit, self.cards(left))
        return found


def ordered_leads(suits: Suits, leader: int) -> list[tuple[int, Run]]:
    """Return each lead with its rating, best first. The order affects only the speed."""
    trumps = suits[TRUMPS]
    solo, second, third = trumps.lengths
    # A suit's ratings depend only on who leads and on who has trumps.
    key = leader + 4 * (solo > 0) + 8 * (second > 0) + 16 * (third > 0)
    rated: list[tuple[int, Run]] = []
    for suit in suits:
        if suit.lengths[leader]:
            if key not in suit.leads:
                suit.leads[key] = _rated_leads(suit, leader, trumps)
            rated += suit.leads[key]
    rated.sort(reverse=True)
    return rated


def _rated_leads(suit: Holding, leader: int, trumps: Holding) -> list[tuple[int, Run]]:
    # The weights were tuned to make the search small, on deals that the benchmark does not use.
    solo, second, third = suit.lengths
    solo_ruffs = not solo and trumps.lengths[SOLO]
    others_ruff = (not second and trumps.lengths[1]) or (not third and trumps.lengths[2])
    rated = []
    for run in suit.runs[leader]:
        above = suit.tops.index(run[SUIT] & -run[HIGHEST]) - 1
        if leader == SOLO:
            if others_ruff or (suit is trumps and not suit.contested):
                rating = -10 - above
            else:
                rating = -3 * above if above else 30
        elif solo_ruffs:
            rating = above + (10 if others_ruff else -10)
        elif others_ruff:
            rating = 45 - above
        elif not above:
            rating = 3 * solo + (0 if suit is trumps else 15)
        else:
            rating = 3 * (above - solo) if suit.cash[SOLO] else 15 + above
        rated.append((rating if leader == SOLO else rating + 4 * len(suit.runs[SOLO]), run))
    return rated


def ordered_replies(
    suits: Suits, led: Holding, best: int, ahead: int, seat: int, is_last: bool
) -> list[Run]:
    """Return what `seat` may play, best first, to a trick that `ahead` is winning with `best`."""
    trumps, first, second, third = suits
    runs = led.runs[seat]
    must_fight = seat == SOLO or ahead == SOLO
    if not is_last:
        to_come = led.runs[seat - 2] or (() if runs else trumps.runs[seat - 2])
        if to_come and to_come[-1][CARD] > best:
            # Seat 1 leaves the trick to its partner. The others have a rival's card to beat.
            must_fight, best = seat != 1, to_come[-1][CARD]
    discards = []
    if not runs:
        runs = trumps.runs[seat]
        discards = first.runs[seat] + second.runs[seat] + third.runs[seat]
        discards.sort()
    if must_fight and runs and runs[-1][CARD] > best:
        # The cheapest winner comes first, and a card that would be wasted last.
        cheapest = 0
        while runs[cheapest][CARD] < best:
            cheapest += 1
        return runs[cheapest:] + discards + runs[:cheapest]
    return discards + runs
