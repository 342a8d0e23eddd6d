import gc
import random
import tracemalloc
from functools import cache

import pytest
from claim_oracles import first_round_of_play
from hypothesis import given
from hypothesis import strategies as st
from support import B, dealt, do, finished

import threetwofive as ttf
from threetwofive import DECK, Rules, Seat, Sevens, Suit, solver, testing
from threetwofive._laws.tricks import ranking_for
from threetwofive._model.cardsets import card_set, singles_in
from threetwofive.solver._holdings import HoldingCache
from threetwofive.solver._search import Search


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


@pytest.mark.slow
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


@pytest.mark.slow
@given(testing.rules(), st.integers(0, 999))
def test_guaranteed_is_the_best_of_solve(rules, seed):
    for state in first_round_of_play(rules, seed):
        assert solver.guaranteed(state, state.turn) == max(solver.solve(state).values())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4, 18))
def test_five_and_six_tricks_agree_with_plain_minimax(seed):
    rules = Rules(rounds=1, sevens=list(Sevens)[seed % 3])
    state = ttf.rewind(finished(rules, seed), 2 + 14 + seed // 6)
    assert solver.solve(state) == minimax(state)


def alpha_beta(hands, ranking):
    """Count the first hand's tricks when seat 0, 1 or 2 leads, with no shortcut but cut-offs."""

    @cache
    def is_sure(live, leader, need):
        if not 0 < need <= live.bit_count() // 3:
            return need <= 0
        return play(live, leader, need, 0, 0, leader)

    def play(live, seat, need, led, best, winner):
        hand = live & hands[seat]
        for card in singles_in(hand & led or hand):
            top, ahead = (
                (best, winner) if led and not card & ranking.beaters[best] else (card, seat)
            )
            if live.bit_count() % 3 == 1:
                answer = is_sure(live ^ card, ahead, need - (ahead == 0))
            else:
                suit = led or ranking.followers[card]
                answer = play(live ^ card, (seat + 1) % 3, need, suit, top, ahead)
            if answer is (seat == 0):
                break
        return answer

    def tricks(leader):
        return next(n for n in range(11) if not is_sure(sum(hands), leader, n + 1))

    return tricks


@pytest.mark.parametrize(
    ("tricks", "count"),
    [
        (3, 400),
        pytest.param(4, 400, marks=pytest.mark.slow),
        pytest.param(5, 300, marks=pytest.mark.slow),
        pytest.param(6, 60, marks=pytest.mark.slow),
    ],
)
def test_the_shortcuts_change_no_answer(tricks, count):
    for seed in range(count):
        rng = random.Random(seed)
        deck = rng.sample(DECK[: rng.choice([23, 30])], 3 * tricks)
        hands = {seat: deck[place::3] for place, seat in enumerate(Seat)}
        trump, rules = rng.choice(list(Suit)), Rules(sevens=rng.choice(list(Sevens)))
        expected = alpha_beta([*map(card_set, hands.values())], ranking_for(trump, rules.sevens))
        for place, leader in enumerate(Seat):
            ending = solver.Ending(hands, trump=trump, leader=leader, rules=rules)
            assert solver.guaranteed(ending, Seat.A) == expected(place), ending


def ask(suits, leader, need):
    """Ask a fresh search about four suits, trumps first, each a list of owners from the top."""
    holdings = [
        HoldingCache(index, {1 << (39 - 10 * index - n): owner for n, owner in enumerate(owners)})
        for index, owners in enumerate(suits)
    ]
    live = sum(one.suit for one in holdings)
    is_sure, mattered = Search(holdings).from_lead(live, leader, need, live.bit_count() // 3)
    return is_sure, [(mattered & one.suit).bit_count() for one in holdings]


@pytest.mark.parametrize("tricks", [2, 3, 4, 5])
def test_an_answer_holds_however_the_cards_that_did_not_matter_lie(tricks):
    # The last seed is one of the few on which only part of a run would otherwise matter.
    for seed in [*range(200), 1029]:
        rng, suits = random.Random(seed), [[], [], [], []]
        for owner, place in zip([0, 1, 2] * tricks, rng.sample(range(28), 3 * tricks), strict=True):
            suits[place % 4].insert(rng.randrange(4), owner)
        question = rng.randrange(3), rng.randint(1, tricks // 2 + 1)
        is_sure, depths = ask(suits, *question)
        for _ in range(3):
            shuffled = [
                owners[:depth] + rng.sample(owners[depth:], len(owners) - depth)
                for owners, depth in zip(suits, depths, strict=True)
            ]
            assert ask(shuffled, *question)[0] is is_sure, (suits, shuffled, question)


def opening(seed):
    state = ttf.advance(ttf.new_game(), seed=seed)
    return ttf.apply(state, ttf.legal_moves(state)[seed % 4])


def test_whole_deals_get_the_answers_of_the_first_release():
    # Release 1.0 gave these, by a search that knew nothing of ranks that matter.
    expected = """
        3333332223 0000000000 0000000000 6566656666 3333333333 5552666633 4422334333 2222222122
        6555445333 2222222222 1112222212 0000000000 1111111011 3322333333 4443444443 5545555455
        3333333233 4333444333 4444433333 4444444444 7766776666 0000000000 5555655555 6666666666
        2221111222 7774777677 4444444333 1000000000 1110001111 3312233322 0000001000 5444554455
        0111111111 1110111211 6666665544 5554544444 0000000000 6666665566 0000000000 1110111111
    """
    found = ["".join(map(str, solver.solve(opening(seed)).values())) for seed in range(40)]
    assert found == expected.split()


@pytest.mark.slow
def test_solving_keeps_no_memory():
    states = [ttf.rewind(finished(Rules(rounds=1), seed), 8) for seed in range(20)]
    for state in states:
        ranking_for(state.trump, state.rules.sevens)
    tracemalloc.start()
    try:
        for state in states:
            solver.solve(state)
        gc.collect()
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 20_000 < peak < 2_000_000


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
