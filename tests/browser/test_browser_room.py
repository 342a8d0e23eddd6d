"""The clock's face, proposals and leaving, in Chromium."""

import re

import pytest
from browser.harness import HOUR, OFFERED, PEOPLE, PHONE, SIZES, TWO_BOTS
from browser.rigged import hosted, played_out, played_until, sent, sweep, timed_out
from playwright.sync_api import expect

import threetwofive as ttf
from threetwofive import Rules, Seat, hosting
from threetwofive.hosting import Player, Request
from threetwofive.words import LANGUAGES, Narrator

A, B, C = Seat
ONE_BOT = PEOPLE | {C: Player("Chitra", bot="easy")}
TOO_SMALL = "all => all.filter(each => each.offsetHeight < 44).map(each => each.id)"


def test_time_left_is_on_the_movers_plate_and_in_their_dialogs(server, visit):
    links = server.seat(PEOPLE, sweep(Rules()), turn_seconds=HOUR)
    asha = visit(links[A], PHONE, frozen=True)
    expect(asha.find("#near #clock")).to_have_text(re.compile(r"(60|5\d):\d\d"))
    minutes, seconds = asha.find("#clock").inner_text().split(":")
    asha.wait(1)
    expect(asha.find("#clock")).not_to_have_text(f"{minutes}:{seconds}")
    asha.press("#help")
    expect(asha.find("#dialog-clock:visible")).to_have_text(asha.find("#clock").inner_text())
    asha.page.keyboard.press("Escape")
    asha.enter(OFFERED)
    asha.sees(2)
    asha.enter("#card-AS")
    expect(asha.find("#left #clock")).to_be_visible()


def test_undo_is_refused_and_then_agreed_and_leaves_the_log(server, visit):
    links = server.seat(ONE_BOT, sweep(Rules()))
    asha, bilal = visit(links[A]), visit(links[B], PHONE)
    asha.sees(1)
    asha.enter("#undo")
    expect(asha.find("#notice")).to_contain_text("no move to take back")
    asha.enter(OFFERED)
    asha.sees(2)
    for answer in ("#refuse", "#agree"):
        asha.enter("#undo")
        expect(asha.find("#proposal-text")).to_contain_text("Waiting for Bilal")
        expect(bilal.find("#proposal-text")).to_contain_text("Do you agree?")
        expect(bilal.find("#log .trump_named")).to_have_count(1)
        bilal.enter(answer)
        for player in (asha, bilal):
            expect(player.find("#proposal-text")).to_be_empty()
    bilal.sees(1)
    expect(bilal.find("#log .trump_named")).to_have_count(0)
    expect(bilal.find("#log p").last).to_contain_text("taken back")
    asha.enter(f"{OFFERED} >> nth=1")
    bilal.sees(2)
    expect(bilal.find("#log .trump_named")).to_contain_text(["hearts"])


def test_proposal_takes_neither_the_focus_nor_the_hint_and_moves_no_button(server, visit):
    links = server.seat(PEOPLE, sweep(Rules()), hints=True)
    asha, bilal = visit(links[A], PHONE), visit(links[B])
    asha.enter("#hint")
    expect(asha.find(".hinted")).to_have_count(1)
    diamonds = asha.find(OFFERED).nth(2)
    diamonds.focus()
    box = diamonds.bounding_box()
    bilal.confirm("#stop")
    expect(asha.find("#agree")).to_be_visible()
    expect(diamonds).to_be_focused()
    expect(asha.find(".hinted, #notice.hint")).to_have_count(2)
    assert diamonds.bounding_box() == box


def test_answers_keep_their_places_and_an_old_refusal_goes(server, visit):
    links = server.seat(PEOPLE, sweep(Rules()))
    asha, bilal = visit(links[A]), visit(links[B], PHONE, frozen=True)
    asha.confirm("#stop")
    bilal.enter("#refuse")
    expect(bilal.find("#notices p")).to_have_count(1)
    asha.confirm("#stop")
    expect(bilal.find("#agree")).to_be_visible()
    expect(bilal.find("#notices p")).to_have_count(0)
    agree = bilal.find("#agree").bounding_box()
    bilal.find("#agree").tap()
    expect(bilal.find("#agree")).to_be_hidden()
    assert bilal.find("#refuse").bounding_box()["x"] >= agree["x"] + agree["width"]


def test_game_ends_early_when_everyone_agrees(server, visit):
    links = server.seat(ONE_BOT, played_until(sweep(Rules()), lambda state: state.results))
    asha, bilal = visit(links[A]), visit(links[B], PHONE)
    asha.confirm("#stop")
    bilal.enter("#agree")
    expect(bilal.find("#spoken-prompt")).to_contain_text("Asha wins")
    expect(bilal.find("#tools button:visible, #exits button:visible")).to_have_text(["Play again"])
    assert ttf.why_over(server.game()) is ttf.EndReason.STOPPED


