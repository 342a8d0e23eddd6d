"""The save files of the terminal game and the scorekeeper."""

import errno
import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import programs
import pytest
from shared.phrases import phrase
from shared.saves import BlockedError, SaveFile, TakenError
from shared.streams import visible
from support import dealt, finished

import threetwofive as ttf
from threetwofive import records

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and permissions")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files():
    return {path.name: records.loads(path.read_bytes()) for path in Path().iterdir()}


@pytest.mark.parametrize("resumed", [False, True])
def test_programs_that_save_at_one_moment_lose_nothing(resumed):
    games = [ttf.advance(ttf.new_game(), seed=seed) for seed in range(4)]
    ready = Barrier(len(games))

    def save(game):
        file = SaveFile("game")
        if resumed:
            file.load(Path("game.json"))
        ready.wait(timeout=60)
        return file.save(game).name

    if resumed:
        SaveFile("game").save(ttf.new_game())
    with ThreadPoolExecutor(len(games)) as pool:
        names = list(pool.map(save, games))
    assert [files()[name] for name in names] == games
    assert len(files()) == len(games)


@pytest.mark.parametrize("resumed", [False, True])
def test_a_save_just_before_anothers_rename_goes_to_a_new_file(resumed, monkeypatch):
    first, second, replace = SaveFile("game"), SaveFile("game"), Path.replace
    if resumed:
        second.load(first.save(ttf.new_game()))

    def interrupted(*paths):
        monkeypatch.setattr(Path, "replace", replace)
        second.save(finished())
        replace(*paths)

    monkeypatch.setattr(Path, "replace", interrupted)
    first.save(dealt())
    assert files() == {"game.json": dealt(), "game-2.json": finished()}


def test_consent_to_replace_a_file_covers_only_what_it_held_then():
    other, file = SaveFile("other"), SaveFile("game")
    seen = other.save(ttf.new_game()).read_bytes()
    other.save(dealt())
    with pytest.raises(TakenError):
        file.save(finished(), "other.json", replacing=seen)
    assert files() == {"other.json": dealt()}


def test_a_lock_left_by_a_crash_is_named_and_blocks_no_unnamed_save():
    file = SaveFile("game")
    file.save(ttf.new_game())
    Path("game.json.lock").touch()
    with pytest.raises(BlockedError, match=r"delete .*game\.json\.lock"):
        file.save(dealt(), "game.json")
    assert records.loads(file.save(dealt()).read_bytes()) == dealt()


@pytest.mark.parametrize("code", [errno.EPERM, errno.ENOTSUP])
def test_a_drive_that_refuses_chmod_still_takes_every_save(monkeypatch, code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "chmod", refuse)
    file = SaveFile("game")
    file.save(dealt())
    file.save(finished())
    assert files() == {"game.json": finished()}


def test_a_read_only_file_is_not_replaced_even_with_consent():
    path = SaveFile("game").save(dealt())
    path.chmod(0o444)
    with pytest.raises(BlockedError, match=r"game\.json is read-only"):
        SaveFile("game").save(finished(), "game.json", replacing=path.read_bytes())
    assert files() == {"game.json": dealt()}


@pytest.mark.parametrize("language", ["en", "hi", "ur"])
@pytest.mark.parametrize("obstacle", ["locked", "read_only"])
@pytest.mark.parametrize(
    ("program", "state", "typed"),
    [("scorekeeper", ttf.new_game(), ["stop"]), ("terminal", dealt(), ["stop", "y", "save"])],
)
def test_a_program_that_moves_to_a_new_file_says_why_once(
    tmp_path, monkeypatch, program, state, typed, obstacle, language
):
    monkeypatch.setenv("COLUMNS", "500")
    own = named = Path("own.json").resolve()
    own.write_text(records.dumps(state))
    if obstacle == "locked":
        (named := own.with_suffix(".json.lock")).touch()
    else:
        own.chmod(0o444)
    flags = "--resume", own, "--language", language
    output = visible(programs.call(tmp_path, program, *flags, typed=[*typed, "save"]))
    assert output.count(phrase(obstacle, language).format(named)) == 1
    assert records.loads(own.read_bytes()) == state
    [new] = Path().glob("threetwofive-*")
    assert records.loads(new.read_bytes()).is_over


def test_a_failed_save_leaves_the_earlier_one(monkeypatch):
    def full_disk(_):
        raise OSError("no space left")

    file = SaveFile("game")
    file.save(dealt())
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        file.save(finished())
    assert files() == {"game.json": dealt()}


@posix
@pytest.mark.parametrize(
    ("program", "state", "typed"),
    [("scorekeeper", ttf.new_game(), ["stop"]), ("terminal", dealt(), ["stop", "y", "save"])],
)
def test_a_save_through_a_link_updates_the_real_file(tmp_path, program, state, typed):
    real, link = Path("elsewhere/real.json"), Path("link.json")
    real.parent.mkdir()
    real.write_text(records.dumps(state))
    real.chmod(0o640)
    link.symlink_to(real)
    programs.call(tmp_path, program, "--resume", link, typed=typed)
    assert records.loads(real.read_bytes()).is_over
    assert (link.readlink(), stat.S_IMODE(real.stat().st_mode)) == (real, 0o640)


@posix
def test_a_new_save_is_private_and_follows_no_link_that_it_was_not_given():
    Path("game.json").symlink_to("missing.json")
    path = SaveFile("game").save(dealt())
    assert (path.name, stat.S_IMODE(path.stat().st_mode)) == ("game-2.json", 0o600)
