"""What every seat of many games has seen, kept as its observation and changed in place.

A move changes a dozen bits of an observation, so this is far quicker than building each anew.
`test_every_step_is_the_engines` holds the result to `Encoder.observe`.
"""

from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from ._layout import CARDS, LARGEST_CONTRACT, layout_for
from ._lookups import Flags, Ints
from ._patterns import PLACES, WORD, patterns_for

_VIEWERS = np.arange(3, dtype=np.int64)[:, None]


class Sights:
    """Three observations a game, packed 64 bits to a word so that there is little to move.

    Each method is told of one event in each of `games`, and has an item in every array for each.
    """

    def __init__(self, count: int, rounds: int) -> None:
        self._rounds, self._layout = rounds, layout_for(rounds)
        self._words = np.zeros((count, 3, patterns_for(rounds).width), WORD)

    def of_movers(self, turn: Ints, phase: Ints) -> NDArray[np.int8]:
        """Return a new array, with the observation of each game's mover."""
        count, layout = len(turn), self._layout
        rows = self._words.reshape(3 * count, -1).take(np.arange(0, 3 * count, 3) + turn, axis=0)
        # Only a mover is ever shown, so the phase and the turn need no upkeep.
        rows[:, 0] |= 1 << (layout.starts["phase"] + phase)
        seen = np.unpackbits(rows.view(np.uint8), axis=1, count=layout.size, bitorder="little")
        return seen.view(np.int8)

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
        patterns, hand = patterns_for(self._rounds), self._layout.starts["hand"]
        rows = patterns.openings[rounds_played, dealer]
        # A hand begins in the first word, and in a long game it runs over into the second.
        rows[..., 0] |= hands << hand
        rows[..., 1] |= hands >> (64 - hand)
        for seat in range(3):
            rows |= patterns.counts["contracts"][seat].take(contracts[:, seat], axis=0)
            rows |= patterns.counts["scores"][seat].take(scores[:, seat], axis=0)
        for creditor, debtor in permutations(range(3), 2):
            owed = debts[:, creditor, debtor]
            rows |= patterns.counts["debts"][creditor, debtor].take(owed, axis=0)
        self._words[games] = rows

    def drawn(self, games: Ints, exchange: Ints, creditor: Ints, debtor: Ints, card: Ints) -> None:
        """Begin an exchange."""
        everyone = self._starts(games, _VIEWERS)
        self._flip("creditor", everyone + 3 * exchange + PLACES.take(creditor, axis=1))
        self._flip("debtor", everyone + 3 * exchange + PLACES.take(debtor, axis=1))
        self._passed("drawn", games, exchange, creditor, debtor, card)

    def given(
        self, games: Ints, exchange: Ints, creditor: Ints, debtor: Ints, card: Ints, owed: Ints
    ) -> None:
        """End an exchange, which leaves `owed` pulls between its two seats."""
        debt = 3 * PLACES.take(creditor, axis=1) + PLACES.take(debtor, axis=1)
        self._flip("debts", self._starts(games, _VIEWERS) + LARGEST_CONTRACT * debt + owed)
        self._passed("given", games, exchange, creditor, debtor, card)

    def named(self, games: Ints, trump: Ints) -> None:
        """Show trump."""
        self._flip("trump", self._starts(games, _VIEWERS) + trump)

    def played(self, games: Ints, trick: Ints, leads: Flags, seat: Ints, card: Ints) -> None:
        """Move a card from a hand to the table."""
        # Most games are in card play, so one pass over all is quicker than picking them out.
        rows = np.full(len(self._words), -1)
        rows[games] = ((2 * trick + leads) * 3 + seat) * CARDS + card
        self._words ^= patterns_for(self._rounds).plays.take(rows, axis=0)

    def gathered(self, games: Ints, winner: Ints, won_before: Ints) -> None:
        """Clear the table, and count the trick."""
        patterns, rows = patterns_for(self._rounds), self._words.take(games, axis=0)
        rows &= patterns.off_table
        rows |= patterns.tricks[winner, won_before]
        self._words[games] = rows

    def _passed(
        self, part: str, games: Ints, exchange: Ints, creditor: Ints, debtor: Ints, card: Ints
    ) -> None:
        """Move a card between the two hands of an exchange. The third seat is not told."""
        both = self._starts(games, np.array([creditor, debtor])) + card
        self._flip("hand", both)
        self._flip(part, both + CARDS * exchange)

    def _starts(self, games: Ints, viewers: Ints) -> Ints:
        """Return the number of the first bit of each observation."""
        width: int = 64 * self._words.shape[2]
        return 3 * width * games + width * viewers

    def _flip(self, part: str, bits: Ints) -> None:
        """Flip these bits of a part, at most one in each observation."""
        bits = bits + self._layout.starts[part]
        self._words.reshape(-1)[bits >> 6] ^= 1 << (bits & 63)
