"""What stays true of a creditor's hand, however many unseen cards they give back."""

from collections import Counter

from .._model.cards import HAND_SIZE
from .._model.cardsets import PRINTED, SUIT_OF, CardSet, singles_in, size
from .facts import Fact, Hands, Transfer, alone_in

# With no more unseen give-backs than this, a search finds the lone cards sooner than facts do.
_FEW = 8


class Lasting:
    """A creditor never gives a suit down below what must stay behind, so these facts last."""

    def __init__(self, transfers: list[Transfer], keep: int) -> None:
        self._keep = keep
        self._unseen = Counter(one.giver for one in transfers if one.is_give_back and not one.card)
        self._least = Counter[tuple[int, CardSet]]()
        self._facts: list[Fact] = []
        self._counted: Hands = ()

    def after(self, transfer: Transfer, may_hold: Hands) -> list[Fact]:
        """Take in the next transfer and what seats may hold before it. Return all the facts."""
        giver, taker, card, is_give_back = transfer
        creditor = giver if is_give_back else taker
        if creditor in self._unseen and card:
            more = self._keep if is_give_back else 1
            self._learn(creditor, SUIT_OF[card], self._least[creditor, SUIT_OF[card]] + more, card)
        elif creditor in self._unseen and not is_give_back and may_hold != self._counted:
            self._counted = list(may_hold)
            may, known = may_hold[creditor], alone_in(may_hold)[creditor]
            for suit in PRINTED.values():
                self._learn(creditor, suit, size(known & suit), known & suit)
                self._learn(creditor, suit, HAND_SIZE - size(may & ~suit), may & suit)
        return self._facts

    def _learn(self, creditor: int, suit: CardSet, least: int, among: CardSet) -> None:
        """Note that a creditor holds so many of a suit, one of them `among` these cards."""
        least = min(least, self._keep)
        if least <= self._least[creditor, suit]:
            return
        self._least[creditor, suit] = least
        self._facts = [old for old in self._facts if old[0] != creditor or not old[1] & suit]
        self._facts.append((creditor, suit, least))
        if least < self._keep and self._unseen[creditor] > _FEW:
            # That card can leave only if two stay, so no other is ever the suit's lone card.
            self._facts += [(creditor, suit & ~other, 1) for other in singles_in(suit & ~among)]
