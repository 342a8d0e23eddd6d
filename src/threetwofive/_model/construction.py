"""How the library builds its frozen values."""

from collections.abc import Callable
from typing import Any, NoReturn, ParamSpec, TypeVar, cast

import attrs

P = ParamSpec("P")
T = TypeVar("T")


def thawed(cls: type) -> Callable[[], Any]:
    """Return a mutable twin of a frozen class. Fill one in, and then set its `__class__`."""
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type("Twin", (cls,), {"__slots__": (), **plain})


def unchecked(cls: Callable[P, T]) -> Callable[P, T]:
    """Return a constructor for the frozen class `cls` that converts and checks nothing.

    A frozen `__init__` pays for a call on each field, which would be most of the cost of playing
    a card. So this fills in a mutable twin, and then relabels it. As in
    attrs itself, the function is compiled from text, because a loop would cost as much again.
    """
    fields = attrs.fields(cast("type[attrs.AttrsInstance]", cls))
    names = [field.name for field in fields]
    lines = [
        f"def build({', '.join(names)}):",
        "self = Twin()",
        *(f"self.{name} = {name}" for name in names),
        "self.__class__ = Frozen",
        "return self",
    ]
    scope: dict[str, Any] = {"Twin": thawed(cast("type", cls)), "Frozen": cls}
    exec("\n    ".join(lines), scope)
    scope["build"].__defaults__ = tuple(f.default for f in fields if f.default is not attrs.NOTHING)
    return cast("Callable[P, T]", scope["build"])


def private_constructor(advice: str) -> Callable[[type[T]], type[T]]:
    """Make calling a class raise `TypeError`, so that only `unchecked` can build it."""

    def close(cls: type[T]) -> type[T]:
        def refuse(*_: object, **__: object) -> NoReturn:
            raise TypeError(f"a {cls.__name__} cannot be built directly: {advice}")

        cls.__init__ = refuse  # type: ignore[method-assign]
        return cls

    return close
