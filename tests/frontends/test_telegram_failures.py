"""The Telegram bot, when the network, the file or the process fails."""

import asyncio
import logging
import os
import signal
import sqlite3
import sys
import threading
from contextlib import closing

import pytest
import telegram_bot
from frontends.fake_telegram import (
    ASHA,
    BILAL,
    CHITRA,
    DEV,
    FORUM,
    GROUP,
    LEADING,
    OTHER_GROUP,
    OTHER_TOPIC,
    SUPERGROUP,
    THREE,
    TOKEN,
    TOPIC,
    failure,
    running_bot,
)
from shared import telegram_posts
from support import FIXTURES, A, do

import threetwofive as ttf
from threetwofive import hosting
from threetwofive.words import Narrator

tg = pytest.fixture(running_bot, name="tg")


def refuse_writes(tg, refuse=True):
    tg.host.store.db.execute(f"PRAGMA query_only = {refuse}")


# Outages.


@pytest.mark.parametrize("trouble", [failure(502, "Bad Gateway"), "hang"], ids=["502", "hang"])
def test_a_press_that_was_made_in_time_counts_though_polling_fails(tg, trouble):
    tg.open()
    tg.wait(20)
    tg.trouble["getUpdates"] = trouble
    tg.wait(80)
    tg.press(BILAL, "Play K♣", wait=60)
    tg.trouble.clear()
    tg.wait(40)
    assert tg.moves()[-1] == "B play KC"


def test_a_press_that_was_made_in_time_counts_though_the_file_refuses_writes(tg):
    tg.open()
    tg.wait(20)
    count = len(tg.sent)
    refuse_writes(tg)
    tg.press(BILAL, "Play K♣", wait=140)
    assert (tg.table().state, len(tg.sent)) == (LEADING, count)
    refuse_writes(tg, False)
    tg.wait(10)
    assert tg.moves()[-1] == "B play KC"
    assert tg.text(CHITRA).count("Bilal plays K♣.") == 1


def test_a_last_moment_press_counts_though_a_poll_is_slow(tg):
    tg.open()
    tg.wait(100)
    tg.slow["getUpdates"] = 4
    tg.wait(tg.table().due - tg.time() - 2)
    tg.say(DEV, "hello", wait=1)
    tg.press(BILAL, "Play K♣", wait=20)
    assert tg.moves()[-1] == "B play KC"


def test_a_warned_player_whose_press_telegram_dropped_gets_a_new_turn(tg):
    tg.open()
    tg.wait(100)
    tg.trouble["getUpdates"] = failure(502, "Bad Gateway")
    tg.press(BILAL, "Play K♣", wait=200)
    tg.trouble.clear()
    tg.wait(100)
    assert tg.table().state == LEADING
    tg.wait(60)
    assert "You ran out of time" in tg.last(BILAL).text


def test_a_backlog_of_updates_is_heard_before_anyone_is_timed_out(tg):
    tg.open()
    tg.wait(100)
    tg.wait(tg.table().due - tg.time() - 5)
    tg.trouble["getUpdates"] = failure(502, "Bad Gateway")
    for _ in range(250):
        tg.say(DEV, "/start@OtherBot", wait=0)
    tg.press(BILAL, "Play K♣", wait=7)
    tg.trouble.clear()
    tg.wait(20)
    assert tg.moves()[-1] == "B play KC"


# Repeats.


@pytest.mark.parametrize("seconds", [6, 45])
def test_a_slow_reply_repeats_no_message(tg, seconds):
    tg.slow["sendMessage"] = seconds
    tg.say(ASHA, "hello", wait=200)
    assert len(tg.sent) == 1


def test_a_message_goes_out_once_while_the_file_refuses_writes(tg):
    tg.slow["sendMessage"] = 2
    tg.say(ASHA, "hello", wait=1)
    refuse_writes(tg)
    tg.wait(100)
    refuse_writes(tg, False)
    tg.wait(20)
    tg.restart()
    assert len(tg.sent) == 1


def test_a_clean_stop_during_a_send_repeats_and_loses_nothing(tg):
    tg.slow["sendMessage"] = 4
    tg.say(ASHA, "/help", wait=1)
    tg.stop()
    assert len(tg.sent) == 1
    tg.start(ttf.Rules())
    tg.wait(30)
    assert tg.text(ASHA).split() == " ".join(Narrator().rules(ttf.Rules())).split()


