"""Rules and coaching on the wire, and what a narrator adds."""

import attrs
import pytest
from support import HOUSE_RULES, A, B, C, card, dealt, do, second_round
from test_wire import ANY_MESSAGE, EVENTS, PLAYING, STATES, sent, validator

import threetwofive as ttf
from threetwofive import ParseError, wire
from threetwofive.analysis import Advice, Idea, Remark
from threetwofive.words import LANGUAGES, Narrator

NAMES = {A: "Asha", B: "Bilal", C: "Chandni"}
BEST = Advice(move=ttf.Play(C, card("7H")), points=3.25, idea=Idea.KEEP_HIGH_CARDS)
PLAYED = Advice(move=ttf.Play(C, card("9H")), points=1.75, idea=Idea.OTHER)
REMARK = Remark(revision=3, played=PLAYED, best=BEST, cost=1.5, hindsight=1)


@pytest.fixture(params=LANGUAGES)
def narrator(request):
    return Narrator(language=request.param, names=NAMES, you=C)


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_rules_are_written_as_in_a_view_and_read_back(rules):
    data = sent(rules)
    assert data == sent(ttf.view_for(ttf.new_game(rules), None))["rules"]
    assert wire.rules_from_json(data) == rules
    assert data["contracts"] == rules.contracts.value
    for schema in (ANY_MESSAGE, validator("rules"), validator("full_rules")):
        schema.validate(data)


def test_an_advice_and_a_remark_are_written_whole():
    move = {"type": "play", "seat": "C", "card": "7H"}
    assert sent(BEST) == {"move": move, "points": 3.25, "idea": "keep_high_cards"}
    assert sent(REMARK) == {
        "revision": 3,
        "played": sent(PLAYED),
        "best": sent(BEST),
        "cost": 1.5,
        "hindsight": 1,
        "is_mistake": True,
    }
    fine = sent(attrs.evolve(REMARK, played=BEST, cost=0, hindsight=None))
    assert (fine["is_mistake"], fine["hindsight"]) == (False, None)
    validator("remark").validate(fine)


def test_an_event_an_advice_and_a_remark_gain_their_text(narrator):
    for name, values in [("event", EVENTS.values()), ("advice", [BEST]), ("remark", [REMARK])]:
        schema = validator(name)
        for value in values:
            data = sent(value, narrator=narrator)
            assert data == sent(value) | {"text": getattr(narrator, name)(value)}
            schema.validate(data)
            assert not schema.is_valid(data | {"text": 1})
            ANY_MESSAGE.validate(data)
            assert name != "event" or wire.event_from_json(data) == value


@pytest.mark.parametrize("call", [ttf.TrumpCall.FULL_HAND, ttf.TrumpCall.FIRST_FIVE])
def test_a_deal_read_from_json_is_narrated_like_the_original(narrator, call):
    for event in ttf.events_for(do(dealt(trump_call=call), "B trump S"), C):
        assert narrator.event(wire.event_from_json(sent(event))) == narrator.event(event)


def test_an_error_is_told_in_the_narrators_words_and_keeps_its_code(narrator):
    for error in (ttf.why_illegal(PLAYING, ttf.Play(C, card("9S"))), ParseError("no.", ["a", 1])):
        data = sent(error, narrator=narrator)
        assert data == sent(error) | {"message": narrator.refusal(error)}
        assert data != sent(error)


def test_a_move_and_rules_gain_nothing(narrator):
    for value in (BEST.move, ttf.Rules()):
        assert sent(value, narrator=narrator) == sent(value)


def test_a_view_gains_a_prompt_and_words_for_each_legal_move_and_refused_card(narrator):
    schema = validator("view")
    for state in STATES.values():
        for seat in {state.turn, None}:
            view = ttf.view_for(state, seat)
            data = sent(view, narrator=narrator)
            schema.validate(data)
            assert wire.view_from_json(data) == view
            words = data.pop("words")
            assert data == sent(view)
            assert words["prompt"] == narrator.prompt(view)
            assert words["moves"] == [
                {"label": narrator.label(move, view), "effect": narrator.effect(move, view)}
                for move in ttf.legal_moves(view)
            ]
            assert list(words["refused"]) == list(data["refused"])


def test_each_refused_card_gets_its_own_sentence(narrator):
    giving = do(second_round((3, 4, 3)), "A pull B 0", "draw JS")
    following = do(dealt(sevens=ttf.Sevens.SPADE_HIGH), "B trump C", "B play QH")
    for state, move in [(giving, ttf.GiveBack), (following, ttf.Play)]:
        refused = sent(ttf.view_for(state, state.turn), narrator=narrator)["words"]["refused"]
        assert len(set(refused.values())) > 1
        for name, text in refused.items():
            assert text == narrator.refusal(ttf.why_illegal(state, move(state.turn, card(name))))


def test_a_narrator_must_be_one():
    with pytest.raises(TypeError, match='narrator must be a Narrator, not the string "hi"'):
        wire.to_json(ttf.Rules(), narrator="hi")


def test_a_request_for_another_seat_is_refused_in_the_senders_words():
    request = {"revision": 0, "move": {"type": "waive", "seat": "A"}}
    with pytest.raises(ttf.ParseError) as caught:
        wire.apply_json(ttf.new_game(), request, seat=ttf.Seat.B)
    assert wire.to_json(caught.value, narrator=Narrator(you=ttf.Seat.B)) == {
        "reason": "malformed",
        "message": "You cannot move for A.",
        "path": ["move", "seat"],
    }
