"""What actions leave behind: tricks, results and winners."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import final

import attrs

from .actions import Play
from .cards import HAND_SIZE, distinct
from .checks import are_counts, as_counts, is_a, sequence
from .enums import Named
from .seats import Seat


def plays_in_turn(plays: Iterable[Play], name: str, low: int, high: int) -> tuple[Play, ...]:
    """Return from `low` to `high` plays, which must be able to share a trick."""
    checked = sequence(plays, Play, name)
    if not low <= len(checked) <= high:
        wanted = low if low == high else f"{low} to {high}"
        raise ValueError(f"{name} must hold {wanted} plays, not {len(checked)}")
    for first, second in pairwise(checked):
        if second.seat is not first.seat.next:
            raise ValueError(
                f"each seat plays once, in turn: {first.seat.next} plays after {first.seat}, "
                f"not {second.seat}"
            )
    distinct(tuple(play.card for play in checked), "the trick")
    return checked


def total_ten(tricks: Mapping[Seat, int], name: str) -> None:
    """Check that `tricks` accounts for a whole round."""
    if (total := sum(tricks.values())) != HAND_SIZE:
        raise ValueError(f"{name} must add up to 10, not {total}")


def _whole_trick(plays: Iterable[Play]) -> tuple[Play, ...]:
    return plays_in_turn(plays, "plays", 3, 3)


@final
@attrs.frozen(weakref_slot=False)  # As for `State`: a game keeps very many.
class Trick:
    """A completed trick.

    Attributes:
        plays: The three plays, the lead first.
        winner: Who won it.

    Raises:
        ValueError: Unless each seat plays a different card, in turn.
    """

    plays: tuple[Play, ...] = attrs.field(converter=_whole_trick)
    winner: Seat = attrs.field(validator=is_a(Seat))


@final
@attrs.frozen(kw_only=True)
class RoundResult:
    """One line of the score sheet. `score_round` works one out.

    Attributes:
        dealer: Who dealt.
        contracts: The tricks that each seat needed, after any settling.
        tricks_won: The tricks that each seat won.
        points: What each seat scored.

    Raises:
        ValueError: Unless the contracts and the tricks each add up to ten.
    """

    dealer: Seat = attrs.field(validator=is_a(Seat))
    contracts: Mapping[Seat, int] = attrs.field(converter=as_counts, validator=are_counts)
    tricks_won: Mapping[Seat, int] = attrs.field(converter=as_counts, validator=are_counts)
    points: Mapping[Seat, int] = attrs.field(converter=as_counts, validator=are_counts)

    def __attrs_post_init__(self) -> None:
        if min(self.tricks_won.values()) < 0:
            raise ValueError("tricks_won cannot be negative")
        total_ten(self.tricks_won, "tricks_won")
        total_ten(self.contracts, "contracts")


@final
@attrs.frozen
class DealerDraw:
    """The draw that picks the first dealer.

    Attributes:
        cards: The number that each seat drew: 2, 3 or 5.

    Raises:
        ValueError: Unless each of the three is drawn once.
    """

    cards: Mapping[Seat, int] = attrs.field(converter=as_counts, validator=are_counts)

    def __attrs_post_init__(self) -> None:
        if sorted(self.cards.values()) != [2, 3, 5]:
            raise ValueError("cards must be a 2, a 3 and a 5")

    @property
    def dealer(self) -> Seat:
        """The seat that drew the 2."""
        return next(seat for seat, card in self.cards.items() if card == 2)


@final
class EndReason(Named):
    """Why a game ended, as `why_over` returns.

    Attributes:
        ROUNDS: The agreed number of rounds was played.
        TARGET: A score reached `Rules.target`, in the last of the agreed rounds or sooner.
        STOPPED: The host applied `Stop`.
        RESIGNATIONS: Two seats resigned.
    """

    ROUNDS = "rounds"
    TARGET = "target"
    STOPPED = "stopped"
    RESIGNATIONS = "resignations"


def winning_seats(seats: Iterable[Seat]) -> tuple[Seat, ...]:
    """Check and return a game's winners."""
    checked = sequence(seats, Seat, "winners")
    if checked != tuple(seat for seat in Seat if seat in checked):
        raise ValueError("winners must be different seats, in seat order")
    return checked
