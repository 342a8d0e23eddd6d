import os
import re
import shlex
import signal
import subprocess
import sys
from functools import partial
from unittest import mock

import programs
import pytest
from shared.streams import visible
from support import A, B, C, dealt, each

import threetwofive as ttf
from threetwofive import Rules, records, words

NAMES = "--names", "Asha", "Bilal", "Chitra"
NARRATOR = words.Narrator(names=each(*NAMES[1:]))
FIRST = "threetwofive-sheet.json"


@pytest.fixture
def run(tmp_path):
    return partial(programs.call, tmp_path, "scorekeeper")


@pytest.fixture
def saved(tmp_path):
    return lambda name=FIRST: records.loads((tmp_path / name).read_bytes())


def tallied(*rounds, **rules):
    return ttf.replay(ttf.new_game(Rules(**rules)), [ttf.Tally(each(*won)) for won in rounds])


# The scores are those that the scorekeeper of release 1.1 printed.
@pytest.mark.parametrize(
    ("flags", "typed", "scores"),
    [
        ("--rounds=2", "4 4 4|four|9 1 0|undo|4, 4, 2|3 2 5", (7, 6, 7)),
        ("--rounds=1", "undo|2 4 4|unod|\u200fUndo|4,4,2|", (4, 4, 2)),
        ("--pulling=debtor_chooses", "4 4 2|?|tricks|c|3 3 4", (8, 6, 6)),
        ("--pulling=debtor_chooses", "4 4 2|t|t|undo|2 5 3|3 3 4", (5, 8, 7)),
        ("--target=2 --scoring=over_contract", "3 4 3|4 2 4|9 1 0", (2, -1, -1)),
        ("--contracts=dealer_three --pull-order=largest_first", "6 1 3|2 3 5", (8, 4, 8)),
    ],
)
def test_released_input_gives_the_released_scores(run, saved, flags, typed, scores):
    output = run(*flags.split(), typed=typed.split("|"))
    assert saved().scores == each(*scores)
    assert re.findall("Scores: (.*?)\\.", output)[-1] == "A {}, B {}, C {}".format(*scores)


def test_the_narrator_briefs_the_table_and_refuses_a_wrong_total(run):
    output, state = run(*NAMES, typed=["4 4 2", "4 4 4"]), tallied((4, 4, 2))
    assert "\n".join(NARRATOR.briefing(ttf.view_for(state, None))) in output
    assert NARRATOR.refusal(ttf.why_illegal(state, ttf.Tally(each(4, 4, 4)))) in output


@pytest.mark.parametrize("answers", ["t c", "2 1", "हाथ पत्ते", "سر ۱"])
def test_a_debt_paid_in_tricks_changes_the_contracts(run, saved, answers):
    output = run(*NAMES, "--pulling=debtor_chooses", typed=["4 4 2", *answers.split(), "3 3 4"])
    paid = [ttf.Debt(creditor=A, debtor=B, count=1)]
    view = ttf.view_for(ttf.rewind(saved(), 1), None)
    assert NARRATOR.briefing(view, paid_in_tricks=paid)[-1] in output
    assert saved().history[-1] == ttf.Tally(each(3, 3, 4), paid_in_tricks=paid)


def test_a_redirected_sheet_ends_with_the_winner(tmp_path):
    output = programs.run(tmp_path, "scorekeeper", *NAMES, "--rounds=1", typed=["4 4 2"])
    assert output.endswith("Asha and Bilal share the win with 4 points.\n")


@pytest.mark.parametrize("line", ["४ ४ २", "۴ ۴ ۲", "٤، ٤، ٢", "\u200f4 ४ ۲"])
def test_digits_are_read_in_any_script(run, saved, line):
    run(typed=[line])
    assert saved() == tallied((4, 4, 2))


@pytest.mark.parametrize("line", ["", "4 6", "4 4 1 1", "-1 6 5", "4.0 4 2", "9" * 5000 + " 1 0"])
def test_bad_input_is_explained_and_changes_nothing(run, saved, line):
    assert run(typed=["4 4 2", line]).count("Type three numbers") == 2
    assert saved() == tallied((4, 4, 2))


