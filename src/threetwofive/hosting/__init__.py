"""A game with people at it: seats, bots, a secret seed, a turn clock, leaving and consent.

A `hosting.Table` is immutable, and these functions do no I/O and have no clock or thread. The host
passes the time in, stores the table that comes back, and sends each player their `hosting.Update`.
"""

from .._model.notices import Notice, NoticeKind
from .._model.requests import Proposal, Refusal, RefusedError, Request
from .._model.updates import Player, Update
from ._host import close, rematch, reseat, restart_clock, start, tick
from ._people import apply, apply_json, legal_requests, review
from ._saves import dumps, loads
from ._table import Table

__all__ = [
    "Notice",
    "NoticeKind",
    "Player",
    "Proposal",
    "Refusal",
    "RefusedError",
    "Request",
    "Table",
    "Update",
    "apply",
    "apply_json",
    "close",
    "dumps",
    "legal_requests",
    "loads",
    "rematch",
    "reseat",
    "restart_clock",
    "review",
    "start",
    "tick",
]
