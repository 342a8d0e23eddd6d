"""Directives that have the library draw the manual's pictures."""

import random
from collections import defaultdict
from itertools import product
from typing import get_args

from docutils import nodes
from docutils.parsers.rst import Directive
from sphinx.application import Sphinx

import threetwofive as ttf
from threetwofive import phases, svg

PHASES = [phase.__name__ for phase in get_args(phases.Phase)]
ROW, LEFT, RIGHT = 68, 190, 410


def picture(drawing: str, kind: str) -> list[nodes.Node]:
    """Put an SVG in the page."""
    return [nodes.raw("", f'<div class="picture {kind}">{drawing}</div>', format="html")]


class Cards(Directive):
    """Draws the cards that its argument lists."""

    required_arguments, final_argument_whitespace = 1, True

    def run(self) -> list[nodes.Node]:
        """Return the picture."""
        return picture(svg.hand(map(ttf.Card.parse, self.arguments[0].split())), "cards")


def steps(rules: ttf.Rules) -> set[tuple[str, str, str]]:
    """Return each phase, action and next phase that some random games go through."""
    found, rng = set(), random.Random(0)
    for seed in range(25):
        state = ttf.new_game(rules)
        while not state.is_over:
            old, moves = state, ttf.legal_moves(state)
            move = moves and rng.choice([moves[0], moves[-1]])
            state = ttf.apply(old, move) if move else ttf.advance(old, seed=seed)
            step = old.phase, state.history[-1], state.phase
            found.add((type(step[0]).__name__, type(step[1]).__name__, type(step[2]).__name__))
    return found


def arrow(start: str, end: str, *, standard: bool) -> str:
    """Draw a step: forwards on the right, backwards on the left."""
    y1, y2 = (PHASES.index(name) * ROW + 30 for name in (start, end))
    if y2 - y1 == ROW:
        path = f"M{(LEFT + RIGHT) / 2} {y1 + 22}V{y2 - 22}"
    else:
        x, side = (RIGHT, 1) if y2 > y1 else (LEFT, -1)
        y1, y2 = y1 + 10, y2 - 10
        bulge = x + side * (36 + abs(y2 - y1) * 0.45)
        path = f"M{x} {y1}C{bulge} {y1} {bulge} {y2} {x} {y2}"
    style = 'stroke-width="2"' if standard else 'stroke-dasharray="4 4" opacity=".6"'
    return f'<path d="{path}" fill="none" stroke="currentColor" marker-end="url(#tip)" {style}/>'


class PhaseDiagram(Directive):
    """Draws the steps between phases that the engine takes."""

    def run(self) -> list[nodes.Node]:
        """Return the picture."""
        variants = product(ttf.TrumpCall, ttf.PullRule)
        every = set().union(*(steps(ttf.Rules(trump_call=t, pulling=p)) for t, p in variants))
        standard = {(start, end) for start, _, end in steps(ttf.Rules())}
        actions = defaultdict(set)
        for start, action, _ in every:
            actions[start].add(action)
        edges = sorted({(start, end) for start, _, end in every})
        parts = [arrow(*edge, standard=edge in standard) for edge in edges]
        for row, name in enumerate(PHASES):
            y, x = row * ROW + 8, (LEFT + RIGHT) / 2
            takes = ", ".join(sorted(actions[name]))
            parts += [
                f'<rect x="{LEFT}" y="{y}" width="{RIGHT - LEFT}" height="44" rx="8" fill="none" '
                'stroke="currentColor"/>',
                f'<text x="{x}" y="{y + 19}" font-weight="bold">{name}</text>',
                f'<text x="{x}" y="{y + 36}" font-size="12">{takes}</text>',
            ]
        words = "; ".join(f"{start} to {end}" for start, end in edges)
        return picture(
            f'<svg width="600" viewBox="0 0 600 {ROW * len(PHASES)}" role="img" '
            f'aria-label="{words}" '
            'fill="currentColor" text-anchor="middle"><marker id="tip" markerWidth="9" '
            'markerHeight="8" refX="9" refY="4" orient="auto" markerUnits="userSpaceOnUse">'
            f'<path d="M0 0L9 4L0 8z"/></marker>{"".join(parts)}</svg>',
            "diagram",
        )


def setup(app: Sphinx) -> None:
    """Register the directives."""
    app.add_directive("cards", Cards)
    app.add_directive("phase-diagram", PhaseDiagram)
