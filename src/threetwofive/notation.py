"""Actions from text, and events into words. `str(action)` writes the notation."""

from ._formats.parsing import parse_action, parse_move
from ._sentences.events import describe

__all__ = ["describe", "parse_action", "parse_move"]
