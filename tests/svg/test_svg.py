"""Pictures: what they show, what they hide, and that any name leaves them well formed."""

import pickle
import re
from types import SimpleNamespace
from typing import get_args
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import do, each, hosted_tour, play_out, second_round, tour

import threetwofive as ttf
from threetwofive import DECK, Card, Rank, Seat, phases, svg, testing, wire
from threetwofive.words import Narrator

A, B, C = Seat
NAMES = {A: "Asha", B: "Bilal", C: "Chitra"}
DEALT = ttf.advance(ttf.new_game(), seed=7)
VIEW = ttf.view_for(DEALT, A)
SVG = "{http://www.w3.org/2000/svg}"
SHAPES = {SVG + name for name in ["svg", "title", "g", "path", "rect", "circle", "ellipse"]}
TEXT = {SVG + "text", SVG + "tspan"}


def parsed(picture):
    """Parse a picture, and check what every picture promises."""
    root = ElementTree.fromstring(picture.encode())
    assert root.get("role") == "img"
    assert root.get("aria-label") == root.find(SVG + "title").text
    for element in root.iter():
        assert element.tag in SHAPES | TEXT
        assert not [key for key in element.attrib if re.search("^(id|class|style|on.*)$|href", key)]
    return root


def alternative(picture):
    return parsed(picture).get("aria-label")


def texts(picture):
    """Return each line of text, without the invisible characters that give its direction."""
    lines = ("".join(element.itertext()) for element in parsed(picture).iter(SVG + "text"))
    return [re.sub("[\u200e\u200f\u2066-\u2069]", "", line) for line in lines]


def drawing(picture):
    """The markup of a single card, as it appears inside a bigger picture."""
    return picture.partition("</title>")[2].removesuffix("</svg>")


FACES = {card: drawing(svg.card(card)) for card in DECK}
BACK = drawing(svg.back())


def faces_in(picture):
    return sorted((card for card in DECK if FACES[card] in picture), key=place_in(picture))


def place_in(picture):
    return lambda card: picture.index(FACES[card])


def in_words(card):
    return f"{card.rank.name} of {card.suit.name}".lower()


@pytest.mark.parametrize("card", DECK, ids=str)
def test_card_is_named_and_needs_no_font(card):
    assert alternative(svg.card(card)) == in_words(card)
    assert {element.tag for element in parsed(svg.card(card)).iter()} <= SHAPES


@pytest.mark.parametrize("card", [c for c in DECK if c.rank.value <= Rank.TEN.value], ids=str)
def test_number_card_has_that_many_pips_besides_its_corners(card):
    assert len(list(parsed(svg.card(card)).iter(SVG + "path"))) == card.rank.value + 4


def test_all_faces_and_the_back_differ_but_share_a_size():
    assert len({*FACES.values(), BACK}) == 31
    assert len({parsed(one).get("viewBox") for one in [*map(svg.card, DECK), svg.back()]}) == 1


@pytest.mark.parametrize(
    "picture",
    [svg.card(DECK[0]), svg.back(), svg.hand(DECK), svg.hand([]), svg.table(VIEW)],
    ids=["card", "back", "hand", "empty", "table"],
)
def test_picture_is_text_that_shows_itself_in_jupyter(picture):
    assert isinstance(picture, str)
    assert type(picture._repr_svg_()) is str
    assert picture._repr_svg_() == picture == pickle.loads(pickle.dumps(picture))
    assert alternative(picture)


@settings(max_examples=20)
@given(st.lists(testing.cards(), unique=True, min_size=1))
def test_hand_keeps_the_given_order(cards):
    picture = svg.hand(iter(cards))
    assert faces_in(picture) == cards
    assert alternative(picture) == f"Hand: {', '.join(map(in_words, cards))}."


@pytest.mark.parametrize("phase", get_args(phases.Phase))
@settings(max_examples=5)
@given(data=st.data())
def test_table_shows_the_cards_that_a_seat_sees_and_backs_for_the_rest(phase, data):
    state = data.draw(testing.states(phase=phase))
    for seat in [*Seat, None]:
        view = ttf.view_for(state, seat)
        picture = svg.table(view, names=NAMES)
        plays = view.current_trick + (view.last_trick.plays if view.last_trick else ())
        seen = {*view.hand, *view.shown, view.drawn, *(play.card for play in plays)} - {None}
        spoken = alternative(picture)
        assert set(faces_in(picture)) == seen == {c for c in DECK if in_words(c) in spoken}
        assert picture.count(BACK) >= sum(view.hand_sizes.values()) - len(view.hand)
        assert set(NAMES.values()) <= set(texts(picture))


