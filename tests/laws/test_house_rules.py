"""Every house rule is enforced, and not merely accepted."""

import pytest
from support import A, B, C, cards, dealt, debt, do, each, finished, play_out, reason, second_round

import threetwofive as ttf
from threetwofive import GiveBackRule, PullRule, Reason, Rules, Sevens, Suit, TrumpCall, phases


@pytest.mark.parametrize("rounds", [1, 2, 7])
def test_the_game_ends_after_its_rounds(rounds):
    state = finished(Rules(rounds=rounds))
    assert len(state.results) == state.round_number == rounds


@pytest.mark.parametrize(("target", "is_over"), [(5, True), (6, True), (7, False)])
def test_the_game_ends_at_or_above_the_target(target, is_over):
    assert second_round((6, 4, 0), None, target=target).is_over is is_over


def test_rounds_still_end_a_game_with_a_target():
    assert len(finished(Rules(rounds=2, target=100)).results) == 2


def test_over_contract_scores_the_difference():
    assert second_round((4, 4, 2), scoring=ttf.Scoring.OVER_CONTRACT).scores == each(2, -1, -1)


def test_first_five_names_trump_before_the_rest_and_before_pulling():
    state = second_round((4, 4, 2), trump_call=TrumpCall.FIRST_FIVE)
    assert (state.phase, state.hand_of(A)) == (phases.NamingTrump(C), cards("AS KS QS AH KH"))
    assert reason(state, "C decline") is Reason.NOT_IN_RULES
    state = do(state, "C trump D")
    assert (state.phase, len(state.hand_of(A)), state.shown) == (phases.Pulling(A), 10, ())


def deal_with(sixth_to_eighth):
    shown = cards(sixth_to_eighth)
    rest = [one for one in ttf.DECK if one not in shown]
    return str(ttf.Deal(each(rest[:10], [*rest[10:15], *shown, *rest[15:17]], rest[17:])))


@pytest.mark.parametrize(
    ("call", "face_down", "shown", "trump"),
    [
        (TrumpCall.FIRST_FIVE_OR_SEVENTH, "AC 7H AD", "7H", Suit.HEARTS),
        (TrumpCall.FIRST_FIVE_OR_HIGHEST, "7S 9D 10C", "7S 9D 10C", Suit.CLUBS),
        (TrumpCall.FIRST_FIVE_OR_HIGHEST, "9D QH 8S", "9D QH 8S", Suit.HEARTS),
        (TrumpCall.FIRST_FIVE_OR_HIGHEST, "8S KH KD", "8S KH KD", Suit.HEARTS),
        (TrumpCall.FIRST_FIVE_OR_HIGHEST, "8S KD KH", "8S KD KH", Suit.DIAMONDS),
    ],
)
def test_declining_turns_up_trump(call, face_down, shown, trump):
    state = do(dealt(deal_with(face_down), trump_call=call, sevens=Sevens.SPADE_HIGH), "B decline")
    assert (state.shown, state.trump, state.turn) == (cards(shown), trump, B)


@pytest.mark.parametrize(("sevens", "winner"), [(Sevens.SPADE_HIGH, A), (Sevens.HEART_HIGH, B)])
def test_the_named_seven_is_highest(sevens, winner):
    plays = map(ttf.Play, (A, B, C), cards("7S 7H AC"))
    assert ttf.trick_winner(list(plays), Suit.CLUBS, rules=Rules(sevens=sevens)) is winner


def test_high_sevens_count_by_printed_suit_for_giving_back():
    rules = {"sevens": Sevens.SPADE_HIGH, "trump_call": TrumpCall.FIRST_FIVE}
    state = do(second_round((3, 5, 2), **rules), "C trump C", "A pull C 0", "draw 7H")
    assert reason(state, "A give KH") is None
    assert reason(state, "A give KC") is Reason.SUIT_TOO_SHORT


def test_a_waiver_ends_all_of_one_creditors_pulls_and_no_others():
    assert do(second_round((6, 3, 1), pulling=PullRule.OPTIONAL), "A waive").debts == ()
    state = do(second_round((3, 2, 5), pulling=PullRule.OPTIONAL), "C waive")
    assert (state.turn, state.debts) == (A, (debt(A, B, 1),))


def test_no_debts_arise_without_pulling():
    state = second_round((10, 0, 0), pulling=PullRule.NONE)
    assert (state.debts, state.phase) == ((), phases.NamingTrump(C))


