"""The cards that a seat may play, likeliest first. The order affects speed, never the answer."""

from functools import lru_cache
from operator import itemgetter

from .holdings import SOLO, TRUMPS, Holding, Spot, Suits

_REMEMBERED = 2**16
_PLACE = itemgetter(1)


def leads(suits: Suits, leader: int) -> list[Spot]:
    """Return every lead."""
    solo, second, third = suits[TRUMPS].lengths
    has_trumps = solo > 0, second > 0, third > 0
    rated: list[tuple[int, Spot]] = []
    for suit in suits:
        rated += _rated_leads(suit, leader, has_trumps)
    rated.sort(reverse=True)
    return [card for _, card in rated]


@lru_cache(_REMEMBERED)
def _rated_leads(
    suit: Holding, leader: int, has_trumps: tuple[bool, ...]
) -> list[tuple[int, Spot]]:
    def rating(index: int, place: int) -> int:
        ruffs = [index != TRUMPS and not n and has_trumps[s] for s, n in enumerate(suit.lengths)]
        if leader == SOLO:
            if any(ruffs):
                return -10 - place
            return 30 if place == 0 else 8 * (index == TRUMPS) - place
        if ruffs[SOLO]:
            return place - 10
        if any(ruffs) or suit.owners[0] != SOLO:
            return 30 + place
        return place

    return [(rating(*card), card) for card in suit.choices[leader]]


def replies(suits: Suits, led: int, top: Spot, ahead: int, seat: int, is_last: bool) -> list[Spot]:
    """Return what `seat` may play to a trick that `ahead` is winning with `top`."""
    suit = suits[led]
    if suit.lengths[seat]:
        return _follows(suit, top, ahead, seat, is_last)
    trumps, first, second, third = suits
    discards = first.choices[seat] + second.choices[seat] + third.choices[seat]
    discards.sort(key=_PLACE, reverse=True)
    ruffs = trumps.choices[seat]
    if ruffs and _must_fight(suit, top, ahead, seat, is_last):
        return [c for c in ruffs if c < top] + discards + [c for c in ruffs if c > top]
    return discards + ruffs


@lru_cache(_REMEMBERED)
def _follows(suit: Holding, top: Spot, ahead: int, seat: int, is_last: bool) -> list[Spot]:
    cards = suit.choices[seat]
    if not _must_fight(suit, top, ahead, seat, is_last):
        return cards
    rival_to_come = [] if is_last or seat == 1 else suit.choices[(seat + 1) % 3]
    to_beat = min([top, *rival_to_come])
    # The cheapest sure winner, then the lowest card, and last a card that may be wasted.
    return sorted(cards, key=lambda card: 0 if card < to_beat else 1 if card > top else 2)


def _must_fight(suit: Holding, top: Spot, ahead: int, seat: int, is_last: bool) -> bool:
    """Say whether the other side is winning the trick, or is about to."""
    solo_plays_next = seat == 2 and not is_last
    return SOLO in (seat, ahead) or (solo_plays_next and min([top, *suit.choices[SOLO]]) < top)