def test_a_clean_stop_does_not_wait_for_a_chat_that_is_in_trouble(tg):
    tg.expects_errors = True
    tg.trouble[ASHA] = failure(429, "Too Many Requests", retry_after=3600)
    tg.say(ASHA, "hello")
    began = tg.time()
    tg.stop()
    assert tg.time() - began < 1


# Failed sends.


@pytest.mark.parametrize("outage", [110, 230])
def test_a_failed_send_is_made_good_and_costs_no_turn(tg, outage):
    tg.open()
    tg.trouble[CHITRA] = failure(502, "Bad Gateway")
    tg.say(BILAL, "A♥", wait=outage)
    tg.trouble.clear()
    tg.wait(80)
    assert tg.text(CHITRA).count("Your turn.") == 1
    tg.wait(35)
    assert tg.moves()[-1] == "B play AH"
    tg.play()
    assert tg.table().state.turn is A


def test_a_send_that_a_kill_cuts_off_is_made_good_and_the_restart_times_nobody_out(tg):
    tg.open()
    tg.trouble[CHITRA] = "hang"
    tg.say(BILAL, "A♥")
    assert "Your turn." not in tg.text(CHITRA)
    tg.trouble.clear()
    tg.restart(after=3600)
    assert "Your turn." in tg.last(CHITRA).text
    count = len(tg.sent)
    tg.restart(after=3600)
    tg.wait(85)
    assert (tg.moves()[-1], len(tg.sent)) == ("B play AH", count)
    tg.wait(50)
    assert "You ran out of time" in tg.last(CHITRA).text


def test_news_that_cannot_be_stored_is_told_later_even_after_a_kill(tg):
    tg.open()
    tg.wait(20)
    full = "CREATE TRIGGER full BEFORE INSERT ON outbox BEGIN SELECT abs(-1 << 63); END"
    tg.host.store.db.execute(full)  # The overflow is an `OperationalError`, as a full disk is.
    tg.press(BILAL, "Play A♥")
    assert "Bilal plays A♥." not in tg.text(CHITRA)
    tg.host.store.db.execute("DROP TRIGGER full")
    tg.restart()
    assert "Bilal plays A♥." in tg.last(CHITRA).text


@pytest.mark.parametrize(
    "trouble",
    [
        failure(429, "Too Many Requests", retry_after=100),
        failure(403, "Forbidden: bot was kicked from the group chat"),
        failure(400, "Bad Request: chat not found"),
        "hang",
    ],
    ids=["flood", "kicked", "gone", "hang"],
)
def test_one_groups_trouble_holds_up_no_other_chat(tg, trouble):
    tg.expects_errors = True
    tg.open(people=[DEV], group=OTHER_GROUP)
    tg.wait(20)
    tg.trouble[OTHER_GROUP] = trouble
    for _ in range(2):
        tg.press(DEV, next(iter(tg.last(DEV).buttons)))
        assert "You play" in tg.last(DEV).text
    tg.open()
    tg.play(3)
    tg.wait(12)
    assert "wins the trick" in tg.last(GROUP).text


def test_retry_after_is_obeyed_and_nothing_is_lost(tg):
    tg.expects_errors = True
    tg.open()
    tg.wait(20)
    tg.trouble[GROUP], tg.tries[GROUP] = failure(429, "Too Many Requests", retry_after=60), 0
    tg.play(6)
    tg.trouble.clear()
    tg.wait(50)
    assert tg.tries[GROUP] == 1
    tg.wait(16)
    assert tg.text(GROUP).count("wins the trick") == 2


def test_a_player_is_not_timed_out_while_retry_after_holds_their_question_back(tg):
    tg.expects_errors = True
    tg.open()
    tg.trouble[CHITRA] = failure(429, "Too Many Requests", retry_after=200)
    tg.say(BILAL, "A♥")
    tg.trouble.clear()
    tg.wait(300)
    assert (tg.moves()[-1], "Your turn." in tg.last(CHITRA).text) == ("B play AH", True)


def test_a_player_who_blocks_the_bot_is_timed_out_and_gets_their_hand_on_return(tg):
    tg.open()
    tg.trouble[CHITRA] = failure(403, "Forbidden: bot was blocked by the user")
    tg.say(BILAL, "A♥", wait=135)
    assert "Chitra ran out of time" in tg.last(ASHA).text
    tg.trouble.clear()
    tg.say(CHITRA, "/start")
    assert "Your cards: " in tg.last(CHITRA).text


