from collections import Counter

import pytest
from damage import changed
from hidden import check_sample, consistent_deals, hands
from hypothesis import given
from hypothesis import strategies as st
from support import (
    DEAL,
    A,
    B,
    card,
    cards,
    dealt,
    do,
    finished,
    play_out,
    random_states,
    second_round,
    tour,
)

import threetwofive as ttf
from threetwofive import DECK, GiveBackRule, PullRule, Rules, Seat, Suit, TrumpCall, testing, wire
from threetwofive._inference import backtracking


@given(testing.views(), st.integers(0, 999))
def test_a_sample_has_the_same_view(view, seed):
    assert check_sample(view, seed) == ttf.sample_state(view, seed=seed)


@pytest.mark.slow
def test_every_step_of_every_kind_of_game_can_be_sampled():
    over = finished()
    for number, state in enumerate([*tour(), ttf.resume(over.rules, over.results)]):
        check_sample(ttf.view_for(state, [*Seat, None][number % 4]), number)


@pytest.mark.slow
@pytest.mark.parametrize("give_back", GiveBackRule)
@pytest.mark.parametrize("tricks", [(10, 0, 0), (5, 0, 5), (0, 10, 0), (0, 0, 10)])
@pytest.mark.parametrize("random_tries", [True, False])
def test_rounds_full_of_exchanges(tricks, give_back, random_tries, monkeypatch):
    if not random_tries:
        monkeypatch.setattr(backtracking, "_REJECTION_TRIES", 0)
        monkeypatch.setattr(backtracking, "_BACKTRACK_LIMITS", [])
    rules = {"trump_call": TrumpCall.FIRST_FIVE_OR_HIGHEST, "give_back": give_back, "rounds": 2}
    start = ttf.advance(second_round(tricks, None, **rules), seed=sum(tricks[:2]))
    for state in list(random_states(do(start, "C decline"), 1))[::3]:
        for seat in [*Seat, None] if random_tries or len(state.completed_tricks) > 6 else Seat:
            check_sample(ttf.view_for(state, seat), 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "seat", "played"),
    [(0, A, 19), (3, B, 17), (4, None, 22), (5, None, 23), (6, None, 22)],
)
def test_without_exchanges_samples_are_uniform_over_the_consistent_deals(seed, seat, played):
    state = ttf.rewind(finished(Rules(rounds=1, sevens=ttf.Sevens.SPADE_HIGH), seed), 2 + played)
    expected, view = set(consistent_deals(state, seat)), ttf.view_for(state, seat)
    each = max(15, 1500 // len(expected))
    seen = Counter(hands(ttf.sample_state(view, seed=n)) for n in range(each * len(expected)))
    assert set(seen) == expected
    freedom = len(expected) - 1
    assert freedom >= 2
    assert sum((n - each) ** 2 / each for n in seen.values()) < freedom + 4 * (2 * freedom) ** 0.5


def test_a_sample_is_a_guess_and_not_the_true_hands():
    view = ttf.view_for(dealt(), A)
    assert len({hands(dealt()), *(hands(ttf.sample_state(view)) for _ in range(3))}) >= 3


@pytest.mark.parametrize(
    ("rule", "kept"),
    [(GiveBackRule.KEEP_TWO, 2), (GiveBackRule.KEEP_ONE, 1), (GiveBackRule.ANY_BUT_DRAWN, 0)],
)
def test_a_give_back_proves_as_many_more_of_its_suit_as_must_stay(rule, kept):
    state = do(second_round((3, 4, 3), give_back=rule), "A pull B 0", "draw JS", "A give QD")
    guesses = [ttf.sample_state(ttf.view_for(state, B), seed=n).hand_of(A) for n in range(150)]
    assert all(card("JS") in hand for hand in guesses)
    assert min(sum(one.suit is Suit.DIAMONDS for one in hand) for hand in guesses) == kept


@pytest.mark.slow
@pytest.mark.parametrize("pulling", [PullRule.OPTIONAL, PullRule.DEBTOR_CHOOSES])
@pytest.mark.parametrize("tricks", [(4, 0, 6), (8, 0, 2), (0, 9, 1)])
def test_samples_follow_the_dealers_three_and_the_larger_creditor(tricks, pulling):
    house = {"contracts": ttf.ContractRule.DEALER_THREE, "pull_order": ttf.PullOrder.LARGEST_FIRST}
    start = second_round(tricks, rounds=2, pulling=pulling, **house)
    for seed in range(4):
        for state in list(random_states(start, seed))[:24]:
            check_sample(ttf.view_for(state, [*Seat, None][seed]), seed)


def test_ones_own_face_down_five_are_guessed_too():
    view = ttf.view_for(dealt(trump_call=TrumpCall.FIRST_FIVE), B)
    picked_up = (do(ttf.sample_state(view, seed=n), "B trump S").hand_of(B) for n in range(60))
    assert {one for hand in picked_up for one in hand} == set(DECK)


EXCHANGED = do(
    second_round((4, 4, 2), trump_call=TrumpCall.FIRST_FIVE_OR_SEVENTH),
    *["C decline", "A pull B 0", "draw JS", "A give QD", "A pull C 0", "draw 9H", "A give QS"],
    *["C play 9D", "A play AD", "B play 10D", "A play AC"],
)
SEEN_BY_B = wire.to_json(ttf.view_for(EXCHANGED, B))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("hand", 0), "AD"),
        (("hand", 0), "JS"),
        (("hand", 0), ...),
        (("hand",), list(map(str, DECK))),
        (("hand",), list(map(str, cards("10S QH JH 10H KD QD JD 8D 10C")))),
        (("hand_sizes", "A"), 3),
        (("exchanges", 0, "given"), "AH"),
        (("exchanges", 0, "drawn"), None),
        (("exchanges", 0, "drawn"), "QD"),
        (("exchanges", 1, "drawn"), "9H"),
        (("exchanges", 1), ...),
        (("exchanges",), SEEN_BY_B["exchanges"] * 500),
        (("shown",), ["QH"]),
        (("shown",), ["9S"]),
        (("shown",), ["9D", "9D"]),
        (("completed_tricks", 0, "winner"), "B"),
        (("current_trick", 0, "seat"), "C"),
        (("last_trick",), None),
        (("results", 0, "points", "A"), 9),
        (("scores", "A"), 9),
        (("trump",), None),
        (("phase",), {"type": "dealing"}),
        (("phase",), {"type": "giving_back", "creditor": "A", "debtor": "C"}),
        (("is_over",), True),
        (("seat",), None),
    ],
    ids=lambda value: str(value)[:30],
)
@pytest.mark.parametrize("rejection_tries", [0, 40])
def test_a_view_that_no_game_could_produce_is_refused(path, value, rejection_tries, monkeypatch):
    monkeypatch.setattr(backtracking, "_REJECTION_TRIES", rejection_tries)
    check_sample(wire.view_from_json(SEEN_BY_B), 0)
    with pytest.raises(ValueError, match=r"^no game could produce this view: "):
        ttf.sample_state(wire.view_from_json(changed(SEEN_BY_B, path, value)), seed=0)


