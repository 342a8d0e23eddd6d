import pickle

import pytest
from hidden import consistent_deals, hands
from hypothesis import given
from hypothesis import strategies as st
from support import A, B, C, card, cards, dealt, do, finished, second_round, tour

import threetwofive as ttf
from threetwofive import DECK, Rules, Seat, Sevens, TrumpCall, analysis, testing

VIEWERS = [*Seat, None]


def check_bounds(state, seat, seed):
    view = ttf.view_for(state, seat)
    known = analysis.knowledge(view)
    guesses = analysis.sample_hands(view, count=4, seed=seed)
    # The first guess is the very one that `sample_state` makes.
    assert tuple(guesses[0].values()) == hands(ttf.sample_state(view, seed=seed))
    for guess in [dict(zip(Seat, hands(state), strict=True)), *guesses]:
        assert len({one for hand in guess.values() for one in hand}) == sum(
            view.hand_sizes.values()
        )
        for holder, hand in guess.items():
            assert len(hand) == view.hand_sizes[holder]
            assert hand == tuple(sorted(hand))
            assert set(known.must_hold[holder]) <= set(hand) <= set(known.may_hold[holder])
    if seat:
        assert known.must_hold[seat] == known.may_hold[seat] == view.hand


@given(testing.states(), st.sampled_from(VIEWERS), st.integers(0, 999))
def test_the_truth_and_every_sample_lie_between_must_and_may(state, seat, seed):
    check_bounds(state, seat, seed)


@pytest.mark.slow
def test_they_do_at_every_step_under_every_house_rule():
    for number, state in enumerate(tour((1,))):
        check_bounds(state, VIEWERS[number % 4], number)


@pytest.mark.slow
@pytest.mark.parametrize("sevens", [Sevens.LOW, Sevens.HEART_HIGH])
@pytest.mark.parametrize("trump_call", [TrumpCall.FULL_HAND, TrumpCall.FIRST_FIVE_OR_HIGHEST])
def test_without_exchanges_knowledge_is_complete(trump_call, sevens):
    deduced = 0
    for seed in range(24):
        seat = VIEWERS[seed % 4]
        game = finished(Rules(rounds=1, sevens=sevens, trump_call=trump_call), seed)
        state = ttf.rewind(game, 2 + (18 if seat else 22) + seed % 5)
        deals, known = (
            list(consistent_deals(state, seat)),
            analysis.knowledge(ttf.view_for(state, seat)),
        )
        for holder, held in zip(Seat, zip(*deals, strict=True), strict=True):
            assert set(known.may_hold[holder]) == set.union(*map(set, held))
            assert set(known.must_hold[holder]) == set.intersection(*map(set, held))
            deduced += holder is not seat and bool(known.must_hold[holder])
    assert deduced > 10


def test_a_seat_that_may_hold_only_a_handful_holds_them_all():
    deal = "deal AS KS QS JS 10S 9S 8S 7S AH KH / QH JH 10H AD KD QD JD AC KC QC"
    state = do(dealt(deal + " / 9H 8H 7H 10D 9D 8D JC 10C 9C 8C"), "B trump D")
    state = do(state, "B play AD", "C play 8D", "A play AH", "B play AC", "C play 8C", "A play KH")
    # A has then shown three voids, and has seven cards left.
    state = do(state, "B play QH", "C play 7H", "A play 7S")
    known = analysis.knowledge(ttf.view_for(state, None))
    assert known.must_hold[A] == cards("AS KS QS JS 10S 9S 8S")
    assert not set(known.must_hold[A]) & {*known.may_hold[B], *known.may_hold[C]}


def test_an_exchange_tells_its_two_players_where_a_card_is():
    state = do(second_round((3, 4, 3)), "A pull B 0", "draw JS", "A give QD")
    known = {seat: analysis.knowledge(ttf.view_for(state, seat)) for seat in Seat}
    assert known[A].must_hold[B] == cards("QD")
    assert known[B].must_hold[A] == cards("JS")
    assert known[C].must_hold[A] == known[C].must_hold[B] == ()


def test_a_give_back_shows_the_last_two_of_its_suit():
    deal = (
        "deal AS KS QS AH KH AD KD QD AC KC / JS 10S QH JH 10H JD 10D 9D 8D 10C"
        " / 9S 8S 7S 9H 8H 7H QC JC 9C 8C"
    )
    state = do(second_round((3, 4, 3), deal), "A pull B 0", "draw JS", "A give QD")
    assert analysis.knowledge(ttf.view_for(state, B)).must_hold[A] == cards("JS AD KD")


def test_unseen_cards_are_those_neither_held_nor_played():
    state = do(dealt(), "B trump S", "B play QC")
    unseen = analysis.knowledge(ttf.view_for(state, A)).unseen
    assert unseen == tuple(one for one in DECK if one not in (*state.hand_of(A), card("QC")))


def test_face_down_cards_are_unseen_but_not_held():
    view = ttf.view_for(dealt(trump_call=TrumpCall.FIRST_FIVE), A)
    known = analysis.knowledge(view)
    assert known.unseen == known.may_hold[B] == tuple(one for one in DECK if one not in view.hand)
    guesses = analysis.sample_hands(view, count=60, seed=0)
    assert {one for guess in guesses for one in guess[B]} == set(known.unseen)


def test_nobody_holds_a_card_before_the_deal_or_after_the_game():
    for state, unseen in [(ttf.new_game(), DECK), (finished(), ())]:
        known = analysis.knowledge(ttf.view_for(state, A))
        assert (known.unseen, known.may_hold) == (unseen, dict.fromkeys(Seat, ()))


def test_knowledge_and_samples_are_values():
    view = ttf.view_for(dealt(), A)
    for value in analysis.knowledge(view), analysis.sample_hands(view, count=2):
        assert {pickle.loads(pickle.dumps(value))} == {value}


def test_a_seed_repeats_the_samples_and_no_seed_does_not():
    view = ttf.view_for(dealt(), A)
    first, again, *fresh = (
        analysis.sample_hands(view, count=3, seed=n) for n in (1, 1, None, None)
    )
    assert first == again
    assert len({first, *fresh}) == 3
    assert analysis.sample_hands(view, count=0) == ()


def test_bad_arguments_are_named():
    view = ttf.view_for(dealt(), A)
    with pytest.raises(TypeError, match="view must be a View"):
        analysis.knowledge(dealt())
    with pytest.raises(TypeError, match="count must be an integer"):
        analysis.sample_hands(view, count=1.5)
    with pytest.raises(ValueError, match="count must be at least 0"):
        analysis.sample_hands(view, count=-1)
    with pytest.raises(ValueError, match="seed must be"):
        analysis.sample_hands(view, count=1, seed=-1)
