"""A definition as the law words it, before its scope is resolved."""

from typing import NamedTuple


class ScopeWords(NamedTuple):
    """Words that say where a term has its meaning, and where they stand in the paragraph."""

    text: str
    sentence: int
    start: int


class Wording(NamedTuple):
    sentence: int
    start: int
    kind: str
    term: str
    meaning: str
    scope: ScopeWords | None
