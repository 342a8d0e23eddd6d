"""The one message for a client: its value, its JSON and its sentences."""

import json
import pickle
from typing import Annotated

import pydantic
import pytest
from jsonschema import Draft202012Validator
from rooms import ONE, TWO, invited, seated, send, sent_away, step, time_out, until
from support import HOUSE_RULES, A, B, C, tour

import threetwofive as ttf
from threetwofive import ParseError, hosting, wire
from threetwofive.hosting import Request, Update
from threetwofive.words import LANGUAGES, Narrator

LED = send(seated(), "B trump S", "B play JS")
TABLES = [
    invited(TWO),
    send(invited(), "A roll_call", "B stop"),
    send(time_out(LED, C), "B undo", "A agree", "C agree"),
    send(sent_away(seated(), B), "C leave"),
    until(seated(), lambda table: table.view(None).exchanges),
    send(until(seated(rounds=1)), "A extend"),
    hosting.close(LED, 0),
]
SCHEMA = Draft202012Validator({"$defs": wire.schema()["$defs"], "$ref": "#/$defs/update"})


def words(table, seat, language="en"):
    narrator = table.narrator(seat, language=language)
    return wire.to_json(table.update(seat, now=0), narrator=narrator)["words"]


def buttons(table, seat):
    return {button["label"]: button["effect"] for button in words(table, seat)["requests"]}


def test_an_update_holds_what_the_table_tells_that_seat():
    table = send(invited(), "B trump S", "A roll_call", "B stop", now=10)
    assert table.update(C, now=30, since=1) == Update(
        version=table.version,
        stamp=table.stamp,
        view=table.view(C),
        news=table.news(C, since=1),
        players=table.players,
        away=(),
        awaited=(C,),
        proposal=hosting.Proposal(Request.STOP, B, (A, C)),
        requests=(Request.AGREE, Request.REFUSE, Request.LEAVE, Request.RETURN),
        seconds_left=100,
        is_closed=False,
    )


@pytest.mark.parametrize("table", TABLES)
def test_an_update_fits_the_schema_and_reads_back_with_or_without_words(table):
    for seat, language in zip((A, B, None), LANGUAGES, strict=False):
        update = table.update(seat, now=1.5, since=max(0, table.version - 6))
        assert {pickle.loads(pickle.dumps(update))} == {update}
        for narrator in None, table.narrator(seat, language=language):
            data = json.loads(json.dumps(wire.to_json(update, narrator=narrator)))
            SCHEMA.validate(data)
            assert wire.update_from_json(data | {"newer": 1}) == update
            has_text = all("text" in item for item in data["news"])
            assert ("words" in data) == has_text == bool(narrator)


def test_the_schema_lists_every_key_of_the_words():
    said, definitions = words(TABLES[1], A), wire.schema()["$defs"]
    assert [*said] == definitions["update_words"]["required"]
    assert [*said["seats"]["A"]] == definitions["seat_words"]["required"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"requests": ["resign"]}, r'requests\[0\]: expected "claim"'),
        ({"news": [{"type": "gossip"}]}, r"news\[0\].type: expected"),
        ({"players": {}}, "players.A: this key is missing"),
        ({"seconds_left": "1"}, "seconds_left: expected a number"),
    ],
)
def test_a_damaged_update_is_named(change, cause):
    data = wire.to_json(LED.update(A, now=0)) | change
    assert not SCHEMA.is_valid(data)
    with pytest.raises(ParseError, match=cause):
        wire.update_from_json(data)


def test_an_update_is_a_pydantic_field():
    class Reply(pydantic.BaseModel):
        update: Annotated[Update, wire.AsJson()]

    update = TABLES[0].update(A, now=0)
    text = Reply(update=update).model_dump_json()
    assert json.loads(text) == {"update": wire.to_json(update)}
    assert Reply.model_validate_json(text).update == update
    Draft202012Validator(Reply.model_json_schema(mode="serialization")).validate(json.loads(text))


