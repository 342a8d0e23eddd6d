"""Opponents and hints. They see only a `View`, so they cannot cheat.

A bot is a frozen value that you call with a view. Its move depends only on that view and its seed.
Unless you give a seed, each bot takes a secret one, which no repr or error shows.
"""

from .._model.updates import Level
from ._heuristic import HeuristicBot
from ._levels import RandomBot, level
from ._search import SearchBot, hint
from ._turns import Bot

__all__ = ["Bot", "HeuristicBot", "Level", "RandomBot", "SearchBot", "hint", "level"]
