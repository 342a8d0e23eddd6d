import os
import re
import shlex
import signal
import subprocess
import sys
import unicodedata
from functools import partial
from itertools import chain

import programs
import pytest
from shared import phrases
from support import A, B, dealt, do, each, finished, second_round, tour

import threetwofive as ttf
from threetwofive import Rules, analysis, records, words

ON_A_HEART_LEAD = do(dealt(), "B trump S", "B play QH", "C play 7H")
GIVING_BACK = do(second_round((3, 4, 3)), "A pull B 0", "draw JS")
NARRATOR = words.Narrator(you=A)


@pytest.fixture
def run(tmp_path):
    return partial(programs.call, tmp_path)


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
@pytest.mark.slow
def test_a_game_goes_from_the_draw_to_the_winner(run, flags):
    output = run("terminal", "--seed", 3, "--rounds", 2, *flags, typed=["1"] * 60)
    assert output.startswith("You draw the 3. B draws the 5. C draws the 2. C deals first.")
    assert len(re.findall("wins? the trick", output)) == 20
    assert re.search(r"(wins?|share the win) with", output)


@pytest.mark.parametrize("language", ["hi", "ur"])
@pytest.mark.slow
def test_a_whole_game_has_no_english_in_another_language(run, language):
    typed = ["rules", "hint", "claim", "review", "undo", "hand", "score", "resign", "", "99"]
    typed += [*["1"] * 11, "review", ""]
    output = run("terminal", "--seed", 3, "--rounds", 1, "--language", language, typed=typed)
    assert set(re.findall("[A-Za-z]{2,}", output)) == {"Enter"}


def test_every_phrase_is_in_every_language_and_names_only_real_commands():
    assert {len(texts) for texts in phrases.PHRASES.values()} == {len(phrases.LANGUAGES)}
    for text in chain(*map(phrases.PHRASES.get, ["help", "at_the_end", "sheet_help", "sheet_end"])):
        named = [one.split(" [")[0] for one in re.findall('"(.+?)"', text) if one != "4 4 2"]
        assert named
        assert all(phrases.split_command(word, NARRATOR)[0] for word in named)
    for command in "extend", "claim":
        for word in phrases.PHRASES[command]:
            assert phrases.split_command(word, NARRATOR) == (command, "")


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
    state = GIVING_BACK
    output = resume(state)
    assert f"{NARRATOR.term('drawn')} J♠" in output
    assert "B owes you 1 pull." in output
    assert set(re.findall(r"\w+[♠♥♦♣]", output)) == {card.symbol for card in state.hand_of(A)}


def test_a_fan_is_one_row_and_a_choice_says_what_it_costs(resume):
    assert "1-10) Pull from B" in resume(second_round((3, 4, 3)))
    state = second_round((1, 6, 3), pulling=ttf.PullRule.DEBTOR_CHOOSES)
    view = ttf.view_for(state, A)
    assert NARRATOR.effect(ttf.legal_moves(view)[1], view) in resume(state)


@pytest.mark.parametrize("word", ["undo", "take back", "पीछे", "चाल वापस", "پیچھے", "/undo"])
def test_a_pull_can_be_undone_in_every_language(resume, word):
    assert "Undone." in resume(GIVING_BACK, word)


@pytest.mark.parametrize("line", ["madad", "؟", "?", "", "help", "मदद करो"])
def test_help_lists_the_commands(resume, line):
    output = resume(ON_A_HEART_LEAD, line)
    assert output.count(phrases.phrase("help", "en")) == 2
    assert "You play" not in output


@pytest.mark.parametrize(
    "line", ["undo KH", "hint KH", "पीछे KH", "quit KH", "sorry, wrong card KH"]
)
def test_a_card_beside_a_command_or_in_talk_is_not_played(resume, line):
    output = resume(ON_A_HEART_LEAD, line)
    assert "You play" not in output
    assert "no move" in output or "Did you mean" in output


def test_only_talk_is_pointed_to_the_commands(resume):
    pointer = phrases.phrase("see_commands", "en")
    assert [pointer in resume(ON_A_HEART_LEAD, line) for line in ("bye", "7d")] == [True, False]


@pytest.mark.parametrize("yes", ["y", "Yes", "हाँ", "ہاں", "ha"])
def test_a_suggested_move_is_played_on_a_yes(resume, yes):
    asked, played = resume(ON_A_HEART_LEAD, "boom, king of harts", yes).split('just type "y".')
    assert "Did you mean K♥?" in asked
    assert "You play K♥" in played


@pytest.mark.parametrize("between", ["no", "", "score", "99"])
def test_a_suggestion_lapses_after_any_other_answer(resume, between):
    assert "You play" not in resume(ON_A_HEART_LEAD, "boom, king of harts", between, "y")


