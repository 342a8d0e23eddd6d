"""Views as arrays, and moves as numbers."""

from collections.abc import Callable
from functools import lru_cache
from typing import SupportsIndex, TypeAlias, final

import attrs
import numpy as np
from numpy.typing import NDArray

from .._game.legality import legal_moves, why_illegal
from .._game.state import State
from .._inference import check_possible
from .._model.actions import Move
from .._model.cards import HAND_SIZE, Card
from .._model.checks import instance
from .._model.errors import show
from .._model.rules import Rules
from .._model.seats import SEATS, Seat, order_from
from .._model.view import View, plays_by_trick
from ..bots._turns import Bot, choices
from ..phases import Drawing, GivingBack
from ._layout import (
    CARDS,
    COUNT,
    LARGEST_CONTRACT,
    PHASES,
    Layout,
    Scalar,
    checked_rules,
    layout_for,
    move_of,
    number_of,
)

Policy: TypeAlias = Callable[[NDArray[np.int8], NDArray[np.bool_]], SupportsIndex]

# `_PLACES[viewer][seat]` is how far to the viewer's left the seat sits. Both are indices, because
# hashing an enum is slow.
_PLACES = [[order_from(viewer).index(seat) for seat in SEATS] for viewer in SEATS]
_PHASES = {phase: number for number, phase in enumerate(PHASES)}


