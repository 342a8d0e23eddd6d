"""What a narrator reads."""

import pickle
import re
from functools import partial

import pytest
from support import DEAL, A, B, C, card, dealt, do, each, finished, second_round

import threetwofive as ttf
from threetwofive import ParseError, PullRule, TrumpCall, notation
from threetwofive.words import LANGUAGES, Narrator

NAMES = each("Asha", "Bilal", "Chitra Devi")
READER = Narrator(names=NAMES)
NAMING = ttf.view_for(dealt(), B)
# B holds JS 10S QH JH 10H JD 10D QC JC 10C. A must follow with AS, KS or QS.
LEADING = ttf.view_for(do(dealt(), "B trump S"), B)
FOLLOWING = ttf.view_for(do(dealt(), "B trump H", "B play JS", "C play 7S"), A)
PULLING = ttf.view_for(second_round((3, 4, 3), pulling=PullRule.OPTIONAL), A)
TWO_DEBTORS = ttf.view_for(second_round((4, 4, 2)), A)
GIVING = ttf.view_for(do(second_round((3, 4, 3)), "A pull B 0", "draw JS"), A)
SETTLING_STATE = second_round((3, 4, 3), pulling=PullRule.DEBTOR_CHOOSES)
SETTLING = ttf.view_for(SETTLING_STATE, B)

SUITS = {
    "S": "हुकुम हुक्म حکم حكم hukum hukam hukm",
    "H": "पान दिल پان دل paan pan dil",
    "D": "ईंट ईट اینٹ اينٹ eent eet int",
    "C": "चिड़ी चिडी चिड़िया چڑیا چڑی chidi chiri chidiya chiriya chidee",
}
RANKS = {
    "A": "इक्का یکّا یکہ اکا ikka ekka yakka ika",
    "K": "बादशाह राजा بادشاہ بادشاه badshah baadshah raja badsha",
    "Q": "बेगम रानी बीबी بیگم ملکہ begum begam rani",
    "J": "ग़ुलाम गुलाम \u095aुलाम غلام gulam gulaam ghulam",
    "10": "दहला दस्सी دہلا dehla dahla dassi १० ۱۰",
    "9": "नहला نہلا nehla nahla",
    "8": "अट्ठा अट्ठी اٹّھا اٹھا attha atthi",
    "7": "सत्ता सत्ती ستّا ستا satta satti",
}


def refusal(text, view, narrator=READER, **options):
    with pytest.raises(ParseError) as caught:
        narrator.read(text, view, **options)
    return narrator.refusal(caught.value)


def test_every_name_of_a_suit_and_a_rank_is_read():
    for suit, words in SUITS.items():
        for word in words.split():
            assert str(READER.read(word, NAMING, strict=True)) == f"B trump {suit}"
            assert str(READER.read(f"{word} की बेगम", LEADING)) == f"B play Q{suit}"
    for rank, words in RANKS.items():
        for word in words.split():
            assert str(READER.read(f"پان کا {word}", LEADING, strict=True)) == f"B play {rank}H"


@pytest.mark.parametrize(
    ("view", "move", "texts"),
    [
        (FOLLOWING, "A play AS", "hukum ka ikka|हुकुम का इक्का चलो।|ace|the ace|play a|Asha play as"),
        (
            FOLLOWING,
            "A play KS",
            "badshah|play k|king play|hukum rang ka raja|play trump KS|K♠ چلائیں",
        ),
        (NAMING, "B trump H", "hearts trump|hukum paan|paan hukum hai|رنگ پان|hearts as trump"),
        (NAMING, "B trump S", "hukum hukum|turup hukum|spades are trump"),
        (NAMING, "B trump C", "c trump|chidi rung"),
        (NAMING, "B decline", "पास|چھوڑو|chhodo|Bilal pass"),
        (TWO_DEBTORS, "A pull B 0", "pull Bilal|Bilal se kheencho|@bilal|b pull|BILAL سے کھینچو"),
        (TWO_DEBTORS, "A pull C 0", "chitra|pull a card from Chitra Devi|Devi से खींचो"),
        (TWO_DEBTORS, "A pull C 4", "pull chitra 4|Asha pull Chitra 4|Chitra se 4 khincho"),
        (PULLING, "A pull B 0", "kheencho|A pull|pull a card|पत्ता खींचो"),
        (PULLING, "A pull C 0", "pull Chitra"),
        (PULLING, "A waive", "paas|waive pull|छोड़ो"),
        (GIVING, "A give KS", "hukum ka badshah wapas do|give back K♠"),
        (SETTLING, "B settle tricks", "haath|हाथ|سر|sar|give tricks"),
        (SETTLING, "B settle cards", "patte|पत्ते दो|پتے"),
    ],
)
def test_a_player_is_understood_in_any_script_whatever_the_language(view, move, texts):
    for language in LANGUAGES:
        narrator = Narrator(language=language, names=NAMES)
        read = {text: str(narrator.read(text, view)) for text in texts.split("|")}
        assert read == dict.fromkeys(read, move)


