"""Who leads, and who deals next."""

from .._model.seats import Seat


def leader_of(dealer: Seat) -> Seat:
    """Return the seat that names trump and leads first: the one on the dealer's left."""
    return dealer.next


def next_dealer(dealer: Seat) -> Seat:
    """Return who deals the round after this one. The deal passes to the left."""
    return dealer.next
