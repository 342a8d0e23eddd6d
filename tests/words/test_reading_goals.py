"""How well the reader does on whole sets of chat messages, which are model-written and labelled."""

import json
import random
from collections import Counter, defaultdict
from functools import cache

import pytest
from support import ROOT, A, each

import threetwofive as ttf
from threetwofive.words import Narrator

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("name", ["first", "second", "third", "fourth"]),
]

RULES = [
    ttf.Rules(pulling=ttf.PullRule.OPTIONAL, trump_call=ttf.TrumpCall.FIRST_FIVE_OR_SEVENTH),
    ttf.Rules(pulling=ttf.PullRule.DEBTOR_CHOOSES),
]
NAMES = [("आशा", "बिलाल", "चेतन"), ("آشا", "بلال", "چیتن"), ("Asha", "Bilal", "Chetan")]


def messages(name):
    return json.loads((ROOT / "tests" / "fixtures" / "typed" / f"{name}.json").read_bytes())


def key_of(move):
    """Return a move as the fixtures give it: its phase, and its card, suit, debtor or verb."""
    _, verb, *rest = str(move).split()
    return {"waive": "pull", "decline": "trump"}.get(verb, verb), rest[0] if rest else verb


@cache
def views():
    """Return, for each move of seat A, the two views with the most choices in which it is legal."""
    found, rng = defaultdict(list), random.Random(0)
    for seed in range(60):
        state = ttf.advance(ttf.new_game(RULES[seed % 2]), seed=seed)
        while moves := ttf.legal_moves(state):
            if state.turn is A:
                for key in {*map(key_of, moves)}:
                    found[key].append((len(moves), state))
            state = ttf.advance(ttf.apply(state, rng.choice(moves)), seed=seed)
    return {
        key: [ttf.view_for(state, A) for _, state in sorted(pairs, key=lambda p: -p[0])[:2]]
        for key, pairs in found.items()
    }


def outcome(text, view, strict):
    names = next((names for names in NAMES if any(name in text for name in names)), NAMES[-1])
    try:
        move = Narrator(names=each(*names)).read(text, view, strict=strict)
    except ttf.ParseError as error:
        return "answered" if error.is_attempt else "ignored"
    return "answered" if ttf.why_illegal(view, move) else key_of(move)


@pytest.mark.parametrize(("strict", "right"), [(False, 0.72), (True, 0.61)])
def test_most_moves_are_read_and_none_is_misread(name, strict, right):
    cases, counts = messages(name)["moves"], Counter()
    for case in cases:
        key = case["phase"], case["expected"]
        misses = {outcome(case["text"], view, strict) for view in views()[key]} - {key}
        assert misses <= {"answered", "ignored"}, case
        counts[max(misses, default="right")] += 1
    assert counts["right"] >= right * len(cases)
    assert counts["ignored"] <= 0.1 * len(cases)


def outcomes_of_talk(name, strict):
    # Every move is legal in at least one of these views.
    everywhere = {found[0] for found in views().values()}
    texts = (case["text"] for case in messages(name)["chat"])
    return {text: {outcome(text, view, strict) for view in everywhere} for text in texts}


def test_in_private_under_one_remark_in_a_hundred_is_played(name):
    talk = outcomes_of_talk(name, strict=False)
    played = [text for text, outcomes in talk.items() if outcomes - {"answered", "ignored"}]
    assert len(played) < len(talk) / 100, played


def test_in_a_group_no_talk_is_played_and_little_is_answered(name):
    talk = outcomes_of_talk(name, strict=True)
    assert [text for text, outcomes in talk.items() if outcomes - {"answered", "ignored"}] == []
    assert sum("answered" in outcomes for outcomes in talk.values()) <= len(talk) / 4
