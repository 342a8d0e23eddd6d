"""An ending, put to the search from one seat's side."""

from collections.abc import Iterable

from .._laws.tricks import ranking_for
from .._model.cards import Card
from .._model.seats import Seat, order_from
from .ending import Ending
from .holdings import Spot, holding
from .search import Search


class Problem:
    """How many more tricks `solo` is sure of, with the other two seats against it."""

    def __init__(self, ending: Ending, solo: Seat) -> None:
        number = {seat: place for place, seat in enumerate(order_from(solo))}
        owners = {card: number[seat] for seat in number for card in ending.hands[seat]}
        owners |= {play.card: number[play.seat] for play in ending.current_trick}
        ranked = ranking_for(ending.trump, ending.rules.sevens).suits
        suits = []
        self._spots: dict[Card, Spot] = {}
        for index, suit in enumerate(sorted(ranked, key=lambda suit: suit is not ending.trump)):
            live = [card for card in ranked[suit] if card in owners]
            suits.append(holding(index, tuple(owners[card] for card in live)))
            self._spots |= {card: (index, place) for place, card in enumerate(live)}
        self._suits, self._leader, self._left = (
            tuple(suits),
            number[ending.leader],
            len(owners) // 3,
        )
        self._table = tuple(self._spots[play.card] for play in ending.current_trick)
        self._search = Search()

    def tricks(self) -> int:
        """Return the tricks that are sure as things stand."""
        return self._most(self._table, guess=self._left // 3)

    def tricks_after_each(self, cards: Iterable[Card]) -> dict[Card, int]:
        """Return the tricks that are sure after each card, which must be the next to be played."""
        found: dict[Card, int] = {}
        tricks, above = self._left // 3, None
        for card in sorted(cards, key=self._spots.__getitem__):
            suit, place = spot = self._spots[card]
            # A card that touches the one above it is worth the same.
            if above != (suit, place - 1):
                tricks = self._most((*self._table, spot), guess=tricks)
            found[card], above = tricks, spot
        return found

    def _most(self, table: tuple[Spot, ...], guess: int) -> int:
        """Step from `guess` to the greatest number of tricks that is sure."""
        if self._is_sure(table, guess):
            while self._is_sure(table, guess + 1):
                guess += 1
            return guess
        while not self._is_sure(table, guess - 1):
            guess -= 1
        return guess - 1

    def _is_sure(self, table: tuple[Spot, ...], need: int) -> bool:
        if table:
            return self._search.in_trick(self._suits, self._leader, table, need, self._left)
        return self._search.from_lead(self._suits, self._leader, need, self._left)
