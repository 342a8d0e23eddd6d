import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DEAL, EVERY_MOVE, A, B, C, dealt, debt, do, each, finished, second_round

import threetwofive as ttf
from threetwofive import DECK, ParseError, PullRule, testing
from threetwofive.notation import describe, parse_action, parse_move

NAMING = ttf.view_for(dealt(), B)
PLAYING = ttf.view_for(do(dealt(), "B trump S"), A)
PULLING = ttf.view_for(second_round((3, 4, 3)), A)
TWO_DEBTORS = ttf.view_for(second_round((4, 4, 2)), A)
GIVING = ttf.view_for(do(second_round((3, 4, 3)), "A pull B 0", "draw JS"), A)
SETTLING = ttf.view_for(second_round((3, 4, 3), pulling=PullRule.DEBTOR_CHOOSES), B)
HOSTED = {
    "resign B": ttf.Resign(B),
    "stop": ttf.Stop(),
    "extend 2": ttf.Extend(2),
    "tally 4 4 2": ttf.Tally(each(4, 4, 2)),
    "tally 0 10 44": ttf.Tally(each(0, 10, 44)),
    "tally 4 4 2 / B pays A 1 / C pays A 2": ttf.Tally(
        each(4, 4, 2), paid_in_tricks=[debt(A, B, 1), debt(A, C, 2)]
    ),
}


def test_a_host_action_is_written_and_read():
    assert {str(action): parse_action(text) for text, action in HOSTED.items()} == HOSTED


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("extend", "extend 1"),
        ("Extend \u200f۰۲", "extend 2"),
        ("tally ४, ४, २", "tally 4 4 2"),
        ("tally 4,4,2/b pays a 1", "tally 4 4 2 / B pays A 1"),
    ],
)
def test_a_host_action_may_be_retyped(typed, text):
    assert str(parse_action(typed)) == text


@pytest.mark.parametrize("view", [NAMING, PLAYING, PULLING, GIVING, SETTLING], ids=lambda _: "")
def test_a_player_cannot_type_a_host_action(view):
    for text in [*HOSTED, "resign", "extend", f"resign {view.seat}"]:
        with pytest.raises(ParseError):
            parse_move(text, view)


def test_every_action_reads_back():
    for action in [*EVERY_MOVE, *HOSTED.values(), *map(ttf.Draw, DECK), parse_action(DEAL)]:
        text = str(action)
        assert (
            parse_action(text) == parse_action(f"\t{text.swapcase().replace(' ', '  ')} ") == action
        )
    assert str(parse_action(DEAL)) == DEAL


@pytest.mark.parametrize(
    "spell",
    [
        lambda card: card.symbol,
        lambda card: f"{card.rank.name} of {card.suit.name}",
        lambda card: f"{card.rank} {card.suit}",
        lambda card: f"{card.suit} - {card.rank},",
        lambda card: f"{card.suit}{card.rank}".replace("10", "T").lower(),
    ],
)
@given(deal=testing.deals())
def test_a_deal_takes_any_spelling_of_its_cards(spell, deal):
    text = "/".join(" ".join(map(spell, hand)) for hand in deal.hands.values())
    assert parse_action(f"DEAL {text}") == deal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected a seat (A, B or C) or one of deal, draw, resign, stop, extend, tally."),
        ("D play AS", 'not "d".'),
        ("A", "expected a move after the seat"),
        ("A dance", 'not "dance".'),
        ("A play", "is not a card"),
        ("A play 7D", '"7D" is not in the deck'),
        ("A waive now", 'expected nothing more, not "now".'),
        ("A pull B 10", "from 0 to 9"),
        ("A pull", "expected a seat to pull from"),
        ("A settle", 'expected "cards" or "tricks".'),
        ("A trump stars", "expected a suit"),
        ("resign", "expected the seat that resigns (A, B or C)."),
        ("resign A B", 'not "A B".'),
        ("A resign", "expected a move after the seat"),
        ("stop it", 'expected nothing more, not "it".'),
        ("extend 0", 'expected a number of rounds, from 1 up, not "0".'),
        ("extend 1.5", 'not "1.5".'),
        ("extend " + "9" * 17, "is too large."),
        ("tally 4 4", 'expected the tricks of A, B and C, as in "tally 4 4 2", not "4 4".'),
        ("tally 442", 'not "442".'),
        ("tally 12 -4 2", 'expected a number of tricks, from 0 up, not "-4".'),
        ("tally 4 4 2 /", 'expected a payment from one seat to another, as in "B pays A 1".'),
        ("tally 4 4 2 / B pays B 1", 'not "b pays b 1".'),
        ("tally 4 4 2 / B pays D 1", 'not "b pays d 1".'),
        ("tally 4 4 2 / B pays A 0", 'expected a number of tricks, from 1 up, not "0".'),
        ("deal AS / KS", "three hands"),
        (DEAL + " /", "three hands"),
        (DEAL.removesuffix("8C"), "hands[C] must hold ten cards, not 9"),
        (DEAL.replace("8C", "AS"), "AS appears twice in the deal"),
        (DEAL.replace("AS KS QS AH", "AS;KS;QS;AH"), "card 1 of a hand is unreadable"),
        (DEAL.replace("8C", "8X"), '"8X" is not a card'),
    ],
)
def test_parse_action_names_the_cause_and_quotes_no_hand(text, cause):
    with pytest.raises(ParseError) as caught:
        parse_action(text)
    assert cause in str(caught.value)
    assert "KS QS" not in str(caught.value).upper()


