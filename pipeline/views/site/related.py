"""What other provisions and laws have to do with each provision of a law, for related.js."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from lawlogic.statutes.collection.applying import (
    Applied,
    Borrowed,
    adapted,
    applied,
    passages_of,
    reworded,
)
from lawlogic.statutes.collection.changes import Change
from lawlogic.statutes.collection.changes.marking import Stretch, abridged, marked
from lawlogic.statutes.law import Law
from pipeline.views.across import Across, Place
from pipeline.views.notes import WHY_NOT, why_not_made
from pipeline.views.site.shelf import Shelf

_Words = list[tuple[str, str]]  # each stretch with its tag: ins, del or none
_PERHAPS = "perhaps: only its place and words fit"


class Entry(NamedTuple):
    """A provision of any law. Without `words`, the page loads its text when it is shown."""

    law: int  # in `Related.laws`
    provision_id: str
    citation: str
    remark: str = ""  # in the site's own words
    words: _Words | None = None


class Group(NamedTuple):
    heading: str
    remark: str
    entries: list[Entry]


class Related:
    """`notes` has, for a paragraph or a larger provision, the groups of each kind of note."""

    def __init__(self, across: Across, shelf: Shelf, document_id: str, law: Law) -> None:
        self._across, self._shelf, self._document_id = across, shelf, document_id
        self._library = across.library()
        self._laws: dict[str, int] = {}
        self.notes: dict[str, dict[str, list[Group]]] = defaultdict(lambda: defaultdict(list))
        self._add_meanings(law)
        self._add_fillers()
        for paragraph in law.paragraphs:
            self._add_applied(paragraph.paragraph_id)
        self._add_citing(law)
        self._add_changes()

    @property
    def laws(self) -> list[tuple[Any, ...]]:
        """Each one's title, the address of its page, and whether that is in the site."""
        return [(self._across.title(at), *self._shelf.address(at, None)) for at in self._laws]

    def _add_changes(self) -> None:
        for row in self._library.rows(self._document_id, "changes", Change):
            if not row.new_paragraph_id:
                continue
            lines = abridged(marked(row.old_text, row.new_text))
            after = _joined((each.new for each in lines), "ins")
            before = _joined((each.old for each in lines), "del")
            entries = []
            if row.old_paragraph_id:
                old = row.old_document_id, row.old_paragraph_id, row.old_citation or ""
                new = row.new_document_id, row.new_paragraph_id, row.new_citation or ""
                entries = [self._entry(*new, "after", after), self._entry(*old, "before", before)]
            group = Group("、".join(row.causes), row.change, entries)
            self.notes[row.new_paragraph_id]["since the version before"].append(group)

    def _entry(
        self,
        document_id: str,
        provision_id: str,
        citation: str,
        remark: str = "",
        words: _Words | None = None,
    ) -> Entry:
        self._shelf.address(document_id, provision_id if words is None else None)
        law = self._laws.setdefault(document_id, len(self._laws))
        return Entry(law, provision_id, citation, remark, words)

    def _at(self, place: Place, remark: str = "") -> Entry:
        return self._entry(place.document_id, place.provision_id, place.citation, remark)

    def _add_meanings(self, law: Law) -> None:
        for definition, found in self._across.meanings(self._document_id, law.definitions).items():
            entries = [
                self._entry(
                    each.document_id, each.provision_id, each.citation, "", [(each.text, "")]
                )
                for each in found
                if each.document_id and each.provision_id and each.text
            ]
            remark = next((WHY_NOT[each.status] for each in found if not each.text), "")
            group = Group(definition.term, remark, entries)
            self.notes[definition.paragraph_id]["meanings"].append(group)

    def _add_fillers(self) -> None:
        for paragraph_id, phrases in self._across.delegated(self._document_id).items():
            for phrase in phrases:
                entries = [
                    self._at(place, _PERHAPS if basis == "subject" else "")
                    for place, basis in phrase.fillers
                ]
                group = Group(phrase.text, "" if entries else "nothing found", entries)
                self.notes[paragraph_id]["orders"].append(group)

    def _add_citing(self, law: Law) -> None:
        """What cites an item is listed under its paragraph."""
        citing = self._across.citing(self._document_id)
        owners: dict[str | None, str] = {}
        for provision in law.provisions:
            at = provision.provision_id
            owners[at] = owners[provision.parent_id] if "item" in provision.level else at
            if at in citing:
                group = Group(provision.citation, "", list(map(self._at, citing[at])))
                self.notes[owners[at]]["cited by"].append(group)

    def _add_applied(self, paragraph_id: str) -> None:
        kind, found = "as applied", applied(self._library, self._document_id, paragraph_id)
        if not (found.borrowed or found.gaps):
            kind, found = "as reworded", adapted(self._library, self._document_id, paragraph_id)
        for group in self._applied(found):
            self.notes[paragraph_id][kind].append(group)

    def _applied(self, found: Applied) -> Iterator[Group]:
        """What could not be followed comes first, since a long list would bury it."""
        yield from (Group(gap.words, WHY_NOT[gap.reason], []) for gap in found.gaps)
        for each in found.not_found:
            yield Group(f"「{each.old}」→「{each.new}」", why_not_made(each.status), [])
        for through, run in groupby(found.borrowed, lambda borrowed: borrowed.through[1:]):
            names = [self._library.under(*place)[0].citation for place in through]
            remark = "borrowed in turn" if names else ""
            yield Group(" → ".join(names), remark, list(map(self._borrowed, run)))

    def _borrowed(self, borrowed: Borrowed) -> Entry:
        """Most borrowed provisions read as they stand, and need no copy."""
        is_cut = bool(borrowed.portion or borrowed.left_out)
        words = list(self._reading(borrowed)) if is_cut or any(borrowed.substitutions) else []
        differs = is_cut or any(tag for _, tag in words)
        citation = borrowed.citation + (borrowed.portion or "")
        place = borrowed.document_id, borrowed.provision_id, citation
        return self._entry(*place, "", words if differs else None)

    def _reading(self, borrowed: Borrowed) -> Iterator[tuple[str, str]]:
        below = self._library.under(borrowed.document_id, borrowed.provision_id)
        numbers = {each.provision_id: f"{each.title}　" for each in below if "item" in each.level}
        lines = groupby(passages_of(self._library, borrowed), attrgetter("provision_id"))
        for line, (provision_id, run) in enumerate(lines):
            gap = "\n" * bool(line) + numbers.get(provision_id, "")
            for passage in run:
                yield gap, ""
                for new, old in reworded(self._library, borrowed, passage.text, provision_id):
                    yield from [(new, "")] if old is None else [(old, "del"), (new, "ins")]
                gap = "" if passage.text.endswith("。") else "　"


def _joined(lines: Iterable[Sequence[Stretch]], tag: str) -> _Words:
    return [
        (text, tag if changed else "")
        for line in lines
        if line
        for text, changed in [*line, Stretch("\n", False)]
    ]
