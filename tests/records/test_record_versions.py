"""A record's version, and its `meta`."""

import datetime
import json
import math
from functools import reduce
from types import MappingProxyType

import attrs
import numpy as np
import pytest
from damage import ANY_JSON
from hypothesis import given
from jsonschema import Draft202012Validator
from support import FIXTURES, HOUSE_RULES, A, dealt, do

import threetwofive as ttf
from threetwofive import ParseError, Rules, records

STATE = dealt()
RECORD = json.loads(records.dumps(STATE))
SCHEMA = Draft202012Validator(records.schema())
LIMIT = 256 * 1024


def with_meta(text):
    return records.dumps(STATE, meta={"x": 0}).replace('{\n  "x": 0\n }', text)


def nested(depth):
    return {"x": reduce(lambda inner, _: [inner], range(depth - 1), 0)}


@pytest.mark.parametrize("rules", HOUSE_RULES)
@pytest.mark.parametrize("meta", [None, {}])
def test_every_record_has_the_current_version_and_every_rule(rules, meta):
    text = records.dumps(ttf.new_game(rules), meta=meta)
    record = json.loads(text)
    assert (record["version"], records.meta_of(text)) == (3, {})
    assert " ".join(record) == "format version rules dealer results actions"
    assert record["rules"].keys() == attrs.fields_dict(Rules).keys()


def test_an_illegal_host_action_gets_the_path_and_the_cause():
    with pytest.raises(ParseError, match=r"^actions\[0\]: .* add up to 12, not 10"):
        records.loads(records.dumps(do(ttf.new_game(), "tally 4 4 2")).replace("4 4 2", "4 4 4"))


def test_the_saved_meta_reads_back_in_any_encoding():
    saved = json.loads((FIXTURES / "records" / "v2" / "with_meta.json").read_text())
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        meta = records.meta_of(json.dumps(saved, ensure_ascii=False).encode(encoding))
        assert meta["names"] == {"A": "Asha", "B": "बिलाल", "C": "چاندنی"}
        assert meta["notes"] == [{"revision": 2, "text": 'Hearts, "of course" 🙂'}]


@pytest.mark.parametrize(
    "meta",
    [
        {"x": [1, 1.0, -0.0, 1e300, True, None, "", 2**53 - 1, 1 - 2**53], "": {}},
        {"version": 9, "meta": {"actions": "\0\u2028"}},
        nested(32),
        {"x": "a" * (LIMIT - 8)},
        {"x": "," * (LIMIT - 8)},
        {"x": "अ" * ((LIMIT - 8) // 3)},
        pytest.param({"xy": [[]] * ((LIMIT - 8) // 3)}, marks=pytest.mark.slow),
    ],
    ids=lambda _: "",
)
def test_meta_comes_back_exactly_and_leaves_the_game_alone(meta):
    text = records.dumps(STATE, meta=meta)
    assert text.isascii()
    assert repr(records.meta_of(text)) == repr(meta)
    assert records.loads(text) == STATE
    SCHEMA.validate(json.loads(text))


def test_meta_takes_any_mapping_tuples_and_numpys_numbers():
    meta = MappingProxyType({"x": MappingProxyType({"y": (np.int64(3), np.float64(0.5))})})
    assert records.meta_of(records.dumps(STATE, meta=meta)) == {"x": {"y": [3, 0.5]}}


@pytest.mark.parametrize(
    ("meta", "message"),
    [
        ({"x": [0, math.nan]}, "meta.x[1]: JSON has no number nan."),
        ({"x": -math.inf}, "meta.x: JSON has no number -inf."),
        ({"x": -(2**53)}, "meta.x: other readers would round this number; make it a string."),
        ({"x": "\ud83d"}, "meta.x: the text holds a lone surrogate, which is not Unicode."),
        ({"\ud83d": 1}, "meta: the text holds a lone surrogate, which is not Unicode."),
        (nested(33), "meta.x: this is nested more than 32 deep."),
        ({"x": "a" * (LIMIT - 7)}, "meta: this is over 256 KiB as JSON."),
        ({"x": "अ" * (LIMIT // 3)}, "meta: this is over 256 KiB as JSON."),
        ({"x" * LIMIT: 0}, "meta: this is over 256 KiB as JSON."),
    ],
    ids=lambda _: "",
)
def test_meta_has_the_same_limits_in_writing_and_in_reading(meta, message):
    with pytest.raises(ValueError, match="meta") as caught:
        records.dumps(STATE, meta=meta)
    assert (caught.type, str(caught.value)) == (ValueError, message)
    for read in (records.loads, records.meta_of):
        with pytest.raises(ParseError) as caught:
            read(with_meta(json.dumps(meta)))
        assert str(caught.value) == message


def test_circular_meta_is_refused():
    circle = {}
    circle["again"] = circle
    with pytest.raises(ValueError, match="nested more than 32 deep"):
        records.dumps(STATE, meta=circle)


@pytest.mark.parametrize(
    ("meta", "message"),
    [
        ([], "meta must be a mapping, not a value of type list"),
        ({1: 2}, "meta: a key must be a string, not 1; use str(key)."),
        ({"names": {A: "Asha"}}, "meta.names: a key must be a string, not a value of type Seat;"),
        ({"day": datetime.date.min}, "meta.day: JSON cannot hold a value of type datetime.date."),
        ({"x": [b""]}, "meta.x[0]: JSON cannot hold a value of type bytes."),
        ({"x": STATE}, "meta.x: JSON cannot hold a value of type State."),
    ],
    ids=lambda _: "",
)
def test_meta_of_a_type_that_json_lacks_is_a_type_error(meta, message):
    with pytest.raises(TypeError) as caught:
        records.dumps(STATE, meta=meta)
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("null", "meta: expected an object, not null."),
        ('{"x": 1, "x": 1}', "meta.x: this key is given twice."),
        ('{"x": [{"y": 1, "z": 1, "z": 2}]}', "meta.x[0].z: this key is given twice."),
        ('{"x": 1e999}', "meta.x: JSON has no number inf."),
        ('{"x": ' + "9" * 5000 + "}", "meta.x: the number is too large."),
    ],
    ids=lambda _: "",
)
def test_faulty_text_under_meta_gets_the_path_and_the_cause(text, message):
    for read in (records.loads, records.meta_of):
        with pytest.raises(ParseError) as caught:
            read(with_meta(text))
        assert str(caught.value) == message


def test_meta_of_checks_the_shape_and_not_the_game():
    text = records.dumps(STATE, meta={"name": "Asha"})
    assert records.meta_of(text.replace("deal AS", "deal KS")) == {"name": "Asha"}
    for damaged in (text[:-9], '{"meta": {}}', text.replace('"version": 3', '"version": 4')):
        with pytest.raises(ParseError):
            records.meta_of(damaged)


@given(ANY_JSON)
def test_any_meta_is_kept_exactly_or_refused_both_ways(value):
    try:
        text = records.dumps(STATE, meta={"x": value})
    except ValueError:
        with pytest.raises(ParseError):
            records.meta_of(with_meta(json.dumps({"x": value})))
    else:
        assert repr(records.meta_of(text)) == repr({"x": value})
