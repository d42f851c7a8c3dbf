"""evaluation.json and evaluation.md: how far a run of `parse` can be trusted."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from lawlogic.markdown import table
from lawlogic.statutes.evaluation import score_tables
from lawlogic.statutes.labels.label import Label
from lawlogic.statutes.law import Paragraph, Sentence
from lawlogic.statutes.model.folder import Model
from schemas import FORMAT_VERSION
from transforms.io.tables import Tables
from transforms.statutes import CONFIDENCE_BINS, COUNTED, RATED

NAMES = ("evaluation.json", "evaluation.md")

_COUNTED = COUNTED | {"cross_references": "status", "duties": "actor_source", "unlinked": "kind"}
_SENTENCE_FIELDS = ("text", "depth", "number", "column")
# Shares of the tally, all in main provisions
_LINKING = {
    "delegations_filled": ("main.delegations.filled", "main.delegations"),
    "substitutions_with_target_present": ("main.substitutions.present", "main.substitutions"),
    "of_those_old_wording_found": ("main.substitutions.found", "main.substitutions.present"),
    "duties_with_an_actor": ("main.duties.with_actor", "main.duties"),
    "duties_with_a_doubt": ("main.duties.doubted", "main.duties"),
    "unresolved_references_in_cabinet_orders": (
        "orders.references.unresolved",
        "orders.references",
    ),
}


def make(
    output: Tables,
    summary: Mapping[str, Any],
    tally: Mapping[str, int],
    model: Model,
    labels: Mapping[str, Label] | None,
) -> tuple[str, str]:
    evaluation = {
        "format_version": FORMAT_VERSION,
        "coverage": _coverage(summary, tally),
        "linking": {
            name: {"count": tally.get(part, 0), "of": tally.get(whole, 0)}
            for name, (part, whole) in _LINKING.items()
        },
        "counts": {name: _by_value(tally, f"{name}.{by}.") for name, by in _COUNTED.items()},
        "confidence": {
            name: [tally.get(f"{name}.confidence.{n}", 0) for n in range(CONFIDENCE_BINS)]
            for name in RATED
        },
        "model": model.card,
        "labels": None if labels is None else _accuracy(output, labels, model),
    }
    text = "\n\n".join(_sections(evaluation)).rstrip() + "\n"
    return json.dumps(evaluation, ensure_ascii=False, indent=2) + "\n", text


def _coverage(summary: Mapping[str, Any], tally: Mapping[str, int]) -> dict[str, dict[str, int]]:
    inputs, rows = summary["inputs"], summary["rows"]
    shares = {
        "inputs_read": (rows["documents"], inputs["found"]),
        "sentences_tagged": (tally["sentences.tagged"], rows["sentences"]),
        "tagged_characters_in_parts": (tally["characters.in_parts"], tally["characters.tagged"]),
    }
    return {name: {"count": count, "of": whole} for name, (count, whole) in shares.items()}


def _by_value(tally: Mapping[str, int], prefix: str) -> dict[str, int]:
    counts = {k.removeprefix(prefix): n for k, n in tally.items() if k.startswith(prefix)}
    return dict(sorted(counts.items(), key=lambda entry: -entry[1]))


def _accuracy(output: Tables, labels: Mapping[str, Label], model: Model) -> dict[str, Any]:
    """Scores on the labelled paragraphs that are in the output. Each counts once.

    They are analysed again, as `evaluate` would: a paragraph's result depends on nothing else,
    and MUC on true parts cannot be had from the tables.
    """
    from lawlogic.statutes.evaluation.scoring import Scores
    from lawlogic.statutes.evaluation.structures import DefaultAnalyser, evaluate
    from lawlogic.statutes.labels.files import Labels
    from lawlogic.statutes.labels.wordings import wordings

    gold: dict[str, Paragraph] = {}
    for paragraph in chain.from_iterable(map(wordings, _paragraphs(output))):
        if (sha256 := paragraph.sha256) in labels and sha256 not in gold:
            gold[sha256] = labels[sha256].on(replace(paragraph, paragraph_id=sha256))
    matched = Labels(tuple(gold[sha256] for sha256 in sorted(gold)), (None,) * len(gold))
    results = evaluate(matched, DefaultAnalyser(model))
    scores = sum((result.scores for result in results), Scores())
    return {
        "matched": len(gold),
        "unmatched": len(labels) - len(gold),
        "scores": scores.summary() if gold else None,
    }


def _paragraphs(output: Tables) -> Iterator[Paragraph]:
    key = ("document_id", "paragraph_id")
    for _, group in groupby(output.scan("sentences", [*key, *_SENTENCE_FIELDS]), itemgetter(*key)):
        sentences = (Sentence(**{f: row[f] for f in _SENTENCE_FIELDS}) for row in group)
        yield Paragraph("", "", tuple(sentences))


def _sections(evaluation: Mapping[str, Any]) -> Iterator[str]:
    yield "# Evaluation"
    if labels := evaluation["labels"]:
        yield "## Accuracy on the labels given"
        yield (
            f"Labelled paragraphs that match one in the input: {labels['matched']:,}. "
            f"Not matched: {labels['unmatched']:,}."
        )
        if labels["scores"]:
            yield score_tables.markdown(labels["scores"], level=3).rstrip()
    yield "## Coverage"
    yield _shares(evaluation["coverage"])
    yield "Tables, forms and appendices are kept as sentences, and not tagged."
    yield "## Linking, in main provisions"
    yield _shares(evaluation["linking"])
    yield "A delegation stays unfilled where its order is not among the inputs."
    yield "## Spread of confidence"
    spread = evaluation["confidence"]
    yield table(
        ["Confidence", *(name.capitalize() for name in spread)],
        (
            [f"{n / CONFIDENCE_BINS:.1f} to {(n + 1) / CONFIDENCE_BINS:.1f}", *counts]
            for n, counts in enumerate(zip(*spread.values(), strict=True))
        ),
    )
    yield "## The model's own scores (%)"
    scores = evaluation["model"].get("scores")
    if scores:
        yield "From the model's card: measured on held-out labels, not on this input."
        yield score_tables.overall(scores)
    else:
        yield "The model's card has no scores."
    for name, counts in evaluation["counts"].items():
        if counts:
            total, by = sum(counts.values()), _COUNTED[name].replace("_", " ")
            yield f"## {name.replace('_', '-').capitalize()} by {by}"
            rows = ([value, count, _percent(count, total)] for value, count in counts.items())
            yield table([by.capitalize(), "Count", "%"], rows)


def _shares(shares: Mapping[str, Mapping[str, int]]) -> str:
    rows = (
        [name.replace("_", " ").capitalize(), s["count"], s["of"], _percent(s["count"], s["of"])]
        for name, s in shares.items()
    )
    return table(["Measure", "Count", "Of", "%"], rows)


def _percent(part: int, whole: int) -> float | None:
    return 100 * part / whole if whole else None
