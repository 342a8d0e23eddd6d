"""The levels for people to play against, and the two weak bots: the beginner and the random one."""

from collections.abc import Sequence
from random import Random
from typing import SupportsIndex, assert_never, final, get_args

import attrs

from .._game.shuffle import seed_or_entropy
from .._laws.tricks import ranking_for, winning_play
from .._model.actions import DeclineTrump, GiveBack, Move, NameTrump, Play, Pull, Settle, Waive
from .._model.cards import Card, Rank
from .._model.cardsets import single
from .._model.checks import instance
from .._model.errors import show
from .._model.updates import Level
from .._model.view import View
from ._heuristic import HeuristicBot, heights
from ._search import SearchBot
from ._turns import Bot, choices, luck

# More guesses than this gain almost nothing.
_HARD_SAMPLES = 160


def level(name: Level, *, seed: SupportsIndex | None = None) -> Bot:
    """Return an opponent for people to play against.

    Its seed is secret by default. The bot's `repr` hides the seed, but a pickle contains it.

    Args:
        name: `"easy"` plays like a beginner, `"medium"` is `HeuristicBot`, and `"hard"` is a
            `SearchBot` with more samples. `"easy"` and `"hard"` may change in any release.
        seed: Give one for repeatable games, or leave it out for a secret random seed.
            `"medium"` ignores it.

    Raises:
        ValueError: If there is no such level, or the seed is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import bots
    >>> opponent = bots.level("hard")
    >>> opponent
    level('hard')
    >>> print(opponent(ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)))
    B trump S
    """
    if instance(name, str, "name") not in get_args(Level):
        raise ValueError(f"name must be 'easy', 'medium' or 'hard', not {show(name)}")
    secret = seed_or_entropy(seed)
    return HeuristicBot() if name == "medium" else _Level(name, secret)


@final
@attrs.frozen(repr=False)
class _Level:
    """A bot that keeps its seed out of logs and error messages."""

    _name: str
    _seed: int = attrs.field(repr=False)  # Rich lists the fields, and ignores `__repr__`.

    def __call__(self, view: View, /) -> Move:
        if self._name == "easy":
            return _beginners_move(view, self._seed)
        return SearchBot(seed=self._seed, samples=_HARD_SAMPLES)(view)

    def __repr__(self) -> str:
        return f"level({self._name!r})"


@final
@attrs.frozen(kw_only=True)
class RandomBot:
    """A bot that picks uniformly among the legal moves.

    Attributes:
        seed: Give one to make the bot repeatable. By default it is random and secret, because a
            player who knows it can work out the bot's hand from its moves.

    Raises:
        ValueError: If the seed is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import bots
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.B)
    >>> print(bots.RandomBot(seed=1)(view))
    B trump S
    """

    seed: int = attrs.field(default=None, converter=seed_or_entropy, repr=False)

    def __call__(self, view: View, /) -> Move:
        """Return a legal move, given the view of the seat to move."""
        moves = choices(view)
        return moves[luck("random-bot", self.seed, view) % len(moves)]


def _beginners_move(view: View, seed: int) -> Move:
    """Play to win the current trick, without counting cards or planning for later tricks."""
    moves = choices(view)
    rng = Random(luck("beginner", seed, view))
    match moves[0]:
        case Play(seat):
            cards = [move.card for move in moves if isinstance(move, Play)]
            return Play(seat, (_follow if view.current_trick else _lead)(view, cards, rng))
        case GiveBack(seat):
            cards = [move.card for move in moves if isinstance(move, GiveBack)]
            return GiveBack(seat, _lowest_first(view, cards)[0])
        case NameTrump() | DeclineTrump():
            calls = [move for move in moves if isinstance(move, NameTrump)]
            return max(calls, key=lambda call: sum(card.suit is call.suit for card in view.hand))
        case Pull() | Waive():
            return rng.choice([move for move in moves if isinstance(move, Pull)])
        case Settle(seat):
            return Settle(seat, in_tricks=False)
        case _:
            assert_never(moves[0])


def _lead(view: View, cards: Sequence[Card], rng: Random) -> Card:
    """Cash aces at once, hoard trumps, and otherwise try the top card of any suit."""
    trumps = view.trumps
    side = [card for card in cards if card not in trumps] or cards
    aces = [card for card in side if card.rank is Rank.ACE]
    suit = rng.choice(aces or side).suit
    return _lowest_first(view, [card for card in side if card.suit is suit])[-1]


def _follow(view: View, cards: Sequence[Card], rng: Random) -> Card:
    """Win if you can, often with more than it takes. Otherwise throw your lowest card."""
    ranking = ranking_for(view.trump, view.rules.sevens)
    beaters = ranking.beaters[single(winning_play(view.current_trick, ranking).card)]
    cards = _lowest_first(view, cards)
    if winners := [card for card in cards if single(card) & beaters]:
        is_last = len(view.current_trick) == 2
        return winners[0] if is_last and rng.random() < 0.5 else winners[-1]
    return cards[0]


def _lowest_first(view: View, cards: Sequence[Card]) -> list[Card]:
    height = heights(ranking_for(view.trump, view.rules.sevens))
    return sorted(cards, key=lambda card: height[single(card)])
