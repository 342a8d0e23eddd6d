"""What one seat may know."""

from collections.abc import Mapping
from typing import final

import attrs

from .actions import Play
from .cards import Card, Suit
from .cardsets import by_strength, card_set, cards_in, high_sevens, trump_set
from .checks import Within, instance
from .debts import Debt, Exchange
from .outcomes import RoundResult, Trick
from .phases import GivingBack, Phase
from .rules import MAX_ROUNDS, Rules
from .seats import Seat


@final
@attrs.frozen(init=False, kw_only=True, match_args=False)
class View:
    """Everything that one seat may know, which is all that a screen or a bot needs.

    Get one from `view_for`. It holds no reference to its `State`, so all of it is safe to send to
    that seat. It includes every card played this round.

    Attributes:
        seat: Whose view this is, or `None` for a spectator.
        rules: The rules of this game.
        phase: What the game is waiting for.
        turn: The seat to move. It is `None` while a deal or a draw is pending, and at the end.
        is_my_turn: Whether this seat is to move.
        is_over: Whether the game has ended.
        revision: The number of actions applied so far.
        round_number: The round, from 1.
        dealer: This round's dealer.
        contracts: The tricks that each seat needs this round.
        trump: This round's trump, or `None` until it is named.
        hand: This seat's cards, in deck order.
        hand_sizes: How many cards each seat holds.
        current_trick: The plays on the table.
        completed_tricks: This round's completed tricks.
        last_trick: The latest completed trick, even from the round before.
        tricks_won: The tricks that each seat has won this round.
        debts: The open debts, in the order in which they come up.
        exchanges: This round's completed exchanges, with the cards that this seat saw.
        drawn: The card just pulled. Only the creditor and the debtor see it, during `GivingBack`.
        shown: The cards turned up when the leader declined to name trump.
        results: The score sheet: a line for each finished round.
        scores: Each seat's points from finished rounds.
        winners: The winners in seat order. It is empty until the game ends. It stays empty if
            the game is stopped in round 1.
        leader: Who names trump this round, and leads its first trick.
        resigned: The seats that have resigned, in seat order.
    """

    seat: Seat | None
    rules: Rules
    phase: Phase
    turn: Seat | None
    is_my_turn: bool
    is_over: bool
    revision: int = attrs.field(validator=Within(0))
    round_number: int = attrs.field(validator=Within(1, MAX_ROUNDS))
    dealer: Seat
    contracts: Mapping[Seat, int]
    trump: Suit | None
    hand: tuple[Card, ...]
    hand_sizes: Mapping[Seat, int]
    current_trick: tuple[Play, ...]
    completed_tricks: tuple[Trick, ...]
    last_trick: Trick | None
    tricks_won: Mapping[Seat, int]
    debts: tuple[Debt, ...]
    exchanges: tuple[Exchange, ...]
    drawn: Card | None
    shown: tuple[Card, ...]
    results: tuple[RoundResult, ...]
    scores: Mapping[Seat, int]
    winners: tuple[Seat, ...]
    leader: Seat
    resigned: tuple[Seat, ...]
    # True once a game is known to produce this view. A view read from JSON starts as false.
    _is_vouched_for: bool = attrs.field(default=False, eq=False, repr=False)

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("a View cannot be built directly: use view_for")

    @property
    def sorted_hand(self) -> tuple[Card, ...]:
        """This seat's cards in the order to show them, which is that of `sort_hand`."""
        return by_strength(card_set(self.hand), self.trump, self.rules.sevens)

    @property
    def trumps(self) -> tuple[Card, ...]:
        """Every card of the deck that plays as a trump this round, in deck order.

        Until trump is named, it holds only the sevens, and only if a house rule makes them trumps.

        >>> import threetwofive as ttf
        >>> state = ttf.advance(ttf.new_game(ttf.Rules(sevens=ttf.Sevens.SPADE_HIGH)), seed=7)
        >>> state = ttf.apply(state, ttf.NameTrump(ttf.Seat.B, ttf.Suit.CLUBS))
        >>> print(*ttf.view_for(state, None).trumps)
        7S 7H AC KC QC JC 10C 9C 8C
        """
        return cards_in(trump_set(self.trump, self.rules.sevens) | high_sevens(self.rules.sevens))

    @property
    def move_is_secret(self) -> bool:
        """Whether the next move must be hidden from another player, which is so for a `GiveBack`.

        It is the same in every view.
        """
        return isinstance(self.phase, GivingBack)


def make_view(**fields: object) -> View:
    """Build a view. Only the library may, so that a view always comes from a game or from JSON."""
    view = object.__new__(View)
    view.__attrs_init__(**fields)  # type: ignore[arg-type]
    return view


def vouch_for(view: View) -> View:
    """Mark a view as one that a game could produce, which spares the bots from checking it."""
    object.__setattr__(view, "_is_vouched_for", True)
    return view


def is_vouched_for(view: View) -> bool:
    """Say whether a view is known to be possible. One read from JSON is not, until checked."""
    return view._is_vouched_for


def plays_by_trick(view: View) -> tuple[tuple[Play, ...], ...]:
    """Return this round's plays, trick by trick, ending with those on the table."""
    return (*(trick.plays for trick in view.completed_tricks), view.current_trick)


def check_viewer(seat: Seat | None) -> None:
    """Check that `seat` is a seat or a spectator."""
    if seat is not None:
        instance(seat, Seat, "seat")


def takes_part(seat: Seat | None, creditor: Seat, debtor: Seat) -> bool:
    """Say whether `seat` sees the cards of an exchange. Only its two players do."""
    return seat is creditor or seat is debtor
