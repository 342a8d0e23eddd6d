"""Giving a seat away, closing, a rematch, and who is blamed for which move."""

import pytest
from rooms import (
    ASHA,
    BILAL,
    ONE,
    ROBOT,
    THREE,
    greeted,
    invited,
    refusal,
    seated,
    send,
    sent_away,
    time_out,
    told,
    until,
)
from support import A, B, C, each

import threetwofive as ttf
from threetwofive import analysis, hosting
from threetwofive.hosting import Player, Refusal, Request

DEV, HOUR = Player("Dev"), 3600
OVER = until(seated(rounds=1))

# Giving a seat away


def test_a_new_person_is_awaited_and_takes_over_the_game_its_luck_and_its_news():
    table = send(sent_away(seated(), B), "A stop")
    given = hosting.reseat(table, B, DEV, now=300)
    assert (given.players[B], given.away, given.awaited, given.due) == (DEV, (), (B,), None)
    assert told(given, table.version) == ["seated B", "lapsed A"]
    assert given.news(B)[:-2] == table.news(B)
    assert until(greeted(given)).state == until(send(table, "B refuse")).state


def test_a_bot_in_a_latecomers_seat_starts_the_clock():
    table = hosting.reseat(send(invited(), "A return", "B return"), C, ROBOT, now=600)
    assert (table.present, table.awaited, table.deadline) == ((A, B), (), 720)
    assert refusal(table, "C return") is Refusal.NOT_YOUR_SEAT


def test_a_table_that_has_not_been_ticked_is_a_lobby():
    lobby = send(hosting.start(ttf.Rules(), each(ASHA, ROBOT, ROBOT), now=0, seed=7), "A return")
    joined = hosting.reseat(lobby, B, BILAL, now=HOUR)
    assert (joined.state.revision, joined.awaited) == (0, (B,))
    assert hosting.tick(joined, HOUR).state == seated().state


def test_a_newcomer_inherits_no_roll_call_no_button_and_no_count_of_proposals():
    table = send(invited(), *["B stop", "B refuse"] * 3, "A roll_call")
    given = hosting.reseat(hosting.tick(table, 90), B, DEV, now=119)
    assert (told(given, 0)[-2:], given.due) == (["seated B", "lapsed A"], None)
    for message in "B trump S", "B leave", "B return":
        assert refusal(given, message, stamp=table.stamp) is Refusal.STALE
    assert send(given, "B stop").proposal
    assert send(given, "C leave", stamp=table.stamp).state.resigned == (C,)


def test_a_leavers_seat_cannot_be_given_away():
    with pytest.raises(ValueError, match="seat A has resigned"):
        hosting.reseat(send(seated(), "A leave"), A, DEV, now=0)


# Closing and playing again


def test_closing_stops_a_game_and_keeps_a_finished_ones_result():
    table = send(seated(), "A stop")
    closed = hosting.close(table, 5)
    assert told(closed, table.version) == ["Stopped", "GameEnded", "lapsed A"]
    assert hosting.close(OVER, 5).state == OVER.state
    assert hosting.close(closed, 9) is closed


@pytest.mark.parametrize("table", [send(invited(), "A roll_call"), send(OVER, "A extend")])
def test_nothing_changes_a_closed_table(table):
    closed = hosting.loads(hosting.dumps(hosting.close(table, 5)))
    assert (table.is_closed, closed.is_closed, closed.update(A, now=5).is_closed) == (0, 1, 1)
    assert (closed.due, closed.proposal, hosting.legal_requests(closed, B)) == (None, None, ())
    for message in "B trump S", *(f"B {request.value}" for request in Request):
        assert refusal(closed, message, stamp=table.stamp) is Refusal.CLOSED
    assert hosting.tick(closed, HOUR) is hosting.restart_clock(closed, HOUR) is closed
    with pytest.raises(ValueError, match="closed"):
        hosting.reseat(closed, A, DEV, now=5)


def test_a_rematch_has_the_same_people_first_rules_clock_and_switches():
    first = seated(rounds=1, turn_seconds=45, without=[Request.UNDO])
    last = until(send(until(send(first, "C leave")), "A extend", "B agree"))
    new = hosting.rematch(last, now=HOUR, seed=7)
    assert new.players == THREE | {C: Player("Bot C", bot="medium")}
    assert (new.state, new.awaited) == (ttf.new_game(ttf.Rules(rounds=1)), (A, B))
    assert new.turn_seconds == 45
    named = send(greeted(hosting.tick(new, HOUR)), "B trump S", now=HOUR)
    assert (named.deadline, refusal(named, "B undo")) == (HOUR + 45, Refusal.NOT_OFFERED)


def test_a_rematch_has_new_luck_and_takes_no_old_button():
    table = invited()
    again = [hosting.tick(hosting.rematch(table, now=0, seed=seed), 0) for seed in (None, None, 7)]
    assert len({table.state, again[0].state, again[1].state}) == 3
    assert told(again[0], table.version) == ["Dealt"]
    assert refusal(again[2], "B trump S", stamp=table.stamp) is Refusal.STALE


# Who moved


def judged(table, seat, **options):
    return [remark.revision for remark in hosting.review(table, seat, **options)]


def test_a_review_leaves_out_the_moves_that_a_bot_made_for_a_person():
    away = until(sent_away(seated(rounds=1), B), lambda table: table.state.revision > 16)
    table = hosting.loads(hosting.dumps(until(send(away, "B return"))))
    blamed = analysis.review(table.state, B)
    own = tuple(remark for remark in blamed if remark.revision >= away.state.revision)
    assert 0 < len(own) < len(blamed)
    assert hosting.review(table, B) == hosting.review(table, B, round_number=1) == own
    assert judged(table, B, since=own[0].revision + 1) == [remark.revision for remark in own[1:]]


def test_a_review_leaves_out_the_moves_of_the_seats_last_player_and_from_before_the_table():
    played = until(seated(rounds=1), lambda table: table.state.revision > 16)
    given = until(greeted(hosting.reseat(played, B, DEV, now=0)))
    carried_on = until(hosting.start(played.state, THREE, now=0))
    assert judged(given, B) == judged(carried_on, B) == judged(OVER, B, since=17) != []


def test_a_move_that_replaces_an_undone_timeout_is_the_persons_own():
    table = send(time_out(seated(rounds=1), B), "B undo", "A agree", "C agree", "B trump D")
    assert judged(until(table), B)[0] == 1


def test_who_moved_is_remembered_after_the_notices_are_forgotten():
    table = hosting.reseat(time_out(seated(rounds=1), B), A, ONE[A], now=0)
    table = hosting.reseat(table, C, ROBOT, now=0)
    for _ in range(501):
        table = send(table, "B play JS", "B undo")
    assert "timed_out B" not in told(table, 0)
    assert judged(until(table), B)[0] == 2
