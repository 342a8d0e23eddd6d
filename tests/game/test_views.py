import gc
from types import FunctionType, ModuleType

import attrs
import pytest
from hypothesis import given
from support import (
    DEAL,
    EVERY_MOVE,
    A,
    B,
    C,
    card,
    cards,
    dealt,
    do,
    each,
    hosted_tour,
    second_round,
    tour,
)

import threetwofive as ttf
from threetwofive import Seat, TrumpCall, testing, wire
from threetwofive._game.rounds import Round
from threetwofive._model.view import is_vouched_for
from threetwofive.notation import parse_action

ONLY_IN_A_VIEW = {
    "seat",
    "is_my_turn",
    "hand",
    "hand_sizes",
    "exchanges",
    "drawn",
    "_is_vouched_for",
}


def test_a_view_agrees_with_its_state():
    for state in tour(seeds=[1]) + hosted_tour()[::5]:
        for seat in [*Seat, None]:
            view = ttf.view_for(state, seat)
            for name in attrs.fields_dict(ttf.View).keys() - ONLY_IN_A_VIEW:
                assert getattr(view, name) == getattr(state, name)
            assert view.seat is seat
            assert view.hand == (state.hand_of(seat) if seat else ())
            assert view.hand_sizes == {holder: len(state.hand_of(holder)) for holder in Seat}
            assert view.is_my_turn is (seat is not None and state.turn is seat)
            assert ttf.legal_moves(view) == (ttf.legal_moves(state) if view.is_my_turn else ())


@given(testing.states(host_actions=True))
def test_a_view_refuses_its_own_moves_as_the_state_would(state):
    views = {seat: ttf.view_for(state, seat) for seat in Seat}
    for move in EVERY_MOVE:
        ours, theirs = ttf.why_illegal(views[move.seat], move), ttf.why_illegal(state, move)
        assert (str(ours), ours and ours.reason) == (str(theirs), theirs and theirs.reason)


@pytest.mark.parametrize(
    ("seat", "action"), [(A, "B trump S"), (None, "B trump S"), (A, DEAL), (A, "draw AS")]
)
def test_a_view_will_not_answer_for_others(seat, action):
    with pytest.raises(
        ValueError, match=r"^a view can answer only for its own seat's moves and for"
    ):
        ttf.why_illegal(ttf.view_for(dealt(), seat), parse_action(action))


def test_only_the_two_players_see_the_drawn_card():
    state = do(second_round((3, 4, 3)), "A pull B 0", "draw JS")
    drawn = [ttf.view_for(state, seat).drawn for seat in (A, B, C, None)]
    assert drawn == [card("JS"), card("JS"), None, None]
    assert ttf.view_for(do(state, "A give QD"), A).drawn is None


def test_a_seat_does_not_see_its_own_face_down_five():
    view = ttf.view_for(dealt(trump_call=TrumpCall.FIRST_FIVE), A)
    assert (view.hand, view.hand_sizes) == (cards("AS KS QS AH KH"), each(5, 5, 5))


def reachable_from(value):
    seen, todo = {}, [value]
    while todo:
        item = todo.pop()
        if id(item) not in seen and not isinstance(item, type | ModuleType | FunctionType):
            seen[id(item)] = item
            todo += gc.get_referents(item)
    return seen.values()


@given(testing.states(host_actions=True))
def test_nothing_reachable_from_a_view_or_an_event_is_secret(state):
    secrets = ttf.State | Round | ttf.Deal | ttf.Draw | ttf.GiveBack
    assert any(isinstance(item, Round) for item in reachable_from(state))
    for seat in [*Seat, None]:
        shown = ttf.view_for(state, seat), ttf.events_for(state, seat)
        assert not any(isinstance(item, secrets) for item in reachable_from(shown))


def test_a_view_that_contradicts_itself_still_gets_an_answer():
    data = wire.to_json(ttf.view_for(do(second_round((3, 4, 3)), "A pull B 0", "draw JS"), A))
    assert ttf.legal_moves(wire.view_from_json(data | {"phase": {"type": "dealing"}})) == ()
    assert len(ttf.legal_moves(wire.view_from_json(data | {"drawn": None}))) == 7


def test_exchanges_are_listed_in_the_order_made():
    actions = "A pull C 0", "draw 9H", "A give QD", "A pull B 0", "draw JS", "A give QS"
    exchanges = ttf.view_for(do(second_round((4, 4, 2)), *actions), A).exchanges
    assert [f"{one.debtor} {one.drawn} {one.given}" for one in exchanges] == ["C 9H QD", "B JS QS"]


def test_only_a_view_that_a_game_produced_is_vouched_for():
    view = ttf.view_for(ttf.new_game(), A)
    assert is_vouched_for(view)
    assert not is_vouched_for(wire.view_from_json(wire.to_json(view)))
