"""What a view proves about where the cards are, and where they were."""

from collections.abc import Sequence

import attrs

from .._model.cards import HAND_SIZE
from .._model.cardsets import ALL_CARDS, CardSet
from .facts import PLACES, Fact, Hands, Transfer, narrowest


@attrs.frozen
class Evidence:
    """All that a view proves. Moment `t` is after the first `t` transfers.

    Attributes:
        viewer: Whose view it is; `None` for a spectator.
        shown: The cards that the leader turned up.
        transfers: The cards that changed hands.
        facts: What must be true at each moment, given the moments before.
        may_hold: The cards that each seat may hold at the last moment.
        sizes: How many each holds then.
        keep: How many of the suit given back must stay behind.
        may_return_drawn: Whether the card drawn may be the card given back.
    """

    viewer: int | None
    shown: CardSet
    transfers: list[Transfer]
    facts: list[list[Fact]]
    may_hold: Hands
    sizes: Sequence[int]
    keep: int
    may_return_drawn: bool

    def between(self, start: int, stop: int) -> "Evidence":
        """Return a stretch of whole exchanges, or one that runs to the end."""
        may_hold, sizes = self.may_hold, self.sizes
        if stop < len(self.transfers):
            sizes = [HAND_SIZE for _ in PLACES]
            may_hold = narrowest([ALL_CARDS for _ in PLACES], self.facts[stop], sizes)
        return attrs.evolve(
            self,
            transfers=self.transfers[start:stop],
            facts=self.facts[start : stop + 1],
            may_hold=may_hold,
            sizes=sizes,
        )
