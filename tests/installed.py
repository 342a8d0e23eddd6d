"""Run by `nox -s package` in a clean environment, to show that the installed copy is whole."""

from importlib.resources import files

import threetwofive as ttf
from threetwofive import (
    analysis,
    arena,
    bots,
    fairness,
    hosting,
    notation,
    records,
    solver,
    svg,
    wire,
    words,
)

assert "site-packages" in ttf.__file__
assert files("threetwofive").joinpath("py.typed").is_file()

state = arena.play(dict.fromkeys(ttf.Seat, bots.SearchBot(seed=0, samples=2)), seed=7)
view = ttf.view_for(state, None)
assert records.loads(records.dumps(state)) == state
assert wire.view_from_json(wire.to_json(view)) == view
assert "win" in notation.describe(ttf.events_for(state, None)[-1])
assert svg.table(view).startswith("<svg")
assert len(solver.solve(ttf.rewind(state, state.revision - 1))) == 1
assert analysis.review(state, ttf.Seat.A)
assert fairness.verify(ttf.advance(ttf.new_game(), seed=7), 8) == (1,)
assert words.Narrator(language="hi").suit(ttf.Suit.SPADES) == "हुकुम"
assert words.Narrator(language="ur").direction == "rtl"

players = dict.fromkeys(ttf.Seat, hosting.Player("Robot", bot="easy"))
table = hosting.start(ttf.Rules(), players | {ttf.Seat.A: hosting.Player("Asha")}, now=0, seed=7)
while not table.state.is_over:
    if moves := ttf.legal_moves(table.view(ttf.Seat.A)):
        table = hosting.apply(table, moves[0], seat=ttf.Seat.A, stamp=table.stamp, now=0)
    table = hosting.loads(hosting.dumps(hosting.tick(table, 0)))
assert "win" in table.narrator(ttf.Seat.A).event(table.news(ttf.Seat.A)[-1])
