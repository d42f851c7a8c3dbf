"""Each 読替え in each provision that it is meant for, and whether its old wording is there."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.resolving import Target, targets
from lawlogic.statutes.cues import Rewording
from lawlogic.statutes.syntax.normalising import usual_forms

_NO_TARGET = Target("unresolved", None, None, None, None)


@dataclass(frozen=True, slots=True)
class Substitution:
    """With a document and no provision as its target, it holds in the whole law."""

    paragraph_id: str
    sentence_index: int
    old: str
    new: str
    status: str
    target_document_id: str | None
    target_provision_id: str | None
    target_citation: str | None
    found: bool


def substitutions(library: Library, document_id: str) -> list[Substitution]:
    return list(substitutions_of(library, document_id, library.once(rewordings, document_id)))


def rewordings(library: Library, document_id: str) -> list[Rewording]:
    return library.rows(document_id, "rewordings", Rewording)


def substitutions_of(
    library: Library, document_id: str, some: Iterable[Rewording]
) -> Iterator[Substitution]:
    """A wording need only be in some provisions of a range, and only those have a row."""
    for rewording in some:
        groups = _groups(library, document_id, rewording)
        for pair in rewording.pairs:
            old = usual_forms(pair.old)
            rows: dict[Target, bool] = {}
            for group in groups:
                having = [each for each in group if _holds(library, each, old)]
                absent = [each for each in group if not _is_present(each)]
                rows |= dict.fromkeys(having, True) or dict.fromkeys(absent or group[:1], False)
            for target, found in rows.items():
                words = rewording.paragraph_id, pair.sentence_index, pair.old, pair.new
                place = target.document_id, target.provision_id, target.citation
                yield Substitution(*words, target.status, *place, found)


def _groups(library: Library, document_id: str, rewording: Rewording) -> list[list[Target]]:
    """The targets, with those of one citation together."""
    runs = groupby(
        rewording.targets, lambda row: rewording.loose or (row.sentence_index, row.start_char)
    )
    groups = [[t for row in run for t in targets(library, document_id, row)] for _, run in runs]
    return groups or [[_NO_TARGET]]


def _is_present(target: Target) -> bool:
    return target.status in ("resolved", "law_only")


def _holds(library: Library, target: Target, old: str) -> bool:
    return _is_present(target) and old in library.once(
        _text, target.document_id, target.provision_id
    )


def _text(library: Library, document_id: str, provision_id: str | None) -> str:
    """With the captions, which a 読替え may change too."""
    captions = [each.caption or "" for each in library.under(document_id, provision_id)]
    texts = [passage.text for passage in library.passages(document_id, provision_id)]
    return usual_forms("".join([*texts, *captions]))
