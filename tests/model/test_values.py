import copy
import os
import pickle
import subprocess
import sys
from enum import IntEnum

import attrs
import numpy as np
import pytest
from support import DEAL, EVERY_MOVE, A, B, C, card, cards, dealt, debt, each, hosted_tour, tour

import threetwofive as ttf
from threetwofive import DECK, Card, Play, Rules, Suit, events, phases
from threetwofive.notation import parse_action

AS, KS, QS = cards("AS KS QS")
PLAYS = Play(A, AS), Play(B, KS), Play(C, QS)
HANDS = each(DECK[:10], DECK[10:20], DECK[20:])
RESULT = ttf.score_round(A, each(4, 4, 2))
STATE = dealt()


def one_of_each_value():
    found = [*EVERY_MOVE, AS, Rules(), RESULT, debt(A, B, 1), ttf.draw_for_dealer(seed=1)]
    for state in tour() + hosted_tour():
        view = ttf.view_for(state, A)
        latest = ttf.events_for(state, A, since=max(0, state.revision - 1))
        found += [state.phase, *latest, *view.exchanges, *view.completed_tricks]
    found += [parse_action(DEAL), ttf.Draw(AS), ttf.Resign(A), ttf.Stop(), ttf.Extend(2)]
    found.append(ttf.Tally(each(4, 4, 2), paid_in_tricks=[debt(A, B, 1)]))
    return list({type(value): value for value in found}.values())


VALUES = one_of_each_value()


def name_of(value):
    return type(value).__name__


def test_the_sample_holds_every_class_of_value():
    exported = [
        getattr(module, name) for module in (ttf, phases, events) for name in module.__all__
    ]
    classes = {item for item in exported if isinstance(item, type) and attrs.has(item)}
    assert classes - {ttf.State, ttf.View} == set(map(type, VALUES))


@pytest.mark.parametrize("value", [*VALUES, STATE, ttf.view_for(STATE, A)], ids=name_of)
def test_values_are_frozen_final_and_copy_equal(value):
    assert type(value).__final__
    for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value), copy.copy(value)):
        assert twin == value
        assert hash(twin) == hash(value)
    for name in [*attrs.fields_dict(type(value)), "anything"]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)


@pytest.mark.parametrize("value", VALUES, ids=name_of)
def test_reprs_paste_back(value):
    assert eval(repr(value), {**vars(ttf), **vars(phases), **vars(events)}) == value


@pytest.mark.parametrize("value", VALUES, ids=name_of)
def test_every_field_refuses_a_wrong_type(value):
    for field in attrs.fields(type(value)):
        wrong = [object(), "A", 1.0, 1 if field.type is bool else True]
        for bad in wrong if field.init else []:
            with pytest.raises(TypeError, match="must be"):
                attrs.evolve(value, **{field.name: bad})


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Rules(rounds=0), "rounds must be at least 1, not 0"),
        (lambda: Rules(rounds=1001), "rounds must be at most 1000, not 1001"),
        (lambda: Rules(target=0), "target must be at least 1"),
        (lambda: Rules(target=10**5000), "not a huge number"),
        (lambda: ttf.Pull(A, B, 10), "position must be at most 9"),
        (lambda: ttf.Pull(A, B, -1), "position must be at least 0"),
        (lambda: ttf.Deal(HANDS | {A: (*DECK[:9], DECK[29])}), "8C appears twice in the deal"),
        (lambda: ttf.Deal(HANDS | {A: DECK[:9]}), r"hands\[A\] must hold ten cards, not 9"),
        (lambda: ttf.Deal({A: DECK[:10], B: DECK[10:20]}), "lacks C"),
        (lambda: ttf.Trick(PLAYS[:2], A), "must hold 3 plays, not 2"),
        (lambda: ttf.Trick((*PLAYS[:2], Play(A, QS)), A), "C plays after B, not A"),
        (lambda: ttf.Trick((*PLAYS[:2], Play(C, AS)), A), "AS appears twice in the trick"),
        (lambda: debt(A, A, 1), "both creditor and debtor"),
        (lambda: debt(A, B, 0), "count must be at least 1"),
        (lambda: ttf.Exchange(creditor=A, debtor=A, drawn=None, given=None), "both creditor"),
        (lambda: attrs.evolve(RESULT, tricks_won=each(4, 4, 4)), "add up to 10, not 12"),
        (lambda: attrs.evolve(RESULT, tricks_won=each(11, -1, 0)), "cannot be negative"),
        (lambda: attrs.evolve(RESULT, contracts=each(2, 5, 4)), "contracts must add up to 10"),
        (lambda: attrs.evolve(RESULT, points={A: 1}), "points must cover all three seats"),
        (lambda: ttf.DealerDraw(each(2, 2, 5)), "a 2, a 3 and a 5"),
        (lambda: phases.Playing(Suit.SPADES, PLAYS), "0 to 2 plays, not 3"),
        (lambda: phases.Finished((B, A)), "winners must be"),
        (lambda: phases.Finished((B, A)), "in seat order"),
        (lambda: phases.Drawing(A, A, 0), "both creditor"),
        (lambda: phases.GivingBack(A, A), "both creditor"),
        (lambda: ttf.playable([AS, AS], None, Suit.SPADES), "AS appears twice in the hand"),
        (lambda: ttf.playable([AS], AS, Suit.SPADES), "AS was led"),
        (lambda: ttf.trick_winner([], Suit.SPADES), "1 to 3 plays, not 0"),
        (lambda: ttf.trick_winner([Play(A, AS), Play(A, KS)], Suit.SPADES), "each seat plays once"),
        (lambda: ttf.returnable(DECK[:10], AS), "eleven cards"),
        (lambda: ttf.returnable(DECK[1:12], AS), "^hand must hold .* the drawn one among them$"),
        (lambda: ttf.returnable([AS, *DECK[:10]], AS), "AS appears twice in the hand"),
        (lambda: ttf.score_round(A, each(3, 3, 3)), "tricks_won must add up to 10, not 9"),
        (lambda: ttf.settle_in_tricks(each(1, 1, 1), debt(A, B, 1)), "contracts must add up"),
        (lambda: ttf.advance(STATE, seed=-1), r"^seed must be from 0 to 2\*\*256 - 1$"),
        (lambda: ttf.advance(STATE, seed=2**256), "seed must be from 0"),
        (lambda: ttf.rewind(STATE, 2), "revision must be at most 1"),
        (lambda: ttf.rewind(STATE, -1), "revision must be at least 0"),
        (lambda: ttf.events_for(STATE, A, since=2), "since must be at most 1"),
        (lambda: ttf.events_for(STATE, A, since=-1), "since must be at least 0"),
    ],
)
def test_a_wrong_value_is_a_value_error_that_names_the_cause(build, cause):
    with pytest.raises(ValueError, match=cause):
        build()