@final
@attrs.frozen
class Encoder:
    """Turns a seat's view into arrays, and moves into actions numbered from 0 to 65.

    Seats are numbered from the viewer, so one policy can play any seat. A method raises
    `ValueError` if its game has other rules, or if no game could produce its view.

    Attributes:
        rules: The rules of the games to encode. They may set `rounds` up to 30, `sevens`,
            `give_back`, `contracts` and `PullRule.NONE`. Other house rules raise `ValueError`.

    >>> import threetwofive as ttf
    >>> from threetwofive import rl
    >>> rl.Encoder(ttf.Rules(rounds=1)).observation_shape
    (1206,)
    """

    rules: Rules = attrs.field(default=Rules(), converter=checked_rules)

    @property
    def version(self) -> int:
        """The version of the encoding, which is 1. Store it with your weights."""
        return 1

    @property
    def num_actions(self) -> int:
        """The number of actions, legal or not, which is 66."""
        return COUNT

    @property
    def observation_shape(self) -> tuple[int]:
        """The shape of an observation. It depends only on the number of rounds."""
        return (layout_for(self.rules.rounds).size,)

    def observe(self, view: View, /) -> NDArray[np.int8]:
        """Return what a seat knows, as a new array of zeros and ones.

        Args:
            view: A seat's view, in or out of turn. A spectator's view raises `ValueError`.

        >>> import threetwofive as ttf
        >>> from threetwofive import rl
        >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.A)
        >>> rl.Encoder().observe(view)[:10].tolist()  # Round 1 of 3, and phase 5 of 7.
        [1, 0, 0, 0, 0, 0, 0, 1, 0, 0]
        """
        seen = _as_bytes(view, self._viewer(view), layout_for(self.rules.rounds))
        return np.frombuffer(seen, np.int8)

    def action_mask(self, view: View, /) -> NDArray[np.bool_]:
        """Return a flag for each action, which is true if the seat may take it now.

        Args:
            view: A seat's view. A spectator's view raises `ValueError`.

        >>> import threetwofive as ttf
        >>> from threetwofive import rl
        >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
        >>> rl.Encoder().action_mask(view).nonzero()[0].tolist()
        [60, 61, 62, 63]
        """
        self._viewer(view)
        mask = bytearray(COUNT)
        for move in legal_moves(view):
            mask[number_of(move)] = 1
        return np.frombuffer(mask, np.bool_)

    def to_move(self, seat: Seat, action: SupportsIndex) -> Move:
        """Return the move that an action stands for, legal or not.

        Args:
            seat: The seat that moves.
            action: From 0 to 65.

        Raises:
            ValueError: If the action is out of range.

        >>> import threetwofive as ttf
        >>> from threetwofive import rl
        >>> print(rl.Encoder().to_move(ttf.Seat.B, 61))
        B trump H
        """
        return move_of(seat, action)

    def to_action(self, move: Move) -> int:
        """Return the action that stands for a move. The position of a `Pull` is ignored.

        Args:
            move: A `Play`, a `GiveBack`, a `NameTrump` or a `Pull`.

        Raises:
            ValueError: For any other move, or a pull from oneself.

        >>> import threetwofive as ttf
        >>> from threetwofive import rl
        >>> rl.Encoder().to_action(ttf.Pull(ttf.Seat.A, ttf.Seat.C, 4))
        65
        """
        return number_of(move)

    def hidden(self, state: State, /, seat: Seat) -> NDArray[np.int8]:
        """Return the two other hands as 60 zeros and ones, for a critic but never a policy.

        Args:
            state: The game.
            seat: The viewer. The hand on its left comes first.

        >>> import threetwofive as ttf
        >>> from threetwofive import rl
        >>> state = ttf.advance(ttf.new_game(), seed=7)
        >>> left, right = rl.Encoder().hidden(state, ttf.Seat.C).reshape(2, 30)
        >>> print(*(ttf.DECK[number] for number in left.nonzero()[0]))
        AS QS QH AD JD 9D 8D AC QC 10C
        """
        self._check_rules(instance(state, State, "state").rules)
        hands = np.zeros((2, CARDS), np.int8)
        for row, other in enumerate(order_from(instance(seat, Seat, "seat"))[1:]):
            hands[row, [card._place for card in state.hand_of(other)]] = 1
        return hands.ravel()

    def parts(self, observation: NDArray[Scalar]) -> dict[str, NDArray[Scalar]]:
        """Split an observation into named arrays, which share its memory.

        Args:
            observation: One observation, or a batch with the observations along its last axis.

        Raises:
            ValueError: If the last axis has the wrong length.

        >>> from threetwofive import rl
        >>> step = rl.VectorEnv(64).reset()
        >>> rl.Encoder().parts(step.observation)["played_by"].shape
        (64, 3, 30)
        """
        layout, shape = layout_for(self.rules.rounds), np.shape(observation)
        if not hasattr(observation, "reshape"):
            raise TypeError(f"observation must be an array, not {show(observation)}")
        if shape[-1:] != (layout.size,):
            raise ValueError(f"observation must have a last axis of {layout.size}, not {shape}")
        return layout.parts(observation)

    def to_text(self, view: View, /) -> str:
        """Return the facts of an observation as lines of text, for logs and tabular methods.

        Args:
            view: A seat's or a spectator's view, under any rules.

        >>> import threetwofive as ttf
        >>> from threetwofive import rl
        >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.A)
        >>> print(rl.Encoder().to_text(view))
        round 1, dealer A, trump -
        NamingTrump, turn B
        A: score 0, won 0 of 2
        B: score 0, won 0 of 5
        C: score 0, won 0 of 3
        A holds AS QS QH AD JD 9D 8D AC QC 10C
        """
        return _as_text(check_possible(view))

    def bot(self, policy: Policy) -> Bot:
        """Return a bot that asks a policy for each move.

        The bot raises `IllegalActionError` if the policy picks an illegal action. It can be pickled
        if the policy can.

        Args:
            policy: A function from one observation and its mask to an action.

        >>> import threetwofive as ttf
        >>> from threetwofive import rl
        >>> bot = rl.Encoder().bot(lambda observation, mask: mask.argmax())
        >>> print(bot(ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)))
        B trump S
        """
        if not callable(policy):
            raise TypeError(f"policy must be callable, not {show(policy)}")
        return PolicyBot(self, policy)

    def _viewer(self, view: View) -> Seat:
        self._check_rules(instance(view, View, "view").rules)
        if view.seat is None:
            raise ValueError("only a seat's view can be encoded, not a spectator's")
        check_possible(view)
        return view.seat

    def _check_rules(self, rules: Rules) -> None:
        if rules is not self.rules and rules != self.rules:
            ours = attrs.asdict(self.rules)
            name = next(name for name in ours if getattr(rules, name) != ours[name])
            raise ValueError(
                f"the game has {name}={getattr(rules, name)!r}, "
                f"but this encoder was made for {name}={ours[name]!r}"
            )


