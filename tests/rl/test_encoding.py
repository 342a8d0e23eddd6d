"""`rl.Encoder`, and the layout that the guide gives for it."""

import copy
import hashlib
import importlib
import pickle
import re
import subprocess
import sys
from typing import get_args

import attrs
import numpy as np
import pytest
from lockstep import RULES
from support import FIXTURES, ROOT, A, B, C, dealt, finished, hosted_tour, random_states
from twins import legal_actions, random_game, twins

import threetwofive as ttf
from threetwofive import Seat, arena, bots, notation, phases, rl, wire

ENCODER = rl.Encoder()
[OBSERVATION_SIZE] = ENCODER.observation_shape
PHASES = [
    phases.Dealing,
    phases.Pulling,
    phases.Drawing,
    phases.GivingBack,
    phases.NamingTrump,
    phases.Playing,
    phases.Finished,
]


def cards(row):
    return [str(ttf.DECK[number]) for number in np.flatnonzero(row)]


def parts_for(state, seat):
    return ENCODER.parts(ENCODER.observe(ttf.view_for(state, seat)))


def second_round():
    """B has dealt the deck in order, and A is owed a card by each of the others."""
    state = ttf.resume(ttf.Rules(), [ttf.score_round(A, {A: 4, B: 4, C: 2})])
    return ttf.apply(state, ttf.Deal({A: ttf.DECK[:10], B: ttf.DECK[10:20], C: ttf.DECK[20:]}))


def after(state, *actions):
    return ttf.replay(state, map(notation.parse_action, actions))


@pytest.mark.slow
def test_twins_cover_every_round_and_every_phase_with_secrets():
    assert {state.round_number for _, state, _ in twins()} == {1, 2, 3}
    assert len({type(state.phase) for _, state, _ in twins()}) == 5


@pytest.mark.parametrize(
    ("action", "text"),
    [
        (0, "C play AS"),
        (8, "C play AH"),
        (16, "C play AD"),
        (23, "C play AC"),
        (29, "C play 8C"),
        (30, "C give AS"),
        (59, "C give 8C"),
        (60, "C trump S"),
        (63, "C trump C"),
        (64, "C pull A 0"),
        (65, "C pull B 0"),
    ],
)
def test_actions_have_the_documented_numbers(action, text):
    assert str(ENCODER.to_move(C, action)) == text


@pytest.mark.parametrize("action", [-1, 66])
def test_action_out_of_range_is_refused(action):
    with pytest.raises(ValueError, match="from 0 to 65"):
        ENCODER.to_move(A, action)


def test_legal_actions_are_the_legal_moves_but_for_fan_positions():
    for state in random_game(1):
        moves = {ENCODER.to_move(state.turn, n) for n in legal_actions(state)}
        assert moves == {m for m in ttf.legal_moves(state) if getattr(m, "position", 0) == 0}


def test_only_the_two_players_see_the_cards_of_an_exchange():
    state = after(second_round(), "A pull B 0", "draw QH", "A give 7S", "A pull C 0", "draw 8C")
    a, b, c = (parts_for(state, seat) for seat in Seat)
    assert [cards(row) for row in a["drawn"][:2]] == [["QH"], ["8C"]]
    assert [cards(row) for row in b["drawn"][:2]] == [["QH"], []]
    assert [cards(row) for row in c["drawn"][:2]] == [[], ["8C"]]
    assert [cards(part["given"][0]) for part in (a, b, c)] == [["7S"], ["7S"], []]
    assert b["creditor"][:3].tolist() == [[0, 0, 1], [0, 0, 1], [0, 0, 0]]
    assert b["debtor"][:3].tolist() == [[1, 0, 0], [0, 1, 0], [0, 0, 0]]
    assert np.argwhere(b["debts"]).tolist() == [[2, 1, 0]]


def test_observation_counts_seats_from_the_viewer():
    state = after(second_round(), "A pull B 0", "draw QH", "A give 7S", "A pull C 0", "draw 8C")
    state = after(state, "A give 8S", "C trump H", "C play AC", "A play 8C", "B play 7H")
    part = parts_for(after(state, "B play AD"), C)
    ones = {name: part[name].argmax() for name in ("round", "phase", "dealer", "turn", "trump")}
    assert ones == {"round": 1, "phase": 5, "dealer": 2, "turn": 0, "trump": 1}
    assert cards(part["hand"]) == ["8S", "10D", "9D", "8D", "KC", "QC", "JC", "10C", "9C"]
    assert [cards(row) for row in part["table"]] == [[], [], ["AD"]]
    assert [cards(row) for row in part["played_by"]] == [["AC"], ["8C"], ["7H", "AD"]]
    assert [cards(row) for row in part["played_in"][:3]] == [["7H", "AC", "8C"], ["AD"], []]
    assert cards(part["led"]) == ["AD", "AC"]
    assert part["contracts"].sum(axis=1).tolist() == [5, 3, 2]
    assert part["tricks_won"].sum(axis=1).tolist() == [0, 0, 1]
    assert part["scores"].sum(axis=1).tolist() == [2, 4, 4]


