"""Saved tables, and what clients send."""

import copy
import json
import pickle

import pytest
from damage import ANY_JSON, changed
from hypothesis import given
from jsonschema import Draft202012Validator
from rooms import ONE, THREE, greeted, refusal, run_out, seated, send, time_out, told, until
from support import FIXTURES, A, B, C, each

import threetwofive as ttf
from threetwofive import ParseError, hosting, records, wire
from threetwofive.hosting import Notice, NoticeKind, Player, Refusal, Request


def eventful():
    """Return a table with an undo, a leaver, a timeout and an open proposal."""
    table = seated(each(Player("आशा"), Player('Bilal "B"'), Player("چترا")), turn_seconds=90.5)
    table = send(table, "B trump S", "B play JS", "A leave", "B undo", "C agree", "B play AH")
    return send(time_out(table, C), "B stop", now=100)


def unsettled():
    """Return a table in which no field that format 2 added has its default."""
    table = seated(rounds=1, turn_seconds=60, without=[Request.CLAIM, Request.EXTEND])
    table = send(time_out(table, B), "B play JS", "C play KS", now=70)
    table = hosting.reseat(table, C, Player("Dev"), now=80)
    return hosting.tick(send(table, "A roll_call", "B stop", now=100), 150)


def fixture(name):
    return hosting.loads((FIXTURES / "tables" / f"{name}.json").read_bytes())


def sent_by_people(table):
    return json.loads(hosting.dumps(table))["sent"]


TABLE = eventful()
TEXT = hosting.dumps(TABLE)
SAVE = json.loads(TEXT)


def test_a_table_saved_in_format_1_opens_whole_and_plays_on():
    table = fixture("v1/eventful")
    assert [player.name for player in table.players.values()] == ["आशा", 'Bilal "B"', "چترا"]
    assert (table.version, table.present, table.stamp) == (9, (B, C), "250202ec9")
    assert (table.awaited, table.due, table.is_closed) == ((), 90.5, False)
    assert table.proposal == hosting.Proposal(Request.STOP, B, (C,))
    assert table.state == TABLE.state
    assert told(table, 0) == [
        *("Dealt", "TrumpNamed", "Resigned", "stand_in A", "proposed B", "agreed C", "undone B"),
        *("Played", "timed_out C", "Played", "proposed B"),
    ]
    assert time_out(table, C).away == (C,)
    assert until(table).state == until(TABLE).state
    assert send(table, "C agree", stamp="250202ec9", now=10**6).state.is_over
    assert refusal(table, "C agree", stamp="250202ec8") is Refusal.STALE
    assert refusal(table, "B leave", stamp="250202ec6") is Refusal.STALE
    assert hosting.loads(hosting.dumps(table)) == table


def test_format_1s_notices_show_which_moves_a_bot_made_and_which_were_undone():
    table = fixture("v1/absences")
    # C was timed out or away for moves 4 to 14, and A from move 23. Places count from 0.
    by_a_bot = {4, 7, 11, 14, 23, 25, 28, 31}
    assert sent_by_people(table) == [move - 1 for move in range(2, 33) if move not in by_a_bot]
    notices = [item for item in table.news(A) if isinstance(item, Notice)]
    assert [(one.kind.value, one.revision) for one in notices if one.revision] == [
        *(("undone", 2), ("timed_out", 4), ("timed_out", 7), ("timed_out", 23), ("timed_out", 25))
    ]
    assert told(table, 0)[2:6] == ["proposed A", "withdrawn A", "proposed A", "refused C"]


def test_an_open_proposal_of_format_1_gets_its_time_from_the_next_change():
    table = fixture("v1/absences")
    assert (table.proposal.waiting_for, table.away, table.due) == ((A, C), (A,), None)
    agreed = send(table, "C agree", stamp="2059f6c32b", now=10**6)
    assert agreed.due == 10**6 + 120
    assert until(send(agreed, "A agree")).state.round_number == 2


def test_nobody_is_blamed_for_moves_whose_notices_format_1_had_forgotten():
    save = json.loads((FIXTURES / "tables" / "v1" / "eventful.json").read_bytes())
    save["notices"] = save["notices"][3:4] * 998 + save["notices"][4:]
    assert sent_by_people(fixture("v1/eventful")) == [1, 3]
    assert sent_by_people(hosting.loads(json.dumps(save))) == [3]
    save["game"]["actions"].append("A play QH")  # The bot of A, who has left.
    save |= {"action_versions": [1, 2, 4, 7, 8, 10], "table_version": 10, "last_step": 10}
    assert sent_by_people(hosting.loads(json.dumps(save))) == [3]


