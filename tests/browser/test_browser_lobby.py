"""The lobby and its links, in Chromium."""

import sqlite3
from contextlib import closing

import pytest
from browser.harness import DESKTOP, PEOPLE, PHONE
from browser.rigged import played_until, sweep
from playwright.sync_api import expect
from web.languages import PHRASES

from threetwofive import Rules, Seat, wire
from threetwofive.words import LANGUAGES, Narrator

A, B, C = Seat
COUNT_SOCKETS = """window.sockets = 0;
    WebSocket = class extends WebSocket { constructor(url) { super(url); sockets += 1; } }"""


def count_tables(server):
    with closing(sqlite3.connect(server.database)) as db:
        return db.execute("SELECT count(*) FROM tables").fetchone()[0]


def links_on(page):
    return [link.input_value() for link in page.locator("#tables input").all()]


def test_tables_outlive_the_tab_and_can_be_copied_and_forgotten(server, visit):
    host = visit(server.url, permissions=["clipboard-read", "clipboard-write"])
    host.page.get_by_role("button", name="Create table").dblclick()
    expect(host.find("#tables li")).to_have_count(1)
    expect(host.find("#only-here")).to_contain_text("only on this machine")
    host.page.keyboard.press("Enter")
    first = links_on(host.page)

    host.enter("#new-table > summary")
    host.find('[name="players.A.name"]').focus()
    for _ in range(3):
        host.enter()
    expect(host.find("#tables li")).to_have_count(2)
    both = links_on(host.page)
    assert (both[2:], count_tables(server)) == (first, 2)

    page = host.page.context.new_page()
    host.page.close()
    page.goto(server.url)
    page.get_by_role("button", name="Copy link").nth(2).click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert (page.evaluate("navigator.clipboard.readText()"), links_on(page)) == (first[0], both)
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Forget").first.click()
    page.reload()
    expect(page.locator("#tables li")).to_have_count(1)
    assert links_on(page) == first


def test_guest_finds_their_table_in_the_lobby(server, visit):
    link = server.seat(PEOPLE, sweep(Rules()))[B]
    guest = visit(link)
    guest.sees(1)
    guest.page.get_by_role("link", name="3-2-5").click()
    guest.find("#tables a").click()
    guest.sees(1)
    assert guest.page.url == link


@pytest.mark.parametrize("language", LANGUAGES)
def test_form_speaks_the_language_and_puts_errors_beside_their_fields(server, visit, language):
    host, phrases = visit(server.url, PHONE), PHRASES[language]
    host.find("#language").select_option(language)
    host.page.wait_for_url(f"**/?language={language}")
    expect(host.find("form button")).to_have_text(phrases["create"])
    expect(host.find("html")).to_have_attribute("dir", Narrator(language=language).direction)
    host.find("#house-rules summary").click()
    rules = {"contracts": "dealer_three", "pull_order": "largest_first", "give_back": "keep_one"}
    for rule, value in rules.items():
        host.find(f'[name="rules.{rule}"]').select_option(value)
    host.find('[name="players.B.bot"]').select_option("")
    for name, bad, good, fault, most in [
        ("players.B.name", phrases["name_A"], "Bo", "name_taken", None),
        ("players.C.name", "कि" * 5000, "कि" * 13, "name_too_long", 24),
        ("rules.rounds", "0", {"en": "6", "hi": "६", "ur": "۶"}[language], "bad_rounds", 1000),
    ]:
        host.find(f'[name="{name}"]').fill(bad)
        host.enter("form button")
        error = f'[name="{name}"][aria-invalid]:focus + .error'
        expect(host.find(error)).to_have_text(phrases[fault].format(most=most))
        host.shows(error)
        host.shoot(f"form-{language}", whole=True)
        host.find(f'[name="{name}"]').fill(good)
        expect(host.find(".error:visible, [aria-invalid]")).to_have_count(0)
    host.find("#hints input").uncheck()
    expect(host.find("#turn_seconds")).to_have_value("120")
    host.find("#turn_seconds").select_option(label=phrases["no_clock"])
    host.find("form button").click()
    expect(host.find("#tables a")).to_have_count(3)
    assert host.fits()
    host.shoot(f"links-{language}")
    host.page.set_viewport_size(DESKTOP["viewport"])
    host.shoot(f"links-{language}-desktop")
    assert server.game().rules == wire.rules_from_json(rules | {"rounds": 6})
    assert server.store.load(1).table.turn_seconds is None
    assert not server.store.load(1).allows_hints


