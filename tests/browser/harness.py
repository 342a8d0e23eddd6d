"""The web example's server, and browsers that visit it."""

import json
import os
import random
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from browser.rigged import hosted
from browser.threaded import in_thread
from playwright.sync_api import expect
from web.store import Store

from threetwofive import Seat
from threetwofive.hosting import Player

A, B, C = Seat
ROOT = Path(__file__).parents[2]
PATIENCE = 60
# So long that no clock runs out during a test, however slow the machine.
HOUR = 3600
DESKTOP = {"viewport": {"width": 1200, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
# Small phones, upright and on their sides, then a laptop.
SIZES = [(320, 568), (375, 553), (360, 640), (568, 320), (667, 375), (844, 340), (1366, 630)]
PEOPLE = {A: Player("Asha"), B: Player("Bilal"), C: Player("Chitra")}
TWO_BOTS = PEOPLE | {B: Player("Bilal", bot="easy"), C: Player("Chitra", bot="easy")}
FAULTS = """async selector => {
    const shown = [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());
    if (!shown.length) return ["nothing matches"];
    const shares = await new Promise(resolve => {
        const observer = new IntersectionObserver(all => (resolve(all), observer.disconnect()));
        shown.forEach(element => observer.observe(element));
    });
    const cut = shares.filter(share => share.intersectionRatio < 0.99).map(share => share.target);
    // Text is squeezed if it spills out of its box, or if a label takes more than two lines.
    const texts = "html, .plate strong, .name, .choice, .choice b";
    const squeezed = [...document.querySelectorAll(texts)]
        .filter(e => e.scrollWidth > e.clientWidth || e.getClientRects().length > 2);
    return [...cut, ...squeezed].map(e => `${e.tagName} ${e.id} ${e.textContent.slice(0, 30)}`);
}"""
COVERED = """selector => [...document.querySelectorAll(selector)].filter(element => {
    if (!element.checkVisibility()) return false;
    const { x, y, width, height } = element.getBoundingClientRect();
    const above = document.elementFromPoint(x + width / 2, y + height / 2);
    return above?.closest("#notice, #room") && !element.contains(above);
}).map(element => element.id || element.textContent)"""
# A page is told of its new size before it draws the next frame.
DRAWN_AT_SIZE = """async ([width, height]) => {
    const root = document.documentElement;
    do await new Promise(requestAnimationFrame);
    while (root.clientWidth !== width || root.clientHeight !== height);
}"""
OFFERED = "#felt .offered:visible"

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
    """The example in a thread of this process."""

    def __init__(self, folder):
        self.database = folder / "tables.sqlite3"
        self.store = Store(self.database)
        self._running = ExitStack()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self, pace=0):
        self.port = self._running.enter_context(in_thread(self.store, pace))

    def kill(self):
        self._running.close()

    def log(self):
        """Return what the server has printed. In this process, pytest has its log instead."""
        return ""

    def game(self):
        return self.store.load(1).table.state

    def rig(self, state):
        """Put another game on the first table, before anybody has opened it."""
        table = self.store.load(1).table
        assert self.store.save(1, hosted(table.players, state), replacing=table.version)

    def waiting_for(self, *people):
        return eventually(lambda: ((game := self.game()).is_over or game.turn in people) and game)

    def seat(self, players, state, *, at=None, hints=False, **options):
        return self.links(hosted(players, state, **options), at=at, hints=hints)

    def links(self, table, *, at=None, hints=False):
        tokens = self.store.create(table, hints=hints)
        return {seat: f"{at or self.url}/table.html#{token}" for seat, token in tokens.items()}


class Command(Server):
    """The example's real command, which keeps its port through a restart."""

    def __init__(self, folder):
        super().__init__(folder)
        self.port, self._log = free_port(), folder / "server.log"
        self._log.touch()

    def start(self, pace=0):
        starts = self.log().count(self.url)
        flags = [f"--port={self.port}", f"--database={self.database}", f"--pace={pace}"]
        narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
        with self._log.open("a") as log:
            command = [sys.executable, "-m", "examples.web", *flags]
            process = subprocess.Popen(command, cwd=ROOT, env=narrow, stdout=log, stderr=log)
        self._running.callback(self._running.enter_context(process).kill)
        eventually(lambda: self.log().count(self.url) > starts or process.poll() is not None)
        assert process.poll() is None, self.log()

    def log(self):
        return self._log.read_text()


class Visitor:
    """A browser of one's own, which keeps every frame sent to it and every request it makes."""

    def __init__(self, context, url, frozen):
        self.frames, self.requests, self.crashes = [], [], []
        self.page = context.new_page()
        self.page.on("websocket", self._tap_wire)
        self.page.on("request", lambda request: self.requests.append(str(request.headers)))
        self.page.on("pageerror", lambda error: self.crashes.append(error))
        if frozen:
            # The page's timers then move only in `wait`, so no test waits for one or races it.
            self.page.clock.install(time=0)
            self.page.clock.pause_at(HOUR)
        self.page.goto(url)
        self.find = self.page.locator

    def _tap_wire(self, link):
        self.requests.append(link.url)
        link.on("framereceived", lambda text: self.frames.append(json.loads(text)))

    def sees(self, revision):
        """Wait until the page is connected, and shows `revision`.

        Call this before the first click if the test goes on to check what is in view. A click
        on a button that is still hidden is tried again, and Playwright scrolls on each retry.
        """
        ready = f'#table[data-revision="{revision}"]:not(.offline)'
        expect(self.page.locator(ready)).to_be_visible()

    def fits(self):
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") <= width

    def open(self, url, **options):
        """Load a page afresh, even if its address differs from this one's only after the "#"."""
        self.page.goto("about:blank")
        self.page.goto(url, **options)

    def wait(self, seconds):
        self.page.clock.run_for(round(seconds * 1000))

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate(DRAWN_AT_SIZE, [width, height])

    def faults(self, selector):
        """Return the visible matches that are not wholly in view, and any squeezed text."""
        return self.page.evaluate(FAULTS, selector)

    def covered(self, selector):
        """Return the visible matches whose middle is under a floating message."""
        return self.page.evaluate(COVERED, selector)

    def shows(self, selector):
        faults, scrolled = self.faults(selector), self.page.evaluate("scrollY")
        assert not faults, f"{faults} at {self.page.viewport_size}, scrolled by {scrolled}"

    def press(self, selector):
        """Click a button even if it is marked as disabled, as a card is out of turn."""
        self.find(selector).first.wait_for()
        self.find(selector).first.click(force=True)

    def enter(self, selector=None):
        """Press Enter deliberately. The key before it keeps it from counting as a double press."""
        if selector:
            self.find(selector).first.wait_for()
            self.find(selector).first.focus()
        self.page.keyboard.press("Shift")
        self.page.keyboard.press("Enter")

    def confirm(self, selector):
        """Press a button that asks first, and go ahead."""
        self.enter(selector)
        self.enter("dialog .choice")

    def shoot(self, name, *, whole=False):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", full_page=whole)
