"""What a view proves about the hidden cards, and guesses that fit it.

`tracking` follows shown voids and known cards, as the `facts` that hold at each moment, some of
them `lasting`, and sums them up as `evidence`. `dealing` deals hands that fit, and `tracing` finds
how the exchanges could have led to them, with `divisions` and `routes` for the hard cases.
`guessing` bounds that work.

`rebuilding` replays a story through the engine, which is also how `checking` audits a view.

Seats here are their places, 0 to 2, and a hand includes the cards already played from it.
"""

from .checking import check_possible
from .rebuilding import sample_state

__all__ = ["check_possible", "sample_state"]
