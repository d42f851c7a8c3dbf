"""What an amendment changed: two versions of a law, compared paragraph by paragraph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from lawlogic.statutes.collection.changes.alignment import Alignment, aligned
from lawlogic.statutes.collection.changes.aspects import readings, reworded_aspects
from lawlogic.statutes.collection.changes.bearing import Bearing, Causes, duties_by_paragraph
from lawlogic.statutes.collection.changes.editions import Unit
from lawlogic.statutes.collection.changes.edits import SPELLING, UNCHECKED, Edit, edits
from lawlogic.statutes.collection.library import Library

ASPECTS = (
    *("actor", "modality", "condition", "effect", "deadline", "exception", "penalty"),
    *("definition", "borrowed", "caption", "spelling", "citation_only"),
)
# After these, a paragraph means what it meant.
FORMAL = frozenset({"caption", "spelling", "citation_only"})


@dataclass(frozen=True, slots=True)
class Change:
    law_id: str | None
    old_document_id: str
    new_document_id: str
    in_force_from: date | None
    change: str  # added, removed, reworded, moved or affected
    aspects: tuple[str, ...]
    old_paragraph_id: str | None
    new_paragraph_id: str | None
    old_citation: str | None
    new_citation: str | None
    old_caption: str | None
    new_caption: str | None
    old_text: str | None
    new_text: str | None
    division: str
    has_duty: bool
    causes: tuple[str, ...]
    doubts: tuple[str, ...]


def changes(library: Library, document_id: str) -> list[Change]:
    """Since the version before this one."""
    versions = library.versions(document_id)
    at = versions.index(document_id)
    return compare(library, versions[at - 1], document_id) if at else []


def compare(library: Library, old_id: str, new_id: str) -> list[Change]:
    """In the order of the new version."""
    alignment = library.once(aligned, old_id, new_id)
    edited = {
        old: list(edits(alignment, old, new))
        for old, new in alignment.units.new_of.items()
        if old.plain != new.plain
    }
    touched = _touched(library, alignment, edited)
    reworded = {alignment.successors[old.name] for old, found in touched.items() if found}
    bearing = Bearing(alignment, reworded)
    old_duties, new_duties = (library.once(duties_by_paragraph, at) for at in (old_id, new_id))
    entry = library.entry(new_id)
    law_id = entry.law_id or library.entry(old_id).law_id
    rows = []
    for old, new in alignment.pairs():
        before = old_duties.get(old.name, ()) if old else ()
        after = new_duties.get(new.name, ()) if new else ()
        kind: str | None = "removed" if old else "added"
        aspects: set[str] = set()
        borne: Causes = {}
        doubts = {}
        if old and new:
            borne = bearing.changes(before, after, words_stand=not touched.get(old))
            kind, aspects = _kind(old, new, edited.get(old), touched.get(old, set()), set(borne))
            doubts = {
                "unchecked_citation": any(each.kind == UNCHECKED for each in edited.get(old, ())),
                "weak_match": old in edited and alignment.is_weak(old),
            }
        if kind and (unit := new or old):
            row = Change(
                law_id=law_id,
                old_document_id=old_id,
                new_document_id=new_id,
                in_force_from=entry.version.in_force_from,
                change=kind,
                aspects=tuple(sorted(aspects, key=ASPECTS.index)),
                **_columns("old", old),
                **_columns("new", new),
                division=unit.provision.division,
                has_duty=bool(before or after),
                causes=tuple(dict.fromkeys(each for found in borne.values() for each in found)),
                doubts=tuple(code for code, holds in doubts.items() if holds),
            )
            rows.append(row)
    return rows


def _touched(
    library: Library, alignment: Alignment, edited: Mapping[Unit, Sequence[Edit]]
) -> dict[Unit, set[str]]:
    new_of = alignment.units.new_of
    before = readings(library, alignment.old, list(edited))
    after = readings(library, alignment.new, [new_of[old] for old in edited])
    return {old: reworded_aspects(before[old], after[new_of[old]], edited[old]) for old in edited}


def _kind(
    old: Unit, new: Unit, own: Sequence[Edit] | None, touched: set[str], borne: set[str]
) -> tuple[str | None, set[str]]:
    """A change of substance leads, so a duty that is affected and renumbered is affected."""
    if touched:
        return "reworded", touched | borne
    # Where the words stand, an actor or a deadline changes only with a provision that gives it.
    if borne - {"actor", "deadline"}:
        return "affected", borne
    formal = {"spelling" if each.kind == SPELLING else "citation_only" for each in own or ()}
    if own is not None and not formal:  # Its items have other numbers, or another order.
        formal = {"citation_only"}
    if old.shows_caption and new.shows_caption and old.caption != new.caption:
        formal.add("caption")
    return "reworded" if formal else "moved" if old.name != new.name else None, formal


def _columns(side: str, unit: Unit | None) -> dict[str, Any]:
    return {
        f"{side}_paragraph_id": unit and unit.name,
        f"{side}_citation": unit and unit.paragraph.citation,
        f"{side}_caption": unit and unit.printed_caption,
        f"{side}_text": unit and unit.text,
    }
