"""Facts about a hand, and what is left of them when a card changes hands."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from .._model.cardsets import ALL_CARDS, NO_CARDS, SUIT_OF, CardSet, size

Hands: TypeAlias = Sequence[CardSet]
# A seat, some cards, and how many of them it holds at least.
Fact: TypeAlias = tuple[int, CardSet, int]
PLACES = range(3)


def impossible(why: str) -> ValueError:
    """Return the error for a view that no game could produce."""
    return ValueError(f"no game could produce this view: {why}")


class Transfer(NamedTuple):
    """Half an exchange. The card is `NO_CARDS` if the viewer did not see it."""

    giver: int
    taker: int
    card: CardSet
    is_give_back: bool


def meets(hands: Hands, facts: Iterable[Fact]) -> bool:
    """Say whether `hands` bear out every fact."""
    for seat, cards, least in facts:  # noqa: SIM110 - no generator on a hot path
        if size(hands[seat] & cards) < least:
            return False
    return True


def pinned(hands: Hands) -> list[Fact]:
    """Fact that each seat holds all of these cards."""
    return [(seat, cards, size(cards)) for seat, cards in enumerate(hands) if cards]


def certain(facts: Iterable[Fact], seat: int) -> CardSet:
    """Return the cards that `facts` put in a seat's hand beyond doubt."""
    found = NO_CARDS
    for holder, cards, least in facts:
        if holder == seat and size(cards) == least:
            found |= cards
    return found


def after(facts: list[Fact], transfer: Transfer, keep: int) -> list[Fact]:
    """Return what is still proved after a transfer, and what it proves itself."""
    giver, taker, card, is_give_back = transfer
    if not card:
        return [
            (seat, cards, least - (seat == giver))
            for seat, cards, least in facts
            if least > (seat == giver)
        ]
    # The card joins the taker's facts, since an unseen transfer can cost them only one in all.
    later = [
        (seat, cards | card, least + 1)
        if seat == taker
        else (seat, cards & ~card, least - bool(seat == giver and cards & card))
        for seat, cards, least in facts
    ]
    if not certain(later, taker):
        later.append((taker, card, 1))
    known, suit = certain(later, giver), SUIT_OF[card] & ~card
    if is_give_back and size(known & suit) < keep:
        later.append((giver, suit | known, keep + size(known & ~suit)))
    strongest = {(seat, cards): least for seat, cards, least in sorted(later) if least}
    return [(seat, cards, least) for (seat, cards), least in strongest.items()]


def narrowed(may_hold: Hands, facts: Iterable[Fact], sizes: Sequence[int]) -> list[CardSet]:
    """Rule out cards that are certainly elsewhere, or that a hand has no room for."""
    may, held = list(may_hold), [NO_CARDS, NO_CARDS, NO_CARDS]
    for seat, cards, least in facts:
        spare = size(cards & may[seat]) - least
        if spare < 0 or least > sizes[seat]:
            raise impossible("the unseen cards do not fit the hands")
        if spare == 0:
            held[seat] |= cards & may[seat]
        if least == sizes[seat]:
            may[seat] &= cards
    a, b, c = held
    may = [may[0] & ~(b | c), may[1] & ~(a | c), may[2] & ~(a | b)]
    if may[0] | may[1] | may[2] != ALL_CARDS:
        raise impossible("a card would have to be in two places, or in none")
    return may


def alone_in(may_hold: Hands) -> list[CardSet]:
    """Return the cards that each seat may hold and no other may."""
    a, b, c = may_hold
    return [a & ~(b | c), b & ~(a | c), c & ~(a | b)]


def narrowest(may_hold: Hands, facts: list[Fact], sizes: Sequence[int]) -> Hands:
    """Narrow until nothing changes, counting the cards too.

    A seat that may hold only a handful holds them all, and one whose hand is known holds no more.
    With three seats, that is all of Hall's condition, so voids and known cards prove nothing else.
    """
    full = [(seat, ALL_CARDS, sizes[seat]) for seat in PLACES]
    while (
        fewer := narrowed(may_hold, facts + full + pinned(alone_in(may_hold)), sizes)
    ) != may_hold:
        may_hold = fewer
    return may_hold