def test_a_suit_alone_is_the_one_legal_card_of_it():
    state = do(dealt(), "B trump H", "B play JS", "C play 7S", "A play QS")
    view = ttf.view_for(do(state, "A play AD"), B)
    assert READER.read("spades", ttf.view_for(do(state, "A play AS"), B)) == ttf.Play(
        B, card("10S")
    )
    assert refusal("diamonds", view) == '"diamonds" could mean "Play J♦" or "Play 10♦". Which one?'


def test_parse_move_reads_as_a_narrator_does():
    assert notation.parse_move("ikka", FOLLOWING) == ttf.Play(A, card("AS"))
    with pytest.raises(ParseError) as caught:
        notation.parse_move("boom, K♠", FOLLOWING)
    assert caught.value.suggestion == ttf.Play(A, card("KS"))


@pytest.mark.parametrize(
    ("view", "move", "texts"),
    [
        (FOLLOWING, "A play AS", "I play ace of spades|ऐस ऑफ स्पेड्स|A spades|k, A♠"),
        (FOLLOWING, "A play KS", "@TaashBot KS|kingspades|I'll go with the king of spades"),
        (FOLLOWING, "A play QS", "حکم کی بیگم چلایا|hukum ki rani ❤️|a queen"),
        (FOLLOWING, "A play AH", "laal paan ka ikka|hukum paan ka ikka|لال پان کا اکا"),
        (LEADING, "B play 10S", "🔟♠️|a spade 10"),
        (NAMING, "B trump D", "laal eent|let's go with diamonds"),
        (NAMING, "B decline", "seventh card"),
        (
            TWO_DEBTORS,
            "A pull B 0",
            "Bilal's card|Bilal first|take one from Bilal|Bilal se khenchun gi",
        ),
        (PULLING, "A waive", "nahi kheenchna|rehne do"),
        (GIVING, "A give KS", "K♠ back|you can have the K♠"),
        (SETTLING, "B settle cards", "pattay dun ga|take my cards"),
    ],
)
def test_a_message_is_taken_if_every_word_belongs_to_the_move(view, move, texts):
    read = {text: str(READER.read(text, view)) for text in texts.split("|")}
    assert read == dict.fromkeys(read, move)


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("view", "move", "texts"),
    [
        (FOLLOWING, "A play AS", "boom, ace of spades suckers|ace of spaeds|take A♠ back"),
        (FOLLOWING, "A play QS", "sorry, wrong card QS|sorry QS|qeen of spades|q|Q♠ oops"),
        (FOLLOWING, "A play KS", "k|K!|k chalo|k play|K♠ as usual|/play@TaashBot KS"),
        (NAMING, "B trump D", "I reckon diamonds|dimonds|♦ ♦"),
        (TWO_DEBTORS, "A pull B 0", "the 3rd of Bilal bhai, pull|pull my friend Bilal"),
        (PULLING, "A waive", "waive it all"),
        (SETTLING, "B settle tricks", "I'd rather owe tricks|haath badha do"),
    ],
)
def test_a_message_that_says_more_is_only_suggested(view, move, texts, strict):
    for text in texts.split("|"):
        with pytest.raises(ParseError) as caught:
            READER.read(text, view, strict=strict)
        if not (strict and text.startswith(("k", "K!", "q"))):  # In a group, these are talk.
            assert str(caught.value.suggestion) == move, text


@pytest.mark.parametrize(
    ("view", "texts"),
    [
        (NAMING, "brb, walking to the club|dil se|❤️|khel chhod do"),
        (PULLING, "I'm gonna skip lunch today|sorry Bilal|hi Bilal|go on Bilal|take it"),
        (FOLLOWING, "ha|ha ha|ah ok|ok k"),
        (SETTLING, "ji sir|pata hai|tricky"),
    ],
)
def test_talk_is_not_played_even_in_private(view, texts):
    for text in texts.split("|"):
        assert refusal(text, view)


