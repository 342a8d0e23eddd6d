"""What every seat of many games has seen, kept as its observation and changed in place.

A move changes a dozen bits of an observation, so this is far quicker than building each anew.
`test_every_step_is_the_engines` holds the result to `Encoder.observe`.
"""

import numpy as np
from numpy.typing import NDArray

from .._model.cards import HAND_SIZE
from ._layout import CARDS, LARGEST_CONTRACT, Layout
from ._lookups import AROUND, Ints, members

_VIEWERS = np.arange(3, dtype=np.int64)[:, None]
# By viewer and seat: how far to the viewer's left that seat sits.
_PLACES = AROUND.argsort(axis=1).astype(np.int64)
_BITS = (1 << np.arange(8)).astype(np.uint8)


class Sights:
    """Three observations a game, packed eight bits to a byte so that they stay in the cache.

    Each method is told of one event in each of `games`, and has an item in every array for each.
    """

    def __init__(self, count: int, layout: Layout) -> None:
        self._layout, self._at = layout, layout.starts
        self._packed = np.zeros((count, 3, -(-layout.size // 8)), np.uint8)

    def of_movers(self, turn: Ints, phase: Ints) -> NDArray[np.int8]:
        """Return a new array, with the observation of each game's mover."""
        games, at = np.arange(len(turn)), self._at
        rows = self._packed.reshape(3 * len(turn), -1).take(3 * games + turn, axis=0)
        # Only a mover is ever shown, so the phase and the turn need no upkeep.
        _flip(rows, 8 * rows.shape[1] * games + at["phase"] + phase)
        return np.unpackbits(rows, axis=1, count=self._layout.size, bitorder="little").view(np.int8)

    def dealt(
        self,
        games: Ints,
        *,
        rounds_played: Ints,
        dealer: Ints,
        hands: Ints,
        contracts: Ints,
        scores: Ints,
        debts: Ints,
    ) -> None:
        """Begin a round, and forget the one before."""
        fresh = np.zeros((len(games), 3, self._layout.size), np.uint8)
        part = self._layout.parts(fresh)
        part["round"][np.arange(len(games)), :, rounds_played] = 1
        part["dealer"][:] = dealer[:, None, None] == AROUND
        part["turn"][..., 0] = 1
        part["hand"][:] = members(hands)
        for name, counts in [
            ("contracts", contracts[:, AROUND]),
            ("scores", scores[:, AROUND]),
            ("debts", debts[:, AROUND[:, :, None], AROUND[:, None, :]]),
        ]:
            width = part[name].shape[-1]
            part[name][:] = np.tri(width + 1, width, -1, np.uint8).take(counts, axis=0)
        self._packed[games] = np.packbits(fresh, axis=2, bitorder="little")

    def drawn(self, games: Ints, exchange: Ints, creditor: Ints, debtor: Ints, card: Ints) -> None:
        """Begin an exchange."""
        everyone = self._starts(games, _VIEWERS)
        self._flip("creditor", everyone + 3 * exchange + _PLACES.take(creditor, axis=1))
        self._flip("debtor", everyone + 3 * exchange + _PLACES.take(debtor, axis=1))
        self._passed("drawn", games, exchange, creditor, debtor, card)

    def given(
        self, games: Ints, exchange: Ints, creditor: Ints, debtor: Ints, card: Ints, owed: Ints
    ) -> None:
        """End an exchange, which leaves `owed` pulls between its two seats."""
        debt = 3 * _PLACES.take(creditor, axis=1) + _PLACES.take(debtor, axis=1)
        self._flip("debts", self._starts(games, _VIEWERS) + LARGEST_CONTRACT * debt + owed)
        self._passed("given", games, exchange, creditor, debtor, card)

    def named(self, games: Ints, trump: Ints) -> None:
        """Show trump."""
        self._flip("trump", self._starts(games, _VIEWERS) + trump)

    def played(self, games: Ints, trick: Ints, seat: Ints, card: Ints, leads: Ints) -> None:
        """Move a card from a hand to the table. `leads` indexes the cards that begin a trick."""
        self._flip("hand", self._starts(games, seat) + card)
        everyone = self._starts(games, _VIEWERS) + card
        by_seat = everyone + CARDS * _PLACES.take(seat, axis=1)
        self._flip("table", by_seat)
        self._flip("played_by", by_seat)
        self._flip("played_in", everyone + CARDS * trick)
        self._flip("led", everyone.take(leads, axis=1))

    def gathered(self, games: Ints, table: Ints, winner: Ints, won_before: Ints) -> None:
        """Clear the table, which holds a card of each seat, and count the trick."""
        everyone = self._starts(games, _VIEWERS)
        for seat in range(3):
            self._flip("table", everyone + CARDS * _PLACES[:, seat, None] + table[:, seat])
        self._flip("tricks_won", everyone + HAND_SIZE * _PLACES.take(winner, axis=1) + won_before)

    def _passed(
        self, part: str, games: Ints, exchange: Ints, creditor: Ints, debtor: Ints, card: Ints
    ) -> None:
        """Move a card between the two hands of an exchange. The third seat is not told."""
        both = self._starts(games, np.array([creditor, debtor])) + card
        self._flip("hand", both)
        self._flip(part, both + CARDS * exchange)

    def _starts(self, games: Ints, viewers: Ints) -> Ints:
        """Return the number of the first bit of each observation."""
        width: int = 8 * self._packed.shape[2]
        return 3 * width * games + width * viewers

    def _flip(self, part: str, bits: Ints) -> None:
        _flip(self._packed, bits + self._at[part])


def _flip(packed: NDArray[np.uint8], bits: Ints) -> None:
    """Flip the numbered bits, of which no two may share a byte."""
    packed.reshape(-1)[bits >> 3] ^= _BITS.take(bits & 7)
