"""Writes out what users rely on. `python tests/pins.py NAME` prints one of `PINS`.

A change to a file in fixtures/pins that does more than add to it belongs in the changelog.
"""

import importlib
import inspect
import json
import pkgutil
import sys
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import get_args

import attrs
from support import HOUSE_RULES

import threetwofive as ttf
from threetwofive import records, wire

PACKAGE = Path(ttf.__file__).parent
# All but the PettingZoo environment, whose surface is PettingZoo's own.
MODULES = ["", *(f".{m.name}" for m in pkgutil.iter_modules([str(PACKAGE)]) if m.name[0] != "_")]
BUILT_BY_THE_LIBRARY = "State", "View", "Knowledge", "Table"


def signature(function):
    found = inspect.signature(function)
    bare = [part.replace(annotation=part.empty) for part in found.parameters.values()]
    return str(found.replace(parameters=bare, return_annotation=found.empty)).replace(
        repr(ttf.Rules()), "Rules()"
    )


def outline(item):
    if isinstance(item, type):
        members = sorted(name for name in vars(item) if not name.startswith("_"))
        if issubclass(item, Enum):
            extras = [name for name in members if name.islower()]
            return " ".join([*(f"{one.name}={one.value!r}" for one in item), *extras])
        if issubclass(item, Exception):
            bases = [base.__name__ for base in item.__bases__]
            built = signature(item.__init__) if "__init__" in vars(item) else ""
            return f"({', '.join(bases)}) {' '.join(inspect.get_annotations(item))} {built}"
        built = "(private)" if item.__name__ in BUILT_BY_THE_LIBRARY else signature(item)
        return f"{built} {' '.join(members)}"
    if inspect.isfunction(item):
        return signature(item)
    return (
        " | ".join(part.__name__ for part in get_args(item)) if isinstance(item, UnionType) else ""
    )


def surface():
    for suffix in MODULES:
        module = importlib.import_module(f"threetwofive{suffix}")
        for name in module.__all__:
            path, item = f"{module.__name__}.{name}", getattr(module, name)
            yield f"{path} {outline(item)}".rstrip()
            for key in sorted(vars(item)) if isinstance(item, type) else ():
                method = getattr(item, key, None)
                if inspect.isroutine(method) and (key == "__call__" or key[0] != "_"):
                    yield f"{path}.{key} {signature(method)}"


def games():
    """Yield the deals, the legal moves in order, and the wire JSON, of three seeded games."""
    for seed, rules in zip((7, 2**256 - 1, 3), HOUSE_RULES, strict=False):
        draw = ttf.draw_for_dealer(seed=seed)
        yield f"seed {seed} draws {draw.cards}"
        state, shown = ttf.new_game(attrs.evolve(rules, rounds=3), dealer=draw.dealer), set()
        while not state.is_over:
            if moves := ttf.legal_moves(state):
                yield "legal: " + ", ".join(map(str, moves))
                pick = -1 if state.revision % 3 else state.revision % len(moves)
                state = ttf.apply(state, moves[pick])
            else:
                state = ttf.advance(state, seed=seed)
            yield str(state.history[-1])
            seat = state.turn or state.dealer
            values = [state.history[-1]] if moves else []
            values += ttf.events_for(state, seat, since=state.revision - 1)
            for value in [*values, ttf.view_for(state, seat)]:
                # Once a round for each kind of message is enough.
                kind = type(getattr(value, "phase", value)), state.round_number
                if kind not in shown:
                    shown.add(kind)
                    yield json.dumps(wire.to_json(value))


def schemas():
    """Yield the schemas without their descriptions, whose wording is free to change."""
    text = json.dumps({"wire": wire.schema(), "records": records.schema()})
    bare = json.loads(
        text, object_hook=lambda keys: {k: keys[k] for k in keys if k != "description"}
    )
    yield from json.dumps(bare, indent=1).splitlines()


PINS = {"surface": surface, "games": games, "schemas": schemas}

if __name__ == "__main__":
    print(*PINS[sys.argv[1]](), sep="\n")
