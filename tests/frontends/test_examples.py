import re
from functools import partial

import programs
import pytest
from support import ROOT


@pytest.fixture
def run(tmp_path):
    return partial(programs.run, tmp_path)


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
        ("tournament", ["--games", 0], "games must be at least 1"),
    ],
)
def test_bad_flags_get_their_cause(run, name, flags, cause):
    assert cause in run(name, *flags, status=2)


def test_scorekeeper_follows_the_worked_example(run):
    typed = ["4 4 4", "four", "9 1 0", "undo", "4, 4, 2", "3 2 5"]
    output = run("scorekeeper", "--names", "Asha", "Bilal", "Chitra", "--rounds", 2, typed=typed)
    assert "must add up to 10, not 12" in output
    assert "Type three numbers" in output
    assert (
        "Scores: Asha 4, Bilal 4, Chitra 2.\n\nRound 2: Bilal deals.\nAsha pulls 1 from Bilal.\n"
        "Asha pulls 1 from Chitra.\nContracts: Asha 3, Bilal 2, Chitra 5.\n"
    ) in output
    assert output.endswith("Scores: Asha 7, Bilal 6, Chitra 7.\nAsha and Chitra share the win.\n")


def test_scorekeeper_settles_in_tricks(run):
    output = run(
        "scorekeeper", "--pulling=debtor_chooses", typed=["4 4 2", "?", "tricks", "c", "3 3 4"]
    )
    assert "A pulls 1 from C.\nContracts: A 2, B 3, C 5." in output
    assert "Scores: A 8, B 6, C 6." in output
    assert output.endswith("Goodbye.\n")


def test_tournament_prints_every_pairing(run):
    output = run("tournament", "--games", 2, "--rounds", 1)
    assert len(re.findall(r"\d\.\d\d ± \d", output)) == 6


def test_scorekeeper_takes_back_a_typo_in_the_last_round(run):
    output = run("scorekeeper", "--rounds", 1, typed=["2 4 4", "unod", "\u200fUndo", "4 4 2", ""])
    assert "B and C share the win." in output
    assert output.endswith("Scores: A 4, B 4, C 2.\nA and B share the win.\n")


def test_scorekeeper_takes_the_family_rules(run):
    flags = "--contracts=dealer_three", "--pull-order=largest_first", "--give-back=keep_one"
    output = run("scorekeeper", *flags, typed=["6 1 3"])
    assert "A pulls 3 from B.\nC pulls 1 from B.\nContracts: A 2, B 3, C 5." in output


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "utf-8"])
def test_no_example_crashes_on_the_encoding_of_its_streams(run, encoding):
    run = partial(run, encoding=encoding)
    assert "♠" in run("quickstart")
    names = "--names", "आशा", "بلال", "C", "--rounds", 2
    sheet = run("scorekeeper", *names, typed=["4 4 2", b"\x81\xff", "३ २ ५"])
    assert "Scores: आशा 7, بلال 6, C 7." in sheet
    assert "तुरुप" in run("terminal", "--seed", 3, "--language=hi", typed=[b"\x81\xff", "♠"])
    assert "±" in run("tournament", "--games", 1, "--rounds", 1)
