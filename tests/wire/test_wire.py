import json
from contextlib import suppress
from typing import get_args

import numpy as np
import pytest
from damage import ANY_JSON, ODD_VALUES, at, changed, damaged, paths
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from support import (
    DEAL,
    EVERY_MOVE,
    A,
    B,
    C,
    dealt,
    do,
    each,
    hosted_tour,
    second_round,
    tour,
)

import threetwofive as ttf
from threetwofive import ParseError, Seat, bots, events, notation, phases, svg, testing, wire, words


def validator(name):
    schema = wire.schema()
    del schema["anyOf"]
    return Draft202012Validator(schema | {"$ref": f"#/$defs/{name}"})


ANY_MESSAGE = Draft202012Validator(wire.schema())
VIEW, EVENT, MOVE, REQUEST, ERROR = map(validator, ["view", "event", "move", "request", "error"])
PLAYING = do(dealt(), "B trump S", "B play QH")
GOOD = {"revision": 3, "move": {"type": "play", "seat": "C", "card": "9H"}}
TOUR, HOSTED = tour(), hosted_tour()
STATES = {type(state.phase): state for state in TOUR}
ENDED = [state for state in HOSTED[:200] + TOUR if state.is_over]
EVENTS = {type(event): event for state in ENDED for event in ttf.events_for(state, A)}


def sent(value, **options):
    data = json.loads(json.dumps(wire.to_json(value, **options)))
    assert data == wire.to_json(value, **options)
    return data


def test_the_samples_are_complete_and_the_schema_is_sound():
    assert (set(STATES), set(EVENTS)) == (set(get_args(phases.Phase)), set(get_args(events.Event)))
    ANY_MESSAGE.check_schema(wire.schema())


def check_round_trip(state, seat):
    view = ttf.view_for(state, seat)
    VIEW.validate(sent(view))
    assert wire.view_from_json(sent(view)) == view
    assert hash(wire.view_from_json(sent(view))) == hash(view)
    for event in ttf.events_for(state, seat, since=max(0, state.revision - 2)):
        EVENT.validate(sent(event))
        assert wire.event_from_json(sent(event)) == event


@given(testing.states(host_actions=True), st.sampled_from([*Seat, None]))
def test_views_and_events_round_trip_and_fit_the_schema(state, seat):
    check_round_trip(state, seat)


@pytest.mark.parametrize("phase", STATES)
def test_every_phase_round_trips(phase):
    check_round_trip(STATES[phase], STATES[phase].turn)


def test_the_view_after_each_host_action_round_trips():
    hosted = {
        (type(state.history[-1]), state.is_over): state
        for state in HOSTED
        if isinstance(state.history[-1], ttf.HostAction)
    }
    assert {kind for kind, _ in hosted} == set(get_args(ttf.HostAction))
    for state in hosted.values():
        check_round_trip(state, A)
    data = sent(ttf.view_for(do(PLAYING, "resign C", "resign A"), None))
    assert (data["leader"], data["resigned"], data["winners"]) == ("B", ["A", "C"], ["B"])


def test_each_refusal_of_a_host_action_is_a_message():
    for state, action, reason in [
        (do(PLAYING, "resign A"), ttf.Resign(A), "already_resigned"),
        (ttf.new_game(), ttf.Tally(each(4, 4, 4)), "not_ten_tricks"),
        (STATES[phases.Finished], ttf.Extend(1000), "too_many_rounds"),
    ]:
        data = sent(ttf.why_illegal(state, action))
        assert data["reason"] == reason
        ERROR.validate(data)


@pytest.mark.parametrize(
    "move",
    [
        {"type": "resign", "seat": "C"},
        {"type": "resigned", "revision": 4, "seat": "C"},
        {"type": "stop"},
        {"type": "extend", "rounds": 1},
        {"type": "tally", "tricks_won": {"A": 4, "B": 4, "C": 2}},
        "resign C",
        ttf.Resign(C),
    ],
    ids=str,
)
def test_a_client_cannot_make_a_host_action(move):
    with pytest.raises(ParseError):
        wire.move_from_json(move, seat=C)
    with pytest.raises(ParseError):
        wire.apply_json(PLAYING, GOOD | {"move": move}, seat=C)
    assert not MOVE.is_valid(move)


def test_a_seat_that_has_resigned_cannot_move_and_learns_nothing_of_its_old_hand():
    state = ttf.apply(PLAYING, ttf.Resign(C))
    for one in ttf.DECK:
        request = {"revision": state.revision, "move": wire.to_json(ttf.Play(C, one))}
        with pytest.raises(
            ttf.IllegalActionError, match=r"^C cannot play: C has resigned"
        ) as caught:
            wire.apply_json(state, request, seat=C)
        told = wire.to_json(caught.value, narrator=words.Narrator(you=C))
        assert told == {"reason": "already_resigned", "message": "You have already resigned."}


