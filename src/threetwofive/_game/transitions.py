"""Every transition of the game. Each function takes an action that is known to be legal."""

from collections.abc import Callable, Mapping
from functools import cache, reduce
from typing import Any, TypeAlias, assert_never

from attrs import fields_dict

from .._laws.pulling import may_settle, settle_in_tricks
from .._laws.seating import leader_of
from .._laws.tricks import ranking_for, tricks_won_in
from .._laws.trump import first_packet, shown_by_decline, trump_comes_first, trump_shown
from .._model.actions import (
    Action,
    Deal,
    DeclineTrump,
    Draw,
    Extend,
    GiveBack,
    NameTrump,
    Play,
    Pull,
    Resign,
    Settle,
    Stop,
    Tally,
    Waive,
)
from .._model.cards import Card, Suit
from .._model.cardsets import NO_CARDS, CardSet, card_set, single
from .._model.debts import Debt, Exchange
from .._model.outcomes import Trick
from .._model.phases import Dealing, Drawing, Finished, GivingBack, NamingTrump, Pulling, Settling
from .._model.seats import FOLLOWER, SEATS, Seat
from .rounds import Pause, Round, extended, round_after, stopped
from .state import State

# The hands of A, B and C. Indexing a list is several times as quick as hashing a seat.
_Hands: TypeAlias = list[CardSet]


def _mutable_twin(frozen: type) -> Callable[[], Any]:
    """Return a mutable subclass. Fill an instance in, and then set its `__class__` to `frozen`."""
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type("Twin", (frozen,), {"__slots__": (), **plain})


# A frozen class's `__init__` makes a call for each field. For either of these two, that would add
# over half to the time that a card takes to play.
_MutableState, _MutableTrick = _mutable_twin(State), _mutable_twin(Trick)
# Few of these phases can occur, and checking one's fields takes longer than looking it up.
_pulling, _drawing = cache(Pulling), cache(Drawing)
_giving_back, _naming_trump = cache(GivingBack), cache(NamingTrump)


def _state(
    previous: State | None,
    action: Action | None,
    round_: Round,
    hands: _Hands | None = None,
    tricks: tuple[Trick, ...] = (),
) -> State:
    """Return a state with no card on the table. Without `hands`, nobody holds a card or moves."""
    new = _MutableState()
    new._previous, new._action, new._round = previous, action, round_
    new._first = new._second = new._third = new._playable = NO_CARDS
    new._table, new._tricks = (), tricks
    new.revision, new.turn = previous.revision + 1 if previous else 0, None
    if hands:
        new.turn = turn = _turn(round_)
        place = turn._place if turn else 0
        new._first, new._second, new._third = hands[place], hands[place - 2], hands[place - 1]
        if round_.pause is None:
            new._playable = new._first
    new.__class__ = State
    return new  # type: ignore[no-any-return]


def start(round_: Round) -> State:
    """Return a state with no history."""
    return _state(None, None, round_)


def after_play(state: State, play: Play) -> State:
    """Return the state after a card is played."""
    # This is the hot path, where a call costs a twentieth of the whole. So following suit and
    # winning a trick are written out here. `test_card_play_keeps_the_laws` checks it.
    round_, table, tricks = state._round, state._table, state._tricks
    card = play.card._bit
    first, second, third = state._second, state._third, state._first ^ card
    if len(table) < 2:
        table += (play,)
        turn = FOLLOWER[play.seat._place]
        playable = first & round_.ranking.followers_at[table[0].card._place] or first
    else:
        lead, reply = table
        beaters = round_.ranking.beaters_at
        best = reply if reply.card._bit & beaters[lead.card._place] else lead
        if card & beaters[best.card._place]:
            best = play
            first, second, third = third, first, second
        elif best is reply:
            first, second, third = second, third, first
        table, turn, playable = (), best.seat, first
        trick = _MutableTrick()
        trick.plays, trick.winner, trick.__class__ = (lead, reply, play), turn, Trick
        tricks += (trick,)
        if not first:
            return _after_last_trick(state, play, tricks)
    new = _MutableState()
    new._previous, new._action, new._round = state, play, round_
    new._first, new._second, new._third = first, second, third
    new._playable, new._table, new._tricks = playable, table, tricks
    new.revision, new.turn, new.__class__ = state.revision + 1, turn, State
    return new  # type: ignore[no-any-return]


def _after_last_trick(state: State, play: Play, tricks: tuple[Trick, ...]) -> State:
    """Return the next round, not yet dealt, or the end of the game, which keeps its tricks."""
    round_ = round_after(state._round, tricks_won_in(tricks), tricks[-1])
    kept = tricks if isinstance(round_.pause, Finished) else ()
    return _state(state, play, round_, tricks=kept)


