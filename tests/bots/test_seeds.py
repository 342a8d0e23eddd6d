"""A seed gives hands away, so none is guessable by default, and none is shown."""

import pickle

import pytest
from rich.pretty import pretty_repr
from support import B, dealt

import threetwofive as ttf
from threetwofive import arena, bots, fairness

SEED = 918273645546372819
STATE = dealt()


@pytest.mark.parametrize("kind", [bots.RandomBot, bots.SearchBot])
def test_a_bots_default_seed_is_secret(kind):
    first, second = kind(), kind(seed=None)
    assert first.seed != second.seed
    assert min(first.seed, second.seed) > 2**128
    assert pickle.loads(pickle.dumps(first)) == first


def test_a_hint_with_no_seed_takes_a_random_one():
    view = ttf.view_for(STATE, B)
    assert len({tuple(bots.hint(view, seed=None, samples=8).values()) for _ in range(8)}) > 1


@pytest.mark.parametrize(
    "bot", [bots.RandomBot(seed=SEED), bots.SearchBot(seed=SEED), bots.level("easy", seed=SEED)]
)
def test_no_repr_shows_a_seed(bot):
    assert str(SEED) not in repr(bot) + pretty_repr(bot)


@pytest.mark.parametrize("seed", [str(SEED), -SEED, SEED / 10**6, SEED * 10**80])
@pytest.mark.parametrize(
    "use",
    [
        lambda seed: ttf.advance(STATE, seed=seed),
        lambda seed: ttf.draw_for_dealer(seed=seed),
        lambda seed: ttf.sample_state(ttf.view_for(STATE, B), seed=seed),
        lambda seed: bots.RandomBot(seed=seed),
        lambda seed: bots.level("hard", seed=seed),
        lambda seed: bots.hint(ttf.view_for(STATE, B), seed=seed),
        lambda seed: arena.play(dict.fromkeys(ttf.Seat, bots.HeuristicBot()), seed=seed),
        lambda seed: fairness.verify(STATE, seed),
    ],
)
def test_no_error_quotes_a_seed(use, seed):
    with pytest.raises((TypeError, ValueError), match="seed must be") as caught:
        use(seed)
    assert str(SEED)[:6] not in str(caught.value)
