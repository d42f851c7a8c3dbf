"""What the stand-off samples of rules, definitions, references and links have in common."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from lawlogic.markdown import table
from lawlogic.statutes.analyse import analyse_paragraphs
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.model.folder import Model

Record = dict[str, Any]
Rows = Counter[Hashable]
Report = tuple[dict[str, Any], str]  # scores as JSON data and as Markdown


def matching(
    records: list[Record], laws: Mapping[str, Law]
) -> Iterator[tuple[Law, list[tuple[Record, Paragraph]]]]:
    """Each law with the records whose paragraphs it still holds unchanged."""
    for law_id, law in laws.items():
        paragraphs = {paragraph.paragraph_id: paragraph for paragraph in law.paragraphs}
        found = [
            (record, paragraph)
            for record in records
            if record["law_id"] == law_id
            and (paragraph := paragraphs.get(record["paragraph_id"]))
            and record["sha256"] == paragraph.sha256
        ]
        if found:
            yield law, found


def sampled_paragraphs(
    records: list[Record], laws: Mapping[str, Law], model: Model
) -> list[tuple[Record, Paragraph]]:
    """Each record that matches, with its paragraph analysed."""
    found = [pair for _, pairs in matching(records, laws) for pair in pairs]
    analysed = analyse_paragraphs([paragraph for _, paragraph in found], model)
    return [(record, paragraph) for (record, _), paragraph in zip(found, analysed, strict=True)]


def outcome_scores(outcomes: Mapping[str, Counter[str]], unmatched: int) -> Report:
    """Counts of right, wrong and missing answers."""
    scores = {
        name: {
            "labels": counts.total(),
            "right": counts["right"],
            "wrong": counts["wrong"],
            "missing": counts["missing"],
            "right_of_all": _percent(counts["right"], counts.total()),
            "right_of_answers": _percent(counts["right"], counts["right"] + counts["wrong"]),
        }
        for name, counts in outcomes.items()
    }
    header = (
        "Measure",
        "Labels",
        "Right",
        "Wrong",
        "Missing",
        "Right, of all",
        "Right, of answers",
    )
    return _report(header, scores, unmatched)


def row_scores(measures: Mapping[str, tuple[Rows, Rows]], unmatched: int) -> Report:
    """Precision and recall of found rows against labelled ones."""
    scores = {}
    for name, (labelled, found) in measures.items():
        right = (labelled & found).total()
        scores[name] = {
            "labelled": labelled.total(),
            "found": found.total(),
            "right": right,
            "precision": _percent(right, found.total()),
            "recall": _percent(right, labelled.total()),
        }
    return _report(("Rows", "Labelled", "Found", "Right", "Precision", "Recall"), scores, unmatched)


def _report(header: Sequence[str], scores: Mapping[str, dict[str, Any]], unmatched: int) -> Report:
    rows = [[name.replace("_", " "), *figures.values()] for name, figures in scores.items()]
    markdown = f"{table(header, rows)}\n\nLabels whose paragraph was not found: {unmatched}\n"
    return {"unmatched": unmatched, **scores}, markdown


def _percent(count: int, total: int) -> float | None:
    return round(100 * count / total, 2) if total else None
