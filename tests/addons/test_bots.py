import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import A, B, C, card, dealt, do, finished, second_round, tour

import threetwofive as ttf
from threetwofive import DECK, PullRule, Rules, Scoring, Sevens, Suit, bots, solver, testing, wire
from threetwofive._laws.tricks import ranking_for
from threetwofive._model.cardsets import card_set
from threetwofive._model.seats import order_from
from threetwofive.bots._playout import playout_for
from threetwofive.bots._search import _stand_ins

BOTS = [bots.RandomBot(seed=3), bots.HeuristicBot(), bots.SearchBot(seed=3, samples=2)]


@pytest.mark.parametrize("bot", BOTS, ids=repr)
def test_bots_move_legally_in_every_phase(bot):
    for state in tour():
        if state.turn:
            assert bot(ttf.view_for(state, state.turn)) in ttf.legal_moves(state)


@given(testing.views(to_move=True))
def test_bots_are_pure_functions_of_the_view(view):
    copied = wire.view_from_json(wire.to_json(view))
    for bot in BOTS:
        twin = pickle.loads(pickle.dumps(bot))
        assert (twin, hash(twin)) == (bot, hash(bot))
        assert twin(copied) == bot(view)
        assert bot(view) in ttf.legal_moves(view)


@pytest.mark.parametrize("bot", [*BOTS, bots.hint])
def test_a_bot_needs_a_view_with_a_move_to_make(bot):
    with pytest.raises(TypeError, match="must be a View"):
        bot(dealt())
    with pytest.raises(ValueError, match="A has no move to make: B is to name trump"):
        bot(ttf.view_for(dealt(), A))


@pytest.mark.parametrize(
    "build", [bots.SearchBot, lambda **o: bots.hint(ttf.view_for(dealt(), B), **o)]
)
@pytest.mark.parametrize(
    ("options", "error"),
    [({"seed": -1}, ValueError), ({"seed": None}, TypeError), ({"samples": 0}, ValueError)],
)
def test_wrong_options_are_refused(build, options, error):
    with pytest.raises(error, match=next(iter(options))):
        build(**options)


def test_random_bot_spreads_over_the_moves_by_seed():
    view = ttf.view_for(dealt(), B)
    assert {bots.RandomBot(seed=seed)(view) for seed in range(40)} == set(ttf.legal_moves(view))


@pytest.mark.parametrize(
    ("state", "move"),
    [
        (dealt(), "B trump H"),
        (do(dealt(), "B trump S", "B play 10H", "C play 7H"), "A play KH"),
        (do(dealt(), "B trump S", "B play 10H"), "C play 7H"),
        (do(dealt(), "B trump S", "B play 10H", "C play 7H", "A play KH"), "A play AS"),
        (do(second_round((3, 4, 3)), "A pull B 0", "draw JS"), "A give QD"),
        (second_round((3, 4, 3), pulling=PullRule.DEBTOR_CHOOSES), "B settle cards"),
        (second_round((4, 4, 2), pulling=PullRule.OPTIONAL), "A pull C 0"),
    ],
)
def test_heuristic_bot_takes_good_advice(state, move):
    assert str(bots.HeuristicBot()(ttf.view_for(state, state.turn))) == move


@given(testing.views(to_move=True))
def test_hint_ranks_every_legal_move_and_search_bot_takes_the_first(view):
    ranked = bots.hint(view, seed=5, samples=3)
    assert sorted(map(str, ranked)) == sorted(map(str, ttf.legal_moves(view)))
    assert list(ranked.values()) == sorted(ranked.values(), reverse=True)
    assert bots.SearchBot(seed=5, samples=3)(view) == next(iter(ranked))


def test_every_place_in_a_fan_is_searched_once():
    view = ttf.view_for(second_round((4, 4, 2)), A)
    assert set(_stand_ins(view).values()) == {ttf.Pull(A, B), ttf.Pull(A, C)}


