"""SVG elements, written as text.

No picture has an id or a style sheet, so any number of them can share one HTML page.
"""

from html import escape
from typing import Protocol


class _Printer(Protocol):
    def text(self, text: str, /) -> object: ...


class Picture(str):
    """SVG text that shows itself in Jupyter."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        # Jupyter stores plain text beside each picture, and by default that repeats the markup.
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


def stroke(outline: str, colour: str, width: float, **more: str) -> str:
    """Return a line with round ends."""
    return path(outline, "none", stroke=colour, stroke_width=width, stroke_linecap="round", **more)


def at(x: float, y: float, *children: str, turn: float = 0, scale: float = 1) -> str:
    """Move a drawing's origin to a point, turned clockwise by `turn` degrees."""
    steps = [f"translate({_written(x)} {_written(y)})"]
    if turn:
        steps.append(f"rotate({_written(turn)})")
    if scale != 1:
        steps.append(f"scale({_written(scale)})")
    return tag("g", *children, transform=" ".join(steps))


def picture(drawing: str, width: int, height: int, alternative: str, **more: str) -> str:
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
            **more,
        )
    )
