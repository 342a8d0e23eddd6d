"""Steps, stamps, leaving and claiming."""

import attrs
import numpy as np
import pytest
from rich.pretty import pretty_repr
from rooms import (
    ASHA,
    ONE,
    ROBOT,
    THREE,
    TWO,
    greeted,
    refusal,
    run_out,
    seated,
    send,
    sent_away,
    step,
    told,
    until,
)
from support import HOUSE_RULES, A, B, C, dealt, do, each, second_round

import threetwofive as ttf
from threetwofive import Reason, Rules, Seat, bots, events, fairness, hosting, phases
from threetwofive.hosting import Player, Refusal, Request

BOTS = each(Player("a", bot="easy"), ROBOT, Player("c", bot="hard"))
# B holds every club, and the three top spades.
SURE = (
    "deal JS 10S 9S 8S 7S AH KH QH JH 10H / AS KS QS AC KC QC JC 10C 9C 8C"
    " / 9H 8H 7H AD KD QD JD 10D 9D 8D"
)

# Steps and luck


def test_start_draws_the_dealer_and_deals_nothing():
    for seed in range(6):
        table = hosting.start(Rules(), THREE, now=5, seed=seed)
        assert table.state == ttf.new_game(dealer=ttf.draw_for_dealer(seed=seed).dealer)
        assert (table.due, table.version, table.news(A), table.players) == (5, 0, (), THREE)
        assert hosting.tick(table, 5).state == ttf.advance(table.state, seed=seed)


def test_without_a_seed_each_table_has_its_own_luck():
    assert seated(seed=None).state != seated(seed=None).state


def test_three_bots_play_a_game_out_one_step_at_a_time_and_alike_each_time():
    table = first = seated(BOTS, rounds=2)
    while table.due is not None:
        new = hosting.tick(table, table.due)
        actions = [type(action) for action in new.state.history[table.state.revision :]]
        assert len(actions) == 1 or actions == [ttf.Pull, ttf.Draw]
        assert new.version == table.version + 1
        table = new
    assert ttf.why_over(table.state) is ttf.EndReason.ROUNDS
    assert until(first) == table


@pytest.mark.parametrize("level", ["easy", pytest.param("hard", marks=pytest.mark.slow)])
def test_a_bot_plays_at_its_level_from_a_seed_that_nobody_else_has(level):
    def choices(bot=None, seed=0):
        players = each(ROBOT, Player("b", bot=level), ROBOT)
        table, found = hosting.start(Rules(), players, now=0, seed=seed), []
        while not table.state.is_over:
            old, table = table, step(table)
            if old.state.turn is B:
                found.append(bot(old.view(B)) if bot else table.state.history[old.state.revision])
        return found

    assert choices() != choices(bots.level("medium"))
    assert choices(seed=0) != choices(bots.level(level, seed=0), seed=0)
    assert choices(seed=5) != choices(bots.level(level, seed=0), seed=5)


def test_a_persons_pull_is_drawn_at_once_and_a_game_may_be_carried_on_in_mid_pull():
    state = second_round((3, 4, 3))
    pulled = send(hosting.start(state, THREE, now=0, seed=1), "A pull B 4")
    waiting = hosting.start(do(state, "A pull B 4"), THREE, now=0, seed=1)
    assert isinstance(pulled.state.phase, phases.GivingBack)
    assert hosting.tick(waiting, 0).state == pulled.state


def test_what_happened_before_the_table_was_started_is_news_too():
    state = do(dealt(), "B trump S", "resign A", "B play JS")
    table = hosting.start(state, THREE, now=0)
    assert table.news(B) == ttf.events_for(state, B)
    assert (table.news(B, since=table.version), table.present) == ((), (B, C))


def test_a_move_that_the_rules_forbid_is_an_illegal_action():
    assert refusal(seated(), "A trump S") is Reason.NOT_YOUR_TURN


def test_no_repr_stamp_or_error_shows_the_seed_or_a_card():
    seed = 918273645546372819
    table = seated(seed=seed)
    shown = [repr(table), pretty_repr(table), table.stamp]
    table._repr_pretty_(type("Printer", (), {"text": shown.append}), False)
    with pytest.raises(TypeError, match="seed must be an integer") as caught:
        seated(seed=str(seed))
    text = " ".join([*shown, str(caught.value)])
    assert [word for word in (str(seed)[:8], f"{seed:x}"[:8], "Card") if word in text] == []


