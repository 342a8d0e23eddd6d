import re
import signal
import subprocess
import sys

import pytest
import terminal
from support import ROOT, dealt, do, finished, second_round

import threetwofive as ttf
from threetwofive import records


def command(name, *flags):
    return [sys.executable, "-X", "utf8", str(ROOT / "examples" / f"{name}.py"), *map(str, flags)]


@pytest.fixture
def run(tmp_path):
    def run(name, *flags, typed=(), status=0):
        text = "".join(f"{line}\n" for line in typed)
        options = {"cwd": tmp_path, "capture_output": True, "encoding": "utf-8", "timeout": 120}
        done = subprocess.run(command(name, *flags), input=text, **options)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        return done.stderr if status else done.stdout

    return run


def test_quickstart_prints_a_whole_game(run):
    output = run("quickstart")
    assert output.count("wins the trick") == 30
    assert re.search(r"(wins|share the win) with \d+ points\.$", output)


@pytest.mark.parametrize(
    "flags",
    [[], ["--trump-call=first_five_or_highest", "--pulling=debtor_chooses", "--sevens=spade_high"]],
)
def test_terminal_plays_from_the_draw_to_the_winner(run, flags):
    output = run("terminal", "--seed", 3, "--rounds", 2, *flags, typed=["1"] * 99)
    assert output.startswith("A (you) draws the 3, B draws the 5, C draws the 2. C deals first.")
    assert output.count("wins the trick") == 20
    assert re.search(r"Final scores: .*\n.* (wins|share the win)\.\n$", output)


def test_terminal_explains_hints_undoes_and_saves(run, tmp_path):
    start, saved = do(dealt(), "B trump S", "B play QH", "C play 7H"), tmp_path / "game.json"
    saved.write_text(records.dumps(start))
    typed = [
        "undo",
        "as",
        "7d",
        "[/red]",
        "3",
        "hint",
        "king of hearts",
        "save moved.json",
        "undo",
        "save",
    ]
    output = " ".join(run("terminal", "--resume", saved, typed=typed).split())
    for expected in [
        "On the table B Q♥ C 7♥",
        "You have no move to undo.",
        "A cannot play A♠: hearts were led, and A must follow suit.",
        '"7d" is not in the deck',
        '"[/red]" is not a card',
        "The moves are numbered 1 to 2.",
        "Best first, with expected points: A♥",
        "Last trick B Q♥ C 7♥ A K♥ won by A",
        "Undone.",
    ]:
        assert expected in output
    assert output.endswith("Goodbye.")
    assert records.loads((tmp_path / "moved.json").read_bytes()) == start


def test_terminal_shows_a_pull_and_no_card_of_another_hand(run, tmp_path):
    state = do(second_round((3, 4, 3)), "A pull B 0", "draw JS")
    (tmp_path / "game.json").write_text(records.dumps(state))
    output = " ".join(run("terminal", "--resume", "game.json").split())
    assert "You drew J♠" in output
    assert "1 to A" in output
    assert set(re.findall(r"\w+[♠♥♦♣]", output)) == {c.symbol for c in state.hand_of(ttf.Seat.A)}


def test_terminal_names_the_winner_of_a_finished_save(run, tmp_path):
    (tmp_path / "game.json").write_text(records.dumps(finished()))
    assert "Final scores" in run("terminal", "--resume", "game.json")


def test_a_failed_save_leaves_the_earlier_one(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError("no space left")

    path = tmp_path / "game.json"
    terminal.save(dealt(), path)
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        terminal.save(finished(), path)
    assert (records.loads(path.read_bytes()), list(tmp_path.iterdir())) == (dealt(), [path])


def test_terminal_plays_on_after_a_save_fails(run, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    output = run("terminal", "--seed", 3, typed=["save nowhere/game.json", "save notes.txt", "1"])
    assert output.count("Not saved") == 2
    assert "names spades as trump" in output
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_terminal_ends_calmly_on_ctrl_c():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        command("terminal", "--seed", 3),
        encoding="utf-8",
        # A shell makes its background jobs ignore Ctrl-C, and their children too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as process:
        next(line for line in process.stdout if "1) trump" in line)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 0
        assert (process.stdout.read().split()[-1], process.stderr.read()) == ("Goodbye.", "")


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