def test_k_before_a_pause_is_not_the_king():
    assert "Which one?" in refusal("k, spades", FOLLOWING)


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("view", "texts"),
    [
        (NAMING, "is spades trump|ok so are hearts trump|Asha, is spades trump|رنگ پان ہے کیا"),
        (
            NAMING,
            "not spades|paan mat bolna|I wish it were clubs|hearts were trump|hearts or clubs",
        ),
        (
            FOLLOWING,
            "can I play AS|A♠?|don't play the ace|kaash hukum ka ikka|I had the K♠",
        ),
        (FOLLOWING, "बिलाल ने हुकुम का इक्का चला था|last trick, K♠|never, ever play K♠"),
        (PULLING, "do not pull|Bilal se mat kheencho|should I waive|Bilal pulled my ace|pull?"),
        (FOLLOWING, "will it be the K♠"),
        (SETTLING, "patte nahi dungi|how many tricks|tricks instead of cards"),
    ],
)
def test_a_question_a_negation_a_wish_or_a_remark_is_never_played(view, texts, strict):
    for text in texts.split("|"):
        assert re.search("a question or a remark|Did you mean", refusal(text, view, strict=strict))


@pytest.mark.parametrize(
    ("view", "texts"),
    [
        (FOLLOWING, "K♠ Q♠|ace, king of spades|king of sapphires|hukum k 10|aces|then spades 9th"),
        (FOLLOWING, "kaala wala paan ka ikka|ah there you are|paan ko hukum ki satti se"),
        (NAMING, "spades hearts|spades ❤️|red|love you ❤️|A♠|I heard you|Bilal pass, clubs"),
        (TWO_DEBTORS, "Bilal Chitra|pull Bilal 2 3|b good"),
        (PULLING, "Bilal ko chhodo|pull Zoya|3 minutes"),
        (SETTLING, "cards tricks"),
    ],
)
def test_a_message_that_could_mean_another_move_is_not_played(view, texts):
    for text in texts.split("|"):
        assert refusal(text, view)


def test_a_spade_is_any_spade():
    for text in "play a spade", "A spade":
        assert 'mean "Play A♠", "Play K♠" or "Play Q♠". Which one?' in refusal(text, FOLLOWING)
    state = do(dealt(), "B trump H", "B play JS", "C play 7S", "A play QS", "A play AS")
    assert str(READER.read("play a spade", ttf.view_for(state, B))) == "B play 10S"


@pytest.mark.parametrize("view", [NAMING, LEADING, PULLING, TWO_DEBTORS, GIVING, SETTLING])
def test_no_reader_makes_a_move_of_a_hosts_action(view):
    for text in "resign", "resign B", "A resign", "stop", "extend 2", "extend 10", "tally 4 4 2":
        for read in READER.read, partial(READER.read, strict=True), notation.parse_move:
            with pytest.raises(ParseError):
                read(text, view)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_narrator_reads_the_labels_and_the_cards_of_every_language(language):
    speaker = Narrator(language=language, names=NAMES, spoken=True)
    declining = ttf.view_for(dealt(trump_call=TrumpCall.FIRST_FIVE_OR_SEVENTH), B)
    for view in declining, FOLLOWING, PULLING, GIVING, SETTLING:
        for move in ttf.legal_moves(view):
            if not getattr(move, "position", 0):
                assert READER.read(speaker.label(move, view), view, strict=True) == move
    assert tuple(READER.read(speaker.card(each), LEADING).card for each in ttf.DECK) == ttf.DECK


def test_a_name_is_read_with_or_without_its_madda():
    for name, typed in ("آمنہ", "امنہ"), ("امنہ", "آمنہ"):
        narrator = Narrator(names=NAMES | {C: name})
        assert narrator.read(f"{typed} سے کھینچو", TWO_DEBTORS, strict=True) == ttf.Pull(A, C)


def test_another_kind_of_move_is_read_so_that_the_game_can_refuse_it():
    texts = {
        "hearts are trump": "B trump H",
        "pull Asha": "B pull A 0",
        "pay cards": "B settle cards",
    }
    assert {text: str(READER.read(text, LEADING)) for text in texts} == texts
    assert refusal("pull Asha 12", LEADING).startswith('"pull Asha 12" is not a move now')
    assert "not Asha's turn" in refusal("give cards", ttf.view_for(SETTLING_STATE, A))


def test_in_a_group_chat_a_clear_move_is_still_one():
    texts = ["play as", "A♠", "ace of spades", "play ace", "ikka chalo", "hukum ka ikka"]
    assert {str(READER.read(text, FOLLOWING, strict=True)) for text in texts} == {"A play AS"}
    assert str(READER.read("play ha", FOLLOWING, strict=True)) == "A play AH"
    assert str(READER.read("10s", LEADING, strict=True)) == "B play 10S"


