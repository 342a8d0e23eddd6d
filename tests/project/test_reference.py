"""Someone who reads only the reference can paste an example, and run it."""

import doctest
import importlib
import inspect
import re

import pytest
from pins import MODULES

import threetwofive as ttf
from threetwofive.words import Narrator


def public_things():
    for suffix in MODULES:
        module = importlib.import_module(f"threetwofive{suffix}")
        yield module.__name__, module
        for name in module.__all__:
            item = getattr(module, name)
            if inspect.isfunction(item) or inspect.isclass(item):
                yield name, item
            for key in vars(item) if inspect.isclass(item) else ():
                member = getattr(item, key, None)
                if key[0] != "_" and (inspect.isroutine(member) or isinstance(member, property)):
                    yield f"{name}.{key}", member


THINGS = list(public_things())
FUNCTIONS = [(name, item) for name, item in THINGS if inspect.isroutine(item)]
SHOWN = [(name, item) for name, item in THINGS if ">>>" in (item.__doc__ or "")]


@pytest.mark.parametrize(("name", "item"), SHOWN, ids=[name for name, _ in SHOWN])
def test_an_example_runs_alone_and_shows_a_real_result(name, item):
    # The page of `words` says once that its examples assume these two imports.
    given = {"ttf": ttf, "Narrator": Narrator} if name.split(".")[0] == "Narrator" else {}
    test = doctest.DocTestParser().get_doctest(inspect.getdoc(item), given, name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0
    assert any(
        example.want.strip() not in {"", "True"} and not example.source.startswith("len(")
        for example in test.examples
    )


@pytest.mark.parametrize(("name", "item"), FUNCTIONS, ids=[name for name, _ in FUNCTIONS])
def test_a_function_explains_each_argument_and_has_an_example(name, item):
    text, arguments = inspect.getdoc(item), inspect.signature(item).parameters.keys() - {"self"}
    assert arguments <= set(re.findall(r"^    (\w+): ", text, re.MULTILINE))
    assert ">>>" in text
