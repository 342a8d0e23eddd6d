"""Games that a separate referee made from the rules, replayed here step by step.

The referee was a plain program that shares no code with the library. So never make these files
again with the library: they would then agree with it whatever it did.

Each line of a file is a game. Each step lists what must be true, some actions that must be refused
with their reasons, and the action that was taken next.
"""

import gzip
import json

import pytest
from support import FIXTURES

import threetwofive as ttf
from threetwofive import Seat, notation, wire

# How to find each fact in a state, in the form that the referee wrote it.
FACTS = {
    "phase": lambda state: type(state.phase).__name__,
    "turn": lambda state: state.turn and state.turn.value,
    "dealer": lambda state: state.dealer.value,
    "round_number": lambda state: state.round_number,
    "rounds": lambda state: state.rules.rounds,
    "trump": lambda state: state.trump and state.trump.value,
    "contracts": lambda state: [*state.contracts.values()],
    "tricks_won": lambda state: [*state.tricks_won.values()],
    "scores": lambda state: [*state.scores.values()],
    "winners": lambda state: [*map(str, state.winners)],
    "resigned": lambda state: [*map(str, state.resigned)],
    "debts": lambda state: [f"{d.debtor} owes {d.creditor} {d.count}" for d in state.debts],
    "hands": lambda state: [" ".join(map(str, state.hand_of(seat))) for seat in Seat],
    "legal": lambda state: [*map(str, ttf.legal_moves(state))],
}


def replay(game, name):
    state = ttf.new_game(wire.rules_from_json(game["rules"]), dealer=Seat(game["dealer"]))
    for step in game["steps"]:
        where = f"{name}, revision {state.revision}"
        action, refused = step.pop("action", None), step.pop("refused")
        assert {fact: FACTS[fact](state) for fact in step} == step, where
        for text, reason in refused.items():
            with pytest.raises(ttf.IllegalActionError) as caught:
                ttf.apply(state, notation.parse_action(text))
            assert caught.value.reason.value == reason, f"{where}: {text}"
        if action:
            state = ttf.apply(state, notation.parse_action(action))


# `family` adds the rules `contracts`, `pull_order` and `KEEP_ONE` to those that `games` uses.
@pytest.mark.parametrize(("name", "count"), [("games", 60), ("family", 40), ("host_actions", 60)])
def test_the_library_agrees_with_the_referee_at_every_step(name, count):
    lines = gzip.decompress((FIXTURES / "referee" / f"{name}.jsonl.gz").read_bytes()).splitlines()
    assert len(lines) == count
    for number, line in enumerate(lines, 1):
        replay(json.loads(line), f"game {number}")
