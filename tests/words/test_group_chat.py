"""Talk, attempts and commands in a group chat."""

import contextlib
import pickle
import re

import attrs
import pytest
from support import ROOT, C, dealt, do, each, second_round, tour

import threetwofive as ttf
from threetwofive import ParseError, PullRule, Seat, notation
from threetwofive.words import LANGUAGES, Narrator

NAMES = each("Asha", "Bilal", "Chitra")
READER = Narrator(names=NAMES)
SEVEN = ttf.advance(ttf.new_game(), seed=7)
GIVING = do(second_round((3, 4, 3)), "A pull B 0", "draw JS")
STATES = {
    "Settling": second_round((3, 4, 3), pulling=PullRule.DEBTOR_CHOOSES),
    "Pulling": second_round((3, 4, 3), pulling=PullRule.OPTIONAL),
    "Giving back": GIVING,
    "Naming trump": SEVEN,
    "Playing": do(SEVEN, "B trump S"),
    "Clubs": do(dealt(), "B trump C"),
    "High sevens": do(dealt(sevens=ttf.Sevens.SPADE_HIGH), "B trump C", "B play JC"),
    "Two debtors": second_round((4, 4, 2)),
}
VIEWS = {phase: ttf.view_for(state, state.turn) for phase, state in STATES.items()}
REFERENCE = (ROOT / "docs" / "reference" / "words.md").read_text(encoding="utf-8")


def error_of(text, phase, narrator=READER):
    with pytest.raises(ParseError) as caught:
        narrator.read(text, VIEWS[phase], strict=True)
    return caught.value


@pytest.mark.parametrize("phase", [*STATES][:5])
def test_the_references_table_of_strict_reading_is_true(phase):
    [cells] = re.findall(rf"^\| {phase} \|(.*)\|(.*)\|(.*)\|$", REFERENCE, re.MULTILINE)
    moves, unsure, talk = (re.findall("`(.+?)`", cell) for cell in cells)
    for text in moves:
        assert READER.read(text, VIEWS[phase], strict=True) == READER.read(text, VIEWS[phase])
    for text in unsure:
        assert error_of(text, phase).suggestion in ttf.legal_moves(VIEWS[phase]), text
    for text in talk:
        assert not error_of(text, phase).is_attempt, text


@pytest.mark.parametrize(
    ("phase", "move", "texts"),
    [
        ("Playing", "B play AH", "ye lo paan ka ikka|paan ka ikka yaar|paan ka ikka😎|A❤️|play ace"),
        ("Playing", "B play AH", "paan ka ikka chala|ये लो पान का इक्का|یہ لو پان کا یکّا یار 👍🏽"),
        ("Playing", "B play AS", "hukum ka ikka ❤️|A♠ ❤️❤️|ace of trumps"),
        ("Playing", "B play QH", "dil ki rani|chalo dil ki rani"),
        ("Playing", "B play 10H", "पान का दस|paan ka das|dil ka dus|پان کا دس|10 ❤️"),
        ("Playing", "B play 9H", "पान का नौ|paan ka nau|پان کا نو"),
        ("Playing", "B play 8H", "पान का आठ|paan ka aath|پان کا آٹھ"),
        ("Playing", "B play 7H", "पान का सात|paan ka saat|پان کا سات"),
        ("Clubs", "B play JC", "turup ka gulam|तुरुप का ग़ुलाम चलो|رنگ کا غلام|the jack of trumps"),
        ("Giving back", "A give AS", "A♠ le lo|hukum ka ikka dunga|give back as"),
        ("Naming trump", "B trump H", "paan bolta hoon|मेरा तुरुप पान है|پان بولتی ہوں|paan yaar"),
        ("Pulling", "A waive", "pass|pass yaar|पास करो|kheenchna chhodo"),
        ("Pulling", "A pull B 0", "खींचूँगा|Bilal से खींचूँगी|Bilal سے کھینچوں گا|pull Bilal"),
        ("Two debtors", "A pull B 2", "Bilal kheencho 2|Bilal pull 2|pull Bilal 2 😎"),
        ("Settling", "B settle tricks", "tricks|हाथ दूँगा|haath se dunga|سر دوں گی"),
        ("Settling", "B settle cards", "पत्ते खींच लो|پتے کھینچ لو|पत्ते खिंचवाकर चुकाएँ|पत्तों से चुकाएँ"),
    ],
)
def test_everyday_speech_is_read_even_strictly(phase, move, texts):
    read = {text: str(READER.read(text, VIEWS[phase], strict=True)) for text in texts.split("|")}
    assert read == dict.fromkeys(read, move)


def test_where_both_sevens_are_trumps_the_seven_of_trumps_may_be_either():
    assert 'could mean "Play 7♠" or "Play 7♥"' in str(error_of("turup ka satta", "High sevens"))


