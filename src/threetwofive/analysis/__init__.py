"""A coach: what a seat can know, what it should do and why, and how well it played.

Whatever takes a `View` knows nothing more than that view, so its answer is safe to show that seat.
"""

from .._advice import Advice, Idea, Remark
from ._advising import advise
from ._claims import can_claim, claim
from ._knowledge import Knowledge, knowledge, sample_hands
from ._review import review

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