def test_longest_run_of_exchanges_fits():
    state = ttf.resume(ttf.Rules(), [ttf.score_round(A, {A: 10, B: 0, C: 0})])
    state = ttf.advance(state, seed=0)
    assert parts_for(state, A)["debts"].sum() == 8
    while state.debts:
        state = ttf.advance(ttf.apply(state, ttf.legal_moves(state)[0]), seed=0)
    assert parts_for(state, A)["given"].sum(axis=1).tolist() == [1] * 8


def test_vector_and_text_tell_every_view_of_a_game_apart():
    for seat in Seat:
        views = [ttf.view_for(state, seat) for state in random_game(1)]
        assert len({ENCODER.observe(view).tobytes() for view in views}) == len(views)
        assert len({ENCODER.to_text(view) for view in views}) == len(views)


def test_manual_gives_the_layout():
    page = (ROOT / "docs/guides/research.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| ([\d ×]+) \|", page, re.MULTILINE)
    assert rows == [
        (name, str(part.min()), " × ".join(map(str, part.shape)))
        for name, part in ENCODER.parts(np.arange(OBSERVATION_SIZE)).items()
    ]
    assert f"{OBSERVATION_SIZE:,} zeros and ones" in page


def test_version_1_is_that_of_release_1_0_bit_for_bit():
    lines = (FIXTURES / "encoding-v1.txt").read_text(encoding="utf-8").splitlines()
    phases_met = set()
    for action, legal, digests in (line.split("|") for line in lines if line[0] != "#"):
        if action.startswith("start"):
            _, dealer, *won = action.split()
            state = ttf.new_game(dealer=Seat(dealer))
            if won:
                tricks = dict(zip(Seat, map(int, won), strict=True))
                state = ttf.resume(ttf.Rules(), [ttf.score_round(Seat(dealer), tricks)])
        else:
            state = after(state, action)
        phases_met.add(type(state.phase))
        for seat, digest in zip(Seat, digests.split(), strict=True):
            view = ttf.view_for(state, seat)
            seen = ENCODER.observe(view).tobytes() + ENCODER.to_text(view).encode()
            assert hashlib.sha256(seen).hexdigest().startswith(digest), (action, seat)
            allowed = [*map(int, legal.split())] if view.is_my_turn else []
            assert ENCODER.action_mask(view).nonzero()[0].tolist() == allowed
    assert phases_met == set(PHASES)
    assert ENCODER.version == 1


def test_arrays_are_new_writable_and_of_the_promised_types():
    state = dealt()
    view = ttf.view_for(state, B)
    for make, dtype, shape in [
        (lambda: ENCODER.observe(view), np.int8, ENCODER.observation_shape),
        (lambda: ENCODER.action_mask(view), np.bool_, (ENCODER.num_actions,)),
        (lambda: ENCODER.hidden(state, B), np.int8, (60,)),
    ]:
        array = make()
        assert (array.dtype, array.shape) == (dtype, shape)
        array[:] = 0
        assert make().any()


@pytest.mark.slow
def test_unseen_cards_change_only_what_the_critic_sees():
    for seat, *states in twins():
        one, other = (ttf.view_for(state, seat) for state in states)
        assert np.array_equal(ENCODER.observe(one), ENCODER.observe(other))
        assert np.array_equal(ENCODER.action_mask(one), ENCODER.action_mask(other))
        assert not np.array_equal(*(ENCODER.hidden(state, seat) for state in states))


def test_hidden_hands_run_from_the_seats_left():
    left, right = ENCODER.hidden(second_round(), B).reshape(2, 30)
    assert (left.nonzero()[0].tolist(), right.nonzero()[0].tolist()) == (
        [*range(20, 30)],
        [*range(10)],
    )
    assert not ENCODER.hidden(ttf.new_game(), A).any()


def test_thirty_rounds_of_sweeps_fit():
    rules = ttf.Rules(rounds=30)
    sheet = [ttf.score_round([*Seat][n % 3], {A: 10, B: 0, C: 0}) for n in range(30)]
    encoder = rl.Encoder(rules)
    part = encoder.parts(encoder.observe(ttf.view_for(ttf.resume(rules, sheet), B)))
    assert part["round"].nonzero()[0].tolist() == [29]
    assert part["scores"].sum(axis=1).tolist() == [0, 0, 300]
    assert not part["debts"].any()
    assert encoder.observation_shape == (2105,)


