"""Analyses that a worker has made before.

An amending law's 附則 stands in every law that it amends, so about a fifth of a collection's
paragraphs are repeats. An analysis depends on its paragraph alone, so reusing it changes no row.
"""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Sequence

from lawlogic.statutes.law import Part, Structure
from lawlogic.statutes.syntax.paragraph import ParsedParagraph

Analysis = tuple[list[str], tuple[Part, ...], tuple[Structure, ...]]  # first, each sentence's kinds

# Together these keep the memory to some tens of megabytes.
_MOST_PARAGRAPHS = 30_000
_MOST_PARTS = 100


class Repeats:
    """The latest analyses by one model."""

    def __init__(self) -> None:
        self._analyses: OrderedDict[Hashable, Analysis] = OrderedDict()
        self._lock = threading.Lock()

    def recall(self, paragraphs: Sequence[ParsedParagraph]) -> list[ParsedParagraph | None]:
        """Each paragraph as analysed before, or None where it is new."""
        recalled: list[ParsedParagraph | None] = []
        with self._lock:
            for paragraph in paragraphs:
                if paragraph.tagged and (key := _wording(paragraph)) in self._analyses:
                    self._analyses.move_to_end(key)
                    kinds, parts, structures = self._analyses[key]
                    for sentence, letters in zip(paragraph.sentences, kinds, strict=True):
                        sentence.kinds = letters
                    recalled.append(paragraph.with_analysis(parts, structures))
                else:
                    recalled.append(None)
        return recalled

    def remember(self, paragraphs: Sequence[ParsedParagraph]) -> None:
        with self._lock:
            for paragraph in paragraphs:
                if paragraph.tagged and len(paragraph.parts) <= _MOST_PARTS:
                    kinds = [sentence.kinds for sentence in paragraph.sentences]
                    self._analyses[_wording(paragraph)] = (
                        kinds,
                        paragraph.parts,
                        paragraph.structures,
                    )
            while len(self._analyses) > _MOST_PARAGRAPHS:
                self._analyses.popitem(last=False)


def _wording(paragraph: ParsedParagraph) -> Hashable:
    """All that the analysis reads: the sentences, and their places within the paragraph."""
    own = paragraph.source.paragraph_id
    return tuple(
        [
            (s.text, s.depth, s.number, s.column, s.provision_id.removeprefix(own))
            for s in paragraph.source.sentences
        ]
    )
