"""What changed for a paragraph's duties by way of other provisions."""

from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence

from lawlogic.statutes.collection.changes.alignment import Alignment
from lawlogic.statutes.collection.changes.wording import one_spelling, plain, skeleton
from lawlogic.statutes.collection.duties import duties
from lawlogic.statutes.collection.duties.book import grouped
from lawlogic.statutes.collection.duties.rows import Duty
from lawlogic.statutes.collection.library import Library

# What must stay the same, and the citation of the provision that gives it
_Terms = Iterator[tuple[Hashable, str | None]]


def duties_by_paragraph(library: Library, document_id: str) -> Mapping[str, Sequence[Duty]]:
    return grouped(library.once(duties, document_id), lambda duty: duty.paragraph_id)


class Bearing:
    """`reworded` has the new ids of the paragraphs that changed in more than their form."""

    def __init__(self, alignment: Alignment, reworded: Container[str]) -> None:
        self._alignment = alignment
        self._reworded = reworded

    def changes(self, old: Sequence[Duty], new: Sequence[Duty]) -> dict[str, list[str]]:
        """Each aspect that differs, with the provisions that make it so."""
        aspects: dict[str, Callable[[Duty], _Terms]] = {"borrowed": self._sources}
        if old and new:
            aspects |= {"actor": _actors, "deadline": _deadlines}
            aspects |= {"exception": self._exceptions, "penalty": _penalties}
        found = {}
        for aspect, terms in aspects.items():
            before, after = (dict(t for duty in side for t in terms(duty)) for side in (old, new))
            if before.keys() != after.keys():
                come = [citation for key, citation in after.items() if key not in before]
                gone = [citation for key, citation in before.items() if key not in after]
                found[aspect] = list(filter(None, come or gone))
        return found

    def _exceptions(self, duty: Duty) -> _Terms:
        """One that lifts the whole law would make a row of every duty. It has its own row."""
        for each in duty.exceptions:
            place = self._place(each.document_id, each.paragraph_id)
            if not (each.law_wide or (place and each.paragraph_id == duty.paragraph_id)):
                stands = place and place not in self._reworded
                yield (place, stands or _gist(each.text)), each.citation

    def _sources(self, duty: Duty) -> _Terms:
        document_id, rule_id = duty.borrowed_from_document_id, duty.borrowed_from_rule_id
        if not (document_id and rule_id):
            return
        paragraph_id = rule_id.partition("#")[0]
        if not (place := self._place(document_id, paragraph_id)):
            words = [*duty.topics, *(each.text for each in duty.conditions), duty.effect]
            yield _gist("".join(words)), duty.borrowed_from_citation
        elif paragraph_id != duty.paragraph_id:
            yield (place, place in self._reworded and document_id), duty.borrowed_from_citation

    def _place(self, document_id: str, paragraph_id: str) -> str | None:
        """One name for a paragraph in both versions. None if it is another law's."""
        if document_id == self._alignment.old.document_id:
            return self._alignment.successors.get(paragraph_id, f"old {paragraph_id}")
        return paragraph_id if document_id == self._alignment.new.document_id else None


def _actors(duty: Duty) -> _Terms:
    return ((plain(actor), None) for actor in duty.actors)


def _deadlines(duty: Duty) -> _Terms:
    return ((_gist(each.text), None) for each in duty.deadlines)


def _penalties(duty: Duty) -> _Terms:
    for each in duty.penalties:
        amounts = each.max_months, each.max_yen, each.company_max_yen
        yield (each.via, frozenset(each.kinds), amounts), each.citation


def _gist(text: str) -> str:
    return one_spelling(skeleton(plain(text)))
