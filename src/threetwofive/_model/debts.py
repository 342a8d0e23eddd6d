"""The values of pulling: what one seat owes another, and an exchange of cards."""

from typing import final

import attrs

from .cards import Card
from .checks import Within, as_int, is_a
from .seats import Seat


def two_seats(creditor: Seat, debtor: Seat) -> None:
    """Check that nobody owes themselves."""
    if creditor is debtor:
        raise ValueError(f"{creditor} cannot be both creditor and debtor")


@final
@attrs.frozen(kw_only=True)
class Debt:
    """Pulls that one seat owes another.

    Attributes:
        creditor: Who beat their contract, and pulls.
        debtor: Who fell short, and is pulled.
        count: How many pulls remain, counting any that is under way.

    Raises:
        ValueError: If the seats are the same, or `count` is below 1.
    """

    creditor: Seat = attrs.field(validator=is_a(Seat))
    debtor: Seat = attrs.field(validator=is_a(Seat))
    count: int = attrs.field(converter=as_int, validator=Within(1))

    def __attrs_post_init__(self) -> None:
        two_seats(self.creditor, self.debtor)


@final
@attrs.frozen(kw_only=True)
class Exchange:
    """A completed pull, as one seat saw it.

    Attributes:
        creditor: Who pulled.
        debtor: Who was pulled.
        drawn: The card that the creditor took, or `None` if this seat was not shown it.
        given: The card that went back, or `None` if this seat was not shown it.

    Raises:
        ValueError: If the seats are the same.
    """

    creditor: Seat = attrs.field(validator=is_a(Seat))
    debtor: Seat = attrs.field(validator=is_a(Seat))
    drawn: Card | None = attrs.field(validator=is_a(Card, or_none=True))
    given: Card | None = attrs.field(validator=is_a(Card, or_none=True))

    def __attrs_post_init__(self) -> None:
        two_seats(self.creditor, self.debtor)
