"""Links every public name that a page or a docstring writes in backticks.

A name may be written as a user would write it: `apply`, `wire.to_json`, `view.hand` or
`Narrator.read(text, view)`. A name that matches nothing, or several things, fails the build.
A page lists under `not_names`, in its front matter, any words that only look like our names.
"""

import builtins
import inspect
import json
import keyword
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from docutils import nodes
from public_names import EXPORTS
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging

from threetwofive import records, wire

PACKAGE = "threetwofive"
NAME = re.compile(r"([A-Za-z]\w*(?:\.[A-Za-z]\w*)*)(\(.*\))?")
FILE_TYPES = ".py", ".js", ".json", ".toml", ".md", ".po", ".sqlite3"
# Code inside one of these is a link already, or cannot hold one.
NO_LINKS = nodes.reference, nodes.title, addnodes.pending_xref, addnodes.desc_signature
# A bare attribute, such as `scores`, otherwise links to the first of these that has it.
USUAL_OWNERS = [f"{PACKAGE}.{name}" for name in ("View", "State", "Rules", "words.Narrator")]


@cache
def plain_words() -> set[str]:
    """Return words that look like names and need no link: Python's own, JSON's, and arguments."""
    in_json = re.findall(r'"(\w+)"', json.dumps([wire.schema(), records.schema()]))
    members = (inspect.getmembers(item) for item in EXPORTS.values() if inspect.isclass(item))
    items = [*EXPORTS.values(), *(member for _, member in chain.from_iterable(members))]
    arguments = (inspect.signature(item).parameters for item in items if inspect.isfunction(item))
    python = *dir(builtins), *keyword.kwlist, *keyword.softkwlist, *sys.stdlib_module_names
    return {*python, *in_json, "null", "true", "false", *chain.from_iterable(arguments)}


def ancestors(node: nodes.Element) -> Iterator[nodes.Element]:
    """Yield the elements around `node`, the nearest first."""
    while node := node.parent:
        yield node


def signatures_around(node: nodes.Element) -> list[nodes.Element]:
    """Return the signatures of the method, class or function that `node` documents."""
    return [found[0] for found in ancestors(node) if isinstance(found, addnodes.desc)]


def parameters(signatures: Iterable[nodes.Element]) -> set[str]:
    """Return the names of the parameters in some signatures."""
    found = (one for each in signatures for one in each.findall(addnodes.desc_parameter))
    return {re.sub(r"[:=].*", "", one.astext(), flags=re.DOTALL) for one in found}


class LinkNames(SphinxPostTransform):
    """Wraps inline code in a link to the object that it names."""

    default_priority = 5

    def run(self, **_: object) -> None:
        """Link the names on one page."""
        entries = self.env.domains.python_domain.objects
        self.objects = {path: entry for path, entry in entries.items() if not entry.aliased}
        code = self.document.findall(lambda node: isinstance(node, nodes.FixedTextElement))
        in_code = re.findall(r"\w+", " ".join(block.astext() for block in code))
        self.not_ours = {*plain_words(), *in_code, *self.config.foreign_names.split()}
        self.mentioned: list[str] = []
        not_names = self.env.metadata[self.env.docname].get("not_names", "").split()
        for node in list(self.document.findall(nodes.literal)):
            written = NAME.fullmatch(node.astext())
            if not written or written[1] in not_names or written[1].endswith(FILE_TYPES):
                continue
            if any(isinstance(outer, NO_LINKS) for outer in ancestors(node)):
                continue
            if target := self.target(written[1], node):
                self.mentioned += target.rpartition(".")[0], target
                place = {"refdomain": "py", "reftype": "obj", "reftarget": target}
                link = addnodes.pending_xref("", node.deepcopy(), refexplicit=True, **place)
                node.replace_self(link)

    def target(self, name: str, node: nodes.Element) -> str | None:
        """Return the full name of what `name` means here, or `None` if it is not ours."""
        around = signatures_around(node)
        if name in parameters(around[:1]) and around[0].parent["objtype"] != "class":
            return None
        name = name.removeprefix("ttf.").removeprefix(f"{PACKAGE}.")
        owners = [f"{one['module']}.{one['fullname']}" for one in around]
        owners += [one["module"] for one in around]
        for path in (*(f"{owner}.{name}" for owner in owners), f"{PACKAGE}.{name}", name):
            if path in self.objects:
                return path
        variable, dot, member = name.partition(".")
        found = self.ending_in(name)
        if dot and not found:
            # In `view.hand`, the variable is named after its class.
            found = self.ending_in(f"{variable.title()}.{member}")
        # Of several, take the one whose class or module the page mentioned last.
        for owner in (*reversed(self.mentioned), *USUAL_OWNERS) if found else ():
            if f"{owner}.{name}" in found:
                return f"{owner}.{name}"
        if name in self.not_ours:
            return None
        if len(found) == 1:
            return found[0]
        if (
            found
            or self.ending_in(variable)
            or self.ending_in(variable.title())
            or variable not in self.not_ours
        ):
            problem = f"could be {' or '.join(found)}" if found else "is no public name"
            logging.getLogger(__name__).warning("`%s` %s", name, problem, location=node)
        return None

    def ending_in(self, name: str) -> list[str]:
        """Return the full name of every public object that `name` could be short for."""
        return [path for path in self.objects if path.endswith(f".{name}")]


def setup(app: Sphinx) -> None:
    """Register the transform, and the setting that lists other projects' names."""
    app.add_config_value("foreign_names", "", "env")
    app.add_post_transform(LinkNames)
