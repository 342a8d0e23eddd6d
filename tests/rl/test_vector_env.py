import copy
import pickle
import tracemalloc
from collections import Counter

import attrs
import numpy as np
import pytest
from lockstep import RULES, SEATS, play_in_lockstep, random_actions

import threetwofive as ttf
from threetwofive import phases, records, rl


def run(env, step, count, seed=0):
    """Yields the steps that follow random actions."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        yield (step := env.step(random_actions(step, rng)))


def contents(step):
    return [array.tobytes() for array in attrs.astuple(step)]


def assert_uniform(counts):
    """Pearson's test, at about five standard deviations."""
    counts = np.ravel(counts)
    statistic, freedom = ((counts - counts.mean()) ** 2 / counts.mean()).sum(), counts.size - 1
    assert counts.mean() > 10
    assert statistic < freedom + 5 * (2 * freedom) ** 0.5


def rigged(monkeypatch, rig):
    """Has `rig` change every deal."""

    class Rigged(np.random.Generator):
        def permuted(self, decks, axis):
            return rig(super().permuted(decks, axis=axis))

    monkeypatch.setattr(np.random, "default_rng", lambda seed: Rigged(np.random.PCG64(seed)))


@pytest.mark.parametrize(
    ("rules", "reward"), [*zip(RULES, ["round", "trick", "win"] * 2, strict=True)]
)
def test_every_step_is_the_engines(rules, reward):
    games = play_in_lockstep(rules, num_envs=4, games=6, reward=reward)
    pulls = [action for game in games for action in game.history if isinstance(action, ttf.Pull)]
    assert bool(pulls) == (rules.rounds > 1 and rules.pulling is not ttf.PullRule.NONE)


def test_a_single_game_is_the_engines():
    assert len(play_in_lockstep(ttf.Rules(), num_envs=1, games=2)) == 2


@pytest.mark.parametrize("rounds", [17, 18, 30])
def test_a_long_game_is_observed_as_the_encoder_does(rounds):
    env = rl.VectorEnv(10, rules=ttf.Rules(rounds=rounds))
    *_, step = run(env, env.reset(seed=0), 33)
    views = [ttf.view_for(state, state.turn) for state in map(env.state, range(10))]
    assert np.array_equal(step.observation, [*map(env.encoder.observe, views)])


def test_seats_that_tie_share_the_win():
    games = play_in_lockstep(ttf.Rules(rounds=1), num_envs=40, games=40, reward="win")
    assert {len(game.winners) for game in games} == {1, 2}


def test_the_longest_rounds_fit(monkeypatch):
    # C holds every spade and two top hearts, and sweeps unless a pull has spoiled the hand.
    rigged(monkeypatch, lambda decks: np.roll(np.sort(decks), 20, axis=1))
    env = rl.VectorEnv(60)
    step, most = env.reset(seed=0), 0
    while not step.terminated.any():
        given = env.encoder.parts(step.observation)["given"].sum(axis=(1, 2))
        most, index = max(most, given.max()), given.argmax()
        if given[index] == 8:
            state = env.state(index)
            view = ttf.view_for(state, state.turn)
            assert np.array_equal(step.observation[index], env.encoder.observe(view))
        step = env.step(step.action_mask.argmax(axis=1))
    assert most == 8


def test_steps_have_the_promised_arrays():
    env = rl.VectorEnv(np.int32(5), rules=ttf.Rules(rounds=2))
    first = env.reset()
    for step in first, *run(env, first, 1):
        assert [(array.dtype, array.shape) for array in (*attrs.astuple(step), env.hidden())] == [
            (np.int8, (5, 1237)),
            (np.bool_, (5, 66)),
            (np.int32, (5,)),
            (np.float32, (5, 3)),
            (np.bool_, (5,)),
            (np.int8, (5, 60)),
        ]
        assert step.observation.flags.c_contiguous
    assert (env.num_envs, env.encoder) == (5, rl.Encoder(ttf.Rules(rounds=2)))
    assert repr(env).startswith("VectorEnv(5, rules=Rules(rounds=2,")


def test_later_steps_leave_a_step_alone():
    env = rl.VectorEnv(6)
    kept = [(step, contents(step)) for step in run(env, env.reset(seed=0), 130)]
    assert all(contents(step) == before for step, before in kept)


