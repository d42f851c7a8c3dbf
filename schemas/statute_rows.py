"""A law as rows of the statute tables. A column is the field of that name unless said otherwise."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import pyarrow as pa

from lawlogic.statutes.findings import Clause, Span
from lawlogic.statutes.law import Law, Paragraph
from schemas.collection import CUES, folder_of
from schemas.columns import batch
from schemas.failures import failure_rows
from schemas.statutes import TABLES

Columns = dict[str, Sequence[Any]]


def law_rows(law: Law, document_id: str, source: str, sha256: str) -> dict[str, pa.RecordBatch]:
    """The law's rows in each table, with its failed paragraphs in `failures`."""
    contents: dict[str, tuple[Sequence[Any], Columns]] = {
        "documents": ([law], {"source": [source], "sha256": [sha256]}),
        "provisions": (law.provisions, {"position": range(len(law.provisions))}),
        "sentences": _sentences(law.paragraphs),
        "parts": _parts(law.paragraphs),
        "structures": _structures(law.paragraphs),
        "rules": (
            law.rules,
            {"condition_tree": [_nodes(rule.condition_tree) for rule in law.rules]},
        ),
        "links": (law.links, {}),
        "definitions": (law.definitions, {}),
        "references": (law.references, {}),
    }
    rows = {
        name: _rows(TABLES[name], items, {"document_id": [document_id] * len(items), **columns})
        for name, (items, columns) in contents.items()
    }
    for name, schema in CUES.items():
        rows[folder_of(name)] = rows_of(schema, getattr(law.cues, name), document_id)
    failed = [(p.paragraph_id, p.failure) for p in law.paragraphs if p.failure]
    return rows | {"failures": failure_rows(document_id, source, failed)}


def rows_of(schema: pa.Schema, items: Sequence[Any], document_id: str) -> pa.RecordBatch:
    """A document's rows, from objects that have an attribute for each other column."""
    return _rows(schema, items, {"document_id": [document_id] * len(items)})


def _rows(schema: pa.Schema, items: Sequence[Any], columns: Columns) -> pa.RecordBatch:
    for name in schema.names:
        if name not in columns:
            columns[name] = list(map(attrgetter(name), items))
    if "confidence" in columns:
        # Rounding hides the last bits, which may differ from one machine to the next.
        columns["confidence"] = [round(value * 10_000) / 10_000 for value in columns["confidence"]]
    return batch(schema, **columns)


def _sentences(paragraphs: Sequence[Paragraph]) -> tuple[Sequence[Any], Columns]:
    return [sentence for p in paragraphs for sentence in p.sentences], {
        "paragraph_id": [p.paragraph_id for p in paragraphs for _ in p.sentences],
        "sentence_index": [index for p in paragraphs for index in range(len(p.sentences))],
        "tagged": [p.tagged for p in paragraphs for _ in p.sentences],
    }


def _parts(paragraphs: Sequence[Paragraph]) -> tuple[Sequence[Any], Columns]:
    parts = [part for p in paragraphs for part in p.parts]
    return parts, {
        "paragraph_id": [p.paragraph_id for p in paragraphs for _ in p.parts],
        "part_id": [p.part_id(index) for p in paragraphs for index in range(len(p.parts))],
        "parent_part_id": [
            None if part.parent is None else p.part_id(part.parent)
            for p in paragraphs
            for part in p.parts
        ],
        "sentence_index": [part.sentence for part in parts],
        "start_char": [part.start for part in parts],
        "end_char": [part.end for part in parts],
    }


def _structures(paragraphs: Sequence[Paragraph]) -> tuple[Sequence[Any], Columns]:
    return [structure for p in paragraphs for structure in p.structures], {
        "paragraph_id": [p.paragraph_id for p in paragraphs for _ in p.structures],
        "structure_id": [p.structure_id(i) for p in paragraphs for i in range(len(p.structures))],
        "part_ids": [list(map(p.part_id, s.parts)) for p in paragraphs for s in p.structures],
    }


class _Node(NamedTuple):
    op: str
    parent: int | None
    spans: tuple[Span, ...]


def _nodes(root: Clause | None) -> list[_Node]:
    """Parquet has no recursive types, so a tree is a list in which each node names its parent."""
    nodes: list[_Node] = []
    waiting: list[tuple[Clause, int | None]] = [(root, None)] if root else []
    while waiting:
        clause, parent = waiting.pop()
        waiting += [(child, len(nodes)) for child in reversed(clause.children)]
        nodes.append(_Node(clause.op, parent, clause.spans))
    return nodes
