import json
import re
import subprocess
import sys
from typing import get_args

import attrs
import pytest
from damage import ANY_JSON, changed, damaged
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from support import FIXTURES, B, dealt, do, hosted_tour, second_round, tour

import threetwofive as ttf
from threetwofive import ParseError, Rules, records, testing, wire

STATE = do(second_round((3, 4, 3)), "A pull B 0", "draw JS", "A give QD", "C trump H", "C play 9D")
TEXT = records.dumps(STATE)
RECORD = json.loads(TEXT)
SCHEMA = Draft202012Validator(records.schema())
# Saved by released versions. Never change or remove one.
SAVES = sorted((FIXTURES / "records").glob("v*/*.json"))
EXPECTED = {
    name: outcome
    for path in (FIXTURES / "records").glob("expected*.json")
    for name, outcome in json.loads(path.read_text()).items()
}


@pytest.mark.slow
def test_records_round_trip_at_every_step():
    for state in [*tour(seeds=[1]), *hosted_tour()[::3]]:
        assert records.loads(records.dumps(state)) == state


@given(testing.states(host_actions=True))
def test_records_round_trip_and_fit_the_schema_under_any_rules(state):
    resumed = [ttf.resume(state.rules, state.results)] if state.results else []
    for game in [state, *resumed]:
        assert records.loads(records.dumps(game).encode()) == game
        SCHEMA.validate(json.loads(records.dumps(game)))


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_every_save_ever_written_still_opens_whole(path):
    state, saved = records.loads(path.read_bytes()), path.read_text()
    scores = {str(seat): score for seat, score in state.scores.items()}
    assert {"state": repr(state.phase), "scores": scores} == EXPECTED[
        f"{path.parent.name}/{path.name}"
    ]
    assert f"v{json.loads(saved)['version']}" == path.parent.name
    old, new = json.loads(saved), json.loads(records.dumps(state, meta=records.meta_of(saved)))
    assert new == old | {"version": 3, "rules": wire.to_json(ttf.Rules()) | old["rules"]}
    SCHEMA.validate(json.loads(saved))


def test_the_saves_cover_every_action_every_house_rule_and_a_resumed_game():
    states = [records.loads(path.read_bytes()) for path in SAVES]
    assert {type(action) for state in states for action in state.history} == set(
        get_args(ttf.Action)
    )
    for name in attrs.fields_dict(Rules).keys() - {"rounds", "target"}:
        used = {getattr(state.rules, name) for state in states}
        assert used == set(type(getattr(Rules(), name)))
    assert any(state.rules.target for state in states)
    assert any(ttf.rewind(state, 0).results for state in states)


def retyped(change):
    return json.dumps(RECORD | {"actions": [change(action) for action in RECORD["actions"]]})


@pytest.mark.parametrize(
    "data",
    [
        "\ufeff" + TEXT,
        *(
            TEXT.encode(name)
            for name in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
        ),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        bytearray(TEXT.encode()),
        TEXT.replace("\n", "\r\n"),
        json.dumps(RECORD, indent="\t", sort_keys=True),
        json.dumps(dict(reversed(RECORD.items())), separators=(",", ":")),
        retyped(str.lower),
        retyped(lambda action: f" {action.upper().replace(' ', '  ')} "),
        retyped(lambda action: action.replace("JS", "jack of ♠").replace("10", "T")),
        json.dumps(RECORD | {"rules": {}}),
        json.dumps(RECORD | {"version": 2}),
        json.dumps(RECORD | {"version": 3}),
        *(re.sub(r"(?<=: )\d+", rf"\g<0>{end}", TEXT) for end in [".0", "e0", "0E-1", ".000e+00"]),
    ],
    ids=lambda _: "",
)
def test_a_record_loads_however_it_was_kept(data):
    assert records.loads(data) == STATE


def test_rounds_left_out_follows_the_target():
    record = json.loads(records.dumps(ttf.new_game(dealer=B))) | {"rules": {"target": 20}}
    assert records.loads(json.dumps(record)) == ttf.new_game(Rules(target=20), dealer=B)


