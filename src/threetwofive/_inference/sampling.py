"""Sampling a legal state for a view, and checking that a view has one."""

from collections.abc import Iterator
from random import Random
from typing import SupportsIndex, assert_never

import attrs

from .._game.engine import apply, replay
from .._game.shuffle import derive, seed_or_entropy
from .._game.starting import begin
from .._game.state import State
from .._game.views import view_for
from .._laws.scoring import contracts_for, was_cut_short
from .._laws.seating import leader_of
from .._laws.trump import SHOWN_PLACES
from .._model.actions import (
    Action,
    Deal,
    DeclineTrump,
    Draw,
    GiveBack,
    NameTrump,
    Pull,
    Resign,
    Settle,
    Stop,
    Tally,
    Waive,
)
from .._model.cards import Card
from .._model.cardsets import card_set, cards_in
from .._model.checks import instance
from .._model.debts import Debt, Exchange
from .._model.illegal_actions import IllegalActionError
from .._model.seats import PLACE, SEATS, Seat
from .._model.view import View, is_vouched_for, plays_by_trick, vouch_for
from ..phases import Dealing, Drawing, Finished, GivingBack, NamingTrump, Playing, Pulling, Settling
from .backtracking import trace_round
from .evidence import Hands, evidence_in, impossible


def sample_state(view: View, /, *, seed: SupportsIndex | None = None) -> State:
    """Return a legal state that `view` could have come from, by guessing the hidden cards.

    The guess respects shown voids, shown cards, cards seen in exchanges, and what a give-back
    proves about the giver's suit. In a round without exchanges, every such deal is equally likely.

    The state starts from the view's score sheet, so its own view may differ from the given one
    in `revision` and `last_trick`, but in nothing else.

    Args:
        view: What a seat or a spectator knows.
        seed: Give one to get the same guess each time, or leave it out for a random one.

    Raises:
        ValueError: If no game could produce the view, or the seed is out of range.

    >>> import threetwofive as ttf
    >>> view = ttf.view_for(ttf.advance(ttf.new_game(), seed=7), ttf.Seat.A)
    >>> guess = ttf.sample_state(view, seed=1)
    >>> print(*guess.hand_of(ttf.Seat.A))
    AS QS QH AD JD 9D 8D AC QC 10C
    >>> print(*guess.hand_of(ttf.Seat.B))
    9S 8S AH KH 8H 7H KD 10D KC JC
    """
    instance(view, View, "view")
    rng = sampling_rng(seed)
    # A sheet alone cannot give the last round's tricks, or a resignation before the end.
    redo_last = (
        view.is_over and not was_cut_short(view) and (view.completed_tricks or view.resigned)
    )
    try:
        state = begin(view.rules, view.dealer, view.results[:-1] if redo_last else view.results)
    except ValueError as error:
        raise impossible(str(error)) from None
    try:
        state = _catch_up(replay(state, map(Resign, view.resigned)), view, rng)
    except IllegalActionError as refusal:
        raise impossible(f"it needs an illegal action ({refusal.reason.value})") from None
    _check_same(view, view_for(state, view.seat))
    return state


def check_possible(view: View) -> View:
    """Return `view`, or raise `ValueError` if no game could produce it.

    A view from `view_for` passes at once. Any other is rebuilt through the engine, the first time.
    """
    if not is_vouched_for(instance(view, View, "view")):
        sample_state(view, seed=0)
        vouch_for(view)
    return view


def sampling_rng(seed: SupportsIndex | None) -> Random:
    """Return the random generator for a user's seed."""
    return Random(derive("sample", seed_or_entropy(seed)))


def _catch_up(state: State, view: View, rng: Random) -> State:
    """Take a state from the start of the view's round to the view."""
    if state.is_over or isinstance(view.phase, Dealing):
        return state
    if was_cut_short(view):
        return apply(state, Stop())
    if view.is_over and view.results and not view.completed_tricks:
        paid = [debt for debt in state.debts if _was_paid_in_tricks(debt, state, view)]
        return apply(state, Tally(view.results[-1].tricks_won, paid_in_tricks=paid))
    return _play_round(state, view, rng)


