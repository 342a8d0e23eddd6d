"""One test for each ruling, and the worked example."""

from support import A, B, C, card, cards, dealt, debt, do, each, play_out, reason, second_round

import threetwofive as ttf
from threetwofive import Reason, Rules, phases


def test_worked_example():
    state = second_round((4, 4, 2))
    assert (state.dealer, state.debts) == (B, (debt(A, B, 1), debt(A, C, 1)))
    state = do(state, "A pull B 0", "draw JS", "A give QD")
    assert (state.phase, state.debts) == (phases.Pulling(A), (debt(A, C, 1),))
    state = do(state, "A pull C 5", "draw 9H", "A give JS")
    assert (state.phase, state.turn) == (phases.NamingTrump(C), C)
    assert state.hand_of(A) == cards("AS KS QS AH KH 9H AD KD AC KC")
    assert state.hand_of(B) == cards("10S QH JH 10H QD JD 10D QC JC 10C")
    assert state.hand_of(C) == cards("JS 9S 8S 7S 8H 7H 9D 8D 9C 8C")
    assert do(state, "C trump S").turn is C


def test_a_view_remembers_every_card_played_this_round():
    played = ["B play JS", "C play 7S", "A play AS", "A play AH", "B play QH", "C play 7H"]
    view = ttf.view_for(do(dealt(), "B trump S", *played), None)
    assert [str(play) for trick in view.completed_tricks for play in trick.plays] == played


def test_one_exchange_for_each_trick_of_difference():
    assert second_round((5, 2, 3)).debts == (debt(A, B, 3),)


def test_only_the_previous_round_counts():
    sheet = [ttf.score_round(A, each(10, 0, 0)), ttf.score_round(B, each(3, 2, 5))]
    assert ttf.resume(Rules(), sheet).debts == ()


def test_the_last_round_leaves_no_debts():
    state = play_out(do(dealt(rounds=1), "B trump S"))
    assert ttf.debts_after(state.results[0]) != ()
    assert (state.is_over, state.debts) == (True, ())


def test_three_in_a_suit_is_about_the_suit_given_back():
    state = do(second_round((3, 4, 3)), "A pull B 0", "draw JS")
    assert reason(state, "A give KH") is Reason.SUIT_TOO_SHORT
    assert reason(state, "A give QD") is None


def test_drawn_card_counts_toward_the_three():
    assert reason(do(second_round((3, 4, 3)), "A pull B 0", "draw QH"), "A give KH") is None


def test_only_the_card_just_drawn_is_barred():
    state = do(second_round((5, 2, 3)), "A pull B 0", "draw JS")
    assert reason(state, "A give JS") is Reason.JUST_DRAWN
    state = do(state, "A give QD", "A pull B 0", "draw QD", "A give JS")
    assert state.hand_of(A) == second_round((5, 2, 3)).hand_of(A)


def test_two_creditors_pull_in_order_of_play_and_each_finishes_first():
    state, turns = second_round((3, 2, 5)), []
    while isinstance(state.phase, phases.Pulling):
        turns.append(state.turn)
        state = ttf.advance(ttf.apply(state, ttf.legal_moves(state)[0]), seed=1)
        state = ttf.apply(state, ttf.legal_moves(state)[0])
    assert turns == [C, C, A]


def test_a_creditor_with_two_debtors_chooses_at_each_pull():
    state = do(second_round((6, 3, 1)), "A pull C 0", "draw 9S", "A give QS")
    assert [move.debtor for move in ttf.legal_moves(state)] == [B] * 10 + [C] * 10


def test_every_pull_owed_is_taken():
    state = second_round((3, 4, 3))
    assert reason(state, "A waive") is Reason.NOT_IN_RULES
    assert reason(state, "C trump S") is Reason.WRONG_PHASE


def test_the_fan_is_shuffled_afresh_for_each_pull_and_its_position_tells_nothing():
    def found(state, seed):
        pulled = (ttf.advance(ttf.apply(state, move), seed=seed) for move in ttf.legal_moves(state))
        [card] = {after.history[-1].card for after in pulled}
        return card

    first = second_round((5, 2, 3), give_back=ttf.GiveBackRule.ANY)
    second = do(first, "A pull B 0", "draw JS", "A give JS")
    firsts, seconds = ([found(state, seed) for seed in range(60)] for state in (first, second))
    assert {*firsts} == {*seconds} == {*first.hand_of(B)}
    assert sum(one == other for one, other in zip(firsts, seconds, strict=True)) < 15


def test_the_third_seat_sees_only_that_an_exchange_happened():
    state = do(second_round((3, 4, 3)), "A pull B 0", "draw JS", "A give QD")
    seen = {seat: ttf.view_for(state, seat).exchanges[0] for seat in (A, B, C, None)}
    assert (
        seen[A] == seen[B] == ttf.Exchange(creditor=A, debtor=B, drawn=card("JS"), given=card("QD"))
    )
    assert seen[C] == seen[None] == ttf.Exchange(creditor=A, debtor=B, drawn=None, given=None)


def test_seats_that_tie_share_the_win():
    state = ttf.resume(Rules(rounds=1), [ttf.score_round(A, each(4, 2, 4))])
    assert (state.winners, state.phase) == ((A, C), phases.Finished((A, C)))