@pytest.mark.parametrize("is_announced", [False, True])
def test_a_game_follows_its_group_into_a_supergroup(tg, is_announced):
    tg.open()
    tg.wait(20)
    tg.trouble[GROUP] = failure(400, "Bad Request: upgraded", migrate_to_chat_id=SUPERGROUP)
    if is_announced:
        message = tg.message(GROUP, tg.time()) | {"migrate_to_chat_id": SUPERGROUP}
        tg.push(message=message)
        tg.say(BILAL, "/score@TaashBot", SUPERGROUP)
        assert "Round 1 of 3" in tg.last(BILAL).text
        tg.say(BILAL, "/cards")
    tg.play(3)
    tg.wait(10)
    assert "wins the trick" in tg.text(SUPERGROUP)
    tg.say(ASHA, "/score@TaashBot", SUPERGROUP)
    assert "Round 1 of 3" in tg.last(ASHA).text


@pytest.mark.parametrize("damage", ["save = substr(save, 1, 99)", "facts = '[]'", "facts = NULL"])
def test_a_damaged_row_is_kept_and_stops_no_other_game(tg, caplog, damage):
    tg.expects_errors = True
    damaged, _ = tg.open(group=OTHER_GROUP), tg.open()
    with tg.host.store.db as db:
        db.execute(f"UPDATE rooms SET {damage} WHERE id = ?", [damaged])
    tg.restart()
    tg.say(BILAL, "/cards")
    tg.say(BILAL, "A♥")
    assert tg.moves()[-1] == "B play AH"
    assert f"Room {damaged} is damaged" in caplog.text
    assert tg.host.store.db.execute("SELECT count(*) FROM rooms").fetchone() == (2,)


def test_a_request_that_arrives_while_a_bot_thinks_is_not_overwritten(tg, monkeypatch):
    tg.open(do(LEADING, "B play AH", "C play 8H"), [ASHA])
    real, go_on = hosting.tick, threading.Event()
    monkeypatch.setattr(hosting, "tick", lambda *args: go_on.wait(10) and real(*args))
    tg.loop.waits_for_threads = False
    tg.say(ASHA, "Q♥")
    tg.say(ASHA, "/stop")
    tg.press(ASHA, "End the game now")
    go_on.set()
    tg.loop.waits_for_threads = True
    tg.wait(2)
    assert ttf.why_over(tg.table().state) is ttf.EndReason.STOPPED


@pytest.mark.parametrize(
    ("slow", "text"), [("hint", "/hint"), ("review", "/review"), ("tick", "Q♥")]
)
def test_slow_work_for_one_group_freezes_no_other(tg, monkeypatch, slow, text):
    tg.open(do(LEADING, "B play AH", "C play 8H"), [DEV], OTHER_GROUP)
    tg.open()
    module = hosting if slow == "tick" else telegram_posts
    real, began, go_on = getattr(module, slow), threading.Event(), threading.Event()

    def stuck(*args, **options):
        began.set()
        assert go_on.wait(10)
        return real(*args, **options)

    monkeypatch.setattr(module, slow, stuck)
    tg.loop.waits_for_threads, count = False, len(tg.to(DEV))
    tg.say(DEV, text)
    assert began.wait(10)
    tg.say(BILAL, "A♥")
    assert ("Bilal plays A♥." in tg.last(CHITRA).text, len(tg.to(DEV))) == (True, count)
    go_on.set()
    tg.loop.waits_for_threads = True
    tg.wait(2)
    assert len(tg.to(DEV)) == count + 1


# The program and its file.


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_its_owner_can_read_the_database(tg):
    tg.open()
    files = [*tg.path.parent.iterdir()]
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3


def start_from(tg, fixture, *, after):
    tg.kill()
    tg.path.unlink()
    with closing(sqlite3.connect(tg.path)) as db:
        db.executescript((FIXTURES / "telegram" / fixture).read_text(encoding="utf-8"))
    tg.opened |= {*THREE, DEV}
    tg.wait(after)
    tg.start(ttf.Rules())
    tg.wait(10)
    [tg.room] = tg.games()


def test_a_proposal_of_release_2_0_can_be_answered_and_its_finished_game_closes_silently(tg):
    """Dev had proposed to stop, and the group and Asha had yet to be told."""
    start_from(tg, "release-2.0-proposal.sql", after=3600)
    assert "Bilal ran out of time" in tg.text(GROUP)
    tg.press(ASHA, "I agree")
    tg.say(BILAL, "yes")
    assert ttf.why_over(tg.table().state) is ttf.EndReason.STOPPED
    tg.wait(10)
    count = len(tg.sent)
    tg.skip(24 * 3600)
    assert (len(tg.sent), tg.host.store.due_by(1e12)) == (count, set())