def test_the_hand_and_the_places_are_shown_on_request(resume):
    state = ttf.advance(ttf.replay(ttf.new_game(), [ttf.Tally(each(2, 4, 4))]), seed=1)
    while state.turn is not A:
        state = ttf.advance(ttf.apply(state, ttf.legal_moves(state)[0]), seed=1)
    _, hand, score, _ = resume(state, "my cards", "score").split(">")
    assert all(card.symbol in hand for card in state.hand_of(A))
    assert re.findall(r"(\d)\. (\w):", score) == [("1", "B"), ("1", "C"), ("3", "A")]


@pytest.mark.parametrize("state", [GIVING_BACK, finished(Rules(rounds=1))])
@pytest.mark.parametrize("command", programs.REQUESTS)
def test_every_request_gets_an_answer_of_its_own(resume, state, command):
    assert NARRATOR.command(command) is not None
    answer, unknown = (resume(state, line).split(">")[1] for line in (command, "xyzzy"))
    assert answer.strip() not in {"", unknown.strip()}
    assert "reads as a request" not in answer


@pytest.mark.parametrize("before", [GIVING_BACK, ttf.apply(GIVING_BACK, ttf.Resign(B))])
def test_resigning_needs_a_yes_ends_the_game_and_is_undone_in_one_step(resume, tmp_path, before):
    def after(*typed):
        resume(before, *typed, "save")
        return records.loads((tmp_path / "game.json").read_bytes())

    ended = after("resign", "y")
    assert (ended.is_over, ttf.places(ended)[A] > 1, A in ended.winners) == (True, True, False)
    assert after("resign", "no") == after("resign", "y", "undo") == before


def test_a_game_stopped_in_its_first_round_has_no_winner(resume):
    assert "Nobody wins." in resume(ON_A_HEART_LEAD, "end the game", "y")


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_no_label_of_a_move_is_taken_for_a_command(language):
    narrator = words.Narrator(language=language, you=A)
    views = [ttf.view_for(state, A) for state in tour() if state.turn is A]
    labels = {narrator.label(move, view) for view in views for move in ttf.legal_moves(view)}
    assert {phrases.split_command(label, narrator)[0] for label in labels} == {None}


def test_a_pull_has_one_numbering(resume):
    output = resume(second_round((4, 4, 2)), "pull c 15", "11")
    assert output.count("Each number from 1 to 20 is one face-down card.") == 2
    assert "0 to 9" not in output
    assert re.search(r"You pull \S+ from C\.", output)


def test_a_debt_is_told_once_between_two_moves(resume):
    state = do(dealt(), "B trump S", "B play QH", "C play 7H", "A play KH")
    output = resume(state, "as", "ks", "qs", "claim", "1", "1", flags=["--level=easy", "--seed=1"])
    *_, first_pull, giving, second_pull, _ = output.split(">")
    assert "Round 1 ends." in first_pull
    assert [screen.count("C owes you") for screen in (first_pull, giving, second_pull)] == [1, 1, 1]