def test_writing_on_a_step_or_on_the_actions_changes_no_game():
    env, rng = rl.VectorEnv(6), np.random.default_rng(0)
    expected = [*map(contents, run(env, env.reset(seed=0), 130))]
    step = env.reset(seed=0)
    for wanted in expected:
        actions = random_actions(step, rng)
        for array in *attrs.astuple(step), env.hidden():
            array[:] = 0
        step = env.step(actions)
        actions[:] = 0
        assert contents(step) == wanted


def test_a_seed_repeats_a_run_and_no_seed_does_not():
    env = rl.VectorEnv(4)

    def steps(seed):
        return [*map(contents, run(env, env.reset(seed=seed), 130))]

    assert steps(3) == steps(np.uint8(3)) != steps(3 + 2**255)
    assert contents(rl.VectorEnv(4).reset()) != contents(rl.VectorEnv(4).reset())


def test_a_reset_without_a_seed_carries_on_from_the_last_seed():
    def resets(env):
        return [tuple(contents(env.reset(seed=seed))) for seed in (5, None, None)]

    env = rl.VectorEnv(4)
    assert resets(env) == resets(env) == resets(rl.VectorEnv(4))
    assert len(set(resets(env))) == 3


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_checkpoint_carries_on_as_the_original_does(clone):
    env = rl.VectorEnv(8, reward="trick")
    *_, step = run(env, env.reset(), 34)
    saved = clone(env), clone(attrs.evolve(step))
    assert contents(saved[1]) == contents(step)
    assert saved[0].state(7) == env.state(7)
    assert [*map(contents, run(env, step, 130))] == [*map(contents, run(*saved, 130))]
    assert contents(env.reset()) == contents(saved[0].reset())


@pytest.mark.slow
def test_deals_and_first_dealers_are_uniform():
    env = rl.VectorEnv(6000, rules=ttf.Rules(rounds=1))
    first = env.reset(seed=0)
    at_first = env.hidden()
    *_, second = run(env, first, 31)
    assert second.terminated.all()
    for step, hidden in (first, at_first), (second, env.hidden()):
        hands = np.hstack([env.encoder.parts(step.observation)["hand"], hidden]).astype(float)
        assert len(np.unique(hands, axis=0)) == 6000
        assert_uniform(np.bincount(step.player))
        assert_uniform([hands[step.player == player].mean(axis=0) * 2000 for player in range(3)])
        together = hands[:, :30].T @ hands[:, :30]
        assert_uniform(together[np.triu_indices(30, 1)])


def test_a_pull_finds_each_card_of_the_fan_as_often():
    env = rl.VectorEnv(2000)
    *_, step = run(env, env.reset(seed=0), 31)
    actions, fans = random_actions(step, np.random.default_rng(0)), env.hidden().reshape(-1, 2, 30)
    drawn = env.encoder.parts(env.step(actions).observation)["drawn"][:, 0].argmax(axis=1)
    places = Counter(
        fans[game, actions[game] - 64].nonzero()[0].tolist().index(drawn[game])
        for game in (actions >= 64).nonzero()[0]
    )
    assert_uniform([places[place] for place in range(10)])


def test_a_small_bias_is_caught():
    with pytest.raises(AssertionError):
        assert_uniform([200] * 9 + [100])


def test_cards_that_a_seat_never_saw_do_not_change_what_it_observes(monkeypatch):
    def swap(decks):
        decks[:, [10, 20]] = decks[:, [20, 10]]
        return decks

    one, other = rl.VectorEnv(300), rl.VectorEnv(300)
    steps, rng = [one.reset(seed=0)], np.random.default_rng(0)
    # B and C get one card of each other's. A can tell only once they play differently.
    rigged(monkeypatch, swap)
    steps.append(other.reset(seed=0))
    alike, compared = np.ones(300, bool), 0
    for _ in range(31):
        mine = alike & (steps[0].player == 0)
        assert np.array_equal(*(step.observation[mine] for step in steps))
        assert np.array_equal(*(step.action_mask[mine] for step in steps))
        compared += (one.hidden() != other.hidden()).any(axis=1)[mine].sum()
        liking = 1 + rng.random((300, 66))
        actions = [(step.action_mask * liking).argmax(axis=1) for step in steps]
        alike &= actions[0] == actions[1]
        steps = [one.step(actions[0]), other.step(actions[1])]
    assert compared > 500


def test_state_is_the_whole_game_so_far_and_can_be_saved():
    env = rl.VectorEnv(3)
    *_, step = run(env, env.reset(seed=0), 80)
    state = env.state(np.int64(2))
    assert (state.round_number, state.turn) == (3, SEATS[step.player[2]])
    assert sum(isinstance(action, ttf.Move) for action in state.history) == 80
    assert isinstance(ttf.rewind(state, 0).phase, phases.Dealing)
    assert records.loads(records.dumps(state)) == state


