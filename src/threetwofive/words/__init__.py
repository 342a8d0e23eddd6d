"""The sentences that players read and the moves that they type, in English, Hindi and Urdu."""

from . import _catalogues
from ._narrator import Narrator

__all__ = ["LANGUAGES", "Narrator"]

LANGUAGES: tuple[str, ...] = _catalogues.LANGUAGES
"""The codes of the built-in languages, which are English, Hindi and Urdu."""
