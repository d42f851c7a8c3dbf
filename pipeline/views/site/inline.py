"""References and defined terms in a law's text, as links."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lawlogic.statutes.collection.resolving import CrossReference
from lawlogic.statutes.display.marking import Mark
from lawlogic.statutes.findings import Reference
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.syntax.outline import Outline
from pipeline.views.site.shelf import Shelf, anchor

# A term is marked only where it is a whole word: 資料 in 当該資料又は記録, but not in 資料室.
_LETTER = "[一-鿿々ァ-ヺー]"
_WORD_START = f"(?:(?<!{_LETTER})|(?<=当該)|(?<=各))"
_WORD_END = f"(?:(?!{_LETTER})|(?=又は|及び|並びに|若しくは|以外))"
# Kinds of definition that only adjust a meaning: 資料（雑誌を除く。以下同じ。）
_ADJUSTMENTS = ("inclusion", "exclusion", "restriction")


class InlineMarks:
    """Finds the links of one law's paragraphs. The first release wrote no `crossing`."""

    def __init__(self, law: Law, shelf: Shelf, crossing: Sequence[CrossReference] | None) -> None:
        self._law = law
        self._shelf = shelf
        self._is_linked = crossing is not None
        self._crossing: dict[tuple[str, int, int, int], list[CrossReference]] = defaultdict(list)
        for row in crossing or ():
            if row.target_document_id and row.status in ("resolved", "law_only"):
                self._crossing[_span(row)].append(row)
        # A definition names its paragraph, but its citation may be an item's.
        self._items = {
            (paragraph.paragraph_id, sentence.citation): sentence.provision_id
            for paragraph in law.paragraphs
            for sentence in reversed(paragraph.sentences)
            if sentence.depth
        }
        self._outline = Outline(law.provisions)
        self._mentions: dict[tuple[str, int], dict[tuple[int, int], list[Reference]]] = {}
        for each in law.references:
            mentions = self._mentions.setdefault((each.paragraph_id, each.sentence_index), {})
            mentions.setdefault((each.start_char, each.end_char), []).append(each)
        # For a term and a provision, the definitions that have that provision as their scope.
        self._scopes: dict[tuple[str, str], list[int]] = defaultdict(list)
        for index, definition in enumerate(law.definitions):
            for provision_id in definition.scope_provision_ids:
                self._scopes[definition.term, provision_id].append(index)
        terms = sorted({each.term for each in law.definitions if each.term}, key=len, reverse=True)
        # The first lookahead only saves time: it rejects most places at one glance.
        initials = re.escape("".join({term[0] for term in terms}))
        pattern = f"(?=[{initials}]){_WORD_START}(?:{'|'.join(map(re.escape, terms))}){_WORD_END}"
        self._terms = re.compile(pattern) if terms else None

    def of(self, paragraph: Paragraph) -> Iterator[list[Mark]]:
        """The marks of each sentence. A term is marked once in a paragraph, to keep it calm."""
        seen: set[str] = set()
        for index, sentence in enumerate(paragraph.sentences):
            marks: list[Mark] = []
            mentions = self._mentions.get((paragraph.paragraph_id, index), {})
            for (start, end), targets in sorted(mentions.items()):
                if _is_free(marks, start, end) and (link := self._link(targets)):
                    marks.append(Mark(start, end, link, "</a>"))
            for match in self._terms.finditer(sentence.text) if self._terms else ():
                if match[0] in seen or not _is_free(marks, *match.span()):
                    continue
                if link := self._term(match[0], paragraph, sentence.provision_id):
                    marks.append(Mark(*match.span(), link, "</a>"))
                    seen.add(match[0])
            yield marks

    def _link(self, targets: list[Reference]) -> str | None:
        """A range or a list of items leads to its first target."""
        first = targets[0]
        if first.target_provision_id:
            href = anchor(first.target_provision_id)
            return f'<a class="reference" href="{href}"{_more(targets)}>'
        if rows := self._crossing.get(_span(first)):
            link = self._shelf.link(str(rows[0].target_document_id), rows[0].target_provision_id)
            return f"<a {link}{_more(rows)}>"
        if self._is_linked or first.status != "external":
            return None
        if law := self._shelf.named(first.target_law):  # Its page finds the citation.
            return f"<a {self._shelf.link(law.document_id, first.target_citation)}>"
        return None

    def _term(self, term: str, paragraph: Paragraph, provision_id: str) -> str | None:
        """The meaning with the narrowest scope holds, with whatever adjusts it further in."""
        definitions = self._law.definitions
        found: list[int] = []
        for provision in self._outline.lineage(provision_id):
            if all(definitions[index].kind in _ADJUSTMENTS for index in found):
                found = self._scopes.get((term, provision.provision_id), []) + found
        if not found or (source := definitions[found[0]].paragraph_id) == paragraph.paragraph_id:
            return None
        source = self._items.get((source, definitions[found[0]].citation), source)
        indexes = " ".join(map(str, dict.fromkeys(found)))
        return f'<a class="term" href="{anchor(source)}" data-definitions="{indexes}">'


def _span(row: Reference | CrossReference) -> tuple[str, int, int, int]:
    return row.paragraph_id, row.sentence_index, row.start_char, row.end_char


def _more(targets: Sequence[object]) -> str:
    return f' data-more="{len(targets) - 1}"' if len(targets) > 1 else ""


def _is_free(marks: list[Mark], start: int, end: int) -> bool:
    return all(end <= mark.start or mark.end <= start for mark in marks)
