"""What a view proves about the hidden cards, and random hands that fit it.

The method is constraint propagation followed by rejection sampling. `evidence` reads the round
from the deal onward, and collects constraints of the form "this seat holds at least n of these
cards". `backtracking` deals the unknown cards uniformly within them, and undoes the exchanges, last
first, to check that some deal leads to those hands. If too many deals are rejected, it falls back
on a backtracking search, which `pruning` keeps short. `sampling` replays the result through the
engine, which yields a legal state and also checks a view that came from JSON.

In this package a seat is its index, 0 to 2, and a hand includes the cards already played from it.
"""

from .sampling import check_possible, sample_state

__all__ = ["check_possible", "sample_state"]