def test_each_debt_is_settled_before_any_pull():
    state = second_round((6, 2, 2), pulling=PullRule.DEBTOR_CHOOSES)
    assert (state.phase, state.turn) == (phases.Settling(debt(A, B, 3)), B)
    state = do(state, "B settle cards")
    assert (state.phase, state.turn) == (phases.Settling(debt(A, C, 1)), C)
    assert do(state, "C settle cards").phase == phases.Pulling(A)
    state = do(state, "C settle tricks")
    assert (state.debts, state.contracts) == ((debt(A, B, 3),), each(2, 2, 6))
    assert state.phase == phases.Pulling(A)


def test_debts_settled_in_tricks_compound():
    state = second_round((10, 0, 0), pulling=PullRule.DEBTOR_CHOOSES)
    state = play_out(do(state, "B settle tricks", "C settle tricks", "C trump S"))
    assert state.results[1].contracts == each(-5, 7, 8)
    assert sum(owed.count for owed in state.debts) == state.results[1].tricks_won[A] + 5 > 8


@pytest.mark.parametrize(
    ("rule", "drawn", "short"),
    [
        (GiveBackRule.KEEP_TWO, Reason.JUST_DRAWN, Reason.SUIT_TOO_SHORT),
        (GiveBackRule.ANY_BUT_DRAWN, Reason.JUST_DRAWN, None),
        (GiveBackRule.ANY, None, None),
    ],
)
def test_give_back_rules(rule, drawn, short):
    state = do(second_round((3, 4, 3), give_back=rule), "A pull B 0", "draw JS")
    assert (reason(state, "A give JS"), reason(state, "A give KH")) == (drawn, short)


def test_the_dealer_needs_three():
    rules = Rules(contracts=ttf.ContractRule.DEALER_THREE)
    assert ttf.new_game(rules).contracts == ttf.contracts_for(A, rules=rules) == each(3, 5, 2)
    state = second_round((3, 4, 3), contracts=rules.contracts)
    assert (state.contracts, state.debts) == (each(2, 3, 5), (debt(C, B, 1),))
    assert state.scores == each(3, 4, 3)
    with pytest.raises(ValueError, match="must have the contracts"):
        ttf.resume(rules, [ttf.score_round(A, each(3, 4, 3))])


@pytest.mark.parametrize(
    ("tricks", "debts"),
    [
        ((5, 1, 4), [debt(A, B, 3), debt(C, B, 1)]),
        ((4, 1, 5), [debt(C, B, 2), debt(A, B, 2)]),
        ((3, 1, 6), [debt(C, B, 3), debt(A, B, 1)]),
        ((6, 2, 2), [debt(A, B, 3), debt(A, C, 1)]),
    ],
)
def test_the_larger_creditor_goes_first_and_a_tie_goes_by_order_of_play(tricks, debts):
    largest = {"pull_order": ttf.PullOrder.LARGEST_FIRST}
    assert ttf.debts_after(ttf.score_round(A, each(*tricks)), rules=Rules(**largest)) == tuple(
        debts
    )
    state = second_round(tricks, **largest)
    assert (list(state.debts), state.turn) == (debts, debts[0].creditor)
    assert second_round(tricks, pulling=PullRule.DEBTOR_CHOOSES, **largest).phase.debt == debts[0]


def test_the_larger_creditor_finishes_though_by_then_owed_less():
    state = second_round((5, 0, 5), pull_order=ttf.PullOrder.LARGEST_FIRST)
    state = do(state, "A pull B", "draw JS", "A give QD", "A pull B", "draw 10S", "A give JS")
    assert (state.debts, state.turn) == ((debt(A, B, 1), debt(C, B, 2)), A)


def test_keep_one_frees_a_pair_but_not_a_lone_card():
    state = second_round((4, 3, 3), give_back=GiveBackRule.KEEP_ONE)
    state = do(state, "A pull B", "draw JS")
    assert (reason(state, "A give KH"), reason(state, "A give JS")) == (None, Reason.JUST_DRAWN)
    state = do(state, "A give KH", "A pull B", "draw 10S")
    refusal = ttf.why_illegal(state, ttf.GiveBack(A, *cards("AH")))
    assert refusal.reason is Reason.SUIT_TOO_SHORT
    assert "one heart must stay" in str(refusal)


def test_a_view_lists_the_cards_that_play_as_trumps():
    state = dealt(sevens=Sevens.HEART_HIGH)
    assert ttf.view_for(dealt(), A).trumps == ()
    assert ttf.view_for(state, A).trumps == cards("7S 7H")
    assert ttf.view_for(do(state, "B trump D"), None).trumps == cards("7S 7H AD KD QD JD 10D 9D 8D")