@pytest.mark.parametrize(
    ("actions", "error", "text"),
    [
        ([60.0, 60.0, 60.0], TypeError, "integers, not of dtype float64"),
        ([True, True, True], TypeError, "integers, not of dtype bool"),
        (["60", "60", "60"], TypeError, "must be integers"),
        (None, TypeError, "must be integers"),
        (60, ValueError, r"shape \(3,\), .* not \(\)"),
        ([], ValueError, r"not \(0,\)"),
        ([60, 60], ValueError, r"not \(2,\)"),
        ([[60], [60], [60]], ValueError, r"not \(3, 1\)"),
        ([60, -6, 60], ValueError, r"actions\[1\] is -6, but an action is from 0 to 65"),
        ([[60], 60, 60], ValueError, "must be flat"),
        ([60, 2**70, 60], ValueError, r"actions\[1\] is 1180"),
        ([60, 60, 66], ValueError, r"actions\[2\] is 66"),
        (np.array([60, 2**64 - 6, 60], np.uint64), ValueError, r"actions\[1\] is 1844"),
        ([60, 60, 0], ValueError, r"actions\[2\] is 0, which is illegal. \w cannot play"),
    ],
)
def test_bad_actions_name_their_cause_and_move_no_game(actions, error, text):
    env = rl.VectorEnv(3)
    step = env.reset(seed=0)
    untouched = copy.deepcopy(env)
    with pytest.raises(error, match=text):
        env.step(actions)
    assert [*map(contents, run(env, step, 40))] == [*map(contents, run(untouched, step, 40))]


def test_every_action_that_the_mask_rules_out_is_refused():
    env = rl.VectorEnv(1, rules=ttf.Rules(rounds=2))
    for number, step in enumerate(run(env, env.reset(seed=0), 38)):
        for action in (~step.action_mask[0]).nonzero()[0] if number in {1, 30, 31} else ():
            with pytest.raises(ValueError, match=r"actions\[0\] .* illegal\. \w cannot"):
                env.step([action])


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int32, np.uint64])
def test_actions_may_be_of_any_integer_type(dtype):
    env = rl.VectorEnv(300)
    step = env.reset(seed=0)
    for _ in range(40):
        step = env.step(step.action_mask.argmax(axis=1).astype(dtype))
    assert np.array_equal(
        step.action_mask[299].nonzero()[0],
        sorted({*map(env.encoder.to_action, ttf.legal_moves(env.state(299)))}),
    )


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda _: rl.VectorEnv(0), ValueError, "num_envs must be at least 1"),
        (lambda _: rl.VectorEnv(2.0), TypeError, "num_envs must be an integer"),
        (lambda _: rl.VectorEnv(2, reward="points"), ValueError, '"round", "trick" or "win"'),
        (lambda _: rl.VectorEnv(2, reward=None), TypeError, "reward must be a str"),
        (lambda _: rl.VectorEnv(2).step([60, 60]), RuntimeError, "call reset"),
        (lambda _: rl.VectorEnv(2).hidden(), RuntimeError, "call reset"),
        (lambda _: rl.VectorEnv(2).state(0), RuntimeError, "call reset"),
        (lambda env: env.reset(seed=0.25), TypeError, "seed must be an integer"),
        (lambda env: env.reset(seed=-1), ValueError, "seed must be from 0"),
        (lambda env: env.state(2), ValueError, "index must be at most 1"),
        (lambda env: env.state(-1), ValueError, "index must be at least 0"),
        (lambda env: env.state(1.0), TypeError, "index must be an integer"),
    ],
)
def test_bad_arguments_name_their_cause_and_lose_no_game(call, error, text):
    env = rl.VectorEnv(2)
    env.reset()
    before = env.state(1)
    with pytest.raises(error, match=text):
        call(env)
    assert env.state(1) == before


@pytest.mark.parametrize("rounds", [3, 30])
def test_a_game_and_its_step_keep_under_8_kb(rounds):
    env = rl.VectorEnv(1000, rules=ttf.Rules(rounds=rounds))
    env.reset()  # The tables that all environments share are made once.
    tracemalloc.start()
    try:
        step = env.reset(seed=0)
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert step.observation.nbytes < held < 8000 * 1000