@pytest.mark.parametrize("rules", RULES[1:])
def test_house_rules_are_encoded_in_every_phase(rules):
    encoder = rl.Encoder(rules)
    for state in random_states(ttf.new_game(rules), 0):
        view = ttf.view_for(state, C)
        part = encoder.parts(encoder.observe(view))
        assert part["round"].argmax() + 1 == state.round_number
        for name in "contracts", "tricks_won", "scores":
            assert part[name].sum(axis=1).tolist() == [getattr(view, name)[s] for s in (C, A, B)]
        assert part["debts"].sum() == sum(debt.count for debt in view.debts)


@pytest.mark.parametrize(
    "rule",
    [
        {"rounds": 31},
        {"target": 20},
        {"scoring": ttf.Scoring.OVER_CONTRACT},
        {"trump_call": ttf.TrumpCall.FIRST_FIVE},
        {"pulling": ttf.PullRule.OPTIONAL},
        {"pulling": ttf.PullRule.DEBTOR_CHOOSES},
        {"pull_order": ttf.PullOrder.LARGEST_FIRST},
    ],
)
@pytest.mark.parametrize("make", [rl.Encoder, lambda rules: rl.VectorEnv(1, rules=rules)])
def test_another_house_rule_is_refused_by_name(make, rule):
    [(name, value)] = rule.items()
    with pytest.raises(ValueError, match=re.escape(f"{name}={value!r}")):
        make(ttf.Rules(**rule))


def test_a_game_with_other_rules_is_refused():
    state = ttf.new_game(ttf.Rules(sevens=ttf.Sevens.SPADE_HIGH))
    view = ttf.view_for(state, A)
    for call, *arguments in (
        (ENCODER.observe, view),
        (ENCODER.action_mask, view),
        (ENCODER.hidden, state, A),
    ):
        with pytest.raises(ValueError, match=r"has sevens=Sevens.SPADE_HIGH, but .*Sevens.LOW"):
            call(*arguments)


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: rl.Encoder("standard"), TypeError, "rules must be a Rules"),
        (lambda: ENCODER.observe(dealt()), TypeError, "view must be a View"),
        (lambda: ENCODER.action_mask(dealt()), TypeError, "view must be a View"),
        (lambda: ENCODER.to_text(dealt()), TypeError, "view must be a View"),
        (lambda: ENCODER.observe(ttf.view_for(dealt(), None)), ValueError, "spectator"),
        (lambda: ENCODER.hidden(ttf.view_for(dealt(), A), A), TypeError, "must be a State"),
        (lambda: ENCODER.hidden(dealt(), 0), TypeError, "seat must be a Seat"),
        (lambda: ENCODER.to_move(0, 1), TypeError, "seat must be a Seat"),
        (lambda: ENCODER.to_move(A, 1.0), TypeError, "action must be an integer"),
        (lambda: ENCODER.to_move(A, True), TypeError, "action must be an integer"),
        (lambda: ENCODER.to_action(ttf.Draw(ttf.DECK[0])), TypeError, "must be a Move"),
        (lambda: ENCODER.to_action(ttf.Resign(A)), TypeError, "must be a Move"),
        (lambda: ENCODER.to_action(ttf.Waive(A)), ValueError, "A waive"),
        (lambda: ENCODER.to_action(ttf.Pull(A, A)), ValueError, "A pull A"),
        (lambda: ENCODER.parts(np.zeros((1268, 2))), ValueError, r"1268, not \(1268, 2\)"),
        (lambda: ENCODER.parts([0] * 1268), TypeError, "must be an array"),
        (lambda: ENCODER.bot(None), TypeError, "policy must be callable"),
    ],
)
def test_bad_input_names_its_cause(call, error, text):
    with pytest.raises(error, match=text):
        call()


@pytest.mark.parametrize(
    "change",
    [
        {"scores": {"A": 99, "B": 4, "C": 2}},
        {"scores": {"A": -1, "B": 4, "C": 2}},
        {"contracts": {"A": 9, "B": 2, "C": 5}},
        {"tricks_won": {"A": 11, "B": 0, "C": 0}},
        {"debts": [{"creditor": "A", "debtor": "B", "count": 9}]},
        {"exchanges": [{"creditor": "B", "debtor": "C", "drawn": None, "given": None}] * 9},
        {"round_number": 900},
        {"hand": ["AS"]},
    ],
)
@pytest.mark.parametrize("encode", [ENCODER.observe, ENCODER.action_mask, ENCODER.to_text])
def test_a_view_that_no_game_could_produce_is_refused(encode, change):
    view = ttf.view_for(second_round(), A)
    assert np.array_equal(encode(wire.view_from_json(wire.to_json(view))), encode(view))
    impossible = wire.view_from_json(wire.to_json(view) | change)
    with pytest.raises(ValueError, match="no game"):
        encode(impossible)


