"""What a coach says: the idea behind a move, its worth, and a verdict on one that was made."""

from math import isfinite
from numbers import Real
from typing import final

import attrs

from ._model.actions import Move
from ._model.checks import Within, as_int, as_optional_int, is_a
from ._model.enums import Named
from ._model.errors import show

# A cost below this may be sampling noise, in the review or in a hint that the player followed.
# tests/benchmarks/analysis.py measures both.
LEAST_MISTAKE = 0.3


@final
class Idea(Named):
    """Why a player might make a move. Each is true of the position where it is given.

    An idea describes a move and does not praise it: `Advice.points` says how good the move is.
    Where several are true, the first listed is given. Any release may add members.

    Suits are as they play, so a high seven is a trump. A *side* card is one that is no trump.
    A card is *out* if it is neither played nor in the seat's hand, and a card is *top* if no higher
    one of its suit is out. A card is *low* if the seat could not have chosen a lower one of its
    suit. What an opponent *may* hold is what `analysis.knowledge` says.

    Attributes:
        ONLY_MOVE: No other move is legal.
        LONGEST_SUIT: Names trump, and no other suit would give the hand more trumps.
        STRONG_SUIT: Names a shorter suit, in which the hand has two or more of the ace, king and
            queen.
        NO_LONG_SUIT: Declines to name trump, with no more than two cards of any printed suit.
        KEEP_POINTS: Settles in cards, which leaves the contract and the score as they are.
        KEEP_HAND: Settles in tricks, or waives, so that those exchanges leave the hand alone.
        PULL_FROM_LEADER: Pulls from the leader, who names trump and needs the most tricks.
        BLIND_PULL: Pulls from another seat. Every place in the fan is as good as another.
        RETURN_DRAWN: Gives back the card just drawn, which leaves the hand as it was.
        EQUAL_CARDS: Plays a card when all the legal ones are of one suit, and no card that is out
            or on the table ranks between them.
        DRAW_TRUMPS: Leads a top trump while trumps are out.
        FORCE_OUT_TRUMPS: Leads a trump that is not top, and keeps another trump.
        FORCE_RUFF: Leads a side suit that an opponent is known to lack, who may hold a trump.
        CASH_WINNER: Leads a top card, and no opponent who is known to lack its suit may hold a
            trump. An opponent whose void is still hidden could ruff it.
        RUFF: Lacks the side suit led, and plays the trick's first trump.
        OVERRUFF: Lacks the side suit led, and beats a trump that is on the table.
        WIN_CHEAPLY: Follows suit with the lowest card that is sure to win the trick: a seat still
            to play may hold no higher one, and either must hold the suit or may hold no trump.
        PLAY_TOP_CARD: Second to play, follows suit and beats the lead with a top card.
        FORCE_HIGH_CARD: Second to play, follows suit and beats the lead with a card that is not
            top, so that the last seat must spend more to win.
        DUCK: Follows suit with a low card that does not beat the table, when another would.
        SAVE_TRUMPS: Discards a low side card, when a trump in the hand would beat the table.
        MAKE_VOID: Leads, discards or gives back the hand's last card of a side suit, and keeps a
            trump to ruff that suit with. The card is not top.
        SET_UP_WINNER: Leads a side card that is not top, and keeps one of that suit which only
            one card that is out can outrank.
        LEAD_LONG_SUIT: Leads a side card that is not top, from a longest side suit of the hand,
            which has two cards or more.
        LEAD_LOW: Leads a low card that is not top, to give up the lead cheaply.
        SHORTEN_SUIT: Gives back a low side card, from a suit that is shorter than another side
            suit from which a card could go, and keeps a trump. Trump is already named.
        KEEP_HIGH_CARDS: Gives back a low side card, or plays a low card that does not beat the
            table. The hand keeps a card of higher rank.
        OTHER: None of these. Only the figures speak for or against the move.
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
@attrs.frozen(kw_only=True, weakref_slot=False)
class Advice:
    """A legal move, with its worth and its reason. `analysis.advise` gives one for each.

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
@attrs.frozen(kw_only=True, weakref_slot=False)
class Remark:
    """A verdict on one choice that a seat made. `analysis.review` gives one for each.

    Attributes:
        revision: That of the state before the move, so `rewind` can show the position.
        played: The move that was made.
        best: The best move, judged by what the seat knew then. It is `played` if none was better.
        cost: The expected points lost: those of `best` less those of `played`.
        hindsight: The sure tricks lost with all hands open, or `None` outside card play. The seat
            could not see those hands, so this is no ground for blame.

    Raises:
        ValueError: If a number is negative or not finite.
    """

    revision: int = attrs.field(converter=as_int, validator=Within(0))
    played: Advice = attrs.field(validator=is_a(Advice))
    best: Advice = attrs.field(validator=is_a(Advice))
    cost: float = attrs.field(converter=_as_float, validator=_is_finite)
    hindsight: int | None = attrs.field(
        converter=as_optional_int, validator=Within(0, 10, or_none=True)
    )

    def __attrs_post_init__(self) -> None:
        if self.cost < 0:
            raise ValueError(f"cost must be at least 0, not {self.cost}")

    @property
    def is_mistake(self) -> bool:
        """Whether the cost is too great to be sampling noise. Blame a player for nothing else.

        >>> import threetwofive as ttf
        >>> from threetwofive.analysis import Advice, Idea, Remark
        >>> spades, _, diamonds, _ = (ttf.NameTrump(ttf.Seat.B, suit) for suit in ttf.Suit)
        >>> best = Advice(move=spades, points=4.0, idea=Idea.LONGEST_SUIT)
        >>> played = Advice(move=diamonds, points=3.9, idea=Idea.OTHER)
        >>> Remark(revision=1, played=played, best=best, cost=0.1, hindsight=None).is_mistake
        False
        """
        return self.cost >= LEAST_MISTAKE
