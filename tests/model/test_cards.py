import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import card, cards

from threetwofive import DECK, Card, ParseError, Rank, Seat, Suit, testing


def test_deck_is_thirty_cards_in_deck_order():
    assert " ".join(map(str, DECK)) == (
        "AS KS QS JS 10S 9S 8S 7S AH KH QH JH 10H 9H 8H 7H "
        "AD KD QD JD 10D 9D 8D AC KC QC JC 10C 9C 8C"
    )
    assert tuple(sorted(DECK[7:] + DECK[:7])) == DECK
    assert not card("AS") < card("AS")


def test_ranks_order_by_value_and_are_not_integers():
    assert [rank.value for rank in sorted(Rank)] == list(range(7, 15))
    assert not Rank.ACE < Rank.ACE
    assert Rank.ACE != 14


@pytest.mark.parametrize("value", [Rank.ACE, DECK[0]])
def test_ordering_against_another_type_is_a_type_error(value):
    with pytest.raises(TypeError):
        assert value < 14


def test_play_goes_to_the_left():
    assert [seat.next for seat in Seat] == [Seat.B, Seat.C, Seat.A]


@pytest.mark.parametrize("suit", [Suit.DIAMONDS, Suit.CLUBS])
def test_two_sevens_are_not_in_the_deck(suit):
    with pytest.raises(ValueError, match="not in the deck"):
        Card(Rank.SEVEN, suit)


@pytest.mark.parametrize(
    "text",
    [
        *["10H", "10h", "TH", "th", "H10", "hT", "10♥", "♥10", "10♡", "10♥\ufe0f", "❤\ufe0f 10"],
        *["🂺", "🂺\ufe0e", "ten of hearts", "TEN OF HEARTS", "Ten-of-Hearts", "10 of ♥"],
        *["hearts ten", "heart 10", " 10 \t H\n", "10-H", "10 - h", "10–H", "10\xa0H"],
        *["१०H", "١٠h", "۱۰ ♥", "১০H", "１０Ｈ"],
    ],
)
def test_parse_takes_a_card_as_people_type_it(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS)


@given(testing.cards())
def test_every_written_form_reads_back(one):
    words = f"{one.rank.name} OF {one.suit.name}"
    picture = unicodedata.lookup(f"PLAYING CARD {words}")
    for text in (str(one), one.symbol, words, picture, f"{one.suit}{one.rank}"):
        assert Card.parse(text) == one
    assert eval(repr(one)) == one


def test_outline_signs_name_their_own_suits():
    assert cards("A♤ A♡ A♢ A♧") == cards("AS AH AD AC")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7D", '"7D" is not in the deck; the only sevens are 7S and 7H.'),
        ("seven of clubs", "the only sevens"),
        ("2S", "lower than a seven"),
        ("🂢", "lower than a seven"),
        *[
            (text, "is not a card")
            for text in ["", "A", "S", "1H", "11H", "1 0H", "AS KS", "🂬", "🂠"]
        ],
    ],
)
def test_parse_names_the_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        Card.parse(text)


@pytest.mark.parametrize("text", ["x" * 100, "x" * 100_000, "\x1b[2J\ud800" * 30])
def test_parse_quotes_only_a_printable_start(text):
    with pytest.raises(ParseError) as caught:
        Card.parse(text)
    assert len(str(caught.value)) < 250
    assert str(caught.value).isprintable()


@given(st.text())
def test_any_text_is_a_card_or_a_parse_error(text):
    try:
        assert Card.parse(text) in DECK
    except ParseError as error:
        assert error.path == ()  # noqa: PT017 - either outcome is right
