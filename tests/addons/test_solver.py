import random
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import B, dealt, do, finished

import threetwofive as ttf
from threetwofive import Rules, Seat, Sevens, Suit, solver, testing


def minimax(state):
    """Solve through the public API alone, with no pruning."""
    solo, states = state.turn, {}

    def value(state):
        if state.is_over:
            return state.tricks_won[solo]
        key = (*map(state.hand_of, Seat), state.turn, state.current_trick, state.tricks_won[solo])
        states[key] = state
        return best(key)

    @cache
    def best(key):
        values = [value(ttf.apply(states[key], move)) for move in ttf.legal_moves(states[key])]
        return max(values) if states[key].turn is solo else min(values)

    return {move: value(ttf.apply(state, move)) for move in ttf.legal_moves(state)}


@pytest.mark.parametrize("sevens", Sevens)
@given(testing.deals(), st.sampled_from(Suit), st.integers(17, 29), st.integers(0, 999))
def test_endings_agree_with_plain_minimax(sevens, deal, trump, played, seed):
    state = ttf.replay(
        ttf.new_game(Rules(rounds=1, sevens=sevens)), [deal, ttf.NameTrump(B, trump)]
    )
    rng = random.Random(seed)
    for _ in range(played):
        state = ttf.apply(state, rng.choice(ttf.legal_moves(state)))
    assert list(solver.solve(state).items()) == list(minimax(state).items())


@pytest.mark.parametrize("seed", range(4, 18))
def test_five_and_six_tricks_agree_with_plain_minimax(seed):
    rules = Rules(rounds=1, sevens=list(Sevens)[seed % 3])
    state = ttf.rewind(finished(rules, seed), 2 + 14 + seed // 6)
    assert solver.solve(state) == minimax(state)


@pytest.mark.parametrize("seed", range(6))
def test_following_the_solver_takes_what_it_promised(seed):
    state = ttf.rewind(finished(Rules(rounds=1, sevens=list(Sevens)[seed % 3]), seed), 2)
    promised, rng = 0, random.Random(seed)
    while not state.is_over:
        move = rng.choice(ttf.legal_moves(state))
        if state.turn is B:
            move, value = max(solver.solve(state).items(), key=lambda item: item[1])
            assert value >= promised
            promised = value
        state = ttf.apply(state, move)
    assert state.tricks_won[B] == promised


def test_all_nine_trumps():
    deal = (
        "deal AS KS QS JS 10S 9S 8S AH KH QH / 7S 7H AC KC QC JC 10C 9C 8C 8D"
        " / JH 10H 9H 8H AD KD QD JD 10D 9D"
    )
    state = do(dealt(deal, sevens=Sevens.SPADE_HIGH), "B trump C")
    assert list(solver.solve(state).values()) == [9] * 10


def test_only_card_play_can_be_solved():
    with pytest.raises(ValueError, match="B is to name trump"):
        solver.solve(dealt())
    with pytest.raises(TypeError, match="must be a State"):
        solver.solve(ttf.view_for(do(dealt(), "B trump S"), B))
