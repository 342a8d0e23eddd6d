import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive import Rules, phases, testing


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "expected"),
    [(testing.states(), 8), (testing.views(to_move=True), 5), (testing.states(rules=Rules()), 7)],
)
def test_no_phase_is_rare(strategy, expected):
    seen = Counter()

    @settings(max_examples=500)
    @given(strategy)
    def count(at):
        seen[type(at.phase)] += 1

    count()
    assert len(seen) == expected
    assert min(seen.values()) >= 4


@pytest.mark.parametrize(
    "options",
    [
        {"rules": Rules(), "phase": phases.Settling},
        {"rules": Rules(rounds=1), "phase": phases.Pulling},
        {"to_move": True, "phase": phases.Drawing},
    ],
)
def test_a_phase_that_cannot_occur_is_refused_at_once(options):
    with pytest.raises(ValueError, match="never occurs"):
        testing.views(**options)


@given(testing.states(rules=Rules(rounds=6), phase=phases.Finished))
def test_rules_and_phase_are_honoured(state):
    assert (state.rules, len(state.results)) == (Rules(rounds=6), 6)


@given(testing.views(rules=st.just(Rules(rounds=1000)), to_move=True))
def test_views_to_move_are_and_long_games_stop_early(view):
    assert view.is_my_turn
    assert view.round_number <= 4


@pytest.mark.parametrize("options", [{"phase": "Playing"}, {"rules": {}}, {"to_move": 1}])
def test_wrong_options_are_refused_at_once(options):
    with pytest.raises(TypeError, match=f"{next(iter(options))} must be"):
        testing.views(**options)


def test_without_hypothesis_the_error_names_the_extra():
    code = "import sys; sys.modules['hypothesis'] = None; import threetwofive.testing"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "[testing] extra" in run.stderr


def test_every_host_action_is_drawn_when_asked_for():
    drawn = set()

    @settings(max_examples=100)
    @given(testing.states(phase=phases.Finished, host_actions=True))
    def collect(state):
        drawn.update(map(type, state.history))

    collect()
    assert drawn >= {ttf.Resign, ttf.Stop, ttf.Extend, ttf.Tally}


@given(testing.states())
def test_no_host_action_is_drawn_unless_asked_for(state):
    assert not any(isinstance(action, ttf.HostAction) for action in state.history)


@given(testing.states(rules=Rules(rounds=1), phase=phases.Pulling, host_actions=True))
def test_a_game_of_one_round_reaches_pulling_by_being_extended(state):
    assert ttf.Extend in map(type, state.history)


@pytest.mark.parametrize("rules", [Rules(rounds=6), Rules(target=100)])
def test_a_long_game_is_drawn_stopped_when_host_actions_are_asked_for(rules):
    drawn = set()

    @settings(max_examples=100)
    @given(testing.states(rules=rules, host_actions=True))
    def collect(state):
        drawn.update(map(type, state.history))

    collect()
    assert ttf.Stop in drawn
