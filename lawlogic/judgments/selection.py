"""Cutting a ranked judgment to the summary that the user asked for."""

from dataclasses import dataclass, replace

from lawlogic.errors import UsageError
from lawlogic.judgments.asides import rejected_arguments
from lawlogic.judgments.judgment import ROLES, Judgment

DEFAULT_SENTENCES = 15
ORDERS = ("text", "role")
_FULL = 0.9  # Past this share of the words, a gap is not worth filling with a poor sentence.


@dataclass(frozen=True, slots=True)
class Shape:
    """A summary's length, in sentences or in words, its roles and its order."""

    sentences: int | None = None
    words: int | None = None
    roles: tuple[str, ...] = ROLES
    order: str = "text"

    def __post_init__(self) -> None:
        if self.sentences is not None and self.words is not None:
            raise UsageError("Give the length in sentences or in words, not both.")
        if any(length is not None and length < 1 for length in (self.sentences, self.words)):
            raise UsageError("The length of a summary must be 1 or more.")
        if not self.roles:
            raise UsageError("No role is left to make a summary of.")
        check_roles(self.roles)
        if self.order not in ORDERS:
            raise UsageError(f"Unknown order {self.order!r}. Use text or role.")


def check_roles(roles: tuple[str, ...]) -> None:
    for role in roles:
        if role not in ROLES:
            raise UsageError(f"Unknown role {role!r}. The roles are {', '.join(ROLES)}.")


def select(judgment: Judgment, shape: Shape) -> Judgment:
    """Mark the best-ranked sentences of the wanted roles, up to the wanted length."""
    sentences = judgment.sentences
    ranked = sorted(
        (s.rank, i) for i, s in enumerate(sentences) if s.rank and s.role in shape.roles
    )
    if shape.words is None:
        chosen = {index for _, index in ranked[: shape.sentences or DEFAULT_SENTENCES]}
    else:
        chosen, used = set(), 0
        for _, index in ranked:
            length = len(sentences[index].text.split())
            if used + length <= shape.words:
                chosen.add(index)
                used += length
            elif used >= _FULL * shape.words:
                break
    # Such an argument ranks last, but a filter or a word limit could still part it from its answer.
    chosen -= {
        i for i, rejection in rejected_arguments(sentences).items() if rejection not in chosen
    }
    marked = tuple(
        s if s.selected == (i in chosen) else replace(s, selected=i in chosen)
        for i, s in enumerate(sentences)
    )
    return replace(judgment, sentences=marked, order=shape.order)