def test_form_keeps_its_entries_when_the_language_changes(server, visit):
    host = visit(server.url, PHONE)
    host.find('[name="players.A.name"]').fill("\u202eRam Lal")
    host.find('[name="players.B.bot"]').select_option("")
    host.find("#hints input").uncheck()
    host.find("#house-rules summary").click()
    host.find('[name="rules.rounds"]').fill("6")
    host.find('[name="rules.sevens"]').select_option("heart_high")
    host.find("#language").select_option("hi")
    host.page.get_by_role("button", name=PHRASES["hi"]["create"]).click()
    expect(host.find("#tables h3")).to_contain_text("\u2068Ram Lal\u2069")
    table = server.store.load(1).table
    players, game = table.players, table.state
    assert (players[A].name, players[B].name, players[B].bot) == ("Ram Lal", "बिलाल", None)
    assert game.rules == wire.rules_from_json({"rounds": 6, "sevens": "heart_high"})
    assert table.turn_seconds == 120
    assert not server.store.load(1).allows_hints


def test_new_table_is_in_view_above_twenty_tables(server, visit):
    host = visit(server.url, PHONE)
    tables = [{"names": {"A": "Asha"}, "links": {"A": f"/#{n}"}, "time": 0} for n in range(20)]
    host.page.evaluate("tables => localStorage.tables = JSON.stringify(tables)", tables)
    host.page.reload()
    expect(host.find("#tables li")).to_have_count(20)
    host.resize(375, 553)
    host.shows("#new-table > summary")


def test_finished_game_is_marked_and_then_its_links_lead_to_the_next(server, visit):
    host = visit(server.url, PHONE)
    host.find('[name="players.B.bot"]').select_option("")
    host.find("form button").click()
    expect(host.find("#tables a")).to_have_count(3)
    old = links_on(host.page)
    game = played_until(sweep(Rules(rounds=1)), lambda state: state.is_over)
    server.rig(game)
    host.open(old[0])
    host.sees(game.revision)
    lobby = host.page.context.new_page()
    lobby.goto(server.url)
    expect(lobby.locator("#tables .finished")).to_have_text("Finished")

    host.press("#rematch")
    expect(host.find("#hand img")).to_have_count(10)
    expect(lobby.locator("#tables .finished")).to_have_count(0)
    assert links_on(lobby) == [host.page.url, *old[1:]] != old
    # Bilal's tab was closed when the game ended, so he has yet to see its result.
    bilal = visit(old[1])
    bilal.sees(game.revision)
    expect(bilal.find(".result")).to_be_visible()
    bilal.page.get_by_role("button", name="Join the next game").click()
    expect(bilal.find("#near strong")).to_have_text("Bilal")
    expect(bilal.find("#hand img")).to_have_count(10)
    host.page.go_back()
    host.sees(game.revision)
    expect(host.find(".result")).to_be_visible()
    expect(lobby.locator("#tables li")).to_have_count(1)


def test_cut_link_says_what_to_do_and_leads_to_the_lobby(server, visit):
    link = server.seat(PEOPLE, sweep(Rules()))[A]
    stranger = visit(server.url, PHONE, locale="hi-IN")
    for length in (-5, link.index("#"), link.index(".html")):
        stranger.page.goto(link[:length])
        expect(stranger.find("#lost")).to_contain_text(PHRASES["hi"]["unknown_link"])
        expect(stranger.find("#lost p")).to_have_text(PHRASES["hi"]["link_advice"])
        stranger.shoot("cut-link")
        stranger.find("#lost a").click()
        expect(stranger.find("form")).to_be_visible()


def test_damaged_table_says_so_and_stops_trying(server, visit):
    link = server.seat(PEOPLE, sweep(Rules()))[A]
    with closing(sqlite3.connect(server.database)) as db, db:
        db.execute("UPDATE tables SET saved = '{'")
    asha = visit("about:blank")
    asha.page.clock.install()
    asha.page.add_init_script(COUNT_SOCKETS)
    asha.open(link)
    expect(asha.find("#lost h2")).to_have_text(PHRASES["en"]["damaged_table"])
    asha.page.clock.run_for(60_000)
    assert asha.page.evaluate("sockets") == 1
