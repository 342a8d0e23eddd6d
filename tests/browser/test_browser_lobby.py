"""The lobby and its links, in Chromium."""

import sqlite3
from contextlib import closing

import pytest
from browser.harness import DESKTOP, PEOPLE, PHONE
from browser.rigged import sweep
from playwright.sync_api import expect
from web.languages import PHRASES

from threetwofive import Rules, Seat, wire
from threetwofive.words import LANGUAGES, Narrator

A, B, C = Seat


def count_tables(server):
    with closing(sqlite3.connect(server.database)) as db:
        return db.execute("SELECT count(*) FROM tables").fetchone()[0]


def links_on(page):
    return [link.get_attribute("href") for link in page.locator("#tables a").all()]


def test_tables_outlive_the_tab_and_can_be_copied_and_forgotten(server, visit):
    host = visit(server.url, permissions=["clipboard-read", "clipboard-write"])
    host.page.get_by_role("button", name="Create table").dblclick()
    expect(host.find("#tables li")).to_have_count(1)
    expect(host.find("#only-here")).to_contain_text("only on this machine")
    host.page.keyboard.press("Enter")
    first = links_on(host.page)

    host.find("#new-table > summary").click()
    host.find('[name="players.A.name"]').focus()
    for _ in range(3):
        host.page.keyboard.press("Enter")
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
    expect(guest.find("#tables a")).to_have_attribute("href", link)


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
        ("players.C.name", "कि" * 25, "कि" * 13, "name_too_long", 24),
        ("rules.rounds", "0", {"en": "6", "hi": "६", "ur": "۶"}[language], "bad_rounds", 1000),
    ]:
        host.find(f'[name="{name}"]').fill(bad)
        host.find("form button").click()
        error = f'[name="{name}"][aria-invalid]:focus + .error'
        expect(host.find(error)).to_have_text(phrases[fault].format(most=most))
        host.shows(error)
        host.shoot(f"form-{language}", whole=True)
        host.find(f'[name="{name}"]').fill(good)
    host.find("#hints input").uncheck()
    host.find("form button").click()
    expect(host.find("#tables a")).to_have_count(3)
    assert host.fits()
    host.shoot(f"links-{language}")
    host.page.set_viewport_size(DESKTOP["viewport"])
    host.shoot(f"links-{language}-desktop")
    assert server.game().rules == wire.rules_from_json(rules | {"rounds": 6})
    assert not server.store.allows_hints(1)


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
        db.execute("UPDATE tables SET record = '{'")
    asha = visit(link)
    expect(asha.find("#lost h2")).to_have_text(PHRASES["en"]["damaged_table"])
    asha.page.wait_for_timeout(2500)
    assert len(asha.frames) == 1
