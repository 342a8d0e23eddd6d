import re
from functools import cache
from pathlib import Path
from random import Random

import encoding
import numpy as np
import pytest

import threetwofive as ttf
from threetwofive import Seat, events, notation, phases

A, B, C = Seat


@cache
def random_game(seed):
    """Returns every state of a game of random moves."""
    rng, states = Random(seed), [ttf.new_game()]
    while not (state := states[-1]).is_over:
        if state.turn:
            move = encoding.to_move(state.turn, rng.choice(encoding.legal_actions(state)))
            states.append(ttf.apply(state, move))
        else:
            states.append(ttf.advance(state, seed=seed))
    return states


@cache
def twins():
    """Returns triples of a seat and two games that differ only in cards that it never saw."""
    found = []
    for state in random_game(1) + random_game(2):
        if isinstance(state.phase, phases.Dealing | phases.Finished):
            continue
        dealt = [e for e in ttf.events_for(state, None) if isinstance(e, events.Dealt)][-1]
        start = ttf.rewind(state, dealt.revision - 1)
        for seat in Seat:
            guess = ttf.sample_state(ttf.view_for(state, seat), seed=state.revision)
            twin = ttf.replay(start, guess.history)
            if twin.hand_of(seat.next) != state.hand_of(seat.next):
                found.append((seat, state, twin))
    return found


def cards(row):
    return [str(ttf.DECK[number]) for number in np.flatnonzero(row)]


def parts_for(state, seat):
    return encoding.parts(encoding.to_vector(ttf.view_for(state, seat)))


def second_round():
    """B has dealt the deck in order, and A is owed a card by each of the others."""
    state = ttf.resume(ttf.Rules(), [ttf.score_round(A, {A: 4, B: 4, C: 2})])
    return ttf.apply(state, ttf.Deal({A: ttf.DECK[:10], B: ttf.DECK[10:20], C: ttf.DECK[20:]}))


def after(state, *actions):
    return ttf.replay(state, map(notation.parse_action, actions))


def test_twins_cover_every_round_and_every_phase_with_secrets():
    assert {state.round_number for _, state, _ in twins()} == {1, 2, 3}
    assert len({type(state.phase) for _, state, _ in twins()}) == 5


@pytest.mark.parametrize(
    ("action", "text"),
    [
        (0, "C play AS"),
        (8, "C play AH"),
        (16, "C play AD"),
        (23, "C play AC"),
        (29, "C play 8C"),
        (30, "C give AS"),
        (59, "C give 8C"),
        (60, "C trump S"),
        (63, "C trump C"),
        (64, "C pull A 0"),
        (65, "C pull B 0"),
    ],
)
def test_actions_have_the_documented_numbers(action, text):
    assert str(encoding.to_move(C, action)) == text


@pytest.mark.parametrize("action", [-1, 66])
def test_action_out_of_range_is_refused(action):
    with pytest.raises(ValueError, match="from 0 to 65"):
        encoding.to_move(A, action)


def test_legal_actions_are_the_legal_moves_but_for_fan_positions():
    for state in random_game(1):
        moves = {encoding.to_move(state.turn, n) for n in encoding.legal_actions(state)}
        assert moves == {m for m in ttf.legal_moves(state) if getattr(m, "position", 0) == 0}


def test_only_the_two_players_see_the_cards_of_an_exchange():
    state = after(second_round(), "A pull B 0", "draw QH", "A give 7S", "A pull C 0", "draw 8C")
    a, b, c = (parts_for(state, seat) for seat in Seat)
    assert [cards(row) for row in a["drawn"][:2]] == [["QH"], ["8C"]]
    assert [cards(row) for row in b["drawn"][:2]] == [["QH"], []]
    assert [cards(row) for row in c["drawn"][:2]] == [[], ["8C"]]
    assert [cards(part["given"][0]) for part in (a, b, c)] == [["7S"], ["7S"], []]
    assert b["creditor"][:3].tolist() == [[0, 0, 1], [0, 0, 1], [0, 0, 0]]
    assert b["debtor"][:3].tolist() == [[1, 0, 0], [0, 1, 0], [0, 0, 0]]
    assert np.argwhere(b["debts"]).tolist() == [[2, 1, 0]]


def test_observation_counts_seats_from_the_viewer():
    state = after(second_round(), "A pull B 0", "draw QH", "A give 7S", "A pull C 0", "draw 8C")
    state = after(state, "A give 8S", "C trump H", "C play AC", "A play 8C", "B play 7H")
    part = parts_for(after(state, "B play AD"), C)
    ones = {name: part[name].argmax() for name in ("round", "phase", "dealer", "turn", "trump")}
    assert ones == {"round": 1, "phase": 5, "dealer": 2, "turn": 0, "trump": 1}
    assert cards(part["hand"]) == ["8S", "10D", "9D", "8D", "KC", "QC", "JC", "10C", "9C"]
    assert [cards(row) for row in part["table"]] == [[], [], ["AD"]]
    assert [cards(row) for row in part["played_by"]] == [["AC"], ["8C"], ["7H", "AD"]]
    assert [cards(row) for row in part["played_in"][:3]] == [["7H", "AC", "8C"], ["AD"], []]
    assert cards(part["led"]) == ["AD", "AC"]
    assert part["contracts"].sum(axis=1).tolist() == [5, 3, 2]
    assert part["tricks_won"].sum(axis=1).tolist() == [0, 0, 1]
    assert part["scores"].sum(axis=1).tolist() == [2, 4, 4]


def test_longest_run_of_exchanges_fits():
    state = ttf.resume(ttf.Rules(), [ttf.score_round(A, {A: 10, B: 0, C: 0})])
    state = ttf.advance(state, seed=0)
    assert parts_for(state, A)["debts"].sum() == 8
    while state.debts:
        state = ttf.advance(ttf.apply(state, ttf.legal_moves(state)[0]), seed=0)
    assert parts_for(state, A)["given"].sum(axis=1).tolist() == [1] * 8


def test_vector_and_text_tell_every_view_of_a_game_apart():
    for seat in Seat:
        views = [ttf.view_for(state, seat) for state in random_game(1)]
        assert len({encoding.to_vector(view).tobytes() for view in views}) == len(views)
        assert len({encoding.to_text(view) for view in views}) == len(views)


@pytest.mark.parametrize(("rules", "seat"), [(ttf.Rules(), None), (ttf.Rules(rounds=6), A)])
def test_spectators_and_house_rules_have_no_vector(rules, seat):
    with pytest.raises(ValueError, match="a seat's view of the standard game"):
        encoding.to_vector(ttf.view_for(ttf.new_game(rules), seat))


def test_manual_gives_the_layout():
    page = (Path(__file__).parents[2] / "docs/guides/research.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| ([\d ×]+) \|", page, re.MULTILINE)
    assert rows == [
        (name, str(part.min()), " × ".join(map(str, part.shape)))
        for name, part in encoding.parts(np.arange(encoding.OBSERVATION_SIZE)).items()
    ]
    assert f"{encoding.OBSERVATION_SIZE:,} zeros and ones" in page