CALLS = {
    ttf.new_game: {"rules": Rules(), "dealer": A},
    ttf.resume: {"rules": Rules(), "results": [RESULT]},
    ttf.legal_moves: {"at": STATE},
    ttf.why_illegal: {"at": STATE, "action": PLAYS[0]},
    ttf.apply: {"state": STATE, "action": ttf.NameTrump(B, Suit.CLUBS), "revision": 1},
    ttf.advance: {"state": STATE, "seed": 1},
    ttf.replay: {"state": STATE, "actions": []},
    ttf.rewind: {"state": STATE, "revision": 0},
    ttf.view_for: {"state": STATE, "seat": A},
    ttf.events_for: {"state": STATE, "seat": A, "since": 0},
    ttf.sample_state: {"view": ttf.view_for(STATE, A), "seed": 1},
    ttf.draw_for_dealer: {"seed": 1},
    ttf.contracts_for: {"dealer": A},
    ttf.playable: {"hand": [AS], "led": KS, "trump": Suit.CLUBS, "rules": Rules()},
    ttf.trick_winner: {"plays": PLAYS, "trump": Suit.CLUBS, "rules": Rules()},
    ttf.sort_hand: {"cards": [AS], "trump": Suit.CLUBS, "rules": Rules()},
    ttf.returnable: {"hand": DECK[:11], "drawn": AS, "rules": Rules()},
    ttf.score_round: {
        "dealer": A,
        "tricks_won": each(4, 4, 2),
        "contracts": each(2, 5, 3),
        "rules": Rules(),
    },
    ttf.debts_after: {"result": RESULT, "rules": Rules()},
    ttf.settle_in_tricks: {"contracts": each(2, 5, 3), "debt": debt(A, B, 1)},
    STATE.hand_of: {"seat": A},
    Card.parse: {"text": "AS"},
}


