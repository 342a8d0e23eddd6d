"""The gettext catalogues: marking messages for translators, and looking up translations."""

from copy import copy
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from typing import TypeAlias

LANGUAGES: tuple[str, ...] = ("en", "hi", "ur")
DOMAIN = "threetwofive"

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
    path = files(__package__) / "locale" / language / "LC_MESSAGES" / f"{DOMAIN}.mo"
    try:
        with path.open("rb") as file:
            return GNUTranslations(file)
    except FileNotFoundError as error:
        raise FileNotFoundError(
            f'the catalogue for language "{language}" is missing from {path}. A frozen app must '
            "include the data files of the threetwofive package: the library ships a hook that "
            "does this for PyInstaller, and other freezers must be told to."
        ) from error


def translated(message: Message, count: int, language: str, own: NullTranslations | None) -> str:
    """Translate `message` with the user's `own` catalogue, falling back to `language`."""
    catalogue = _with_fallback(own, _catalogue(language))
    if isinstance(message, str):
        return catalogue.gettext(message)
    return catalogue.ngettext(*message, abs(count))


def _with_fallback(own: NullTranslations | None, last: NullTranslations) -> NullTranslations:
    """Return a copy of a chain of catalogues that ends with `last`.

    `add_fallback` would change the user's catalogue, which narrators in other languages may share.
    """
    if own is None:
        return last
    chain = copy(own)
    vars(chain)["_fallback"] = _with_fallback(vars(own).get("_fallback"), last)
    return chain
