"""A coach: what a seat can know, what it should do and why, and how well it played.

A function that takes a `View` uses nothing else, so its answer is safe to show to that seat.
"""

from .._model.advice import Advice, Idea, Remark
from ._claims import can_claim, claim
from ._knowledge import Knowledge, knowledge, sample_hands
from ._review import advise, review

__all__ = [
    "Advice",
    "Idea",
    "Knowledge",
    "Remark",
    "advise",
    "can_claim",
    "claim",
    "knowledge",
    "review",
    "sample_hands",
]
