"""Nobody loses a move before they have come, or without a warning."""

import pytest
from rooms import (
    ONE,
    THREE,
    TWO,
    greeted,
    invited,
    refusal,
    run_out,
    seated,
    send,
    sent_away,
    step,
    time_out,
    told,
    until,
)
from support import A, B, C

import threetwofive as ttf
from threetwofive import bots, hosting
from threetwofive.hosting import Refusal, Request

HOUR = 3600

# Waiting for people


def test_no_clock_runs_until_everyone_has_come_and_the_mover_then_gets_a_whole_turn():
    table = invited()
    assert (table.awaited, table.due, table.deadline) == ((A, B, C), None, None)
    assert hosting.tick(table, HOUR) is table
    two = send(table, "A return", "B trump S", now=5)
    assert (two.awaited, two.due, told(two, 1)) == ((C,), None, ["ready A", "TrumpNamed"])
    assert send(two, "A return") is two
    for message in "C return", "C leave", "C stop":
        everyone = send(two, message, now=HOUR)
        assert (everyone.awaited, everyone.deadline) == ((), HOUR + 120)


def test_a_message_that_is_refused_does_not_count_as_coming():
    table = invited()
    assert refusal(table, "A trump S") is ttf.Reason.NOT_YOUR_TURN
    assert table.awaited == (A, B, C)


def test_bots_play_up_to_the_turn_of_someone_who_has_not_come():
    table = step(send(invited(TWO), "B trump S", "B play JS"))
    assert (table.state.turn, table.awaited, table.due) == (A, (A,), None)


def test_nobody_is_awaited_alone_or_after_the_end():
    assert invited(ONE).awaited == send(invited(TWO), "A leave").awaited == ()
    assert hosting.close(invited(), 0).awaited == ()


# Warnings and timeouts


def test_a_warning_comes_with_a_quarter_left_and_then_the_medium_bot_makes_one_move():
    table = seated()
    assert (table.due, table.deadline, hosting.tick(table, 89.9)) == (90, 120, table)
    warned = hosting.tick(table, 90)
    assert (told(warned, table.version), warned.due, warned.deadline) == (["hurry B"], 120, 120)
    assert hosting.tick(warned, 119.9) is warned
    assert send(warned, "B trump H", stamp=table.stamp, now=100).due == 190
    late = hosting.tick(warned, 130)
    assert late.state.history[-1] == bots.HeuristicBot()(table.view(B))
    assert told(late, warned.version) == ["timed_out B", "TrumpNamed"]
    assert (late.away, late.state.turn, late.deadline) == ((), B, 250)


def test_a_tick_that_is_an_hour_late_only_warns():
    table = hosting.loads(hosting.dumps(seated()))
    warned = hosting.tick(table, HOUR)
    assert (told(warned, table.version), warned.deadline) == (["hurry B"], HOUR + 30)
    assert hosting.tick(warned, HOUR + 29) is warned
    left = [one.update(A, now=HOUR + 10).seconds_left for one in (table, warned)]
    assert (left, warned.update(A, now=2 * HOUR).seconds_left) == ([30, 20], 0)


def test_a_move_counts_until_the_host_ticks():
    assert send(hosting.tick(seated(), 90), "B trump H", now=500).deadline == 620


@pytest.mark.parametrize("table", [seated(turn_seconds=None), seated(ONE)])
def test_no_clock_runs_without_a_limit_or_with_nobody_waiting(table):
    assert table.due is table.deadline is table.update(B, now=0).seconds_left is None
    assert hosting.tick(table, 10**9) is hosting.restart_clock(table, 10**9) is table


def test_nothing_but_a_move_buys_the_mover_time():
    warned = hosting.tick(seated(), 90)
    busy = send(warned, "B stop", "B refuse", "B pause", "A refuse", "B return", now=110)
    assert (busy.deadline, refusal(busy, "B roll_call")) == (120, Refusal.NOT_OFFERED)


def test_two_timeouts_in_a_row_make_a_person_away_and_the_bot_then_moves_at_once():
    first = time_out(seated(), B)
    away = time_out(first, B)
    assert told(away, first.version) == ["hurry B", "timed_out B", "away B", "Played"]
    assert (away.away, away.present) == ((B,), (A, C))
    turn = until(away, lambda table: table.state.turn is B)
    assert turn.due == 240
    assert told(step(turn), turn.version)[0] == "Played"


@pytest.mark.parametrize("message", ["B play JS", "B return", "B stop"])
def test_anything_from_a_person_breaks_their_run_of_timeouts(message):
    assert time_out(send(time_out(seated(), B), message, now=120), B).away == ()


@pytest.mark.parametrize("message", ["B return", "B stop", "B undo"])
def test_any_accepted_request_brings_a_person_back(message):
    away = sent_away(seated(), B)
    assert refusal(away, "B claim") is Refusal.CANNOT_CLAIM
    back = send(away, message, now=300)
    assert (back.away, told(back, away.version)[0]) == ((), "returned B")
    assert back.deadline == away.deadline  # A clock that was already running is left alone.


