"""What can happen in a game. `threetwofive.events` gives these their public names."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias, final

import attrs

from .cards import HAND_SIZE, Card, Suit, distinct
from .checks import Within, are_counts, as_counts, as_int, as_optional_int, is_a, sequence
from .debts import Debt, two_seats
from .outcomes import RoundResult, Trick, winning_seats
from .rules import MAX_ROUNDS
from .seats import Seat


def _cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    return distinct(sequence(cards, Card, "the cards"), "the cards")


def _debts(debts: Iterable[Debt]) -> tuple[Debt, ...]:
    return sequence(debts, Debt, "debts")


@final
@attrs.frozen(kw_only=True)
class TrumpNamed:
    """Trump is known, because the leader named it or declined.

    Attributes:
        revision: The state's revision afterwards.
        seat: The leader.
        suit: Trump.
        shown: The cards turned up if the leader declined. Otherwise it is empty.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    seat: Seat = attrs.field(validator=is_a(Seat))
    suit: Suit = attrs.field(validator=is_a(Suit))
    shown: tuple[Card, ...] = attrs.field(converter=_cards)


@final
@attrs.frozen(kw_only=True)
class Dealt:
    """Every seat picked up a packet: all ten cards, or five before trump and five after.

    Attributes:
        revision: The state's revision afterwards.
        round_number: The round, from 1.
        dealer: Who dealt.
        count: How many cards each seat picked up.
        cards: This seat's cards, in the order dealt. A spectator gets none.
        contracts: The tricks that each seat needs.
        is_second_packet: Whether these are the five cards picked up after trump is named.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    round_number: int = attrs.field(converter=as_int, validator=Within(1, MAX_ROUNDS))
    dealer: Seat = attrs.field(validator=is_a(Seat))
    count: int = attrs.field(converter=as_int, validator=Within(1, HAND_SIZE))
    cards: tuple[Card, ...] = attrs.field(converter=_cards)
    contracts: Mapping[Seat, int] = attrs.field(converter=as_counts, validator=are_counts)
    is_second_packet: bool = attrs.field(validator=is_a(bool))


@final
@attrs.frozen(kw_only=True)
class Settled:
    """A debtor chose how to pay.

    Attributes:
        revision: The state's revision afterwards.
        debt: The debt.
        in_tricks: Whether the debt is paid in tricks, so that no card is pulled for it.
        contracts: The contracts after this choice.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    debt: Debt = attrs.field(validator=is_a(Debt))
    in_tricks: bool = attrs.field(validator=is_a(bool))
    contracts: Mapping[Seat, int] = attrs.field(converter=as_counts, validator=are_counts)


@final
@attrs.frozen(kw_only=True)
class Waived:
    """A creditor gave up their remaining pulls.

    Attributes:
        revision: The state's revision afterwards.
        creditor: Who waived.
        debts: The debts that they gave up.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    creditor: Seat = attrs.field(validator=is_a(Seat))
    debts: tuple[Debt, ...] = attrs.field(converter=_debts)


@final
@attrs.frozen(kw_only=True)
class Pulled:
    """A creditor took a card from a fan. The `Draw` gives this event, and a `Pull` gives none.

    Attributes:
        revision: The state's revision afterwards.
        creditor: Who pulled.
        debtor: Who was pulled.
        position: The place in the fan.
        card: The card, for the creditor and the debtor. Everyone else gets `None`.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    creditor: Seat = attrs.field(validator=is_a(Seat))
    debtor: Seat = attrs.field(validator=is_a(Seat))
    position: int = attrs.field(converter=as_int, validator=Within(0, HAND_SIZE - 1))
    card: Card | None = attrs.field(validator=is_a(Card, or_none=True))

    def __attrs_post_init__(self) -> None:
        two_seats(self.creditor, self.debtor)


@final
@attrs.frozen(kw_only=True)
class GaveBack:
    """A creditor gave a card back.

    Attributes:
        revision: The state's revision afterwards.
        creditor: Who gave it.
        debtor: Who got it.
        card: The card, for the creditor and the debtor. Everyone else gets `None`.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    creditor: Seat = attrs.field(validator=is_a(Seat))
    debtor: Seat = attrs.field(validator=is_a(Seat))
    card: Card | None = attrs.field(validator=is_a(Card, or_none=True))

    def __attrs_post_init__(self) -> None:
        two_seats(self.creditor, self.debtor)


@final
@attrs.frozen(kw_only=True)
class Played:
    """A seat played a card.

    Attributes:
        revision: The state's revision afterwards.
        seat: Who played.
        card: What they played.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    seat: Seat = attrs.field(validator=is_a(Seat))
    card: Card = attrs.field(validator=is_a(Card))


@final
@attrs.frozen(kw_only=True)
class TrickWon:
    """A trick was completed.

    Attributes:
        revision: The state's revision afterwards.
        trick: The trick and its winner.
        tricks_won: Each seat's tricks this round, this one included.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    trick: Trick = attrs.field(validator=is_a(Trick))
    tricks_won: Mapping[Seat, int] = attrs.field(converter=as_counts, validator=are_counts)


@final
@attrs.frozen(kw_only=True)
class RoundEnded:
    """A round was scored, after its tenth trick or a `Tally`.

    Attributes:
        revision: The state's revision afterwards.
        round_number: The round that ended.
        result: Its line of the score sheet.
        scores: The totals, this round included.
        debts: What is owed in the next round. The last round leaves no debts.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    round_number: int = attrs.field(converter=as_int, validator=Within(1, MAX_ROUNDS))
    result: RoundResult = attrs.field(validator=is_a(RoundResult))
    scores: Mapping[Seat, int] = attrs.field(converter=as_counts, validator=are_counts)
    debts: tuple[Debt, ...] = attrs.field(converter=_debts)


@final
@attrs.frozen(kw_only=True)
class Resigned:
    """A seat resigned. If it is the second to do so, `GameEnded` follows.

    Attributes:
        revision: The state's revision afterwards.
        seat: Who resigned.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    seat: Seat = attrs.field(validator=is_a(Seat))


@final
@attrs.frozen(kw_only=True)
class Stopped:
    """The host stopped the game, and any round under way was dropped. `GameEnded` follows.

    Attributes:
        revision: The state's revision afterwards.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))


@final
@attrs.frozen(kw_only=True)
class Extended:
    """The host added rounds to a game that had ended, so the game goes on.

    Attributes:
        revision: The state's revision afterwards.
        rounds: How many rounds were added.
        debts: What is owed in the first of them.
        dropped_target: The target score that no longer applies, if the game had one.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    rounds: int = attrs.field(converter=as_int, validator=Within(1, MAX_ROUNDS))
    debts: tuple[Debt, ...] = attrs.field(converter=_debts)
    dropped_target: int | None = attrs.field(
        default=None, converter=as_optional_int, validator=Within(1, or_none=True)
    )


@final
@attrs.frozen(kw_only=True)
class GameEnded:
    """The game is over, unless the host goes on to `Extend` it.

    Attributes:
        revision: The state's revision afterwards.
        winners: The highest scorers among the seats that have not resigned, in seat order.
            Nobody wins a game that was stopped before any round was finished.
        scores: The final scores.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(1))
    winners: tuple[Seat, ...] = attrs.field(converter=winning_seats)
    scores: Mapping[Seat, int] = attrs.field(converter=as_counts, validator=are_counts)


Event: TypeAlias = (
    TrumpNamed
    | Dealt
    | Settled
    | Waived
    | Pulled
    | GaveBack
    | Played
    | TrickWon
    | RoundEnded
    | Resigned
    | Stopped
    | Extended
    | GameEnded
)
