"""Views as arrays, and moves as numbers."""

from collections.abc import Callable
from typing import SupportsIndex, TypeAlias, final

import attrs
import numpy as np
from numpy.typing import NDArray

from .._game.legality import legal_moves, why_illegal
from .._game.state import State
from .._model.actions import Move
from .._model.checks import instance
from .._model.errors import show
from .._model.rules import Rules
from .._model.seats import Seat, order_from
from .._model.view import View
from ..bots._turns import Bot, choices
from ._actions import COUNT, move_of, number_of
from ._layout import CARDS, Scalar, checked_rules, layout_for
from ._observing import as_bytes, as_text

Policy: TypeAlias = Callable[[NDArray[np.int8], NDArray[np.bool_]], SupportsIndex]


@final
@attrs.frozen
class Encoder:
    """Turns a seat's view into arrays, and moves into actions numbered from 0 to 65.

    Seats count from the viewer, so one policy can play any seat.

    Attributes:
        rules: The rules of the games to encode. They may set `rounds` up to 30, `sevens`,
            `give_back`, `contracts` and `PullRule.NONE`.

    Raises:
        ValueError: For any other house rule, which it names.

    >>> import threetwofive as ttf
    >>> from threetwofive import rl
    >>> rl.Encoder(ttf.Rules(rounds=1)).observation_shape
    (1206,)
    """

    rules: Rules = attrs.field(default=Rules(), converter=checked_rules)

    @property
    def version(self) -> int:
        """The number of the encoding. Store it with your weights.

        >>> from threetwofive import rl
        >>> rl.Encoder().version
        1
        """
        return 1

    @property
    def num_actions(self) -> int:
        """How many actions there are, legal or not.

        >>> from threetwofive import rl
        >>> rl.Encoder().num_actions
        66
        """
        return COUNT

    @property
    def observation_shape(self) -> tuple[int]:
        """The shape of an observation. It depends only on the number of rounds.

        >>> from threetwofive import rl
        >>> rl.Encoder().observation_shape
        (1268,)
        """
        return (layout_for(self.rules.rounds).size,)

    def observe(self, view: View, /) -> NDArray[np.int8]:
        """Return what a seat knows, as a new array of zeros and ones.

        Args:
            view: A seat's view, in any phase, in or out of turn.

        Raises:
            ValueError: For a spectator's view, or one of a game with other rules.

        >>> import threetwofive as ttf
        >>> from threetwofive import rl
        >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.A)
        >>> rl.Encoder().observe(view)[:10].tolist()  # Round 1 of 3, and phase 5 of 7.
        [1, 0, 0, 0, 0, 0, 0, 1, 0, 0]
        """
        seen = as_bytes(view, self._viewer(view), layout_for(self.rules.rounds))
        return np.frombuffer(seen, np.int8)

    def action_mask(self, view: View, /) -> NDArray[np.bool_]:
        """Return which actions are legal for a seat. Out of turn, none is.

        Args:
            view: A seat's view.

        Raises:
            ValueError: For a spectator's view, or one of a game with other rules.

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
            seat: Who moves.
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
        """Return the action that stands for a move. Every position in a fan is the same action.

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
        """Return the two other hands as 60 zeros and ones. Show them only to a critic.

        Args:
            state: The game.
            seat: The viewer. The hand on its left comes first.

        Raises:
            ValueError: For a game with other rules.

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
        """Return the parts of an observation by name. They share its memory.

        Args:
            observation: One observation, or an array whose last axis runs along each of many.

        Raises:
            ValueError: If the last axis has another length.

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
            view: Any view, even a spectator's.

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
        return as_text(instance(view, View, "view"))

    def bot(self, policy: Policy) -> Bot:
        """Return a bot that asks a policy for each move. It pickles if the policy does.

        The bot raises `IllegalActionError` if the policy picks an action that the mask rules out.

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
    """What `Encoder.bot` returns. A closure would not pickle."""

    encoder: Encoder = attrs.field(repr=False)
    policy: Policy

    def __call__(self, view: View, /) -> Move:
        """Return the policy's move, or raise `ValueError` if the view's seat is not to move."""
        seat, encoder = choices(view)[0].seat, self.encoder
        move = encoder.to_move(seat, self.policy(encoder.observe(view), encoder.action_mask(view)))
        if refusal := why_illegal(view, move):
            raise refusal
        return move
