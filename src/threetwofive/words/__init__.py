"""The sentences that players read and the moves that they type, in English, Hindi and Urdu."""

from . import _catalogues
from ._narrator import Narrator
from ._reading.typed_words import Command
from ._terms import Term

__all__ = ["LANGUAGES", "Command", "Narrator", "Term"]

LANGUAGES: tuple[str, ...] = _catalogues.LANGUAGES
"""The codes of the built-in languages, which are English, Hindi and Urdu."""
