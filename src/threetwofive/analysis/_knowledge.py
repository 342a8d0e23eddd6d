"""What a seat can work out about the hidden cards, and guesses at the rest."""

from collections.abc import Mapping
from inspect import Signature
from random import Random
from typing import ClassVar, Never, SupportsIndex, final

import attrs

from .._inference.backtracking import latest_chunk
from .._inference.evidence import Hands, evidence_in, locate_cards, played_cards
from .._inference.sampling import check_possible, in_dealing_order, sampling_rng
from .._laws.trump import first_packet, trump_comes_first
from .._model.cards import Card
from .._model.cardsets import NO_CARDS, card_set, cards_in
from .._model.checks import integer
from .._model.seats import SEATS, BySeat, Seat
from .._model.view import View

_A, _B, _C = SEATS


@final
@attrs.frozen(init=False, match_args=False)
class Knowledge:
    """What a view proves about the cards that are held now. Only `knowledge` can build one.

    Attributes:
        unseen: The cards that are neither played this round nor in the viewer's hand, including
            any that are face down or not yet dealt. It is empty once the game is over.
        may_hold: For each seat, every card that it could hold.
        must_hold: For each seat, the cards that it certainly holds.
    """

    unseen: tuple[Card, ...]
    may_hold: Mapping[Seat, tuple[Card, ...]]
    must_hold: Mapping[Seat, tuple[Card, ...]]

    __signature__: ClassVar[Signature] = Signature()  # The manual and `help` show no arguments.

    def __init__(self, *_: Never, **__: Never) -> None:
        raise TypeError("a Knowledge cannot be built directly: use knowledge")


def knowledge(view: View, /) -> Knowledge:
    """Return what a player who counts cards would know about each hand.

    It uses shown voids, shown cards, exchanges and the sizes of the hands, and is never wrong. In
    a round without exchanges it also misses no deduction.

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
    unseen, may, must = locate_cards(check_possible(view))
    known = object.__new__(Knowledge)
    known.__attrs_init__(cards_in(unseen), _listed(may), _listed(must))
    return known


def sample_hands(
    view: View, /, *, count: SupportsIndex, seed: SupportsIndex | None = None
) -> tuple[Mapping[Seat, tuple[Card, ...]], ...]:
    """Return guesses at the cards that each seat holds now.

    This guesses as `sample_state` does, but is much faster because it builds no state. In a round
    of more than 16 exchanges, a guess is checked only against `knowledge` and the last 16.

    Args:
        view: What a seat or a spectator knows.
        count: How many independent guesses to make. Some may be the same.
        seed: Give one to get the same guess each time, or leave it out for a random one.

    Raises:
        ValueError: If no game could produce the view, or `count` or `seed` is out of range.

    >>> import threetwofive as ttf
    >>> from threetwofive import analysis
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.A)
    >>> for hands in analysis.sample_hands(view, count=2, seed=1):
    ...     print(*hands[ttf.Seat.B])
    9S 8S AH KH 8H 7H KD 10D KC JC
    10S 9S KH JH 9H 8H 7H 10D KC 8C
    """
    check_possible(view)
    guesses, rng = range(integer(count, "count", 0)), sampling_rng(seed)
    if not any(view.hand_sizes.values()):
        return tuple([_listed([NO_CARDS for _ in SEATS]) for _ in guesses])
    sampler = latest_chunk(evidence_in(view))
    if view.trump is None and trump_comes_first(view.rules):
        return tuple([_listed(_picked_up(sampler.hands(rng), view, rng)) for _ in guesses])
    live = ~played_cards(view)
    return tuple([_listed([hand & live for hand in sampler.hands(rng)]) for _ in guesses])


def _picked_up(hands: Hands, view: View, rng: Random) -> Hands:
    dealt = in_dealing_order(hands, view, rng).hands
    return [card_set(cards[: first_packet(view.rules)]) for cards in dealt.values()]


def _listed(hands: Hands) -> Mapping[Seat, tuple[Card, ...]]:
    a, b, c = hands
    return BySeat({_A: cards_in(a), _B: cards_in(b), _C: cards_in(c)})
