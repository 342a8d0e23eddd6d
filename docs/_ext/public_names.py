"""Keeps the reference to public names: all of them, and no others."""

import importlib
import pkgutil
import re
from typing import get_args

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

import threetwofive as ttf

UNIONS = {
    "~threetwofive.Action": ttf.Action,
    "~threetwofive.Move": ttf.Move,
    "~threetwofive.phases.Phase": ttf.phases.Phase,
    "~threetwofive.events.Event": ttf.events.Event,
}


def abbreviate(text: str) -> str:
    """Put back the short names that Python has expanded."""
    for name, union in UNIONS.items():
        members = (f"{member.__module__}.{member.__name__}" for member in get_args(union))
        text = re.sub(r" \| ".join(f"~?{re.escape(member)}" for member in members), name, text)
    bot = r"~?collections\.abc\.Callable\[\[~?threetwofive\.View\], ~threetwofive\.Move\]"
    return re.sub(bot, "~threetwofive.bots.Bot", text).replace(repr(ttf.Rules()), "Rules()")


def tidy_signature(*details: object) -> tuple[str | None, ...]:
    """Abbreviate the last two details, which are a signature and its result."""
    return tuple(abbreviate(text) if isinstance(text, str) else None for text in details[-2:])


def tidy_docstring(*details: object) -> None:
    """Abbreviate the last detail, a docstring's lines, and put each type beside its attribute."""
    lines = details[-1]
    assert isinstance(lines, list)
    attribute = r"(\.\. attribute:: \w+\n)(\n(?:   .+\n)+)\n(   :type: .+\n)"
    lines[:] = re.sub(attribute, r"\1\3\2", abbreviate("\n".join(lines))).split("\n")


def check_names(_: Sphinx, env: BuildEnvironment) -> None:
    """Warn, and so fail the build, about a public name left out or a private path let in."""
    documented = env.domains.python_domain.objects
    found = (info.name for info in pkgutil.iter_modules(ttf.__path__, "threetwofive."))
    for module in ["threetwofive", *(name for name in found if "._" not in name)]:
        for name in importlib.import_module(module).__all__:
            if f"{module}.{name}" not in documented:
                logging.getLogger(__name__).warning("%s.%s is not in the reference", module, name)
    for name in documented:
        if "._" in name:
            logging.getLogger(__name__).warning("%s is a private path", name)


def setup(app: Sphinx) -> None:
    """Register the hooks."""
    app.connect("autodoc-process-signature", tidy_signature)
    app.connect("autodoc-process-docstring", tidy_docstring, priority=600)
    app.connect("env-check-consistency", check_names)
