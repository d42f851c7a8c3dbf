"""The one error family. Every message names a cause that a user can act on."""

from dataclasses import dataclass


class LawlogicError(Exception):
    """Work that cannot go on. The command line prints the message and exits with 1."""


class UsageError(LawlogicError):
    """A request that makes no sense as typed. The command line exits with 2."""


class InputError(LawlogicError):
    """An input that is refused. In a run it becomes a row of `failures`."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason
        self.message = message

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True)
class Failure:
    """Why an input or a paragraph was not processed: a short code, and a sentence."""

    reason: str
    message: str

    @classmethod
    def of(cls, error: Exception, step: str) -> "Failure":
        """What a step's error means for the input or paragraph that it was working on."""
        if isinstance(error, InputError):
            return cls(error.reason, error.message)
        if isinstance(error, MemoryError):
            return cls("out_of_memory", f"Memory ran out at the step {step}.")
        return cls("internal_error", f"A fault in lawlogic, at the step {step}: {error!r}")
