"""SVG elements as text, and players' names made fit to go in them.

No picture has an id or a style sheet, so any number of them can share one HTML page.
"""

import re
import unicodedata
from html import escape
from typing import Protocol

_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
# XML has no way to write these, not even escaped.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Left open in a name, one of these would reverse the words that follow it.
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LONGEST_NAME = 60
_VIRAMA = "\N{DEVANAGARI SIGN VIRAMA}"


class _Printer(Protocol):
    def text(self, text: str, /) -> object: ...


class Picture(str):
    """SVG text that shows itself in Jupyter."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        # Jupyter stores plain text beside each picture, which would be all the markup again.
        printer.text(f"<SVG picture, {len(self):,} characters>")


def tag(name: str, /, *children: str, **attributes: str | float) -> str:
    """Return an element whose children are already markup. `font_size` is written `font-size`."""
    written = "".join(
        f' {key.replace("_", "-")}="{_written(value)}"' for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def _written(value: str | float) -> str:
    return escape(value) if isinstance(value, str) else f"{round(value, 2) + 0:g}"


def path(outline: str, fill: str, **attributes: str | float) -> str:
    """Return a filled shape."""
    return tag("path", d=outline, fill=fill, **attributes)


def box(width: float, height: float, fill: str, **attributes: str | float) -> str:
    """Return a rectangle centred on the origin."""
    x, y = -width / 2, -height / 2
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **attributes)


def text(words: str, x: float, y: float, size: float, fill: str, **attributes: str | float) -> str:
    """Return one line, centred on `x`. With `textLength`, it is squeezed to exactly that."""
    if "textLength" in attributes:
        attributes["lengthAdjust"] = "spacingAndGlyphs"
    return tag("text", escape(words), x=x, y=y, font_size=size, fill=fill, **attributes)


def line(words: str, y: float, size: float, fill: str, room: float, **more: str | float) -> str:
    """Return one centred line, squeezed if it looks wider than `room`."""
    if _ems(words) * size > room:
        more["textLength"] = room
    return text(words, 0, y, size, fill, **more)


def at(x: float, y: float, *children: str, turn: float = 0, scale: float = 1) -> str:
    """Move a drawing's origin to a point, turned clockwise by `turn` degrees."""
    steps = [f"translate({_written(x)} {_written(y)})"]
    if turn:
        steps.append(f"rotate({_written(turn)})")
    if scale != 1:
        steps.append(f"scale({_written(scale)})")
    return tag("g", *children, transform=" ".join(steps))


def picture(drawing: str, width: int, height: int, alternative: str) -> str:
    """Return a whole document, with its origin in the middle."""
    return Picture(
        tag(
            "svg",
            tag("title", escape(alternative)),
            drawing,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"{-width / 2:g} {-height / 2:g} {width} {height}",
            width=width,
            height=height,
            role="img",
            aria_label=alternative,
            font_family=_FONT,
            text_anchor="middle",
            direction="ltr",
        )
    )


def printable(name: str, ems: float = _LONGEST_NAME) -> str:
    """Return a name that XML can hold and a sentence can contain, cut to about `ems` wide."""
    whole = _UNWRITABLE.sub("\ufffd", " ".join(_DIRECTION_CONTROLS.sub("", name).split()))
    kept = whole[:_LONGEST_NAME]
    while _ems(kept) > ems:
        kept = kept[:-1]
    if kept == whole:
        return kept
    # Cut between letters: not before a vowel sign, nor inside a conjunct.
    end = len(kept)
    while end and (unicodedata.category(whole[end])[0] == "M" or whole[end - 1] == _VIRAMA):
        end -= 1
    return f"{kept[:end].rstrip() or kept}…"


def _ems(words: str) -> float:
    """Guess a width: only the reader's machine knows the font."""
    return sum(map(_em, words))


def _em(letter: str) -> float:
    if unicodedata.category(letter) in {"Mn", "Me", "Cf"}:
        return 0
    if letter in "MWmw@%…" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    if unicodedata.bidirectional(letter) == "AL":
        return 0.5  # Joined letters are narrow.
    if letter in " .,:;'!|ijlI":
        return 0.3
    return 0.56 if letter.isascii() and not letter.isupper() else 0.72
