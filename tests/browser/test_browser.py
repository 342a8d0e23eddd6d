"""Whole games, bad lines and storage in Chromium."""

import itertools
import json
import re
import subprocess

import pytest
from browser.harness import DESKTOP, OFFERED, PEOPLE, PHONE, ROOT, Command, eventually
from browser.leaks import cards_in, leaks
from browser.networks import nginx_before, relay_to
from browser.rigged import played_until, sweep
from playwright.sync_api import expect
from web.languages import PHRASES
from web.store import Store

import threetwofive as ttf
from threetwofive import Rules, Seat, phases

A, B, C = Seat
MARKUP = "<img src=x><i>Bilal"
ON_THE_REAL_COMMAND = pytest.mark.parametrize("server", [Command], indirect=True)


def create_table(server, lobby):
    page = lobby.page
    page.get_by_label("Name of player").nth(1).fill(MARKUP)
    lobby.find('[name="players.B.bot"]').select_option("A person")
    lobby.find("#house-rules summary").click()
    lobby.find('[name="rules.rounds"]').fill("2")
    page.get_by_role("button", name="Create table").click()
    expect(lobby.find("#tables a")).to_contain_text(["Asha", MARKUP, "Watch"])
    # Nothing is dealt until somebody sits down, which leaves time to stack the deck.
    assert server.game().rules == Rules(rounds=2)
    server.rig(sweep(Rules(rounds=2)))
    links = [link.input_value() for link in lobby.find("#tables input").all()]
    return dict(zip([A, B, None], links, strict=True))


@ON_THE_REAL_COMMAND
def test_two_people_and_a_bot_play_two_rounds_across_a_reload_and_a_restart(server, visit):
    links = create_table(server, visit(server.url, PHONE))
    visitors = {seat: visit(link, PHONE if seat is B else DESKTOP) for seat, link in links.items()}
    asha, bilal, spectator = visitors.values()
    mishaps = ["reload", "restart"]
    heights = itertools.cycle([6, 30])
    asha.sees(1)
    asha.page.keyboard.press("ArrowRight")

    while not (game := server.waiting_for(A, B)).is_over:
        for visitor in visitors.values():
            visitor.sees(game.revision)
        if "reload" in mishaps and len(game.completed_tricks) == 3:
            mishaps.remove("reload")
            bilal.page.reload()
            bilal.sees(game.revision)
            expect(bilal.page.locator("#hand img")).to_have_count(7)
            expect(bilal.page.locator("#log .trick_won")).to_have_count(3)
        if "restart" in mishaps and isinstance(game.phase, phases.GivingBack):
            mishaps.remove("restart")
            server.kill()
            for visitor in visitors.values():
                expect(visitor.page.locator("#connection")).to_contain_text("Connection lost")
            server.start()
            for visitor in visitors.values():
                visitor.sees(game.revision)
            assert server.game() == game
            expect(asha.page.locator("#hand img")).to_have_count(11)

        mover = visitors[game.turn]
        if mover.find("#continue").is_visible():
            expect(mover.find(".result")).to_contain_text("Asha10510")
            mover.enter("#continue")
        expect(mover.page.locator(OFFERED)).to_have_count(len(ttf.legal_moves(game)))
        expect(spectator.find(OFFERED).filter(has_not_text="Continue")).to_have_count(0)
        assert bilal.fits()
        if mover is asha:
            # Asha never touches the mouse, so the focus must always land on a legal move.
            expect(asha.page.locator(".offered:focus")).to_have_count(1)
            asha.enter()
        else:
            # Two quick taps on one spot would be a double tap, so he aims high and low in turn.
            bilal.find(OFFERED).first.tap(position={"x": 8, "y": next(heights)})
        eventually(lambda revision=game.revision: server.game().revision > revision)

    assert mishaps == []
    assert game.results[0].tricks_won[A] == 10
    tokens = [link.partition("#")[2] for link in links.values()]
    for seat, visitor in visitors.items():
        visitor.sees(game.revision)
        expect(visitor.page.locator("#prompt")).to_contain_text(re.compile("win|share"))
        expect(visitor.page.locator("#last-trick img")).to_have_count(3)
        expect(visitor.page.locator("#log .trick_won")).to_have_count(20)
        expect(visitor.page.locator("#scores")).to_contain_text(MARKUP)
        expect(visitor.page.locator('i, img[src="x"]')).to_have_count(0)

        assert {frame["type"] for frame in visitor.frames} <= {"update", "pong"}
        assert leaks(visitor.frames, game, seat) == []
        events = [event for frame in visitor.frames for event in frame.get("news", [])]
        pulls = {event["revision"]: event for event in events if event["type"] == "pulled"}
        assert len(pulls) == 5
        assert sum(bool(cards_in(pull)) for pull in pulls.values()) == {A: 5, B: 3, None: 0}[seat]
        told = json.dumps([visitor.frames, visitor.requests, server.log()])
        assert not [token for token in tokens if token in told]

    # The check can fail: on another seat's frames, and on a single pull that Bilal had no part in.
    assert leaks(asha.frames, game, B)
    events = [event for frame in asha.frames for event in frame.get("news", [])]
    secret = next(e for e in events if e["type"] == "pulled" and e["debtor"] == "C")
    found = leaks([*bilal.frames, {"news": [secret]}], game, B)
    assert {str(card) for _, card in found} == {secret["card"]}