@pytest.mark.parametrize(
    ("view", "move", "texts"),
    [
        (PLAYING, "A play 10H", ["10h", "play ♥10", "lead the ten of hearts", "a play TH", "h 10"]),
        (PLAYING, "A play AS", ["as", "as!", "a s", "A ♠", "ace of spades"]),
        (PLAYING, "A play 9C", ["c 9", "9 of clubs"]),
        (PLAYING, "A give 9C", ["give 9c"]),
        (NAMING, "B trump S", ["♠", "♤", "spades", "Spade", "s", "trump s", "name trump spades"]),
        (NAMING, "B trump C", ["c", "call clubs", "♣\ufe0f"]),
        (NAMING, "B decline", ["pass", "Decline"]),
        (PULLING, "A pull B 0", ["pull b", "b", "pull", "pull from B"]),
        (PULLING, "A pull B 3", ["pull b 3", "B 3", "3", "pull ३"]),
        (TWO_DEBTORS, "A pull C 9", ["c 9", "A pull C 9"]),
        (PULLING, "A waive", ["pass", "waive"]),
        (GIVING, "A give 9C", ["9c", "give 9 of clubs", "give back the 9♣", "return 9c"]),
        (SETTLING, "B settle tricks", ["tricks", "trick", "pay in tricks", "settle tricks"]),
        (SETTLING, "B settle cards", ["CARDS"]),
        (ttf.view_for(finished(), A), "A play AS", ["as"]),
    ],
)
def test_parse_move_understands_a_player(view, move, texts):
    assert {text: str(parse_move(text, view)) for text in texts} == dict.fromkeys(texts, move)


@pytest.mark.parametrize(
    ("view", "text", "expected"),
    [
        (PLAYING, "hearts", "give a rank and a suit"),
        (PLAYING, "", "give a rank and a suit"),
        (PLAYING, "pass", "only a pull or the naming of trump can be passed"),
        (PLAYING, "B play AS", "A cannot move for B"),
        (PLAYING, "draw AS", "might not be meant as a move"),
        (ttf.view_for(dealt(), A), "9c", "it is not A's turn: B is to name trump"),
        (NAMING, "10h", "expected a suit"),
        (PULLING, "", "expected a seat to pull from"),
        (PULLING, "spades", "expected a seat to pull from"),
        (PULLING, "back", "expected a seat to pull from"),
        (NAMING, "the " * 1000 + "spades", "too long"),
        (PULLING, "10", "from 0 to 9"),
        (TWO_DEBTORS, "pull", '"pull B" or "pull C"'),
        (SETTLING, "yes", '"cards" or "tricks"'),
    ],
)
def test_parse_move_says_what_it_expected(view, text, expected):
    with pytest.raises(ParseError, match=expected):
        parse_move(text, view)


def test_describe_tells_of_a_resignation_by_name():
    event = ttf.events.Resigned(revision=2, seat=B)
    assert describe(event, names=each("Asha", "Bilal", "Chandni")).startswith("Bilal resign")


def test_a_spectator_types_no_moves():
    with pytest.raises(ValueError, match="spectator"):
        parse_move("as", ttf.view_for(dealt(), None))


WORDS = "a b c deal draw play give pull trump pass settle in / 10 3 h ♥ of ace as tricks - ,"
WORDS += " resign stop extend tally pays"
TEXT = st.text() | st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=2)).map(" ".join)


@given(st.lists(TEXT, min_size=10), st.sampled_from([NAMING, PLAYING, PULLING, GIVING, SETTLING]))
def test_any_text_is_an_action_or_a_parse_error(texts, view):
    for text in texts:
        for parse in (parse_action, lambda text: parse_move(text, view)):
            try:
                action = parse(text)
            except ParseError:
                continue
            assert parse_action(str(action)) == action
