"""The web example in Chromium, against the real command. Set SCREENSHOTS to a folder to look."""

import json
import os
import random
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from browser.leaks import cards_in, leaks
from browser.rigged import sweep
from playwright.sync_api import expect, sync_playwright
from web.store import Player, Store

import threetwofive as ttf
from threetwofive import Rules, Seat, phases

A, B, C = Seat
ROOT = Path(__file__).parents[2]
PATIENCE = 60
DESKTOP = {"viewport": {"width": 1200, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
PEOPLE = {A: Player("Asha"), B: Player("Bilal"), C: Player("Chitra")}
MARKUP = "<img src=x><b>Bilal"
OFFERED = "#table button:not(.refused)"

expect.set_options(timeout=PATIENCE * 1000)


def eventually(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return found


def free_port():
    # Below the ports that the system hands out, so none is given this one during a restart.
    for port in random.sample(range(20_000, 30_000), 50):
        try:
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return port
    raise AssertionError("no free port")


class Server:
    def __init__(self, folder):
        self._database, self._log = folder / "tables.sqlite3", folder / "server.log"
        self._port = free_port()
        self.url = f"http://127.0.0.1:{self._port}"
        self.store = Store(self._database)
        self._log.touch()

    def start(self, pace=0):
        starts = self.log().count(self.url)
        flags = [f"--port={self._port}", f"--database={self._database}", f"--pace={pace}"]
        with self._log.open("a") as log:
            command = [sys.executable, "-m", "examples.web", *flags]
            self._process = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log)
        eventually(lambda: self.log().count(self.url) > starts or self._process.poll() is not None)
        assert self._process.poll() is None, self.log()

    def kill(self):
        self._process.kill()
        self._process.wait()

    def log(self):
        return self._log.read_text()

    def game(self):
        return self.store.load(1)[1]

    def waiting_for_a_person(self):
        return eventually(lambda: ((game := self.game()).is_over or game.turn in (A, B)) and game)

    def seat(self, players, state):
        tokens = self.store.create(players, state)
        return {seat: f"{self.url}/table.html#{token}" for seat, token in tokens.items()}


class Visitor:
    """A browser of one's own, which keeps every frame sent to it and every request it makes."""

    def __init__(self, context, url):
        self.frames, self.requests, self.crashes = [], [], []
        self.page = context.new_page()
        self.page.on("websocket", self._tap_wire)
        self.page.on("request", lambda request: self.requests.append(str(request.headers)))
        self.page.on("pageerror", lambda error: self.crashes.append(error))
        self.page.goto(url)

    def _tap_wire(self, link):
        self.requests.append(link.url)
        link.on("framereceived", lambda text: self.frames.append(json.loads(text)))

    def sees(self, revision):
        """Wait until the page is connected, shows `revision`, and will take a move."""
        ready = f'#table[data-revision="{revision}"]:not(.busy, .offline)'
        expect(self.page.locator(ready)).to_be_visible()

    def fits(self):
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") <= width

    def shoot(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)


@pytest.fixture(scope="module")
def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    assert found, "these tests need chromium on PATH"
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    try:
        server.start()
        yield server
    finally:
        server.kill()
    assert "Traceback" not in server.log()


@pytest.fixture
def visit(chromium, server):
    visitors = []

    def visit(url, device=DESKTOP):
        context = chromium.new_context(**device)
        context.set_default_timeout(PATIENCE * 1000)
        visitors.append(Visitor(context, url))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [crash for visitor in visitors for crash in visitor.crashes] == []


def played_until(state, done):
    while not done(state):
        state = ttf.advance(ttf.apply(state, ttf.legal_moves(state)[0]), seed=1)
    return state


def create_table(server, lobby):
    page = lobby.page
    page.get_by_label("Name in seat B").fill(MARKUP)
    page.get_by_label("Seat B is played by").select_option("Person")
    page.get_by_label("Rounds").fill("2")
    page.get_by_role("button", name="Create table").click()
    expect(page.locator("#links a")).to_have_text(["Play as Asha", f"Play as {MARKUP}", "Watch"])
    page.reload()
    expect(page.locator("#links a")).to_have_count(3)
    assert lobby.fits()
    lobby.shoot("lobby")
    # Nothing is dealt until somebody sits down, which leaves time to stack the deck.
    assert server.game().rules == Rules(rounds=2)
    assert server.store.save(1, sweep(Rules(rounds=2)), replacing=0)
    links = [link.get_attribute("href") for link in page.locator("#links a").all()]
    return dict(zip([A, B, None], links, strict=True))


def test_two_people_and_a_bot_play_two_rounds_across_a_reload_and_a_restart(server, visit):
    links = create_table(server, visit(server.url, PHONE))
    visitors = {seat: visit(link, PHONE if seat is B else DESKTOP) for seat, link in links.items()}
    asha, bilal, spectator = visitors.values()
    mishaps = ["reload", "restart"]
    asha.sees(1)
    asha.page.keyboard.press("ArrowRight")

    while not (game := server.waiting_for_a_person()).is_over:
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
        expect(mover.page.locator(OFFERED)).to_have_count(len(ttf.legal_moves(game)))
        expect(spectator.page.locator("button")).to_have_count(0)
        assert bilal.fits()
        if len(game.completed_tricks) in (0, 4):
            mover.shoot(f"{game.revision}-{game.turn}-{type(game.phase).__name__}")
        if mover is asha:
            # Asha never touches the mouse, so the focus must always land on a legal move.
            expect(asha.page.locator(f"{OFFERED}:focus")).to_have_count(1)
            asha.page.keyboard.press("Enter")
        else:
            bilal.page.locator(OFFERED).first.tap(position={"x": 10, "y": 25})
        eventually(lambda revision=game.revision: server.game().revision > revision)

    assert mishaps == []
    assert game.results[0].tricks_won[A] == 10
    tokens = [link.partition("#")[2] for link in links.values()]
    for seat, visitor in visitors.items():
        visitor.sees(game.revision)
        visitor.shoot(f"end-{seat}")
        expect(visitor.page.locator("#prompt")).to_contain_text("win")
        expect(visitor.page.locator("#last-trick img")).to_have_count(3)
        expect(visitor.page.locator("#log .trick_won")).to_have_count(20)
        expect(visitor.page.locator("#scores")).to_contain_text(MARKUP)
        expect(visitor.page.locator('b, img[src="x"]')).to_have_count(0)

        assert {frame["type"] for frame in visitor.frames} == {"update"}
        assert leaks(visitor.frames, game, seat) == []
        events = [event for frame in visitor.frames for event in frame["events"]]
        pulls = {event["revision"]: event for event in events if event["type"] == "pulled"}
        assert len(pulls) == 5
        assert sum(bool(cards_in(pull)) for pull in pulls.values()) == {A: 5, B: 3, None: 0}[seat]
        told = json.dumps([visitor.frames, visitor.requests, server.log()])
        assert not [token for token in tokens if token in told]

    # The check can fail: on another seat's frames, and on a single pull that Bilal had no part in.
    assert leaks(asha.frames, game, B)
    events = [event for frame in asha.frames for event in frame["events"]]
    secret = next(e for e in events if e["type"] == "pulled" and e["debtor"] == "C")
    found = leaks([*bilal.frames, {"events": [secret]}], game, B)
    assert {str(card) for _, card in found} == {secret["card"]}


def test_refused_card_is_dimmed_and_says_why(server, visit):
    first = ttf.advance(ttf.new_game(), seed=7)
    game = played_until(first, lambda state: state.current_trick)
    legal = [move.card for move in ttf.legal_moves(game)]
    player = visit(server.seat(PEOPLE, game)[game.turn], PHONE)
    player.sees(game.revision)
    refused = player.page.locator("#hand .refused")
    expect(refused).to_have_count(10 - len(legal))
    expect(refused.first.locator("img")).to_have_css("filter", "brightness(0.58)")
    expect(player.page.locator("#reasons")).to_contain_text("you must follow suit")
    player.page.locator("#hand button").last.focus()
    for _ in range(game.hand_of(game.turn).index(legal[-1]) + 2):
        player.page.keyboard.press("ArrowRight")
    expect(player.page.locator(".refused:focus")).to_have_count(1)
    player.page.keyboard.press("Enter")
    expect(player.page.locator("#error")).to_contain_text("you must follow suit")
    player.shoot("refused")
    assert server.game() == game


def test_double_click_does_not_play_the_next_move_too(server, visit):
    game = played_until(sweep(Rules()), lambda state: state.trump)
    bots = {B: Player("Bilal", "random"), C: Player("Chitra", "random")}
    asha = visit(server.seat(PEOPLE | bots, game)[A])
    asha.sees(game.revision)
    asha.page.locator("#card-10S").hover(position={"x": 40, "y": 60})
    # The worst case: the whole trick is over before the second half, and Asha leads again.
    for half in (1, 2):
        asha.page.mouse.down(click_count=half)
        asha.page.mouse.up(click_count=half)
        asha.sees(game.revision + 3)
    asha.page.locator("#card-KH").click()
    asha.sees(game.revision + 6)
    assert [str(trick.plays[0].card) for trick in server.game().completed_tricks] == ["10S", "KH"]


def test_tenth_trick_stays_on_the_table_until_the_next_deal(server, visit):
    game = played_until(sweep(Rules()), lambda state: state.revision == 31)
    server.kill()
    server.start(pace=60)
    chitra = visit(server.seat(PEOPLE, game)[C], PHONE)
    chitra.sees(31)
    chitra.page.locator(OFFERED).tap()
    chitra.sees(32)
    expect(chitra.page.locator("#centre img")).to_have_count(3)
    expect(chitra.page.locator("#centre .won")).to_contain_text("Asha")
    expect(chitra.page.locator("#prompt")).to_contain_text("is dealing")
    chitra.shoot("tenth")


@pytest.mark.parametrize(
    ("rules", "seat", "label", "action"),
    [
        (Rules(pulling=ttf.PullRule.DEBTOR_CHOOSES), B, "Pay in tricks", "B settle tricks"),
        (Rules(pulling=ttf.PullRule.OPTIONAL), A, "Waive your pulls", "A waive"),
        (Rules(trump_call=ttf.TrumpCall.FIRST_FIVE_OR_HIGHEST), C, "Decline", "C decline"),
    ],
    ids=["settle", "waive", "decline"],
)
def test_house_rule_has_its_button(server, visit, rules, seat, label, action):
    game = ttf.advance(ttf.resume(rules, [ttf.score_round(A, {A: 4, B: 4, C: 2})]), seed=1)
    player = visit(server.seat(dict.fromkeys(Seat, Player("W" * 24)), game)[seat], PHONE)
    player.sees(1)
    player.shoot(label.split()[0])
    assert player.fits()
    player.page.get_by_role("button", name=label).tap()
    player.sees(2)
    assert str(server.game().history[-1]) == action


def test_wrong_link_says_so(server, visit):
    stranger = visit(f"{server.url}/table.html#mistyped")
    expect(stranger.page.locator("#connection")).to_have_text("This link opens no table.")
    expect(stranger.page.locator("#table")).to_be_hidden()
