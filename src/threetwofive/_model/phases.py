"""What a game can be waiting for. `threetwofive.phases` gives these their public names."""

from collections.abc import Iterable
from typing import TypeAlias, final

import attrs

from .actions import Play
from .cards import HAND_SIZE, Suit
from .checks import Within, as_int, is_a
from .debts import Debt, two_seats
from .outcomes import plays_in_turn, winning_seats
from .seats import Seat


@final
@attrs.frozen
class Dealing:
    """A round is about to be dealt. Call `advance`, or apply a `Deal` or a `Tally`."""


@final
@attrs.frozen
class Settling:
    """A debtor is to `Settle` a debt in cards or in tricks.

    Attributes:
        debt: The debt to settle.
    """

    debt: Debt = attrs.field(validator=is_a(Debt))


@final
@attrs.frozen
class Pulling:
    """A creditor is to `Pull`, or to `Waive` where the rules allow it.

    Attributes:
        creditor: Who is to pull.
    """

    creditor: Seat = attrs.field(validator=is_a(Seat))


@final
@attrs.frozen
class Drawing:
    """A creditor has picked from the fan. Call `advance`, or apply a `Draw`.

    Attributes:
        creditor: Who picked.
        debtor: Whose fan it is.
        position: The place picked, from 0 to 9.
    """

    creditor: Seat = attrs.field(validator=is_a(Seat))
    debtor: Seat = attrs.field(validator=is_a(Seat))
    position: int = attrs.field(converter=as_int, validator=Within(0, HAND_SIZE - 1))

    def __attrs_post_init__(self) -> None:
        two_seats(self.creditor, self.debtor)


@final
@attrs.frozen
class GivingBack:
    """A creditor holds eleven cards, and is to `GiveBack` one.

    Attributes:
        creditor: Who is to give.
        debtor: Who is waiting, with nine cards.
    """

    creditor: Seat = attrs.field(validator=is_a(Seat))
    debtor: Seat = attrs.field(validator=is_a(Seat))

    def __attrs_post_init__(self) -> None:
        two_seats(self.creditor, self.debtor)


@final
@attrs.frozen
class NamingTrump:
    """The leader is to `NameTrump`, or to `DeclineTrump` where the rules allow it.

    Attributes:
        leader: The seat after the dealer.
    """

    leader: Seat = attrs.field(validator=is_a(Seat))


def _open_trick(plays: Iterable[Play]) -> tuple[Play, ...]:
    return plays_in_turn(plays, "current_trick", 0, 2)


@final
@attrs.frozen
class Playing:
    """A seat is to `Play` a card.

    Attributes:
        trump: This round's trump.
        current_trick: The plays on the table: none, one or two.
    """

    trump: Suit = attrs.field(validator=is_a(Suit))
    current_trick: tuple[Play, ...] = attrs.field(converter=_open_trick)


@final
@attrs.frozen
class Finished:
    """The game is over.

    Attributes:
        winners: The highest scorers among the seats that have not resigned, in seat order.
            Nobody wins a game that was stopped before any round was finished.
    """

    winners: tuple[Seat, ...] = attrs.field(converter=winning_seats)


Phase: TypeAlias = (
    Dealing | Settling | Pulling | Drawing | GivingBack | NamingTrump | Playing | Finished
)
