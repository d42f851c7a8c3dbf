"""What `show` prints under a paragraph about other provisions and laws."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from rich.text import Text

from lawlogic.statutes.collection.applying import (
    Applied,
    Borrowed,
    Piece,
    adapted,
    applied,
    passages_of,
    reworded,
)
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.syntax.outline import Outline
from pipeline.messages import plural, printable
from pipeline.views.across import Across, Place
from pipeline.views.terminal import Line, labelled

_CITING_LAWS = 10
_CITING_EACH = 8
_BY_LAW = attrgetter("title")
WHY_NOT = {
    "no_such_provision": "that law has no such provision",
    "not_in_collection": "that law is not in this output",
    "old_version": "it is an earlier version that is meant",
    "ambiguous": "several laws have that name",
    "unresolved": "what it cites could not be told",
    "not_defined_there": "the term is not in that provision",
    "cycle": "it borrows this in turn",
    "too_deep": "what it borrows in turn is too deep to follow",
}


class Notes:
    """Takes the paragraphs in order, so that what cites an article is listed only once."""

    def __init__(
        self,
        across: Across,
        document_id: str,
        law: Law,
        paragraphs: Sequence[Paragraph],
        with_applied: bool,
    ) -> None:
        self._across, self._document_id, self._with_applied = across, document_id, with_applied
        self._outline = Outline(law.provisions)
        self._library = across.library()
        self._delegated = across.delegated(document_id)
        shown = {each.paragraph_id for each in paragraphs}
        self._citing = across.citing(document_id, {p for id_ in shown for p in self._near(id_)})
        definitions = [each for each in law.definitions if each.paragraph_id in shown]
        self._meanings = defaultdict(list)
        for definition, found in across.meanings(document_id, definitions).items():
            self._meanings[definition.paragraph_id].append((definition.term, found))

    def __call__(self, paragraph: Paragraph) -> Iterator[list[Line]]:
        paragraph_id = paragraph.paragraph_id
        yield [*self._means(paragraph_id), *self._filled(paragraph_id), *self._cited(paragraph_id)]
        if self._with_applied:
            place = self._document_id, paragraph_id
            found = applied(self._library, *place)
            if found.borrowed or found.gaps:
                yield from self._applied("applies", found)
            else:
                yield from self._applied("rewords", adapted(self._library, *place))

    def _near(self, paragraph_id: str) -> list[str]:
        """A paragraph, with what it stands in and what stands in it."""
        outline = self._outline
        at = outline.positions[paragraph_id]
        near = *outline.lineage(paragraph_id)[:0:-1], *outline.provisions[at : outline.stops[at]]
        return [each.provision_id for each in near]

    def _means(self, paragraph_id: str) -> Iterator[Line]:
        for term, found in self._meanings.get(paragraph_id, ()):
            yield labelled("term", term, indent=2)
            for each in found:
                title = self._across.title(each.document_id) if each.document_id else ""
                words = each.text or f"(not followed: {WHY_NOT[each.status]})"
                yield labelled("means", words, title + each.citation)

    def _filled(self, paragraph_id: str) -> Iterator[Line]:
        for phrase in self._delegated.get(paragraph_id, ()):
            yield labelled("left to", phrase.text, "" if phrase.fillers else "nothing found", 2)
            for label, is_sure in (("filled by", True), ("perhaps by", False)):
                places = [p for p, basis in phrase.fillers if (basis != "subject") == is_sure]
                yield from _listed(label, places, len(places), len(places))

    def _cited(self, paragraph_id: str) -> Iterator[Line]:
        """What cites an item counts as citing its paragraph."""
        near = self._near(paragraph_id)
        at = near.index(paragraph_id)
        for ids in [*([each] for each in near[:at]), near[at:]]:
            if places := [place for each in ids for place in self._citing.pop(each, ())]:
                provision = self._outline.provisions[self._outline.positions[ids[0]]]
                yield labelled("cited as", provision.citation, indent=2)
                yield from _listed("by", sorted(places, key=_BY_LAW), _CITING_LAWS, _CITING_EACH)

    def _applied(self, label: str, found: Applied) -> Iterator[list[Line]]:
        for borrowed in found.borrowed:
            names = [self._name(*place) for place in borrowed.through[1:]]
            name = self._title(borrowed.document_id) + borrowed.citation + (borrowed.portion or "")
            heading = labelled(label, name, f"through {', '.join(names)}" if names else "", 2)
            yield [heading, *_reading(self._library, borrowed)]
        yield [
            *(labelled("not shown", g.words, WHY_NOT[g.reason], 2) for g in found.gaps),
            *(
                labelled("not made", f"「{s.old}」→「{s.new}」", why_not_made(s.status), 2)
                for s in found.not_found
            ),
        ]

    def _title(self, document_id: str) -> str:
        return "" if document_id == self._document_id else self._across.title(document_id)

    def _name(self, document_id: str, provision_id: str) -> str:
        provision = self._library.under(document_id, provision_id)[0]
        return self._title(document_id) + provision.citation


def _listed(label: str, places: Sequence[Place], laws: int, each: int) -> Iterator[Line]:
    runs = [
        (title, list(dict.fromkeys(place.citation for place in run)))
        for title, run in groupby(places, lambda place: place.title)
    ]
    for title, citations in runs[:laws]:
        more = f"and {len(citations) - each:,} more" if len(citations) > each else ""
        yield labelled(label, f"{title} {'、'.join(citations[:each])}", more)
        label = ""
    if len(runs) > laws:
        yield labelled("", "", f"and {plural(len(runs) - laws, 'more law')}, in cross_references")


def why_not_made(status: str) -> str:
    return WHY_NOT.get(status, "the old wording is not in its target")


def _reading(library: Library, borrowed: Borrowed) -> Iterator[Line]:
    """A line for the paragraph's own text, and one for each item."""
    below = library.under(borrowed.document_id, borrowed.provision_id)
    titles = {each.provision_id: each.title for each in below if "item" in each.level}
    for provision_id, run in groupby(passages_of(library, borrowed), lambda p: p.provision_id):
        text = Text()
        for passage in run:
            text.append("　" if text and not text.plain.endswith("。") else "")
            for piece in reworded(library, borrowed, passage.text, provision_id):
                text.append(_marked(piece))
        yield Text(printable(f"    {titles.get(provision_id, '')} ").rstrip().ljust(3) + " "), text


def _marked(piece: Piece) -> Text:
    """The marks are characters, so that they are still there in a pipe."""
    if piece.old is None:
        return Text(printable(piece.text))
    old, new = printable(piece.old), printable(piece.text)
    return Text.assemble((f"〔{old}→", "dim"), (new, "bold red"), ("〕", "dim"))
