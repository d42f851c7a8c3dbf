"""References, followed into the laws that they name."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from lawlogic.frozen import quick
from lawlogic.statutes.collection.catalogue import Located, endings
from lawlogic.statutes.collection.library import Library, Passage
from lawlogic.statutes.findings import Pinpoint, Reference
from lawlogic.statutes.law import Provision
from lawlogic.statutes.syntax.addresses import APPENDIX, LEVELS, MAIN, THIS_LAW, Address, Steps
from lawlogic.statutes.syntax.directory import Directory
from lawlogic.statutes.syntax.outline import Outline

_LEVELS = {name: level for level, name in enumerate(LEVELS)}


class Target(NamedTuple):
    """`status` is a cross-reference's, or unresolved where not even the law is known."""

    status: str
    law_id: str | None
    document_id: str | None
    provision_id: str | None
    citation: str | None


@dataclass(frozen=True, slots=True)
class CrossReference:
    paragraph_id: str
    sentence_index: int
    start_char: int
    end_char: int
    text: str
    status: str
    target_law_id: str | None
    target_document_id: str | None
    target_provision_id: str | None
    target_citation: str | None
    target_law: str | None


@dataclass(frozen=True, slots=True)
class _Naming:
    text: str
    target_law: str
    target_law_number: str | None
    target_old_version: bool


_new = quick(CrossReference)


def cross_references(library: Library, document_id: str) -> list[CrossReference]:
    return [
        _new(r.paragraph_id, r.sentence_index, r.start_char, r.end_char, r.text, *t, r.target_law)
        for r in library.rows(document_id, "references", Reference, status=["external"])
        for t in targets(library, document_id, r)
    ]


def targets(library: Library, document_id: str, reference: Reference) -> list[Target]:
    """What a reference of a document comes to, in its own law or another. Never empty."""
    citation = reference.target_citation
    if reference.status == "resolved":
        law_id = library.entry(document_id).law_id
        status = "resolved" if reference.target_provision_id else "law_only"
        return [Target(status, law_id, document_id, reference.target_provision_id, citation)]
    if not reference.target_law:
        return [Target("unresolved", None, None, None, citation)]
    law = library.once(locate, document_id, reference.target_law, reference.target_law_number)
    if reference.target_old_version:
        return [Target("old_version", law.law_id, None, None, citation)]
    if not law.document_id:
        return [Target(law.status, law.law_id, None, None, citation)]
    if not reference.target_address:
        return [Target("law_only", law.law_id, law.document_id, None, citation)]
    provisions = _cited(library.directory(law.document_id), reference)
    return [
        Target("resolved", law.law_id, law.document_id, each.provision_id, each.citation)
        for each in provisions
    ] or [Target("no_such_provision", law.law_id, law.document_id, None, citation)]


def locate(library: Library, document_id: str, name: str, number: str | None) -> Located:
    """A name that no law has may have overrun a short name, or may have been cut short.

    One that was cut is completed, if the document spells out just one such title.
    """
    law = library.locate(document_id, name, number)
    if number or law != Located("not_in_collection"):
        return law
    # After kana, 法 is the end of a longer name: 凧揚げ法.
    for ending in [each for each in endings(name) if name[-len(each) - 1] >= "一"]:
        if meant := library.once(_short_names, document_id).get(ending):
            return library.locate(document_id, *meant)
    if not (titles := library.titles_ending(name)):
        return law
    text = library.once(_main_text, document_id)
    # Each use of the name must be the end of that title, and of no other.
    end = text.find(name) + len(name)
    title = next((each for each in titles if text.endswith(each, 0, end)), None)
    if not title or text.count(title) != text.count(name):
        return law
    if any(each in text for each in titles if each != title):
        return law
    return library.locate(document_id, title, number)


def positions(outline: Outline, reference: Reference) -> list[int]:
    """Where a reference's targets are in the law that it cites."""
    first = _position(outline, reference.target_address)
    if first is None:
        return []
    if reference.target_last_address:
        last = _position(outline, reference.target_last_address)
        return [] if last is None else outline.between(first, last)
    return _each(outline, first, reference)


def _cited(directory: Directory, reference: Reference) -> list[Provision]:
    """A range or a list is worked out in an outline of only the stretch that holds it."""
    ends = [end for end in (reference.target_address, reference.target_last_address) if end]
    found = [directory.find(end.supplementary, _steps(end)) for end in ends]
    first, last = found[0], found[-1]
    if first is None or last is None:
        return []
    if len(ends) == 1 and not reference.target_each:
        return [directory.provision(first)]
    around = directory.lineage(first)[:0:-1]
    outline = Outline(around + directory.provisions(range(first, directory.stop(last))))
    if len(ends) == 1:
        return [outline.provisions[at] for at in _each(outline, len(around), reference)]
    in_stretch = outline.between(len(around), len(around) + last - first) if first <= last else ()
    return [outline.provisions[at] for at in in_stretch]


def _each(outline: Outline, position: int, reference: Reference) -> list[int]:
    if reference.target_each and outline.levels[position] != APPENDIX:
        return outline.members(position, _LEVELS[reference.target_each])
    return [position]


def _position(outline: Outline, pinpoint: Pinpoint | None) -> int | None:
    if pinpoint is None:
        return None
    body = outline.own_supplement if pinpoint.supplementary else MAIN
    return None if body is None else outline.find(Address(THIS_LAW, body, _steps(pinpoint)))


def _steps(pinpoint: Pinpoint) -> Steps:
    """A table's rows and items are no provisions of their own."""
    steps = tuple([(_LEVELS[step.level], step.number) for step in pinpoint.steps])
    return steps[:1] if steps[0][0] == APPENDIX else steps


def _main_text(library: Library, document_id: str) -> str:
    passages = library.rows(document_id, "sentences", Passage)
    return "\n".join([each.text for each in passages if each.paragraph_id.startswith("main")])


def _short_names(library: Library, document_id: str) -> dict[str, tuple[str, str | None]]:
    """Those that stand for one law throughout a document, as its references show them."""
    laws = defaultdict(set)
    for row in library.rows(document_id, "references", _Naming, status=["external"]):
        if (short := row.text.partition("第")[0]).endswith(("法", "令")) and short[0] != "同":
            laws[short].add((row.target_law, row.target_law_number, row.target_old_version))
    return {
        short: (name, number)
        for short, ((name, number, is_old), *others) in laws.items()
        if not (others or is_old)
    }
