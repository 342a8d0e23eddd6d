"""The values that a coach returns. They live here so that `words` and `wire` can import them."""

from math import isfinite
from numbers import Real
from typing import final

import attrs

from .actions import Move
from .checks import Within, as_int, as_optional_int, instance, is_a
from .enums import Named
from .errors import show
from .view import View

# A cost below this may be sampling noise, in the review or in a hint that the player followed.
# tests/benchmarks/analysis.py measures both.
LEAST_MISTAKE = 0.3


@final
class Idea(Named):
    """Why a player might make a move. It describes the move, and `Advice.points` rates it.

    If several ideas are true of a move, it gets the first listed. Any release may add members.

    A *side* card is one that is not a trump; a high seven is a trump. A card is *out* if it is
    neither played nor in the hand, and *top* if no higher card of its suit is out. The *lowest*
    card of a suit is the lowest that is legal, and it is *low* if it also ranks below the queen.
    What an opponent *may* hold comes from `analysis.knowledge`.

    Attributes:
        ONLY_MOVE: No other move is legal.
        LONGEST_SUIT: Names a suit that gives the hand the most trumps.
        STRONG_SUIT: Names a shorter suit that has at least two of the ace, king and queen.
        NO_LONG_SUIT: Declines to name trump, with at most two cards of any printed suit.
        KEEP_POINTS: Settles in cards, which does not change the contract or the score.
        KEEP_HAND: Waives, or settles in tricks when the seat has settled no debt in cards.
        PULL_FROM_LEADER: Pulls from the leader, who names trump and needs the most tricks.
        BLIND_PULL: Pulls from another seat.
        RETURN_DRAWN: Gives back the card just drawn.
        EQUAL_CARDS: All the legal plays are of one suit, and no card that is out or on the table
            ranks between them.
        DRAW_TRUMPS: Leads a top trump while trumps are out.
        FORCE_OUT_TRUMPS: Leads a trump that is not top, and keeps another trump.
        FORCE_RUFF: Leads a side suit. An opponent is known to lack it, and may hold a trump.
        CASH_WINNER: Leads any other top card. An opponent with a hidden void could still ruff it.
        RUFF: Cannot follow the side suit led, and plays the trick's first trump.
        OVERRUFF: Cannot follow the side suit led, and beats a trump on the table.
        WIN_CHEAPLY: Follows suit with the cheapest card that is sure to win the trick.
        PLAY_TOP_CARD: Plays second, follows suit, and beats the lead with a top card.
        FORCE_HIGH_CARD: Plays second, follows suit, and beats the lead with a card that is not top.
        DUCK: Follows suit with the lowest card and loses, when another card would beat the table.
        SAVE_TRUMPS: Discards the lowest card of a side suit, when a trump would beat the table.
        MAKE_VOID: Leads, discards or gives back the last card of a side suit, and keeps a trump.
            The card is not top.
        SET_UP_WINNER: Leads a side card that is not top, and keeps one of that suit that has just
            one higher card out.
        LEAD_LONG_SUIT: Leads a card that is not top from a longest side suit, of two cards or more.
        LEAD_LOW: Leads a low card that is not top.
        SHORTEN_SUIT: Gives back the lowest card of a side suit, when a longer side suit was
            allowed. Trump is already named, and the hand keeps one.
        KEEP_HIGH_CARDS: Gives back a low side card, or loses the trick with a low card, and keeps
            a card of higher rank.
        OTHER: None of these.
    """

    ONLY_MOVE = "only_move"
    LONGEST_SUIT = "longest_suit"
    STRONG_SUIT = "strong_suit"
    NO_LONG_SUIT = "no_long_suit"
    KEEP_POINTS = "keep_points"
    KEEP_HAND = "keep_hand"
    PULL_FROM_LEADER = "pull_from_leader"
    BLIND_PULL = "blind_pull"
    RETURN_DRAWN = "return_drawn"
    EQUAL_CARDS = "equal_cards"
    DRAW_TRUMPS = "draw_trumps"
    FORCE_OUT_TRUMPS = "force_out_trumps"
    FORCE_RUFF = "force_ruff"
    CASH_WINNER = "cash_winner"
    RUFF = "ruff"
    OVERRUFF = "overruff"
    WIN_CHEAPLY = "win_cheaply"
    PLAY_TOP_CARD = "play_top_card"
    FORCE_HIGH_CARD = "force_high_card"
    DUCK = "duck"
    SAVE_TRUMPS = "save_trumps"
    MAKE_VOID = "make_void"
    SET_UP_WINNER = "set_up_winner"
    LEAD_LONG_SUIT = "lead_long_suit"
    LEAD_LOW = "lead_low"
    SHORTEN_SUIT = "shorten_suit"
    KEEP_HIGH_CARDS = "keep_high_cards"
    OTHER = "other"


