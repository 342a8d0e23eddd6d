"""Opponents and hints. They see only a `View`, so they cannot cheat.

Each bot is a frozen value and a pure function of the view and its seed: it gives the same move in
any process, in every phase and under every house rule. So whoever knows a bot's seed can read
its hand from its moves. Against people, use `level`, whose seed is a secret.
"""

from ._heuristic import HeuristicBot
from ._levels import level
from ._random import RandomBot
from ._search import SearchBot, hint
from ._turns import Bot

__all__ = ["Bot", "HeuristicBot", "RandomBot", "SearchBot", "hint", "level"]
