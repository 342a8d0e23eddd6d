"""The base of the library's enums."""

from enum import Enum


class Named(Enum):
    """An enum whose repr pastes back, and whose hash is the same in every run."""

    def __init__(self, _: object) -> None:
        self._place = len(type(self).__members__)

    def __hash__(self) -> int:
        # A set's order follows its members' hashes, and seeded games must be repeatable.
        return self._place

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"