@ON_THE_REAL_COMMAND
def test_one_round_behind_nginx_with_tls(server, visit, tmp_path):
    with nginx_before(server.port, tmp_path) as url:
        asha = visit(url, ignore_https_errors=True)
        asha.find("#house-rules summary").click()
        asha.find('[name="rules.rounds"]').fill("1")
        asha.page.keyboard.press("Enter")
        asha.find("#tables a").first.click()
        while not (game := server.waiting_for(A)).is_over:
            asha.sees(game.revision)
            asha.enter(OFFERED)
            eventually(lambda revision=game.revision: server.game().revision > revision)
        asha.sees(game.revision)
        expect(asha.find("#log .trick_won")).to_have_count(10)
    sockets = {request for request in asha.requests if request.startswith("ws")}
    assert sockets == {f"wss{url[5:]}/socket?language=en&read=0"}
    assert asha.page.url.partition("#")[2] not in (tmp_path / "access.log").read_text()


@pytest.mark.parametrize("sides", [{"browser", "server"}, {"server"}], ids=["both", "answers"])
def test_stall_is_noticed_and_the_move_is_made_once(server, visit, sides):
    with relay_to(server.port) as relay:
        asha = visit(server.seat(PEOPLE, sweep(Rules()), at=relay.url)[A], frozen=True)
        asha.sees(1)
        relay.stalled = sides
        asha.press(OFFERED)
        eventually(lambda: "browser" in sides or server.game().revision == 2)
        asha.wait(7)
        expect(asha.find("#connection")).to_contain_text("Your move will be sent")
        asha.press("#card-AS")
        expect(asha.find("#notice")).to_have_text(PHRASES["en"]["offline"])
        assert server.game().revision == (1 if "browser" in sides else 2)
        asha.shoot("stalled")
        relay.stalled = set()
        asha.wait(1)
        asha.sees(2)
        expect(asha.find("#connection")).to_be_empty()
        expect(asha.find("#log .trump_named")).to_have_count(1)
        assert [str(action) for action in server.game().history[1:]] == ["A trump S"]
        assert "error" not in {frame["type"] for frame in asha.frames}


def test_next_game_that_is_asked_for_during_a_stall_is_joined_afterwards(server, visit):
    game = played_until(sweep(Rules(rounds=1)), lambda state: state.is_over)
    with relay_to(server.port) as relay:
        asha = visit(server.seat(PEOPLE, game, at=relay.url)[A], frozen=True)
        asha.sees(game.revision)
        relay.stalled = {"browser", "server"}
        asha.press("#rematch")
        asha.wait(7)
        expect(asha.find("#connection")).to_contain_text(PHRASES["en"]["move_kept"])
        relay.stalled = set()
        asha.wait(1)
        asha.sees(1)


def open_to_the_banner(visitor, url):
    """Open a page that cannot finish loading, and skip the wait until it says so."""
    visitor.page.clock.install()
    visitor.open(url, wait_until="commit")
    eventually(lambda: visitor.wait(0.5) or visitor.find(".banner[role=alert]").count())


def test_no_card_is_a_broken_image_after_its_download_fails(server, visit):
    asha = visit("about:blank")
    asha.page.route("**/cards.json", lambda route: route.abort())
    asha.page.route("**/cards/*", lambda route: route.abort())
    open_to_the_banner(asha, server.seat(PEOPLE, sweep(Rules()))[A])
    expect(asha.find(".banner[role=alert]").first).to_contain_text("Waiting for the server")
    asha.page.unroute("**/cards.json")
    asha.sees(1)
    decoded = "all => Promise.all(all.map(image => image.decode()))"
    assert len(asha.find("#hand img").evaluate_all(decoded)) == 10


def test_lobby_says_that_it_waits_for_its_words(server, visit):
    host = visit("about:blank", PHONE)
    host.page.route("**/words?*", lambda route: route.fulfill(status=502))
    open_to_the_banner(host, server.url)
    expect(host.find(".banner p")).to_contain_text(["server", "सर्वर", "سرور"])
    host.shoot("no-words")
    host.page.unroute("**/words?*")
    expect(host.find("form")).to_be_visible()
    expect(host.find(".banner")).to_have_count(0)


def test_joining_player_is_told_that_the_database_is_away(server, visit):
    link = server.seat(PEOPLE, sweep(Rules()))[A]
    away = server.database.rename(server.database.with_name("away"))
    asha = visit(link, PHONE)
    expect(asha.find("#connection")).to_have_text(PHRASES["en"]["store_unavailable"])
    asha.shows("#connection")
    away.rename(server.database)
    asha.sees(1)


def test_backup_command_of_the_guide_makes_a_private_copy(server, tmp_path):
    server.seat(PEOPLE, sweep(Rules()))
    guide = (ROOT / "docs" / "guides" / "web.md").read_text("utf-8")
    [command] = re.findall(r"(?m)^\$ (.*\.backup.*)$", guide)
    subprocess.run(["sh", "-c", command], cwd=tmp_path, umask=0o022, check=True)
    copy = tmp_path / "copy.sqlite3"
    assert copy.stat().st_mode & 0o777 == 0o600
    assert Store(copy).load(1).table.state == server.game()
