"""What pygame, Qt, resvg, CairoSVG and Chromium make of the pictures."""

import re
from html import escape
from itertools import combinations

import pytest
from graphics.png_recipe import table_png
from graphics.renderers import in_pygame, in_resvg, opened, qt_application
from PIL import Image, ImageChops, ImageFilter
from PySide6.QtGui import QFont, QFontInfo
from support import B, C, each, second_round

import threetwofive as ttf
from threetwofive import DECK, svg, wire
from threetwofive.svg._text import Typesetter
from threetwofive.words import LANGUAGES, Narrator


def drawn_in(*programs):
    return pytest.mark.parametrize("draw", programs, indirect=True)


every_program = drawn_in("pygame", "qt", "resvg", "cairosvg", "chromium")
programs_with_text = drawn_in("qt", "resvg", "chromium")
every_language = pytest.mark.parametrize("language", LANGUAGES)

# Two debts are open, and two scores are negative.
VIEW = ttf.view_for(second_round((6, 2, 2), scoring=ttf.Scoring.OVER_CONTRACT), C)
NAMES = {
    "latin": each("Asha", "Bilal K.", "Chitra"),
    "mixed": each("लक्ष्मी", "بلال", "Chitra"),
    "accents": each("Zoe\u0308", "Жанна", "José"),
    "others": each("سارہ", "ਸਿਮਰਨ", "चित्रा"),
}


def grey(image):
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("L")


def changed(one, other, by=96):
    """Return a mask of the pixels that clearly differ."""
    return ImageChops.difference(one, other).point(lambda level: 255 * (level > by))


def count(mask):
    return mask.histogram()[255]


@every_program
def test_every_card_has_a_corner_of_its_own_that_stays_clear_of_the_edge(draw):
    faces = {card: grey(draw(svg.card(card))) for card in DECK}
    corners = {card: face.crop((2, 5, 23, 43)) for card, face in faces.items()}
    for one, other in combinations(DECK, 2):
        assert count(changed(corners[one], corners[other])) >= 8, (one, other)
    for card, face in faces.items():
        assert face.crop((2, 8, 4, 43)).getextrema()[0] > 200, card


@drawn_in("pygame", "qt", "resvg", "cairosvg")
def test_a_fan_of_the_whole_deck_looks_as_it_does_in_a_browser(draw, chromium):
    fan = svg.hand(DECK)
    ours, browsers = (grey(one(fan)).filter(ImageFilter.BoxBlur(1)) for one in (draw, chromium))
    assert count(changed(ours, browsers)) == 0


def test_pygame_draws_a_table_without_its_captions():
    english, hindi = (svg.table(VIEW, narrator=Narrator(language=one)) for one in ("en", "hi"))
    assert in_pygame(english) == in_pygame(hindi)
    assert in_pygame(english) != in_pygame(svg.table(ttf.view_for(ttf.new_game(), C)))


ROW = 80


def rows(lines, attributes):
    """Return a picture of some lines of text, one under another, at twice their size."""
    body = "".join(
        f'<g transform="translate(450 {ROW * (row + 0.65)}) scale(2)">{line}</g>'
        for row, line in enumerate(lines)
    )
    size = f'width="900" height="{ROW * len(lines)}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {attributes}>{body}</svg>'


def ink_of_row(image, row):
    ink = image.getchannel("A").crop((0, ROW * row, image.width, ROW * (row + 1)))
    left, _, right, _ = ink.getbbox()
    return ink.crop((left, 0, right, ROW))


def latin_font_of(draw):
    if draw.__name__ != "in_qt":
        return "Liberation Sans"
    qt_application()  # Qt cannot read a list of fonts, so it uses its own default.
    return QFontInfo(QFont("No such font")).family()


