"""Version 1 of the encoding: its rules, rewards and actions, and the layout of an observation."""

from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from math import prod
from typing import Literal, SupportsIndex, TypeAlias, TypeVar, get_args

import attrs
import numpy as np
from numpy.typing import NDArray

from .._model.actions import GiveBack, Move, NameTrump, Play, Pull, checked_move
from .._model.cards import DECK, HAND_SIZE, Suit
from .._model.checks import instance, integer
from .._model.errors import show
from .._model.rules import PullRule, Rules
from .._model.seats import SEATS, Seat, order_from
from ..phases import Dealing, Drawing, Finished, GivingBack, NamingTrump, Phase, Playing, Pulling

Scalar = TypeVar("Scalar", bound=np.generic)
Reward: TypeAlias = Literal["round", "trick", "win"]
REWARDS = get_args(Reward)

CARDS = len(DECK)
MOST_ROUNDS = 30
# Contracts run from two to five, so a debt is at most five cards and a round has at most eight.
LARGEST_CONTRACT, MOST_EXCHANGES = 5, 8
PHASES: tuple[type[Phase], ...]
PHASES = Dealing, Pulling, Drawing, GivingBack, NamingTrump, Playing, Finished

# The first action of each kind of move. Playing a card comes first, from 0.
GIVE = len(DECK)
TRUMP = GIVE + len(DECK)
PULL = TRUMP + len(Suit)
COUNT = PULL + 2

_MOVES: dict[Seat, tuple[Move, ...]] = {
    seat: (
        *(Play(seat, card) for card in DECK),
        *(GiveBack(seat, card) for card in DECK),
        *(NameTrump(seat, suit) for suit in Suit),
        # The fan is shuffled, so one action stands for all ten positions.
        *(Pull(seat, debtor) for debtor in order_from(seat)[1:]),
    )
    for seat in SEATS
}
_NUMBERS = {move: number for moves in _MOVES.values() for number, move in enumerate(moves)}


def move_of(seat: Seat, action: SupportsIndex) -> Move:
    """Return the move that `action` stands for, legal or not."""
    number = integer(action, "action")
    if not 0 <= number < COUNT:
        raise ValueError(f"an action is from 0 to {COUNT - 1}, not {show(number)}")
    return _MOVES[instance(seat, Seat, "seat")][number]


def number_of(move: Move) -> int:
    """Return the action that stands for `move`."""
    if type(move) is Play:
        return move.card._place
    checked_move(move)
    number = _NUMBERS.get(Pull(move.seat, move.debtor) if isinstance(move, Pull) else move)
    if number is None:
        raise ValueError(f'no action stands for "{move}", which these rules never allow')
    return number


def checked_rules(rules: Rules) -> Rules:
    """Return `rules`, or raise `ValueError` if the encoding does not support them."""
    # A list of what is allowed, so that a new house rule is refused until it is added here.
    nearest = Rules(
        rounds=min(instance(rules, Rules, "rules").rounds, MOST_ROUNDS),
        sevens=rules.sevens,
        give_back=rules.give_back,
        contracts=rules.contracts,
        pulling=PullRule.NONE if rules.pulling is PullRule.NONE else PullRule.REQUIRED,
    )
    if rules == nearest:
        return rules
    refused = [
        f"{name}={value!r}"
        for name, value in attrs.asdict(rules).items()
        if value != getattr(nearest, name)
    ]
    raise ValueError(
        f"cannot encode a game with {' and '.join(refused)}: only up to {MOST_ROUNDS} rounds, "
        "sevens, give_back, contracts and PullRule.NONE may differ from the standard game"
    )


def checked_reward(reward: Reward) -> Reward:
    """Return `reward`, which must name a kind of reward."""
    if instance(reward, str, "reward") not in REWARDS:
        raise ValueError(f'reward must be "round", "trick" or "win", not {show(reward)}')
    return reward


@attrs.frozen(eq=False)
class Layout:
    """The shape and first index of each named part of an observation, and its total size."""

    shapes: Mapping[str, tuple[int, ...]]
    starts: Mapping[str, int]
    size: int

    def parts(self, observations: NDArray[Scalar]) -> dict[str, NDArray[Scalar]]:
        """Split the last axis into the named parts, which share its memory."""
        batch, starts = observations.shape[:-1], self.starts
        return {
            name: observations[..., starts[name] : starts[name] + prod(shape)].reshape(
                batch + shape
            )
            for name, shape in self.shapes.items()
        }


@cache
def layout_for(rounds: int) -> Layout:
    """Return the layout for a game of this length, on which only `round` and `scores` depend."""
    shapes = {
        "round": (rounds,),
        "phase": (len(PHASES),),
        "dealer": (3,),
        "turn": (3,),
        "trump": (len(Suit),),
        "hand": (CARDS,),
        "table": (3, CARDS),
        "played_by": (3, CARDS),
        "played_in": (HAND_SIZE, CARDS),
        "led": (CARDS,),
        "contracts": (3, LARGEST_CONTRACT),
        "tricks_won": (3, HAND_SIZE),
        "scores": (3, HAND_SIZE * rounds),
        "debts": (3, 3, LARGEST_CONTRACT),
        "creditor": (MOST_EXCHANGES, 3),
        "debtor": (MOST_EXCHANGES, 3),
        "drawn": (MOST_EXCHANGES, CARDS),
        "given": (MOST_EXCHANGES, CARDS),
    }
    *starts, size = accumulate(map(prod, shapes.values()), initial=0)
    return Layout(shapes, dict(zip(shapes, starts, strict=True)), size)
