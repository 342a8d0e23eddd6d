"""Views of games that were resigned from, stopped, extended or tallied."""

import pytest
from hidden import check_sample
from hypothesis import given
from support import A, B, C, dealt, do, each, finished, hosted_tour, second_round

import threetwofive as ttf
from threetwofive import PullRule, Seat, analysis, bots, testing, wire

BOTS = [
    bots.RandomBot(seed=0),
    bots.HeuristicBot(),
    bots.SearchBot(seed=0, samples=2),
    bots.level("easy", seed=0),
]


def sent(view, **changes):
    return wire.view_from_json(wire.to_json(view) | changes)


def check_everything(view):
    sample, known = check_sample(view, 0), analysis.knowledge(view)
    [guess] = analysis.sample_hands(view, count=1, seed=0)
    for seat, hand in guess.items():
        assert hand == sample.hand_of(seat)
        assert set(known.must_hold[seat]) <= set(hand) <= set(known.may_hold[seat])
    if analysis.can_claim(view):
        assert analysis.claim(sample, view.seat).resigned == view.resigned
    if view.is_my_turn:
        moves = set(ttf.legal_moves(view))
        assert {bot(view) for bot in BOTS} <= moves == set(bots.hint(view, samples=1))
        assert {advice.move for advice in analysis.advise(view, samples=1)} == moves


@pytest.mark.parametrize("step", [19, pytest.param(1, marks=pytest.mark.slow)])
def test_a_hosted_games_views_are_sampled_and_advised_on(step):
    for number, state in enumerate(hosted_tour()):
        if state.is_over or number % step == 0:
            seat = [state.turn, state.turn, *Seat, None][number // step % 6]
            check_everything(sent(ttf.view_for(state, seat)))


@pytest.mark.slow
@given(testing.views(host_actions=True))
def test_so_are_those_under_any_rules(view):
    check_everything(sent(view))


@pytest.mark.parametrize("paid", [[], [0], [1], [0, 1]])
def test_a_last_round_that_was_tallied_after_a_resignation(paid):
    state = second_round((6, 3, 1), None, rounds=2, pulling=PullRule.DEBTOR_CHOOSES)
    tally = ttf.Tally(each(5, 3, 2), paid_in_tricks=[state.debts[n] for n in paid])
    over = ttf.replay(state, [ttf.Resign(A), tally])
    assert check_sample(sent(ttf.view_for(over, B)), 0) == over


RESIGNED = ttf.apply(dealt(), ttf.Resign(A))
OVER = finished()


@pytest.mark.parametrize(
    ("state", "changes"),
    [
        (RESIGNED, {"leader": "C"}),
        (RESIGNED, {"resigned": ["A", "B"]}),
        (RESIGNED, {"resigned": ["A", "A"]}),
        (RESIGNED, {"resigned": ["A", "B", "C"]}),
        (ttf.apply(RESIGNED, ttf.Resign(C)), {"resigned": ["C", "A"]}),
        (ttf.apply(RESIGNED, ttf.Resign(C)), {"resigned": ["A"]}),
        (ttf.apply(RESIGNED, ttf.Stop()), {"winners": ["B", "C"]}),
        (ttf.apply(RESIGNED, ttf.Stop()), {"hand": ["AS"]}),
        (OVER, {"resigned": [OVER.winners[0].value]}),
        (OVER, {"resigned": [seat.value for seat in Seat if seat not in OVER.winners]}),
        (OVER, {"resigned": ["A"], "results": [], "completed_tricks": []}),
        (OVER, {"completed_tricks": [], "trump": None, "exchanges": []}),
    ],
)
def test_a_forged_resignation_leader_or_end_is_refused(state, changes):
    view = ttf.view_for(state, B)
    check_sample(sent(view), 0)
    for function in [ttf.sample_state, analysis.knowledge, analysis.can_claim, bots.hint, *BOTS]:
        with pytest.raises(ValueError, match=r"^no game could produce this view: "):
            function(sent(view, **changes))


def test_a_guess_between_a_pull_and_its_draw_keeps_the_position():
    view = ttf.view_for(do(second_round((3, 4, 3)), "A pull B 4"), C)
    assert check_sample(view, 0).history[-1] == ttf.Pull(A, B, 4)
