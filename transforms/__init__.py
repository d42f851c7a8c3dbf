"""lawlogic inside a Beam pipeline. `ParseLaws` is the public name; the modules are private."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from transforms.parse_laws import ParseLaws

__all__ = ["ParseLaws"]


def __getattr__(name: str) -> Any:
    # Commands that only read inputs or tables use this package too, and must not wait for Beam.
    if name == "ParseLaws":
        from transforms.parse_laws import ParseLaws

        return ParseLaws
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
