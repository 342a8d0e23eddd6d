from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import A, B, C, card, dealt, do, finished, second_round, tour

import threetwofive as ttf
from threetwofive import PullRule, Rules, Scoring, Sevens, arena, bots, solver, testing
from threetwofive.bots._search import Options

# C has no hearts, and every diamond but the eight.
SIX_DIAMONDS = (
    "deal AH KH QH JH 8D 9S 8S 7S 9C 8C"
    " / 10H 9H 8H 7H QS JS 10S QC JC 10C"
    " / AD KD QD JD 10D 9D AS KS AC KC"
)


def ranked(state, **options):
    view = ttf.view_for(state, state.turn)
    figures = bots.hint(view, **options)
    assert bots.SearchBot(**{"seed": 0} | options)(view) == next(iter(figures))
    return {str(move).split()[-1]: points for move, points in figures.items()}


@given(testing.views(to_move=True))
def test_hint_ranks_every_legal_move_and_search_bot_takes_the_first(view):
    figures = bots.hint(view, seed=5, samples=3)
    assert sorted(map(str, figures)) == sorted(map(str, ttf.legal_moves(view)))
    assert list(figures.values()) == sorted(figures.values(), reverse=True)
    assert bots.SearchBot(seed=5, samples=3)(view) == next(iter(figures))


def test_search_bot_skips_only_moves_that_a_hint_never_ranks_first():
    for state in tour(seeds=[3]):
        if state.turn:
            ranked(state, samples=1)


@pytest.mark.parametrize("seed", range(5))
def test_a_queen_is_not_thrown_under_an_ace(seed):
    state = do(ttf.advance(ttf.new_game(), seed=1), "B trump D", "B play 9C", "C play QC")
    state = do(state, "A play 8D", "A play AS", "B play 8S")
    assert list(ranked(state, seed=seed)) == ["7S", "QS"]


@pytest.mark.parametrize("seed", range(5))
def test_the_discard_from_a_solid_suit_is_its_lowest_card(seed):
    figures = ranked(do(dealt(SIX_DIAMONDS), "B trump H", "B play 7H"), seed=seed)
    assert [name for name in figures if "D" in name] == ["9D", "10D", "JD", "QD", "KD", "AD"]
    assert next(iter(figures)) in {"9D", "KS", "KC"}


def test_among_equal_figures_the_rule_of_thumb_comes_first():
    # A wins every trick whatever is led. A good player draws trumps.
    state = do(second_round((2, 5, 3)), "C trump S", "C play 8C", "A play KC", "B play 10C")
    order = [str(move.card) for move in Options(ttf.view_for(state, A)).stand_ins]
    assert order == ["QS", "KS", "AS", "QD", "KH", "KD", "AC", "AH", "AD"]


def test_a_high_seven_is_not_given_back_as_a_low_card():
    state = do(second_round((1, 5, 4), sevens=Sevens.SPADE_HIGH), "C pull A 0", "draw AD")
    options = Options(ttf.view_for(state, C))
    thriftier = {str(move.card): str(lower.card) for move, lower in options.thriftier.items()}
    assert thriftier == {"9S": "8S", "9H": "8H", "9D": "8D"}
    assert {str(move.card) for move in list(options.stand_ins)[-2:]} == {"7S", "7H"}


def test_every_place_in_a_fan_is_searched_once():
    view = ttf.view_for(second_round((4, 4, 2)), A)
    assert set(Options(view).stand_ins.values()) == {ttf.Pull(A, B), ttf.Pull(A, C)}


@pytest.mark.parametrize("seed", range(6))
def test_plays_searched_as_one_are_worth_the_same(seed):
    game = finished(Rules(rounds=1, sevens=list(Sevens)[seed % 3]), seed)
    for state in (ttf.rewind(game, revision) for revision in range(5, 32)):
        values = solver.solve(state)
        for move, same in Options(ttf.view_for(state, state.turn)).stand_ins.items():
            assert values[move] == values[same]


@given(testing.states(phase=ttf.phases.Finished), st.integers(1, 3))
def test_a_hint_for_the_last_card_is_the_rounds_points(over, back):
    state = ttf.rewind(over, over.revision - back)
    [expected] = ranked(state, samples=1).values()
    points = over.results[-1].points[state.turn]
    assert expected == points if back == 1 else abs(expected - points) <= 1


@pytest.mark.parametrize("scoring", Scoring)
def test_a_hint_counts_tricks_paid(scoring):
    figures = ranked(second_round((7, 0, 3), pulling=PullRule.DEBTOR_CHOOSES, scoring=scoring))
    assert figures["cards"] > figures["tricks"] + 2


def test_a_hint_counts_from_the_contract_in_force():
    def figure(rule):
        state = dealt(scoring=Scoring.OVER_CONTRACT, contracts=rule)
        return ranked(do(state, "B trump S", "B play 10H"))["7H"]

    assert figure(ttf.ContractRule.DEALER_THREE) == figure(ttf.ContractRule.DEALER_TWO) + 1


def test_search_sees_a_hand_that_takes_everything():
    state = do(second_round((2, 5, 3)), "C trump S", "C play 8C")
    assert bots.hint(ttf.view_for(state, A))[ttf.Play(A, card("AC"))] > 8


@pytest.mark.slow
def test_a_hints_points_come_true_on_average():
    errors = []
    for seed in range(60):
        game = arena.play(
            dict.fromkeys(ttf.Seat, bots.HeuristicBot()), rules=Rules(rounds=1), seed=seed
        )
        for revision in (1, 3, 7, 14):
            state, move = ttf.rewind(game, revision), game.history[revision]
            figures = bots.hint(ttf.view_for(state, move.seat), samples=8)
            errors.append(figures[move] - game.scores[move.seat])
    assert abs(fmean(errors)) < 0.2
    assert fmean(map(abs, errors)) < 0.9


@pytest.mark.slow
def test_search_bot_beats_the_rules_of_thumb():
    # Par is 3.33, which is also what a search that tells no moves apart would take.
    result = arena.compare(
        bots.SearchBot(seed=0, samples=32), bots.HeuristicBot(), games=25, seed=1
    )
    assert result.tricks_per_round > 3.55