def test_every_move_event_and_error_is_a_message():
    for move in EVERY_MOVE:
        assert wire.move_from_json(sent(move), seat=move.seat) == move
    for event in EVENTS.values():
        assert wire.event_from_json(sent(event)) == event
    errors = [ttf.why_illegal(PLAYING, EVERY_MOVE[0]), ParseError("no.", ["a", 1])]
    for value in [*EVERY_MOVE[::5], *EVENTS.values(), *errors, ttf.view_for(PLAYING, C)]:
        ANY_MESSAGE.validate(sent(value))
    assert [sent(error) for error in errors] == [
        {"reason": "wrong_phase", "message": "A cannot settle now: C is to play a card."},
        {"reason": "malformed", "message": "a[1]: no.", "path": ["a", 1]},
    ]


def test_a_view_lists_legal_moves_and_the_reason_against_each_other_card():
    data = sent(ttf.view_for(PLAYING, C))
    assert [move["card"] for move in data["legal_moves"]] == ["9H", "8H", "7H"]
    assert data["refused"] == dict.fromkeys(
        ["9S", "8S", "7S", "9D", "8D", "9C", "8C"], "must_follow_suit"
    )
    giving = do(second_round((3, 4, 3)), "A pull B 0", "draw JS")
    short = dict.fromkeys(["AH", "KH", "AC", "KC"], "suit_too_short")
    assert sent(ttf.view_for(giving, A))["refused"] == {"JS": "just_drawn", **short}
    assert (
        sent(ttf.view_for(giving, B))["refused"] == sent(ttf.view_for(dealt(), B))["refused"] == {}
    )


@pytest.mark.parametrize(
    "secret",
    [
        PLAYING,
        notation.parse_action(DEAL),
        ttf.Draw(ttf.DECK[0]),
        PLAYING.history,
        ttf.Stop(),
        None,
    ],
)
def test_secrets_cannot_be_written(secret):
    with pytest.raises(TypeError, match="use view_for") as caught:
        wire.to_json(secret)
    assert "AS" not in str(caught.value)


def test_a_good_request_is_applied_once():
    REQUEST.validate(GOOD)
    after = wire.apply_json(PLAYING, GOOD, seat=C)
    assert after == do(PLAYING, "C play 9H")
    with pytest.raises(ttf.IllegalActionError) as caught:
        wire.apply_json(after, GOOD, seat=C)
    assert caught.value.reason is ttf.Reason.STALE_REVISION


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ((), json.dumps(GOOD), "expected an object"),
        (("revision",), ..., "missing"),
        (("revision",), None, "not null"),
        (("revision",), True, "not true"),
        (("revision",), -1, "at least 0"),
        (("seat",), "C", "unknown key"),
        (("move",), "C play 9H", "expected an object"),
        (("move", "type"), ..., "missing"),
        (("move", "type"), "deal", 'or "play", not "deal"'),
        (("move", "type"), "draw", 'or "play", not "draw"'),
        (("move", "card"), ..., "missing"),
        (("move", "card"), "9h", 'expected "9H", not "9h"'),
        (("move", "card"), "7D", "not in the deck"),
        (("move", "cheat"), 1, "unknown key"),
    ],
)
def test_a_malformed_request_gets_the_path_and_the_cause(path, value, cause):
    request = changed(GOOD, path, value)
    with pytest.raises(ParseError, match=cause) as caught:
        wire.apply_json(PLAYING, request, seat=C)
    assert caught.value.path == path
    assert not ANY_MESSAGE.is_valid(request)


def test_a_client_cannot_move_for_another_seat():
    with pytest.raises(ParseError, match=r"^move\.seat: A cannot move for C\.$"):
        wire.apply_json(PLAYING, GOOD, seat=A)
    with pytest.raises(ParseError, match=r"^seat: A cannot move for C\.$"):
        wire.move_from_json(GOOD["move"], seat=A)
    for read in (wire.move_from_json, lambda data, seat: wire.apply_json(PLAYING, data, seat=seat)):
        with pytest.raises(TypeError, match="seat must be a Seat"):
            read(GOOD, seat=None)


def test_rules_are_read_strictly():
    assert wire.rules_from_json(
        sent(ttf.view_for(PLAYING, A))["rules"] | {"rounds": 6}
    ) == ttf.Rules(rounds=6)
    with pytest.raises(ParseError, match="jokers: unknown key"):
        wire.rules_from_json({"jokers": 2})


