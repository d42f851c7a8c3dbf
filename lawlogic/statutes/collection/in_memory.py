"""Analysed laws as a collection, with no output folder between the two stages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from datetime import date
from types import SimpleNamespace
from typing import Any, TypeVar

from lawlogic.statutes.collection.catalogue import Catalogue, Entry
from lawlogic.statutes.collection.library import Collection
from lawlogic.statutes.collection.versions import Version
from lawlogic.statutes.law import Law
from lawlogic.statutes.syntax.directory import pack
from lawlogic.statutes.syntax.outline import Outline

T = TypeVar("T")


def collection_of(laws: Mapping[str, Law], day: date) -> Collection:
    """`laws` are by document id. It reads the sentences, and each table that is a field."""

    def read(
        document_id: str, table: str, kind: type[T], where: Mapping[str, Iterable[Any]]
    ) -> list[T]:
        rows = _rows(laws[document_id], table)
        for name, values in where.items():
            wanted = set(values)
            rows = [row for row in rows if getattr(row, name) in wanted]
        names = [field.name for field in fields(kind)]  # type: ignore[arg-type]
        return [r if isinstance(r, kind) else kind(*[getattr(r, n) for n in names]) for r in rows]

    return Collection(Catalogue([_entry(*each) for each in laws.items()], day), read)


def _rows(law: Law, table: str) -> Sequence[Any]:
    if table == "directories":  # A law that is only cited need not have been analysed.
        return law.cues.directories or [pack(Outline(law.provisions))]
    if table != "sentences":
        return getattr(law if hasattr(law, table) else law.cues, table)
    return [
        SimpleNamespace(
            paragraph_id=paragraph.paragraph_id,
            tagged=paragraph.tagged,
            sentence_index=index,
            **{name: getattr(sentence, name) for name in sentence.__slots__},
        )
        for paragraph in law.paragraphs
        for index, sentence in enumerate(paragraph.sentences)
    ]


def _entry(document_id: str, law: Law) -> Entry:
    version = Version(document_id, law.in_force_from, law.pending, law.in_force_note, law.repealed)
    fills = sorted({(claim.law, claim.law_number) for claim in law.cues.claims}, key=str)
    names = law.law_id, law.title, law.abbreviations, law.law_number
    return Entry(document_id, document_id, *names, version, fills)