def test_a_database_of_version_1_carries_on(tg):
    """It was stored with a game and a lobby in two topics, and news for both in the outbox."""
    start_from(tg, "version-1.sql", after=3600)
    assert [one.topic for one in tg.to(FORUM)] == [TOPIC, OTHER_TOPIC]
    tg.press(DEV, "Join the game", tg.last(FORUM), wait=7)
    assert ("• Dev" in tg.last(FORUM).text, tg.last(FORUM).topic) == (True, OTHER_TOPIC)
    before = tg.moves()
    tg.say(ASHA, "/cards")
    tg.play()
    assert tg.moves()[len(before)].startswith("A play")


def test_a_database_of_release_2_0_carries_on(tg):
    """It was stored with a lobby open, and with Chitra's question still in the outbox."""
    start_from(tg, "release-2.0.sql", after=30 * 24 * 3600)
    [[lobby]] = tg.host.store.db.execute("SELECT id FROM rooms WHERE save IS NULL")
    assert tg.table().state == do(LEADING, "B play AH")
    tg.play(2)
    tg.wait(10)
    assert "Bilal plays A♥.\nChitra plays " in tg.last(GROUP).text
    tg.say(ASHA, f"/start {lobby}")
    assert "• Dev\n• Asha" in tg.last(OTHER_GROUP).text


@pytest.fixture
def run(tg, monkeypatch, capsys, tmp_path):
    """Run `main` on the fake's loop, and return its exit status and what it complains of."""
    monkeypatch.setattr(asyncio, "run", tg.loop.run_until_complete)
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.chdir(tmp_path)
    tg.kill()
    handlers = {one: signal.getsignal(one) for one in (signal.SIGINT, signal.SIGTERM)}

    def run(token, *flags):
        os.environ["TELEGRAM_TOKEN"] = token
        monkeypatch.setattr(sys, "argv", ["telegram_bot.py", *flags])
        tg.loop.call_later(300, tg.loop.stop)  # A bot that stays up fails the test.
        with pytest.raises(SystemExit) as stopped:
            sys.exit(telegram_bot.main())
        return stopped.value.code or 0, capsys.readouterr().err

    yield run
    for one, handler in handlers.items():
        signal.signal(one, handler)


def test_a_missing_token_and_a_bad_file_get_their_cause(run):
    assert "set TELEGRAM_TOKEN" in run("")[1]
    assert "cannot open missing" in run(TOKEN, "--database", "missing/bot.sqlite3")[1]


@pytest.mark.parametrize("is_folder", [True, False])
def test_what_is_no_database_keeps_its_mode(run, tmp_path, is_folder):
    path = tmp_path / "mine"
    path.mkdir() if is_folder else path.write_text("A shopping list.")
    mode = path.stat().st_mode
    status, log = run(TOKEN, "--database", "mine")
    assert (status, "cannot open mine" in log, path.stat().st_mode) == (2, True, mode)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("method", ["getMe", "deleteWebhook", "setMyCommands"])
def test_a_bad_gateway_at_the_start_is_retried_and_a_signal_ends_the_bot(tg, run, method, stop):
    tg.menus.clear()
    tg.trouble[method] = failure(502, "Bad Gateway")
    tg.say(ASHA, "hello")
    tg.loop.call_later(8, tg.trouble.clear)
    tg.loop.call_later(20, signal.raise_signal, stop)
    status, log = run(TOKEN)
    assert (status, "Traceback" in log, len(tg.to(ASHA)), len(tg.menus)) == (0, False, 1, 3)


def test_a_token_that_is_revoked_ends_the_bot_and_loses_no_message(tg, run):
    tg.trouble[ASHA] = revoked = failure(401, "Unauthorized")
    tg.say(ASHA, "hello")
    tg.loop.call_later(20, tg.trouble.update, {"getUpdates": revoked})
    status, log = run(TOKEN, "--database", tg.path.name)
    assert (status, "Traceback" in log, "rejected the token" in log) == (1, False, True)
    tg.trouble.clear()
    tg.start(ttf.Rules())
    assert len(tg.to(ASHA)) == 1


def test_the_token_never_reaches_a_log(run, caplog):
    caplog.set_level(logging.DEBUG)
    status, log = run("123456:another-token")
    assert (status, "/botTOKEN/getMe" in log, "another-token" in log) == (1, True, False)
