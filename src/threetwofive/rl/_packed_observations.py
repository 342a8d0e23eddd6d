"""The observations of many games, stored as bits and updated in place.

A move changes about a dozen bits of an observation, so updating it with precomputed bit masks is
far quicker than building it again. `test_every_step_is_the_engines` checks that the result always
equals `Encoder.observe`.
"""

from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from ._law_tables import AROUND, Flags, Ints
from ._layout import CARDS, LARGEST_CONTRACT, layout_for

# Little-endian on any machine, so that a word's bytes unpack in the order of its bits.
_WORD = np.dtype("<i8")
# `_PLACES[viewer, seat]` is how many places to the viewer's left the seat sits.
_PLACES: Ints = AROUND.argsort(axis=1).astype(np.int64)
_VIEWERS = np.arange(3, dtype=np.int64)[:, None]


class PackedObservations:
    """The observation of each seat in each game, packed into 64-bit words.

    A method that takes `games` records one event in each of those games. Its other arguments are
    arrays with one item for each of them.
    """

    def __init__(self, count: int, rounds: int) -> None:
        self._rounds, self._layout = rounds, layout_for(rounds)
        self._words = np.zeros((count, 3, _masks_for(rounds).width), _WORD)

    def of_movers(self, turn: Ints, phase: Ints) -> NDArray[np.int8]:
        """Return a new array with each game's observation for the seat to move."""
        count, layout = len(turn), self._layout
        rows = self._words.reshape(3 * count, -1).take(np.arange(0, 3 * count, 3) + turn, axis=0)
        # The phase is set only here. The turn bit never changes: the viewer is always to move.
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
        """Replace the observations with those of a round that has just been dealt."""
        masks, hand = _masks_for(self._rounds), self._layout.starts["hand"]
        rows = masks.openings[rounds_played, dealer]
        # A hand begins in the first word, and in a long game it runs over into the second.
        rows[..., 0] |= hands << hand
        rows[..., 1] |= hands >> (64 - hand)
        for seat in range(3):
            rows |= masks.counts["contracts"][seat].take(contracts[:, seat], axis=0)
            rows |= masks.counts["scores"][seat].take(scores[:, seat], axis=0)
        for creditor, debtor in permutations(range(3), 2):
            owed = debts[:, creditor, debtor]
            rows |= masks.counts["debts"][creditor, debtor].take(owed, axis=0)
        self._words[games] = rows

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
        """Set the trump suit."""
        self._flip("trump", self._starts(games, _VIEWERS) + trump)

    def played(self, games: Ints, trick: Ints, leads: Flags, seat: Ints, card: Ints) -> None:
        """Move a card from a hand to the table."""
        # Most games are in card play, so one pass over all is quicker than picking them out.
        rows = np.full(len(self._words), -1)
        rows[games] = ((2 * trick + leads) * 3 + seat) * CARDS + card
        self._words ^= _masks_for(self._rounds).plays.take(rows, axis=0)

    def gathered(self, games: Ints, winner: Ints, won_before: Ints) -> None:
        """Clear the table, and count the trick."""
        masks, rows = _masks_for(self._rounds), self._words.take(games, axis=0)
        rows &= masks.off_table
        rows |= masks.tricks[winner, won_before]
        self._words[games] = rows

    def _passed(
        self, part: str, games: Ints, exchange: Ints, creditor: Ints, debtor: Ints, card: Ints
    ) -> None:
        """Move a card between two hands, in the observations of those two seats only."""
        both = self._starts(games, np.array([creditor, debtor])) + card
        self._flip("hand", both)
        self._flip(part, both + CARDS * exchange)

    def _starts(self, games: Ints, viewers: Ints) -> Ints:
        """Return the index of the first bit of each observation."""
        width: int = 64 * self._words.shape[2]
        return 3 * width * games + width * viewers

    def _flip(self, part: str, bits: Ints) -> None:
        """Flip these bits of a part, at most one in each observation."""
        bits = bits + self._layout.starts[part]
        self._words.reshape(-1)[bits >> 6] ^= 1 << (bits & 63)


class _EventMasks:
    """The bits that each common event changes. Each mask has the shape `(3 viewers, width)`.

    Attributes:
        width: The number of words in an observation.
        openings: `[rounds_played, dealer]` sets the round, the dealer and the turn.
        counts: `[part][seat, n]` writes the count `n`. Debts take a creditor and a debtor.
        plays: The bits that a play flips, at the flattened index of `[trick, is_lead, seat, card]`.
            An extra mask at the end is empty.
        tricks: `[winner, won_before]` counts one more trick.
        off_table: Every bit but those of the trick under way.
    """

    def __init__(self, rounds: int) -> None:
        layout = layout_for(rounds)
        self.width = -(-layout.size // 64)
        numbers = np.arange(layout.size, dtype=np.int64)
        singles = np.zeros((layout.size, 3, self.width), _WORD)
        singles[numbers, :, numbers >> 6] = (1 << (numbers & 63))[:, None]
        bit = {name: singles[part] for name, part in layout.parts(numbers).items()}

        self.openings: Ints = bit["round"][:, None] | _by_seat(bit["dealer"]) | bit["turn"][0]
        self.counts = {
            "contracts": _up_to(_by_seat(bit["contracts"])),
            "scores": _up_to(_by_seat(bit["scores"])),
            "debts": _up_to(_by_seat(_by_seat(bit["debts"]).swapaxes(0, 1)).swapaxes(0, 1)),
        }
        own_hand = bit["hand"] * np.eye(3, dtype=np.int64)[:, None, :, None]
        by_seat = own_hand | _by_seat(bit["table"] | bit["played_by"])
        by_trick = np.stack([bit["played_in"], bit["played_in"] | bit["led"]], axis=1)
        plays = (by_trick[:, :, None] | by_seat).reshape(-1, 3, self.width)
        self.plays: Ints = np.concatenate([plays, np.zeros_like(plays[:1])])
        self.tricks = _by_seat(bit["tricks_won"])
        self.off_table: Ints = ~np.bitwise_or.reduce(bit["table"], axis=(0, 1))


@cache
def _masks_for(rounds: int) -> _EventMasks:
    return _EventMasks(rounds)


def _by_seat(by_place: Ints) -> Ints:
    """Index the first axis by seat (A, B, C), and not by place to the viewer's left."""
    return np.stack([by_place[_PLACES[viewer], ..., viewer, :] for viewer in range(3)], axis=-2)


def _up_to(bits: Ints) -> Ints:
    """Given a mask for each bit of a count, return masks for its first 0, 1, 2... bits."""
    runs = np.bitwise_or.accumulate(bits, axis=-3)
    return np.concatenate([np.zeros_like(runs[..., :1, :, :]), runs], axis=-3)
