"""A coach: what a seat can know, what it should do and why, and how well it played."""

from .._model.advice import Advice, Idea, Remark

__all__ = ["Advice", "Idea", "Remark"]