def _is_move(_: object, field: "attrs.Attribute[Move]", value: object) -> None:
    if not isinstance(value, Move):
        raise TypeError(f"{field.name} must be a move, not {show(value)}")


def _as_float(value: float) -> float:
    return float(value) if isinstance(value, Real) and not isinstance(value, bool) else value


def _is_finite(_: object, field: "attrs.Attribute[float]", value: object) -> None:
    if not isinstance(value, float):
        raise TypeError(f"{field.name} must be a number, not {show(value)}")
    if not isfinite(value):
        raise ValueError(f"{field.name} must be finite, not {value}")


@final
@attrs.frozen(kw_only=True)
class Advice:
    """A legal move with its expected points and its reason, as `analysis.advise` returns.

    Attributes:
        move: The move.
        points: What the seat can expect from this round after it, as `bots.hint` estimates.
        idea: Why a player might make it.

    Raises:
        ValueError: If `points` is not finite.
    """

    move: Move = attrs.field(validator=_is_move)
    points: float = attrs.field(converter=_as_float, validator=_is_finite)
    idea: Idea = attrs.field(validator=is_a(Idea))


@final
@attrs.frozen(kw_only=True)
class Remark:
    """A verdict on one choice that a seat made, as `analysis.review` returns.

    Attributes:
        revision: The revision before the move.
        played: The move that was made.
        best: The best move, judged by what the seat knew. It is `played` if none was better.
        cost: The points of `best` minus those of `played`.
        hindsight: How many fewer tricks the move guarantees than the best one, with all hands
            visible. It is `None` outside card play.

    Raises:
        ValueError: If `revision`, `cost` or `hindsight` is negative, or `cost` is not finite.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(0))
    played: Advice = attrs.field(validator=is_a(Advice))
    best: Advice = attrs.field(validator=is_a(Advice))
    cost: float = attrs.field(converter=_as_float, validator=_is_finite)
    hindsight: int | None = attrs.field(
        converter=as_optional_int, validator=Within(0, 10, or_none=True)
    )
    # A view is many times the size of the rest, so it stays off the wire, and out of equality.
    _view: View | None = attrs.field(default=None, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if self.cost < 0:
            raise ValueError(f"cost must be at least 0, not {self.cost}")
        if self._view is not None:
            instance(self._view, View, "view")

    @property
    def view(self) -> View:
        """What the seat saw when it chose.

        A remark's JSON leaves it out, so send it as well if a client shows the position.

        Raises:
            AttributeError: If the remark was read from JSON, or built without a view.
        """
        if self._view is None:
            raise AttributeError("this remark has no view: one read from JSON never does")
        return self._view

    @property
    def is_mistake(self) -> bool:
        """Whether `cost` is at least 0.3 points. A smaller cost may be sampling noise.

        >>> import threetwofive as ttf
        >>> from threetwofive.analysis import Advice, Idea, Remark
        >>> spades, _, diamonds, _ = (ttf.NameTrump(ttf.Seat.B, suit) for suit in ttf.Suit)
        >>> best = Advice(move=spades, points=4.0, idea=Idea.LONGEST_SUIT)
        >>> played = Advice(move=diamonds, points=3.9, idea=Idea.OTHER)
        >>> Remark(revision=1, played=played, best=best, cost=0.1, hindsight=None).is_mistake
        False
        """
        return self.cost >= LEAST_MISTAKE
