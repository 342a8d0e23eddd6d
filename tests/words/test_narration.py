"""What holds of every sentence, under all rules and in all languages."""

import contextlib
import random
import re
import unicodedata
from functools import cache

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EVERY_MOVE, A, B, C, each, hosted_tour, tour

import threetwofive as ttf
from threetwofive import Seat, notation, testing
from threetwofive.words import LANGUAGES, Narrator

# No name has a Latin letter, so any English left in Hindi or Urdu stands out.
NAMES = each("आशा", "علی", "Чит")
LATIN = each("Asha", "Bilal", "Chitra")
BY_HOST = [ttf.Resign(A), ttf.Stop(), ttf.Extend(1000), ttf.Tally(each(4, 4, 4))]
NARRATORS = st.builds(
    Narrator,
    language=st.sampled_from(LANGUAGES),
    names=st.just(NAMES),
    you=st.sampled_from([*Seat, None]),
    spoken=st.booleans(),
)


@cache
def sampled_states():
    """One state for each rule set, phase, kind of last action and number of debts."""
    kinds = {
        (s.rules, type(s.phase), len(s.current_trick), len(s.debts), *map(type, s.history[-1:])): s
        for s in tour(seeds=[1])
    }
    return list(kinds.values())


@cache
def hosted_states():
    """The states that follow a host's action."""
    return [s for s in hosted_tour() if isinstance(s.history[-1], ttf.HostAction)]


def said(narrator, state, seat):
    """Return the whole sentences, and the captions, that a seat can be shown."""
    view, moves = ttf.view_for(state, seat), [m for m in EVERY_MOVE[::3] if m.seat is seat]
    legal = ttf.legal_moves(view)
    sentences = [
        narrator.prompt(view),
        narrator.prompt(view, brief=True),
        *map(narrator.event, ttf.events_for(state, seat, since=max(state.revision - 2, 0))),
        *filter(None, (narrator.effect(move, view) for move in legal)),
        *(narrator.refusal(error) for move in moves if (error := ttf.why_illegal(state, move))),
        *(narrator.refusal(error) for act in BY_HOST if (error := ttf.why_illegal(view, act))),
        *narrator.briefing(view),
        *map(narrator.debt, view.debts),
        *map(narrator.exchange, view.exchanges),
    ]
    for text in ["♥", "१२", "खींचो", "पास"] if seat else []:
        try:
            narrator.read(text, view)
        except ttf.ParseError as error:
            sentences.append(narrator.refusal(error))
    captions = [narrator.heading(view), narrator.moment(view), narrator.standing(view, A)]
    captions += (narrator.label(move, view) for move in legal)
    sentences += narrator.claim(A), narrator.draw(ttf.DealerDraw(each(2, 3, 5)))
    return sentences, captions + [narrator.result(result, B) for result in view.results]


def check_whole(narrator, sentences, captions):
    for text in sentences:
        assert text[-1] in ".?।۔؟", text
        assert not text[0].islower(), text
    for text in sentences + captions:
        assert not re.search(r"[{}_]|  |None|advance|\b(he|she|his|her|him)\b", text), text
        assert len(re.findall("[\u2066-\u2068]", text)) == text.count("\u2069"), text
        if narrator.spoken:
            assert not re.search("[♠♥♦♣·]", re.sub('"♥"', "", text)), text
        if narrator.language in {"hi", "ur"}:
            assert not re.search("[A-Za-z]", re.sub("[AKQJ][♠♥♦♣]", "", text)), text
        # Outside its isolates, a line has nothing that runs against its direction.
        outside = {
            unicodedata.bidirectional(c) for c in re.sub("[\u2066\u2068].*?\u2069", "", text)
        }
        assert not outside & ({"L"} if narrator.direction == "rtl" else {"R", "AL"}), text