def test_table_states_the_facts_of_the_round():
    sheet = [ttf.score_round(A, {A: 4, B: 4, C: 2})]
    picture = svg.table(ttf.view_for(ttf.resume(ttf.Rules(), sheet), None), names=NAMES)
    assert {
        "Round 2 of 3",
        "Bilal is to deal.",
        "Bilal owes Asha 1 pull",
        "Chitra owes Asha 1 pull",
        "0 of 5 tricks · 2 points",
    } <= set(texts(picture))
    assert "as a spectator sees it" in alternative(picture)
    assert "Chitra has 0 cards, 0 of 5 tricks and 2 points." in alternative(picture)


def test_game_to_a_target_names_the_target():
    view = ttf.view_for(ttf.new_game(ttf.Rules(target=30)), A)
    assert "Round 1 · playing to 30" in texts(svg.table(view))


def test_shared_win_names_every_winner():
    state = ttf.resume(ttf.Rules(rounds=1), [ttf.score_round(A, {A: 4, B: 4, C: 2})])
    assert "A and B share the win." in texts(svg.table(ttf.view_for(state, C)))


def lines_on_plates(picture):
    groups = ([text.text for text in group.iter(SVG + "text")] for group in parsed(picture))
    return {lines[0]: lines[1:] for lines in groups if lines and lines[0] in NAMES.values()}


def test_a_resigned_seat_is_marked_and_is_not_the_winner():
    state = ttf.replay(ttf.new_game(ttf.Rules(rounds=1)), [ttf.Resign(B), ttf.Tally(each(3, 5, 2))])
    picture = svg.table(ttf.view_for(state, B), names=NAMES)
    assert lines_on_plates(picture) == {
        "Asha": ["3 of 2 tricks · 3 points", "Dealer"],
        "Bilal": ["5 of 5 tricks · 5 points", "Resigned"],
        "Chitra": ["2 of 3 tricks · 2 points"],
    }
    assert "Asha wins." in texts(picture)


@pytest.mark.parametrize("ending", [[ttf.Stop()], [ttf.Resign(B), ttf.Resign(C)]])
def test_a_game_cut_short_shows_the_scores_and_nothing_of_the_dropped_round(ending):
    playing = do(second_round((2, 5, 3)), "C trump S", "C play 9S", "A play AS", "B play JS")
    state = ttf.replay(do(playing, "A play AH"), ending)
    picture = svg.table(ttf.view_for(state, A), names=NAMES)
    marks = ["Resigned"] if state.resigned else []
    assert lines_on_plates(picture) == {
        "Asha": ["2 points"],
        "Bilal": ["5 points", *marks],
        "Chitra": ["3 points", *marks],
    }
    assert (faces_in(picture), picture.count(BACK)) == ([], 0)
    assert "Trump" not in texts(picture)


def test_an_extended_game_shows_its_new_round_and_debts():
    actions = [ttf.Tally(each(3, 5, 2)), ttf.Extend(2)]
    picture = svg.table(ttf.view_for(ttf.replay(ttf.new_game(ttf.Rules(rounds=1)), actions), A))
    assert {"Round 2 of 3", "B is to deal.", "C owes A 1 pull"} <= set(texts(picture))


def test_a_tallied_round_leaves_no_trick_of_the_round_before():
    played = play_out(DEALT)
    assert len(faces_in(svg.table(ttf.view_for(played, A)))) == 3
    assert faces_in(svg.table(ttf.view_for(ttf.apply(played, ttf.Tally(each(3, 5, 2))), A))) == []


@pytest.mark.slow
def test_every_hosted_game_marks_just_those_who_resigned():
    for state in hosted_tour()[::7]:
        plates = lines_on_plates(svg.table(ttf.view_for(state, A), names=NAMES))
        assert tuple(seat for seat in Seat if "Resigned" in plates[NAMES[seat]]) == state.resigned


def test_markup_in_a_name_stays_text():
    picture = svg.table(VIEW, names={A: "<b>&amp;", B: '" onload="x', C: "]]><!--"})
    assert {"<b>&amp;", '" onload="x', "]]><!--"} <= set(texts(picture))


