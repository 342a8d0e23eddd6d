"""Every transition of the game. Each function takes an action that is known to be legal."""

from typing import assert_never

from .._laws.pulling import may_settle, settle_in_tricks
from .._laws.seating import leader_of
from .._laws.tricks import ranking_for, tricks_won_in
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
from .._model.cardsets import (
    ALL_CARDS,
    NO_CARDS,
    NO_HANDS,
    SHIFT,
    PackedHands,
    handed_over,
    packed,
    unpacked,
)
from .._model.construction import unchecked
from .._model.faces import Suit
from .._model.outcomes import Debt, Exchange, Trick
from .._model.seats import NEXT, Seat
from ..phases import Dealing, Drawing, Finished, GivingBack, NamingTrump, Pulling, Settling
from .rounds import Round, changed, round_after
from .state import State, make_state

_debt, _exchange, _trick = unchecked(Debt), unchecked(Exchange), unchecked(Trick)


def start(round_: Round) -> State:
    """Return a state with no history."""
    return make_state(None, None, round_, NO_HANDS, NO_CARDS, (), (), 0, None)


def after_play(state: State, play: Play) -> State:
    """Return the state after a card is played."""
    # This is the hot path, where a call costs a tenth of the whole. So `unpacked`, `playable_set`
    # and `winning_play` are written out, and `test_card_play_keeps_the_laws` holds it to them.
    round_, table, tricks = state._round, state._table, state._tricks
    card = play.card._bit
    hands = state._hands ^ card << SHIFT[play.seat]
    if len(table) < 2:
        table += (play,)
        turn = NEXT[play.seat]
        hand = hands >> SHIFT[turn] & ALL_CARDS
        playable = hand & round_.ranking.followers[table[0].card._bit] or hand
    else:
        lead, reply = table
        beaters = round_.ranking.beaters
        best = reply if reply.card._bit & beaters[lead.card._bit] else lead
        turn = play.seat if card & beaters[best.card._bit] else best.seat
        tricks += (_trick((lead, reply, play), turn),)
        if not hands:
            return _after_last_trick(state, play, tricks)
        table, playable = (), hands >> SHIFT[turn] & ALL_CARDS
    return make_state(state, play, round_, hands, playable, table, tricks, state.revision + 1, turn)


def _after_last_trick(state: State, play: Play, tricks: tuple[Trick, ...]) -> State:
    """Return the next round, not yet dealt, or the end of the game, which keeps its tricks."""
    round_ = round_after(state._round, tricks_won_in(tricks), tricks[-1])
    kept = tricks if isinstance(round_.pause, Finished) else ()
    return make_state(state, play, round_, NO_HANDS, NO_CARDS, (), kept, state.revision + 1, None)


def after(state: State, action: Action) -> State:
    """Return the state after any action."""
    round_, hands = state._round, state._hands
    match action:
        case Play():
            return after_play(state, action)
        case Deal(dealt):
            round_ = _move_on(changed(round_, dealt=dealt))
            hands = _packet(round_, slice(first_packet(round_.rules)))
        case NameTrump(suit=suit):
            round_, hands = _make_trump(round_, hands, suit, ())
        case DeclineTrump(leader):
            shown = shown_by_decline(round_.dealt[leader], round_.rules)
            round_, hands = _make_trump(round_, hands, trump_shown(shown), shown)
        case Settle(in_tricks=in_tricks):
            round_ = _move_on(_settle(round_, in_tricks=in_tricks))
        case Waive(creditor):
            debts = tuple(debt for debt in round_.debts if debt.creditor is not creditor)
            round_ = _move_on(changed(round_, debts=debts))
        case Pull(creditor, debtor, position):
            round_ = changed(round_, pause=Drawing(creditor, debtor, position))
        case Draw(card):
            round_, hands = _draw(round_, hands, card)
        case GiveBack(card=card):
            round_, hands = _give_back(round_, hands, card)
        case _:
            assert_never(action)
    turn = _turn(round_)
    playable = unpacked(hands, turn) if turn and round_.pause is None else NO_CARDS
    return make_state(state, action, round_, hands, playable, (), (), state.revision + 1, turn)


def _move_on(round_: Round) -> Round:
    """Go to the first thing that the round still needs before its first lead."""
    rules, debts, trump = round_.rules, round_.debts, round_.trump
    debts_are_due = debts and (trump or not trump_comes_first(rules))
    # Debts settled in cards stay at the front of `debts` until all are settled.
    if debts_are_due and may_settle(rules) and round_.settled < len(debts):
        return changed(round_, pause=Settling(debts[round_.settled]))
    if debts_are_due:
        return changed(round_, pause=Pulling(debts[0].creditor))
    if trump is None:
        return changed(round_, pause=NamingTrump(leader_of(round_.dealer)))
    return changed(round_, pause=None)


def _turn(round_: Round) -> Seat | None:
    """Return who is to move, up to the first lead."""
    match round_.pause:
        case Settling(debt):
            return debt.debtor
        case Pulling(creditor) | GivingBack(creditor):
            return creditor
        case NamingTrump() | None:
            return leader_of(round_.dealer)
        case Dealing() | Drawing() | Finished():
            return None
        case _:
            assert_never(round_.pause)


def _packet(round_: Round, places: slice) -> PackedHands:
    return sum([packed(seat, cards[places]) for seat, cards in round_.dealt.items()])


def _make_trump(
    round_: Round, hands: PackedHands, trump: Suit, shown: tuple[Card, ...]
) -> tuple[Round, PackedHands]:
    ranking = ranking_for(trump, round_.rules.sevens)
    face_down = _packet(round_, slice(first_packet(round_.rules), None))
    return _move_on(changed(round_, trump=trump, ranking=ranking, shown=shown)), hands | face_down


def _settle(round_: Round, *, in_tricks: bool) -> Round:
    if not in_tricks:
        return changed(round_, settled=round_.settled + 1)
    paid = round_.debts[round_.settled]
    debts = tuple(debt for debt in round_.debts if debt is not paid)
    return changed(round_, debts=debts, contracts=settle_in_tricks(round_.contracts, paid))


def _draw(round_: Round, hands: PackedHands, card: Card) -> tuple[Round, PackedHands]:
    assert isinstance(round_.pause, Drawing)
    creditor, debtor = round_.pause.creditor, round_.pause.debtor
    round_ = changed(round_, drawn=card, pause=GivingBack(creditor, debtor))
    return round_, handed_over(hands, card, debtor, creditor)


def _give_back(round_: Round, hands: PackedHands, card: Card) -> tuple[Round, PackedHands]:
    assert isinstance(round_.pause, GivingBack)
    creditor, debtor = round_.pause.creditor, round_.pause.debtor
    exchange = _exchange(creditor=creditor, debtor=debtor, drawn=round_.drawn, given=card)
    debts = []
    for debt in round_.debts:
        if (debt.creditor, debt.debtor) != (creditor, debtor):
            debts.append(debt)
        elif debt.count > 1:
            debts.append(_debt(creditor=creditor, debtor=debtor, count=debt.count - 1))
    round_ = changed(
        round_,
        drawn=None,
        exchanged=round_.exchanged + 1,
        exchange_chain=(exchange, round_.exchange_chain),
        debts=tuple(debts),
    )
    return _move_on(round_), handed_over(hands, card, creditor, debtor)