@pytest.mark.parametrize("step", [3, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("language", LANGUAGES)
def test_in_every_phase_of_every_house_rule_the_sentences_are_whole_and_translated(language, step):
    states = sampled_states() + hosted_states()
    for number, state in enumerate(states[LANGUAGES.index(language) % step :: step]):
        seat = state.turn if number % 3 else [*Seat, None][number % 4]
        narrator = Narrator(language=language, names=NAMES, you=seat, spoken=number % 5 == 0)
        check_whole(narrator, *said(narrator, state, seat))


def test_a_brief_prompt_is_one_sentence_of_sixty_characters_at_most():
    for state in sampled_states() + hosted_states():
        for seat in [*Seat, None]:
            brief = Narrator(names=LATIN, you=seat).prompt(ttf.view_for(state, seat), brief=True)
            assert len(brief) <= 60, brief
            assert brief.count(".") == 1, brief


@pytest.mark.slow
@given(testing.states(host_actions=True), st.sampled_from([*Seat, None]), NARRATORS)
def test_every_sentence_is_whole_and_translated(state, seat, narrator):
    check_whole(narrator, *said(narrator, state, seat))
    check_whole(narrator, list(narrator.rules(state.rules)), [])


def test_english_with_latin_names_has_no_invisible_mark():
    for state in sampled_states()[::4]:
        sentences, captions = said(Narrator(names=LATIN, you=A), state, state.turn)
        assert "".join(sentences + captions).isprintable()


def check_labels(narrator, view):
    for move in ttf.legal_moves(view):
        meant = attrs.evolve(move, position=0) if isinstance(move, ttf.Pull) else move
        assert narrator.read(narrator.label(move, view), view, strict=True) == meant


@pytest.mark.parametrize("language", LANGUAGES)
def test_in_every_phase_of_every_house_rule_a_label_reads_back(language):
    for number, state in enumerate(sampled_states()):
        narrator = Narrator(language=language, names=NAMES, spoken=number % 2 == 0)
        check_labels(narrator, ttf.view_for(state, state.turn))


AWKWARD = st.sampled_from(["A", "b", "c", "Ali", "ali (C)", "pull", "3", "", "!"])


@pytest.mark.slow
@given(
    testing.states(phase=ttf.phases.Pulling) | testing.states(),
    NARRATORS,
    st.fixed_dictionaries(dict.fromkeys(Seat, AWKWARD | st.text())),
)
def test_a_label_reads_back_whatever_the_names(state, narrator, names):
    check_labels(attrs.evolve(narrator, names=names), ttf.view_for(state, state.turn))


def test_a_name_too_long_to_type_gives_way_to_the_letter():
    state = next(state for state in sampled_states() if isinstance(state.phase, ttf.phases.Pulling))
    check_labels(Narrator(names=dict.fromkeys(Seat, "x" * 3000)), ttf.view_for(state, state.turn))


def with_unseen_cards_swapped(state, seat, rng):
    """Swap two cards throughout this round, which none of the seat's events of it mention."""
    start = max(n for n, action in enumerate(state.history) if isinstance(action, ttf.Deal))
    seen = repr(ttf.events_for(state, seat, since=start))
    unseen = [str(card) for card in ttf.DECK if repr(card) not in seen]
    for _ in range(10 if len(unseen) > 1 else 0):
        one, other = rng.sample(unseen, 2)
        swap = {one: other, other: one}
        texts = [" ".join(swap.get(w, w) for w in str(a).split()) for a in state.history[start:]]
        with contextlib.suppress(ttf.IllegalActionError):
            state = ttf.replay(ttf.rewind(state, start), map(notation.parse_action, texts))
    return state


@pytest.mark.slow
def test_twin_games_that_differ_only_in_unseen_cards_give_the_same_sentences():
    states, differ = [state for state in sampled_states() if state.turn], 0
    for number, state in enumerate(states):
        seat = [state.turn, A, B, C, None][number % 5]
        twin = with_unseen_cards_swapped(state, seat, random.Random(number))
        differ += any(twin.hand_of(other) != state.hand_of(other) for other in Seat)
        narrator = Narrator(language=LANGUAGES[number % 3], names=NAMES, you=seat)
        assert said(narrator, twin, seat) == said(narrator, state, seat)
    assert differ > len(states) / 2


WORDS = "a b play pull pass hukum paan ka ikka se खींचो तुरुप رنگ سر علی आशा 10 -1 ♥ 🂺 ﷺ {x} % \u200f"
TEXT = st.lists(
    st.sampled_from(WORDS.split()) | st.text(st.characters(exclude_categories=[])), max_size=4
).map(" ".join)


@pytest.mark.slow
@given(testing.states(), st.sampled_from(Seat), NARRATORS, st.lists(TEXT, min_size=10))
def test_any_text_is_a_move_or_a_parse_error(state, seat, narrator, texts):
    for text in texts:
        try:
            told = str(narrator.read(text, ttf.view_for(state, seat), strict=len(text) % 2 == 0))
        except ttf.ParseError as error:
            told = narrator.refusal(error)
            assert told.encode()
        else:
            assert notation.parse_action(told).seat is seat