MISSHAPEN = [
    (("format",), "chess", 'expected "threetwofive", not "chess"'),
    (("format",), ..., "missing"),
    (("version",), 4, "version 4 is newer than this release reads"),
    (("version",), 0, "expected at least 1"),
    (("version",), True, "expected a whole number, not true"),
    (("seed",), 7, "unknown key"),
    (("actions",), ..., "missing"),
    (("actions",), "B trump S", 'expected a list, not "B trump S"'),
    (("actions", 1), 5, "expected a string, not 5"),
    (("rules",), [], "expected an object, not a list"),
    (("rules", "jokers"), 2, "unknown key; the keys are rounds, target"),
    (("rules", "rounds"), 1.9, "expected a whole number, not 1.9"),
    (("rules", "rounds"), "3", 'expected a whole number, not "3"'),
    (("rules", "rounds"), None, "expected a whole number, not null"),
    (("rules", "rounds"), 1001, "expected at most 1000, not 1001"),
    (("rules", "target"), 10**400, "too large"),
    (("rules", "sevens"), "high", 'expected "low", "spade_high" or "heart_high", not "high"'),
    (("results", 0, "points", "A"), ..., "missing"),
    (("results", 0, "points", "D"), 0, "unknown key"),
]
ILLEGAL = [
    (("dealer",), "B", "the results say that A dealt round 1"),
    (("results",), RECORD["results"] * 2, "round 2 must be dealt by B"),
    (("results", 0), RECORD["results"][0] | {"contracts": dict.fromkeys("ABC", 1)}, "add up"),
    (("actions", 3), "A give 7D", '"7D" is not in the deck'),
    (("actions", 3), "A give seven of Clubs", '"seven of Clubs" is not in the deck'),
    (("actions", 3), "A give KH", "A cannot give back K♥: two hearts must stay behind"),
]


@pytest.mark.parametrize(("path", "value", "cause"), MISSHAPEN + ILLEGAL, ids=lambda _: "")
def test_a_faulty_record_gets_the_path_and_the_cause(path, value, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        records.loads(json.dumps(changed(RECORD, path, value)))
    assert caught.value.path == path


def test_the_schema_rejects_misshapen_records():
    SCHEMA.check_schema(records.schema())
    assert [row for row in MISSHAPEN if SCHEMA.is_valid(changed(RECORD, *row[:2]))] == []


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "the record is empty."),
        ("\ufeff \n", "the record is empty."),
        (TEXT[:-20], "the record is cut short"),
        (TEXT + TEXT, "the record is not JSON: Extra data at line"),
        ("hello", "the record is not JSON: Expecting value at line 1, column 1."),
        (b"{\xff\xfe\xfd}", "the record is not UTF-8 or UTF-16 text"),
        ("[]", "expected an object, not a list."),
        (
            TEXT.replace('"rounds": 3', '"rounds": 3, "rounds": 3'),
            "rules.rounds: this key is given twice.",
        ),
        (TEXT.replace("{", '{"actions": [],', 1), "actions: this key is given twice."),
        (TEXT.replace('"rounds": 3', '"rounds": NaN'), "rules.rounds: expected a whole number"),
        (
            TEXT.replace('"rounds": 3', '"rounds": ' + "9" * 10**6),
            "rules.rounds: the number is too large.",
        ),
        ("[" * 200_000, "the record is nested too deeply."),
        (b"[" * (2**24 + 1), "the record is over 16 MiB"),
        ("♠" * 2**23, "the record is over 16 MiB"),
    ],
    ids=lambda _: "",
)
def test_unreadable_text_names_the_cause(data, message):
    with pytest.raises(ParseError) as caught:
        records.loads(data)
    assert str(caught.value).startswith(message)


def test_a_record_of_exactly_16_mib_loads():
    assert records.loads(TEXT.ljust(2**24)) == STATE


def test_saving_and_loading_do_not_import_the_narrator():
    code = (
        "import sys; from threetwofive import records;"
        "records.dumps(records.loads(sys.stdin.read())); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], input=TEXT, text=True).split()
    assert "threetwofive.notation" in loaded
    assert "threetwofive.words" not in loaded


def test_wrong_arguments_are_type_errors():
    with pytest.raises(TypeError, match="text or bytes"):
        records.loads(RECORD)
    with pytest.raises(TypeError, match="must be a State"):
        records.dumps(ttf.view_for(dealt(), None))


SPLICED = st.builds(
    lambda at, text: TEXT[:at] + text + TEXT[at + 1 :],
    st.integers(0, len(TEXT)),
    st.text(max_size=2),
)


@given(st.lists(st.binary() | SPLICED | (ANY_JSON | damaged(RECORD)).map(json.dumps), min_size=10))
def test_anything_is_a_game_or_a_parse_error(inputs):
    for data in inputs:
        try:
            state = records.loads(data)
        except ParseError:
            continue
        assert records.loads(records.dumps(state)) == state
