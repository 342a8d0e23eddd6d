import re
from functools import partial

import programs
import pytest
from shared.streams import visible
from support import ROOT


@pytest.fixture
def run(tmp_path):
    return partial(programs.run, tmp_path)


def test_every_file_at_the_top_level_is_a_program():
    sources = {path.name: path.read_text("utf-8") for path in (ROOT / "examples").glob("*.py")}
    assert "terminal.py" in sources
    assert [name for name, text in sources.items() if '__name__ == "__main__"' not in text] == []


def test_quickstart_prints_a_whole_game(run):
    output = run("quickstart")
    assert output.count("wins the trick") == 30
    assert re.search(r"(wins|share the win) with \d+ points\.$", output)


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("terminal", ["--rounds", 0], "--rounds: expected at least 1"),
        ("terminal", ["--seed", -1], "seed must be from 0"),
        ("terminal", ["--resume", "missing.json"], "missing.json"),
        ("terminal", ["--resume", ROOT / "README.md"], "not JSON"),
        ("terminal", ["--resume", "game.json", "--rounds", 2], "keeps its own rules"),
        ("scorekeeper", ["--resume", "missing.json"], "missing.json"),
        ("scorekeeper", ["--resume", ROOT / "README.md"], "not JSON"),
        ("scorekeeper", ["--resume", "sheet.json", "--rounds", 2], "keeps its own rules"),
        ("tournament", ["--games", 0], "games must be at least 1"),
    ],
)
def test_bad_flags_get_their_cause(run, name, flags, cause):
    assert cause in run(name, *flags, status=2)


@pytest.mark.slow
def test_tournament_prints_every_pairing(run):
    output = run("tournament", "--games", 2, "--rounds", 1)
    assert len(re.findall(r"\d\.\d\d ± \d", output)) == 6


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "utf-8"])
def test_no_example_crashes_on_the_encoding_of_its_streams(run, encoding):
    run = partial(run, encoding=encoding)
    assert "♠" in run("quickstart")
    names = "--names", "आशा", "بلال", "C", "--rounds", 2
    sheet = run("scorekeeper", *names, typed=["4 4 2", b"\x81\xff", "३ २ ५"])
    assert "Scores: आशा 7, بلال 6, C 7." in visible(sheet)
    assert "तुरुप" in run("terminal", "--seed", 3, "--language=hi", typed=[b"\x81\xff", "♠"])
    assert "±" in run("tournament", "--games", 1, "--rounds", 1)
