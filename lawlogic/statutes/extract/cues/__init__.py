"""Delegating phrases, claims to fill them, 準用 and 読替え, as far as one law can show them."""

from dataclasses import fields
from itertools import chain
from operator import attrgetter

from lawlogic.statutes.cues import Cues
from lawlogic.statutes.extract.cues.borrowings import find_borrowings
from lawlogic.statutes.extract.cues.claims import Claims
from lawlogic.statutes.extract.cues.delegating import find_delegating
from lawlogic.statutes.extract.cues.rewordings import Rewordings
from lawlogic.statutes.extract.references import References
from lawlogic.statutes.law import Law
from lawlogic.statutes.syntax.directory import pack
from lawlogic.statutes.syntax.instruments import own_rank
from lawlogic.statutes.syntax.outline import Outline
from lawlogic.statutes.syntax.paragraph import ParsedParagraph


class CueFinder:
    """Takes a law's paragraphs in order, since a table is read in the light of its lead."""

    def __init__(self, law: Law) -> None:
        self._claims = Claims(law)
        self._rank = own_rank(law.title, law.law_number)
        self._rewordings = Rewordings()

    def find(self, paragraph: ParsedParagraph, references: References) -> Cues:
        borrowings = tuple(find_borrowings(paragraph, references))
        claims = tuple(self._claims.find(paragraph, references))
        return Cues(
            tuple(find_delegating(paragraph, references, self._rank)),
            claims,
            tuple(self._claims.opening(paragraph, references, claims)),
            borrowings,
            tuple(self._rewordings.find(paragraph, references, borrowings)),
        )


def joined(cues: list[Cues], outline: Outline) -> Cues:
    cues = [*cues, Cues(directories=(pack(outline),))]
    kinds = [map(attrgetter(field.name), cues) for field in fields(Cues)]
    return Cues(*[tuple(chain.from_iterable(each)) for each in kinds])
