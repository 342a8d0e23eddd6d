"""People who come late, go quiet and play again, in Chromium. The tests move the server's clock."""

import re

import pytest
from browser.harness import HOUR, OFFERED, PEOPLE, PHONE
from browser.networks import relay_to
from browser.rigged import hosted, played_out, played_until, sweep, timed_out
from playwright.sync_api import expect
from web.languages import PHRASES

from threetwofive import Rules, Seat
from threetwofive.hosting import Player

A, B, C = Seat
ONE_BOT = PEOPLE | {C: Player("Chitra", bot="easy")}
WARNING = "Your time is nearly up."

pytestmark = pytest.mark.usefixtures("pass_time")


def finished():
    return played_until(sweep(Rules(rounds=1)), lambda state: state.is_over)


def test_latecomer_is_waited_for_and_gets_a_whole_turn(server, visit, pass_time):
    links = server.seat(ONE_BOT, sweep(Rules()), turn_seconds=120, late=[A, B])
    bilal = visit(links[B], PHONE)
    expect(bilal.find("#return-effect")).to_contain_text("The others are told")
    bilal.page.get_by_role("button", name="I am here").tap()
    expect(bilal.find("#presence-text")).to_have_text("Waiting for Asha to say that they are here.")
    expect(bilal.find(".plate", has_text="Not here yet").locator("strong")).to_have_text(["Asha"])
    pass_time(links, HOUR)
    asha = visit(links[A], frozen=True)
    asha.sees(1)
    asha.shoot("latecomer")
    expect(asha.page).to_have_title(re.compile("^● The table is waiting for you"))
    expect(asha.find(".clock:visible")).to_have_count(0)
    asha.enter("#return")
    expect(asha.find("#near #clock")).to_have_text("2:00")
    expect(asha.find(".offered:focus")).to_have_count(1)
    expect(bilal.find("#felt")).not_to_contain_text("Not here yet")
    assert server.game().revision == 1


def test_pause_stops_the_clock_until_everyone_is_here_again(server, visit, pass_time):
    links = server.seat(ONE_BOT, sweep(Rules()), turn_seconds=120)
    asha, bilal = visit(links[A], frozen=True), visit(links[B], PHONE)
    asha.enter("#pause")
    expect(asha.find("dialog p")).to_contain_text("The clock stops until everyone is here again")
    asha.enter("dialog .choice")
    expect(asha.find("#refuse")).to_have_text("Cancel the proposal")
    expect(bilal.find("#room button:visible")).to_have_text(["I agree", "No"])
    expect(bilal.page).to_have_title(re.compile("^● Asha proposes to pause"))
    bilal.enter("#agree")
    expect(asha.find(".plate", has_text="Not here yet")).to_have_count(2)
    bilal.shoot("paused")
    pass_time(links, HOUR)
    for player in (bilal, asha):
        expect(asha.find("#clock")).to_be_hidden()
        player.enter("#return")
    expect(asha.find("#clock:visible")).to_have_text("2:00")


def test_closed_tab_is_timed_out_and_its_player_comes_back(server, visit, pass_time):
    links = server.seat(ONE_BOT, sweep(Rules()), turn_seconds=120)
    asha, bilal = visit(links[A], PHONE), visit(links[B], PHONE, frozen=True)
    asha.sees(1)
    bilal.sees(1)
    asha.page.goto("about:blank")
    for count, seconds in enumerate([90, 30, 90, 30], start=1):
        pass_time(links, seconds)
        expect(bilal.find("#log .notice", has_text="time")).to_have_count(count)
    expect(bilal.find("#notices")).to_contain_text("Asha is away")
    expect(bilal.find("#right .badges")).to_have_text("Away")
    expect(bilal.find("#clock")).to_be_hidden()
    asha.open(links[A])
    expect(asha.find("#presence")).to_contain_text("You are away")
    asha.find("#return").tap()
    expect(bilal.find("#notices p").last).to_have_text("Asha is back.")
    expect(asha.find("#room")).not_to_contain_text("You are away")
    expect(bilal.find("#right .badges")).not_to_contain_text("Away")


def test_closed_tab_with_no_clock_is_passed_by_a_roll_call(server, visit, pass_time):
    links = server.seat(PEOPLE, sweep(Rules()))
    bilal, chitra = visit(links[B], PHONE, frozen=True), visit(links[C], PHONE)
    bilal.enter("#roll_call")
    expect(bilal.find("dialog p")).to_contain_text("A bot may then play for anyone who has not.")
    bilal.enter("dialog .choice")
    expect(bilal.find("#roll-clock:visible")).to_have_text("2:00")
    pass_time(links, 90)
    expect(chitra.find("#presence.warning")).to_contain_text(WARNING)
    chitra.shoot("roll-call")
    chitra.find("#return").tap()
    expect(bilal.find("#left .badges")).not_to_contain_text("Not here yet")
    pass_time(links, 30)
    bilal.sees(3)
    expect(bilal.find("#right .badges")).to_have_text("Away")
    expect(chitra.find("#presence")).to_be_hidden()


def test_roll_is_called_from_the_felt_for_someone_who_never_comes(server, visit, pass_time):
    links = server.seat(ONE_BOT, sweep(Rules()), turn_seconds=120, late=[A])
    bilal = visit(links[B], PHONE, frozen=True)
    bilal.confirm("#call")
    expect(bilal.find("#roll-clock:visible")).to_have_text("2:00")
    pass_time(links, 90)
    expect(bilal.find("#roll-clock")).to_have_text("0:30")
    pass_time(links, 30)
    bilal.sees(3)