def test_a_table_saved_in_format_2_opens_whole_and_plays_on():
    table = fixture("v2/unsettled")
    assert table == unsettled()
    assert (table.awaited, table.deadline, table.due) == ((C,), 165, 160)
    assert (table.proposal.waiting_for, sent_by_people(table)) == ((A, C), [2, 3])
    assert refusal(table, "B claim") is Refusal.NOT_OFFERED
    assert run_out(table).away == (C,)
    assert until(greeted(table)).state.is_over
    assert fixture("v2/closed").is_closed


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        "\ufeff" + TEXT,
        json.dumps(SAVE, indent=2, sort_keys=True, ensure_ascii=False).encode("utf-16"),
        TEXT.replace('"table_version":13', '"table_version":13.0'),
    ],
    ids=lambda _: "",
)
def test_a_save_opens_however_it_was_stored(data):
    assert hosting.loads(data) == TABLE


def test_a_save_holds_an_ordinary_record():
    assert records.loads(json.dumps(SAVE["game"])) == TABLE.state


@pytest.mark.parametrize(
    "table",
    [send(seated(), "A stop", "C agree"), send(seated(), "B leave", "A stop", "A leave")],
    ids=["an agreement", "two leavers"],
)
def test_a_save_keeps_every_fact(table):
    assert hosting.loads(hosting.dumps(table)) == table


def test_any_name_survives():
    table = seated(THREE | {A: Player("\ud83d\0\u2028" * 300)})
    assert hosting.loads(hosting.dumps(table).encode()) == table


def test_a_long_table_hashes_pickles_and_copies():
    table = until(seated(ONE, rounds=40))
    for twin in pickle.loads(pickle.dumps(table)), copy.deepcopy(table):
        assert (twin, hash(twin)) == (table, hash(table))
    assert table != hosting.start(table.state, ONE, now=0, seed=7)


def test_a_save_that_is_cut_anywhere_is_refused():
    for length in range(0, len(TEXT), 7):
        with pytest.raises(ParseError, match=r"^the table is (cut short|empty)"):
            hosting.loads(TEXT[:length])


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["version"], 3, "version: version 3 is newer than this release reads .2.; upgrade"),
        (["game", "version"], 9, "game.version: version 9 is newer"),
        (["format"], "threetwofive", 'format: expected "threetwofive-table"'),
        (["extra"], 1, "extra: unknown key"),
        (["seed"], SAVE["seed"][1:], r"^seed: expected 64 hex digits.$"),
        (["game", "actions", 1], "C trump S", r"game.actions\[1\]: C cannot name trump"),
        (["game", "actions"], SAVE["game"]["actions"][:-1], "one version for each action"),
        (["action_versions", 0], 9, "one version for each action, in order"),
        (["notices", 0, "at"], 9, "notices: expected at most 1,000 notices, in order"),
        (["notices", 0, "at"], 14, r"notices\[0\].at: expected at most 13"),
        (["notices"], SAVE["notices"][:1] * 1001, "at most 1,000 notices"),
        (["last_step"], 14, "last_step: expected at most 13"),
        (["turn_seconds"], 0, "turn_seconds: turn_seconds must be positive"),
        (["stepped_at"], "0", 'stepped_at: expected a number, not "0"'),
        (["turn_seconds"], 10**30, "turn_seconds: the number is too large"),
        (["last_step"], 7, "last_step: this is older than the last move"),
        (["proposal", "waiting_for"], ["B"], "proposal: this does not fit"),
        (["players", "B", "bot"], "best", 'players.B.bot: expected "easy"'),
        (["timeouts", "C"], 3, "timeouts: expected at most 2"),
        (["proposal", "request"], "leave", "proposal: only an undo"),
        (["proposal", "request"], "extend", "proposal: this does not fit"),
        (["timeouts", "B"], 2, "proposal: this does not fit"),
        (["proposal"], None, "proposed_at: no proposal is open"),
        (["roll_called_by"], "B", "roll_called_by: nobody is awaited"),
        (["without"], ["leave"], "without: without may hold only"),
        (["sent", 0], 5, r"sent\[0\]: expected at most 4"),
        (["last_seated", "A"], -1, "last_seated: expected at least 0"),
        (["warned_at"], float("inf"), "warned_at: the time must be finite"),
    ],
    ids=lambda _: "",
)
def test_damage_is_named(path, value, cause):
    with pytest.raises(ParseError, match=cause):
        hosting.loads(json.dumps(changed(SAVE, path, value)))


