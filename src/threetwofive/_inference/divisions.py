"""Every way in which a viewer's two opponents could hold their twenty cards, at every moment.

A division is a 20-bit number that says which opponent has each card. A set of divisions is an
integer with a bit for each, so an exchange moves all 184,756 of them in some hundred shifts.
That bounds the work on views whose exchanges no backtracking search could untangle.
"""

from functools import cache
from random import Random
from typing import TypeAlias

from .._model.cardsets import ALL_CARDS, NO_CARDS, PRINTED, SUIT_OF, CardSet, singles_in
from .evidence import Evidence
from .facts import PLACES, Hands, Transfer, certain, impossible

_Divisions: TypeAlias = int
_CARDS = 20


@cache
def _masks() -> tuple[_Divisions, tuple[list[_Divisions], list[_Divisions]]]:
    """Return the even divisions, and those in which either opponent has each card."""
    by_count, first_has = [1], list[_Divisions]()
    for card in range(_CARDS):
        half = 2**card
        by_count = [a | b << half for a, b in zip([*by_count, 0], [0, *by_count], strict=True)]
        first_has = [*(has | has << half for has in first_has), (1 << half) - 1]
    every = (1 << 2**_CARDS) - 1
    return by_count[_CARDS // 2], (first_has, [every ^ has for has in first_has])


class Divisions:
    """Follows the possible divisions through a round's exchanges."""

    def __init__(self, evidence: Evidence, viewer: int) -> None:
        self._evidence, self._viewer = evidence, viewer
        self._first, self._second = (seat for seat in PLACES if seat != viewer)
        possible, masks = _masks()
        self._has = dict(zip((self._first, self._second), masks, strict=True))
        # The card that each bit of a division stands for. A seen exchange changes one.
        cards = singles_in(ALL_CARDS & ~certain(evidence.facts[0], viewer))
        if len(cards) != _CARDS:
            raise impossible("the hand has too few cards")
        for seat, held, least in evidence.facts[0]:
            if seat != viewer:
                possible &= self._having(seat, held, least, cards)
        self._moments = [(possible, cards)]
        transfers = evidence.transfers
        for draw, give_back in zip(transfers[::2], transfers[1::2], strict=False):
            step = self._after_seen if draw.card else self._after_hidden
            possible, cards = step(possible, cards, draw, give_back)
            self._moments.append((possible, cards))
        self._under_way = transfers[-1] if len(transfers) % 2 else None
        if self._under_way:
            possible &= self._holding(self._under_way.giver, self._under_way.card, cards)
        else:
            possible &= self._holding(self._first, ~evidence.may_hold[self._second], cards)
            possible &= self._holding(self._second, ~evidence.may_hold[self._first], cards)
        if not possible:
            raise impossible("no deal leads to these exchanges")
        self._now = possible

    def allows(self, hands: Hands, exchanges: int) -> bool:
        """Say whether some deal leads to `hands` after so many exchanges."""
        possible, cards = self._moments[exchanges]
        division = sum([1 << bit for bit, card in enumerate(cards) if card & hands[self._second]])
        return bool(possible >> division & 1)

    def any_deal(self, rng: Random) -> Hands:
        """Return hands that could be held now."""
        hands, possible = [NO_CARDS for _ in PLACES], self._now
        cards = self._moments[-1][1]
        for bit in reversed(range(_CARDS)):
            with_second = possible >> 2**bit
            if rng.randrange(possible.bit_count()) < with_second.bit_count():
                hands[self._second] |= cards[bit]
                possible = with_second
            else:
                hands[self._first] |= cards[bit]
                possible ^= with_second << 2**bit
        hands[self._viewer] = ALL_CARDS & ~sum(cards)
        if draw := self._under_way:
            card = draw.card or rng.choice(singles_in(hands[draw.giver]))
            hands[draw.giver] &= ~card
            hands[draw.taker] |= card
        return hands

    def _after_seen(
        self, possible: _Divisions, cards: tuple[CardSet, ...], draw: Transfer, give_back: Transfer
    ) -> tuple[_Divisions, tuple[CardSet, ...]]:
        came, went = (draw, give_back) if draw.taker == self._viewer else (give_back, draw)
        possible &= self._holding(came.giver, came.card, cards)
        cards = tuple([went.card if card == came.card else card for card in cards])
        if came is give_back:
            possible &= self._having(came.giver, SUIT_OF[came.card], self._evidence.keep, cards)
        return possible, cards

    def _after_hidden(
        self, possible: _Divisions, cards: tuple[CardSet, ...], draw: Transfer, give_back: Transfer
    ) -> tuple[_Divisions, tuple[CardSet, ...]]:
        drawn = [self._move(possible, bit, draw.giver) for bit in range(_CARDS)]
        once = twice = 0
        for divisions in drawn:
            twice |= once & divisions
            once |= divisions
        after = 0
        for suit in PRINTED.values():
            given = 0
            for bit in (bit for bit, card in enumerate(cards) if card & suit):
                # A card may go back wherever drawing some other card also leads.
                before = once if self._evidence.may_return_drawn else twice | once ^ drawn[bit]
                given |= self._move(before, bit, give_back.giver)
            after |= given & self._having(give_back.giver, suit, self._evidence.keep, cards)
        return after, cards

    def _move(self, possible: _Divisions, bit: int, giver: int) -> _Divisions:
        held = possible & self._has[giver][bit]
        return held << (1 << bit) if giver == self._first else held >> (1 << bit)

    def _holding(self, seat: int, wanted: CardSet, cards: tuple[CardSet, ...]) -> _Divisions:
        """Return the divisions in which `seat` has each of the twenty cards that is `wanted`."""
        found = -1
        for bit, card in enumerate(cards):
            if card & wanted:
                found &= self._has[seat][bit]
        return found

    def _having(
        self, seat: int, wanted: CardSet, least: int, cards: tuple[CardSet, ...]
    ) -> _Divisions:
        """Return the divisions in which `seat` has at least so many of the cards `wanted`."""
        at_least = [-1, *[0] * least]
        for bit in (bit for bit, card in enumerate(cards) if card & wanted):
            for count in range(least, 0, -1):
                at_least[count] |= at_least[count - 1] & self._has[seat][bit]
        return at_least[-1]