def test_warning_is_on_the_felt_and_in_the_title_until_the_move(server, visit, pass_time):
    links = server.seat(PEOPLE, sweep(Rules()), turn_seconds=120)
    asha = visit(links[A], PHONE)
    asha.sees(1)
    pass_time(links, 90)
    expect(asha.find("#presence.warning")).to_contain_text(WARNING)
    asha.page.reload()
    expect(asha.page).to_have_title(re.compile(f"^● {WARNING}"))
    asha.enter(OFFERED)
    asha.sees(2)
    expect(asha.find("#presence")).to_be_hidden()
    expect(asha.page).to_have_title(re.compile("^● Your turn"))


def test_suspended_tab_wakes_to_the_timeout_and_can_clear_it(server, visit, pass_time):
    with relay_to(server.port) as relay:
        links = server.seat(PEOPLE, sweep(Rules()), turn_seconds=120, at=relay.url)
        # A sleeping phone runs no timers and hears nothing, but its socket stays open.
        asha = visit(links[A], PHONE, frozen=True)
        bilal = visit(links[B].replace(relay.url, server.url))
        asha.sees(1)
        relay.stalled = {"browser", "server"}
        pass_time(links, 90)
        expect(bilal.find("#log")).to_contain_text("nearly up")
        pass_time(links, 30)
        bilal.sees(2)
        relay.stalled = set()
        asha.wait(8)
        asha.sees(2)
        expect(asha.find("#presence-text")).to_contain_text("You ran out of time")
        expect(asha.find("#log .dealt, #log .trump_named")).to_have_count(2)
        asha.shoot("woken")
        asha.find("#return").tap()
        expect(asha.find("#presence")).to_be_hidden()
        asha.page.reload()
        asha.sees(2)
        expect(asha.find("#presence")).to_be_hidden()
        # Her next timeout is a first one again, so it does not make her away.
        pass_time(links, 90)
        expect(asha.find("#presence.warning")).to_be_visible()
        pass_time(links, 30)
        asha.sees(3)
        expect(asha.find("#presence-text")).to_contain_text("You ran out of time")


def test_person_who_is_away_after_the_end_is_told_and_comes_back(server, visit):
    links = server.links(played_out(timed_out(hosted(PEOPLE, sweep(Rules(rounds=1)), 120), 2)))
    asha = visit(links[A], PHONE)
    expect(asha.find("#presence")).to_contain_text("You are away")
    asha.find("#return").tap()
    expect(asha.find("#presence")).to_be_hidden()
    asha.enter("#review")
    expect(asha.find("dialog p")).to_have_text(PHRASES["en"]["nothing_to_review"])


def test_rematch_tells_a_slow_joiner_and_waits_for_them(server, visit, pass_time):
    links = server.seat(ONE_BOT, finished(), turn_seconds=120)
    asha, bilal = visit(links[A]), visit(links[B], PHONE)
    asha.enter("#rematch")
    expect(asha.find("#presence-text")).to_have_text("Waiting for Bilal to say that they are here.")
    expect(bilal.find("#presence")).to_contain_text(PHRASES["en"]["next_game"])
    expect(bilal.page).to_have_title(re.compile("^● The next game"))
    expect(bilal.find("#tools button:visible")).to_have_text(["Review", "Join the next game"])
    pass_time({None: asha.page.url}, HOUR)
    bilal.find("#rematch").tap()
    for player in (asha, bilal):
        expect(player.find("#clock:visible")).to_have_text(re.compile(r"2:00|1:\d\d"))
        expect(player.find("#log")).not_to_contain_text("time")


def test_play_again_waits_for_an_answer_to_one_more_round(server, visit):
    # Chitra's tab is closed, so the round is never agreed.
    links = server.seat(PEOPLE, finished())
    asha, bilal = visit(links[A], PHONE), visit(links[B])
    bilal.enter("#extend")
    asha.enter("#agree")
    expect(asha.find("#proposal-text")).to_contain_text("Waiting for Chitra")
    asha.enter("#rematch")
    expect(asha.find("#notice")).to_have_text("Another proposal is still waiting for an answer.")
    asha.shoot("rematch-refused")
    asha.enter("#refuse")
    expect(bilal.find("#notices")).to_contain_text("Asha says no")
    asha.enter("#rematch")
    expect(asha.find("#hand img")).to_have_count(10)


def test_old_link_and_the_lobby_lead_to_the_latest_game_in_one_step(server, visit):
    links = server.seat(PEOPLE, finished())
    asha, bilal = visit(links[A]), visit(links[B], PHONE)
    expect(bilal.find(".result")).to_be_visible()
    bilal.page.goto(server.url)
    asha.enter("#rematch")
    expect(asha.find("#call")).to_be_visible()
    second = asha.page.url
    asha.page.goto("about:blank")
    table = server.store.load(2).table
    assert server.store.save(2, played_out(table), replacing=table.version)
    asha.open(second)
    asha.enter("#rematch")
    expect(asha.find("#call")).to_be_visible()

    bilal.page.get_by_role("link", name="Play as").tap()
    chitra = visit(links[C])
    chitra.enter("#rematch")
    for seat, player in {B: bilal, C: chitra}.items():
        expect(player.find("#hand img")).to_have_count(10)
        token = player.page.url.removeprefix(f"{server.url}/table.html#")
        assert server.store.find(token) == (3, seat)
    bilal.page.go_back()
    expect(bilal.find("#tables li")).to_have_count(1)
