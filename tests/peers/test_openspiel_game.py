import pickle
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import openspiel_game
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import generate_playthrough, mcts
from openspiel_game import SEATS, Observer, Recall, ThreeTwoFiveState
from twins import twins

import threetwofive as ttf
from threetwofive import phases

GAME = pyspiel.load_game("python_threetwofive")
WAYS_TO_LOOK = ["observation_tensor", "observation_string", "information_state_string"]


def walk(seed):
    """Yields a copy of each state in a game of random actions."""
    rng, state = Random(seed), GAME.new_initial_state()
    while not state.is_terminal():
        yield state
        state = state.child(rng.choice(state.legal_actions()))
    yield state


def with_sorted_deals(table):
    """Returns the same game, with its hands dealt in the order that the adapter deals them."""
    return ttf.replay(
        ttf.new_game(),
        [
            ttf.Deal({seat: sorted(hand) for seat, hand in action.hands.items()})
            if isinstance(action, ttf.Deal)
            else action
            for action in table.history
        ],
    )


def leaks(way):
    # A game keeps its observers' methods, so only a new one would use a patched method.
    game = pyspiel.load_game("python_threetwofive")

    def seen(table, seat):
        return getattr(ThreeTwoFiveState(game, with_sorted_deals(table)), way)(SEATS.index(seat))

    return [seat for seat, table, twin in twins() if seen(table, seat) != seen(twin, seat)]


def wrongly_paid():
    wrong = []
    for seed in range(10):
        states = list(walk(seed))
        rewards = [state.rewards() for state in states if not state.is_chance_node()]
        totals = [sum(column) for column in zip(*rewards, strict=True)]
        scores = [states[-1].table.scores[seat] for seat in SEATS]
        if not totals == states[-1].returns() == scores:
            wrong.append(seed)
    return wrong


@pytest.mark.parametrize("params", ["", "(rounds=1)", "(rounds=4)"])
def test_passes_random_sim_test(params):
    visited = []
    pyspiel.random_sim_test(
        pyspiel.load_game(f"python_threetwofive{params}"),
        num_sims=5,
        serialize=True,
        verbose=False,
        state_checker_fn=lambda state: visited.append(state.is_terminal()),
    )
    assert sum(visited) == 5


@pytest.mark.parametrize("way", WAYS_TO_LOOK)
def test_unseen_cards_do_not_change_what_a_player_sees(way):
    assert leaks(way) == []


@pytest.mark.parametrize("way", WAYS_TO_LOOK)
def test_leak_of_one_bit_is_caught(way, monkeypatch):
    def peek(state, player):
        return ttf.DECK[0] in state.table.hand_of(SEATS[player].next)

    monkeypatch.setattr(Observer, "set_from", lambda self, *at: self.tensor.fill(peek(*at)))
    for kind in Observer, Recall:
        monkeypatch.setattr(kind, "string_from", lambda _, *at: str(peek(*at)))
    assert leaks(way)


def test_deal_under_way_shows_nothing_and_its_order_is_forgotten():
    def seen(state):
        return [getattr(state, way)(player) for way in WAYS_TO_LOOK for player in range(3)]

    one, other = GAME.new_initial_state(), GAME.new_initial_state()
    for card in range(30):
        assert seen(one) == seen(GAME.new_initial_state())
        one.apply_action(card)
        other.apply_action((card + 3) % 30)
    assert seen(one) == seen(other) != seen(GAME.new_initial_state())


def test_rewards_add_up_to_the_scores():
    assert wrongly_paid() == []


def test_rewards_for_the_wrong_seat_are_caught(monkeypatch):
    returns = ThreeTwoFiveState.returns
    monkeypatch.setattr(ThreeTwoFiveState, "returns", lambda state: returns(state)[::-1])
    assert wrongly_paid()


def test_chance_deals_any_card_left_and_draws_any_card_of_the_debtor():
    kinds = set()
    for state in filter(pyspiel.State.is_chance_node, walk(0)):
        phase = state.table.phase
        kinds.add(type(phase))
        if isinstance(phase, phases.Drawing):
            cards = state.table.hand_of(phase.debtor)
        else:
            cards = sorted(set(ttf.DECK) - {ttf.DECK[n] for n in state.dealt})
        assert state.chance_outcomes() == [(ttf.DECK.index(c), 1 / len(cards)) for c in cards]
    assert kinds == {phases.Dealing, phases.Drawing}


def test_only_a_chance_node_has_chance_outcomes():
    states = list(walk(0))
    assert [bool(s.chance_outcomes()) for s in states] == [s.is_chance_node() for s in states]


@pytest.mark.parametrize("card", [-2, 5, 30])
def test_impossible_card_is_not_dealt(card):
    state = GAME.new_initial_state().child(5)
    with pytest.raises(ValueError, match="not a chance outcome"):
        state.apply_action(card)
    assert state.history() == [5]