@settings(max_examples=40)
@given(st.text(st.characters(exclude_categories=[]) | st.sampled_from("\0\x0b\ud800\uffff<&\"'")))
def test_any_name_or_font_leaves_the_picture_well_formed(text):
    for name in (text, f"आशा{text}علی"):
        picture = svg.table(VIEW, names=dict.fromkeys(Seat, name), font=text)
        assert "is to name trump." in alternative(picture)


@pytest.mark.parametrize("letter", ["W", "字", "\u0301"])
def test_long_name_is_cut_short(letter):
    picture = svg.table(VIEW, names=NAMES | {B: letter * 100_000})
    assert texts(picture)[1].endswith(f"{letter}… is to name trump.")
    assert len(picture) < len(svg.table(VIEW)) + 2_000


def test_right_to_left_name_cannot_reorder_its_sentence():
    picture = svg.table(VIEW, names=NAMES | {B: "\u202eبلال\u2069"})
    assert "\u200e\u2068بلال\u2069 is to name trump." in "".join(parsed(picture).itertext())
    assert "\u202e" not in picture


def test_blank_name_falls_back_to_the_letter():
    assert svg.table(VIEW, names=dict.fromkeys(Seat, " \n")) == svg.table(VIEW)


@pytest.mark.parametrize(
    "change",
    [
        {"hand_sizes": {"A": 0, "B": 2**53 - 1, "C": -5}},
        {"hand": ["AS"] * 50, "shown": ["AS"] * 50, "drawn": "KS"},
        {"phase": {"type": "playing", "trump": "S", "current_trick": []}, "turn": None},
        {"phase": {"type": "giving_back", "creditor": "A", "debtor": "B"}},
        {"phase": {"type": "finished", "winners": ["A"]}, "winners": []},
        {"current_trick": [{"type": "play", "seat": "A", "card": "AS"}] * 5},
        {"seat": None, "is_my_turn": True, "scores": dict.fromkeys("ABC", 1 - 2**53)},
    ],
)
def test_impossible_view_is_drawn_all_the_same(change):
    picture = svg.table(wire.view_from_json(wire.to_json(VIEW) | change))
    assert alternative(picture).startswith("A table of 3-2-5")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: svg.card("AS"), TypeError, "card must be a Card"),
        (lambda: svg.hand("AS KS"), TypeError, "cards must be an iterable of Card"),
        (lambda: svg.hand([None]), TypeError, "each of cards must be a Card"),
        (lambda: svg.hand(set(DECK)), TypeError, "cards must be in order"),
        (lambda: svg.hand([Card.parse("AS")] * 2), ValueError, "AS appears twice"),
        (lambda: svg.table(DEALT), TypeError, "not a State.*use view_for"),
        (lambda: svg.table(None), TypeError, "view must be a View"),
        (lambda: svg.table(VIEW, names=["Asha"]), TypeError, "names must be a mapping"),
        (lambda: svg.table(VIEW, names={A: "Asha"}), ValueError, "lacks B"),
        (lambda: svg.table(VIEW, names=NAMES | {C: 3}), TypeError, r"names\[C\] must be a str"),
        (lambda: svg.table(VIEW, narrator="hi"), TypeError, "narrator must be a Narrator"),
        (lambda: svg.back(narrator="hi"), TypeError, "narrator must be a Narrator"),
        (lambda: svg.table(VIEW, font=["Arial"]), TypeError, "font must be a str"),
        (lambda: svg.table(VIEW, anticlockwise="no"), TypeError, "anticlockwise must be a bool"),
        (lambda: svg.table(VIEW, hands=[DECK]), TypeError, "hands must be a mapping"),
        (lambda: svg.table(VIEW, hands={"B": []}), TypeError, "keys of hands must be a Seat"),
        (lambda: svg.table(VIEW, hands={B: DECK}), ValueError, "at most eleven cards, not 30"),
        (lambda: svg.table(VIEW, hands={B: VIEW.hand}), ValueError, "AS appears twice in hands"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_jupyter_gets_a_short_line_as_the_plain_text():
    picture, sent = svg.table(VIEW), []
    picture._repr_pretty_(SimpleNamespace(text=sent.append), False)
    assert sent == [f"<SVG picture, {len(picture):,} characters>"]


@pytest.mark.parametrize("language", ["hi", "ur"])
def test_a_narrator_words_the_whole_table(language):
    narrator = Narrator(language=language, names={A: "आशा", B: "علی", C: "سارہ"}, you=A)
    for state in tour(seeds=[1])[::23]:
        view = ttf.view_for(state, A)
        picture = svg.table(view, narrator=narrator, hands={B: state.hand_of(B)})
        assert not re.search("[a-z]", "".join([*texts(picture), alternative(picture)]))
        assert narrator.heading(view) in texts(picture)


@pytest.mark.parametrize("language", ["hi", "ur"])
def test_a_narrator_words_the_title_of_a_card_a_back_and_a_hand(language):
    narrator = Narrator(language=language)
    for draw, *cards in [(svg.card, DECK[1]), (svg.back,), (svg.hand, DECK[:3]), (svg.hand, [])]:
        picture = draw(*cards, narrator=narrator)
        assert re.fullmatch("[^a-z]+", alternative(picture))
        assert drawing(picture) == drawing(draw(*cards))


def plates_from_left_to_right(picture):
    places = {
        name: float(re.search(r"-?\d+", group.get("transform"))[0])
        for group in parsed(picture).findall(SVG + "g")
        for text in group.findall(SVG + "text")
        if (name := text.text) in NAMES.values()
    }
    return sorted(places, key=places.get)


def test_anticlockwise_seats_the_next_player_and_their_card_on_the_right():
    view = ttf.view_for(do(DEALT, "B trump S", "B play KC"), A)
    usual, other = (svg.table(view, names=NAMES, anticlockwise=way) for way in (False, True))
    assert plates_from_left_to_right(usual) == ["Bilal", "Asha", "Chitra"]
    assert plates_from_left_to_right(other) == ["Chitra", "Asha", "Bilal"]
    king = r"translate\((\S+) [^>]*>" + re.escape(FACES[Card.parse("KC")])
    assert float(re.search(king, usual)[1]) < 0 < float(re.search(king, other)[1])


@pytest.mark.parametrize(
    ("font", "written"),
    [("Baloo 2", "'Baloo 2'"), ('"Noto Serif",serif', "'Noto Serif', serif"), ("a'<b>", "'a<b>'")],
)
def test_a_font_is_written_as_css_wants_it(font, written):
    assert parsed(svg.table(VIEW, font=font)).get("font-family") == written


def test_a_blank_font_is_the_default():
    assert svg.table(VIEW, font=" , ''") == svg.table(VIEW)


def test_a_name_in_another_script_keeps_its_own_font():
    narrator = Narrator(language="ur", names=NAMES | {B: "आशा"})
    spans = parsed(svg.table(VIEW, narrator=narrator, font="Gulzar")).iter(SVG + "tspan")
    first_choice = {
        word: span.get("font-family").split(",")[0]
        for span in spans
        for word in re.findall("Asha|आश|ڈیلر", span.text)
    }
    assert first_choice == {"Asha": "Helvetica", "आश": "'Noto Sans Devanagari'", "ڈیلر": "Gulzar"}


def test_a_pull_shows_a_whole_fan():
    for actions, caption in [([], "A is to pull."), (["A pull B"], "A is pulling a card from B.")]:
        picture = svg.table(ttf.view_for(do(second_round((3, 4, 3)), *actions), C))
        assert picture.count(BACK) == 30
        assert caption in texts(picture)


def test_names_replace_the_narrators():
    narrator = Narrator(names=dict.fromkeys(Seat, "x"), you=B)
    assert {"Your turn.", "Asha"} <= set(texts(svg.table(VIEW, names=NAMES, narrator=narrator)))


@pytest.mark.parametrize("seat", [A, None])
def test_given_hands_are_face_up_and_the_others_stay_hidden(seat):
    view = ttf.view_for(DEALT, seat)
    picture = svg.table(view, hands={C: iter(DEALT.hand_of(C))})
    assert faces_in(picture) == [*view.hand, *DEALT.hand_of(C)]
    assert f"C holds: {', '.join(map(in_words, DEALT.hand_of(C)))}." in alternative(picture)
    assert picture.count(BACK) == 20 - len(view.hand)


def test_a_long_hindi_name_is_cut_between_letters():
    for padding in range(4):
        picture = svg.table(VIEW, names=NAMES | {B: "i" * padding + "लक्ष्मी" * 9})
        (cut,) = (text for text in texts(picture) if text.endswith("…"))
        assert cut.removesuffix("…").endswith(("ल", "क्ष्मी"))
