"""The manual's recipe for a PNG."""

import resvg_py

from threetwofive import View, svg
from threetwofive.words import Narrator


def table_png(view: View, narrator: Narrator) -> bytes:
    return resvg_py.svg_to_bytes(svg.table(view, narrator=narrator), zoom=2)
