"""The game as NumPy arrays, for people who train agents. It needs the `rl` extra.

>>> from threetwofive import rl
>>> env = rl.VectorEnv(4096)
>>> step = env.reset(seed=7)
>>> step = env.step(step.action_mask.argmax(axis=1))
>>> step.observation.shape, step.action_mask.shape
((4096, 1268), (4096, 66))
"""

try:
    import numpy as _numpy  # noqa: F401
except ImportError as _error:
    raise ImportError(
        "threetwofive.rl needs NumPy: install threetwofive with its [rl] extra"
    ) from _error

from ._encoder import Encoder
from ._vector import Step, VectorEnv

__all__ = ["Encoder", "Step", "VectorEnv"]