@attrs.frozen
class PolicyBot:
    """The bot that `Encoder.bot` returns. It is a class because a closure cannot be pickled."""

    encoder: Encoder = attrs.field(repr=False)
    policy: Policy

    def __call__(self, view: View, /) -> Move:
        """Return the policy's move, or raise `ValueError` if the view's seat is not to move."""
        seat, encoder = choices(view)[0].seat, self.encoder
        move = encoder.to_move(seat, self.policy(encoder.observe(view), encoder.action_mask(view)))
        if refusal := why_illegal(view, move):
            raise refusal
        return move


def _as_bytes(view: View, viewer: Seat, layout: Layout) -> bytearray:
    """Build the observation in a `bytearray`, whose items are quicker to set than an array's."""
    at, place, seen = layout.starts, _PLACES[viewer._place], bytearray(layout.size)
    seen[at["round"] + view.round_number - 1] = 1
    seen[at["phase"] + _PHASES[type(view.phase)]] = 1
    seen[at["dealer"] + place[view.dealer._place]] = 1
    if view.turn is not None:
        seen[at["turn"] + place[view.turn._place]] = 1
    if view.trump is not None:
        seen[at["trump"] + view.trump._place] = 1
    hand = at["hand"]
    for card in view.hand:
        seen[hand + card._place] = 1

    for play in view.current_trick:
        seen[at["table"] + CARDS * place[play.seat._place] + play.card._place] = 1
    played_by, played_in, led = at["played_by"], at["played_in"], at["led"]
    for plays in plays_by_trick(view):
        if plays:
            seen[led + plays[0].card._place] = 1
        for play in plays:
            number = play.card._place
            seen[played_by + CARDS * place[play.seat._place] + number] = seen[
                played_in + number
            ] = 1
        played_in += CARDS

    first = viewer._place
    seen[at["contracts"] : at["debts"]] = (
        _counts(first, LARGEST_CONTRACT, *view.contracts.values())
        + _counts(first, HAND_SIZE, *view.tricks_won.values())
        + _counts(first, HAND_SIZE * view.rules.rounds, *view.scores.values())
    )
    for debt in view.debts:
        start = at["debts"] + LARGEST_CONTRACT * (
            3 * place[debt.creditor._place] + place[debt.debtor._place]
        )
        seen[start : start + debt.count] = b"\1" * debt.count

    for number, (creditor, debtor, drawn, given) in enumerate(_exchanges(view)):
        seen[at["creditor"] + 3 * number + place[creditor._place]] = 1
        seen[at["debtor"] + 3 * number + place[debtor._place]] = 1
        if drawn is not None:
            seen[at["drawn"] + CARDS * number + drawn._place] = 1
        if given is not None:
            seen[at["given"] + CARDS * number + given._place] = 1
    return seen


@lru_cache(maxsize=4096)
def _counts(first: int, width: int, *counts: int) -> bytes:
    """Write each count as that many ones, padded to `width`, starting with seat `first`."""
    return b"".join([(b"\1" * n).ljust(width, b"\0") for n in counts[first:] + counts[:first]])


def _as_text(view: View) -> str:
    lines = [
        f"round {view.round_number}, dealer {view.dealer}, trump {view.trump or '-'}",
        f"{type(view.phase).__name__}, turn {view.turn or '-'}",
    ]
    won = view.tricks_won
    lines += [f"{s}: score {view.scores[s]}, won {won[s]} of {view.contracts[s]}" for s in SEATS]
    lines += [f"{debt.debtor} owes {debt.creditor} {debt.count}" for debt in view.debts]
    for creditor, debtor, drawn, given in _exchanges(view):
        lines.append(f"{creditor} pulls {drawn or '?'} from {debtor}, gives {given or '?'}")
    for plays in filter(None, plays_by_trick(view)):
        lines.append(f"{plays[0].seat} leads " + " ".join([str(play.card) for play in plays]))
    if view.seat:
        lines.append(f"{view.seat} holds " + " ".join(map(str, view.hand)))
    return "\n".join(lines)


def _exchanges(view: View) -> list[tuple[Seat, Seat, Card | None, Card | None]]:
    """Return this round's exchanges, the one under way included."""
    found = [(one.creditor, one.debtor, one.drawn, one.given) for one in view.exchanges]
    if isinstance(phase := view.phase, (Drawing, GivingBack)):
        found.append((phase.creditor, phase.debtor, view.drawn, None))
    return found
