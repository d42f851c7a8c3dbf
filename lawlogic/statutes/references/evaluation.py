"""Scoring references inside a law against a stand-off sample of paragraphs."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from lawlogic.statutes.law import Law
from lawlogic.statutes.model import Model
from lawlogic.statutes.references import find_references
from lawlogic.statutes.sampled import Record

Rows = Counter[Hashable]


def evaluate(
    records: list[Record], laws: Mapping[str, Law], model: Model
) -> tuple[dict[str, Any], str]:
    """A record's `targets` lists a sentence's index and a provision's id for each row expected."""
    labelled: Rows = Counter()
    found: Rows = Counter()
    matched = 0
    for law_id, law, by_paragraph in matching(records, laws):
        matched += len(by_paragraph)
        for paragraph_id, record in by_paragraph.items():
            labelled.update((law_id, paragraph_id, *target) for target in record["targets"])
        found.update(
            (law_id, row.paragraph_id, row.sentence_index, row.target_provision_id)
            for row in find_references(law)
            if row.paragraph_id in by_paragraph and row.status == "resolved"
        )
    return row_scores({"in-law references": (labelled, found)}, len(records) - matched)


def matching(
    records: list[Record], laws: Mapping[str, Law]
) -> Iterator[tuple[str, Law, dict[str, Record]]]:
    """Each law with the records whose paragraphs it still holds unchanged."""
    for law_id, law in laws.items():
        wanted = {r["paragraph_id"]: r for r in records if r["law_id"] == law_id}
        by_paragraph = {
            paragraph.paragraph_id: record
            for paragraph in law.paragraphs
            if (record := wanted.get(paragraph.paragraph_id))
            and record["sha256"] == paragraph.sha256
        }
        if by_paragraph:
            yield law_id, law, by_paragraph


def row_scores(
    measures: Mapping[str, tuple[Rows, Rows]], unmatched: int
) -> tuple[dict[str, Any], str]:
    """Precision and recall of found rows against labelled ones, as JSON data and as Markdown."""
    scores: dict[str, Any] = {"unmatched": unmatched}
    lines = [
        "| Rows | Labelled | Found | Right | Precision | Recall |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    for name, (labelled, found) in measures.items():
        right = (labelled & found).total()
        scores[name] = {
            "labelled": labelled.total(),
            "found": found.total(),
            "right": right,
            "precision": round(100 * right / found.total(), 1) if found else None,
            "recall": round(100 * right / labelled.total(), 1) if labelled else None,
        }
        cells = ["-" if value is None else str(value) for value in scores[name].values()]
        lines.append(f"| {name} | {' | '.join(cells)} |")
    lines += ["", f"Labels whose paragraph was not found: {unmatched}", ""]
    return scores, "\n".join(lines)