@pytest.mark.parametrize("width", [40, 61, 80])
def test_no_hindi_line_overflows_the_terminal(run, tmp_path, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    (tmp_path / "game.json").write_text(records.dumps(second_round((4, 4, 2))))
    output = run("terminal", "--resume=game.json", "--language=hi", typed=["rules", "1", "1"])
    # As in tmux and the C library's wcwidth, only these marks take no column.
    columns = [
        sum(unicodedata.category(letter) not in {"Mn", "Cf"} for letter in line.removeprefix("> "))
        for line in output.splitlines()
    ]
    assert width - 5 < max(columns) <= width


def test_urdu_has_no_latin_comma(resume):
    state = ttf.advance(ttf.new_game(), seed=1)
    output = resume(state, "rules", flags=["--language=ur", "--level=easy"])
    assert words.Narrator(language="ur").term("dealer") in output
    assert "," not in output


def test_the_hand_is_shown_with_trumps_first(resume):
    state = do(dealt(), "B trump C", "B play QH", "C play 7H")
    assert "A♣* K♣* A♠ K♠ Q♠" in resume(state)


def test_one_more_round_is_played_on_the_same_game(resume, tmp_path):
    state = finished(Rules(rounds=1))
    output = resume(
        state, "One more round", *["1"] * 25, "save", "", flags=["--level=easy", "--seed=1"]
    )
    saved = records.loads((tmp_path / "game.json").read_bytes())
    assert "more) One more round" in output
    assert (saved.is_over, len(saved.results)) == (True, 2)
    assert saved.history[: state.revision + 1] == (*state.history, ttf.Extend())


def test_a_game_stops_early_only_on_a_yes_and_cannot_then_be_extended(resume, tmp_path):
    stopped = ttf.apply(GIVING_BACK, ttf.Stop())
    resume(GIVING_BACK, "stop", "", "save")
    assert records.loads((tmp_path / "game.json").read_bytes()) == GIVING_BACK
    output = resume(GIVING_BACK, "stop", "y", "more", "review", "save", "")
    assert records.loads((tmp_path / "game.json").read_bytes()) == stopped
    assert NARRATOR.prompt(ttf.view_for(stopped, A)) in output
    assert NARRATOR.term("extend") not in output


def test_a_stop_and_a_games_last_card_can_be_undone(resume, tmp_path):
    resume(GIVING_BACK, "stop", "y", "undo", "save")
    assert records.loads((tmp_path / "game.json").read_bytes()) == GIVING_BACK
    resume(finished(Rules(rounds=1)), "undo", "save")
    saved = records.loads((tmp_path / "game.json").read_bytes())
    assert (saved.turn, len(saved.hand_of(A))) == (A, 1)


@pytest.mark.parametrize("state", [GIVING_BACK, ttf.apply(GIVING_BACK, ttf.Stop())])
def test_a_refused_extra_round_is_explained(resume, state):
    assert NARRATOR.refusal(ttf.why_illegal(state, ttf.Extend())) in resume(state, "more")


def test_another_programs_notes_are_kept(run, tmp_path):
    meta = {"names": ["P", "Q", "R"], "place": "Lahore"}
    (tmp_path / "game.json").write_text(records.dumps(GIVING_BACK, meta=meta))
    run("terminal", "--resume=game.json", typed=["stop", "y", "save", "save copy"])
    expected = records.dumps(ttf.apply(GIVING_BACK, ttf.Stop()), meta=meta)
    found = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert found == {"game.json": expected, "copy": expected}


def test_a_score_sheet_is_opened_but_replaced_only_on_a_yes(run, tmp_path):
    sheet = records.dumps(ttf.new_game(), meta={"names": {"A": "Asha"}})
    (tmp_path / "sheet.json").write_text(sheet)
    output = run("terminal", "--resume=sheet.json", typed=["save", "save sheet.json", "no"])
    assert "Replace it?" in output
    assert (tmp_path / "sheet.json").read_text() == sheet
    assert (tmp_path / "threetwofive-save.json").exists()


def test_a_claim_is_offered_and_taken_only_when_it_is_sure(resume):
    state = do(dealt(rounds=1), "B trump S", "B play QH", "C play 7H", "A play KH")
    early = resume(state, "claim")
    assert NARRATOR.term("cannot_claim") in early
    assert "claim) " not in early
    output = resume(state, "as", "ks", "qs", "claim")
    assert "claim) Claim the rest" in output
    assert NARRATOR.claim(A) in output
    assert "You win with 10 points" in output


@pytest.mark.slow
def test_a_finished_save_names_its_winner_and_reviews_each_round(resume):
    state = finished(Rules(rounds=2), seed=1)
    mistakes = [remark for remark in analysis.review(state, A) if remark.is_mistake]
    rounds = [ttf.rewind(state, remark.revision).round_number for remark in mistakes]
    assert set(rounds) == {1, 2}
    for typed, number in [("review", 2), ("review 1", 1), ("review १", 1)]:
        output = resume(state, typed, "review 3")
        assert NARRATOR.prompt(ttf.view_for(state, A)) in output
        assert phrases.phrase("no_such_round", "en") in output
        assert NARRATOR.term("no_review_yet") not in output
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
@pytest.mark.slow
def test_the_command_to_resume_works_when_pasted(tmp_path, name):
    output = programs.run(tmp_path, "terminal", "--seed", 3, typed=["1", f"save {name}"])
    [pasted] = [line for line in output.splitlines() if "--resume" in line]
    assert f"--resume={name}" in shlex.split(pasted)
    options = {"shell": True, "cwd": tmp_path, "input": "", "encoding": "utf-8", "env": os.environ}
    assert "♠ spades" in subprocess.check_output(pasted, **options)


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
        programs.let_it_start_reading()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 0
        assert (process.stdout.read().split()[-1], process.stderr.read()) == ("Goodbye.", "")


def test_a_language_added_to_the_library_gets_english_phrases_and_moves_no_other(monkeypatch):
    monkeypatch.setattr(words, "LANGUAGES", ("en", "bn", "hi", "ur"))
    said = [phrases.phrase("goodbye", language) for language in words.LANGUAGES]
    assert said == ["Goodbye.", "Goodbye.", "फिर मिलेंगे।", "پھر ملیں گے۔"]