def _was_paid_in_tricks(debt: Debt, state: State, view: View) -> bool:
    # One of the two seats has no other debt, so only this one can move both contracts.
    usual, now = contracts_for(state.dealer, rules=view.rules), view.contracts
    return now[debt.debtor] > usual[debt.debtor] and now[debt.creditor] < usual[debt.creditor]


def _play_round(state: State, view: View, rng: Random) -> State:
    _check_exchanges_were_owed(state, view)
    _check_shown(view)
    trace = trace_round(evidence_in(view), rng)
    transferred = (cards_in(card)[0] for card in trace.transferred)
    state = apply(state, in_dealing_order(trace.dealt, view, rng))
    exchanges = iter(view.exchanges)
    to_come = next(exchanges, None)
    while action := _next_action(state, view, to_come, transferred):
        state = apply(state, action)
        if isinstance(action, GiveBack):
            to_come = next(exchanges, None)
    return replay(state, (play for plays in plays_by_trick(view) for play in plays))


def _check_exchanges_were_owed(state: State, view: View) -> None:
    """Refuse invented exchanges before searching through them."""
    owed = {(debt.creditor, debt.debtor): debt.count for debt in state.debts}
    pairs = [(exchange.creditor, exchange.debtor) for exchange in view.exchanges]
    if isinstance(view.phase, GivingBack):
        pairs.append((view.phase.creditor, view.phase.debtor))
    for pair in pairs:
        owed[pair] = owed.get(pair, 0) - 1
        if owed[pair] < 0:
            raise impossible("it has an exchange that was not owed")


def _check_shown(view: View) -> None:
    """Refuse invented cards before following them: each one triples a spectator's search."""
    places = SHOWN_PLACES.get(view.rules.trump_call, slice(0, 0))
    if view.shown and not len(view.shown) == len(set(view.shown)) == places.stop - places.start:
        raise impossible("a decline does not show these cards")


def in_dealing_order(hands: Hands, view: View, rng: Random) -> Deal:
    """Shuffle each hand into an order of dealing that fits the view."""
    dealt: dict[Seat, list[Card]] = {}
    for seat in SEATS:
        # Before trump is named, the viewer may hold only their first five.
        first = view.hand if seat is view.seat and view.trump is None else ()
        shown = view.shown if seat is leader_of(view.dealer) else ()
        hand = hands[PLACE[seat]]
        held = list(cards_in(hand & card_set(first) & ~card_set(shown)))
        rest = list(cards_in(hand & ~card_set(first + shown)))
        rng.shuffle(held)
        rng.shuffle(rest)
        dealt[seat] = held + rest
        place = SHOWN_PLACES.get(view.rules.trump_call, slice(0, 0)).start
        dealt[seat][place:place] = shown
    return Deal(dealt)


def _next_action(
    state: State, view: View, to_come: Exchange | None, transferred: Iterator[Card]
) -> Action | None:
    """Return the next action before card play, or `None` on reaching the view or the lead."""
    phase = state.phase
    if to_come is None and phase == view.phase:
        return None
    match phase:
        case NamingTrump(leader):
            if view.trump is None:
                return None
            return DeclineTrump(leader) if view.shown else NameTrump(leader, view.trump)
        case Settling(debt):
            return Settle(debt.debtor, in_tricks=_was_paid_in_tricks(debt, state, view))
        case Pulling(creditor):
            pull = to_come or view.phase
            if isinstance(pull, Drawing) and pull.creditor is creditor:
                return Pull(creditor, pull.debtor, pull.position)
            if isinstance(pull, Exchange | GivingBack) and pull.creditor is creditor:
                return Pull(creditor, pull.debtor)
            return Waive(creditor)
        case Drawing():
            return Draw(next(transferred))
        case GivingBack(creditor):
            return GiveBack(creditor, next(transferred))
        case Dealing() | Playing() | Finished():
            return None
        case _:
            assert_never(phase)


def _check_same(given: View, rebuilt: View) -> None:
    is_from_last_round = given.results and not given.completed_tricks and not given.is_over
    free = {"revision", "last_trick"} if is_from_last_round else {"revision"}
    for name in (field.name for field in attrs.fields(View) if field.eq):
        if name not in free and getattr(given, name) != getattr(rebuilt, name):
            raise impossible(f"its {name} does not fit the rest")