def test_information_state_forgets_nothing():
    for player in range(3):
        known = ""
        for state in walk(0):
            before, known = known, state.information_state_string(player)
            assert known.startswith(before)
            if state.current_player() == player:
                children = [state.child(action) for action in state.legal_actions()]
                # A pull is told once its card is drawn.
                told = [
                    c.child(c.legal_actions()[0]) if c.is_chance_node() else c for c in children
                ]
                assert len({c.information_state_string(player) for c in told}) == len(children)


def test_resampled_game_looks_the_same_and_replays_from_its_history():
    rng, changed = Random(0), 0
    for state in walk(0):
        player = rng.randrange(3)
        guess = state.resample_from_infostate(player, rng.random)
        for way in WAYS_TO_LOOK:
            assert getattr(guess, way)(player) == getattr(state, way)(player)
        replayed = GAME.new_initial_state()
        for action in guess.history():
            replayed.apply_action(action)
        assert replayed.table == guess.table
        changed += guess.table != state.table
    assert changed > 50


def test_resampling_does_not_depend_on_unseen_cards():
    for seat, *tables in twins()[::5]:
        one, other = (
            ThreeTwoFiveState(GAME, table).resample_from_infostate(
                SEATS.index(seat), Random(0).random
            )
            for table in tables
        )
        assert one.history() == other.history()


@pytest.mark.parametrize("hands", ["NONE", "ALL_PLAYERS"])
def test_observer_of_other_than_one_hand_is_none(hands):
    kind = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=getattr(pyspiel.PrivateInfoType, hands)
    )
    assert observation.make_observation(GAME, kind) is None


def test_observer_takes_no_parameters():
    with pytest.raises(ValueError, match="no parameters"):
        observation.make_observation(GAME, params={"hands": 3})


def test_generates_a_playthrough():
    text = generate_playthrough.playthrough("python_threetwofive(rounds=2)", None, seed=0)
    assert "UtilitySum() = 20.0" in text
    assert "IsTerminal() = True" in text


@pytest.mark.parametrize("rounds", [1, 30])
def test_rounds_set_the_length_the_utility_and_the_tensor(rounds):
    game = pickle.loads(pickle.dumps(pyspiel.load_game("python_threetwofive", {"rounds": rounds})))
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        moves += not state.is_chance_node()
        state.apply_action(state.legal_actions()[0])
    assert len(state.table.results) == rounds
    assert sum(state.returns()) == game.utility_sum() == game.max_utility() == 10 * rounds
    assert 31 * rounds <= moves <= game.max_game_length()
    assert len(state.observation_tensor(0)) == game.observation_tensor_size() == 1175 + 31 * rounds


@pytest.mark.parametrize("rounds", [0, 31])
def test_rounds_out_of_range_are_refused(rounds):
    with pytest.raises(ValueError, match="rounds"):
        pyspiel.load_game("python_threetwofive", {"rounds": rounds})


def test_resampling_during_a_deal_keeps_the_players_cards_and_guesses_the_others():
    dealing = [state for state in walk(0) if state.dealt]
    assert {state.table.round_number for state in dealing} == {1, 2, 3}
    for state in dealing:
        player = len(state.dealt) // 2 % 3
        guess = state.resample_from_infostate(player, Random(0).random)
        assert len(guess.history()) == len(state.history())
        assert guess.dealt[player::3] == state.dealt[player::3]

    def guessed(cards, seed):
        state = GAME.new_initial_state()
        for card in cards:
            state.apply_action(card)
        return state.resample_from_infostate(0, Random(seed).random).dealt

    assert guessed([0, 1, 2, 3, 4], 0) == guessed([0, 9, 8, 3, 7], 0)
    assert {guessed([0, 1], seed)[1] for seed in range(300)} == set(range(1, 30))


def test_the_python_mcts_bot_plays():
    game, rng = pyspiel.load_game("python_threetwofive(rounds=1)"), np.random.RandomState(0)
    state = game.new_initial_state()
    for card in range(30):
        state.apply_action(card)
    bot = mcts.MCTSBot(game, 2.0, 5, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    assert bot.step(state) in range(60, 64)


def test_plays_in_the_environment_for_learning_agents():
    env = rl_environment.Environment(GAME)
    env.seed(0)
    step = env.reset()
    while not step.last():
        assert len(step.observations["info_state"][0]) == 1268
        step = env.step([step.observations["legal_actions"][step.current_player()][0]])
    assert step.rewards == [env.get_state.table.scores[seat] for seat in SEATS]


def run(script, *flags):
    return subprocess.check_output([sys.executable, "-X", "utf8", script, *flags], encoding="utf-8")


def test_runs_as_a_script_whatever_its_streams_can_hold(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert run(openspiel_game.__file__).splitlines()[-1].startswith("Returns:")


def test_benchmark_prints_both_times_and_an_interval():
    output = run(Path(__file__).parents[1] / "benchmarks/ismcts.py", "--samples=1", "--seconds=0")
    assert output.count("ms of CPU a move") == 2
    assert re.search(r"\d ± \d", output)
