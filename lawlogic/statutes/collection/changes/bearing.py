"""What changed for a paragraph's duties by way of other provisions."""

from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence

from lawlogic.statutes.collection.changes.alignment import Alignment
from lawlogic.statutes.collection.changes.wording import one_spelling, plain, skeleton
from lawlogic.statutes.collection.duties import duties
from lawlogic.statutes.collection.duties.book import grouped
from lawlogic.statutes.collection.duties.rows import Duty
from lawlogic.statutes.collection.library import Library

Causes = dict[str, list[str]]  # each aspect that differs, with the provisions that make it so
# What must stay the same, and the citation of the provision that gives it
_Terms = Iterator[tuple[Hashable, str | None]]


def duties_by_paragraph(library: Library, document_id: str) -> Mapping[str, Sequence[Duty]]:
    return grouped(library.once(duties, document_id), lambda duty: duty.paragraph_id)


class Bearing:
    """`reworded` has the new ids of the paragraphs that changed in more than their form."""

    def __init__(self, alignment: Alignment, reworded: Container[str]) -> None:
        self._alignment = alignment
        self._reworded = reworded

    def changes(self, old: Sequence[Duty], new: Sequence[Duty], words_stand: bool) -> Causes:
        """A duty that is borrowed in one version alone has no terms to compare."""
        common = {self._origin(duty) for duty in old} & {self._origin(duty) for duty in new}
        before, after = ([d for d in side if self._origin(d) in common] for side in (old, new))
        found = {
            "actor": _differ(_actors, before, after),
            "deadline": _differ(_deadlines, before, after),
            "exception": _differ(self._exceptions, before, after),
            "penalty": _differ(_penalties, before, after),
            "borrowed": _differ(self._sources, *((old, new) if words_stand else (before, after))),
        }
        return {aspect: causes for aspect, causes in found.items() if causes is not None}

    def _origin(self, duty: Duty) -> str | None:
        """Where a duty's words stand. All those of other laws count as in one place."""
        if not (duty.borrowed_from_document_id and duty.borrowed_from_rule_id):
            return ""
        paragraph_id = duty.borrowed_from_rule_id.partition("#")[0]
        is_own = paragraph_id == duty.paragraph_id
        place = self._place(duty.borrowed_from_document_id, paragraph_id)
        return "" if place and is_own else place

    def _exceptions(self, duty: Duty) -> _Terms:
        """One that lifts the whole law would make a row of every duty. It has its own row."""
        for each in duty.exceptions:
            place = self._place(each.document_id, each.paragraph_id)
            if not (each.law_wide or (place and each.paragraph_id == duty.paragraph_id)):
                stands = place and place not in self._reworded
                yield (place, stands or _gist(each.text)), each.citation

    def _sources(self, duty: Duty) -> _Terms:
        if (origin := self._origin(duty)) is None:
            words = [*duty.topics, *(each.text for each in duty.conditions), duty.effect]
            yield _gist("".join(words)), duty.borrowed_from_citation
        elif origin:
            version = origin in self._reworded and duty.borrowed_from_document_id
            yield (origin, version), duty.borrowed_from_citation

    def _place(self, document_id: str, paragraph_id: str) -> str | None:
        """One name for a paragraph in both versions. None if it is another law's."""
        if document_id == self._alignment.old.document_id:
            return self._alignment.successors.get(paragraph_id, f"old {paragraph_id}")
        return paragraph_id if document_id == self._alignment.new.document_id else None


def _differ(
    terms: Callable[[Duty], _Terms], old: Sequence[Duty], new: Sequence[Duty]
) -> list[str] | None:
    before, after = (dict(term for duty in side for term in terms(duty)) for side in (old, new))
    come = [citation for key, citation in after.items() if key not in before]
    gone = [citation for key, citation in before.items() if key not in after]
    return list(filter(None, come or gone)) if come or gone else None


def _actors(duty: Duty) -> _Terms:
    return ((plain(actor), None) for actor in duty.actors)


def _deadlines(duty: Duty) -> _Terms:
    return ((_gist(each.text), None) for each in duty.deadlines)


def _penalties(duty: Duty) -> _Terms:
    """An employer's fine counts only where it is heavier, since a null may mean not found."""
    for each in duty.penalties:
        amounts = each.max_months, each.max_yen, each.company_max_yen or each.max_yen
        yield (each.via, frozenset(each.kinds), amounts), each.citation


def _gist(text: str) -> str:
    return one_spelling(skeleton(plain(text)))
