"""`Narrator.request` reads what people type to a hosted table."""

import json
import re

import pytest
from support import FIXTURES, B, dealt
from test_requests import REFERENCE, Catalogue

import threetwofive as ttf
from threetwofive.hosting import Request
from threetwofive.words import LANGUAGES, Narrator
from threetwofive.words._reading.requests import _entries

READER = Narrator()


@pytest.mark.parametrize("request_", Request)
def test_a_request_is_read_from_its_labels_its_slash_form_and_the_manuals_words(request_):
    [cells] = re.findall(rf"^\| `Request.{request_.name}` \|(.*)\|$", REFERENCE, re.MULTILINE)
    labels = [Narrator(language=language).label(request_) for language in LANGUAGES]
    slashed = f"/{request_.value}", f"/{request_.value}@TaashBot"
    for text in *map(str.strip, re.split("[|,،]", cells)), *labels, *slashed:
        for typed in text, f"{text.upper()}!", f"\u200f{text} yaar 🙏":
            assert READER.request(typed) is request_, typed


def test_withdrawing_and_every_command_that_changes_the_game_are_requests():
    for language in LANGUAGES:
        assert READER.request(Narrator(language=language).term("withdraw")) is Request.REFUSE
    assert [*map(READER.request, ["/resign", "take it back", "khel khatam"])] == [
        *(Request.LEAVE, Request.UNDO, Request.STOP)
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_listed_phrase_is_its_own_request(language):
    for meaning, phrases in _entries(Narrator(language=language)._voice):
        for text in re.split("[,،]", phrases) if isinstance(meaning, Request) else ():
            assert READER.request(text) is meaning, text


@pytest.mark.parametrize("name", ["first", "second", "third", "fourth"])
def test_no_typed_move_is_taken_for_a_request(name):
    moves = json.loads((FIXTURES / "typed" / f"{name}.json").read_bytes())["moves"]
    assert [case["text"] for case in moves if READER.request(case["text"])] == []


@pytest.mark.parametrize(
    "text",
    [
        *("", "please", "I won't leave", "don't stop", "mat ruko", "no stop", "yes no"),
        *("leave?", "can I leave", "yes?", "ready?", "leave it", "leave that", "you leave"),
        *("leaving for 5 minutes", "ok 9", "ok ♥", "ok hearts", "ok 👎 yes", "chhodo", "hahaha"),
        *("do i have to leave", "am i leaving", "leave🤔", "game chhod raha hai", "play the exit"),
        *("the bot is leaving", "leave the last card", "is that ok", "do we agree", "ok ❌"),
        *("im fine thanks", "main theek hoon", "ok let me play", "bot chalega", "گیم چھوڑ رہا ہے"),
        *("Bilal is here", "I agree with Bilal that it is late", "yes" + " " * 2000 + "no"),
    ],
)
def test_a_doubt_a_move_or_a_remark_is_no_request(text):
    assert READER.request(text) is None


def test_ok_agrees_only_by_itself_and_a_question_may_propose():
    texts = ["ok", "ok, pause", "can we stop?", "2 min", "nahin yaar", "theek hai na"]
    assert [READER.request(text).value for text in texts] == [
        *("agree", "pause", "stop", "pause", "refuse", "agree")
    ]


def test_a_users_own_words_replace_built_in_ones():
    polish = Narrator(translations=Catalogue({"I agree": "No", "No": "Nie"}))
    assert (polish.request("nie"), READER.request("nie")) == (Request.REFUSE, None)
    assert Narrator(translations=Catalogue({"I agree": "Na"})).request("na") is Request.AGREE
    with pytest.raises(TypeError, match="text must be a str"):
        READER.request(b"yes")


@pytest.mark.parametrize("name", ["requests", "requests-second"])
def test_most_model_labelled_requests_are_read_and_none_as_another(name):
    cases = json.loads((FIXTURES / "typed" / f"{name}.json").read_bytes())
    read = [(case["request"], READER.request(case["text"])) for case in cases]
    requests = [found and found.value == meant for meant, found in read if meant]
    assert False not in requests
    assert requests.count(True) >= 0.7 * len(requests)
    assert {found for meant, found in read if not meant} <= {None, Request.CLAIM}


@pytest.mark.parametrize("letter", "chsdH")
def test_strict_reading_asks_before_it_names_trump_from_one_letter(letter):
    view = ttf.view_for(dealt(), B)
    with pytest.raises(ttf.ParseError, match="Did you mean") as caught:
        READER.read(letter, view, strict=True)
    assert caught.value.suggestion == READER.read(letter, view)
    assert caught.value.suggestion == ttf.NameTrump(B, ttf.Suit(letter.upper()))
