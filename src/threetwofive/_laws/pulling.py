"""Debts, settling them, and giving a card back."""

from collections.abc import Iterable, Mapping
from typing import SupportsIndex

from .._model.cards import HAND_SIZE, Card, distinct
from .._model.cardsets import CardSet, card_set, cards_in, single, suits_with
from .._model.checks import counts, instance, instances
from .._model.debts import Debt
from .._model.outcomes import RoundResult, total_ten
from .._model.rules import GiveBackRule, PullOrder, PullRule, Rules
from .._model.seats import Seat, by_seat, order_from
from .seating import leader_of, next_dealer

_MUST_KEEP = {GiveBackRule.KEEP_TWO: 2, GiveBackRule.KEEP_ONE: 1}


def debts_after(result: RoundResult, *, rules: Rules = Rules()) -> tuple[Debt, ...]:
    """Return who owes whom in the next round, in the order in which the debts come up.

    There is one pull for each trick of difference. This does not check that the game goes on.

    Args:
        result: The round just played.
        rules: The game's rules.

    >>> import threetwofive as ttf
    >>> A, B, C = ttf.Seat
    >>> result = ttf.score_round(A, {A: 4, B: 4, C: 2})
    >>> for debt in ttf.debts_after(result):
    ...     print(debt)
    Debt(creditor=Seat.A, debtor=Seat.B, count=1)
    Debt(creditor=Seat.A, debtor=Seat.C, count=1)
    """
    instance(result, RoundResult, "result")
    if instance(rules, Rules, "rules").pulling is PullRule.NONE:
        return ()
    over = {seat: won - result.contracts[seat] for seat, won in result.tricks_won.items()}
    creditors = [*order_from(leader_of(next_dealer(result.dealer)))]
    if rules.pull_order is PullOrder.LARGEST_FIRST:
        creditors.sort(key=lambda seat: -over[seat])
    # The differences add up to zero, so there is only one creditor or only one debtor. Each debt
    # is then the smaller of the two differences.
    return tuple(
        Debt(creditor=creditor, debtor=debtor, count=min(over[creditor], -over[debtor]))
        for creditor in creditors
        for debtor in order_from(creditor.next)
        if over[creditor] > 0 > over[debtor]
    )


def settle_in_tricks(contracts: Mapping[Seat, SupportsIndex], debt: Debt) -> Mapping[Seat, int]:
    """Return the contracts after a debt is settled in tricks, under `PullRule.DEBTOR_CHOOSES`.

    Args:
        contracts: The round's contracts so far.
        debt: The debt. Its debtor needs that many more tricks, and its creditor that many fewer.

    Raises:
        ValueError: Unless the contracts add up to ten.

    >>> import threetwofive as ttf
    >>> A, B, C = ttf.Seat
    >>> ttf.settle_in_tricks(ttf.contracts_for(A), ttf.Debt(creditor=A, debtor=C, count=3))
    {Seat.A: -1, Seat.B: 5, Seat.C: 6}
    """
    changed = dict(counts(contracts, "contracts"))
    total_ten(changed, "contracts")
    instance(debt, Debt, "debt")
    changed[debt.debtor] += debt.count
    changed[debt.creditor] -= debt.count
    return by_seat(changed.__getitem__)


def may_waive(rules: Rules) -> bool:
    """Say whether a creditor may give up their pulls."""
    return rules.pulling is PullRule.OPTIONAL


def may_settle(rules: Rules) -> bool:
    """Say whether a debtor chooses between cards and tricks."""
    return rules.pulling is PullRule.DEBTOR_CHOOSES


def may_return_drawn(rules: Rules) -> bool:
    """Say whether the card just drawn may go straight back."""
    return rules.give_back is GiveBackRule.ANY


def must_keep(rules: Rules) -> int:
    """Return how many cards of the printed suit given back must stay behind."""
    return _MUST_KEEP.get(rules.give_back, 0)


def returnable_set(hand: CardSet, drawn: CardSet, rules: Rules) -> CardSet:
    """Return the cards that may go back. A suit is counted among all eleven cards."""
    allowed = hand & suits_with(hand, at_least=must_keep(rules) + 1)
    return allowed if may_return_drawn(rules) else allowed & ~drawn


def returnable(hand: Iterable[Card], drawn: Card, *, rules: Rules = Rules()) -> tuple[Card, ...]:
    """Return the cards that a creditor may give back, in deck order.

    Args:
        hand: All eleven of the creditor's cards.
        drawn: The one just drawn.
        rules: The game's rules.

    Raises:
        ValueError: Unless `hand` is eleven different cards, `drawn` among them.

    >>> import threetwofive as ttf
    >>> hand = map(ttf.Card.parse, "AS KS 9S AH KH AD KD QD 8D AC KC".split())
    >>> print(*ttf.returnable(hand, ttf.Card.parse("AS")))
    KS 9S AD KD QD 8D
    """
    cards = distinct(instances(hand, Card, "hand"), "the hand")
    instance(drawn, Card, "drawn")
    instance(rules, Rules, "rules")
    if len(cards) != HAND_SIZE + 1 or drawn not in cards:
        raise ValueError("hand must hold eleven cards, the drawn one among them")
    return cards_in(returnable_set(card_set(cards), single(drawn), rules))