def after(state: State, action: Action) -> State:
    """Return the state after any action."""
    round_ = state._round
    hands = [*map(state._hand, SEATS)]
    match action:
        case Play():
            return after_play(state, action)
        case Deal(dealt):
            round_ = _move_on(round_.but(dealt=dealt))
            hands = _picked_up(hands, dealt, slice(first_packet(round_.rules)))
        case NameTrump(suit=suit):
            round_, hands = _make_trump(round_, hands, suit, ())
        case DeclineTrump(leader):
            shown = shown_by_decline(round_.dealt[leader], round_.rules)
            round_, hands = _make_trump(round_, hands, trump_shown(shown), shown)
        case Settle(in_tricks=in_tricks):
            round_ = _move_on(_settle(round_, in_tricks=in_tricks))
        case Waive(creditor):
            debts = tuple(debt for debt in round_.debts if debt.creditor is not creditor)
            round_ = _move_on(round_.but(debts=debts))
        case Pull(creditor, debtor, position):
            round_ = round_.but(pause=_drawing(creditor, debtor, position))
        case Draw(card):
            round_, hands = _draw(round_, hands, card)
        case GiveBack(card=card):
            round_, hands = _give_back(round_, hands, card)
        case Resign(seat):
            return _after_resigning(state, action, seat)
        case Stop():
            return _state(state, action, stopped(round_))
        case Extend(rounds):
            return _state(state, action, extended(round_, rounds))
        case Tally(tricks_won, paid_in_tricks=paid):
            round_ = round_.but(contracts=reduce(settle_in_tricks, paid, round_.contracts))
            return _state(state, action, round_after(round_, tricks_won, None))
        case _:
            assert_never(action)
    return _state(state, action, round_, hands)


def _after_resigning(state: State, action: Action, seat: Seat) -> State:
    """Return the same position with one more seat resigned, or the end if that makes two."""
    resigned = tuple(one for one in SEATS if one is seat or one in state.resigned)
    round_ = state._round.but(resigned=resigned)
    if len(resigned) > 1:
        return _state(state, action, stopped(round_))
    new = _MutableState()
    for name in fields_dict(State):
        setattr(new, name, getattr(state, name))
    new._previous, new._action, new._round = state, action, round_
    new.revision, new.__class__ = state.revision + 1, State
    return new  # type: ignore[no-any-return]


def _move_on(copy: Round) -> Round:
    """Give a fresh copy of a round, which no state holds yet, its next phase."""
    copy.pause = _next_pause(copy)
    return copy


def _next_pause(round_: Round) -> Pause | None:
    """Return the first thing that the round still needs before its first lead, if anything."""
    rules, debts, trump = round_.rules, round_.debts, round_.trump
    debts_are_due = debts and (trump or not trump_comes_first(rules))
    # Debts settled in cards stay at the front of `debts` until all are settled.
    if debts_are_due and may_settle(rules) and round_.settled < len(debts):
        return Settling(debts[round_.settled])
    if debts_are_due:
        return _pulling(debts[0].creditor)
    return _naming_trump(leader_of(round_.dealer)) if trump is None else None


def _turn(round_: Round) -> Seat | None:
    """Return who is to move, up to the first lead."""
    match pause := round_.pause:
        case None | NamingTrump():
            return leader_of(round_.dealer)
        case Pulling() | GivingBack():
            return pause.creditor
        case Settling():
            return pause.debt.debtor
        case Dealing() | Drawing() | Finished():
            return None
        case _:
            assert_never(pause)


def _picked_up(hands: _Hands, dealt: Mapping[Seat, tuple[Card, ...]], packet: slice) -> _Hands:
    return [hands[seat._place] | card_set(cards[packet]) for seat, cards in dealt.items()]


def _make_trump(
    round_: Round, hands: _Hands, trump: Suit, shown: tuple[Card, ...]
) -> tuple[Round, _Hands]:
    ranking = ranking_for(trump, round_.rules.sevens)
    hands = _picked_up(hands, round_.dealt, slice(first_packet(round_.rules), None))
    return _move_on(round_.but(trump=trump, ranking=ranking, shown=shown)), hands


def _settle(round_: Round, *, in_tricks: bool) -> Round:
    if not in_tricks:
        return round_.but(settled=round_.settled + 1)
    paid = round_.debts[round_.settled]
    debts = tuple(debt for debt in round_.debts if debt is not paid)
    return round_.but(debts=debts, contracts=settle_in_tricks(round_.contracts, paid))


def _draw(round_: Round, hands: _Hands, card: Card) -> tuple[Round, _Hands]:
    assert isinstance(round_.pause, Drawing)
    creditor, debtor = round_.pause.creditor, round_.pause.debtor
    round_ = round_.but(drawn=card, pause=_giving_back(creditor, debtor))
    return round_, _handed_over(hands, card, debtor, creditor)


def _give_back(round_: Round, hands: _Hands, card: Card) -> tuple[Round, _Hands]:
    assert isinstance(round_.pause, GivingBack)
    creditor, debtor = round_.pause.creditor, round_.pause.debtor
    exchange = Exchange(creditor=creditor, debtor=debtor, drawn=round_.drawn, given=card)
    debts = []
    for debt in round_.debts:
        if (debt.creditor, debt.debtor) != (creditor, debtor):
            debts.append(debt)
        elif debt.count > 1:
            debts.append(Debt(creditor=creditor, debtor=debtor, count=debt.count - 1))
    round_ = round_.but(
        drawn=None,
        exchanged=round_.exchanged + 1,
        exchange_chain=(exchange, round_.exchange_chain),
        debts=tuple(debts),
    )
    return _move_on(round_), _handed_over(hands, card, creditor, debtor)


def _handed_over(hands: _Hands, card: Card, giver: Seat, taker: Seat) -> _Hands:
    hands = hands.copy()
    hands[giver._place] ^= single(card)
    hands[taker._place] ^= single(card)
    return hands