@pytest.mark.parametrize("rules", HOUSE_RULES)
@pytest.mark.parametrize("leaver_reads_first", [True, False])
def test_a_table_with_timeouts_and_a_leaver_passes_every_audit(rules, leaver_reads_first):
    secret, texts = "ab" * 32, each("chai", "पाँच", "")
    table = greeted(hosting.start(rules, THREE, now=0, seed=fairness.seed_from(secret, texts)))
    sent, seen, read = {seat: {} for seat in Seat}, {seat: [] for seat in Seat}, each(0, 0, 0)
    while not table.state.is_over:
        seat, looked_at = table.state.turn, table
        if seat not in table.present:
            table = hosting.tick(table, table.due)
        elif table.version % 7 == 0:
            table = run_out(table)
        else:
            if table.version > 12 and not table.state.resigned:  # It overtakes the move below.
                table = send(table, f"{seat.next} leave")
            sent[seat][looked_at.state.revision] = move = ttf.legal_moves(looked_at.view(seat))[-1]
            table = send(table, str(move), stamp=looked_at.stamp)
        for seat in table.away:
            table = send(table, f"{seat} return")
        for seat in Seat if leaver_reads_first or table.state.is_over else ():
            seen[seat] += table.news(seat, since=read[seat])
            read[seat] = table.version
    assert table.state.resigned
    assert any(item.startswith("timed_out") for item in told(table, 0))
    kept = {"commitment": fairness.commitment(secret), "contributions": texts, "rules": rules}
    for seat in Seat:
        own = {"seat": seat, "sent": sent[seat], "seen": seen[seat]}
        assert fairness.audit(table.state, secret, **kept, **own) == ()
    stayer = {"seat": table.present[0], "sent": {}, "seen": table.news(None)}
    assert fairness.audit(table.state, secret, **kept, **stayer) == (fairness.Finding.EVENTS,)


# Seats and stamps


@pytest.mark.parametrize("message", ["C trump S", "C stop", "C leave", "A return", "A trump S"])
def test_a_bots_seat_and_a_leavers_can_send_nothing_whatever_the_stamp(message):
    assert refusal(send(seated(TWO), "A leave"), message, stamp="old") is Refusal.NOT_YOUR_SEAT


def test_nobody_can_send_another_seats_move():
    table = seated()
    with pytest.raises(hosting.RefusedError, match="own seat") as caught:
        hosting.apply(table, ttf.legal_moves(table.state)[0], seat=A, stamp=table.stamp, now=0)
    assert caught.value.reason is Refusal.NOT_YOUR_SEAT


@pytest.mark.parametrize("message", ["B trump S", *(f"B {request.value}" for request in Request)])
def test_a_stamp_from_another_table_or_from_the_future_is_stale(message):
    table = seated()
    later = hosting.tick(hosting.start(Rules(), THREE, now=1, seed=7), 1)
    others = seated(seed=8), seated(TWO), seated(rounds=2), later, send(table, "A stop")
    junk = (
        "",
        table.stamp[:-1],
        table.stamp + "\n",
        table.stamp[:-1] + "١",
        table.stamp + "0" * 9999,
    )
    for stamp in [*(other.stamp for other in others), *junk]:
        what = ttf.legal_moves(table.state)[0] if "trump" in message else Request(message[2:])
        with pytest.raises(hosting.RefusedError) as caught:
            hosting.apply(table, what, seat=B, stamp=stamp, now=0)
        assert caught.value.reason is Refusal.STALE


def test_a_stamp_is_short_enough_for_a_button_after_billions_of_changes():
    stamp = hosting.Table(attrs.evolve(seated()._room, table_version=4 * 10**9)).stamp
    assert (len(stamp), stamp.isascii(), stamp.isalnum()) == (16, True, True)


def test_a_double_click_moves_once():
    table = send(seated(), "B trump S")
    moved = send(table, "B play JS")
    assert refusal(moved, "B play 10S", stamp=table.stamp) is Refusal.STALE


