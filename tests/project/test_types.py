"""What a user's type checker makes of the library."""

import re
from typing import get_args

import pytest
from mypy import api
from support import ROOT

import threetwofive as ttf
from threetwofive import events, phases

HEADER = """\
from typing import assert_never
import numpy as np
import threetwofive as ttf
from threetwofive import *
from threetwofive import arena, bots, wire
from threetwofive.events import *
from threetwofive.phases import *
state = new_game()
"""
UNIONS = {"Phase": phases.Phase, "Event": events.Event, "Move": ttf.Move, "Action": ttf.Action}


def match_over(name, members):
    cases = "".join(f"        case {member.__name__}(): pass\n" for member in members)
    return f"def f(x: {name}) -> None:\n    match x:\n{cases}        case _: assert_never(x)\n"


GOOD = {f"whole_{name}": match_over(name, get_args(union)) for name, union in UNIONS.items()} | {
    "numpy_integers": """
n = np.int64(1)
Rules(rounds=n, target=n), Pull(Seat.A, Seat.B, n), Debt(creditor=Seat.A, debtor=Seat.B, count=n)
advance(state, seed=n), rewind(state, n), events_for(state, None, since=n)
score_round(Seat.A, dict.fromkeys(Seat, n)), bots.SearchBot(seed=n, samples=n)
""",
    "results": """
rounds: int = Rules().rounds + Pull(Seat.A, Seat.B).position
bot: bots.Bot = bots.HeuristicBot()
Deal({seat: list(DECK[:10]) for seat in Seat})
""",
}
BAD = {
    **{
        f"missed_{name}": (match_over(name, get_args(union)[1:]), "[arg-type]")
        for name, union in UNIONS.items()
    },
    "write_to_a_value": ("DECK[0].rank = Rank.TEN", "read-only"),
    "write_to_a_state": ("state.turn = Seat.A", "read-only"),
    "write_to_a_view": ("view_for(state, None).hand = ()", "read-only"),
    "write_to_scores": ("state.scores[Seat.A] = 9", "[index]"),
    "string_for_a_card": ("Play(Seat.A, 'AS')", "[arg-type]"),
    "float_for_a_seed": ("advance(state, seed=0.5)", "[arg-type]"),
    "state_on_the_wire": ("wire.to_json(state)", "[arg-type]"),
    "state_for_a_bot": ("bots.HeuristicBot()(state)", "[arg-type]"),
    "view_with_no_seat": ("view_for(state)", "[call-arg]"),
}
# The programs on each page of the manual.
PROGRAMS = {
    f"page_{page.stem.replace('-', '_')}": "\n".join(blocks)
    for page in (ROOT / "docs").rglob("*.md")
    if (blocks := re.findall(r"```\{testcode\}\n(?!:hide:)(.*?)```", page.read_text("utf-8"), re.S))
}


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    folder = tmp_path_factory.mktemp("user")
    for name, code in PROGRAMS.items():
        (folder / f"{name}.py").write_text(code, encoding="utf-8")
    for name, code in (GOOD | {name: code for name, (code, _) in BAD.items()}).items():
        (folder / f"{name}.py").write_text(HEADER + code)
    flags = ["--strict", "--config-file=", f"--cache-dir={folder / 'cache'}"]
    report, crash, _ = api.run([*flags, *map(str, folder.glob("*.py"))])
    assert not crash
    return lambda name: [
        line for line in report.splitlines() if f"{name}.py:" in line and "error" in line
    ]


@pytest.mark.slow
def test_right_code_passes_and_each_mistake_fails(errors):
    assert {name: errors(name) for name in GOOD} == {name: [] for name in GOOD}
    for name, (_, expected) in BAD.items():
        [error] = errors(name)
        assert expected in error


@pytest.mark.slow
def test_the_manuals_programs_pass_a_strict_check(errors):
    assert "page_hosting" in PROGRAMS
    assert [error for name in PROGRAMS for error in errors(name)] == []
