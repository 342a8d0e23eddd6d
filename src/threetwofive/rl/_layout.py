"""Which rules can be encoded, and where each fact lies in an observation."""

from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from math import prod
from typing import TypeVar

import attrs
import numpy as np
from numpy.typing import NDArray

from .._model.cards import DECK, HAND_SIZE, Suit
from .._model.checks import instance
from .._model.rules import PullRule, Rules
from ..phases import Dealing, Drawing, Finished, GivingBack, NamingTrump, Phase, Playing, Pulling

Scalar = TypeVar("Scalar", bound=np.generic)

CARDS = len(DECK)
MOST_ROUNDS = 30
# No contract is above five, so no debt is. None is below two, so at most eight cards are owed.
LARGEST_CONTRACT, MOST_EXCHANGES = 5, 8
PHASES: tuple[type[Phase], ...]
PHASES = Dealing, Pulling, Drawing, GivingBack, NamingTrump, Playing, Finished


def checked_rules(rules: Rules) -> Rules:
    """Return `rules`, unless they need an action or a fact that the encoding lacks."""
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


@attrs.frozen(eq=False)
class Layout:
    """The parts of an observation, in order.

    Attributes:
        shapes: Each part's shape.
        starts: Where each part begins.
        size: The length of the whole.
    """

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
    """Lay out version 1 of the encoding. Only `round` and `scores` grow with the game."""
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