def forged(state, seat, **changes):
    return wire.view_from_json(wire.to_json(ttf.view_for(state, seat)) | changes)


def exchange(creditor, debtor, drawn=None, given=None):
    return {"creditor": creditor, "debtor": debtor, "drawn": drawn, "given": given}


def test_each_kind_of_contradiction_is_found():
    declined = {"trump_call": TrumpCall.FIRST_FIVE_OR_HIGHEST}
    twice = ["A pull B 0", "draw JS", "A give QD", "A pull B 0", "draw QD", "A give JS"]
    from_b = do(second_round((4, 3, 3), **declined), "C decline", *twice)
    # B shows a void in spades, and so does C, though five are unseen.
    tricks = ["B trump S", "B play QC", "C play 8C", "A play AC", "A play AS"]
    no_spades = [
        {"type": "play", "seat": s, "card": c}
        for s, c in zip("ABC", ["AS", "QH", "9H"], strict=True)
    ]
    contradictions = {
        "the unseen cards do not fit": forged(
            do(dealt(), *tricks),
            A,
            current_trick=no_spades,
            hand=[*map(str, cards("KS QS AH KH AD KD QD KC"))],
        ),
        "a hand that could not hold it": forged(
            from_b, B, exchanges=[exchange("A", "B", "JS", "9D"), exchange("A", "B", "9D", "JS")]
        ),
    }
    for cause, view in contradictions.items():
        with pytest.raises(ValueError, match=cause):
            ttf.sample_state(view, seed=0)


