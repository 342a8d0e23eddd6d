import hashlib
import math
from collections import Counter
from itertools import count

import pytest
from support import A, B, C, do, each, finished, second_round

import threetwofive as ttf
from threetwofive import DECK, Rules, Seat
from threetwofive._game import shuffle


def as_the_manual_says(items, label, *numbers):
    for attempt in count():
        text = "/".join(map(str, ["threetwofive", label, *numbers, attempt]))
        number = int(hashlib.sha256(text.encode()).hexdigest(), 16)
        if number < 2**256 // math.factorial(len(items)) * math.factorial(len(items)):
            break
    rest, order = list(items), []
    for left in range(len(items), 0, -1):
        order.append(rest.pop(number % left))
        number //= left
    return order


def deals(state):
    return [action for action in state.history if isinstance(action, ttf.Deal)]


@pytest.mark.parametrize("seed", [0, 7, 2**256 - 1])
def test_every_shuffle_follows_the_specification(seed):
    for number, deal in enumerate(deals(finished(seed=seed)), 1):
        assert [*sum(deal.hands.values(), ())] == as_the_manual_says(DECK, "deal", seed, number)
        assert (ttf.Deal(deal.hands), hash(ttf.Deal(deal.hands))) == (deal, hash(deal))
    draw = ttf.draw_for_dealer(seed=seed)
    assert draw.cards == each(*as_the_manual_says([2, 3, 5], "dealer", seed))
    assert draw.cards[draw.dealer] == 2
    state = do(second_round((5, 2, 3)), "A pull B 0", "draw JS", "A give QD")
    fan = [
        ttf.advance(ttf.apply(state, m), seed=seed).history[-1].card for m in ttf.legal_moves(state)
    ]
    assert fan == as_the_manual_says(state.hand_of(B), "fan", seed, 2, 2)[:1] * 10


def test_a_number_that_would_bias_the_order_is_skipped(monkeypatch):
    first_biased = 2**256 - 2**256 % 6
    attempts = [first_biased, first_biased - 1]
    monkeypatch.setattr(shuffle, "derive", lambda _, attempt: attempts[attempt])
    assert shuffle.shuffled("abc", "test") == ["c", "b", "a"]


def test_a_deal_depends_only_on_the_seed_and_the_round():
    other = ttf.advance(ttf.new_game(Rules(sevens=ttf.Sevens.SPADE_HIGH), dealer=C), seed=5)
    resumed = ttf.advance(second_round((1, 1, 8), None), seed=5)
    assert deals(finished(seed=5))[:2] == deals(other) + deals(resumed)


def test_without_a_seed_chance_varies():
    assert ttf.advance(ttf.new_game()) != ttf.advance(ttf.new_game())
    assert {ttf.draw_for_dealer().dealer for _ in range(100)} == {A, B, C}


@pytest.mark.slow
def test_every_card_is_as_likely_in_every_place():
    seen = Counter()
    for seed in range(3000):
        [deal] = ttf.advance(ttf.new_game(), seed=seed).history
        seen.update(enumerate(card for seat in Seat for card in deal.hands[seat]))
    chi_squared = sum((seen[place, card] - 100) ** 2 / 100 for place in range(30) for card in DECK)
    # Its mean is 870, and its standard deviation about 42.
    assert 740 < chi_squared < 1000


def test_the_systems_entropy_is_always_a_valid_seed(monkeypatch):
    monkeypatch.setattr("os.urandom", lambda count: b"\xff" * count)
    assert shuffle.seed_or_entropy(None) == 2**256 - 1
