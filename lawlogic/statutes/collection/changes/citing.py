"""The provisions of other laws that cite something which an amendment moves or removes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from lawlogic.statutes.collection.changes.alignment import Alignment, aligned
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.resolving import locate, positions
from lawlogic.statutes.findings import Reference


@dataclass(frozen=True, slots=True)
class Citing:
    """`new_citation` is None for a target that has gone.

    `status` is stale; amended, if the version that goes with the new one no longer has these
    words; or later, if all versions at hand are as new as the amendment, and so may follow it.
    """

    document_id: str
    title: str | None
    paragraph_id: str
    citation: str
    text: str
    old_citation: str
    new_citation: str | None
    status: str


def citing(library: Library, old_id: str, new_id: str, documents: Iterable[str]) -> list[Citing]:
    """`documents` cite the law. Each law is read as on the old version's last day."""
    alignment = library.once(aligned, old_id, new_id)
    own = library.versions(old_id)
    amendments = own[own.index(old_id) + 1], new_id
    first, until = (library.entry(at).version.in_force_from for at in amendments)
    found: list[Citing] = []
    for versions in sorted({tuple(library.versions(each)) for each in documents} - {tuple(own)}):
        days = {at: library.entry(at).version.in_force_from or date.min for at in versions}
        earlier = [at for at in versions if not first or days[at] < first]
        before = earlier[-1] if earlier else versions[0]
        after = next((at for at in reversed(versions) if until and days[at] <= until), before)
        kept = {(each.paragraph_id, each.text) for each in _references(library, after, own)}
        for reference in _references(library, before, own):
            status = "stale" if (reference.paragraph_id, reference.text) in kept else "amended"
            outline = library.outline(before, reference.paragraph_id)
            place = outline.lineage(reference.paragraph_id)[0]
            source = before, library.entry(before).title, place.provision_id, place.citation
            found += (
                Citing(*source, reference.text, *target, status if earlier else "later")
                for target in _displaced(alignment, reference)
            )
    return list(dict.fromkeys(found))


def _references(library: Library, document_id: str, versions: list[str]) -> Iterator[Reference]:
    """But for those in an amending law's 附則, which speak of the law as it then was."""
    standing = library.outline(document_id).positions
    for each in library.rows(document_id, "references", Reference, status=["external"]):
        if each.target_law and each.paragraph_id in standing and not each.target_old_version:
            law = library.once(locate, document_id, each.target_law, each.target_law_number)
            law_id = library.entry(versions[0]).law_id
            if law.document_id in versions or (law_id and law.law_id == law_id):
                yield each


def _displaced(alignment: Alignment, reference: Reference) -> Iterator[tuple[str, str | None]]:
    old, new = alignment.old, alignment.new
    targets = [old.outline.provisions[at] for at in positions(old.outline, reference)]
    for at, target in enumerate(targets):
        successor = alignment.successors.get(target.provision_id)
        if target.provision_id in old.deleted or successor == target.provision_id:
            continue
        if not successor:
            yield target.citation, None
        # A range or 各号 still covers what is renumbered inside it.
        elif at == 0 or (at == len(targets) - 1 and not reference.target_each):
            yield target.citation, new.outline.lineage(successor)[0].citation
