"""What generators of types, and clients of older releases, need of the schemas."""

import json
import re
import subprocess
import sys
from functools import partial
from typing import get_args

import pytest
from damage import ODD_VALUES, at, changed, paths
from support import HOUSE_RULES, ROOT, A, C, do, second_round
from test_wire import EVENT, EVENTS, GOOD, MOVE, PLAYING, REQUEST, STATES, VIEW, sent, validator

import threetwofive as ttf
from threetwofive import ParseError, events, phases, records, wire
from threetwofive._json.layout import MoveRequest
from threetwofive._json.reading import STRICT

DEFINITIONS = wire.schema()["$defs"]
# The keys of `$defs` in release 1.0.
RELEASED = """
    by_seat card dealing dealt debt decline_trump drawing error event exchange finished
    game_ended gave_back give_back give_back_rule giving_back move name_trump naming_trump phase
    play played playing pull pull_rule pulled pulling reason request round_ended round_result
    rules scoring seat settle settled settling sevens suit trick trick_won trump_call
    trump_named view waive waived
"""


def test_every_released_definition_is_still_there():
    assert set(RELEASED.split()) <= set(DEFINITIONS)


def test_titles_differ_and_shadow_no_global_of_javascript():
    titles = [definition["title"] for definition in DEFINITIONS.values()]
    assert len(set(titles)) == len(titles)
    named = [DEFINITIONS[name]["title"] for name in ("event", "request", "error")]
    assert named == ["GameEvent", "MoveRequest", "ErrorReply"]


@pytest.mark.parametrize("schema", [wire.schema(), records.schema()], ids=["wire", "records"])
def test_every_definition_and_key_has_a_description(schema):
    for name, definition in [("root", schema), *schema["$defs"].items()]:
        assert definition["description"].endswith("."), name
        for key, part in definition.get("properties", {}).items():
            assert "$ref" in part or part["description"].endswith("."), (name, key)


def test_descriptions_speak_of_json():
    keys = DEFINITIONS["view"]["properties"]
    assert "`null` for a spectator" in keys["seat"]["description"]
    assert "\n- `spade_high`: " in DEFINITIONS["sevens"]["description"]
    assert not re.search("`None`|`advance`|`analysis|`bots|>>>", json.dumps(DEFINITIONS))


@pytest.mark.slow
def test_the_schemas_are_made_without_docstrings_too():
    code = "from threetwofive import wire; print(*wire.schema()['$defs'])"
    found = subprocess.check_output([sys.executable, "-B", "-OO", "-c", code], text=True)
    assert found.split() == list(DEFINITIONS)


def test_no_object_is_typed_as_having_any_key():
    schema = wire.schema()
    others = {at(schema, path) for path in paths(schema) if path[-1:] == ("additionalProperties",)}
    assert others == {False}


def test_a_views_rules_are_whole_and_those_asked_for_need_not_be():
    data = sent(ttf.view_for(PLAYING, C))
    for key in data["rules"]:
        assert not VIEW.is_valid(changed(data, ["rules", key]))
    validator("rules").validate({"sevens": "low"})


def test_only_cards_are_refused():
    data = sent(ttf.view_for(PLAYING, C))
    VIEW.validate(data | {"refused": {str(card): "just_drawn" for card in ttf.DECK}})
    for refused in ({"7D": "just_drawn"}, {"AS": "malformed"}):
        assert not VIEW.is_valid(data | {"refused": refused})


def test_any_object_in_a_view_or_an_event_may_gain_a_key():
    later_trick = do(PLAYING, "C play 9H", "A play AH", "A play AS")
    states = [*STATES.values(), later_trick, second_round((3, 4, 3))]
    views = [ttf.view_for(state, state.turn) for state in states]
    for schema, values in [(VIEW, views), (EVENT, EVENTS.values())]:
        for data in map(sent, values):
            for path in list(paths(data)):
                if isinstance(at(data, path), dict) and path != ("refused",):
                    at(data, path)["new"] = 1
            schema.validate(data)


def test_a_move_that_a_client_sends_has_no_key_but_its_own():
    for key, value in [("new", 1), ("suit", "H")]:
        assert not MOVE.is_valid(GOOD["move"] | {key: value})
        assert not REQUEST.is_valid(changed(GOOD, ["move", key], value))


@pytest.mark.parametrize(
    ("name", "good", "read"),
    [
        ("rules", sent(HOUSE_RULES[-1]), wire.rules_from_json),
        ("move", sent(ttf.Pull(A, C, 3)), partial(STRICT.read, ttf.Move)),
        ("request", GOOD, partial(STRICT.read, MoveRequest)),
    ],
    ids=["rules", "move", "request"],
)
def test_the_schema_is_exactly_as_strict_as_the_reader_for_what_a_client_sends(name, good, read):
    def is_read(data):
        try:
            return bool(read(data))
        except ParseError:
            return False

    schema = validator(name)
    for path in [*paths(good), ("x",)]:
        for value in [*ODD_VALUES, 1001, *[...] * (path != ("x",))]:
            data = changed(good, path, value)
            assert schema.is_valid(data) == is_read(data), data


def as_floats(data):
    return json.loads(json.dumps(data), parse_int=float)


def test_a_whole_number_is_read_however_it_is_spelled():
    view, event = ttf.view_for(STATES[phases.Finished], A), EVENTS[events.RoundEnded]
    pull = ttf.Pull(A, C, 3)
    for value, read in [
        (view, wire.view_from_json),
        (event, wire.event_from_json),
        (ttf.Rules(target=20), wire.rules_from_json),
        (pull, lambda data: wire.move_from_json(data, seat=A)),
    ]:
        assert json.dumps(sent(read(as_floats(sent(value))))) == json.dumps(sent(value))
    assert wire.apply_json(PLAYING, as_floats(GOOD), seat=C).revision == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3.5", "expected a whole number, not 3.5."),
        ("NaN", "expected a whole number, not nan."),
        ("1e999", "expected a whole number, not inf."),
        ("-1.0", "expected at least 0, not -1.0."),
        ("9007199254740993.0", "expected at most 9007199254740991, not 9007199254740992.0."),
        ("1e300", "expected at most 9007199254740991, not 1e+300."),
    ],
)
def test_no_other_number_is_taken_for_a_whole_one(text, message):
    with pytest.raises(ParseError) as caught:
        wire.apply_json(PLAYING, GOOD | {"revision": json.loads(text)}, seat=C)
    assert str(caught.value) == f"revision: {message}"


@pytest.mark.parametrize(
    ("heading", "union"), [("Move", ttf.Move), ("Phase", phases.Phase), ("Event", events.Event)]
)
def test_the_manual_lists_every_kind_with_its_keys(heading, union):
    page = (ROOT / "docs" / "reference" / "wire.md").read_text(encoding="utf-8")
    table = page.partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|", table, re.MULTILINE)
    assert len(rows) == len(get_args(union))
    for (tag, keys), kind in zip(rows, get_args(union), strict=True):
        assert DEFINITIONS[tag]["title"] == kind.__name__
        written = [key for key in DEFINITIONS[tag]["properties"] if key not in {"revision", "text"}]
        assert ["type", *re.findall(r"`(\w+)`", keys)] == written
