"""Everything that can happen in a game. `str(action)` is its notation."""

from collections.abc import Iterable, Mapping
from typing import SupportsIndex, TypeAlias, final

import attrs

from .cards import HAND_SIZE, Card, Suit, distinct
from .checks import MAX_INTEGER, Within, as_int, each_seat, instances, integer, is_a, sequence
from .debts import Debt
from .errors import show
from .seats import SEATS, BySeat, Seat


def _dealt_hand(cards: Iterable[Card], name: str) -> tuple[Card, ...]:
    hand = sequence(cards, Card, name)
    if len(hand) != HAND_SIZE:
        raise ValueError(f"{name} must hold ten cards, not {len(hand)}")
    return hand


def _dealt_hands(hands: Mapping[Seat, Iterable[Card]]) -> Mapping[Seat, tuple[Card, ...]]:
    checked = each_seat(hands, _dealt_hand, "hands")
    distinct(sum(checked.values(), ()), "the deal")
    return checked


@final
@attrs.frozen
class Deal:
    """The cards are dealt for a round. `advance` makes this action, or you can build your own.

    Attributes:
        hands: Each seat's ten cards, in the order dealt.

    Raises:
        ValueError: Unless the hands hold the whole deck, ten cards each.

    >>> import threetwofive as ttf
    >>> A, B, C = ttf.Seat
    >>> deal = ttf.Deal({A: ttf.DECK[:10], B: ttf.DECK[10:20], C: ttf.DECK[20:]})
    >>> print(deal)  # doctest: +ELLIPSIS
    deal AS KS QS JS 10S 9S 8S 7S AH KH / QH JH ... JD / 10D 9D ... 8C
    """

    hands: Mapping[Seat, tuple[Card, ...]] = attrs.field(converter=_dealt_hands)

    def __str__(self) -> str:
        return "deal " + " / ".join(" ".join(map(str, hand)) for hand in self.hands.values())


def deal_of(shuffled_deck: Iterable[Card]) -> Deal:
    """Deal the library's own shuffle. Its cards need no checking, which is slow."""
    deck, deal = tuple(shuffled_deck), object.__new__(Deal)
    hands = dict(zip(SEATS, (deck[:10], deck[10:20], deck[20:]), strict=True))
    object.__setattr__(deal, "hands", BySeat(hands))
    return deal


@final
@attrs.frozen
class Settle:
    """A debtor chooses how to pay the current debt, under `PullRule.DEBTOR_CHOOSES`.

    Attributes:
        seat: The debtor.
        in_tricks: True to pay by changing the contracts, and false to let the creditor pull.

    >>> import threetwofive as ttf
    >>> print(ttf.Settle(ttf.Seat.A, in_tricks=False))
    A settle cards
    """

    seat: Seat = attrs.field(validator=is_a(Seat))
    in_tricks: bool = attrs.field(kw_only=True, validator=is_a(bool))

    def __str__(self) -> str:
        return f"{self.seat} settle {'tricks' if self.in_tricks else 'cards'}"


@final
@attrs.frozen
class Pull:
    """A creditor picks a position in a debtor's fan, which is their shuffled, face-down hand.

    Next, call `advance` to draw that card, and then apply a `GiveBack`.

    Attributes:
        seat: The creditor.
        debtor: Whose fan it is.
        position: Which card of the fan, from 0 to 9. It is there for a frontend to show, and has
            no effect on the card that `advance` draws.

    Raises:
        ValueError: If `position` is out of range.

    >>> import threetwofive as ttf
    >>> print(ttf.Pull(ttf.Seat.A, ttf.Seat.B, 3))
    A pull B 3
    """

    seat: Seat = attrs.field(validator=is_a(Seat))
    debtor: Seat = attrs.field(validator=is_a(Seat))
    position: int = attrs.field(default=0, converter=as_int, validator=Within(0, HAND_SIZE - 1))

    def __str__(self) -> str:
        return f"{self.seat} pull {self.debtor} {self.position}"


@final
@attrs.frozen
class Waive:
    """A creditor gives up all that they are still owed, under `PullRule.OPTIONAL`.

    Attributes:
        seat: The creditor.
    """

    seat: Seat = attrs.field(validator=is_a(Seat))

    def __str__(self) -> str:
        return f"{self.seat} waive"


@final
@attrs.frozen
class Draw:
    """The card that a `Pull` found. `advance` makes this action, or you can build your own.

    Attributes:
        card: One of the debtor's cards.
    """

    card: Card = attrs.field(validator=is_a(Card))

    def __str__(self) -> str:
        return f"draw {self.card}"