@pytest.mark.parametrize("language", ["hi", "ur"])
def test_an_evening_has_no_english_in_another_language(run, language):
    typed = "undo|rules|score|hint|resign|x|x|4 4 4|more|4 4 2|more|?|t|c|3 3 4|undo|stop|more|"
    flags = f"--language={language}", "--rounds=1", "--pulling=debtor_chooses"
    output = re.sub(".*--resume.*", "", run(*flags, typed=typed.split("|")))
    assert set(re.findall("[A-Za-z]{2,}", output)) == {"Enter"}


def test_one_more_round_is_offered_and_keeps_the_debts(run, saved):
    output = run(*NAMES, "--rounds=1", typed=["4 4 2", "more", "3 2 5", ""])
    assert output.count("more) One more round") == 2
    assert "\n".join(NARRATOR.briefing(ttf.view_for(ttf.rewind(saved(), 2), None))) in output
    assert (saved().is_over, saved().winners) == (True, (A, C))


def test_an_undone_round_is_shown_so_that_it_can_be_typed_again(run):
    output = run("--pulling=debtor_chooses", typed=["5 4 1", "t", "undo"])
    assert "The last entry is taken back. (A 5 · B 4 · C 1)" in output


def test_an_early_end_names_the_winner_and_can_be_taken_back(run, saved):
    output = run(*NAMES, "--pulling=debtor_chooses", typed=["5 3 2", "t", "stop", ""])
    assert "Asha wins with 5 points." in output
    assert "One more round" not in output
    assert saved().history[-1] == ttf.Stop()
    run("--resume", FIRST, typed=["undo"])
    assert saved() == tallied((5, 3, 2), pulling=ttf.PullRule.DEBTOR_CHOOSES)


@pytest.mark.parametrize("who", ["1", "१", "asha"])
def test_a_player_who_resigns_is_placed_last_and_cannot_win(run, saved, who):
    output = run(*NAMES, "--rounds=2", typed=["5 3 2", "resign", who, "score", "5 2 3"])
    assert re.findall(r"(\d\. \w+): \d", output) == ["1. Bilal", "2. Chitra", "3. Asha"]
    assert saved().winners == (B, C)


def test_a_resignation_that_names_nobody_changes_nothing(run, saved):
    run(typed=["5 3 2", "resign", "", "resign", "4"])
    assert saved() == tallied((5, 3, 2))


def test_a_sheet_stopped_before_any_round_has_no_winner(run):
    assert "Nobody wins." in run(typed=["end the game"])


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize("command", programs.REQUESTS)
def test_every_request_gets_an_answer_of_its_own(run, rounds, command):
    def answer(line):
        return re.sub(".*--resume.*", "", run(f"--rounds={rounds}", typed=["4 4 2", line]))

    assert answer(command) not in {answer("xyzzy"), answer("")}


@pytest.mark.parametrize("line", ["help", "?", "madad"])
def test_help_lists_the_commands(run, line):
    assert run(typed=[line]).count("The commands are") == 2


def test_the_printed_command_resumes_with_the_names_rules_and_language(run, saved):
    output = run(*NAMES, "--rounds=2", "--language=hi", typed=["4 4 2"])
    [command] = [line for line in output.splitlines() if "--resume" in line]
    output = run(*shlex.split(command)[-2:], typed=["3 2 5"])
    assert saved() == tallied((4, 4, 2), (3, 2, 5), rounds=2)
    hindi = words.Narrator(language="hi", names=NARRATOR.names)
    assert visible(hindi.event(ttf.events_for(saved(), None)[-1])) in visible(output)