def test_a_click_that_comes_after_a_timeout_or_the_end_is_not_played_in_the_next_position():
    table = send(seated(), "B trump S", "A leave")
    later = until(run_out(table), lambda table: table.state.turn is B)
    assert refusal(run_out(table), "C play KH", stamp=table.stamp) is Refusal.STALE
    assert refusal(send(later, "C leave"), "B extend", stamp=later.stamp) is Refusal.STALE


def test_a_bystanders_leaving_and_voting_touch_neither_the_movers_buttons_nor_their_clock():
    table = seated()
    busy = send(table, "A stop", "C refuse", "C stop", "A agree", "A leave", now=100)
    assert busy.deadline == table.deadline == 120
    assert send(busy, "B trump S", stamp=table.stamp).state.trump is ttf.Suit.SPADES


@pytest.mark.parametrize("request_", ["stop", "leave", "pause", "roll_call"])
def test_a_button_that_changes_the_table_is_stale_after_a_deal_or_ones_own_move(request_):
    table = seated(turn_seconds=None if request_ == "roll_call" else 120)
    later = send(table, "B trump S", "B play JS")
    assert refusal(later, f"B {request_}", stamp=table.stamp) is Refusal.STALE
    assert send(later, f"A {request_}", stamp=table.stamp) == send(later, f"A {request_}")
    ended = until(table, lambda table: table.state.results)
    assert refusal(step(ended), f"A {request_}", stamp=ended.stamp) is Refusal.STALE


def test_a_bots_move_does_not_stale_a_leaving_and_nothing_stales_a_return():
    table = seated()
    away = sent_away(table, B)
    assert send(away, "B leave", stamp=table.stamp).state.resigned == (B,)
    later = step(until(away, lambda table: table.state.results))
    assert send(later, "B return", stamp=table.stamp).away == ()


# Leaving and claiming


def test_a_leaver_becomes_a_spectator_and_a_bot_plays_on():
    table = seated()
    left = send(table, "B leave", now=9)
    assert (told(left, table.version), left.due) == (["Resigned", "stand_in B"], 0)
    assert step(left).state.history[-1] == bots.HeuristicBot()(table.view(B))
    end = until(left)
    assert B not in end.state.winners
    for one in left, end:
        assert (one.view(B), one.news(B)) == (one.view(None), one.news(None))
        assert (one.narrator(B), hosting.legal_requests(one, B)) == (one.narrator(None), ())


def test_leaving_while_away_is_not_told_as_a_return():
    away = sent_away(seated(), B)
    left = send(away, "B leave")
    assert (told(left, away.version), left.away) == (["Resigned", "stand_in B"], ())


@pytest.mark.parametrize(
    ("table", "news", "reason"),
    [
        (seated(ONE), ["Resigned", "Stopped", "GameEnded"], ttf.EndReason.STOPPED),
        (send(seated(), "A leave"), ["Resigned", "GameEnded"], ttf.EndReason.RESIGNATIONS),
    ],
)
def test_the_last_person_or_the_second_to_leave_ends_the_game(table, news, reason):
    end = send(table, "B leave")
    assert (told(end, table.version), ttf.why_over(end.state), end.due) == (news, reason, None)


def test_a_game_that_its_only_person_had_left_is_stopped_when_it_is_carried_on():
    assert hosting.start(do(dealt(), "resign B"), ONE, now=0).state.is_over
    assert not hosting.start(do(dealt(), "resign B"), BOTS, now=0).state.is_over


def test_nobody_can_leave_a_game_that_is_over():
    assert refusal(until(seated(rounds=1)), "A leave") is Reason.GAME_OVER


def test_a_person_who_is_away_can_still_win():
    table = sent_away(greeted(hosting.start(dealt(SURE, rounds=1), THREE, now=0)), B)
    assert until(table).state.winners == (B,)


