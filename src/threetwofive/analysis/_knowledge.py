"""What a seat can work out about the hidden cards, and guesses at the rest."""

from collections.abc import Mapping
from random import Random
from typing import SupportsIndex, final

import attrs

from .._inference.checking import check_possible
from .._inference.facts import Hands
from .._inference.guessing import Guesser
from .._inference.rebuilding import in_dealing_order, sampling_luck
from .._inference.tracking import holdings, played_and_voids
from .._laws.trump import first_packet, trump_comes_first
from .._model.cards import Card
from .._model.cardsets import NO_CARDS, card_set, cards_in
from .._model.checks import integer
from .._model.construction import private_constructor, unchecked
from .._model.seats import SEATS, BySeat, Seat
from .._model.view import View

_A, _B, _C = SEATS


@final
@private_constructor("use knowledge")
@attrs.frozen(match_args=False, weakref_slot=False)
class Knowledge:
    """What a view proves about the cards that are held now. Get one from `knowledge`.

    Attributes:
        unseen: The cards that are neither played this round nor in the viewer's hand. That takes
            in any that lie face down or are yet to be dealt. Once the game is over there are none.
        may_hold: For each seat, every card that it could hold.
        must_hold: For each seat, the cards that it holds beyond doubt.
    """

    unseen: tuple[Card, ...]
    may_hold: Mapping[Seat, tuple[Card, ...]]
    must_hold: Mapping[Seat, tuple[Card, ...]]


_knowledge = unchecked(Knowledge)


def knowledge(view: View, /) -> Knowledge:
    """Return what a player who counts cards would know about each hand.

    It draws on shown voids, shown cards, cards seen in exchanges, what a give-back proves, and the
    sizes of the hands. It is never wrong. In a round without exchanges it is also complete: a seat
    holds each card of its `may_hold` in some deal that fits the view.

    Args:
        view: What a seat or a spectator knows.

    Raises:
        ValueError: If no game could produce the view.

    >>> import threetwofive as ttf
    >>> from threetwofive import analysis, notation
    >>> moves = ["B trump S", "B play 9C", "C play JC", "A play QC", "A play AC"]
    >>> moves += ["B play 8C", "C play 9S"]  # C ruffs, so the last club is with B.
    >>> state = ttf.replay(ttf.advance(ttf.new_game(), seed=7), map(notation.parse_action, moves))
    >>> known = analysis.knowledge(ttf.view_for(state, ttf.Seat.A))
    >>> print(*known.must_hold[ttf.Seat.B])
    KC
    """
    unseen, may, must = holdings(check_possible(view))
    return _knowledge(cards_in(unseen), _listed(may), _listed(must))


def sample_hands(
    view: View, /, *, count: SupportsIndex, seed: SupportsIndex | None = None
) -> tuple[Mapping[Seat, tuple[Card, ...]], ...]:
    """Return guesses at the cards that each seat holds now.

    These are the hands that `sample_state` would deal, found far sooner, since no state is built.
    In a round of more than 16 exchanges, a guess fits `knowledge` and is traced through only the
    last 16.

    Args:
        view: What a seat or a spectator knows.
        count: How many guesses to make. They are made independently, so some may be the same.
        seed: From 0 to 2²⁵⁶ − 1, or `None` for the operating system's entropy.

    Raises:
        ValueError: If no game could produce the view, `count` is negative, or the seed is out of
            range.

    >>> import threetwofive as ttf
    >>> from threetwofive import analysis
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.A)
    >>> for hands in analysis.sample_hands(view, count=2, seed=1):
    ...     print(*hands[ttf.Seat.B])
    9S 8S AH KH 8H 7H KD 10D KC JC
    10S 9S KH JH 9H 8H 7H 10D KC 8C
    """
    check_possible(view)
    guesses, rng = range(integer(count, "count", 0)), sampling_luck(seed)
    if not any(view.hand_sizes.values()):
        return tuple([_listed([NO_CARDS for _ in SEATS]) for _ in guesses])
    guesser = Guesser(view)
    if view.trump is None and trump_comes_first(view.rules):
        return tuple([_listed(_picked_up(guesser.guess(rng), view, rng)) for _ in guesses])
    live = ~sum(played_and_voids(view)[0])
    return tuple([_listed([hand & live for hand in guesser.guess(rng)]) for _ in guesses])


def _picked_up(hands: Hands, view: View, rng: Random) -> Hands:
    dealt = in_dealing_order(hands, view, rng).hands
    return [card_set(cards[: first_packet(view.rules)]) for cards in dealt.values()]


def _listed(hands: Hands) -> Mapping[Seat, tuple[Card, ...]]:
    a, b, c = hands
    return BySeat({_A: cards_in(a), _B: cards_in(b), _C: cards_in(c)})
