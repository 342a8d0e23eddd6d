import os
import re
import shlex
import signal
import subprocess
import sys
from functools import partial

import phrases
import programs
import pytest
import saves
from support import A, dealt, do, finished, second_round

import threetwofive as ttf
from threetwofive import Rules, analysis, records, words

ON_A_HEART_LEAD = do(dealt(), "B trump S", "B play QH", "C play 7H")
NARRATOR = words.Narrator(you=A)


@pytest.fixture
def run(tmp_path):
    return partial(programs.run, tmp_path)


@pytest.fixture
def resume(run, tmp_path):
    def resume(state, *typed, flags=()):
        (tmp_path / "game.json").write_text(records.dumps(state))
        return " ".join(run("terminal", "--resume", "game.json", *flags, typed=typed).split())

    return resume


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["--trump-call=first_five_or_highest", "--pulling=debtor_chooses", "--level=easy"],
        ["--sevens=spade_high", "--contracts=dealer_three", "--level=medium"],
    ],
)
def test_a_game_goes_from_the_draw_to_the_winner(run, flags):
    output = run("terminal", "--seed", 3, "--rounds", 2, *flags, typed=["1"] * 60)
    assert output.startswith("You draw the 3. B draws the 5. C draws the 2. C deals first.")
    assert len(re.findall("wins? the trick", output)) == 20
    assert re.search(r"(wins?|share the win) with", output)


@pytest.mark.parametrize("language", ["hi", "ur"])
def test_a_whole_game_has_no_english_in_another_language(run, language):
    typed = ["rules", "hint", "claim", "review", "undo", "99", *["1"] * 11, "review", ""]
    output = run("terminal", "--seed", 3, "--rounds", 1, "--language", language, typed=typed)
    assert set(re.findall("[A-Za-z]{2,}", output)) == {"Enter"}


def test_every_phrase_is_in_every_language_and_names_only_real_commands():
    assert {len(texts) for texts in phrases.PHRASES.values()} == {len(words.LANGUAGES)}
    for text in phrases.PHRASES["help"] + phrases.PHRASES["at_the_end"]:
        named = [quoted.split()[0] for quoted in re.findall('"(.+?)"', text)]
        assert named
        assert [word for word in named if not NARRATOR.command(word)] == [
            word for word in named if word in phrases.COMMANDS
        ]


def test_it_explains_hints_undoes_and_saves(resume, tmp_path):
    typed = ["undo", "as", "7d", "[/red]", "3", "how to play", "\u200fhint", "pan ka badshah"]
    output = resume(ON_A_HEART_LEAD, *typed, "save moved.json", "undo", "save")
    view = ttf.view_for(ON_A_HEART_LEAD, A)
    for expected in [
        "B Q♥ C 7♥",
        "A♠* K♠* Q♠* A♥ K♥",
        NARRATOR.prompt(view),
        "You have no move to undo.",
        NARRATOR.refusal(ttf.why_illegal(view, ttf.Play(A, view.hand[0]))),
        '"7d" is not in the deck',
        "The moves are numbered 1 to 2.",
        *NARRATOR.rules(view.rules),
        NARRATOR.advice(analysis.advise(view)[0]),
        "Last trick B Q♥ C 7♥ A K♥",
        "Undone.",
    ]:
        assert expected in output
    assert output.endswith("Goodbye.")
    assert records.loads((tmp_path / "moved.json").read_bytes()) == ON_A_HEART_LEAD


def test_it_shows_a_pull_and_no_card_of_another_hand(resume):
    state = do(second_round((3, 4, 3)), "A pull B 0", "draw JS")
    output = resume(state)
    assert f"{NARRATOR.term('drawn')} J♠" in output
    assert "B owes you 1 pull." in output
    assert set(re.findall(r"\w+[♠♥♦♣]", output)) == {card.symbol for card in state.hand_of(A)}


