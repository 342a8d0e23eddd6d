"""Oracles for what is hidden, and rounds with very many exchanges."""

import random
from itertools import combinations

import attrs
from support import A, each

import threetwofive as ttf
from threetwofive import Seat


def check_sample(view, seed):
    sample = ttf.sample_state(view, seed=seed)
    again = ttf.view_for(sample, view.seat)
    for name in {one.name for one in attrs.fields(ttf.View) if one.eq} - {"revision", "last_trick"}:
        assert getattr(again, name) == getattr(view, name)
    assert ttf.replay(ttf.rewind(sample, 0), sample.history) == sample
    return sample


def hands(state):
    return tuple(map(state.hand_of, Seat))


def consistent_deals(state, seat):
    """List the hands that fit, by trying each on the engine."""
    plays = state.history[2:]
    unknown = [holder for holder in Seat if holder is not seat]

    def share(pool, holders):
        if not holders:
            yield {}
            return
        for hand in combinations(pool, len(state.hand_of(holders[0]))):
            for rest in share([one for one in pool if one not in hand], holders[1:]):
                yield {holders[0]: hand} | rest

    for guess in share([one for holder in unknown for one in state.hand_of(holder)], unknown):
        deal = {
            s: [*guess.get(s, state.hand_of(s)), *(play.card for play in plays if play.seat is s)]
            for s in Seat
        }
        leader, shown = state.dealer.next, state.shown
        if not set(shown) <= set(deal[leader]):
            continue
        rest = [one for one in deal[leader] if one not in shown]
        deal[leader] = [*rest[:5], *shown, *rest[5:]]
        try:
            yield hands(ttf.replay(ttf.rewind(state, 0), [ttf.Deal(deal), *state.history[1:]]))
        except ttf.IllegalActionError:
            continue


def compounded(rounds, tricks=(10, 0, 0), *, seed=0, tricks_played=5, **rules):
    """Return a round in which debts that grew for so many rounds were at last paid in cards."""
    rules = ttf.Rules(
        rounds=rounds + 1,
        pulling=ttf.PullRule.DEBTOR_CHOOSES,
        trump_call=ttf.TrumpCall.FIRST_FIVE_OR_HIGHEST,
        **rules,
    )
    sheet, debts, dealer = [], (), A
    for _ in range(rounds):
        contracts = ttf.contracts_for(dealer, rules=rules)
        for debt in debts:
            contracts = ttf.settle_in_tricks(contracts, debt)
        sheet.append(ttf.score_round(dealer, each(*tricks), contracts=contracts, rules=rules))
        debts, dealer = ttf.debts_after(sheet[-1], rules=rules), dealer.next
    state, rng = ttf.advance(ttf.resume(rules, sheet), seed=seed), random.Random(seed)
    state = ttf.apply(state, ttf.DeclineTrump(state.turn))
    while state.debts or len(state.completed_tricks) < tricks_played:
        moves = ttf.legal_moves(state)
        move = moves[0] if isinstance(moves[0], ttf.Settle) else rng.choice(moves)
        state = ttf.advance(ttf.apply(state, move), seed=seed)
    return state
