"""The house rules that a table can choose."""

from typing import SupportsIndex, final

import attrs

from .checks import Within, as_int, as_optional_int, is_a
from .enums import Named

MAX_ROUNDS = 1_000


@final
class Scoring(Named):
    """What a round is worth.

    Attributes:
        TRICKS: A point a trick.
        OVER_CONTRACT: Tricks minus contract.
    """

    TRICKS = "tricks"
    OVER_CONTRACT = "over_contract"


@final
class TrumpCall(Named):
    """When and how the leader names trump.

    Attributes:
        FULL_HAND: From all ten cards, after pulling.
        FIRST_FIVE: From the first five cards dealt, before settling and pulling.
        FIRST_FIVE_OR_SEVENTH: The same, or the leader declines: the seventh card is shown, and
            its printed suit is trump.
        FIRST_FIVE_OR_HIGHEST: The same, or the leader declines: the sixth to eighth cards are
            shown, and the highest gives the suit.
    """

    FULL_HAND = "full_hand"
    FIRST_FIVE = "first_five"
    FIRST_FIVE_OR_SEVENTH = "first_five_or_seventh"
    FIRST_FIVE_OR_HIGHEST = "first_five_or_highest"


@final
class Sevens(Named):
    """How the two sevens play.

    Attributes:
        LOW: As the lowest cards of their suits.
        SPADE_HIGH: As trumps above the ace, the 7♠ highest.
        HEART_HIGH: As trumps above the ace, the 7♥ highest.
    """

    LOW = "low"
    SPADE_HIGH = "spade_high"
    HEART_HIGH = "heart_high"


@final
class PullRule(Named):
    """How a seat that missed its contract pays for it in the next round.

    Attributes:
        REQUIRED: Every pull that is owed is taken.
        OPTIONAL: Instead of any pull, a creditor may waive all that they are still owed.
        DEBTOR_CHOOSES: The debtor settles each debt, whole, in cards or in tricks.
        NONE: No debts arise.
    """

    REQUIRED = "required"
    OPTIONAL = "optional"
    DEBTOR_CHOOSES = "debtor_chooses"
    NONE = "none"


@final
class GiveBackRule(Named):
    """Which of their eleven cards a creditor may give back.

    Attributes:
        KEEP_TWO: Any card but the one just drawn, if two of its printed suit stay behind.
        ANY_BUT_DRAWN: Any card but the one just drawn.
        ANY: Any card.
        KEEP_ONE: Any card but the one just drawn, if one of its printed suit stays behind.
    """

    KEEP_TWO = "keep_two"
    ANY_BUT_DRAWN = "any_but_drawn"
    ANY = "any"
    KEEP_ONE = "keep_one"


@final
class ContractRule(Named):
    """Who needs how many tricks. The leader always needs 5.

    Attributes:
        DEALER_TWO: The dealer needs 2, and the remaining seat 3.
        DEALER_THREE: The dealer needs 3, and the remaining seat 2.
    """

    DEALER_TWO = "dealer_two"
    DEALER_THREE = "dealer_three"


@final
class PullOrder(Named):
    """Which of two creditors goes first, in settling and in pulling.

    Attributes:
        PLAY_ORDER: The earlier in the new round's order of play.
        LARGEST_FIRST: The one who is owed more. A tie goes by order of play.
    """

    PLAY_ORDER = "play_order"
    LARGEST_FIRST = "largest_first"


def _as_rounds(value: SupportsIndex | None) -> int:
    # `Rules.__attrs_post_init__` replaces `None`, since the default depends on the target.
    return value if value is None else as_int(value)  # type: ignore[return-value]


@final
@attrs.frozen(kw_only=True, cache_hash=True)
class Rules:
    """The rules of one game. `Rules()` is the standard game, and house rules combine freely.

    Attributes:
        rounds: The game ends after this many rounds, from 1 to 1,000. Left out, it is 3, or
            1,000 when there is a target.
        target: If given, the game ends sooner, after a round that leaves any score this high.
        scoring: What a round is worth.
        trump_call: When and how the leader names trump.
        sevens: How the two sevens play.
        pulling: How a missed contract is paid for.
        give_back: Which card a creditor may give back.
        contracts: Who needs how many tricks.
        pull_order: Which of two creditors goes first.

    Raises:
        ValueError: If `rounds` or `target` is out of range.

    >>> import threetwofive as ttf
    >>> ttf.Rules().rounds, ttf.Rules(target=30).rounds
    (3, 1000)
    """

    rounds: int = attrs.field(
        default=None, converter=_as_rounds, validator=Within(1, MAX_ROUNDS, or_none=True)
    )
    target: int | None = attrs.field(
        default=None, converter=as_optional_int, validator=Within(1, or_none=True)
    )
    scoring: Scoring = attrs.field(default=Scoring.TRICKS, validator=is_a(Scoring))
    trump_call: TrumpCall = attrs.field(default=TrumpCall.FULL_HAND, validator=is_a(TrumpCall))
    sevens: Sevens = attrs.field(default=Sevens.LOW, validator=is_a(Sevens))
    pulling: PullRule = attrs.field(default=PullRule.REQUIRED, validator=is_a(PullRule))
    give_back: GiveBackRule = attrs.field(
        default=GiveBackRule.KEEP_TWO, validator=is_a(GiveBackRule)
    )
    contracts: ContractRule = attrs.field(
        default=ContractRule.DEALER_TWO, validator=is_a(ContractRule)
    )
    pull_order: PullOrder = attrs.field(default=PullOrder.PLAY_ORDER, validator=is_a(PullOrder))

    def __attrs_post_init__(self) -> None:
        if self.rounds is None:
            object.__setattr__(self, "rounds", 3 if self.target is None else MAX_ROUNDS)
