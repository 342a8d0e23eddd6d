import json
import random

import pytest
from claim_oracles import first_round_of_play, layouts, sweeps_blind, sweeps_with_open_hands
from hypothesis import given
from hypothesis import strategies as st
from support import HOUSE_RULES, A, B, C, cards, dealt, do, finished, random_states

import threetwofive as ttf
from threetwofive import Play, Rules, Seat, Sevens, testing, wire
from threetwofive.analysis import can_claim, claim
from threetwofive.phases import Playing
from threetwofive.solver import Ending

WINNERS = (
    "deal 9S 8S 7S JH 10H AD KD QD JD 10D"
    " / AS KS QS AH KH QH AC KC QC JC"
    " / JS 10S 9H 8H 7H 9D 8D 10C 9C 8C"
)


def claimers(state):
    return [seat for seat in Seat if can_claim(ttf.view_for(state, seat))]


def card_play(rules, seed):
    states = random_states(ttf.new_game(rules), seed)
    return [state for state in states if isinstance(state.phase, Playing)]


def check_claim(state, seat):
    end = claim(state, seat)
    plays = end.history[state.revision :]
    assert {type(play) for play in plays} == {Play}
    assert ttf.replay(state, plays) == end
    assert len(end.results) == len(state.results) + 1
    for other in set(Seat) - {seat}:
        assert end.results[-1].tricks_won[other] == state.tricks_won[other]


@pytest.mark.slow
@given(testing.rules(), st.integers(0, 999))
def test_a_claim_replays_under_any_rules(rules, seed):
    # Random deals give no claim at the first trick, so a leader with only winners is tried too.
    sweep = do(ttf.new_game(rules), WINNERS, "B trump C")
    for state in [sweep, *first_round_of_play(rules, seed)]:
        for claimer in claimers(state):
            check_claim(state, claimer)


@pytest.mark.slow
@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_a_claim_is_never_false(rules):
    claims = [
        (state, seat)
        for seed in range(6)
        for state in card_play(rules, seed)
        for seat in claimers(state)
    ]
    assert any(state.turn is not seat for state, seat in claims)
    assert any(state.current_trick for state, _ in claims)
    for state, seat in claims:
        check_claim(state, seat)
        view = ttf.view_for(state, seat)
        for seed in range(3 if len(view.hand) > 1 else 0):
            guess = ttf.sample_state(view, seed=seed)
            assert sweeps_with_open_hands(Ending.of(guess), seat)
            check_claim(guess, seat)


@pytest.mark.slow
@pytest.mark.parametrize("sevens", Sevens)
def test_without_exchanges_claims_are_those_of_brute_force(sevens):
    answers = []
    for seed in range(8):
        for state in card_play(Rules(rounds=1, sevens=sevens), seed)[21:]:
            for view in (ttf.view_for(state, seat) for seat in Seat):
                answers.append(can_claim(view))
                assert answers[-1] == sweeps_blind(layouts(view), view.seat)
    assert sum(answers) >= 20


def test_a_leader_with_nothing_but_winners_claims_in_the_right_order():
    state = do(dealt(WINNERS), "B trump C")
    assert claimers(state) == [B]
    leads = claim(state, B).history[state.revision :: 3]
    assert " ".join(str(play.card) for play in leads) == "AC KC QC JC AS KS QS AH KH QH"
    # With spades as trumps, one opponent could hold four.
    assert claimers(do(dealt(WINNERS), "B trump S")) == []
    # Nor is a side suit safe before trumps are drawn.
    assert claimers(do(state, "B play AS")) == []