@pytest.mark.parametrize(
    ("view", "text", "said"),
    [
        (NAMING, "pull", '"pull" is not a move now: Bilal is to name trump.'),
        (ttf.view_for(finished(), B), "pull", '"pull" is not a move now: the game is over.'),
        (
            ttf.view_for(ttf.new_game(), B),
            "hello",
            '"hello" is not a move now: the cards are yet to be dealt.',
        ),
        (
            ttf.view_for(second_round((3, 4, 3)), C),
            "pull",
            '"pull" is not a move now: Asha is to pull.',
        ),
        (
            ttf.view_for(second_round((4, 4, 2), trump_call=TrumpCall.FIRST_FIVE), A),
            "pull",
            '"pull" is not a move now: Chitra Devi is to name trump.',
        ),
        (PULLING, "pull Zoya", 'Expected a seat to pull from: "pull Bilal".'),
        (PULLING, "pull b -1", 'Expected a place in the fan from 0 to 9, not "pull b -1".'),
        (NAMING, "why clubs", '"why clubs" reads as a question or a remark, so no move was made.'),
        (PULLING, "Bilal pull Asha", "Asha cannot move for Bilal."),
        (FOLLOWING, "hearts", 'No card that may be chosen now fits "hearts".'),
        (FOLLOWING, "2h", '"2h" is not in the deck; no card is lower than a seven.'),
        (FOLLOWING, "7d", '"7d" is not in the deck; the only sevens are 7♠ and 7♥.'),
        (SETTLING, "\u200f" + DEAL, 'Expected "cards" or "tricks", not "deal…".'),
    ],
)
def test_an_error_says_why_and_suggests_only_what_is_legal(view, text, said):
    assert refusal(text, view) == said


@pytest.mark.parametrize("text", ["AS" + " " * 1999, "ﷺ" * 200], ids=["long", "swelling"])
def test_text_over_the_limit_is_refused(text):
    assert refusal(text, FOLLOWING).endswith("too long to be a move: the limit is 2000 characters.")
    assert READER.read("AS" + " " * 1998, FOLLOWING) == ttf.Play(A, card("AS"))


def test_names_that_read_alike_are_asked_about_and_told_apart_by_letter():
    narrator = Narrator(names=each("Asha", "Ali", "ALI!"))
    assert refusal("pull ali", TWO_DEBTORS, narrator) == (
        '"pull ali" could mean "Pull from Ali (B)" or "Pull from ALI! (C)". Which one?'
    )
    assert narrator.read("ali c", TWO_DEBTORS) == ttf.Pull(A, C)
    assert narrator.read("pull ali", PULLING) == ttf.Pull(A, B)
    cousins = Narrator(names=each("Asha", "علي خان", "علی رضا"))
    assert "Which one?" in refusal("علی", TWO_DEBTORS, cousins)


@pytest.mark.parametrize("name", ["Pass", "Raja", "{0} %s", "Player 1", "Anne-Marie", "😀", "आशा"])
def test_any_name_can_be_pulled_from(name):
    narrator = Narrator(names=NAMES | {C: name})
    assert narrator.read(f"pull {name}", TWO_DEBTORS) == ttf.Pull(A, C)


def test_an_error_is_english_pickles_and_can_be_told_in_any_language():
    with pytest.raises(ParseError) as caught:
        Narrator(language="ur", names=NAMES, you=B).read("pull", NAMING)
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == '"pull" is not a move now: Bilal is to name trump.'
    assert Narrator(language="hi", you=B).refusal(error) == (
        'अभी "pull" कोई चाल नहीं है: आपको तुरुप बोलना है।'
    )


@pytest.mark.parametrize("mark", "\u200b\u200c\u200d\u200e\u200f\u061c\u2060\u2067\u202b\ufeff\xad")
def test_every_reader_ignores_invisible_marks(mark):
    def marked(text):
        return f"{mark} {mark}{mark.join(text)} {mark}"

    assert ttf.Card.parse(marked("10 of hearts")) == card("10H")
    for text in DEAL, "A pull B 3", "A waive":
        assert str(notation.parse_action(marked(text))) == text
    assert notation.parse_move(marked("AH"), FOLLOWING) == ttf.Play(A, card("AH"))
    assert READER.read(marked("Bilal से खींचो"), TWO_DEBTORS) == ttf.Pull(A, B)
