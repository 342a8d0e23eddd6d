"""The part of a state that stays the same while cards are played, and how a round begins."""

from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter

import attrs

from .._laws.pulling import debts_after
from .._laws.scoring import contracts_for, game_ends, score_round, winners_of
from .._laws.tricks import Ranking, ranking_for
from .._model.cards import Card
from .._model.cardsets import NO_CARDS, CardSet
from .._model.construction import unchecked
from .._model.faces import Suit
from .._model.outcomes import Debt, Exchange, RoundResult, Trick
from .._model.rules import Rules, Sevens
from .._model.seats import Seat, by_seat
from ..phases import Dealing, Finished, Phase

_NO_HANDS = by_seat(lambda _: NO_CARDS)
_NOT_DEALT: Mapping[Seat, tuple[Card, ...]] = by_seat(lambda _: ())


@attrs.frozen(eq=False, repr=False, weakref_slot=False)
class Round:
    """A round up to its first lead. The thirty states of its card play share one of these.

    Attributes:
        phase: The phase; in card play, as it was before the first lead.
        dealt: Every seat's ten cards, in the order dealt.
        hands: What each seat has picked up, played cards included.
        settled: How many debts have been settled in cards. They stay at the front of `debts`.
        drawn: The card drawn in the exchange under way.
        earlier_trick: The last trick of the round before.
    """

    rules: Rules
    results: tuple[RoundResult, ...]
    scores: Mapping[Seat, int]
    number: int
    dealer: Seat
    contracts: Mapping[Seat, int]
    debts: tuple[Debt, ...] = ()
    earlier_trick: Trick | None = None
    phase: Phase = Dealing()
    dealt: Mapping[Seat, tuple[Card, ...]] = attrs.field(default=_NOT_DEALT, repr=False)
    hands: Mapping[Seat, CardSet] = attrs.field(default=_NO_HANDS, repr=False)
    trump: Suit | None = None
    ranking: Ranking = ranking_for(None, Sevens.LOW)
    shown: tuple[Card, ...] = ()
    settled: int = 0
    exchanges: tuple[Exchange, ...] = attrs.field(default=(), repr=False)
    drawn: Card | None = attrs.field(default=None, repr=False)


_round = unchecked(Round)
_fields = attrgetter(*attrs.fields_dict(Round))


def changed(round_: Round, **changes: object) -> Round:
    """Return a copy with some fields changed. `attrs.evolve` would take several times as long."""
    copy = _round(*_fields(round_))
    for name, value in changes.items():
        object.__setattr__(copy, name, value)
    return copy


def first_round(rules: Rules, dealer: Seat) -> Round:
    """Return a game's first round, not yet dealt."""
    return _round(
        rules=rules,
        results=(),
        scores=by_seat(lambda _: 0),
        number=1,
        dealer=dealer,
        contracts=contracts_for(dealer),
    )


@lru_cache(maxsize=1024)
def reckon(
    rules: Rules, dealer: Seat, contracts: Mapping[Seat, int], tricks_won: Mapping[Seat, int]
) -> tuple[RoundResult, tuple[Debt, ...]]:
    """Score a round. A deal can end in only 66 ways, so the answers are worth keeping."""
    result = score_round(dealer, tricks_won, contracts=contracts, rules=rules)
    return result, debts_after(result, rules=rules)


def round_after(ended: Round, tricks_won: Mapping[Seat, int], last_trick: Trick | None) -> Round:
    """Return the next round, not yet dealt, or this one marked as finished if it was the last."""
    result, debts = reckon(ended.rules, ended.dealer, ended.contracts, tricks_won)
    results = (*ended.results, result)
    scores = by_seat(lambda seat: ended.scores[seat] + result.points[seat])
    if game_ends(len(results), scores, ended.rules):
        return changed(
            ended,
            results=results,
            scores=scores,
            debts=(),
            phase=Finished(winners_of(scores)),
        )
    return _round(
        rules=ended.rules,
        results=results,
        scores=scores,
        number=ended.number + 1,
        dealer=ended.dealer.next,
        contracts=contracts_for(ended.dealer.next),
        debts=debts,
        earlier_trick=last_trick,
    )
