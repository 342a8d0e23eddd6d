"""Every transition of the game. Each function takes an action that is known to be legal."""

from collections.abc import Mapping
from typing import assert_never

from .._laws.pulling import may_settle, settle_in_tricks
from .._laws.tricks import playable_set, ranking_for, stronger
from .._laws.trump import first_packet, shown_by_decline, trump_comes_first, trump_shown
from .._model.actions import (
    Action,
    Deal,
    DeclineTrump,
    Draw,
    GiveBack,
    NameTrump,
    Play,
    Pull,
    Settle,
    Waive,
)
from .._model.cards import Card
from .._model.cardsets import ALL_CARDS, NO_CARDS, CardSet, card_set
from .._model.construction import unchecked
from .._model.faces import Suit
from .._model.outcomes import Debt, Exchange
from .._model.seats import NEXT, Seat
from ..phases import Drawing, Finished, GivingBack, NamingTrump, Playing, Pulling, Settling
from .rounds import Round, changed, round_after
from .state import State, make_state

_debt, _exchange = unchecked(Debt), unchecked(Exchange)


def start(round_: Round) -> State:
    """Return a state with no history."""
    return make_state(None, None, round_, ALL_CARDS, NO_CARDS, None, None, 0, None)


def after_play(state: State, play: Play) -> State:
    """Return the state after a card is played."""
    round_, lead, best = state._round, state._lead, state._best
    unplayed = state._unplayed ^ play.card._bit
    turn = NEXT[play.seat]
    if lead is None or best is None:
        lead = best = play
    else:
        best = stronger(best, play, round_.ranking)
    if turn is lead.seat:
        lead, turn = None, best.seat
        playable = round_.hands[turn] & unplayed
    else:
        playable = playable_set(round_.hands[turn] & unplayed, lead.card, round_.ranking)
    new = make_state(state, play, round_, unplayed, playable, lead, best, state.revision + 1, turn)
    return new if unplayed else _scored(new)


def _scored(end: State) -> State:
    """Return what stands in for the state after the tenth trick: the next round, or the end."""
    round_ = round_after(end._round, end.tricks_won, end._trick())
    unplayed = NO_CARDS if isinstance(round_.phase, Finished) else ALL_CARDS
    return make_state(
        end._previous, end._action, round_, unplayed, NO_CARDS, None, end._best, end.revision, None
    )


def after(state: State, action: Action) -> State:
    """Return the state after any action."""
    round_ = state._round
    match action:
        case Play():
            return after_play(state, action)
        case Deal(hands):
            round_ = _move_on(_deal(round_, hands))
        case NameTrump(suit=suit):
            round_ = _move_on(_make_trump(round_, suit, ()))
        case DeclineTrump(leader):
            shown = shown_by_decline(round_.dealt[leader], round_.rules)
            round_ = _move_on(_make_trump(round_, trump_shown(shown), shown))
        case Settle(in_tricks=in_tricks):
            round_ = _move_on(_settle(round_, in_tricks=in_tricks))
        case Waive(creditor):
            debts = tuple(debt for debt in round_.debts if debt.creditor is not creditor)
            round_ = _move_on(changed(round_, debts=debts))
        case Pull(creditor, debtor, position):
            round_ = changed(round_, phase=Drawing(creditor, debtor, position))
        case Draw(card):
            round_ = _draw(round_, card)
        case GiveBack(card=card):
            round_ = _move_on(_give_back(round_, card))
        case _:
            assert_never(action)
    turn = _turn(round_)
    playable = round_.hands[turn] if turn and isinstance(round_.phase, Playing) else NO_CARDS
    return make_state(
        state, action, round_, ALL_CARDS, playable, None, None, state.revision + 1, turn
    )


def _move_on(round_: Round) -> Round:
    """Go to the first thing that the round still needs before its first lead."""
    rules, debts, trump = round_.rules, round_.debts, round_.trump
    debts_are_due = debts and (trump or not trump_comes_first(rules))
    if debts_are_due and may_settle(rules) and round_.settled < len(debts):
        return changed(round_, phase=Settling(debts[round_.settled]))
    if debts_are_due:
        return changed(round_, phase=Pulling(debts[0].creditor))
    if trump is None:
        return changed(round_, phase=NamingTrump(round_.dealer.next))
    return changed(round_, phase=Playing(trump, ()))


def _turn(round_: Round) -> Seat | None:
    match round_.phase:
        case Settling(debt):
            return debt.debtor
        case Pulling(creditor) | GivingBack(creditor):
            return creditor
        case NamingTrump() | Playing():
            return round_.dealer.next
        case _:
            return None


def _deal(round_: Round, dealt: Mapping[Seat, tuple[Card, ...]]) -> Round:
    count = first_packet(round_.rules)
    hands = {seat: card_set(cards[:count]) for seat, cards in dealt.items()}
    return changed(round_, dealt=dealt, hands=hands)


def _make_trump(round_: Round, trump: Suit, shown: tuple[Card, ...]) -> Round:
    count = first_packet(round_.rules)
    hands = {
        seat: round_.hands[seat] | card_set(cards[count:]) for seat, cards in round_.dealt.items()
    }
    ranking = ranking_for(trump, round_.rules.sevens)
    return changed(round_, trump=trump, ranking=ranking, shown=shown, hands=hands)


def _settle(round_: Round, *, in_tricks: bool) -> Round:
    if not in_tricks:
        return changed(round_, settled=round_.settled + 1)
    paid = round_.debts[round_.settled]
    debts = tuple(debt for debt in round_.debts if debt is not paid)
    return changed(round_, debts=debts, contracts=settle_in_tricks(round_.contracts, paid))


def _draw(round_: Round, card: Card) -> Round:
    assert isinstance(round_.phase, Drawing)
    creditor, debtor = round_.phase.creditor, round_.phase.debtor
    hands = _hand_over(round_.hands, card, debtor, creditor)
    return changed(round_, hands=hands, drawn=card, phase=GivingBack(creditor, debtor))


def _give_back(round_: Round, card: Card) -> Round:
    assert isinstance(round_.phase, GivingBack)
    creditor, debtor = round_.phase.creditor, round_.phase.debtor
    exchange = _exchange(creditor=creditor, debtor=debtor, drawn=round_.drawn, given=card)
    debts = []
    for debt in round_.debts:
        if (debt.creditor, debt.debtor) != (creditor, debtor):
            debts.append(debt)
        elif debt.count > 1:
            debts.append(_debt(creditor=creditor, debtor=debtor, count=debt.count - 1))
    return changed(
        round_,
        hands=_hand_over(round_.hands, card, creditor, debtor),
        drawn=None,
        exchanges=(*round_.exchanges, exchange),
        debts=tuple(debts),
    )


def _hand_over(
    hands: Mapping[Seat, CardSet], card: Card, giver: Seat, taker: Seat
) -> Mapping[Seat, CardSet]:
    return {**hands, giver: hands[giver] & ~card._bit, taker: hands[taker] | card._bit}
