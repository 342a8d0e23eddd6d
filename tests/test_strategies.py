import subprocess
import sys
from typing import get_args

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from threetwofive import Rules, phases, testing


@pytest.mark.parametrize("phase", get_args(phases.Phase))
def test_plain_states_reach_every_phase(phase):
    search = settings(max_examples=2000, phases=[Phase.generate])
    found = find(testing.states(), lambda state: isinstance(state.phase, phase), settings=search)
    assert isinstance(found.phase, phase)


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