@pytest.mark.parametrize(
    "clone", [attrs.evolve, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_an_encoder_and_its_bot_survive_copying(clone):
    encoder = rl.Encoder(RULES[2])
    assert {clone(encoder), encoder} == {encoder}
    assert clone(encoder.bot(first_legal)) == encoder.bot(first_legal)


def test_games_with_host_actions_are_encoded_like_any_other():
    encodable = [s for s in hosted_tour() if attrs.evolve(s.rules, rounds=3) == ttf.Rules()]
    assert {type(s.history[-1]) for s in encodable} >= {*get_args(ttf.HostAction)}
    for state in encodable:
        encoder, view = rl.Encoder(state.rules), ttf.view_for(state, A)
        part = encoder.parts(encoder.observe(view))
        assert part["round"].nonzero()[0].tolist() == [view.round_number - 1]
        assert PHASES[part["phase"].argmax()] is type(view.phase)
        assert cards(part["hand"]) == [*map(str, view.hand)]
        for name in "contracts", "tricks_won", "scores":
            assert part[name].sum(axis=1).tolist() == [*getattr(view, name).values()]
        assert encoder.action_mask(view).any() == view.is_my_turn
        if isinstance(state.history[-1], ttf.HostAction):
            assert encoder.to_text(wire.view_from_json(wire.to_json(view))) == encoder.to_text(view)


def test_an_extended_game_needs_an_encoder_of_its_new_length():
    view = ttf.view_for(ttf.apply(finished(), ttf.Extend()), A)
    with pytest.raises(ValueError, match="has rounds=4, but this encoder was made for rounds=3"):
        ENCODER.observe(view)


def test_every_action_is_one_move_and_back():
    for seat in Seat:
        moves = [ENCODER.to_move(seat, action) for action in np.arange(66)]
        assert [*map(ENCODER.to_action, moves)] == [*range(66)]


def test_parts_of_a_batch_share_its_memory():
    batch = np.zeros((4, 5, 1268), np.float32)
    ENCODER.parts(batch)["table"][3, 2, 1, 7] = 1
    assert np.argwhere(batch).tolist() == [[3, 2, 50 + 30 + 7]]


def first_legal(observation, mask):
    assert observation.shape == (1268,)
    return mask.argmax()


def test_bot_plays_its_policy_and_pickles():
    bot = pickle.loads(pickle.dumps(ENCODER.bot(first_legal)))
    first = dict.fromkeys(Seat, lambda view: ttf.legal_moves(view)[0])
    assert arena.play(dict.fromkeys(Seat, bot), seed=3) == arena.play(first, seed=3)
    assert {bot.encoder} == {ENCODER}


def test_bot_refuses_a_view_with_no_move_and_a_policys_illegal_action():
    with pytest.raises(ValueError, match="no move to make"):
        ENCODER.bot(first_legal)(ttf.view_for(finished(), A))
    with pytest.raises(ttf.IllegalActionError):
        ENCODER.bot(lambda *_: 0)(ttf.view_for(dealt(), B))
    with pytest.raises(arena.BotError, match="action must be an integer"):
        arena.compare(ENCODER.bot(lambda *_: 60.0), bots.RandomBot(seed=0), games=1)


def test_import_without_numpy_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    monkeypatch.delitem(sys.modules, "threetwofive.rl")
    with pytest.raises(ImportError, match=r"needs NumPy: .* \[rl\] extra"):
        importlib.import_module("threetwofive.rl")


def test_only_the_pettingzoo_environment_needs_pettingzoo(monkeypatch):
    code = "import sys, threetwofive.rl; print({'gymnasium', 'pettingzoo'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "threetwofive.rl.pettingzoo", raising=False)
    with pytest.raises(ImportError, match=r"needs PettingZoo: .* \[pettingzoo\] extra"):
        importlib.import_module("threetwofive.rl.pettingzoo")


def test_a_spectators_text_shows_no_card_of_a_hand_or_an_exchange():
    state = after(second_round(), "A pull B 0", "draw QH", "A give 7S")
    lines = ENCODER.to_text(ttf.view_for(state, None)).splitlines()
    assert lines[-2:] == ["C owes A 1", "A pulls ? from B, gives ?"]
