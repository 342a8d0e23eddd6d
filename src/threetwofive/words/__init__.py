"""Everything that a player reads or types, by name, in English, Hindi and Urdu."""

from . import _catalogues
from ._narrator import Narrator

__all__ = ["LANGUAGES", "Narrator"]

LANGUAGES: tuple[str, ...] = _catalogues.LANGUAGES
"""The languages that come with the library, which are English, Hindi and Urdu."""
