"""The figures on the court cards: a crowned king, a veiled queen and a turbaned jack."""

from .._model.cards import Rank
from ._markup import path, stroke, tag

RED, NAVY, GOLD, IVORY = "#c0222f", "#24407a", "#d9a532", "#fdf6e3"
_SKIN, _HAIR = "#e8b88a", "#2b2024"


def figure(rank: Rank, robe: str, sash: str) -> str:
    """Draw the upper half of a court card, with its waist at the origin."""
    return {Rank.KING: _king, Rank.QUEEN: _queen, Rank.JACK: _jack}[rank](robe, sash)


def _king(robe: str, sash: str) -> str:
    return "".join(
        [
            path("M-10-41H10L13-24Q0-16-13-24Z", _HAIR),
            _bust(robe),
            path("M-13-19-7 0H7L13-19 0-15Z", sash, stroke=GOLD, stroke_width=1.5),
            _dots("M-22-3-18-13M22-3 18-13", GOLD),
            _head(),
            path("M-8.5-31Q-9-17 0-11Q9-17 8.5-31Q6-25 0-27Q-6-25-8.5-31Z", _HAIR),
            stroke("M-2.2-23.7Q0-22.5 2.2-23.7", _SKIN, 1.1),
            path("M-10-39-12-51-5.5-45.5 0-53 5.5-45.5 12-51 10-39Z", GOLD),
            _dots("M-6-41.7H6.1", sash),
            tag("circle", cy=-53, r=1.8, fill=robe),
        ]
    )


def _queen(robe: str, sash: str) -> str:
    return "".join(
        [
            path("M0-47C14-47 14-30 20-15H-20C-14-30-14-47 0-47Z", sash, stroke=GOLD),
            path("M0-44C12-44 11-30 12-18H-12C-11-30-12-44 0-44Z", _HAIR),
            _bust(robe),
            path("M-9-19Q0-3 9-19L0-22Z", _SKIN),
            path("M14-18 21-15Q14-5 4 0H-12Q8-6 14-18Z", sash, stroke=GOLD),
            _dots("M-6-18Q0-10 6-18", IVORY),
            _head(),
            path("M0-40Q-4-35-9-33Q-10-43 0-43Q10-43 9-33Q4-35 0-40Z", _HAIR),
            path("M-8-42-8-48-4-46 0-53 4-46 8-48 8-42Q0-45-8-42Z", GOLD),
            tag("circle", cy=-36, r=0.9, fill=RED),
            path("M-2.4-25.5Q0-26.8 2.4-25.5Q0-23-2.4-25.5Z", RED),
            path("M-9-29l2 5h-4ZM9-29l2 5h-4Z", GOLD),
        ]
    )


def _jack(robe: str, sash: str) -> str:
    return "".join(
        [
            stroke("M21-12V-42", _HAIR, 1.2),
            path("M21-53Q26-43 21-40Q16-43 21-53Z", GOLD),
            _bust(robe),
            path("M-20-16-13-18 12 0H0Z", sash, stroke=GOLD),
            path("M-6-22 0-18 6-22 7-17 0-14-7-17Z", GOLD),
            _head(),
            stroke("M-5-27.5Q-3-25.5 0-27Q3-25.5 5-27.5", _HAIR, 1.2),
            stroke("M-1.5-24H1.5", RED, 0.8),
            path("M-9-33C-17-42-9-49 0-49C9-49 17-42 9-33Q5-37 0-38.5Q-5-37-9-33Z", sash),
            stroke("M-11-39Q-3-45 5-48M11-39Q7-42 2-44", GOLD, 0.9),
            path("M0-42Q-3-54 8-55Q3-51 0-42Z", robe),
            tag("circle", cy=-41.5, r=2.2, fill=GOLD),
        ]
    )


def _bust(robe: str) -> str:
    neck = path("M-3.5-25H3.5V-17H-3.5Z", _SKIN)
    return path("M-27 .2Q-27-16-15-18L0-21 15-18Q27-16 27 .2Z", robe) + neck


def _head() -> str:
    return "".join(
        [
            tag("ellipse", cy=-32, rx=8.5, ry=10.5, fill=_SKIN),
            stroke("M-5.5-35Q-3.5-36.2-2-35M5.5-35Q3.5-36.2 2-35", _HAIR, 0.7),
            stroke("M-4-32.7h.8M4-32.7h-.8", _HAIR, 1.5),
            stroke("M0-32-.9-28.8H.5", "#b07c52", 0.7),
        ]
    )


def _dots(outline: str, colour: str) -> str:
    return stroke(outline, colour, 2.2, stroke_dasharray="0.1 2.9")
