"""Proposals to undo, stop and play on."""

import pytest
from rooms import (
    ONE,
    THREE,
    TWO,
    invited,
    log_after,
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
from support import A, B, C, dealt, do, second_round

import threetwofive as ttf
from threetwofive import PullRule, Reason, TrumpCall, hosting
from threetwofive.hosting import Notice, NoticeKind, Proposal, Refusal, Request

LED = send(seated(), "B trump S", "B play JS")
OVER = until(seated(rounds=1))


def test_a_proposal_takes_effect_when_everyone_present_has_agreed_and_play_goes_on_meanwhile():
    asked = send(LED, "A stop")
    assert asked.proposal == Proposal(Request.STOP, A, (B, C))
    one_more = send(asked, "C play KS", "B agree")
    assert one_more.proposal == Proposal(Request.STOP, A, (C,))
    end = send(one_more, "C agree", stamp=asked.stamp)
    assert told(end, LED.version) == [
        *("proposed A", "Played", "agreed B", "agreed C", "Stopped", "GameEnded")
    ]
    assert (end.proposal, end.state.winners) == (None, ())


@pytest.mark.parametrize("again", ["A agree", "A stop", "B agree", "B stop"])
def test_agreeing_twice_changes_nothing(again):
    table = send(LED, "A stop", "B stop")
    assert table.proposal.waiting_for == (C,)
    assert send(table, again) is table


def test_someone_who_is_alone_with_bots_needs_nobodys_consent():
    table = seated(ONE, rounds=1)
    assert send(table, "B stop").state.is_over
    assert send(table, "B trump S", "B undo").state == table.state
    assert send(until(table), "B extend").state.rules.rounds == 2


@pytest.mark.parametrize("notice", ["withdrawn A", "refused B", "refused C"])
def test_anyone_closes_a_proposal_by_refusing_it(notice):
    asked = send(LED, "A stop")
    closed = send(asked, f"{notice[-1]} refuse")
    assert (closed.proposal, told(closed, asked.version)) == (None, [notice])
    assert refusal(closed, "B agree") is refusal(closed, "B refuse") is Refusal.NO_PROPOSAL


def test_one_proposal_is_open_at_a_time():
    assert refusal(send(LED, "A stop"), "B undo") is Refusal.PROPOSAL_OPEN
    both = send(LED, "C play KS", "B undo")
    assert {refusal(both, one) for one in ("C undo", "B undo", "A stop")} == {Refusal.PROPOSAL_OPEN}


@pytest.mark.parametrize("answer", ["C agree", "C refuse"])
def test_an_answer_to_one_proposal_never_counts_for_the_next(answer):
    first = send(LED, "B undo")
    second = send(first, "B refuse", "B stop")
    assert refusal(second, answer, stamp=first.stamp) is Refusal.STALE


def test_the_rules_refuse_an_early_extension_a_late_stop_and_extending_a_stopped_game():
    assert refusal(LED, "A extend") is Reason.WRONG_PHASE
    assert refusal(OVER, "A stop") is Reason.GAME_OVER
    assert refusal(send(LED, "A stop", "B stop", "C stop"), "A extend") is Reason.GAME_OVER


def test_an_extension_adds_one_round_however_often_it_is_clicked():
    longer = send(OVER, "A extend", "B extend", "C extend", stamp=OVER.stamp, now=50)
    assert (longer.state.rules.rounds, longer.due) == (2, 50)
    assert refusal(until(longer), "A extend", stamp=OVER.stamp) is Refusal.STALE


def test_someone_who_goes_away_or_leaves_is_not_waited_for():
    late = time_out(seated(), B)
    assert run_out(send(late, "A stop", "C agree", now=130)).state.is_over
    asked = send(seated(), "A stop", "C agree")
    assert told(send(asked, "B leave"), asked.version) == ["Resigned", "Stopped", "GameEnded"]


def test_someone_who_returns_is_asked_too():
    asked = send(sent_away(seated(), B), "A stop")
    assert asked.proposal.waiting_for == (C,)
    assert send(asked, "B return").proposal.waiting_for == (B, C)
    assert send(asked, "B agree").proposal.waiting_for == (C,)


@pytest.mark.parametrize(
    "change",
    [lambda table: send(table, "B leave"), lambda table: sent_away(table, B), until],
    ids=["leaves", "goes away", "the game ends"],
)
def test_a_proposal_lapses_without_its_proposer_or_when_it_is_no_longer_possible(change):
    table = change(send(seated(rounds=1), "B stop"))
    assert (table.proposal, told(table, 0).count("lapsed B")) == (None, 1)


def test_an_undo_takes_back_the_seats_last_move_and_those_since():
    named = send(seated(), "B trump S")
    played = send(named, "B play JS", "C play KS")
    undone = send(played, "B undo", "A agree", "C agree", now=60)
    assert (undone.state, undone.deadline) == (named.state, 180)
    assert undone.version == played.version + 3
    assert told(undone, named.version) == ["proposed B", "agreed A", "agreed C", "undone B"]
    assert told(send(undone, "B play AH"), 0) == [*told(undone, 0), "Played"]


def test_a_request_from_before_an_undo_is_stale_although_its_revision_comes_again():
    again = send(LED, "B undo", "A agree", "C agree", "B play 10S")
    assert again.state.revision == LED.state.revision
    assert refusal(again, "C play KS", stamp=LED.stamp) is Refusal.STALE


def test_a_double_click_undoes_once_and_bots_moves_leave_the_button_good():
    led = send(seated(ONE), "B trump S", "B play JS")
    undone = send(step(step(led)), "B undo", stamp=led.stamp)
    assert undone.state == ttf.rewind(led.state, 2)
    assert refusal(undone, "B undo", stamp=led.stamp) is Refusal.STALE
    assert step(send(undone, "B play JS")).state == step(led).state


def test_an_undo_lapses_when_a_person_sends_a_move_but_not_when_a_bot_makes_one():
    asked = send(LED, "B undo", "A agree", now=60)
    assert time_out(asked, C).proposal == asked.proposal
    moved = send(asked, "C play KS")
    assert (moved.proposal, told(moved, asked.version)) == (None, ["Played", "lapsed B"])
    assert refusal(moved, "B undo", stamp=LED.stamp) is Refusal.STALE


def test_an_undo_lapses_when_its_proposer_times_out_since_another_move_would_be_undone():
    asked = send(seated(), "B trump S", "B play AH", "C play KH", "A play QH")
    asked = send(asked, "B undo", "A agree", now=60)
    late = run_out(asked)
    assert (late.proposal, told(late, asked.version)) == (
        None,
        ["hurry B", "timed_out B", "Played", "lapsed B"],
    )


def test_no_undo_crosses_a_move_made_for_someone_who_is_away_and_cannot_be_asked():
    table = until(sent_away(seated(), B), lambda table: table.state.turn is A)
    moved = step(table)
    assert send(moved, "A undo", "C agree").state == table.state
    answered = step(moved)
    assert refusal(answered, "A undo") is Refusal.CANNOT_UNDO
    assert send(answered, "B return", "A undo", "B agree", "C agree").state == table.state


def test_a_leaving_that_completes_an_undo_is_told_after_it():
    asked = send(LED, "B undo", "A agree")
    assert told(send(asked, "C leave"), asked.version) == ["undone B", "Resigned", "stand_in C"]


@pytest.mark.parametrize("leaves_first", [True, False])
def test_an_undo_never_seats_a_leaver_again(leaves_first):
    order = ["A leave", "B play JS"] if leaves_first else ["B play JS", "A leave"]
    left = send(seated(), "B trump S", *order)
    undone = send(left, "B undo", "C agree")
    assert undone.state == do(seated().state, "B trump S", "resign A")
    again = [] if leaves_first else ["Resigned"]
    assert told(undone, left.version) == ["proposed B", "agreed C", "undone B", *again]
    assert log_after(left.news(B), undone.news(B, since=left.version)) == undone.news(B)
    assert told(undone, 0).count("Resigned") == 1
    assert undone == hosting.loads(hosting.dumps(undone))


@pytest.mark.parametrize(
    ("state", "seat"),
    [
        (ttf.new_game(), A),
        (dealt(), B),
        (do(dealt(trump_call=TrumpCall.FIRST_FIVE), "B trump S"), B),
        (do(dealt(trump_call=TrumpCall.FIRST_FIVE_OR_SEVENTH), "B decline"), B),
        (do(second_round((3, 4, 3)), "A pull B", "draw JS"), A),
        (
            do(
                second_round((3, 4, 3), pulling=PullRule.DEBTOR_CHOOSES),
                *("B settle cards", "A pull B", "draw JS"),
            ),
            B,
        ),
        (OVER.state, OVER.state.history[-1].seat),
        (do(OVER.state, "extend"), OVER.state.history[-1].seat),
        (do(LED.state, "stop"), B),
    ],
)
def test_no_undo_follows_a_look_at_new_cards_or_the_end_of_a_round(state, seat):
    table = hosting.start(state, THREE, now=0)
    assert refusal(table, f"{seat} undo") is Refusal.CANNOT_UNDO
    assert Request.UNDO not in hosting.legal_requests(table, seat)


def test_a_card_given_back_may_be_undone_and_the_drawn_card_stays():
    drawn = do(second_round((3, 4, 3)), "A pull B", "draw JS")
    given = send(hosting.start(drawn, TWO, now=0), "A give QD")
    assert send(given, "A undo", "B agree").state == drawn


def test_the_requests_on_offer():
    def offered(table, seat):
        return " ".join(request.value for request in hosting.legal_requests(table, seat))

    asked = send(LED, "B undo")
    assert [offered(LED, seat) for seat in (A, B, None)] == [
        "stop leave pause",
        "undo stop leave pause",
        "",
    ]
    assert [offered(asked, seat) for seat in (A, B)] == ["agree refuse leave", "refuse leave"]
    assert offered(sent_away(seated(), B), B) == "undo stop leave return pause"
    assert offered(OVER, A) == "extend"
    assert offered(invited(), A) == "stop leave return roll_call"
    assert offered(seated(ONE), B) == "stop leave"


def test_an_undo_drops_the_notices_of_the_moves_that_it_takes_back():
    late = time_out(LED, C)
    assert Notice(NoticeKind.TIMED_OUT, C, revision=4) in late.news(A)
    once = send(late, "B undo", "A agree", "C agree")
    assert once.news(A)[-1] == Notice(NoticeKind.UNDONE, B, Request.UNDO, revision=2)
    assert "timed_out C" not in told(once, 0)
    twice = send(once, "B undo", "A agree", "C agree")
    assert told(twice, 0).count("undone B") == 1
    for seen in LED, late, once:
        assert log_after(seen.news(A), twice.news(A, since=seen.version)) == twice.news(A)


# Nobody decides a result alone


ALONE = step(until(sent_away(seated(TWO), B), lambda table: table.state.turn is A))


@pytest.mark.parametrize("message", ["A stop", "A undo", "A pause"])
def test_someone_who_is_alone_while_another_is_away_can_propose_nothing(message):
    assert refusal(ALONE, message) is Refusal.SOMEONE_AWAY
    assert hosting.legal_requests(ALONE, A) == (Request.LEAVE,)
    assert send(ALONE, "B return", message).proposal.waiting_for == (B,)


def test_a_proposal_lapses_when_the_last_person_who_could_answer_goes_away():
    asked = send(time_out(seated(TWO), B), "A stop", now=130)
    alone = run_out(asked)
    assert (alone.away, alone.state.is_over, told(alone, 0)[-1]) == ((B,), False, "lapsed A")


def test_a_leaving_does_not_let_one_person_decide_while_another_is_away():
    asked = send(sent_away(seated(), B), "A stop")
    assert told(send(asked, "C leave"), asked.version) == ["Resigned", "lapsed A", "stand_in C"]


def test_one_more_round_needs_even_someone_who_is_away_but_not_a_leaver():
    asked = send(until(sent_away(seated(rounds=1), B)), "A extend", "C agree")
    assert (asked.state.is_over, asked.proposal.waiting_for) == (True, (B,))
    assert not send(asked, "B agree").state.is_over
    left = until(send(seated(rounds=1), "B leave"))
    assert not send(left, "A extend", "C agree").state.is_over


@pytest.mark.parametrize("message", ["A stop", "A pause"])
def test_a_proposal_lapses_when_the_round_ends(message):
    asked = send(LED, message, "B agree")
    ended = until(asked, lambda table: table.state.results)
    assert (ended.proposal, told(ended, 0)[-2:]) == (None, ["RoundEnded", "lapsed A"])


def test_a_proposal_lapses_after_a_turns_time_even_when_the_game_is_over():
    asked = send(send(OVER, "A extend", now=1000), "B agree", now=1100)
    assert (asked.due, asked.deadline, hosting.tick(asked, 1119)) == (1120, None, asked)
    assert hosting.restart_clock(asked, 5000).due == 5120
    lapsed = hosting.tick(asked, 1120)
    assert (told(lapsed, asked.version), lapsed.due) == (["lapsed A"], None)
    assert refusal(lapsed, "C agree") is Refusal.NO_PROPOSAL
    assert send(seated(turn_seconds=None), "A stop").due is None


def test_a_person_may_ask_three_times_in_one_position():
    table = send(invited(), "A stop", "A refuse", "A stop", "B refuse", "A roll_call", "C return")
    assert {refusal(table, one) for one in ("A stop", "A pause")} == {Refusal.TOO_OFTEN}
    assert hosting.legal_requests(table, A) == (Request.LEAVE,)
    assert send(table, "B stop", "A stop").proposal.waiting_for == (C,)  # This only agrees.
    assert send(table, "B trump S", "A stop").proposal
    tired = send(seated(turn_seconds=None), *["A stop", "A refuse"] * 3)
    assert refusal(tired, "A roll_call") is Refusal.TOO_OFTEN


def test_someone_who_has_asked_three_times_is_not_left_waiting_for_ever():
    paused = send(seated(TWO), *["A pause", "B refuse"] * 2, "A pause", "B agree", "A return")
    assert run_out(send(paused, "A roll_call")).away == (B,)


def test_an_agreement_that_comes_too_late_decides_nothing_even_if_the_host_has_not_ticked():
    asked = send(seated(TWO), "A stop")
    assert told(send(asked, "B agree", now=120), asked.version) == ["agreed B", "lapsed A"]
    assert send(asked, "B agree", now=119).state.is_over


@pytest.mark.parametrize("request_", ["claim", "undo", "stop", "extend", "pause"])
def test_a_request_that_the_host_switches_off_is_never_offered(request_):
    def offers(without):
        table, found = seated(rounds=1, without=without), set()
        while not table.state.is_over:
            table = step(table)
            found.update(*(hosting.legal_requests(table, seat) for seat in (A, B, C)))
        return found

    assert offers([]) - offers([Request(request_)]) == {Request(request_)}
    assert refusal(seated(without=[Request(request_)]), f"B {request_}") is Refusal.NOT_OFFERED


def test_a_save_stops_growing_once_it_holds_a_thousand_notices():
    table, sizes = seated(ONE), []
    for _ in range(2):
        for _ in range(600):
            table = send(table, "B trump S", "B undo")
        sizes.append(len(hosting.dumps(table)))
    assert sizes[1] < sizes[0] * 1.01
    assert told(table, 0) == ["Dealt", *["proposed B", "undone B"] * 500]