@pytest.mark.parametrize("seat", [B, None])
def test_a_give_back_that_a_later_void_belies_is_refused(seat):
    deal = DEAL.replace("7H 9D 8D", "9D 7H 8D")
    state = do(
        second_round((1, 5, 4), deal, trump_call=TrumpCall.FIRST_FIVE_OR_SEVENTH),
        *["C decline", "C pull A 0", "draw AS", "C give 7H"],
        *["C play 8C", "A play AC", "B play 10C", "A play 7H", "B play 10H", "C play 8H"],
        *["B play QH", "C play 9H", "A play AH"],
    )
    view = wire.to_json(ttf.view_for(state, seat))
    check_sample(wire.view_from_json(view), 0)
    # The shown 7♥ reached A, so C kept two hearts, and cannot be out after one.
    for trick in (view["completed_tricks"][-1], view["last_trick"]):
        trick["plays"][1]["card"] = "8D"
    with pytest.raises(ValueError, match="no deal leads to these exchanges"):
        ttf.sample_state(wire.view_from_json(view), seed=0)


def test_an_exchange_after_which_the_debtor_has_no_suit_that_could_be_given_is_refused():
    deal = "deal AS KS QS JS 10S 9S 8S 7S AH KH / AD KD QD JD 10D 9D 8D AC KC QC"
    deal += " / QH JH 10H 9H 8H 7H JC 10C 9C 8C"
    start = second_round((3, 4, 3), deal, rounds=2, pulling=PullRule.OPTIONAL)
    view = forged(play_out(do(start, "A waive")), None, exchanges=[exchange("A", "B")])
    with pytest.raises(ValueError, match="no deal leads to these exchanges"):
        ttf.sample_state(view, seed=0)


def test_the_complete_search_copes_when_every_exchange_was_seen(monkeypatch):
    monkeypatch.setattr(backtracking, "_REJECTION_TRIES", 0)
    state = do(second_round((3, 4, 3)), "A pull B 0", "draw JS", "A give QD")
    check_sample(ttf.view_for(state, B), 0)


@pytest.mark.parametrize("seat", [*Seat, None])
def test_the_complete_search_copes_with_an_exchange_under_way(seat, monkeypatch):
    monkeypatch.setattr(backtracking, "_REJECTION_TRIES", 0)
    actions = ["A pull B 0", "draw JS", "A give QD", "A pull C 0", "draw 9H"]
    check_sample(ttf.view_for(do(second_round((4, 4, 2)), *actions), seat), 0)


@pytest.mark.parametrize(("tricks", "seat"), [((4, 2, 4), A), ((10, 0, 0), None)])
def test_the_complete_search_copes_with_exchanges_of_shown_cards(tricks, seat, monkeypatch):
    monkeypatch.setattr(backtracking, "_REJECTION_TRIES", 0)
    start = second_round(tricks, trump_call=TrumpCall.FIRST_FIVE_OR_HIGHEST)
    states = random_states(do(start, "C decline"), 1)
    view = ttf.view_for(next(state for state in states if state.current_trick), seat)
    for seed in range(3):
        check_sample(view, seed)
