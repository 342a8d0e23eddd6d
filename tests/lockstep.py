"""Plays a `VectorEnv` beside the engine, which is told only of the deals and the draws."""

import numpy as np

import threetwofive as ttf
from threetwofive import rl

SEATS = tuple(ttf.Seat)

# Between them, these use every house rule that `rl` takes.
RULES = [
    ttf.Rules(),
    ttf.Rules(rounds=1, sevens=ttf.Sevens.SPADE_HIGH),
    ttf.Rules(rounds=2, give_back=ttf.GiveBackRule.ANY, sevens=ttf.Sevens.HEART_HIGH),
    ttf.Rules(rounds=4, give_back=ttf.GiveBackRule.KEEP_ONE),
    ttf.Rules(give_back=ttf.GiveBackRule.ANY_BUT_DRAWN, contracts=ttf.ContractRule.DEALER_THREE),
    ttf.Rules(rounds=2, pulling=ttf.PullRule.NONE),
]


def random_actions(step, rng):
    return (step.action_mask * (1 + rng.random(step.action_mask.shape))).argmax(axis=1)


def paid(before, after, reward):
    """Returns what the engine says that one move earns each seat."""
    if reward == "round":
        return [after.scores[seat] - before.scores[seat] for seat in SEATS]
    if reward == "trick":
        ends_trick = len(before.current_trick) == 2
        return [ends_trick and after.last_trick.winner is seat for seat in SEATS]
    return [(seat in after.winners) / (len(after.winners) or 1) for seat in SEATS]


def with_chance(state, step, hidden, index, encoder):
    """Applies the deal or the draw that explains the hands of one game."""
    mine = encoder.parts(step.observation[index])["hand"]
    hands = {
        SEATS[(step.player[index] + place) % 3]: [ttf.DECK[n] for n in row.nonzero()[0]]
        for place, row in enumerate([mine, *hidden[index].reshape(2, 30)])
    }
    if isinstance(state.phase, ttf.phases.Dealing):
        return ttf.apply(state, ttf.Deal(hands))
    [card] = set(hands[state.phase.creditor]) - set(state.hand_of(state.phase.creditor))
    return ttf.apply(state, ttf.Draw(card))


def play_in_lockstep(rules, *, num_envs, games, reward="round", seed=0):
    """Checks every array of every step, and returns the finished games."""
    env, encoder = rl.VectorEnv(num_envs, rules=rules, reward=reward), rl.Encoder(rules)
    step, rng = env.reset(seed=seed), np.random.default_rng(seed)
    states, finished, totals = [None] * num_envs, [], np.zeros((num_envs, 3))
    while len(finished) < games:
        hidden = env.hidden()
        for index, state in enumerate(states):
            state = state or ttf.new_game(rules, dealer=env.state(index).dealer)
            states[index] = (
                state if state.turn else with_chance(state, step, hidden, index, encoder)
            )
        views = [ttf.view_for(state, state.turn) for state in states]
        assert step.player.tolist() == [SEATS.index(view.seat) for view in views]
        assert np.array_equal(step.observation, [encoder.observe(view) for view in views])
        assert np.array_equal(step.action_mask, [encoder.action_mask(view) for view in views])
        assert np.array_equal(hidden, [encoder.hidden(state, state.turn) for state in states])
        spot = rng.integers(num_envs)
        assert ttf.view_for(env.state(spot), states[spot].turn) == views[spot]

        actions, before = random_actions(step, rng), states
        step = env.step(actions)
        states = [
            ttf.apply(state, encoder.to_move(state.turn, action))
            for state, action in zip(before, actions, strict=True)
        ]
        expected = [paid(*pair, reward) for pair in zip(before, states, strict=True)]
        assert np.array_equal(step.rewards, np.array(expected, np.float32))
        assert step.terminated.tolist() == [state.is_over for state in states]
        totals += step.rewards
        for index in step.terminated.nonzero()[0]:
            finished.append(states[index])
            if reward != "win":
                assert totals[index].tolist() == [*states[index].scores.values()]
            states[index], totals[index] = None, 0
    return finished
