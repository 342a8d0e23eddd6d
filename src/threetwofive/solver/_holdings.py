"""One suit as the search sees it: who holds each card that is left, from the top down."""

from typing import Final, TypeAlias

SOLO = 0
TRUMPS = 0
# Cards of one seat that touch are worth the same, so they are tried as one run. It is a plain
# tuple, which is the quickest to unpack:
#   worth    for sorting discards, the least first
#   card     the lowest, which is the one played
#   highest  the highest
#   upward   the suit from `card` up, which is what matters if it wins by rank
#   suit     the whole suit
Run: TypeAlias = tuple[int, int, int, int, int]
CARD: Final = 1
HIGHEST: Final = 2
UPWARD: Final = 3
SUIT: Final = 4

# A position's code is the sum of its four holdings' codes. The low bits are its shape: four for
# the length of each seat in each suit. Then come two bits for the owner of each card.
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
        tops: For each count, the suit down to that many cards from the top.
        cash: How many tricks each seat could cash from the top, if nobody trumped.
        contested: The most cards that a seat without the top card has.
        leads: Where `ordering` keeps its ratings.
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


class Holdings(dict[int, Holding]):
    """The holding for each set of one suit's cards, built when it is first needed.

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
