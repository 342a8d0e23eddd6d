"""The gettext catalogues: marking messages for translators, and looking up translations."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from typing import TypeAlias

DOMAIN = "threetwofive"
FOR_FROZEN_APPS = (
    "A frozen app must include the data files of the threetwofive package: the library ships a "
    "hook that does this for PyInstaller, and other freezers must be told to."
)
_LOCALE = files(__package__) / "locale"
# Each folder under locale/ is a language. Without that folder, English still works.
_FOLDERS = _LOCALE.iterdir() if _LOCALE.is_dir() else ()
LANGUAGES: tuple[str, ...] = ("en", *sorted(path.name for path in _FOLDERS if path.is_dir()))

# A message is its English text, or its singular and plural if it varies with a `count`.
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
    path = _LOCALE / language / "LC_MESSAGES" / f"{DOMAIN}.mo"
    try:
        with path.open("rb") as file:
            return GNUTranslations(file)
    except FileNotFoundError as error:
        problem = f'the catalogue for language "{language}" is missing from {path}.'
        raise FileNotFoundError(f"{problem} {FOR_FROZEN_APPS}") from error


def translated(message: Message, count: int, language: str, own: NullTranslations | None) -> str:
    """Translate `message` with the user's `own` catalogue, falling back to `language`."""
    english = (message,) if isinstance(message, str) else message
    text = _looked_up(own, message, count) if own else ""
    # For a message that it lacks, gettext returns the very object that it was given. A plural that
    # is half translated has empty forms.
    if text and not any(text is form for form in english):
        return text
    return _looked_up(_catalogue(language), message, count)


def _looked_up(catalogue: NullTranslations, message: Message, count: int) -> str:
    if isinstance(message, str):
        return catalogue.gettext(message)
    return catalogue.ngettext(*message, abs(count))
