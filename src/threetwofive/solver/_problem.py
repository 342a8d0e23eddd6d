"""An ending, put to the search from one seat's side."""

from collections.abc import Iterable

from .._laws.tricks import ranking_for
from .._model.cards import DECK, Card
from .._model.seats import Seat, order_from
from ._ending import Ending
from ._holdings import Holdings, Run
from ._search import Answer, Search


class Problem:
    """How many more tricks `solo` is sure of, with the other two seats against it."""

    def __init__(self, ending: Ending, solo: Seat) -> None:
        number = {seat: place for place, seat in enumerate(order_from(solo))}
        owners = {card: number[seat] for seat in number for card in ending.hands[seat]}
        owners |= {play.card: number[play.seat] for play in ending.current_trick}
        ranked = ranking_for(ending.trump, ending.rules.sevens).suits
        suits: list[Holdings] = []
        # Each card as a run of one, for when it is on the table.
        self._runs: dict[Card, Run] = {}
        for index, suit in enumerate(sorted(ranked, key=lambda suit: suit is not ending.trump)):
            live = [card for card in ranked[suit] if card in owners]
            bits = {card: 1 << len(DECK) - n for n, card in enumerate(live, len(self._runs) + 1)}
            suits.append(Holdings(index, {bits[card]: owners[card] for card in live}))
            whole = suits[index].suit
            self._runs |= {card: (0, bit, bit, whole & -bit, whole) for card, bit in bits.items()}
        self._live = sum(suit.suit for suit in suits)
        self._leader, self._left = number[ending.leader], len(owners) // 3
        self._table = [self._runs[play.card] for play in ending.current_trick]
        self._search = Search(suits)

    def tricks(self) -> int:
        """Return the tricks that are sure as things stand."""
        return self._most(self._table, guess=self._left // 3)[0]

    def tricks_after_each(self, cards: Iterable[Card]) -> dict[Card, int]:
        """Return the tricks that are sure after each card, which must be the next to be played."""
        found: dict[Card, int] = {}
        tricks, alike = self._left // 3, 0
        for card in sorted(cards, key=self._runs.__getitem__, reverse=True):
            _, bit, _, _, suit = run = self._runs[card]
            if not bit & alike:
                tricks, mattered = self._most([*self._table, run], guess=tricks)
                # If its rank did not matter, then neither does that of a lower card.
                alike = 0 if bit & mattered else suit
            # A card that touches this one is worth the same.
            alike |= bit >> 1 & suit
            found[card] = tricks
        return found

    def _most(self, table: list[Run], guess: int) -> tuple[int, int]:
        """Step from `guess` to the most tricks that are sure, and say which ranks mattered."""
        was_sure, mattered = self._is_sure(table, guess)
        while True:
            guess += 1 if was_sure else -1
            is_sure, matters = self._is_sure(table, guess)
            if is_sure is not was_sure:
                return guess if is_sure else guess - 1, mattered | matters
            mattered = matters

    def _is_sure(self, table: list[Run], need: int) -> Answer:
        if not 0 < need <= self._left:
            return need <= 0, 0
        if table:
            return self._search.in_trick(self._live, self._leader, table, need, self._left)
        return self._search.from_lead(self._live, self._leader, need, self._left)
