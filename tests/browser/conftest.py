"""Fixtures for the tests in Chromium. Set SCREENSHOTS to a folder to see what they saw."""

import json
import shutil

import pytest
from browser.harness import DESKTOP, PATIENCE, Server, Visitor
from browser.threaded import stopped_clock
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

# The first two load two pages of Chromium's own for every visitor. Naming any feature replaces
# Playwright's list, so the rest are those of its list that would use the network.
UNWANTED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "AimEnabled", "HttpsUpgrades", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
)


@pytest.fixture(scope="session")
def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    assert found, "these tests need chromium on PATH"
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    flags.append(f"--disable-features={','.join(UNWANTED)}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def server(request, tmp_path, caplog):
    server = getattr(request, "param", Server)(tmp_path)
    try:
        server.start()
        yield server
    finally:
        server.kill()
    assert "Traceback" not in server.log()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def pass_time(server, monkeypatch):
    """Stop the server's clock. Return a function that moves it on, at the table of some links."""
    clock = stopped_clock(monkeypatch)

    def pass_time(links, seconds):
        clock.now += seconds
        # A room looks at the clock whenever somebody comes, even to watch.
        with connect(f"ws://127.0.0.1:{server.port}/socket", proxy=None) as socket:
            socket.send(json.dumps(links[None].partition("#")[2]))
            socket.recv(PATIENCE)

    return pass_time


@pytest.fixture
def visit(chromium, server):
    visitors = []

    def visit(url, device=DESKTOP, *, frozen=False, **options):
        context = chromium.new_context(**device, **options)
        context.set_default_timeout(PATIENCE * 1000)
        visitors.append(Visitor(context, url, frozen))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [crash for visitor in visitors for crash in visitor.crashes] == []