def test_a_fan_is_one_row_and_a_choice_says_what_it_costs(resume):
    assert "1-10) Pull from B" in resume(second_round((3, 4, 3)))
    state = second_round((1, 6, 3), pulling=ttf.PullRule.DEBTOR_CHOOSES)
    view = ttf.view_for(state, A)
    assert NARRATOR.effect(ttf.legal_moves(view)[1], view) in resume(state)


def test_a_claim_is_offered_and_taken_only_when_it_is_sure(resume):
    state = do(dealt(rounds=1), "B trump S", "B play QH", "C play 7H", "A play KH")
    early = resume(state, "claim")
    assert NARRATOR.term("cannot_claim") in early
    assert "claim) " not in early
    output = resume(state, "as", "ks", "qs", "claim")
    assert "claim) Claim the rest" in output
    assert NARRATOR.claim(A) in output
    assert "You win with 10 points" in output


def test_a_finished_save_names_its_winner_and_reviews_each_round(resume):
    state = finished(Rules(rounds=2), seed=1)
    mistakes = [remark for remark in analysis.review(state, A) if remark.is_mistake]
    rounds = [ttf.rewind(state, remark.revision).round_number for remark in mistakes]
    assert set(rounds) == {1, 2}
    for typed, number in [("review", 2), ("review 1", 1)]:
        output = resume(state, typed, "review 3")
        assert NARRATOR.prompt(ttf.view_for(state, A)) in output
        assert NARRATOR.term("no_review_yet") in output
        assert [NARRATOR.remark(one) in output for one in mistakes] == [n == number for n in rounds]


def test_a_new_game_saves_beside_another_games_save(run, tmp_path):
    other = tmp_path / "threetwofive-save.json"
    other.write_text(records.dumps(dealt()))
    run("terminal", "--seed", 3, typed=["save", "1", "save"])
    assert records.loads(other.read_bytes()) == dealt()
    assert {path.name for path in tmp_path.iterdir()} == {other.name, "threetwofive-save-2.json"}


@pytest.mark.parametrize(
    ("answer", "kept"), [("", dealt()), ("no", dealt()), ("y", ON_A_HEART_LEAD)]
)
def test_another_games_save_is_replaced_only_on_a_yes(resume, tmp_path, answer, kept):
    (tmp_path / "other.json").write_text(records.dumps(dealt()))
    assert "Replace it?" in resume(ON_A_HEART_LEAD, "save other.json", answer)
    assert records.loads((tmp_path / "other.json").read_bytes()) == kept


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("name", ["my game.json", "-it's $HOME.json"])
def test_the_command_to_resume_works_when_pasted(run, tmp_path, name):
    output = run("terminal", "--seed", 3, typed=["1", f"save {name}"])
    [pasted] = [line for line in output.splitlines() if "--resume" in line]
    assert f"--resume={name}" in shlex.split(pasted)
    options = {"shell": True, "cwd": tmp_path, "input": "", "encoding": "utf-8", "env": os.environ}
    assert "♠ spades" in subprocess.check_output(pasted, **options)


def test_a_failed_save_leaves_the_earlier_one(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError("no space left")

    path = tmp_path / "game.json"
    saves.save(dealt(), path)
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        saves.save(finished(), path)
    assert (records.loads(path.read_bytes()), list(tmp_path.iterdir())) == (dealt(), [path])


def test_terminal_plays_on_after_a_save_fails(run, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    output = run("terminal", "--seed", 3, typed=["save nowhere/game.json", "save notes.txt", "1"])
    assert output.count("Not saved") == 2
    assert "name spades as trump" in output
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_terminal_ends_calmly_on_ctrl_c():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        programs.command("terminal", "--seed", 3),
        encoding="utf-8",
        # A shell makes its background jobs ignore Ctrl-C, and their children too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as process:
        next(line for line in process.stdout if "1) " in line)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 0
        assert (process.stdout.read().split()[-1], process.stderr.read()) == ("Goodbye.", "")
