"""Actions from text, and events into words. `str(action)` writes the notation."""

from ._formats.describing import describe
from ._formats.parsing import parse_action, parse_move

__all__ = ["describe", "parse_action", "parse_move"]