@pytest.mark.parametrize("players", [ONE_BOT, TWO_BOTS], ids=["two", "alone"])
def test_one_more_round_is_dealt_at_once(server, visit, players):
    links = server.seat(players, played_until(sweep(Rules(rounds=1)), lambda state: state.is_over))
    asha = visit(links[A], PHONE)
    asha.enter("#extend")
    if B in links:
        visit(links[B]).enter("#agree")
    expect(asha.find("#heading")).to_have_text("Round 2 of 2")
    expect(asha.find("#hand button:visible")).to_have_count(10)


def test_notices_of_a_leaver_and_a_claim_outlast_the_next_steps(server, visit):
    links = server.seat(PEOPLE, played_until(sweep(Rules()), lambda state: state.trump))
    asha, bilal, chitra = visit(links[A]), visit(links[B]), visit(links[C], PHONE, frozen=True)
    chitra.sees(2)
    bilal.confirm("#leave")
    asha.sees(3)
    asha.enter("#claim")
    chitra.sees(34)
    told = ["A bot plays Bilal's cards from now on.", "Asha claims the remaining tricks."]
    expect(chitra.find("#notices p")).to_have_text(told)
    for _ in range(9):
        chitra.wait(1)
    expect(chitra.find("#notices p")).to_have_count(0)


def test_warning_about_leaving_changes_when_someone_else_leaves_first(server, visit):
    game = played_until(sweep(Rules()), lambda state: state.results)
    links = server.seat(PEOPLE, game)
    bilal, chitra = visit(links[B]), visit(links[C])
    for player in (bilal, chitra):
        expect(player.find(".review")).to_have_count(1)
        player.enter("#leave")
        expect(player.find("dialog p")).to_have_text(Narrator().term("leave_to_bot"))
    bilal.enter("dialog .choice")
    expect(chitra.find("dialog p")).to_have_text(Narrator().term("leave_ends_game"))
    expect(bilal.find(".review, #review:visible, #hand button")).to_have_count(0)


def test_leavers_seat_goes_to_a_marked_bot_and_no_lobby_offers_it(server, visit):
    game = played_until(sweep(Rules(rounds=1)), lambda state: state.trump)
    links = server.seat(PEOPLE, game)
    asha, bilal = visit(links[B]), visit(links[B])
    # Asha's browser has Bilal's link too, as a host's does.
    asha.sees(2)
    asha.open(links[A])
    bilal.confirm("#leave")
    bilal.sees(3)
    bilal.open(server.url)
    expect(bilal.find("#tables a")).to_have_text(["Watch"])
    asha.sees(3)
    asha.enter("#claim")
    asha.enter("#rematch")
    expect(asha.find("#left strong")).to_have_text("Bot B")
    expect(asha.find("#left .badges")).to_contain_text("Bot")
    asha.open(server.url)
    expect(asha.find("#tables li").first.locator("a")).to_contain_text(["Asha"])
    expect(asha.find("#tables a").filter(has_text="Bot")).to_have_count(0)


def busy_rooms():
    """Yield a name and a table for each thing that the room may say to Asha."""
    fresh, pulls = sweep(Rules()), played_until(sweep(Rules()), lambda state: state.results)
    waiting = hosted(PEOPLE, fresh, HOUR, late=[A, B])
    called, ready = sent(waiting, C, Request.ROLL_CALL), hosted(PEOPLE, fresh, HOUR)
    playing = hosted(PEOPLE, played_until(fresh, lambda state: state.current_trick), HOUR, late=[B])
    over = played_out(timed_out(hosted(PEOPLE, sweep(Rules(rounds=1)), HOUR), 2))
    yield "awaited", waiting
    yield "called", called
    yield "waiting", playing
    yield "warned", hosting.tick(hosting.restart_clock(ready, 0), ready.deadline - HOUR)
    yield "timed-out", timed_out(ready, 1)
    yield "away", timed_out(ready, 2)
    yield "asked", sent(ready, C, Request.STOP)
    yield "asking", sent(hosted(PEOPLE, pulls, HOUR), A, Request.PAUSE)
    yield "away-asked", sent(over, B, Request.EXTEND)
    yield "closed", hosting.close(over, 0)


@pytest.mark.usefixtures("pass_time")
@pytest.mark.parametrize("language", LANGUAGES)
def test_room_is_wholly_in_view_and_hides_nothing(server, visit, language):
    asha, faults = visit("about:blank", PHONE, locale=language), []
    for name, table in busy_rooms():
        asha.open(server.links(table)[A])
        asha.sees(table.state.revision)
        expect(asha.find("#room")).to_be_visible()
        for width, height in SIZES:
            asha.resize(width, height)
            asha.shoot(f"room-{language}-{name}-{width}x{height}")
            found = asha.faults("#room, .badges > *, #felt button, #centre img, .result, #prompt")
            found += asha.covered("#heading, #trump, #help, #language, .plate")
            found += asha.find("#room button:visible").evaluate_all(TOO_SMALL)
            faults += [(name, width, height, found)] if found else []
    assert not faults, "\n".join(map(str, faults))
