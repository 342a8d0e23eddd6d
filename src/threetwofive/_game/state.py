"""The state of a game, secrets included."""

from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from typing import Any, Self, final

import attrs

from .._model.actions import Action, Play
from .._model.cards import Card
from .._model.cardsets import ALL_CARDS, CardSet, cards_in, size
from .._model.checks import instance
from .._model.construction import private_constructor, unchecked
from .._model.faces import Suit
from .._model.outcomes import Debt, RoundResult, Trick
from .._model.rules import Rules
from .._model.seats import SEATS, Seat, tally
from ..phases import Finished, Phase, Playing
from .rounds import Round

_playing, _trick = unchecked(Playing), unchecked(Trick)
# From a state to the one so many plays before it.
_PLAYS_BACK: "list[Callable[[State], State]]" = [
    lambda state: state,
    *(attrgetter(".".join(["_previous"] * plays)) for plays in (1, 2, 3)),
]


@final
@private_constructor("use new_game or resume")
@attrs.frozen(eq=False, repr=False, match_args=False, getstate_setstate=False, weakref_slot=False)
class State:
    """A game at one moment, with every hand. Keep it on the server, and give players a `View`.

    A state never changes: `apply` returns a new one. Two states are equal when they started
    equal and have equal histories. Get the first from `new_game` or `resume`.

    After a round's last card, the attributes describe the round about to be dealt. Once the game
    is over they describe the last round, as far as it is known.

    Attributes:
        revision: The number of actions applied so far.
        turn: The seat to move; `None` while a deal or a draw is pending, and at the end.
    """

    # Pretty-printers such as Rich's go by these flags, and not by `__repr__`.
    _previous: "State | None" = attrs.field(repr=False)
    _action: Action | None = attrs.field(repr=False)
    _round: Round = attrs.field(repr=False)
    _unplayed: CardSet = attrs.field(repr=False)
    # What the seat to move may play, which is nothing outside card play.
    _playable: CardSet = attrs.field(repr=False)
    # The lead to the trick on the table, and the best play of the latest trick, complete or not.
    _lead: Play | None = attrs.field(repr=False)
    _best: Play | None = attrs.field(repr=False)
    revision: int
    turn: Seat | None

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._round.rules

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        phase = self._round.phase
        if self._lead and isinstance(phase, Playing):
            return _playing(phase.trump, self.current_trick)
        return phase

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return isinstance(self._round.phase, Finished)

    @property
    def round_number(self) -> int:
        """The round, from 1."""
        return self._round.number

    @property
    def dealer(self) -> Seat:
        """This round's dealer."""
        return self._round.dealer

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
        if self._lead is None:
            return ()
        assert isinstance(self._action, Play)
        return (self._lead,) if self._action is self._lead else (self._lead, self._action)

    @property
    def completed_tricks(self) -> tuple[Trick, ...]:
        """This round's completed tricks."""
        return tuple([end._trick() for end in reversed(self._trick_ends())])

    @property
    def last_trick(self) -> Trick | None:
        """The latest completed trick, even from the round before."""
        ends = self._trick_ends()
        return ends[0]._trick() if ends else self._round.earlier_trick

    @property
    def tricks_won(self) -> Mapping[Seat, int]:
        """The tricks that each seat has won this round."""
        # A game resumed after its end has the count, but not the tricks.
        if self.is_over:
            return self.results[-1].tricks_won
        winners = [end.turn for end in self._trick_ends()]
        return tally(*map(winners.count, SEATS))

    @property
    def debts(self) -> tuple[Debt, ...]:
        """The open debts, in the order in which they come up."""
        return self._round.debts

    @property
    def shown(self) -> tuple[Card, ...]:
        """The cards turned up when the leader declined to name trump, as dealt."""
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
        """The winners in seat order, or nobody until the end."""
        phase = self._round.phase
        return phase.winners if isinstance(phase, Finished) else ()

    @property
    def history(self) -> tuple[Action, ...]:
        """The actions since `new_game` or `resume`. They name every card, so they are secret."""
        return tuple([state._action for state in self._back() if state._action][::-1])

    def hand_of(self, seat: Seat) -> tuple[Card, ...]:
        """Return the cards that `seat` holds now, in deck order.

        That is five while the rest lie face down, and eleven or nine during an exchange.
        """
        return cards_in(self._hand(instance(seat, Seat, "seat")))

    def _hand(self, seat: Seat) -> CardSet:
        return self._round.hands[seat] & self._unplayed

    def _trick_ends(self) -> "list[State]":
        """Return the states in which this round's tricks ended, the latest first."""
        # Tricks are read back from the chain of states, so that playing a card builds none.
        tricks, on_table = divmod(size(ALL_CARDS & ~self._unplayed), 3)
        ends = [_PLAYS_BACK[on_table](self)] if tricks else []
        for _ in range(1, tricks):
            ends.append(_PLAYS_BACK[3](ends[-1]))
        return ends

    def _trick(self) -> Trick:
        """Return the trick that ended in this state."""
        assert self._previous
        assert self._best
        assert isinstance(self._action, Play)
        return _trick((*self._previous.current_trick, self._action), self._best.seat)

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
        return hash((self.revision, self._step(), self._unplayed, *self._round.hands.values()))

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


make_state = unchecked(State)
