"""Scoring a model on a stand-off sample of rules, definitions, references or links."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from lawlogic.markdown import table
from lawlogic.statutes.analyse import analyse, derive
from lawlogic.statutes.evaluation import findings
from lawlogic.statutes.evaluation.findings import Record
from lawlogic.statutes.labels.wordings import wordings
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.model.folder import Model
from lawlogic.tally import Report, Tally

# Each kind's scorer and measures
_KINDS = {
    "rules": (findings.score_rule, ["modality", "actor", "actor_where_named", "polarity"]),
    "definitions": (findings.score_definition, ["term_and_meaning"]),
    "references": (findings.score_references, ["in-law references", "references to any law"]),
    "links": (findings.score_links, ["penalty links", *(f"via {via}" for via in findings.VIAS)]),
}


def evaluate(kind: str, records: Sequence[Record], laws: Mapping[str, Law], model: Model) -> Report:
    """A record counts if its law still holds its paragraph unchanged."""
    score, measures = _KINDS[kind]
    tallies = dict.fromkeys(measures, Tally())
    unmatched = len(records)
    for law_id, law in laws.items():
        own = [each for each in records if each["law_id"] == law_id]
        law = _as_labelled(law, {each["sha256"] for each in own})
        if sample := _matching(own, law):
            unmatched -= len(sample)
            analysed = _analysed(kind, law, {p.paragraph_id for _, p in sample}, model)
            for record, paragraph in sample:
                for measure, tally in score(record, paragraph, analysed).items():
                    tallies[measure] += tally
    heading, figures = ("Rows", _rows) if kind in ("references", "links") else ("Measure", _answers)
    scores = {measure: figures(tally) for measure, tally in tallies.items()}
    header = [heading, *(key.replace("_of_", ", of ").capitalize() for key in figures(Tally()))]
    rows = [[measure.replace("_", " "), *row.values()] for measure, row in scores.items()]
    markdown = f"{table(header, rows)}\n\nLabels whose paragraph was not found: {unmatched}\n"
    return {"unmatched": unmatched, **scores}, markdown


def _as_labelled(law: Law, hashes: set[str]) -> Law:
    """The law, with each paragraph in the wording that the labels' offsets count in."""
    paragraphs = (next((w for w in wordings(p) if w.sha256 in hashes), p) for p in law.paragraphs)
    return replace(law, paragraphs=tuple(paragraphs)) if hashes else law


def _matching(records: Sequence[Record], law: Law) -> list[tuple[Record, Paragraph]]:
    paragraphs = {paragraph.paragraph_id: paragraph for paragraph in law.paragraphs}
    pairs = ((record, paragraphs.get(record["paragraph_id"])) for record in records)
    return [(record, p) for record, p in pairs if p and p.sha256 == record["sha256"]]


def _analysed(kind: str, law: Law, sampled: set[str], model: Model) -> Law:
    """References need no model, and only links need the paragraphs that were not sampled."""
    if kind == "references":
        return derive(law)
    if kind != "links":
        law = replace(law, paragraphs=tuple(p for p in law.paragraphs if p.paragraph_id in sampled))
    return analyse(law, model)


def _answers(tally: Tally) -> dict[str, Any]:
    """Where each label has one answer or none."""
    return {
        "labels": tally.gold,
        "right": tally.correct,
        "wrong": tally.predicted - tally.correct,
        "missing": tally.gold - tally.predicted,
        "right_of_all": tally.recall,
        "right_of_answers": tally.precision,
    }


def _rows(tally: Tally) -> dict[str, Any]:
    return {
        "labelled": tally.gold,
        "found": tally.predicted,
        "right": tally.correct,
        "precision": tally.precision,
        "recall": tally.recall,
    }