def test_a_value_that_begins_like_a_deal_is_quoted_unless_it_is_one():
    with pytest.raises(ParseError) as caught:
        wire.rules_from_json({"contracts": "dealer_3"})
    assert (
        str(caught.value) == 'contracts: expected "dealer_two" or "dealer_three", not "dealer_3".'
    )
    with pytest.raises(ParseError, match='not "drawn"'):
        wire.event_from_json({"type": "drawn"})
    for secret, quoted in [(DEAL, '"deal…"'), ("draw KH", '"draw…"')]:
        with pytest.raises(ParseError) as caught:
            wire.move_from_json(secret, seat=A)
        assert str(caught.value) == f"expected an object, not {quoted}."


def test_the_parts_of_a_view_are_written_alone_as_they_are_within_it():
    views = [ttf.view_for(state, A) for state in TOUR[:100]]
    for key in ("completed_tricks", "debts", "exchanges", "results"):
        view = next(view for view in views if getattr(view, key))
        assert [sent(part) for part in getattr(view, key)] == sent(view)[key]
        for part in getattr(view, key):
            ANY_MESSAGE.validate(sent(part))


def test_a_number_for_each_seat_is_written_in_seat_order():
    assert json.dumps(sent(second_round((3, 5, 2)).scores)) == '{"A": 3, "B": 5, "C": 2}'
    assert json.dumps(sent({C: 1, A: np.int64(-2), B: 3})) == '{"A": -2, "B": 3, "C": 1}'
    ANY_MESSAGE.validate(sent(PLAYING.scores))
    with pytest.raises(ValueError, match="lacks C"):
        wire.to_json({A: 1, B: 2})
    with pytest.raises(
        TypeError, match=r"value\[A\] must be an integer, not a value of type tuple$"
    ):
        wire.to_json(notation.parse_action(DEAL).hands)


def test_views_and_events_may_gain_keys():
    view = ttf.view_for(STATES[phases.Playing], A)
    for value, read in [
        (view, wire.view_from_json),
        (EVENTS[events.RoundEnded], wire.event_from_json),
    ]:
        data = sent(value)
        for path in list(paths(data)):
            if isinstance(at(data, path), dict):
                at(data, path)["new"] = 1
        assert read(data) == value


@pytest.mark.slow
@pytest.mark.parametrize("kind", EVENTS)
def test_the_schema_and_the_reader_agree_on_shape(kind):
    data = sent(EVENTS[kind])
    for path in paths(data):
        for value in [..., *ODD_VALUES]:
            broken = changed(data, path, value)
            if not EVENT.is_valid(broken):
                with pytest.raises(ParseError):
                    wire.event_from_json(broken)
        assert not EVENT.is_valid(changed(data, path, 0.5))


def test_the_schema_rejects_a_view_with_a_required_key_missing_or_any_mistyped():
    data = sent(ttf.view_for(PLAYING, C))
    for key in data:
        assert not VIEW.is_valid(changed(data, [key]))
        assert not VIEW.is_valid(changed(data, [key], 0.5))


@pytest.mark.slow
@given(st.lists(ANY_JSON | damaged(GOOD) | damaged(GOOD["move"]), min_size=10))
def test_any_json_is_accepted_or_refused_in_the_librarys_own_words(inputs):
    readers = [
        lambda data: wire.apply_json(PLAYING, data, seat=C),
        lambda data: wire.move_from_json(data, seat=C),
        wire.view_from_json,
        wire.event_from_json,
        wire.rules_from_json,
    ]
    for data in inputs:
        for read in readers:
            try:
                read(data)
            except (ParseError, ttf.IllegalActionError) as error:
                assert ERROR.is_valid(sent(error))  # noqa: PT017 - either outcome is right


@pytest.mark.slow
@given(testing.views(to_move=True), st.data())
def test_a_damaged_view_is_refused_or_safe_to_use(view, data):
    for broken in data.draw(st.lists(damaged(sent(view)), min_size=15)):
        try:
            read = wire.view_from_json(broken)
        except ParseError:
            continue
        assert wire.view_from_json(sent(read)) == read
        assert svg.table(read).startswith("<svg")
        for bot in (bots.RandomBot(seed=0), bots.HeuristicBot(), bots.SearchBot(seed=0, samples=2)):
            with suppress(ValueError):
                assert bot(read) in ttf.legal_moves(read)
        with suppress(ValueError):
            assert ttf.view_for(ttf.sample_state(read, seed=1), read.seat).hand == read.hand
