"""Junk is refused in linear memory. tests/benchmarks/records.py measures its time."""

import json
import tracemalloc

import junk
import pytest
from support import dealt

from threetwofive import ParseError, records

RECORD = json.loads(records.dumps(dealt()))


def with_actions(*actions):
    return json.dumps(RECORD | {"actions": [*RECORD["actions"], *actions]})


def peak_of(function, *arguments):
    tracemalloc.start()
    try:
        function(*arguments)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def refuse(text):
    with pytest.raises(ParseError) as caught:
        records.loads(text)
    assert len(str(caught.value)) < 300


@pytest.mark.slow
def test_junk_is_refused_in_memory_that_is_linear_in_its_size():
    for (name, small), (_, large) in zip(junk.shapes(2**14), junk.shapes(2**16), strict=True):
        refuse(small)
        # Four times the text takes about four times the memory. Quadratic growth would take 16.
        assert peak_of(refuse, large) < 8 * peak_of(refuse, small), name


@pytest.mark.parametrize("change", junk.RETYPINGS)
def test_a_retyped_game_is_read_to_its_last_action(change):
    with pytest.raises(ParseError, match=r"^actions\[148\]: A cannot waive now: the game is over"):
        records.loads(junk.retyped(junk.longest(3), change))


def test_an_action_may_have_any_spacing_but_not_any_length():
    assert records.loads(with_actions("B trump" + " \t" * 10**5 + "S")).revision == 2
    with pytest.raises(ParseError, match=r'^actions\[1\]: "S S .*" is too long'):
        records.loads(with_actions("B trump" + " S" * 2000))


def test_an_error_does_not_carry_a_long_key():
    key = "k" * 10**5
    for text in (f'{{"{key}": 0, "{key}": 0}}', json.dumps(RECORD | {key: 0})):
        with pytest.raises(ParseError) as caught:
            records.loads(text)
        assert caught.value.path == (key[:100],)


@pytest.mark.slow
def test_memory_grows_linearly_with_the_exchanges_of_a_round():
    small, large = (records.dumps(junk.compounded(rounds)) for rounds in (40, 160))
    assert peak_of(records.loads, large) / len(large) < 1.2 * peak_of(records.loads, small) / len(
        small
    )
