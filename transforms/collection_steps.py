"""The DoFns of the second stage of `lawlogic parse`: one for each of `linking.STEPS`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import apache_beam as beam
import pyarrow as pa

from lawlogic.statutes.collection import linking
from lawlogic.statutes.collection.catalogue import Question
from lawlogic.statutes.collection.library import Collection, Library
from schemas.collection import TABLES
from schemas.statute_rows import rows_of
from transforms.collection import tally
from transforms.io.inputs import Input
from transforms.io.stored import shared_collection
from transforms.job import Work
from transforms.shards import Write
from transforms.steps import A, B, Step
from transforms.traces import trace_rows


@dataclass(frozen=True)
class Linked:
    """A document's findings so far, by table, and what was asked in order to find them."""

    document_id: str
    tables: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    asked: frozenset[Question] = frozenset()


class Open(Step[Input, Linked]):
    def apply(self, item: Input) -> Linked:
        return Linked(item.document_id)


class _Linking(Step[A, B]):
    def __init__(self, work: Work) -> None:
        super().__init__(flags=work.flags)
        self._work = work

    @property
    def collection(self) -> Collection:
        return shared_collection(self._work.output, self._work.shard_count, self._work.run)


class _Finding(_Linking[Linked, Linked]):
    tables: tuple[str, ...]

    def apply(self, document: Linked) -> Linked:
        library = Library(self.collection)
        steps = {step.__name__: step for step in linking.STEPS}
        for table, rows in document.tables.items():
            library.remember(rows, steps[table], document.document_id)
        found = {table: library.once(steps[table], document.document_id) for table in self.tables}
        asked = document.asked | library.asked
        return replace(document, tables={**document.tables, **found}, asked=asked)


class ResolveReferences(_Finding):
    tables = ("cross_references",)


class MatchDelegations(_Finding):
    tables = ("delegations",)


class Substitute(_Finding):
    tables = ("substitutions",)


class FindDuties(_Finding):
    tables = ("duties", "unlinked")  # together, since both read the same rules


class CompareVersions(_Finding):
    tables = ("changes",)


class ToRows(_Linking[Linked, dict]):
    def apply(self, document: Linked) -> dict[str, pa.RecordBatch]:
        name, answer = document.document_id, self.collection.catalogue.answer
        rows = {t: rows_of(TABLES[t], found, name) for t, found in document.tables.items()}
        return rows | {self._work.stage.trace: trace_rows(name, document.asked, answer)}


def _as_they_are(rows: Mapping[str, pa.RecordBatch], *_: str) -> Mapping[str, pa.RecordBatch]:
    return rows


def steps(work: Work) -> list[beam.DoFn]:
    dofns = {table: dofn for dofn in _Finding.__subclasses__() for table in dofn.tables}
    finding = [dofn(work) for dofn in dict.fromkeys(dofns[s.__name__] for s in linking.STEPS)]
    return [Open(), *finding, ToRows(work), Write(work, _as_they_are, tally)]
