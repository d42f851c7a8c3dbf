"""Analyses that a worker has made before.

An amending law's 附則 stands in every law that it amends, so about a fifth of a collection's
paragraphs are repeats. An analysis depends on its paragraph alone, so reusing it changes no row.
Only 附則 are kept, since other paragraphs seldom recur.
"""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Sequence

from lawlogic.statutes.law import Part, Structure
from lawlogic.statutes.syntax.paragraph import ParsedParagraph

Analysis = tuple[list[str], tuple[Part, ...], tuple[Structure, ...]]  # first, each sentence's kinds

_MOST_BYTES = 40 * 2**20
_SUPPLEMENT = "suppl"  # how the ids of its paragraphs begin


class Repeats:
    """The latest analyses by one model."""

    def __init__(self) -> None:
        self._analyses: OrderedDict[Hashable, Analysis] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def recall(self, paragraphs: Sequence[ParsedParagraph]) -> list[ParsedParagraph | None]:
        """Each paragraph as analysed before, or None where it is new."""
        recalled: list[ParsedParagraph | None] = []
        with self._lock:
            for paragraph in paragraphs:
                if _may_recur(paragraph) and (key := _wording(paragraph)) in self._analyses:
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
                if _may_recur(paragraph) and (key := _wording(paragraph)) not in self._analyses:
                    kinds = [sentence.kinds for sentence in paragraph.sentences]
                    self._analyses[key] = analysis = kinds, paragraph.parts, paragraph.structures
                    self._bytes += _size(analysis)
            while self._bytes > _MOST_BYTES:
                self._bytes -= _size(self._analyses.popitem(last=False)[1])


def _may_recur(paragraph: ParsedParagraph) -> bool:
    return paragraph.source.paragraph_id.startswith(_SUPPLEMENT) and paragraph.tagged


def _size(analysis: Analysis) -> int:
    """Roughly. Each character is held as a sentence's and a part's, and in UTF-8 once written."""
    kinds, parts, structures = analysis
    return 12 * sum(map(len, kinds)) + 300 * (1 + len(kinds) + len(parts) + len(structures))


def _wording(paragraph: ParsedParagraph) -> Hashable:
    """All that the analysis reads: the sentences, and their places within the paragraph."""
    own = paragraph.source.paragraph_id
    return tuple(
        [
            (s.text, s.depth, s.number, s.column, s.provision_id.removeprefix(own))
            for s in paragraph.source.sentences
        ]
    )
