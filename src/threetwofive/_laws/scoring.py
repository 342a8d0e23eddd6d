"""Contracts, points, and the end of the game."""

from collections.abc import Collection, Mapping
from typing import SupportsIndex

from .._model.checks import counts, instance
from .._model.outcomes import EndReason, RoundResult
from .._model.rules import ContractRule, Rules, Scoring
from .._model.seats import SEATS, Seat, by_seat, order_from
from .._model.view import View
from .seating import leader_of

# What the leader, the seat after the leader, and the dealer need.
_NEEDED = {ContractRule.DEALER_TWO: (5, 3, 2), ContractRule.DEALER_THREE: (5, 2, 3)}
_CONTRACTS = {
    (dealer, rule): by_seat(
        dict(zip(order_from(leader_of(dealer)), needed, strict=True)).__getitem__
    )
    for dealer in SEATS
    for rule, needed in _NEEDED.items()
}


def contracts_for(dealer: Seat, *, rules: Rules = Rules()) -> Mapping[Seat, int]:
    """Return the tricks that each seat needs when `dealer` deals.

    Args:
        dealer: Who deals.
        rules: The game's rules.

    >>> import threetwofive as ttf
    >>> ttf.contracts_for(ttf.Seat.A)
    {Seat.A: 2, Seat.B: 5, Seat.C: 3}
    >>> ttf.contracts_for(ttf.Seat.A, rules=ttf.Rules(contracts=ttf.ContractRule.DEALER_THREE))
    {Seat.A: 3, Seat.B: 5, Seat.C: 2}
    """
    return _CONTRACTS[instance(dealer, Seat, "dealer"), instance(rules, Rules, "rules").contracts]


def score_round(
    dealer: Seat,
    tricks_won: Mapping[Seat, SupportsIndex],
    *,
    contracts: Mapping[Seat, SupportsIndex] | None = None,
    rules: Rules = Rules(),
) -> RoundResult:
    """Return the line of the score sheet for one round.

    Args:
        dealer: Who dealt.
        tricks_won: The tricks that each seat won.
        contracts: The contracts, if debts settled in tricks changed them. This function does not
            check that those debts were owed, but `resume` does.
        rules: The game's rules.

    Raises:
        ValueError: Unless the tricks, and the contracts, add up to ten.

    >>> import threetwofive as ttf
    >>> A, B, C = ttf.Seat
    >>> ttf.score_round(A, {A: 4, B: 4, C: 2}).points
    {Seat.A: 4, Seat.B: 4, Seat.C: 2}
    """
    usual = contracts_for(dealer, rules=rules)
    needed = usual if contracts is None else counts(contracts, "contracts")
    won = counts(tricks_won, "tricks_won")
    points = by_seat(lambda seat: points_for(won[seat], needed[seat], usual[seat], rules))
    return RoundResult(dealer=dealer, contracts=needed, tricks_won=won, points=points)


def points_for(tricks: int, contract: int, usual_contract: int, rules: Rules) -> int:
    """Return what a seat scores for `tricks`."""
    if rules.scoring is Scoring.OVER_CONTRACT:
        return tricks - contract
    paid_in_tricks = contract - usual_contract
    return tricks - paid_in_tricks


def game_ends(rounds_played: int, scores: Mapping[Seat, int], rules: Rules) -> bool:
    """Say whether the game stops here: after the agreed rounds, or at the target."""
    return rounds_played == rules.rounds or _is_at_target(scores, rules)


def _is_at_target(scores: Mapping[Seat, int], rules: Rules) -> bool:
    return rules.target is not None and max(scores.values()) >= rules.target


def end_reason(
    rounds_played: int, scores: Mapping[Seat, int], resigned: Collection[Seat], rules: Rules
) -> EndReason:
    """Return why a game that is over ended."""
    if _is_at_target(scores, rules):
        return EndReason.TARGET
    if rounds_played == rules.rounds:
        return EndReason.ROUNDS
    return EndReason.RESIGNATIONS if len(resigned) > 1 else EndReason.STOPPED


def was_cut_short(view: View) -> bool:
    """Say whether a game ended before its agreed end: it was stopped, or two seats resigned."""
    return view.is_over and not game_ends(len(view.results), view.scores, view.rules)


def places_of(scores: Mapping[Seat, int], resigned: Collection[Seat]) -> Mapping[Seat, int]:
    """A higher score is placed first, and a seat that resigned after all that did not."""
    merits = {seat: (seat not in resigned, score) for seat, score in scores.items()}
    return by_seat(lambda seat: 1 + sum(merit > merits[seat] for merit in merits.values()))


def winners_of(scores: Mapping[Seat, int], resigned: Collection[Seat] = ()) -> tuple[Seat, ...]:
    """Return the highest scorers among the seats that have not resigned. A tie shares the win."""
    running = [(seat, score) for seat, score in scores.items() if seat not in resigned]
    best = max([score for _, score in running])
    return tuple([seat for seat, score in running if score == best])
