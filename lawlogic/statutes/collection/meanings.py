"""Definitions that only point elsewhere, followed to the words that they point to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.resolving import Target, targets
from lawlogic.statutes.findings import Definition, Reference
from lawlogic.statutes.syntax.brackets import blank, find_brackets
from lawlogic.statutes.syntax.lexicon import PARENTHESIS
from lawlogic.statutes.syntax.normalising import usual_forms

MAX_STEPS = 3

_POINTS = re.compile(
    f"{PARENTHESIS}?(?:に規定する|に定める|の)(?P<term>[^、。（）＿]+?){PARENTHESIS}?(?:をいう。?)?"
)


@dataclass(frozen=True, slots=True)
class Meaning:
    """`text` is None where the cited provision is not at hand, and then `status` says why."""

    term: str
    status: str
    document_id: str | None
    provision_id: str | None
    citation: str
    text: str | None


def meanings(library: Library, document_id: str, definition: Definition) -> Iterator[Meaning]:
    """What a definition points to in another law, then what that points to, and so on."""
    for _ in range(MAX_STEPS):
        if not (pointer := _pointer(library, document_id, definition)):
            return
        term, reference = pointer
        target, *others = targets(library, document_id, reference)
        if others:
            return
        if not (target.document_id and target.provision_id):
            yield Meaning(term, target.status, None, None, reference.text, None)
            return
        document_id, found = target.document_id, _defined(library, target, term)
        passages = library.passages(document_id, target.provision_id)
        text = found.meaning if found else "　".join([passage.text for passage in passages])
        place = document_id, target.provision_id, target.citation or ""
        if found or term in text:
            yield Meaning(term, target.status, *place, text)
        else:
            yield Meaning(term, "not_defined_there", *place, None)
        if not found:
            return
        definition = found


def _pointer(
    library: Library, document_id: str, definition: Definition
) -> tuple[str, Reference] | None:
    """The citation with which a meaning begins, if only a term follows it."""
    meaning = usual_forms(definition.meaning)
    masked = blank(meaning, find_brackets(meaning), 0, len(meaning))
    if definition.kind in ("inclusion", "exclusion") or "第" not in masked:
        return None
    where = {"paragraph_id": [definition.paragraph_id], "status": ["external"]}
    for reference in library.rows(document_id, "references", Reference, **where):
        at = meaning.find(usual_forms(reference.text))
        # The words of a reference leave out a law's name that has citations in its parenthesis.
        is_first = at == 0 or (at > 0 and masked[:at].endswith("＿）") and "第" not in masked[:at])
        if is_first and (match := _POINTS.fullmatch(masked, at + len(reference.text))):
            return (match["term"], reference) if reference.target_address else None
    return None


def _defined(library: Library, target: Target, term: str) -> Definition | None:
    document_id, provision_id = str(target.document_id), str(target.provision_id)
    lineage = library.lineage(document_id, provision_id)
    near = {each.provision_id for each in (*lineage, *library.under(document_id, provision_id))}
    found = library.rows(document_id, "definitions", Definition, term=[term], paragraph_id=near)
    return next((each for each in found if each.kind not in ("inclusion", "exclusion")), None)
