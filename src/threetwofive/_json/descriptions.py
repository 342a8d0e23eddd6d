"""The descriptions in the schemas. They come from the docstrings, so each is written once."""

import inspect
import re


def summary(cls: type) -> str:
    """Return the first paragraph of a class's docstring."""
    return _for_json(_docstring(cls).partition("\n\n")[0])


def attributes(cls: type) -> dict[str, str]:
    """Return what a class's docstring says under "Attributes" about each name."""
    section = _docstring(cls).partition("\nAttributes:\n")[2].partition("\n\n")[0]
    entries = re.findall(r"^    (\w+): (.*(?:\n     .*)*)", section, re.MULTILINE)
    return {name: _for_json(text) for name, text in entries}


def _docstring(cls: type) -> str:
    return inspect.cleandoc(cls.__doc__ or "")  # There is none under `python -OO`.


def _for_json(text: str) -> str:
    """Put `text` on one line, less any sentence that tells a Python program what to call."""
    sentences = re.split(r"(?<=\.) ", " ".join(text.split()).replace("`None`", "`null`"))
    return " ".join(
        one for one in sentences if not re.search(r"`(advance|score_round|analysis\.\w+)`", one)
    )
