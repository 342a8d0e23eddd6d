"""A game with people at it: seats, bots, a secret seed, a turn clock, leaving and consent.

A `hosting.Table` is immutable, and these functions do no I/O and have no clock or thread. The host
passes the time in, stores the table that comes back, and sends its news out.
"""

from .._model.notices import Notice, NoticeKind, Proposal, Refusal, RefusedError, Request
from ._clock import restart_clock, start, tick
from ._requests import apply, apply_json, legal_requests
from ._saves import dumps, loads
from ._table import Player, Table

__all__ = [
    "Notice",
    "NoticeKind",
    "Player",
    "Proposal",
    "Refusal",
    "RefusedError",
    "Request",
    "Table",
    "apply",
    "apply_json",
    "dumps",
    "legal_requests",
    "loads",
    "restart_clock",
    "start",
    "tick",
]