@programs_with_text
@every_language
@pytest.mark.parametrize("names", NAMES)
def test_each_line_reads_as_a_browser_sets_the_plain_sentence(
    draw, chromium, language, names, monkeypatch
):
    """A box for a letter, a broken conjunct, a lost space or a wrong order would all show here."""
    narrator, lines, real = Narrator(language=language, names=NAMES[names]), {}, Typesetter.line

    def record(self, words, y, *more, **attributes):
        lines[words] = real(self, words, 0, *more, **attributes)
        return real(self, words, y, *more, **attributes)

    monkeypatch.setattr(Typesetter, "line", record)
    settings = re.search('font-family="[^>]*', svg.table(VIEW, narrator=narrator))[0]
    assert len(lines) == 11
    scripts = "Noto Sans Devanagari, Noto Sans Arabic, Noto Sans Gurmukhi"
    styles = (re.search('font-size="[^>]*', markup)[0] for markup in lines.values())
    plain = [
        f"<text {style.replace('start', 'middle')}>{escape(words)}</text>"
        for style, words in zip(styles, lines, strict=True)
    ]
    fonts = f'font-family="{latin_font_of(draw)}, {scripts}"'
    expected = chromium(
        rows(plain, f'{fonts} text-anchor="middle" direction="{narrator.direction}"')
    )
    actual = draw(rows(lines.values(), settings))
    for row, words in enumerate(lines):
        ours, browsers = ink_of_row(actual, row), ink_of_row(expected, row)
        assert ours.width == pytest.approx(browsers.width, rel=0.06), words
        blur = ImageFilter.GaussianBlur(4)
        difference = ImageChops.difference(
            ours.resize(browsers.size).filter(blur), browsers.filter(blur)
        )
        assert difference.getextrema()[1] < 60, words


@programs_with_text
@pytest.mark.parametrize(
    ("language", "left_to_right"),
    [
        ("en", ["tricks_won", "contracts", "scores"]),
        ("hi", ["contracts", "tricks_won", "scores"]),
        ("ur", ["scores", "tricks_won", "contracts"]),
    ],
)
def test_the_numbers_of_a_plate_are_in_reading_order(draw, language, left_to_right):
    def plate(field=None):
        data = wire.to_json(VIEW)
        if field:
            data[field]["B"] = -8 if field == "scores" else 8
        picture = svg.table(wire.view_from_json(data), narrator=Narrator(language=language))
        return grey(draw(picture)).crop((530, 54, 730, 76))

    usual = plate()
    places = [changed(usual, plate(field), by=64).getbbox() for field in left_to_right]
    assert all(one[2] <= following[0] for one, following in combinations(places, 2))


@programs_with_text
@pytest.mark.parametrize(
    ("language", "font"),
    [("en", "Noto Serif"), ("hi", "Noto Serif Devanagari"), ("ur", "Noto Naskh Arabic")],
)
def test_a_chosen_font_changes_the_caption(draw, language, font):
    narrator = Narrator(language=language, names=NAMES["latin"])
    usual, chosen = (
        grey(draw(svg.table(VIEW, narrator=narrator, font=one))).crop((40, 350, 720, 380))
        for one in (None, font)
    )
    assert count(changed(usual, chosen)) > 100


@programs_with_text
@pytest.mark.parametrize("letters", ["W", "Ш", "लक्ष्मी", "औ", "سش", "بلال "])
def test_a_long_name_stays_on_its_plate(draw, letters):
    short, long = (
        grey(draw(svg.table(VIEW, names=NAMES["latin"] | {B: name}))).crop((380, 0, 760, 80))
        for name in ("B", letters * 50)
    )
    left, _, right, _ = changed(short, long).getbbox()
    assert 150 < left < right < 350


@every_language
@pytest.mark.parametrize(
    "name", ["क्षिe\u0301", "لا👨\u200d👩\u200d👧", "Zoe\u0308 ❤\ufe0f", "ਸਿไก่"]
)
def test_resvg_survives_emoji_and_loose_accents(language, name):
    narrator = Narrator(language=language, names=dict.fromkeys(ttf.Seat, name))
    assert in_resvg(svg.table(VIEW, narrator=narrator)).size == (760, 620)


@every_language
def test_the_recipe_makes_a_png_of_the_table(language):
    narrator = Narrator(language=language, names=NAMES["mixed"])
    png = table_png(VIEW, narrator)
    assert png.startswith(b"\x89PNG")
    assert opened(png).size == (1520, 1240)
    halved, table = grey(opened(png)).reduce(2), grey(in_resvg(svg.table(VIEW, narrator=narrator)))
    assert count(changed(halved, table)) == 0