@pytest.mark.parametrize(
    ("phase", "texts"),
    [
        (
            "Playing",
            "dil ke saath|meri dil ki rani 😍|chalo ghar|ok k|",
        ),
        (
            "Playing",
            "Bilal chala gaya|we can play again tomorrow|I'll play in 10|10 min me aata hu",
        ),
        ("Naming trump", "♡|dil toot raha|chhodo yaar|my heart|paani lao"),
        ("Two debtors", "thanks Bilal|let me pull up a comfy chair"),
        ("Settling", "yes sir|the wedding cards arrive today"),
    ],
)
def test_talk_is_no_move_and_no_attempt(phase, texts):
    assert [text for text in texts.split("|") if error_of(text, phase).is_attempt] == []


@pytest.mark.parametrize(
    ("phase", "move", "texts"),
    [
        ("Playing", "B play AH", "ah|a h|ha chalo|ace|boom, ace of hearts|A♥?|no choice, A♥|ace ❤️"),
        (
            "Playing",
            "B play AH",
            "ace of harts|Chitra, paan ka ikka|the ace of hearts is back|A♥ 9♠",
        ),
        (
            "Playing",
            "B play KC",
            "k play|the king|badshah|king of my heart|I am the king of clubs|raja bolo",
        ),
        ("Playing", "B play QD", "play a diamond|eent ka patta chalo"),
        ("Giving back", "A give AS", "as wapas|keep the ace of spades safe"),
        ("Naming trump", "B trump H", "दिल से|dil 😍|paan hai|♥️♥️♥️|mera dil bolta hai|hearts?"),
        ("Naming trump", "B trump S", "ji hukum|jo hukum"),
        ("Two debtors", "A pull C 0", "Chitra|c|Chitra se|I'll take one from Chitra"),
        ("Two debtors", "A pull C 2", "Chitra ko 2 do"),
        ("Pulling", "A waive", "chhodo|paas hai|no pull"),
        ("Settling", "B settle tricks", "Sir!|ye haath 😭|haath kheencho"),
    ],
)
def test_a_move_that_might_be_talk_is_suggested_and_can_be_confirmed(phase, move, texts):
    for text in texts.split("|"):
        error = pickle.loads(pickle.dumps(error_of(text, phase)))
        assert (error.is_attempt, str(error.suggestion)) == (True, move), text
    for language in LANGUAGES:
        narrator = attrs.evolve(READER, language=language)
        [reply] = re.findall('["“](.+)["”]', narrator.refusal(error))
        assert narrator.read(reply, VIEWS[phase], strict=True) == error.suggestion


def test_the_narrator_asks_and_says_how_to_confirm():
    assert str(error_of("qd", "Playing")) == 'Did you mean Q♦? To confirm, send "Play Q♦".'
    assert READER.refusal(error_of("Bilal", "Pulling")) == (
        'Did you mean "Pull from Bilal"? To confirm, send those words.'
    )


def test_an_illegal_card_is_never_suggested_and_is_answered_only_if_it_is_held():
    held, other = (error_of(f"boom, {card}", "High sevens") for card in ("9♠", "A♠"))
    assert (held.is_attempt, other.is_attempt) == (True, False)
    assert (held.suggestion, other.suggestion) == (None, None)


@pytest.mark.parametrize(
    ("phase", "texts"),
    [
        ("Clubs", "eent ka satta|chalo hukum|turup ka satta|play ace|play ax|paan ka 2|pass"),
        ("Two debtors", "kheencho|pull Zoya|pull Bilal 10"),
        ("Naming trump", "trump stars"),
    ],
)
def test_a_real_try_is_an_attempt(phase, texts):
    for text in texts.split("|"):
        assert pickle.loads(pickle.dumps(error_of(text, phase))).is_attempt, text
    assert not ParseError("expected a string.").is_attempt


def test_a_players_name_is_no_rank():
    narrator = Narrator(names=NAMES | {C: "Ekka Singh"})
    assert str(READER.read("Ekka, play!", VIEWS["Playing"], strict=True)) == "B play AH"
    assert error_of("Ekka, play!", "Playing", narrator).suggestion is None
    assert str(narrator.read("paan ka ekka", VIEWS["Playing"], strict=True)) == "B play AH"


@pytest.mark.parametrize("text", ["play a card", "play a trump", "give a card back"])
def test_the_article_is_no_ace(text):
    for phase in "Playing", "Giving back":
        with pytest.raises(ParseError):
            notation.parse_move(text, VIEWS[phase])


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_clause_of_a_prompt_plays_a_card(language):
    played = []
    for state in [*tour(seeds=(1,))][::5]:
        if isinstance(state.phase, ttf.phases.Playing):
            narrator = Narrator(language=language, names=NAMES, you=state.turn)
            view = ttf.view_for(state, state.turn)
            prompt = narrator.prompt(view)
            for clause in {*re.split("[.।۔]", prompt), *re.split("[.।۔,،:]| so ", prompt)}:
                with contextlib.suppress(ParseError):
                    played.append((clause, narrator.read(clause, view, strict=True)))
    assert played == []


def test_only_a_card_given_back_is_secret_and_every_view_says_so():
    for state in tour(seeds=(1,)):
        gives = any(isinstance(move, ttf.GiveBack) for move in ttf.legal_moves(state))
        assert {ttf.view_for(state, seat).move_is_secret for seat in (None, *Seat)} == {gives}