def test_a_claim_needs_no_consent_and_is_told_before_its_cards():
    table = send(hosting.start(dealt(SURE), THREE, now=0), "B trump C")
    assert refusal(table, "A claim") is Refusal.CANNOT_CLAIM
    assert [Request.CLAIM in hosting.legal_requests(table, seat) for seat in Seat] == [0, 1, 0]
    claimed = send(table, "B claim", now=3)
    assert told(claimed, table.version)[:2] == ["claimed B", "Played"]
    assert claimed.news(A, since=table.version)[0].revision == table.state.revision + 1
    assert (claimed.state.scores, claimed.due) == (each(0, 10, 0), 3)
    for again in "B claim", "B undo":
        assert refusal(claimed, again, stamp=table.stamp) is Refusal.STALE


# News


def test_news_read_step_by_step_is_the_whole_news():
    table = seated(TWO, rounds=2)
    news = table.news(A)
    while not table.state.is_over:
        new = hosting.tick(table, table.due) if table.version % 9 < 2 else step(table)
        table, news = new, news + new.news(A, since=table.version)
    assert news == table.news(A)
    assert tuple(one for one in news if isinstance(one, events.Event)) == ttf.events_for(
        table.state, A
    )


# Bad input


@pytest.mark.parametrize(
    "now", [float("nan"), float("inf"), -float("inf"), 10**400, "1", True, None]
)
def test_a_time_must_be_a_finite_number(now):
    table = seated()
    for call in [
        lambda: hosting.start(Rules(), THREE, now=now),
        lambda: hosting.tick(table, now),
        lambda: hosting.restart_clock(table, now),
        lambda: hosting.reseat(table, A, ROBOT, now=now),
        lambda: hosting.close(table, now),
        lambda: hosting.rematch(table, now=now),
        lambda: table.update(A, now=now),
        lambda: send(table, "B stop", now=now),
    ]:
        with pytest.raises(
            ValueError if type(now) in (int, float) else TypeError, match="now must"
        ):
            call()


def test_numpys_numbers_are_times():
    assert hosting.start(Rules(), THREE, now=np.float32(2), turn_seconds=np.int64(9)).due == 2


TABLE = seated()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: seated(turn_seconds=0), ValueError, "turn_seconds must be positive"),
        (lambda: seated(turn_seconds=float("inf")), ValueError, "turn_seconds must be finite"),
        (lambda: seated({A: ASHA, B: ASHA}), ValueError, "players must cover all three seats"),
        (lambda: seated(THREE | {C: "Chitra"}), TypeError, r"players\[C\] must be a Player"),
        (lambda: hosting.start(TABLE, THREE, now=0), TypeError, "a Rules or a State"),
        (lambda: seated(without=[Request.LEAVE]), ValueError, "only a claim or a proposal"),
        (lambda: seated(without=["undo"]), TypeError, "each of without must be a Request"),
        (lambda: hosting.reseat(TABLE, A, "Dev", now=0), TypeError, "player must be a Player"),
        (lambda: hosting.reseat(TABLE, "A", ROBOT, now=0), TypeError, "seat must be a Seat"),
        (lambda: hosting.review(TABLE, None), TypeError, "seat must be a Seat"),
        (lambda: Player(None), TypeError, "name must be a str"),
        (lambda: Player("x" * 1001), ValueError, "at most 1,000 characters"),
        (lambda: Player("x", bot="random"), ValueError, "bot must be 'easy'"),
        (lambda: hosting.tick(TABLE.state, 0), TypeError, "table must be a Table"),
        (lambda: hosting.dumps(TABLE.state), TypeError, "table must be a Table"),
        (lambda: hosting.legal_requests(TABLE.state, None), TypeError, "table must be a Table"),
        (lambda: TABLE.view("A"), TypeError, "seat must be a Seat"),
        (lambda: TABLE.news(A, since=5), ValueError, "since must be at most 4"),
        (lambda: hosting.apply(TABLE, ttf.Stop(), seat=A, stamp="", now=0), TypeError, "a Move or"),
        (lambda: hosting.apply(TABLE, Request.STOP, seat=A, stamp=1, now=0), TypeError, "stamp"),
        (lambda: hosting.Proposal(Request.CLAIM, A, ()), ValueError, "only an undo"),
        (lambda: hosting.Notice(hosting.NoticeKind.AGREED, A), ValueError, "only an undo"),
    ],
)
def test_bad_input_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