def test_a_view_has_its_hand_sorted_as_sort_hand_does():
    views = [ttf.view_for(state, A) for state in tour((1,))]
    assert {view.rules.sevens for view in views} == {rules.sevens for rules in HOUSE_RULES}
    for view in views:
        assert view.sorted_hand == ttf.sort_hand(view.hand, view.trump, rules=view.rules)
    data = wire.to_json(send(seated(), "B trump C").update(B, now=0))["view"]
    assert " ".join(data["sorted_hand"]) == "KC 9C 8C JS 10S 8S 7S AH 7H QD"
    assert " ".join(data["trumps"]) == "AC KC QC JC 10C 9C 8C"


def test_the_words_say_whom_the_table_waits_for():
    table = send(invited(), "A return")
    assert [words(table, seat)["waiting"] for seat in (A, B)] == [
        "Waiting for Bilal and Chitra to say that they are here.",
        "The table is waiting for you to say that you are here. "
        "Waiting for Chitra to say that they are here.",
    ]
    assert "roll has been called" in words(send(table, "A roll_call"), None)["waiting"]
    assert words(LED, A)["waiting"] == ""
    assert [plate["badges"] for plate in words(invited(TWO), A)["seats"].values()] == [
        *(["Dealer", "Not here yet"], ["Not here yet"], ["Bot"])
    ]


def test_the_words_say_where_the_reader_stands():
    table = TABLES[3]
    assert [words(table, seat)["status"] for seat in (A, B, C)] == [
        *("", "You are away. A bot moves for you until you come back."),
        "You are watching this game.",
    ]
    assert [words(table, A)["seats"][seat]["badges"] for seat in "BC"] == [["Away"], ["Has left"]]
    assert words(TABLES[-1], A)["status"] == "This game is closed, and its result is final."
    assert words(TABLES[-2], A)["seats"]["A"]["result"].startswith("Won ")


def test_a_card_that_is_tried_too_soon_has_its_answer_ready():
    assert [words(LED, seat)["too_soon"] for seat in (A, C, None)] == [
        *("You cannot play: it is Chitra's turn.", "", "")
    ]


def test_no_answers_anothers_proposal_and_its_proposer_cancels_it():
    asked = send(LED, "B undo")
    assert [*buttons(asked, A)][:2] == ["I agree", "No"]
    assert [*buttons(asked, B)][:1] == ["Cancel the proposal"]
    undoes = "The game goes back to before Bilal's last move."
    assert buttons(asked, A)["I agree"] == f"{undoes} This happens once everyone has agreed."
    assert buttons(send(asked, "C agree"), A)["I agree"] == undoes


def test_an_effect_says_whether_anyone_is_asked():
    stops = "The game ends at once. A round that is under way is not scored."
    assert buttons(seated(ONE), B)["End the game now"] == stops
    assert buttons(LED, B)["End the game now"] == f"{stops} The others will be asked first."


@pytest.mark.parametrize(
    "table",
    [
        *(LED, seated(ONE), step(send(LED, "C leave"))),
        *(send(LED, "A stop"), send(LED, "A stop", "C agree"), send(LED, "C pause", "A agree")),
        send(sent_away(LED, C), "A stop"),
    ],
)
def test_the_effect_of_leaving_says_truly_whether_the_game_would_end(table):
    ends = "the game ends at once" in buttons(table, B)["Leave the game"]
    assert ends == send(table, "B leave").state.is_over


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_request_has_an_effect_of_its_own(language):
    narrator, update = Narrator(language=language), send(LED, "B undo").update(A, now=0)
    assert len({narrator.effect(request, update) for request in Request} - {""}) == len(Request)
    assert narrator.effect(Request.AGREE, LED.update(A, now=0)) == ""


def test_a_move_has_a_label_without_a_view_and_an_effect_in_an_update():
    narrator, move, update = Narrator(), ttf.NameTrump(B, ttf.Suit.CLUBS), seated().update(B, now=0)
    assert narrator.label(move) == narrator.label(move, update) == "♣ Clubs"
    assert narrator.effect(move, update) == narrator.effect(move, update.view) != ""
    with pytest.raises(TypeError, match="view must be an Update"):
        narrator.effect(Request.STOP, update.view)
    with pytest.raises(TypeError, match="view must be a View, an Update or None"):
        narrator.label(move, LED)


def test_a_refusal_is_a_value_error_as_the_other_errors_of_bad_input_are():
    with pytest.raises(ValueError, match="No proposal is open"):
        send(LED, "A agree")