def call(function, arguments):
    keywords = dict(arguments)
    leading = [keywords.pop(name) for name in ("at", "state", "view") if name in keywords]
    return function(*leading, **keywords)


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)
def test_every_argument_refuses_a_wrong_type_by_name(function):
    call(function, CALLS[function])
    for name in CALLS[function]:
        for bad in [object(), True, 1.0, b"AS", *(["AS"] if name != "text" else [])]:
            with pytest.raises(TypeError, match=f"^{name} must be|^expected a State or a View"):
                call(function, CALLS[function] | {name: bad})


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Play(A, "AS"), 'card must be a Card, not the string "AS"'),
        (lambda: ttf.Pull(A, B, np.True_), "position must be an integer"),
        (lambda: ttf.Deal(HANDS | {A: set(DECK[:10])}), "must be in order"),
        (lambda: ttf.Deal(dict(zip("ABC", HANDS.values(), strict=True))), "keys of hands"),
        (lambda: ttf.playable(["AS"], None, Suit.SPADES), "each of hand must be a Card"),
        (lambda: ttf.score_round(A, each(True, 4, 5)), r"tricks_won\[A\] must be an integer"),
        (lambda: ttf.apply(STATE, "B trump S"), 'not the string "B trump S"'),
        (lambda: ttf.apply(ttf.view_for(STATE, B), PLAYS[0]), "not a value of type View"),
        (lambda: ttf.replay(STATE, set(PLAYS)), "in order, not a value of type set"),
        (lambda: ttf.legal_moves(AS), "a State or a View, not a value of type Card"),
        (ttf.State, "use new_game or resume"),
        (ttf.View, "use view_for"),
    ],
)
def test_a_wrong_type_is_a_type_error_that_names_the_cause(build, cause):
    with pytest.raises(TypeError, match=cause):
        build()


def test_numpy_integers_become_plain_ones():
    one = np.int64(1)
    result = ttf.score_round(A, each(one, np.uint8(4), 5))
    numbers = [Rules(rounds=one).rounds, Rules(target=one).target, ttf.Pull(A, B, one).position]
    assert {type(number) for number in [*numbers, *result.points.values()]} == {int}
    assert ttf.advance(ttf.new_game(), seed=one) == ttf.advance(ttf.new_game(), seed=1)


def test_a_mapping_by_seat_acts_like_a_frozen_dict():
    contracts = ttf.contracts_for(A)
    assert contracts == each(2, 5, 3) == contracts
    assert contracts not in (each(2, 3, 5), {A: 2}, [2, 5, 3])
    assert (list(contracts), len(contracts), "A" in contracts) == ([A, B, C], 3, False)
    assert hash(contracts) == hash(RESULT.contracts)
    assert repr(contracts) == "{Seat.A: 2, Seat.B: 5, Seat.C: 3}"
    with pytest.raises(TypeError):
        contracts[A] = 10


def test_a_value_keeps_no_link_to_its_input():
    hands = {seat: list(hand) for seat, hand in reversed(HANDS.items())}
    deal = ttf.Deal(hands)
    hands[A].clear()
    assert list(deal.hands.items()) == list(HANDS.items())


def test_rounds_left_out_depends_on_the_target():
    assert [Rules().rounds, Rules(target=9).rounds, Rules(target=9, rounds=3).rounds] == [
        3,
        1000,
        3,
    ]


def test_no_enum_is_an_integer():
    assert not any(issubclass(kind, IntEnum) for kind in (ttf.Seat, Suit, ttf.Rank, ttf.Reason))


def test_errors_survive_pickling():
    with pytest.raises(ttf.IllegalActionError) as caught:
        ttf.replay(STATE, [ttf.NameTrump(B, Suit.CLUBS), Play(B, card("AS"))])
    for error in (caught.value, ttf.ParseError("no.", ["a", 1, "b c"])):
        twin = pickle.loads(pickle.dumps(error))
        assert isinstance(twin, ttf.ThreeTwoFiveError)
        assert isinstance(twin, ValueError)
        assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))
    assert str(twin) == 'a[1]["b c"]: no.'


def test_a_set_of_cards_or_enums_has_the_same_order_in_every_run():
    code = "from threetwofive import *; print(*map(set, [DECK[::3], Seat, Suit, Rank, Reason]))"
    orders = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "012"
    }
    assert len(orders) == 1


@pytest.mark.parametrize("value", VALUES, ids=name_of)
def test_evolve_keeps_every_field(value):
    assert attrs.astuple(attrs.evolve(value)) == attrs.astuple(value)


@pytest.mark.parametrize("value", [STATE, ttf.view_for(STATE, A)], ids=name_of)
def test_a_state_or_a_view_refuses_to_be_evolved(value):
    with pytest.raises(TypeError, match="cannot be built directly"):
        attrs.evolve(value)


@pytest.mark.parametrize(
    "text", ["dealer_3", "dealer_three", "deal with it", "draw a card", "deal"]
)
def test_an_error_quotes_words_that_only_begin_like_a_deal(text):
    with pytest.raises(TypeError, match=f'"{text}"'):
        ttf.new_game(text)


@pytest.mark.parametrize(
    "text",
    [DEAL, "dealAS", "deal ASKSQS", "deal XX ks", "draw ♠A", "draw ace of spades", "draw h 10"],
)
def test_an_error_hides_the_cards_of_a_deal_or_a_draw(text):
    with pytest.raises(TypeError, match=f'"{text[:4]}…"$'):
        ttf.new_game(text)
