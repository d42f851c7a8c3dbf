"""Building frozen dataclasses by the million."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import field, fields, make_dataclass
from typing import Any, ParamSpec, TypeVar

_Fields = ParamSpec("_Fields")
_Frozen = TypeVar("_Frozen")


def quick(kind: Callable[_Fields, _Frozen]) -> Callable[_Fields, _Frozen]:
    """A constructor of a frozen dataclass with slots, at a quarter of the cost of its own.

    That one calls `object.__setattr__` for each field. This fills an unfrozen twin, and then
    changes its class.
    """
    frozen: Any = kind

    def freeze(twin: Any) -> None:
        twin.__class__ = frozen

    twins = [(each.name, each.type, field(default=each.default)) for each in fields(frozen)]
    return make_dataclass(frozen.__name__, twins, namespace={"__post_init__": freeze}, slots=True)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Some work makes millions of objects without cycles, which Python would scan repeatedly."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
