"""Finding and counting the paragraphs of a stand-off sample of rules or definitions."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from lawlogic.statutes.analysis import analyse
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.model import Model

Record = dict[str, Any]


def sampled_paragraphs(
    records: list[Record], laws: Mapping[str, Law], model: Model
) -> list[tuple[Record, Paragraph]]:
    """Each record with its paragraph, analysed. Those whose text is not found are left out."""
    wanted = {(record["law_id"], record["paragraph_id"]) for record in records}
    found = {
        (law_id, paragraph.paragraph_id): paragraph
        for law_id, law in laws.items()
        for paragraph in law.paragraphs
        if (law_id, paragraph.paragraph_id) in wanted
    }
    analysed = dict(zip(found, analyse(list(found.values()), model), strict=True))
    pairs = [(r, analysed.get((r["law_id"], r["paragraph_id"]))) for r in records]
    return [
        (r, paragraph) for r, paragraph in pairs if paragraph and paragraph.sha256 == r["sha256"]
    ]


def outcome_scores(
    outcomes: Mapping[str, Counter[str]], unmatched: int
) -> tuple[dict[str, Any], str]:
    """Counts of right, wrong and missing answers, as JSON data and as Markdown."""
    scores: dict[str, Any] = {"unmatched": unmatched}
    lines = [
        "| Measure | Labels | Right | Wrong | Missing | Right, of all | Right, of answers |",
        "|---|--:|--:|--:|--:|--:|--:|",
    ]
    for name, counts in outcomes.items():
        right, wrong, missing = counts["right"], counts["wrong"], counts["missing"]
        scores[name] = {
            "labels": counts.total(),
            "right": right,
            "wrong": wrong,
            "missing": missing,
            "right_of_all": _percent(right, counts.total()),
            "right_of_answers": _percent(right, right + wrong),
        }
        cells = ["-" if value is None else str(value) for value in scores[name].values()]
        lines.append(f"| {name.replace('_', ' ')} | {' | '.join(cells)} |")
    lines += ["", f"Labels whose paragraph was not found: {unmatched}", ""]
    return scores, "\n".join(lines)


def _percent(count: int, total: int) -> float | None:
    return round(100 * count / total, 1) if total else None
