"""The state of a game, secrets included."""

from collections.abc import Iterator, Mapping
from typing import Any, Self, final

import attrs

from .._laws.seating import leader_of
from .._laws.tricks import tricks_won_in
from .._model.actions import Action, Play
from .._model.cards import Card, Suit
from .._model.cardsets import CardSet, cards_in
from .._model.checks import instance
from .._model.debts import Debt
from .._model.outcomes import RoundResult, Trick
from .._model.phases import Finished, Phase, Playing
from .._model.rules import Rules
from .._model.seats import SEATS, Seat
from .rounds import Round


# A slot for weak references would add 8 bytes to each of the many states that a game keeps.
@final
@attrs.frozen(
    init=False, eq=False, repr=False, match_args=False, getstate_setstate=False, weakref_slot=False
)
class State:
    """A game at one moment, with every hand. Keep it on the server, and give players a `View`.

    A state never changes: `apply` returns a new one. Get the first from `new_game` or `resume`.
    Two states are equal if they have the same start and the same `history`.

    After a round's last card, the attributes describe the round about to be dealt. Once the game
    is over they describe the last finished round. If that round was tallied or resumed, or the game
    was stopped, `trump` is `None` and `completed_tricks` is empty, but `tricks_won` has the counts.

    Attributes:
        revision: The number of actions applied so far.
        turn: The seat to move. It is `None` while a deal or a draw is pending, and at the end.
    """

    # Pretty-printers such as Rich's ignore `__repr__`, so `repr=False` keeps the hands from them.
    # The past, which only `history`, `rewind`, events and equality read.
    _previous: "State | None" = attrs.field(repr=False)
    _action: Action | None = attrs.field(repr=False)
    # The position.
    _round: Round = attrs.field(repr=False)
    # The hands, in order of play from the seat to move, or from A while nobody is.
    _first: CardSet = attrs.field(repr=False)
    _second: CardSet = attrs.field(repr=False)
    _third: CardSet = attrs.field(repr=False)
    # What the seat to move may play, which is nothing outside card play.
    _playable: CardSet = attrs.field(repr=False)
    _table: tuple[Play, ...] = attrs.field(repr=False)
    _tricks: tuple[Trick, ...] = attrs.field(repr=False)
    revision: int
    turn: Seat | None

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("a State cannot be built directly: use new_game or resume")

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._round.rules

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        if pause := self._round.pause:
            return pause
        assert self._round.trump
        return Playing(self._round.trump, self._table)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return isinstance(self._round.pause, Finished)

    @property
    def round_number(self) -> int:
        """The round, from 1."""
        return self._round.number

    @property
    def dealer(self) -> Seat:
        """This round's dealer."""
        return self._round.dealer

    @property
    def leader(self) -> Seat:
        """Who names trump this round, and leads its first trick."""
        return leader_of(self._round.dealer)

    @property
    def contracts(self) -> Mapping[Seat, int]:
        """The tricks that each seat needs this round."""
        return self._round.contracts

    @property
    def trump(self) -> Suit | None:
        """This round's trump, or `None` until it is named."""
        return self._round.trump

    @property
    def current_trick(self) -> tuple[Play, ...]:
        """The plays on the table."""
        return self._table

    @property
    def completed_tricks(self) -> tuple[Trick, ...]:
        """This round's completed tricks."""
        return self._tricks

    @property
    def last_trick(self) -> Trick | None:
        """The latest completed trick, even from the round before."""
        return self._tricks[-1] if self._tricks else self._round.earlier_trick

    @property
    def tricks_won(self) -> Mapping[Seat, int]:
        """The tricks that each seat has won this round."""
        # A game that was resumed, tallied or stopped has the count, but not the tricks.
        if self.is_over and self.results:
            return self.results[-1].tricks_won
        return tricks_won_in(self._tricks)

    @property
    def debts(self) -> tuple[Debt, ...]:
        """The open debts, in the order in which they come up."""
        return self._round.debts

    @property
    def shown(self) -> tuple[Card, ...]:
        """The cards turned up when the leader declined to name trump."""
        return self._round.shown

    @property
    def results(self) -> tuple[RoundResult, ...]:
        """The score sheet, with a line for each finished round."""
        return self._round.results

    @property
    def scores(self) -> Mapping[Seat, int]:
        """Each seat's points from finished rounds."""
        return self._round.scores

    @property
    def winners(self) -> tuple[Seat, ...]:
        """The winners in seat order. There are none until the end, or after a stop in round 1."""
        phase = self._round.pause
        return phase.winners if isinstance(phase, Finished) else ()

    @property
    def resigned(self) -> tuple[Seat, ...]:
        """The seats that have resigned, in seat order. They cannot win."""
        return self._round.resigned

    @property
    def history(self) -> tuple[Action, ...]:
        """The actions since `new_game` or `resume`. They name every card, so they are secret."""
        return tuple([state._action for state in self._back() if state._action][::-1])

    def hand_of(self, seat: Seat) -> tuple[Card, ...]:
        """Return the cards that `seat` holds now, in deck order.

        Under a first-five `TrumpCall` a seat holds five cards until trump is named. During an
        exchange the creditor holds eleven, and the debtor nine.

        Args:
            seat: Any seat. Show the cards to that seat alone.

        >>> import threetwofive as ttf
        >>> print(*ttf.advance(ttf.new_game(), seed=7).hand_of(ttf.Seat.A))
        AS QS QH AD JD 9D 8D AC QC 10C
        """
        return cards_in(self._hand(instance(seat, Seat, "seat")))

    def _hand(self, seat: Seat) -> CardSet:
        return (self._first, self._second, self._third)[
            seat._place - (self.turn or SEATS[0])._place
        ]

    def _back(self) -> Iterator["State"]:
        """Yield this state and each before it. A long game is too deep to recurse along."""
        state: State | None = self
        while state is not None:
            yield state
            state = state._previous

    def _step(self) -> object:
        """Return the last action or, if there is none, how the game started."""
        return self._action or (self.rules, self.dealer, self.results)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self.revision == other.revision and all(
            ours is theirs or ours._step() == theirs._step()
            for ours, theirs in zip(self._back(), other._back(), strict=True)
        )

    def __hash__(self) -> int:
        # Between rounds and at the end nobody holds a card, so the state before is hashed too.
        last = self if self._first else self._previous or self
        cards = last._first, last._second, () if last is self else last._tricks
        return hash((self.revision, self._step(), last._round.sheet_hash, cards))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __copy__(self) -> Self:
        return self

    def __repr__(self) -> str:
        turn = f", {self.turn} to move" if self.turn else ""
        phase = type(self.phase).__name__
        return f"<State: round {self.round_number}, revision {self.revision}, {phase}{turn}>"

    def _repr_pretty_(self, printer: Any, _: bool) -> None:  # noqa: ANN401 - their own printers
        """Keep IPython and Hypothesis, which would list every field, to the repr."""
        printer.text(repr(self))
