"""Thousands of games at once."""

from copy import deepcopy
from typing import Literal, Self, SupportsIndex, final

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._game.legality import why_illegal
from .._game.shuffle import seed_or_entropy
from .._game.state import State
from .._model.checks import integer
from .._model.rules import Rules
from .._model.seats import SEATS
from ._batch import Batch, Outcome
from ._encoder import Encoder
from ._law_tables import AROUND, Ints, unpack
from ._layout import COUNT, checked_reward, move_of


@final
@attrs.frozen(kw_only=True, eq=False)
class Step:
    """The result of one step, with a row for each game. Later steps never change its arrays.

    When a game ends, a new one replaces it in the same step: `rewards` and `terminated` describe
    the old game, and the other arrays the new one. Steps compare by identity.

    Attributes:
        observation: What the seat to move knows, as `Encoder.observe` gives it.
        action_mask: Its legal actions, as `Encoder.action_mask` gives them.
        player: The seat to move: 0, 1 or 2, for A, B or C.
        rewards: What the last action earned each of players 0, 1 and 2, whoever made it.
        terminated: Whether the last action ended a game.

    >>> from threetwofive import rl
    >>> step = rl.VectorEnv(2).reset()
    >>> step.rewards.tolist(), step.terminated.tolist()
    ([[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]], [False, False])
    """

    observation: NDArray[np.int8]
    action_mask: NDArray[np.bool_]
    player: NDArray[np.int32]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]


