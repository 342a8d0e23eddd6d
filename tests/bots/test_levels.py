import pickle

import pytest
from support import A, B, C, dealt, do, second_round

import threetwofive as ttf
from threetwofive import PullRule, arena, bots

HEURISTIC = bots.HeuristicBot()


def test_medium_is_the_heuristic_bot():
    assert bots.level("medium") == bots.level("medium", seed=5) == HEURISTIC


@pytest.mark.parametrize("name", ["easy", "hard"])
def test_a_level_has_a_fresh_seed_unless_given_one(name):
    bot = bots.level(name)
    assert bot != bots.level(name)
    assert pickle.loads(pickle.dumps(bot)) == bot
    assert bots.level(name, seed=5) == bots.level(name, seed=5) != bots.level(name, seed=6)


@pytest.mark.parametrize("name", ["easy", "hard"])
@pytest.mark.parametrize("seed", [None, 987654321])
def test_a_level_does_not_show_its_seed(name, seed):
    bot = bots.level(name, seed=seed)
    assert repr(bot) == str(bot) == f"level('{name}')"


@pytest.mark.parametrize(
    ("name", "seed", "error", "message"),
    [
        ("expert", None, ValueError, "'easy', 'medium' or 'hard', not .*expert"),
        (1, None, TypeError, "name"),
        ("medium", -1, ValueError, "seed"),
        ("easy", 1.5, TypeError, "seed"),
    ],
)
def test_a_wrong_level_is_refused(name, seed, error, message):
    with pytest.raises(error, match=message):
        bots.level(name, seed=seed)


@pytest.mark.parametrize(
    ("state", "moves"),
    [
        (dealt(), {"B trump H"}),
        (do(dealt(), "B trump H"), {"B play JS", "B play JD", "B play QC"}),
        (do(dealt(), "B trump S", "B play 10H"), {"C play 7H"}),
        (do(dealt(), "B trump S", "B play 10H", "C play 7H"), {"A play KH", "A play AH"}),
        (
            do(dealt(), "B trump S", "B play 10H", "C play 7H", "A play AH"),
            {"A play AD", "A play AC"},
        ),
        (do(second_round((3, 4, 3)), "A pull B 0", "draw JS"), {"A give QS"}),
        (second_round((3, 4, 3), pulling=PullRule.DEBTOR_CHOOSES), {"B settle cards"}),
    ],
)
def test_easy_has_a_beginners_habits(state, moves):
    view = ttf.view_for(state, state.turn)
    assert {str(bots.level("easy", seed=seed)(view)) for seed in range(30)} == moves


def test_easy_pulls_from_anywhere_and_never_waives():
    view = ttf.view_for(second_round((4, 4, 2), pulling=PullRule.OPTIONAL), A)
    assert {bots.level("easy", seed=seed)(view).debtor for seed in range(30)} == {B, C}


@pytest.mark.slow
def test_easy_takes_a_little_under_three_tricks():
    result = arena.compare(bots.level("easy", seed=1), HEURISTIC, games=100, seed=1)
    assert 2.7 < result.tricks_per_round < 3.0


def test_hard_searches_with_its_seed():
    view = ttf.view_for(do(dealt(), "B trump S"), B)
    for seed in range(4):
        assert bots.level("hard", seed=seed)(view) == bots.SearchBot(seed=seed, samples=160)(view)