def test_another_file_is_never_overwritten(run, saved, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    run(typed=["4 4 2"])
    typed = ["5 3 2", f"save {FIRST}", "save notes.txt", "save nowhere/x", "save ours", "3 3 4"]
    output = run(typed=typed)
    assert (output.count("holds something else"), output.count("Not saved")) == (2, 1)
    assert (saved(), (tmp_path / "notes.txt").read_text()) == (tallied((4, 4, 2)), "mine")
    assert saved("threetwofive-sheet-2.json") == tallied((5, 3, 2))
    assert saved("ours") == tallied((5, 3, 2), (3, 3, 4))


def test_a_sheet_that_another_program_changed_is_left_as_it_is(run, saved, tmp_path):
    def typed():
        (tmp_path / FIRST).write_text(records.dumps(tallied((4, 4, 2), (3, 3, 4))))
        yield "1 1 8"
        yield "quit"

    run(typed=["4 4 2"])
    with mock.patch("builtins.input", side_effect=typed()):
        output = run("--resume", FIRST)
    assert "--resume=threetwofive-sheet-2.json" in output
    assert f"Another program has changed {tmp_path / FIRST}, so" in output
    assert saved() == tallied((4, 4, 2), (3, 3, 4))
    assert saved("threetwofive-sheet-2.json") == tallied((4, 4, 2), (1, 1, 8))


@pytest.mark.parametrize(
    ("names", "told"),
    [
        (["P", "Q", "R"], "P 4, Q 4, R 2"),
        ({"A": "P", "C": "R", "host": "S"}, "P 4, B 4, R 2"),
        (["P", "Q"], "A 4, B 4, C 2"),
        ({"A": {"first": "P"}}, "A 4, B 4, C 2"),
    ],
)
def test_another_programs_notes_are_used_and_kept(run, saved, tmp_path, names, told):
    meta = {"names": names, "place": "Lahore"}
    (tmp_path / FIRST).write_text(records.dumps(ttf.new_game(), meta=meta))
    assert f"Scores: {told}." in run("--resume", FIRST, typed=["4 4 2", "save copy"])
    for name in FIRST, "copy":
        assert saved(name) == tallied((4, 4, 2))
        assert records.meta_of((tmp_path / name).read_bytes()) == meta


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["P", "Q", "R"], ["Asha", "Bilal", "Chitra"]),
        ({"A": "P", "host": "S"}, {"A": "Asha", "B": "Bilal", "C": "Chitra", "host": "S"}),
    ],
)
def test_new_names_change_only_the_names(run, tmp_path, before, after):
    path = tmp_path / FIRST
    path.write_text(records.dumps(ttf.new_game(), meta={"names": before, "place": "Lahore"}))
    run("--resume", FIRST, *NAMES, typed=["4 4 2"])
    assert records.meta_of(path.read_bytes()) == {"names": after, "place": "Lahore"}


def test_new_names_never_erase_notes_of_an_unknown_form(tmp_path):
    (tmp_path / FIRST).write_text(records.dumps(ttf.new_game(), meta={"names": [{"P": 1}]}))
    complaint = programs.run(tmp_path, "scorekeeper", "--resume", FIRST, *NAMES, status=2)
    assert "--names would erase" in complaint


def test_a_save_of_the_terminal_game_is_refused(tmp_path):
    (tmp_path / "game.json").write_text(records.dumps(dealt()))
    complaint = programs.run(tmp_path, "scorekeeper", "--resume=game.json", status=2)
    assert "not a score sheet" in complaint


def test_an_empty_sheet_leaves_no_file(run, tmp_path):
    run(typed=["4 4 4", "quit"])
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 0), ("SIGKILL", -9)])
def test_no_round_is_lost_when_the_program_is_interrupted(tmp_path, saved, name, status):
    with subprocess.Popen(
        programs.command("scorekeeper"),
        cwd=tmp_path,
        encoding="utf-8",
        # A shell makes its background jobs ignore Ctrl-C, and their children too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
    ) as process:
        print("4 4 2", file=process.stdin, flush=True)
        next(line for line in process.stdout if "Scores" in line)
        programs.let_it_start_reading()
        os.kill(process.pid, getattr(signal, name))
        assert process.wait(timeout=60) == status
    assert saved() == tallied((4, 4, 2))
