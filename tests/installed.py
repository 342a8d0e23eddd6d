"""Run by `nox -s package` in a clean environment, to show that the installed copy is whole."""

from importlib.resources import files

import threetwofive as ttf
from threetwofive import arena, bots, notation, records, solver, svg, wire

assert "site-packages" in ttf.__file__
assert files("threetwofive").joinpath("py.typed").is_file()

state = arena.play(dict.fromkeys(ttf.Seat, bots.SearchBot(samples=2)))
view = ttf.view_for(state, None)
assert records.loads(records.dumps(state)) == state
assert wire.view_from_json(wire.to_json(view)) == view
assert "win" in notation.describe(ttf.events_for(state, None)[-1])
assert svg.table(view).startswith("<svg")
assert len(solver.solve(ttf.rewind(state, state.revision - 1))) == 1
