"""Mistakes that other card engines have made."""

import json
from collections import Counter

import pytest
from support import DEAL, A, B, C, card, dealt, do, each, finished, play_out, reason, second_round

import threetwofive as ttf
from threetwofive import Reason, Rules, phases, records


def test_next_contracts_come_from_the_new_dealer():
    state = play_out(do(dealt(), "B trump S"))
    assert (state.phase, state.dealer, state.contracts) == (phases.Dealing(), B, each(3, 2, 5))


@pytest.mark.parametrize("seed", range(10))
def test_the_last_trick_goes_to_its_winner(seed):
    state = finished(Rules(rounds=1), seed)
    before = ttf.rewind(state, state.revision - 1)
    winner = ttf.trick_winner(state.history[-3:], state.trump)
    assert state.last_trick.winner is winner
    assert state.results[0].tricks_won == {
        **before.tricks_won,
        winner: before.tricks_won[winner] + 1,
    }


def test_a_finished_game_has_no_turn():
    state = finished()
    assert (state.turn, ttf.legal_moves(state), ttf.advance(state)) == (None, (), state)
    assert reason(state, DEAL) is reason(state, "A play AS") is Reason.GAME_OVER


def test_a_card_given_back_has_no_known_place_in_the_fan():
    state = do(second_round((5, 2, 3)), "A pull B 0", "draw JS", "A give QD")
    places = Counter(
        move.position
        for seed in range(300)
        for move in ttf.legal_moves(state)
        if ttf.advance(ttf.apply(state, move), seed=seed).history[-1].card == card("QD")
    )
    assert all(12 < places[position] < 50 for position in range(10))


def test_a_high_seven_does_not_follow_as_its_printed_suit():
    state = do(dealt(sevens=ttf.Sevens.SPADE_HIGH), "B trump D")
    assert reason(do(state, "B play JS"), "C play 7S") is Reason.MUST_FOLLOW_SUIT
    assert do(state, "B play JD", "C play 7S", "A play AD").last_trick.winner is C


def test_a_debtor_is_not_pulled_more_often_than_owed():
    state = do(second_round((4, 4, 2)), "A pull B 0", "draw JS", "A give QD")
    assert reason(state, "A pull B 0") is reason(state, "A pull A 0") is Reason.NOT_OWED


def test_a_float_seed_is_not_cut_to_zero():
    with pytest.raises(TypeError, match="seed must be an integer"):
        ttf.advance(ttf.new_game(), seed=0.5)


def test_undo_brings_back_the_phase():
    drawn = do(second_round((3, 4, 3)), "A pull B 4", "draw JS")
    undone = ttf.rewind(do(drawn, "A give QD", "C trump S"), drawn.revision)
    assert (undone.phase, ttf.legal_moves(undone)) == (
        phases.GivingBack(A, B),
        ttf.legal_moves(drawn),
    )


def test_a_truncated_save_does_not_load_as_a_shorter_game():
    text = json.dumps(json.loads(records.dumps(do(dealt(), "B trump S", "B play JS"))))
    for length in range(1, len(text)):
        with pytest.raises(ttf.ParseError, match="cut short"):
            records.loads(text[:length])


def test_a_double_click_is_not_played_for_the_next_trick():
    state = do(dealt(), "B trump S", "B play JS", "C play 7S")
    won = ttf.apply(state, ttf.Play(A, card("AS")), revision=state.revision)
    assert reason(won, "A play KS") is None
    with pytest.raises(ttf.IllegalActionError) as caught:
        ttf.apply(won, ttf.Play(A, card("KS")), revision=state.revision)
    assert caught.value.reason is Reason.STALE_REVISION
