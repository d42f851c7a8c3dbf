"""A definition as the law words it, before its scope is resolved."""

from typing import NamedTuple

from lawlogic.statutes.syntax.sentence import Phrase, Words


class Wording(NamedTuple):
    place: Phrase  # the sentence, item or parenthesis that defines
    kind: str
    term: Words
    meaning: Words
    scope: Phrase | None  # the words that say where the term has its meaning