@pytest.mark.slow
@pytest.mark.parametrize("sevens", Sevens)
def test_a_seat_that_holds_only_the_top_trumps_claims_at_any_moment(sevens):
    found = 0
    for seed in range(40):
        for state in card_play(Rules(rounds=1, sevens=sevens), seed)[12:]:
            view = ttf.view_for(state, None)
            live = [card for seat in Seat for card in state.hand_of(seat)]
            live += [play.card for play in state.current_trick]
            trumps = sorted(
                set(view.trumps) & set(live),
                key=lambda card: sum(beats(other, card, state) for other in view.trumps),
            )
            for seat in Seat:
                table = [play.card for play in state.current_trick if play.seat is seat]
                held = {*state.hand_of(seat), *table}
                if held == set(trumps[: len(held)]):
                    found += 1
                    assert claimers(state) == [seat]
    assert found >= 20


def beats(card, led, state):
    plays = [Play(A, led), Play(B, card)]
    return card != led and ttf.trick_winner(plays, state.trump, rules=state.rules) is B


def test_nine_trumps_can_be_claimed_at_every_turn():
    deal = (
        "deal 8H AD KD QD JD 10D 9D 8D AC KC"
        " / AH KH QH JH 10H QC JC 10C 9C 9H"
        " / AS KS QS JS 10S 9S 8S 7S 7H 8C"
    )
    state = do(dealt(deal, sevens=Sevens.HEART_HIGH), "B trump S")
    assert claimers(state) == []
    state = do(state, "B play 9C", "C play 8C", "A play AC")
    rng = random.Random(0)
    while not state.results:
        assert claimers(state) == [C]
        check_claim(state, C)
        state = ttf.apply(state, rng.choice(ttf.legal_moves(state)))


def test_a_claim_allows_for_what_a_discard_to_this_trick_would_show():
    deal = (
        "deal QS QH AC AS 8D JD 10C AD 9D QC"
        " / QD JS 10S 8C 8S 9C 7S 7H KC AH"
        " / JH JC 10H KS 9S 9H 8H 10D KD KH"
    )
    state = do(dealt(deal), "B trump D")
    played = "8S 9S AS QH AH 10H JS KS QS KH 8D 7H AD QD KD 10C 9C JC JH 9D 10S QC 8C 9H JD"
    for one in cards(played):
        state = ttf.apply(state, Play(state.turn, one))
    # Whoever holds the last trump must follow with it, and cannot keep it for A's ace of clubs.
    assert claimers(state) == [A]


def test_a_true_sweep_that_the_seat_cannot_know_is_refused():
    state = do(dealt(WINNERS), "B trump S")
    assert sweeps_with_open_hands(Ending.of(state), B)
    with pytest.raises(ValueError, match="B is not sure to win every remaining trick"):
        claim(state, B)


def test_only_a_player_in_card_play_can_claim():
    for state in random_states(ttf.new_game(HOUSE_RULES[1]), 1):
        assert not can_claim(ttf.view_for(state, None))
        if not isinstance(state.phase, Playing):
            assert claimers(state) == []
    with pytest.raises(ValueError, match="A cannot claim now: B is to name trump"):
        claim(dealt(), A)
    with pytest.raises(ValueError, match="the game is over"):
        claim(finished(), A)


def test_a_view_from_the_wire_gets_the_same_answer():
    for state in card_play(Rules(rounds=2), 3)[-6:]:
        for view in (ttf.view_for(state, seat) for seat in Seat):
            sent = wire.view_from_json(json.loads(json.dumps(wire.to_json(view))))
            assert can_claim(sent) == can_claim(view)


def test_a_view_that_no_game_could_produce_is_refused():
    data = wire.to_json(ttf.view_for(do(dealt(WINNERS), "B trump C"), B))
    data["hand_sizes"]["A"] = 1
    with pytest.raises(ValueError, match="no game"):
        can_claim(wire.view_from_json(data))


def test_a_wrong_type_is_named():
    with pytest.raises(TypeError, match="view must be a View"):
        can_claim(dealt())
    with pytest.raises(TypeError, match="seat must be a Seat"):
        claim(dealt(), None)
    with pytest.raises(TypeError, match="must be a State"):
        claim(ttf.view_for(dealt(), A), A)
