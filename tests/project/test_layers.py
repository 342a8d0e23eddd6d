"""The shape of the code, as the contributors' page describes it."""

import ast
import graphlib
import re
import sys
from functools import cache
from pathlib import Path
from typing import get_args

import attrs
from support import ROOT

import threetwofive as ttf

PACKAGE = Path(ttf.__file__).parent
SOURCES = sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"})
EXAMPLES = sorted((ROOT / "examples").rglob("*.py"))
PAGE = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8")
# The page's table is the rule: each row lists a layer's parts, and the top layer comes first.
ROWS = re.findall(r"^\|[^|`]+\| (`.+?) \|.+\|$", PAGE, re.MULTILINE)
LAYER_OF = {
    part: -depth for depth, parts in enumerate(ROWS) for part in re.findall(r"`(\w+)", parts)
}
THIRD_PARTY = {
    "_json": {"cattrs", "pydantic", "pydantic_core"},
    "testing": {"hypothesis"},
    "rl": {"numpy", "gymnasium", "pettingzoo"},
}


def is_for_types_only(node):
    return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"


def name_of(path):
    return path.relative_to(PACKAGE).with_suffix("").parts


@cache
def nodes(path, kind):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    # An import for an annotation alone never runs.
    tree.body = [node for node in tree.body if not is_for_types_only(node)]
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def imports_of(path):
    package = ("threetwofive", *name_of(path)[:-1])
    for node in nodes(path, ast.Import):
        yield from (alias.name.split(".") for alias in node.names)
    for node in nodes(path, ast.ImportFrom):
        base = package[: len(package) + 1 - node.level] if node.level else ()
        module = node.module.split(".") if node.module else []
        yield from ([*base, *module, alias.name] for alias in node.names)


def files_that_read(*names):
    return {
        "/".join(name_of(path))
        for path in SOURCES
        for node in nodes(path, ast.Attribute)
        if node.attr in names and ast.unparse(node.value) != "self"
    }


def test_the_page_lists_every_part_and_its_tests():
    assert set(LAYER_OF) == {name_of(path)[0] for path in SOURCES}
    untested = {p for p in LAYER_OF if not any((ROOT / "tests" / p.strip("_")).glob("test_*.py"))}
    # Each of these is tested with the part that uses or exports it.
    assert untested == {"phases", "events", "_json"}


def test_imports_run_downward():
    for path in SOURCES:
        part = name_of(path)[0]
        for top, *rest in imports_of(path):
            if top == "threetwofive":
                assert LAYER_OF[rest[0]] <= LAYER_OF[part], (path, rest)
            else:
                assert top in {*sys.stdlib_module_names, "attrs", *THIRD_PARTY.get(part, ())}, path


def test_imports_within_a_layer_form_no_circle():
    modules = {name_of(path): path for path in SOURCES}
    graph = {
        name: {
            other
            for _, *rest in imports_of(path)
            for other in (tuple(rest), tuple(rest[:-1]), (*rest[:-1], "__init__"))
            # `from . import sibling` takes nothing from the package's own file.
            if other in modules and other not in (name, (*name[:-1], "__init__"))
        }
        for name, path in modules.items()
    }
    order = list(graphlib.TopologicalSorter(graph).static_order())
    assert order.index(("_game", "state")) < order.index(("_game", "engine"))


def test_only_the_game_reads_a_states_private_fields():
    private = [name for name in attrs.fields_dict(ttf.State) if name[0] == "_"]
    readers = files_that_read(*private, "_hand", "_back")
    assert {name.partition("/")[0] for name in readers} == {"_game"}


def test_a_cards_bit_is_read_only_by_card_sets_and_the_hot_path():
    hot_path = {"_game/engine", "_game/transitions"}
    assert files_that_read("_bit") == {"_model/cardsets", *hot_path}


def test_every_match_on_a_phase_an_action_or_an_event_is_exhaustive():
    unions = ttf.Action, ttf.phases.Phase, ttf.events.Event
    kinds = {kind.__name__ for union in unions for kind in get_args(union)}
    last_cases = {
        f"{path.name}:{match.lineno}": ast.unparse(match.cases[-1].body[-1])
        for path in SOURCES + EXAMPLES
        for match in nodes(path, ast.Match)
        if any(kinds & set(re.findall(r"\w+", ast.unparse(case.pattern))) for case in match.cases)
    }
    assert last_cases
    assert [at for at, code in last_cases.items() if "assert_never(" not in code] == []


def test_the_examples_import_only_public_names():
    for path in EXAMPLES:
        text = path.read_text(encoding="utf-8")
        assert not re.search(r"(threetwofive|ttf)[\w.]*(\.| import )_", text)
