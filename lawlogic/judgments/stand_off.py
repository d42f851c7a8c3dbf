"""Scoring the outcome, the judges and the dissenters against labels that hold no text."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from lawlogic.errors import InputError, LawlogicError
from lawlogic.judgments import names
from lawlogic.judgments.judgment import OUTCOMES, Judgment
from lawlogic.judgments.labels import read_records
from lawlogic.judgments.outcome import decided, find_speeches
from lawlogic.judgments.readers import read_judgment
from lawlogic.judgments.scoring import right_null_wrong
from lawlogic.markdown import table
from lawlogic.tally import Report

_MEASURES = ("outcome", "judges", "dissenting")


def evaluate(paths: Sequence[Path], files: Iterable[bytes]) -> Report:
    """A label finds its file by `sha256`, which may be cut short to 16 digits."""
    labels = {label["sha256"][:16]: label for label in read_records(paths, _checked)}
    pairs: dict[str, list[tuple[Any, Any]]] = {measure: [] for measure in _MEASURES}
    misses = []
    for data in files:
        if label := labels.pop(hashlib.sha256(data).hexdigest()[:16], None):
            for measure, gold, found in _compared(label, read_judgment(data)):
                pairs[measure].append((gold, found))
                if gold != found:
                    misses.append(
                        [label.get("id", label["sha256"]), measure, str(gold), str(found)]
                    )
    if not pairs["outcome"]:
        raise LawlogicError("No labelled judgment is among those that --laws names.")
    scores = {measure: right_null_wrong(each) for measure, each in pairs.items()}
    rows = ([measure, *counts.values()] for measure, counts in scores.items())
    lines = ["# Judgments", table(["Measure", "Right", "Null", "Wrong"], rows)]
    if misses:
        lines.append(table(["Judgment", "Measure", "Label", "Found"], misses))
    if labels:
        lines.append(f"Left out, as no file matches: {len(labels)} labels.")
    return {**scores, "unmatched": len(labels)}, "\n\n".join(lines)


def _checked(record: Any, _place: str) -> dict[str, Any]:
    is_label = isinstance(record, dict) and isinstance(record.get("sha256"), str)
    if not is_label or record.get("outcome") not in OUTCOMES:
        outcomes = ", ".join(OUTCOMES)
        raise InputError("bad_labels", f"A label needs `sha256`, and an `outcome`: {outcomes}.")
    for field in _MEASURES[1:]:
        value = record.get(field)
        if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
            raise InputError("bad_labels", f"`{field}` must be a list of names.")
    return dict(record)


def _compared(label: dict[str, Any], judgment: Judgment) -> Iterator[tuple[str, Any, Any]]:
    judgment = decided(judgment, find_speeches(judgment.sentences))
    yield "outcome", label["outcome"], judgment.outcome
    yield "judges", _surnames(label["judges"]), _surnames(judgment.judges) or None
    yield "dissenting", _surnames(label["dissenting"]), _surnames(judgment.dissenting)


def _surnames(judges: Iterable[str]) -> list[str]:
    return sorted({names.surname(name) for each in judges for name in names.split_names(each)})
