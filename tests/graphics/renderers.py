"""The real programs that people draw SVG with. Each turns a picture into a Pillow image."""

import io
import os
import shutil
from contextlib import contextmanager
from functools import cache

import cairosvg
import pygame
import resvg_py
from PIL import Image, ImageQt
from playwright.sync_api import sync_playwright
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGBA")


def in_pygame(picture):
    surface = pygame.image.load(io.BytesIO(picture.encode()), "picture.svg")
    return Image.frombytes("RGBA", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))


def in_cairosvg(picture):
    return opened(cairosvg.svg2png(picture.encode()))


def in_resvg(picture):
    return opened(resvg_py.svg_to_bytes(picture))


@cache
def qt_application():
    return QGuiApplication(["test", "-platform", "offscreen"])


def in_qt(picture):
    qt_application()
    renderer = QSvgRenderer(picture.encode())
    image = QImage(renderer.defaultSize(), QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        renderer.render(painter)
    return ImageQt.fromqimage(image).convert("RGBA")


@contextmanager
def chromium():
    """Start the browser, and yield a function like the others here."""
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    assert found, "these tests need chromium on PATH"
    flags = ["--disable-gpu", "--disable-background-networking", "--disable-lcd-text"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=flags)
        page = browser.new_page()

        def in_chromium(picture):
            page.set_content(f'<body style="margin: 0">{picture}')
            return opened(page.locator("svg").screenshot(omit_background=True))

        yield in_chromium
        browser.close()