def test_a_return_that_starts_the_clock_gives_a_whole_turn():
    alone = until(sent_away(seated(TWO), B), lambda table: table.state.turn is A)
    assert (alone.due, send(alone, "B return", now=1000).deadline) == (None, 1120)
    own_turn = until(alone, lambda table: table.state.turn is B)
    assert send(own_turn, "B return", now=1000).deadline == 1120


def test_nothing_is_due_while_nobody_is_present():
    empty = send(sent_away(seated(TWO), B), "A leave", now=300)
    assert (empty.due, empty.present, empty.state.is_over) == (None, (), False)
    assert send(empty, "B return", now=400).due == 240


def test_a_restart_gives_back_a_whole_turn_and_a_new_warning():
    table = hosting.tick(seated(), 90)
    restarted = hosting.restart_clock(table, 5000)
    assert (restarted.due, restarted.deadline) == (5090, 5120)
    assert send(restarted, "B trump S", stamp=table.stamp, now=5001).deadline == 5121


def test_a_clock_that_steps_backwards_cuts_no_turn_short_and_lengthens_only_one():
    led = send(send(seated(), "B trump S", now=HOUR), "B play JS", now=10)
    assert (led.deadline, send(led, "C play KS", now=20).deadline) == (HOUR + 120, 140)


def test_a_deal_and_a_bots_move_are_taken_although_the_clock_has_stepped_backwards():
    assert told(hosting.tick(hosting.start(ttf.Rules(), TWO, now=HOUR), 0), 0) == ["Dealt"]
    led = send(seated(TWO), "B trump S", "B play JS", now=HOUR)
    assert told(hosting.tick(led, 0), led.version) == ["Played"]


# Pausing


def test_an_agreed_pause_stops_the_clock_until_everyone_is_back():
    warned = hosting.tick(seated(), 90)
    asked = send(warned, "A pause", "B agree", now=100)
    assert (asked.deadline, asked.awaited) == (120, ())
    paused = send(asked, "C pause", now=110)
    assert told(paused, asked.version) == ["agreed C", "paused A"]
    assert (paused.awaited, paused.due) == ((A, B, C), None)
    assert (greeted(paused, HOUR).due, greeted(paused, HOUR).deadline) == (HOUR + 90, HOUR + 120)


def test_a_pause_does_not_wait_for_someone_who_is_away():
    paused = send(sent_away(seated(), B), "A pause", "C agree")
    assert paused.awaited == send(paused, "B return").awaited == (A, C)


@pytest.mark.parametrize(
    "table",
    [
        *(invited(), send(invited(), "A return", "C return")),
        *(seated(turn_seconds=None), seated(ONE), until(seated(rounds=1))),
    ],
)
def test_a_pause_needs_a_clock_that_could_run(table):
    assert refusal(table, "B pause") is Refusal.NOT_OFFERED


# The roll call


def test_whoever_misses_a_roll_call_is_warned_and_then_away():
    called = send(invited(), "A roll_call", now=600)
    assert (called.awaited, called.due, called.deadline) == ((B, C), 690, 720)
    assert told(hosting.tick(called, 690), 1) == ["called_roll A", "hurry B", "hurry C"]
    ended = run_out(send(called, "B trump S", now=650))
    assert told(ended, called.version) == ["TrumpNamed", "hurry C", "away C"]
    assert (ended.away, ended.awaited, ended.deadline) == ((C,), (), 840)
    assert send(ended, "C return").present == (A, B, C)


def test_a_roll_call_ends_when_everyone_has_answered():
    warned = hosting.tick(send(invited(), "A roll_call", "B return"), 90)
    answered = send(warned, "C return", now=100)
    assert (answered.away, answered.due, answered.deadline) == ((), 190, 220)


def test_a_late_tick_only_warns_of_the_end_of_a_roll_call():
    warned = hosting.tick(send(invited(), "A roll_call"), HOUR)
    assert (warned.away, warned.deadline) == ((), HOUR + 30)
    assert hosting.restart_clock(warned, HOUR).deadline == HOUR + 120


@pytest.mark.parametrize(
    "table",
    [
        *(seated(), send(invited(), "B return", "C return"), send(invited(), "B roll_call")),
        *(invited(TWO, turn_seconds=None), until(seated(rounds=1, turn_seconds=None))),
    ],
    ids=["all here", "only the caller is awaited", "under way", "two people", "over"],
)
def test_a_roll_call_needs_someone_to_wait_for(table):
    assert refusal(table, "A roll_call") is Refusal.NOT_OFFERED
    assert Request.ROLL_CALL not in hosting.legal_requests(table, A)


def test_with_no_clock_two_people_can_go_on_without_a_third():
    called = send(seated(THREE, turn_seconds=None), "A roll_call", now=HOUR)
    assert (called.awaited, called.deadline) == ((B, C), HOUR + 120)
    ended = run_out(send(called, "C return"))
    assert (ended.away, ended.deadline, until(ended).state.is_over) == ((B,), None, True)


@pytest.mark.parametrize("meanwhile", [[], ["C leave"]])
def test_with_no_clock_one_person_cannot_go_on_while_the_others_sleep(meanwhile):
    ended = run_out(send(seated(turn_seconds=None), "A roll_call", *meanwhile))
    assert (ended.away, ended.due, told(ended, 0)[-1]) == ((), None, "lapsed A")
