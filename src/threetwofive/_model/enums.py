"""The base of the library's enums."""

from enum import Enum


class Named(Enum):
    """An enum whose repr pastes back."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


# Members are singletons, and `Enum` hashes them in Python, which slows every lookup.
Named.__hash__ = object.__hash__  # type: ignore[method-assign]
