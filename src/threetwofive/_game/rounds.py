"""The part of a state that stays the same while cards are played, and how rounds begin and end."""

from collections.abc import Mapping
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple, TypeAlias

import attrs

from .._laws.pulling import debts_after
from .._laws.scoring import contracts_for, game_ends, score_round, winners_of
from .._laws.seating import next_dealer
from .._laws.tricks import Ranking, ranking_for
from .._model.cards import Card, Suit
from .._model.debts import Debt, Exchange
from .._model.outcomes import RoundResult, Trick
from .._model.phases import Dealing, Drawing, Finished, GivingBack, NamingTrump, Pulling, Settling
from .._model.rules import Rules, Sevens
from .._model.seats import Seat, by_seat, summed, tally

# Every phase but `Playing`, which changes with each card.
Pause: TypeAlias = Dealing | Settling | Pulling | Drawing | GivingBack | NamingTrump | Finished
# A linked list of exchanges, the latest first. A tuple of them all in every state would take
# quadratic memory, and compounded debts can run to thousands.
ExchangeChain: TypeAlias = "tuple[Exchange, ExchangeChain] | None"

_finished = cache(Finished)
_NOT_DEALT: Mapping[Seat, tuple[Card, ...]] = by_seat(lambda _: ())


# Never change a round that a state holds. The class is not frozen only because that makes it slow
# to copy, which would add over a tenth to the time that a save takes to load.
@attrs.define(eq=False, repr=False)
class Round:
    """All of a round but its hands and tricks. The thirty states of its card play share one.

    Attributes:
        earlier_trick: The last trick of the round before.
        sheet_hash: A running hash of the score sheet, so that hashing a state need not read it.
        pause: The phase, or `None` while cards are being played.
        dealt: Every seat's ten cards, in the order dealt.
        settled: How many debts have been settled in cards.
        exchanged: How many exchanges are complete.
        drawn: The card drawn in the exchange under way.
    """

    rules: Rules
    results: tuple[RoundResult, ...]
    scores: Mapping[Seat, int]
    number: int
    dealer: Seat
    contracts: Mapping[Seat, int]
    debts: tuple[Debt, ...] = ()
    earlier_trick: Trick | None = None
    resigned: tuple[Seat, ...] = ()
    sheet_hash: int = 0
    pause: Pause | None = Dealing()
    dealt: Mapping[Seat, tuple[Card, ...]] = attrs.field(default=_NOT_DEALT, repr=False)
    trump: Suit | None = None
    ranking: Ranking = ranking_for(None, Sevens.LOW)
    shown: tuple[Card, ...] = ()
    settled: int = 0
    exchanged: int = 0
    exchange_chain: ExchangeChain = attrs.field(default=None, repr=False)
    drawn: Card | None = attrs.field(default=None, repr=False)

    def exchanges(self) -> list[Exchange]:
        """Return the completed exchanges, the earliest first."""
        found, chain = [], self.exchange_chain
        while chain:
            latest, chain = chain
            found.append(latest)
        return found[::-1]

    def but(self, **changes: object) -> "Round":
        """Return a copy with some fields changed. `attrs.evolve` is too slow for every move."""
        copy = Round(*_fields_of(self))
        for name, value in changes.items():
            setattr(copy, name, value)
        return copy


_fields_of = attrgetter(*attrs.fields_dict(Round))


def first_round(rules: Rules, dealer: Seat) -> Round:
    """Return a game's first round, not yet dealt."""
    return Round(
        rules=rules,
        results=(),
        scores=tally(0, 0, 0),
        number=1,
        dealer=dealer,
        contracts=contracts_for(dealer, rules=rules),
    )


class Reckoning(NamedTuple):
    """A round's line of the score sheet, and how the next round begins, if there is one."""

    result: RoundResult
    dealer: Seat
    contracts: Mapping[Seat, int]
    debts: tuple[Debt, ...]


@lru_cache(maxsize=1024)
def reckon(
    rules: Rules, dealer: Seat, contracts: Mapping[Seat, int], tricks_won: Mapping[Seat, int]
) -> Reckoning:
    """Score a round. A deal can end in only 66 ways, so the answers are cached."""
    result = score_round(dealer, tricks_won, contracts=contracts, rules=rules)
    dealer = next_dealer(dealer)
    return Reckoning(
        result, dealer, contracts_for(dealer, rules=rules), debts_after(result, rules=rules)
    )


def round_after(ended: Round, tricks_won: Mapping[Seat, int], last_trick: Trick | None) -> Round:
    """Return the next round, not yet dealt, or this one marked as finished if it was the last."""
    reckoning = reckon(ended.rules, ended.dealer, ended.contracts, tricks_won)
    results = (*ended.results, reckoning.result)
    scores = summed(ended.scores, reckoning.result.points)
    if not game_ends(len(results), scores, ended.rules):
        return _next_round(ended, results, scores, reckoning, last_trick)
    finished = _finished(winners_of(scores, ended.resigned))
    return ended.but(
        results=results, scores=scores, debts=(), earlier_trick=last_trick, pause=finished
    )


def extended(last: Round, more_rounds: int) -> Round:
    """Return the round that follows a finished game's last one, when the game is made longer."""
    rules = attrs.evolve(last.rules, rounds=last.number + more_rounds, target=None)
    reckoning = reckon(rules, last.dealer, last.contracts, last.results[-1].tricks_won)
    longer = last.but(rules=rules)
    return _next_round(longer, last.results, last.scores, reckoning, last.earlier_trick)


def stopped(dropped: Round) -> Round:
    """Return the end of a game that is cut short. Nothing of the round under way is kept."""
    kept = first_round(dropped.rules, dropped.dealer)
    if results := dropped.results:
        last = results[-1]
        kept = Round(
            dropped.rules, results, dropped.scores, len(results), last.dealer, last.contracts
        )
    # With no finished round nobody wins, unless two resignations have left one seat.
    has_winners = results or len(dropped.resigned) > 1
    finished = Finished(winners_of(dropped.scores, dropped.resigned) if has_winners else ())
    return kept.but(resigned=dropped.resigned, pause=finished)


def _next_round(
    ended: Round,
    results: tuple[RoundResult, ...],
    scores: Mapping[Seat, int],
    reckoning: Reckoning,
    last_trick: Trick | None,
) -> Round:
    _, dealer, contracts, debts = reckoning
    rules, number, resigned = ended.rules, ended.number + 1, ended.resigned
    sheet_hash = hash((ended.sheet_hash, *scores.values()))
    return Round(
        rules, results, scores, number, dealer, contracts, debts, last_trick, resigned, sheet_hash
    )
