import ast
import importlib
import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pins import MODULES, PINS
from support import FIXTURES, ROOT

import threetwofive as ttf
from threetwofive._formats.layout import TAGS

PACKAGE = Path(ttf.__file__).parent
FLOORS = [
    {"_model", "phases", "events"},
    {"_laws"},
    {"_sentences"},
    {"_game"},
    {"_inference"},
    {"_formats", "notation", "records", "wire", "words"},
    {"_drawing", "_intervals", "_solving"}
    | {"analysis", "arena", "bots", "fairness", "rl", "solver", "svg", "testing"},
]
FLOOR_OF = {part: number for number, floor in enumerate(FLOORS) for part in floor}
THIRD_PARTY = {
    "_formats": {"cattrs"},
    "testing": {"hypothesis"},
    "rl": {"numpy", "gymnasium", "pettingzoo"},
}


def python(*arguments, hash_seed="0"):
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    return subprocess.check_output([sys.executable, *arguments], env=environment, text=True)


def pinned(name):
    return (FIXTURES / "pins" / f"{name}.txt").read_text().splitlines()


@pytest.mark.parametrize("name", PINS)
def test_what_is_pinned_has_not_changed(name):
    assert list(PINS[name]()) == pinned(name)


def test_the_pinned_games_show_every_kind_of_message():
    tags = set(re.findall(r'"type": "(\w+)"', "".join(pinned("games"))))
    assert tags == set(TAGS.values())


def test_nothing_depends_on_the_hash_seed():
    bots = (
        "from threetwofive import *; from threetwofive import arena, bots, records\n"
        "players = bots.RandomBot(), bots.HeuristicBot(), bots.SearchBot(samples=4)\n"
        "state = arena.play(dict(zip(Seat, players)), seed=1)\n"
        "sample = sample_state(view_for(rewind(state, 60), None), seed=1)\n"
        "print(records.dumps(state), records.dumps(sample))"
    )
    played = set()
    for hash_seed in ("1", "4242"):
        games = python(str(ROOT / "tests" / "pins.py"), "games", hash_seed=hash_seed)
        assert games.splitlines() == pinned("games")
        played.add(python("-c", bots, hash_seed=hash_seed))
    assert len(played) == 1


def imports_of(path):
    package = ("threetwofive", *path.relative_to(PACKAGE).parent.parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*base, *module, alias.name] for alias in node.names)


def test_imports_run_downward():
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for top, *rest in imports_of(path):
            if top == "threetwofive":
                assert FLOOR_OF[rest[0]] <= FLOOR_OF[part], (path, rest)
            else:
                assert top in {*sys.stdlib_module_names, "attrs", *THIRD_PARTY.get(part, ())}, path


def test_importing_the_package_loads_only_the_core_and_attrs():
    code = "import sys; old = set(sys.modules); import threetwofive; print(*set(sys.modules) - old)"
    loaded = [name.split(".") for name in python("-c", code).split()]
    assert {name[0] for name in loaded} - sys.stdlib_module_names == {
        "attr",
        "attrs",
        "threetwofive",
    }
    parts = {name[1] for name in loaded if name[0] == "threetwofive" and name[1:]}
    assert parts == {"_model", "phases", "events", "_laws", "_sentences", "_game", "_inference"}


@pytest.mark.parametrize("module", [f"threetwofive{suffix}" for suffix in MODULES])
def test_every_public_name_has_a_docstring_and_source_that_inspect_finds(module):
    found = importlib.import_module(module)
    for item in (getattr(found, name) for name in found.__all__):
        if inspect.isclass(item) or inspect.isfunction(item):
            assert re.search(rf"(class|def) {item.__name__}\b", inspect.getsource(item))
            assert item.__doc__


def test_the_examples_import_only_public_names():
    for path in (ROOT / "examples").rglob("*.py"):
        assert not re.search(
            r"(threetwofive|ttf)[\w.]*(\.| import )_", path.read_text(encoding="utf-8")
        )
