"""The bits that common events change in the three observations of a game, packed into words."""

from functools import cache

import numpy as np

from ._layout import layout_for
from ._lookups import AROUND, Ints

# Little-endian on any machine, so that a word's bytes unpack in the order of its bits.
WORD = np.dtype("<i8")
# By viewer and seat: how far to the viewer's left that seat sits.
PLACES: Ints = AROUND.argsort(axis=1).astype(np.int64)


class Patterns:
    """Tables whose last two axes are the viewer and the word.

    Attributes:
        width: How many words an observation fills.
        openings: By the rounds played and the dealer.
        counts: For some parts, by the seat or seats and a count: that many ones.
        plays: By the trick, whether the card leads it, the seat and the card, on one axis. A last
            row changes nothing.
        tricks: By the winner, and the tricks that it had won before.
        off_table: Every bit but those of the trick under way.
    """

    def __init__(self, rounds: int) -> None:
        layout = layout_for(rounds)
        self.width = -(-layout.size // 64)
        numbers = np.arange(layout.size, dtype=np.int64)
        singles = np.zeros((layout.size, 3, self.width), WORD)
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
def patterns_for(rounds: int) -> Patterns:
    """Return the tables, which all environments of this length share."""
    return Patterns(rounds)


def _by_seat(by_place: Ints) -> Ints:
    """Turn a first axis that counts from the viewer into one that counts from A."""
    return np.stack([by_place[PLACES[viewer], ..., viewer, :] for viewer in range(3)], axis=-2)


def _up_to(bits: Ints) -> Ints:
    """Turn single bits, on the last axis before the viewer, into runs of 0, 1, 2 and more."""
    runs = np.bitwise_or.accumulate(bits, axis=-3)
    return np.concatenate([np.zeros_like(runs[..., :1, :, :]), runs], axis=-3)
