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
from threetwofive._json.layout import TAGS

PACKAGE = Path(ttf.__file__).parent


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
    # The pinned games have no host actions, and no table.
    assert tags == set(TAGS.values()) - {"resigned", "stopped", "extended", "notice"}


@pytest.mark.slow
def test_nothing_depends_on_the_hash_seed():
    bots = (
        "from threetwofive import *; from threetwofive import arena, bots, records\n"
        "players = bots.RandomBot(seed=0), bots.HeuristicBot(), bots.SearchBot(seed=0, samples=4)\n"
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


def test_importing_the_package_loads_only_the_core_and_attrs():
    code = "import sys; old = set(sys.modules); import threetwofive; print(*set(sys.modules) - old)"
    loaded = [name.split(".") for name in python("-c", code).split()]
    assert {name[0] for name in loaded} - sys.stdlib_module_names == {
        "attr",
        "attrs",
        "threetwofive",
    }
    parts = {name[1] for name in loaded if name[0] == "threetwofive" and name[1:]}
    assert parts == {"_model", "phases", "events", "_laws", "_game", "_inference"}


@pytest.mark.parametrize("module", [f"threetwofive{suffix}" for suffix in MODULES])
def test_every_public_name_has_a_docstring_and_source_that_inspect_finds(module):
    found = importlib.import_module(module)
    for item in (getattr(found, name) for name in found.__all__):
        if inspect.isclass(item) or inspect.isfunction(item):
            assert re.search(rf"(class|def) {item.__name__}\b", inspect.getsource(item))
            assert item.__doc__
