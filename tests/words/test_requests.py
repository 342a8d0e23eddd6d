"""Requests and buttons: `Narrator.command` reads them, and `Narrator.read` never plays them."""

import gettext
import re
from typing import get_args

import pytest
from support import ROOT, A, B, dealt, do, each, second_round

import threetwofive as ttf
from threetwofive import ParseError, PullRule, TrumpCall
from threetwofive.words import LANGUAGES, Narrator

READER = Narrator(names=each("Asha", "Bilal", "Chitra"))
REFERENCE = (ROOT / "docs" / "reference" / "words.md").read_text(encoding="utf-8")
COMMANDS = get_args(get_args(Narrator.command.__annotations__["return"])[0])
UNLISTED = {
    "claim": "claim | दावा | دعویٰ | daava, dawa",
    "undo": "undo, take back | चाल वापस | چال واپس | chaal wapas",
    "resign": "resign | खेल छोड़ो | کھیل چھوڑو | khel chhodo",
    "stop": "stop, end the game | खेल ख़त्म | کھیل ختم | khel khatam",
    "extend": "extend, another round | एक और बाज़ी | ایک اور بازی | ek aur baazi",
}
# Each state, and a move in it that is read by itself.
STATES = [
    (second_round((3, 4, 3), pulling=PullRule.DEBTOR_CHOOSES), "tricks"),
    (second_round((3, 4, 3), pulling=PullRule.OPTIONAL), "pull Bilal"),
    (do(second_round((3, 4, 3)), "A pull B 0", "draw JS"), "K♠"),
    (dealt(trump_call=TrumpCall.FIRST_FIVE_OR_SEVENTH), "hearts"),
    (do(dealt(), "B trump S"), "Q♥"),
]
VIEWS = [(ttf.view_for(state, state.turn), move) for state, move in STATES]


class Catalogue(gettext.NullTranslations):
    def __init__(self, messages):
        super().__init__()
        self.messages = messages

    def gettext(self, message):
        return self.messages.get(message, message)


def assert_never_a_move(request, narrator=READER):
    for view, move in VIEWS:
        for text in request, f"{request} {move}", f"ok {request}, {move}":
            for strict in False, True:
                with pytest.raises(ParseError):
                    pytest.fail(f"{text!r} is {narrator.read(text, view, strict=strict)}")


@pytest.mark.parametrize("key", COMMANDS)
def test_a_request_is_read_from_its_words_and_its_labels_and_is_never_a_move(key):
    [cells] = [UNLISTED[key]] if key in UNLISTED else re.findall(rf"`{key}` \|(.*)\|", REFERENCE)
    term = "scores" if key == "score" else key
    labels = [Narrator(language=language).term(term) for language in LANGUAGES]
    for text in *map(str.strip, re.split("[|,،]", cells)), *labels:
        for typed in text, f"/{text.upper()}!", f"\u200f{text} do yaar 🙏":
            assert READER.command(typed) == key, typed
        assert READER.command(f"{text}?") == (None if key == "resign" else key)
        assert_never_a_move(text)


@pytest.mark.parametrize(
    "text",
    ["oops", "show my cards", "गलती से", "/", "/pass", "/play", "@TaashBot /play", "\u200f／"],
)
def test_a_regret_or_a_slash_command_is_never_a_move(text):
    assert_never_a_move(text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_term_but_a_caption_is_ever_a_move(language):
    listed = Narrator.term.__doc__.partition("Buttons")[2].partition("Raises")[0]
    for key in re.findall(r'"(\w+)"', listed):
        assert_never_a_move(Narrator(language=language).term(key))


@pytest.mark.parametrize("label", ["Pass it", "OK", "Here you go, my card"])
def test_a_button_is_no_move_even_if_a_move_could_hold_its_words(label):
    assert_never_a_move(label, Narrator(translations=Catalogue({"House rules": label})))


@pytest.mark.parametrize("text", ["/hint Q♥", "oops Q♥", "take back Q♥", "/Q♥"])
def test_a_request_is_told_as_one_and_suggests_nothing(text):
    with pytest.raises(ParseError) as caught:
        READER.read(text, VIEWS[-1][0])
    assert str(caught.value) == f'"{text}" reads as a request, so no move was made.'
    assert (caught.value.suggestion, caught.value.is_attempt) == (None, False)


@pytest.mark.parametrize("name", ["Easy", "Hint"])
def test_a_player_named_like_a_request_can_be_pulled_from(name):
    narrator, view = Narrator(language="hi", names=each("Asha", name, "Chitra")), VIEWS[1][0]
    for text in f"pull {name}", narrator.label(ttf.Pull(A, B), view):
        assert narrator.read(text, view, strict=True) == ttf.Pull(A, B)


def test_a_label_reads_back_even_if_a_name_starts_with_a_slash():
    narrator, view = Narrator(language="hi", names=each("Asha", "/x", "Chitra")), VIEWS[1][0]
    assert narrator.read(narrator.label(ttf.Pull(A, B), view), view) == ttf.Pull(A, B)


def test_a_command_may_carry_the_bots_name():
    texts = ["/hint@TaashBot", "@TaashBot give me a hint", "/how_to_play@taash", "؟"]
    assert [*map(READER.command, texts)] == ["hint", "hint", "how_to_play", "how_to_play"]


def test_a_command_is_a_whole_message_and_may_be_a_users_own_label():
    polish = Narrator(translations=Catalogue({"Hint": "Podpowiedź"}))
    assert polish.command("podpowiedź") == "hint"
    texts = [
        "",
        "yaar",
        "?",
        "cards",
        "oops",
        "hint review",
        "podpowiedź",
        "no hint",
        "A♠",
        "I won't resign",
    ]
    assert set(map(READER.command, [*texts, "hint" + " " * 2000 + "no"])) == {None}
    with pytest.raises(TypeError, match="text must be a str"):
        READER.command(b"hint")
