"""Fixtures for the tests in Chromium. Set SCREENSHOTS to a folder to see what they saw."""

import shutil

import pytest
from browser.harness import DESKTOP, PATIENCE, Server, Visitor
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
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

    def visit(url, device=DESKTOP, **options):
        context = chromium.new_context(**device, **options)
        context.set_default_timeout(PATIENCE * 1000)
        visitors.append(Visitor(context, url))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [crash for visitor in visitors for crash in visitor.crashes] == []
