"""Runs inside Pyodide, where there are no threads, no processes and no network."""

import json
import sys

import threetwofive as ttf
from threetwofive import analysis, arena, bots, fairness, records, solver, svg, wire, words


def report():
    """Use every module that a page would, and return results that no platform may change."""
    seed = fairness.seed_from("0123456789abcdef" * 4, dict.fromkeys(ttf.Seat, "पाँच"))
    levels = (bots.level(name, seed=1) for name in ("easy", "medium", "hard"))
    state = arena.play(
        dict(zip(ttf.Seat, levels, strict=True)), rules=ttf.Rules(rounds=2), seed=seed
    )
    late = ttf.rewind(state, state.revision - 9)
    view = ttf.view_for(late, late.turn)
    narrators = [words.Narrator(language=code, you=view.seat) for code in words.LANGUAGES]
    told = [view, *ttf.events_for(state, view.seat)]
    record = records.dumps(state, meta={"name": "چاندنی"})
    return {
        "record": record,
        "faults": fairness.verify(records.loads(record), seed),
        "messages": [[wire.to_json(one, narrator=voice) for one in told] for voice in narrators],
        "advice": narrators[1].advice(analysis.advise(view)[0]),
        "solved": repr(solver.solve(late)),
        "picture": svg.table(view, narrator=narrators[2]),
    }


def entropy():
    """Return two of each thing that takes the system's entropy."""
    deals = [str(ttf.advance(ttf.new_game()).history[0]) for _ in range(2)]
    return [*deals, fairness.new_secret(), fairness.new_secret()]


def main():
    return json.dumps({"platform": sys.platform, "report": report(), "entropy": entropy()})
