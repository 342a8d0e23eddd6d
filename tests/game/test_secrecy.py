"""Two games that differ only in cards which a seat never saw look the same to that seat."""

import json
import pickle
import random
import re

import attrs
import hypothesis.vendor.pretty
import pytest
import rich.pretty
from hypothesis import given
from hypothesis import strategies as st
from support import DEAL, EVERY_MOVE, A, B, C, dealt, do, second_round, tour

import threetwofive as ttf
from threetwofive import DECK, Deal, Seat, TrumpCall, notation, phases, records, svg, testing, wire

ENDINGS = [ttf.Stop()], [ttf.Resign(A)], [ttf.Resign(B), ttf.Resign(C)]


def everything_shown(state, seat):
    view, events = ttf.view_for(state, seat), ttf.events_for(state, seat)
    errors = []
    for move in EVERY_MOVE if seat else []:
        try:
            request = {"revision": state.revision, "move": wire.to_json(move)}
            errors.append(repr(wire.apply_json(state, request, seat=seat)))
        except ttf.ThreeTwoFiveError as error:
            errors.append((repr(error), wire.to_json(error)))
    return {
        "values": (view, events, ttf.legal_moves(view)),
        "reprs": repr((state, view, events)),
        "pickled": pickle.loads(pickle.dumps(view)),
        "json": json.dumps([wire.to_json(value) for value in (view, *events)]),
        "words": [notation.describe(event) for event in events],
        "picture": svg.table(view),
        "errors": errors,
    }


def never_seen(state, seat, actions):
    """Work out from a round's actions, with no help from views, what `seat` has not seen."""
    deal, pair = actions[0], ()
    held = 5 if state.trump is None and state.rules.trump_call is not TrumpCall.FULL_HAND else 10
    seen = {*state.shown, *(deal.hands[seat][:held] if seat else ())}
    for action in actions:
        if isinstance(action, ttf.Pull):
            pair = action.seat, action.debtor
        if isinstance(action, ttf.Play) or (seat in pair and hasattr(action, "card")):
            seen.add(action.card)
    return [card for card in DECK if card not in seen]


def swapped(action, first, second):
    def other(card):
        return {first: second, second: first}.get(card, card)

    if isinstance(action, Deal):
        return Deal({seat: map(other, hand) for seat, hand in action.hands.items()})
    return attrs.evolve(action, card=other(action.card)) if hasattr(action, "card") else action


def twin_of(state, seat, rng):
    start = max(n for n, action in enumerate(state.history) if isinstance(action, Deal))
    before, twin = ttf.rewind(state, start), state
    hidden = never_seen(state, seat, state.history[start:])
    for _ in range(30 if len(hidden) > 1 else 0):
        pair = rng.sample(hidden, 2)
        try:
            twin = ttf.replay(before, [swapped(action, *pair) for action in twin.history[start:]])
        except ttf.IllegalActionError:
            continue
    return twin


@pytest.mark.slow
@pytest.mark.parametrize(
    "phase",
    [
        phases.NamingTrump,
        phases.Settling,
        phases.Pulling,
        phases.Drawing,
        phases.GivingBack,
        phases.Playing,
    ],
)
@given(data=st.data())
def test_hidden_cards_change_nothing_that_a_seat_is_shown(phase, data):
    state, seat = data.draw(testing.states(phase=phase)), data.draw(st.sampled_from([*Seat, None]))
    twin = twin_of(state, seat, random.Random(data.draw(st.integers(0, 999))))
    # Late in a round there may be nothing left to swap. The next test covers card play.
    assert twin != state or phase is phases.Playing
    assert everything_shown(twin, seat) == everything_shown(state, seat)
    ending = data.draw(st.sampled_from(ENDINGS))
    twin, state = ttf.replay(twin, ending), ttf.replay(state, ending)
    assert everything_shown(twin, seat) == everything_shown(state, seat)


@pytest.mark.slow
def test_in_card_play_most_twins_hold_other_hands_and_still_look_the_same():
    states = [state for state in tour(seeds=[1]) if isinstance(state.phase, phases.Playing)][::13]
    differ = 0
    for number, state in enumerate(states):
        seat = [*Seat, None][number % 4]
        twin = twin_of(state, seat, random.Random(number))
        differ += any(twin.hand_of(other) != state.hand_of(other) for other in Seat)
        assert everything_shown(twin, seat) == everything_shown(state, seat)
    assert differ > 0.75 * len(states) > 25


def same_to(one, other):
    return {
        seat
        for seat in [*Seat, None]
        if everything_shown(one, seat) == everything_shown(other, seat)
    }


def test_the_third_seat_learns_nothing_from_a_pull():
    pulled = do(second_round((3, 4, 3)), "A pull B 0")
    one, other = do(pulled, "draw JS"), do(pulled, "draw QH")
    assert same_to(one, other) == {C, None}
    assert same_to(do(one, "A give QD"), do(other, "A give KH")) == {C, None}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_game_cut_short_in_a_pull_tells_the_third_seat_nothing(ending):
    pulled = do(second_round((3, 4, 3)), "A pull B 0")
    games = (ttf.replay(do(pulled, draw), ending) for draw in ("draw JS", "draw QH"))
    assert same_to(*games) == {C, None}


def test_face_down_cards_are_hidden_from_their_owner_until_trump_is_named():
    other = DEAL.replace("AC KC /", "AC 8C /").removesuffix("8C") + "KC"
    games = [dealt(deal, trump_call=TrumpCall.FIRST_FIVE) for deal in (DEAL, other)]
    assert same_to(*games) == {A, B, C, None}
    assert same_to(*(do(game, "B trump S") for game in games)) == {B, None}


@pytest.mark.parametrize("pretty", [rich.pretty.pretty_repr, hypothesis.vendor.pretty.pretty])
def test_pretty_printers_do_not_open_a_state(pretty):
    one, other = (ttf.advance(ttf.new_game(), seed=seed) for seed in (1, 2))
    assert pretty(one) == pretty(other)
    assert "revision" in pretty(one)


@pytest.mark.parametrize("action", [DEAL, "draw AS"])
def test_a_refused_deal_or_draw_is_never_spelled_out(action):
    for state in (dealt(), do(second_round((3, 4, 3)), "A pull B 0")):
        error = ttf.why_illegal(state, notation.parse_action(action))
        text = f"{error} {error!r} {error.args} {wire.to_json(error)}"
        assert not any(str(card) in text or card.symbol in text for card in DECK)


def test_a_deal_in_the_wrong_place_is_not_quoted():
    record = records.dumps(dealt())
    slips = [
        lambda: ttf.replay(ttf.new_game(), [DEAL]),
        lambda: records.loads(json.dumps(json.loads(record) | {"actions": DEAL})),
        lambda: records.loads(record.replace("deal ", "deal")),
        lambda: records.loads(record.encode() + b"\xff"),
    ]
    for slip in slips:
        with pytest.raises((TypeError, ttf.ParseError)) as caught:
            slip()
        assert not re.search("AS|KS|dealas", f"{caught.value!r} {caught.value.__context__!r}")
