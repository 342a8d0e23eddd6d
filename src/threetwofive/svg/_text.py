"""Lines of text that come out alike in browsers, Qt and resvg, and names that are safe in them.

A browser needs no help, but the other two ignore SVG's `direction`, so a line carries its direction
as Unicode control characters. resvg also shapes a whole line with one font, and draws boxes where
that font lacks a letter. So a line in Arabic or an Indic script names a font for that script, and
its Latin letters go in spans with a font of their own.
"""

import re
import unicodedata
from html import escape

import attrs

from .._model.text import DIRECTION_CONTROLS
from ._markup import tag

_LATIN_FONTS = "Helvetica, Arial, Liberation Sans, Noto Sans, DejaVu Sans, sans-serif"
_ARABIC, _INDIC = "\u0600-\u06ff\u0750-\u077f", "\u0900-\u0dff"
_INVISIBLE = "\u200c-\u200f\u2066-\u2069"
_LTR_MARK, _RTL_MARK = "\u200e", "\u200f"
_LTR, _RTL, _END = "\u2066", "\u2067", "\u2069"

_SHAPED = re.compile(f"[{_ARABIC}{_INDIC}]")
_INDIC_WORDS = re.compile(f"[{_INDIC}][{_INDIC}\u200c\u200d ]*")
# A font for one of those scripts has spaces and digits, but may have nothing else.
_LATIN = "!-/:-\u02af\u2010-\u2027"
_LATIN_WORDS = re.compile(f"([{_LATIN}](?: ?[{_LATIN}])*)")
# Emoji, combining accents and all other scripts, which a name may contain.
_OTHER = f"[^{_ARABIC}{_INDIC}{_LATIN}{_INVISIBLE} 0-9]"
_OTHER_WORD = re.compile(f"[A-Za-z]?{_OTHER}(?:\u200d|{_OTHER})*")
_NAME = re.compile(f"(\u2068.*?{_END}|{_OTHER_WORD.pattern})")
# XML has no way to write these, not even escaped.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_WIDE_LETTERS = "MWmw@%…ЖШЩЮжшщюअआओऔسشصض"
_LONGEST_NAME = 60
_VIRAMA = "\N{DEVANAGARI SIGN VIRAMA}"


@attrs.frozen
class Typesetter:
    """Sets the lines of one picture.

    Attributes:
        script: The script of the picture's language, as `script_of` names it.
        is_rtl: Whether that language runs from right to left.
        font: The caller's font families, separated by commas.
    """

    script: str
    is_rtl: bool
    font: str

    def families(self, script: str) -> str:
        """Return the `font-family` for the letters of a script."""
        usual = _LATIN_FONTS if script == "Latin" else f"Noto Sans {script}"
        # Qt takes a list of families for one name, so nothing is added to the caller's choice.
        listed = self.font if script == self.script else f"{usual}, {self.font}"
        return _css_families(listed) or _css_families(usual)

    def settings(self) -> dict[str, str]:
        """Return the attributes that the whole picture needs for its text."""
        return {
            "font-family": self.families(self.script),
            "text-anchor": "middle",
            "direction": "ltr",  # Otherwise a right-to-left page would move the lines.
            "xml:space": "preserve",  # Otherwise Qt drops the spaces between spans.
        }

    def line(self, words: str, y: float, size: float, fill: str, room: float, **more: str) -> str:
        """Return one centred line, in smaller letters if it looks wider than `room`."""
        size = min(size, room / max(_ems(words), 1))
        if len(_scripts(words)) + bool(_OTHER_WORD.search(words)) < 2:
            return tag("text", self._spans(words), x=0, y=y, font_size=size, fill=fill, **more)
        # resvg cannot shape two scripts besides Latin together, but it starts afresh at each `y`.
        # SVG would centre each such span by itself, so the spans run on from an estimated left end.
        parts = [part for part in _NAME.split(words) if part]
        in_order = reversed(parts) if self.is_rtl else parts
        spans = [self._spans(part, y=y) for part in in_order]
        left = -_ems(words) * size / 2
        return tag(
            "text", *spans, x=left, y=y, font_size=size, fill=fill, text_anchor="start", **more
        )

    def _spans(self, words: str, **position: float) -> str:
        script = script_of(words)
        if script == self.script == "Latin" and not (self.is_rtl or position):
            return escape(words)
        # An isolate makes resvg shape these words by their own rules, and not by a Latin name's.
        words = _INDIC_WORDS.sub(rf"{_LTR}\g<0>{_END}", words)
        # The mark at the end keeps a last space on the left, where right-to-left words end.
        words = _LTR_MARK + (_RTL + words + _RTL_MARK + _END if self.is_rtl else words)
        own, latin = self.families(script), self.families("Latin")
        # resvg can crash if it must change font in a line with an emoji or a combining accent.
        is_whole = _OTHER_WORD.search(words)
        first, *runs = map(escape, [words] if is_whole else _LATIN_WORDS.split(words))
        # The runs alternate. The first is never Latin, because resvg shapes the line with its font.
        spans = [
            tag("tspan", run, font_family=own if place % 2 else latin)
            for place, run in enumerate(runs)
            if run
        ]
        return tag("tspan", first, font_family=own, **position) + "".join(spans)


def script_of(words: str) -> str:
    """Name the first Arabic or Indic script in some text, such as "Devanagari", or else "Latin"."""
    return next(iter(_scripts(words)), "Latin")


def _scripts(words: str) -> list[str]:
    # Unicode names a letter for its script, as in "DEVANAGARI LETTER KA".
    letters = filter(str.isalpha, _SHAPED.findall(words))
    return list(dict.fromkeys(unicodedata.name(letter).split()[0].title() for letter in letters))


def _css_families(listed: str) -> str:
    """Quote the names in a list of font families, except for single words such as `serif`."""
    names = filter(None, (printable(re.sub(r"""['"\\]""", "", name)) for name in listed.split(",")))
    return ", ".join(name if re.fullmatch("[A-Za-z-]+", name) else f"'{name}'" for name in names)


def printable(name: str, ems: float = _LONGEST_NAME) -> str:
    """Return a name that is safe in XML and inside a sentence, cut to a width of about `ems`."""
    whole = _UNWRITABLE.sub("\ufffd", " ".join(DIRECTION_CONTROLS.sub("", name).split()))
    kept = whole[:_LONGEST_NAME]
    while _ems(kept) > ems:
        kept = kept[:-1]
    if kept == whole:
        return kept
    # Cut between letters: not before a vowel sign, nor inside a conjunct.
    end = len(kept)
    while end and (unicodedata.category(whole[end])[0] == "M" or whole[end - 1] == _VIRAMA):
        end -= 1
    return f"{kept[:end].rstrip() or kept}…"


def _ems(words: str) -> float:
    """Estimate the width of some text. The true width depends on the reader's fonts."""
    return sum(map(_em, words))


def _em(letter: str) -> float:
    if unicodedata.category(letter) in {"Mn", "Me", "Cf"}:
        return 0
    if letter in _WIDE_LETTERS or unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter in " .,:;'!|ijlI" or unicodedata.category(letter) == "Mc":
        return 0.3
    if _SHAPED.match(letter):
        return 0.45 if unicodedata.bidirectional(letter) == "AL" else 0.6
    return 0.56 if letter.isascii() and not letter.isupper() else 0.72
