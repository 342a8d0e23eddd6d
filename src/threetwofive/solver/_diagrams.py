"""Three hands as bridge players write them: `AK.Q.. / Q.AK.. / 9..A.8`."""

import re
from collections.abc import Mapping

from .._model.cards import Card, Suit
from .._model.errors import ParseError, quote
from .._model.seats import SEATS, Seat
from .._model.text import normalise

_SIGNS = "".join(suit.symbol for suit in Suit)
_SOLID = str.maketrans("♤♡♢♧❤", f"{_SIGNS}♥")


def write_hands(hands: Mapping[Seat, tuple[Card, ...]]) -> str:
    """Return the hands of A, B and C, in a form that `read_hands` takes."""
    return " / ".join(
        ".".join("".join(str(card.rank) for card in hand if card.suit is suit) for suit in Suit)
        for hand in hands.values()
    )


def read_hands(text: str) -> dict[Seat, list[Card]]:
    """Return the cards written for each seat, which may yet repeat."""
    plain = normalise(text).upper().translate(_SOLID)
    hands = [hand.strip() for hand in plain.split("/")] if "/" in plain else plain.split()
    if len(hands) != len(SEATS):
        raise ParseError(
            f'expected three hands with "/" between them, and {quote(text)} has {len(hands)}.'
        )
    cards = {}
    for seat, hand in zip(SEATS, hands, strict=True):
        try:
            cards[seat] = [card for suit, ranks in _suits(hand) for card in _cards(ranks, suit)]
        except ParseError as error:
            raise ParseError(f"{seat}'s hand: {error}") from None
    return cards


def _suits(hand: str) -> list[tuple[Suit, str]]:
    if re.match(f"[{_SIGNS}]", hand):
        signed = re.findall(f"([{_SIGNS}])([^{_SIGNS}]*)", hand)
        return [(list(Suit)[_SIGNS.index(sign)], ranks) for sign, ranks in signed]
    suits = hand.split(".")
    if len(suits) != len(Suit):
        raise ParseError(
            f"expected four suits with dots between them, as in ♠.♥.♦.♣, "
            f"and {quote(hand)} has {len(suits)}."
        )
    return list(zip(Suit, suits, strict=True))


def _cards(ranks: str, suit: Suit) -> list[Card]:
    if ranks.strip() == "-":
        return []
    cards = []
    for rank in re.findall(r"10|\S", ranks):
        # The ranks below seven pass, for `Card.parse` to say that the deck lacks them.
        if not re.fullmatch("10|[AKQJT2-9]", rank):
            raise ParseError(f"{quote(rank)} is not a rank; use A, K, Q, J, T or 10, 9, 8 and 7.")
        cards.append(Card.parse(f"{rank}{suit}"))
    return cards