@final
@attrs.frozen
class GiveBack:
    """A creditor completes an exchange by giving a card back. The third seat does not see it.

    Attributes:
        seat: The creditor.
        card: The card that goes to the debtor.
    """

    seat: Seat = attrs.field(validator=is_a(Seat))
    card: Card = attrs.field(validator=is_a(Card))

    def __str__(self) -> str:
        return f"{self.seat} give {self.card}"


@final
@attrs.frozen
class NameTrump:
    """The leader names trump.

    Attributes:
        seat: The leader.
        suit: Any suit, held or not.
    """

    seat: Seat = attrs.field(validator=is_a(Seat))
    suit: Suit = attrs.field(validator=is_a(Suit))

    def __str__(self) -> str:
        return f"{self.seat} trump {self.suit}"


@final
@attrs.frozen
class DeclineTrump:
    """The leader lets their face-down cards decide trump, where the `TrumpCall` allows it.

    Attributes:
        seat: The leader.
    """

    seat: Seat = attrs.field(validator=is_a(Seat))

    def __str__(self) -> str:
        return f"{self.seat} decline"


@final
@attrs.frozen
class Play:
    """A seat plays a card to the trick.

    Attributes:
        seat: Who plays.
        card: What they play.

    >>> import threetwofive as ttf
    >>> print(ttf.Play(ttf.Seat.B, ttf.Card.parse("AS")))
    B play AS
    """

    seat: Seat = attrs.field(validator=is_a(Seat))
    card: Card = attrs.field(validator=is_a(Card))

    def __str__(self) -> str:
        return f"{self.seat!s} play {self.card!s}"  # `!s` skips the slow `Enum.__format__`.


@final
@attrs.frozen
class Resign:
    """The host records that a seat gives up its chance to win.

    The seat still scores, and its cards must still be played, by a bot for instance. A second
    resignation ends the game, as `Stop` does.

    Attributes:
        seat: Who resigns. It need not be their turn.
    """

    seat: Seat = attrs.field(validator=is_a(Seat))

    def __str__(self) -> str:
        return f"resign {self.seat}"


@final
@attrs.frozen
class Stop:
    """The host ends the game at once. A round under way is not scored, and shows no hidden card."""

    def __str__(self) -> str:
        return "stop"


@final
@attrs.frozen
class Extend:
    """The host adds rounds to a game that has reached its agreed end.

    `Rules.rounds` becomes the new total, and any target is dropped. A game that was stopped, or
    that two seats resigned from, cannot be extended.

    Attributes:
        rounds: How many more rounds to play. A game can have 1,000 in all.

    Raises:
        ValueError: If `rounds` is below 1.
    """

    rounds: int = attrs.field(default=1, converter=as_int, validator=Within(1))

    def __str__(self) -> str:
        return f"extend {self.rounds}"


def _tallied(tricks_won: Mapping[Seat, SupportsIndex]) -> Mapping[Seat, int]:
    return each_seat(tricks_won, lambda won, name: integer(won, name, 0, MAX_INTEGER), "tricks_won")


def _paid(debts: Iterable[Debt]) -> tuple[Debt, ...]:
    return instances(debts, Debt, "paid_in_tricks")


@final
@attrs.frozen
class Tally:
    """The host enters the result of a round that was played with real cards, in place of a deal.

    Attributes:
        tricks_won: The tricks that each seat won. `apply` refuses a total other than ten.
        paid_in_tricks: The open debts that were settled in tricks, under
            `PullRule.DEBTOR_CHOOSES`. The other debts count as settled in cards.

    Raises:
        ValueError: If a seat is missing, or a count is negative.

    >>> import threetwofive as ttf
    >>> A, B, C = ttf.Seat
    >>> ttf.apply(ttf.new_game(), ttf.Tally({A: 4, B: 4, C: 2})).scores
    {Seat.A: 4, Seat.B: 4, Seat.C: 2}
    """

    tricks_won: Mapping[Seat, int] = attrs.field(converter=_tallied)
    paid_in_tricks: tuple[Debt, ...] = attrs.field(default=(), kw_only=True, converter=_paid)

    def __str__(self) -> str:
        payments = (f"{d.debtor} pays {d.creditor} {d.count}" for d in self.paid_in_tricks)
        return " / ".join(["tally " + " ".join(map(str, self.tricks_won.values())), *payments])


Chance: TypeAlias = Deal | Draw
Move: TypeAlias = Settle | Pull | Waive | GiveBack | NameTrump | DeclineTrump | Play
HostAction: TypeAlias = Resign | Stop | Extend | Tally
Action: TypeAlias = Move | Chance | HostAction


def checked_move(move: Move) -> Move:
    """Return `move`, or raise `TypeError` if it is not a `Move`."""
    if not isinstance(move, Move):
        raise TypeError(f"move must be a Move, such as a Play, not {show(move)}")
    return move