@pytest.mark.parametrize("seed", range(6))
def test_plays_searched_as_one_are_worth_the_same(seed):
    game = finished(Rules(rounds=1, sevens=list(Sevens)[seed % 3]), seed)
    for state in (ttf.rewind(game, revision) for revision in range(5, 32)):
        values = solver.solve(state)
        for move, same in _stand_ins(ttf.view_for(state, state.turn)).items():
            assert values[move] == values[same]


@given(testing.states(phase=ttf.phases.Finished), st.integers(1, 3))
def test_a_hint_for_the_last_card_is_the_rounds_points(over, back):
    state = ttf.rewind(over, over.revision - back)
    [expected] = bots.hint(ttf.view_for(state, state.turn), samples=1).values()
    points = over.results[-1].points[state.turn]
    assert expected == points if back == 1 else abs(expected - points) <= 1


@pytest.mark.parametrize("scoring", Scoring)
def test_a_hint_counts_tricks_paid(scoring):
    state = second_round((7, 0, 3), pulling=PullRule.DEBTOR_CHOOSES, scoring=scoring)
    ranked = bots.hint(ttf.view_for(state, B))
    assert ranked[ttf.Settle(B, in_tricks=False)] > ranked[ttf.Settle(B, in_tricks=True)] + 2


def test_search_sees_a_hand_that_takes_everything():
    state = do(second_round((2, 5, 3)), "C trump S", "C play 8C")
    assert bots.hint(ttf.view_for(state, A))[ttf.Play(A, card("AC"))] > 8


def tricks_by_the_engine(state, seat, playout):
    """Play the playout's rules of thumb, with the engine deciding what is legal and what wins."""

    def cheapest(moves):
        return max(moves, key=lambda move: playout.recode(move.card._bit))

    def wins(*plays):
        return ttf.trick_winner(plays, state.trump, rules=state.rules) is plays[-1].seat

    while not state.is_over:
        moves, table = ttf.legal_moves(state), state.current_trick
        if table:
            over = [move for move in moves if wins(*table, move)]
            replies = {m: ttf.legal_moves(ttf.apply(state, m)) for m in over if len(table) == 1}
            sure = [m for m in replies if not any(wins(*table, m, last) for last in replies[m])]
            move = cheapest(sure or over or moves)
        else:
            own, *others = (
                playout.recode(card_set(state.hand_of(s))) for s in order_from(state.turn)
            )
            lead = playout._lead(own, sum(others))
            [move] = [move for move in moves if playout.recode(move.card._bit) == lead]
        state = ttf.apply(state, move)
    return state.tricks_won[seat]


@pytest.mark.parametrize("sevens", Sevens)
@given(st.permutations(DECK), st.sampled_from(Suit), st.integers(0, 8))
def test_playouts_follow_and_win_tricks_as_the_engine_does(sevens, deck, trump, played):
    deal = ttf.Deal({A: deck[:10], B: deck[10:20], C: deck[20:]})
    state = do(dealt(str(deal), sevens=sevens, rounds=1), f"B trump {trump}")
    for _ in range(played):
        state = ttf.apply(state, ttf.legal_moves(state)[-1])
    playout, table = playout_for(ranking_for(trump, sevens)), state.current_trick
    order = order_from(table[0].seat if table else state.turn)
    held = [[*state.hand_of(seat), *(p.card for p in table if p.seat is seat)] for seat in order]
    hands = [playout.recode(card_set(hand)) for hand in held]
    for place, seat in enumerate(order):
        more = playout.tricks(hands, [playout.recode(play.card._bit) for play in table], place)
        assert state.tricks_won[seat] + more == tricks_by_the_engine(state, seat, playout)


@pytest.mark.parametrize("place", [0, -1])
def test_a_hint_for_an_impossible_view_says_so(place):
    state = do(dealt(), "B trump S", "B play JS", "C play 7S", "A play AS")
    data = wire.to_json(ttf.view_for(state, A))
    data["hand"][place] = "AS"
    with pytest.raises(ValueError, match="no game could produce this view"):
        bots.hint(wire.view_from_json(data))
