"""Instructions for a table with real cards: what to do before a round's first trick."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce

from .._laws.pulling import debts_after, may_settle, may_waive, settle_in_tricks
from .._laws.scoring import contracts_for
from .._laws.trump import first_packet, may_decline, trump_comes_first
from .._model.actions import DeclineTrump
from .._model.debts import Debt
from .._model.rules import Rules
from .._model.view import View
from ._catalogues import _, _n
from ._moves import cost_in_cards, cost_in_tricks, effect, pulling
from ._prompts import giving_rule
from ._standings import owing, paying, tricks_needed
from ._voice import Voice, paragraph


def briefing(voice: Voice, view: View, paid_in_tricks: Sequence[Debt] | None) -> Iterator[str]:
    """Yield a line for each step from the deal to the first trick of the view's round."""
    rules = view.rules
    has_debts = view.results and not view.is_over
    debts = debts_after(view.results[-1], rules=rules) if has_debts else ()
    paid = paid_in_tricks or ()
    if paid and not may_settle(rules):
        raise ValueError("paid_in_tricks needs the house rule PullRule.DEBTOR_CHOOSES")
    if not Counter(paid) <= Counter(debts):
        raise ValueError("paid_in_tricks must list this round's debts, whole and once each")
    if view.is_over:
        return
    yield voice.of(
        view.dealer,
        _n("Round {number}: deal {count} card each.", "Round {number}: deal {count} cards each."),
        _n(
            "Round {number}: {name} is to deal {count} card each.",
            "Round {number}: {name} is to deal {count} cards each.",
        ),
        number=view.round_number,
        count=first_packet(rules),
    )
    if trump_comes_first(rules):
        yield _naming(voice, view)
        yield voice.say(_("Then deal the other five cards each."))
    is_undecided = bool(debts) and may_settle(rules) and paid_in_tricks is None
    yield from _choices(voice, debts) if is_undecided else _payments(voice, debts, paid, rules)
    if len(paid) < len(debts):
        yield giving_rule(voice, rules)
    if not trump_comes_first(rules):
        yield _naming(voice, view)
    contracts = reduce(settle_in_tricks, paid, contracts_for(view.dealer, rules=rules))
    if is_undecided:
        unpaid = _("Tricks needed, if every debt is paid in cards: {tally}.")
        yield voice.say(unpaid, tally=voice.per_seat(contracts))
    else:
        yield tricks_needed(voice, contracts)


def _naming(voice: Voice, view: View) -> str:
    if trump_comes_first(view.rules):
        yours = _("You name trump from those five cards, and will lead the first trick.")
        theirs = _("{name} names trump from those five cards, and will lead the first trick.")
    else:
        yours = _("You name trump, and lead the first trick.")
        theirs = _("{name} names trump, and leads the first trick.")
    naming = voice.of(view.leader, yours, theirs)
    if not may_decline(view.rules):
        return naming
    declining = voice.of(view.leader, _("Or you may decline."), _("Or {name} may decline."))
    then = voice.say(
        _("In that case: {effect}"), effect=effect(voice, DeclineTrump(view.leader), view)
    )
    return paragraph(naming, declining, then)


def _choices(voice: Voice, debts: Sequence[Debt]) -> Iterator[str]:
    for debt in debts:
        yield owing(voice, debt)
        yield voice.say(_("If it is paid in cards: {effect}"), effect=cost_in_cards(voice, debt))
        yield voice.say(_("If it is paid in tricks: {effect}"), effect=cost_in_tricks(voice, debt))


def _payments(
    voice: Voice, debts: Sequence[Debt], paid: Sequence[Debt], rules: Rules
) -> Iterator[str]:
    yield from (paying(voice, debt, in_tricks=True) for debt in debts if debt in paid)
    yield from (pulling(voice, debt) for debt in debts if debt not in paid)
    if debts and may_waive(rules):
        yield voice.say(_("Instead of pulling, a player may waive all that they are still owed."))