@pytest.mark.parametrize("key", SAVE)
def test_no_key_may_be_missing_or_of_another_kind(key):
    for damaged in changed(SAVE, [key]), changed(SAVE, [key], [{"x": 1}]):
        with pytest.raises(ParseError) as caught:
            hosting.loads(json.dumps(damaged))
        assert caught.value.path[0] == key


def test_a_closed_table_whose_game_goes_on_is_damaged():
    with pytest.raises(ParseError, match="the game goes on, but the table is closed"):
        hosting.loads(hosting.dumps(seated()).replace('"is_closed":false', '"is_closed":true'))


def test_a_narrator_names_no_card_of_a_damaged_save():
    with pytest.raises(ParseError, match="K♠") as caught:
        hosting.loads(TEXT.replace("B play AH", "B play KS"))
    assert TABLE.narrator(B).refusal(caught.value) == "The saved game could not be read."


def test_a_save_over_the_limit_is_refused():
    with pytest.raises(ParseError, match="the table is over 16 MiB"):
        hosting.loads(TEXT + " " * 2**24)


# Clients

SCHEMA = wire.schema()


def validator(name):
    return Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{name}"})


def test_a_client_plays_by_sending_back_what_it_was_sent():
    table = seated()
    move = {"stamp": table.stamp, "move": wire.to_json(table.view(B))["legal_moves"][0]}
    request = {"stamp": table.stamp, "request": "stop"}
    validator("stamped_move").validate(move)
    validator("stamped_request").validate(request)
    assert hosting.apply_json(table, move, seat=B, now=0) == send(table, "B trump S")
    assert hosting.apply_json(table, request, seat=B, now=0) == send(table, "B stop")
    with pytest.raises(hosting.RefusedError, match="own seat"):
        hosting.apply_json(table, move, seat=A, now=0)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "expected an object, not a list."),
        ({"request": "undo"}, "stamp: this key is missing."),
        ({"stamp": 1, "request": "undo"}, "stamp: expected a string, not 1."),
        ({"stamp": ""}, "move: this key is missing."),
        ({"stamp": "", "request": "resign"}, 'request: expected "claim", "undo", '),
        ({"stamp": "", "request": "stop", "move": {}}, "move: unknown key"),
        ({"stamp": "", "request": "leave", "seat": "A"}, "seat: unknown key"),
        ({"revision": 1, "move": {}}, "revision: unknown key; the keys are stamp, move."),
        ({"stamp": "", "move": {"type": "stop"}}, 'move.type: expected "settle", '),
    ],
)
def test_junk_from_a_client_is_named(data, cause):
    with pytest.raises(ParseError) as caught:
        hosting.apply_json(TABLE, data, seat=B, now=0)
    assert str(caught.value).startswith(cause)
    assert not validator("stamped_move").is_valid(data)
    assert not validator("stamped_request").is_valid(data)


@given(ANY_JSON)
def test_any_json_gets_one_of_the_librarys_errors(junk):
    for data in junk, {"stamp": junk, "request": "stop"}, {"stamp": TABLE.stamp, "move": junk}:
        with pytest.raises(ttf.ThreeTwoFiveError):
            hosting.apply_json(TABLE, data, seat=B, now=0)


def test_notices_proposals_and_refusals_go_on_the_wire():
    narrator, error = TABLE.narrator(None), hosting.RefusedError(Refusal.STALE)
    assert wire.to_json(Notice(NoticeKind.AWAY, B)) == {
        "type": "notice",
        "kind": "away",
        "seat": "B",
        "request": None,
        "revision": None,
    }
    assert wire.to_json(TABLE.proposal) == {"request": "stop", "seat": "B", "waiting_for": ["C"]}
    assert wire.to_json(error) == {"reason": "stale", "message": str(error)}
    assert pickle.loads(pickle.dumps(error)).reason is Refusal.STALE
    assert wire.to_json(TABLE.proposal, narrator=narrator)["text"] == narrator.proposal(
        TABLE.proposal
    )
    message = Draft202012Validator(SCHEMA)
    for value in *time_out(TABLE, C).news(B), TABLE.proposal, error:
        message.validate(wire.to_json(value, narrator=narrator))
    validator("error").validate(wire.to_json(error))
    with pytest.raises(TypeError, match="does not go on the wire"):
        wire.to_json(TABLE)
