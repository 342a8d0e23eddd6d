"""Whatever takes a view either answers rightly, or says that no game could produce it."""

from functools import partial

import pytest
from forgeries import forged_view, honest_games
from hidden import check_sample
from hypothesis import given
from hypothesis import strategies as st
from support import A, dealt, random_states, second_round

import threetwofive as ttf
from threetwofive import DECK, TrumpCall, analysis, bots, wire
from threetwofive._inference import sampling

GAMES = honest_games()
READERS = [analysis.knowledge, partial(analysis.sample_hands, count=1)]
MOVERS = [
    bots.RandomBot(seed=0),
    bots.HeuristicBot(),
    bots.SearchBot(seed=0, samples=2),
    bots.level("easy", seed=0),
]
ADVISERS = [partial(bots.hint, samples=2), partial(analysis.advise, samples=2)]


def is_refused_by_all(view):
    try:
        check_sample(view, 0)
    except ValueError:
        for function in READERS + MOVERS + ADVISERS:
            with pytest.raises(ValueError, match=r"^no game could produce this view: "):
                function(view)
        return True
    for function in READERS + (ADVISERS if view.is_my_turn else []):
        assert function(view)
    for bot in MOVERS if view.is_my_turn else []:
        assert bot(view) in ttf.legal_moves(view)
    return False


@given(st.integers(0))
def test_a_forged_view_is_refused_by_all_or_by_none(seed):
    is_refused_by_all(forged_view(GAMES, seed))


@pytest.mark.slow
def test_forged_views_are_of_both_kinds():
    assert 60 < sum(is_refused_by_all(forged_view(GAMES, seed)) for seed in range(150)) < 120


@pytest.mark.parametrize("trump_call", TrumpCall)
def test_eleven_shown_cards_are_refused_before_any_search(trump_call, monkeypatch):
    states = random_states(second_round((10, 0, 0), trump_call=trump_call), 0)
    data = wire.to_json(ttf.view_for(next(one for one in states if one.current_trick), None))
    assert len(data["exchanges"]) == 8
    monkeypatch.delattr(sampling, "trace_round")
    with pytest.raises(ValueError, match="a decline does not show these cards"):
        ttf.sample_state(wire.view_from_json(data | {"shown": list(map(str, DECK[:11]))}))


def test_only_a_view_from_outside_is_rebuilt_and_only_once(monkeypatch):
    rebuilt = []
    monkeypatch.setattr(sampling, "sample_state", lambda view, seed: rebuilt.append(view))
    view = ttf.view_for(dealt(), A)
    sampling.check_possible(view)
    assert rebuilt == []
    foreign = wire.view_from_json(wire.to_json(view))
    sampling.check_possible(sampling.check_possible(foreign))
    assert rebuilt == [foreign]