@final
class VectorEnv:
    """Plays many games at once, in NumPy arrays.

    The first dealer is random. Deals and draws happen inside `step`, so every game is always
    waiting for a player. A copy or a pickle includes the random generator. Call `reset` first:
    until then, the other methods raise `RuntimeError`.

    Args:
        num_envs: How many games to play at once.
        rules: Any rules that an `Encoder` supports.
        reward: `"round"` pays each seat its points when a round ends. `"trick"` pays 1 to the
            winner of each trick. `"win"` pays 1 to the winner of the game, shared in a tie.

    Raises:
        ValueError: If `num_envs` is below 1, or the rules or the reward are not supported.

    >>> import threetwofive as ttf
    >>> from threetwofive import rl
    >>> env = rl.VectorEnv(100, rules=ttf.Rules(rounds=1))
    >>> step = env.reset(seed=7)
    >>> while not step.terminated.any():
    ...     step = env.step(step.action_mask.argmax(axis=1))
    >>> print(step.rewards.sum())
    1000.0
    """

    def __init__(
        self,
        num_envs: SupportsIndex,
        *,
        rules: Rules = Rules(),
        reward: Literal["round", "trick", "win"] = "round",
    ) -> None:
        self._count, self._encoder = integer(num_envs, "num_envs", 1), Encoder(rules)
        self._reward = checked_reward(reward)
        self._started: Batch | None = None
        self._legal = np.zeros((self._count, COUNT), np.bool_)

    @property
    def num_envs(self) -> int:
        """The number of games played at once."""
        return self._count

    @property
    def encoder(self) -> Encoder:
        """An `Encoder` with the same rules, observations and actions."""
        return self._encoder

    def reset(self, *, seed: SupportsIndex | None = None) -> Step:
        """Start every game afresh.

        Args:
            seed: The same seed and actions repeat a run, given the same
                `num_envs` and version of NumPy. `None` keeps the random generator of the previous
                reset, as in Gymnasium, or seeds the first one from the operating system.

        Raises:
            ValueError: If the seed is out of range.

        >>> from threetwofive import rl
        >>> step = rl.VectorEnv(4).reset(seed=7)
        >>> step.action_mask[0].nonzero()[0].tolist()  # The leader is to name trump.
        [60, 61, 62, 63]
        """
        if seed is None and self._started:
            rng = self._started.rng
        else:
            rng = np.random.default_rng(seed_or_entropy(seed))
        self._started = Batch(self._count, self._encoder.rules, rng)
        return self._step_with(Outcome(self._count))

    def step(self, actions: ArrayLike) -> Step:
        """Make one move in every game. If this raises an exception, no game has moved.

        Args:
            actions: An integer for each game, which its `action_mask` allows.

        Raises:
            TypeError: If the actions are not integers.
            ValueError: If the shape is wrong, or an action is illegal.

        >>> from threetwofive import rl
        >>> env = rl.VectorEnv(2)
        >>> step = env.reset(seed=7)
        >>> env.step([60, 63]).action_mask.sum(axis=1).tolist()  # Any card may be led.
        [10, 10]
        """
        return self._step_with(self._games.step(self._checked(actions)))

    def hidden(self) -> NDArray[np.int8]:
        """Return `Encoder.hidden` for each game: the hands that the seat to move cannot see.

        >>> from threetwofive import rl
        >>> env = rl.VectorEnv(2)
        >>> step = env.reset(seed=7)
        >>> env.hidden().reshape(2, 2, 30).sum(axis=2).tolist()
        [[10, 10], [10, 10]]
        """
        games = self._games
        hands = games.hands[games.all[:, None], AROUND[games.turn, 1:]]
        return unpack(hands).reshape(self._count, -1).view(np.int8)

    def state(self, index: SupportsIndex) -> State:
        """Return one game so far as an ordinary `State`, to draw, save or review.

        Its deals come from NumPy's generator, so `advance` cannot repeat them.

        Args:
            index: Which game, from 0.

        Raises:
            ValueError: If there is no such game.

        >>> from threetwofive import rl
        >>> env = rl.VectorEnv(2)
        >>> step = env.reset(seed=7)
        >>> step = env.step([60, 63])
        >>> env.state(1).trump
        Suit.CLUBS
        """
        return self._games.histories.replay(integer(index, "index", 0, self._count - 1))

    def __copy__(self) -> Self:
        # The arrays change in place, so a shallow copy would move the original's games.
        return deepcopy(self)

    def __repr__(self) -> str:
        return f"VectorEnv({self._count}, rules={self._encoder.rules}, reward={self._reward!r})"

    @property
    def _games(self) -> Batch:
        if self._started is None:
            raise RuntimeError("no game has begun: call reset first")
        return self._started

    def _step_with(self, outcome: Outcome) -> Step:
        games = self._games
        self._legal = games.legal()
        return Step(
            observation=games.observations.of_movers(games.turn, games.phase),
            action_mask=self._legal.copy(),
            player=games.turn.astype(np.int32),
            rewards=outcome.rewards[self._reward],
            terminated=outcome.ended,
        )

    def _checked(self, actions: ArrayLike) -> Ints:
        try:
            given = np.asarray(actions)
        except ValueError:
            raise ValueError("actions must be flat, with one integer for each game") from None
        # NumPy keeps an integer that is too large for it as an object.
        is_huge = given.dtype == object and all(type(action) is int for action in given.flat)
        if given.size and given.dtype.kind not in "iu" and not is_huge:
            raise TypeError(f"actions must be integers, not of dtype {given.dtype}")
        if given.shape != (self._count,):
            raise ValueError(
                f"actions must have the shape {(self._count,)}, one for each game, "
                f"not {given.shape}"
            )
        if (is_unknown := (given < 0) | (given >= COUNT)).any():
            index = int(is_unknown.argmax())
            raise ValueError(
                f"actions[{index}] is {given[index]}, but an action is from 0 to {COUNT - 1}"
            )
        numbers = given.astype(np.int64)
        if not (is_legal := self._legal.take(COUNT * self._games.all + numbers)).all():
            index = int(is_legal.argmin())
            move = move_of(SEATS[self._games.turn[index]], numbers[index])
            refusal = why_illegal(self.state(index), move)
            raise ValueError(f"actions[{index}] is {numbers[index]}, which is illegal. {refusal}")
        return numbers
