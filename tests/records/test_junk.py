"""The limits that keep junk cheap to refuse. tests/benchmarks/records.py times them."""

import json
import tracemalloc

import junk
import pytest
from support import dealt

from threetwofive import ParseError, records
from threetwofive._json.json_text import MAX_VALUES
from threetwofive._json.replaying import MAX_RETYPED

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


@pytest.mark.parametrize("item", ['{"":0,"":0},', "[", '{"":', "0,"])
@pytest.mark.parametrize("start", ["[", '{"meta": {"x": [', '{"actions": ['])
def test_a_mass_of_values_is_refused_before_it_is_parsed(start, item):
    text = start + item * (MAX_VALUES + 1)

    def refuse():
        with pytest.raises(ParseError, match=r"^the record has over 400,000 commas and brackets"):
            records.loads(text)

    assert peak_of(refuse) < 2 * len(text)


def test_the_longest_game_is_within_the_limits_however_it_is_retyped():
    ten_rounds = junk.longest(10)
    assert ten_rounds.revision == 10 * 32 + 9 * 26
    # A thousand rounds, with commas between the cards, and the fullest meta.
    assert MAX_VALUES > 1000 * (32 + 26 + 30) + 256 * 1024 + 100


@pytest.mark.parametrize("change", [junk.with_signs, junk.spelled_out])
def test_one_way_of_spelling_costs_no_more_however_long_the_game(change, monkeypatch):
    monkeypatch.setattr("threetwofive._json.replaying.MAX_RETYPED", MAX_RETYPED // 20)
    record = json.loads(junk.retyped(junk.longest(100), change))
    record["actions"].pop()
    assert records.loads(json.dumps(record)) == junk.longest(100)


@pytest.mark.parametrize("change", [*junk.RETYPINGS, junk.in_every_slow_way])
def test_a_retyped_game_is_read_to_its_last_action(change):
    with pytest.raises(ParseError, match=r"^actions\[148\]: A cannot waive now: the game is over"):
        records.loads(junk.retyped(junk.longest(3), change))


def test_an_action_may_have_any_spacing_but_not_any_length():
    assert records.loads(with_actions("B trump" + " \t" * 10**5 + "S")).revision == 2
    with pytest.raises(ParseError, match=r'^actions\[1\]: "B trump S S .*" is too long'):
        records.loads(with_actions("B trump" + " S" * 1000))


def test_endless_spellings_are_refused_with_the_way_out():
    def padded(action, _):
        return action + "\u200b" * 1500

    with pytest.raises(ParseError, match="over 120,000 characters; write them as they are saved"):
        records.loads(junk.retyped(junk.longest(6), padded))


def test_a_letter_whose_capital_is_ascii_is_no_way_past_that_limit(monkeypatch):
    monkeypatch.setattr("threetwofive._json.replaying.MAX_RETYPED", 0)
    assert records.loads(with_actions("b  TRUMP s")).revision == 2
    with pytest.raises(ParseError, match="the retyped actions come to over"):
        records.loads(with_actions("B trump \N{LATIN SMALL LETTER LONG S}"))


def test_an_error_does_not_carry_a_long_key():
    key = "k" * 10**5
    for text in (f'{{"{key}": 0, "{key}": 0}}', json.dumps(RECORD | {key: 0})):
        with pytest.raises(ParseError) as caught:
            records.loads(text)
        assert caught.value.path == (key[:100],)


def test_memory_grows_linearly_with_the_exchanges_of_a_round():
    small, large = (records.dumps(junk.compounded(rounds)) for rounds in (40, 160))
    assert peak_of(records.loads, large) / len(large) < 1.2 * peak_of(records.loads, small) / len(
        small
    )
