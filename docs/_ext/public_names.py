"""Keeps the reference to public names: all of them, and no others."""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path
from typing import get_args

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

import threetwofive as ttf

_FOUND = (info.name for info in pkgutil.iter_modules(ttf.__path__, "threetwofive."))
MODULES = ["threetwofive", *(name for name in _FOUND if "._" not in name)]
EXPORTS = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in map(importlib.import_module, MODULES)
    for name in module.__all__
}
# Classes keep their true modules, so that `inspect` finds their source.
PUBLIC_PATHS = {
    f"{item.__module__}.{item.__name__}": path
    for path, item in EXPORTS.items()
    if inspect.isclass(item)
}
UNIONS = {
    "~threetwofive.Action": ttf.Action,
    "~threetwofive.Move": ttf.Move,
    "~threetwofive.HostAction": ttf.HostAction,
    "~threetwofive.phases.Phase": ttf.phases.Phase,
    "~threetwofive.events.Event": ttf.events.Event,
}
# What a user would write in place of each of these annotations.
PLAINER = {
    r"~?(typing\.)?SupportsIndex": "int",
    r"~?numpy\.ndarray\[tuple\[~?typing\.Any, \.\.\.\], ~?numpy\.dtype\[(.+?)\]\]": (
        r"~numpy.typing.NDArray[\1]"
    ),
    r"~?[\w.]*_?Buffer \| .*\| bytes \| str\]": "~numpy.typing.ArrayLike",
    r"^\(\*_: object, \*\*__: object\)$": "",
}


def public_path(private: re.Match[str]) -> str:
    """Return the path by which users import a class."""
    return PUBLIC_PATHS.get(private[0], private[0])


def abbreviate(text: str) -> str:
    """Put back the short and public names that Python has expanded."""
    for name, union in UNIONS.items():
        members = (f"{member.__module__}.{member.__name__}" for member in get_args(union))
        text = re.sub(r" \| ".join(f"~?{re.escape(member)}" for member in members), name, text)
    text = re.sub(r"threetwofive\._[\w.]+|threetwofive\.\w+\._[\w.]+", public_path, text)
    for written_out, short in PLAINER.items():
        text = re.sub(written_out, short, text)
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


def tidy_type(_: Sphinx, page: nodes.document) -> None:
    """Give the public path in a property's type, which autodoc shows to neither hook above."""
    for link in page.findall(addnodes.pending_xref):
        link["reftarget"] = PUBLIC_PATHS.get(link["reftarget"], link["reftarget"])


def check_names(_: Sphinx, env: BuildEnvironment) -> None:
    """Warn, and so fail the build, about a public name that is left out."""
    for path in EXPORTS.keys() - env.domains.python_domain.objects.keys():
        logging.getLogger(__name__).warning("%s is not in the reference", path)


def check_pages(app: Sphinx, _: Exception | None) -> None:
    """Warn about a private path, or an annotation that no user would write, in any page."""
    unwanted = r"threetwofive(?:\.\w+)*\._\w[\w.]*|SupportsIndex|_SupportsArray|\*\*__"
    for page in Path(app.outdir).rglob("*.html"):
        if "_modules" in page.parts:  # These pages show the source.
            continue
        markup = page.read_text("utf-8")
        for found in set(re.findall(unwanted, markup + re.sub("<.*?>", "", markup))):
            logging.getLogger(__name__).warning("%s shows %s", page.name, found)


def setup(app: Sphinx) -> None:
    """Register the hooks."""
    app.connect("autodoc-process-signature", tidy_signature)
    app.connect("autodoc-process-docstring", tidy_docstring, priority=600)
    app.connect("doctree-read", tidy_type)
    app.connect("env-check-consistency", check_names)
    app.connect("build-finished", check_pages)
