"""Starting a game, afresh or from a score sheet, which is audited first."""

from collections.abc import Iterable, Mapping

from .._laws.pulling import may_settle, settle_in_tricks
from .._model.checks import instance, sequence
from .._model.outcomes import RoundResult
from .._model.phases import Finished
from .._model.rules import Rules
from .._model.seats import Seat
from .rounds import Round, first_round, reckon, round_after
from .state import State
from .transitions import start


def new_game(rules: Rules = Rules(), *, dealer: Seat = Seat.A) -> State:
    """Return a game that is waiting for its first deal.

    Args:
        rules: The rules to play by.
        dealer: The first dealer, whom `draw_for_dealer` can pick.

    >>> import threetwofive as ttf
    >>> ttf.new_game()
    <State: round 1, revision 0, Dealing>
    """
    return start(first_round(instance(rules, Rules, "rules"), instance(dealer, Seat, "dealer")))


def resume(rules: Rules, results: Iterable[RoundResult]) -> State:
    """Return a game that carries on from a score sheet, at revision 0.

    Args:
        rules: The rules to play by.
        results: The result of every round so far, at least one. `score_round` makes each.

    Raises:
        ValueError: If no game under these rules could have produced the sheet.

    >>> import threetwofive as ttf
    >>> A, B, C = ttf.Seat
    >>> state = ttf.resume(ttf.Rules(), [ttf.score_round(A, {A: 4, B: 4, C: 2})])
    >>> state.round_number, state.dealer, state.scores
    (2, Seat.B, {Seat.A: 4, Seat.B: 4, Seat.C: 2})
    """
    instance(rules, Rules, "rules")
    sheet = sequence(results, RoundResult, "results")
    if not sheet:
        raise ValueError("results must hold at least one round; use new_game to start afresh")
    round_ = first_round(rules, sheet[0].dealer)
    for number, result in enumerate(sheet, 1):
        if fault := _sheet_fault(round_, result):
            raise ValueError(f"round {number} {fault}")
        round_ = round_after(round_.but(contracts=result.contracts), result.tricks_won, None)
    return start(round_)


def _sheet_fault(round_: Round, result: RoundResult) -> str | None:
    if isinstance(round_.pause, Finished):
        return "comes after the end of the game"
    if result.dealer is not round_.dealer:
        return f"must be dealt by {round_.dealer}, not {result.dealer}"
    possible: list[Mapping[Seat, int]] = [round_.contracts]
    if may_settle(round_.rules):
        for debt in round_.debts:
            possible += [settle_in_tricks(contracts, debt) for contracts in possible]
    if result.contracts not in possible:
        return f"must have the contracts {' or '.join(map(str, possible))}, not {result.contracts}"
    scored = reckon(round_.rules, result.dealer, result.contracts, result.tricks_won).result
    if result.points != scored.points:
        return f"must have the points {scored.points}, not {result.points}"
    return None


def begin(rules: Rules, dealer: Seat, results: tuple[RoundResult, ...]) -> State:
    """Start from a score sheet if there is one, and otherwise afresh."""
    return resume(rules, results) if results else new_game(rules, dealer=dealer)
