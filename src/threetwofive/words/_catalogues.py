"""Marking messages for translators, and finding their translations."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from typing import TypeAlias

LANGUAGES: tuple[str, ...] = ("en", "hi", "ur")
DOMAIN = "threetwofive"

# English text, or its singular and plural, between which `count` chooses.
Message: TypeAlias = str | tuple[str, str]


def _(text: str) -> str:
    """Mark a message for extraction. A `Voice` translates it."""
    return text


def _n(singular: str, plural: str) -> Message:
    """Mark a message that varies with its `count`."""
    return singular, plural


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    path = files(__package__) / "locale" / language / "LC_MESSAGES" / f"{DOMAIN}.mo"
    with path.open("rb") as file:
        return GNUTranslations(file)


def translated(message: Message, count: int, language: str, own: NullTranslations | None) -> str:
    """Return `message` from a user's `own` translations, or else in `language`."""
    if own is not None:
        text = _look_up(message, count, own)
        # A catalogue hands back the very string that it lacks, so an equal one is a translation.
        # That is not so of plurals, whose English Babel compiles in where they are left empty.
        is_lacking = text is message if isinstance(message, str) else text in message
        if text and not is_lacking:
            return text
    return _look_up(message, count, _catalogue(language))


def _look_up(message: Message, count: int, catalogue: NullTranslations) -> str:
    if isinstance(message, str):
        return catalogue.gettext(message)
    return catalogue.ngettext(*message, abs(count))
