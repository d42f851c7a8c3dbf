"""What `lawlogic train` and `lawlogic evaluate` do with judgment labels."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from lawlogic.errors import LawlogicError, UsageError
from lawlogic.judgments import evaluation, training
from lawlogic.judgments.labels import Labelled, read_labels
from lawlogic.judgments.model import Model, load_model, save_model
from lawlogic.judgments.network import Arrays
from lawlogic.judgments.training import Example, Progress
from lawlogic.tally import Report

FOLDS = 10
_PARTS = {"roles": "roles", "relevance": "relevant", "overlap": "summary"}  # and their labels
_METHOD = (
    "Linear models of hashed word n-grams, whose out-of-fold scores, with those of neighbouring"
    " sentences and a sentence's place and form, feed a second stage: small perceptrons for"
    " roles and for overlap with written summaries, and for relevance, which uses both, logistic"
    " regression averaged with extremely randomised trees."
)


def train(paths: Sequence[Path], output: Path, progress: Progress) -> None:
    """Fit the parts for which there are labels; any other part stays as shipped."""
    labelled = _read(paths, progress)
    examples = training.examples(labelled)
    learnt = [e for e in examples if not e.labels.is_held_out]
    counts = {
        part: sum(bool(getattr(e.labels, label)) for e in learnt) for part, label in _PARTS.items()
    }
    arrays = {} if all(counts.values()) else dict(load_model().arrays)
    if counts["overlap"]:
        progress(f"Learning from {counts['overlap']} summaries")
        arrays |= training.fit_overlap(learnt)
    base = arrays
    progress("Learning roles and relevance")
    arrays = training.fit_sentence_labels(learnt, base)
    seen = np.array([e.labels.key for e in learnt], np.int64)
    arrays["seen"] = np.union1d(seen, arrays.get("seen", seen))

    scores: dict[str, Any] = {"method": []}
    if min(counts["roles"] or counts["relevance"], counts["relevance"] or counts["roles"]) >= FOLDS:
        _add_cross_validation(scores, learnt, base, FOLDS, progress)
    held_out = [example for example in examples if example.labels.is_held_out]
    _add_unseen(scores, held_out, arrays)
    card = {
        "method": _METHOD,
        "training": {
            "labels": [path.name for path in paths],
            "judgments": {part: count or "as shipped" for part, count in counts.items()},
            "summaries_held_out": len(held_out),
        },
        "scores": scores,
    }
    save_model(Model(arrays, card), output)


def evaluate(
    paths: Sequence[Path], model: Path | None, folds: int | None, progress: Progress
) -> Report:
    """Score a given model on what it has not seen; without one, cross-validate the method."""
    arrays = load_model(model).arrays
    labelled = _read(paths, progress)
    scores: dict[str, Any] = {"method": []}
    by_sentence = [each for each in labelled if each.roles or each.relevant]
    seen = set(arrays["seen"].tolist())
    # The shipped model has seen HOLJ, so only cross-validation says anything of it there.
    if folds or (model is None and any(each.key in seen for each in by_sentence)):
        folds = min(folds or FOLDS, len(by_sentence))
    if folds:
        _add_cross_validation(scores, training.examples(by_sentence), arrays, folds, progress)
        labelled = [each for each in labelled if not (each.roles or each.relevant)]
    unseen = [each for each in labelled if each.key not in seen]
    if not unseen and not folds:
        raise LawlogicError("The model was trained on all of these judgments. Give it others.")
    _add_unseen(scores, training.examples(unseen), arrays)
    if len(unseen) < len(labelled):
        scores["method"].append(
            f"Left out as training data: {len(labelled) - len(unseen)} judgments."
        )
    text = evaluation.markdown(scores)
    judged = [each for each in by_sentence if each.relevant]
    if folds and judged:
        text += "\n" + _add_paper(scores, judged, folds, progress)
    return scores, text


def _read(paths: Sequence[Path], progress: Progress) -> list[Labelled]:
    progress("Reading the labelled judgments")
    # A judgment given twice could otherwise be on both sides of a fold.
    labelled = list({each.key: each for each in read_labels(paths)}.values())
    if not labelled:
        raise LawlogicError("The files hold no labelled judgments.")
    return labelled


def _add_cross_validation(
    scores: dict[str, Any],
    examples: Sequence[Example],
    base: Arrays,
    folds: int,
    progress: Progress,
) -> None:
    if folds < 2:
        raise UsageError("Cross-validation needs at least 2 folds and 2 judgments.")
    usable = [e for e in examples if e.labels.roles or e.labels.relevant]
    scores |= evaluation.score_sentences(
        list(evaluation.cross_validate(usable, base, folds, progress))
    )
    scores["method"].append(
        f"Roles and relevance: {folds}-fold cross-validation over judgments, with predicted roles"
        " and with the threshold chosen inside each fold."
    )


def _add_unseen(scores: dict[str, Any], examples: Sequence[Example], arrays: Arrays) -> None:
    if examples:
        rated = evaluation.rate_all(examples, arrays)
        found = evaluation.score_sentences(rated) | evaluation.score_summaries(rated)
        found |= evaluation.score_outcomes(rated)
        scores |= found
        scores["method"].append(
            f"{', '.join(found).capitalize()}: on judgments kept out of training."
        )


def _add_paper(
    scores: dict[str, Any], judged: Sequence[Labelled], folds: int, progress: Progress
) -> str:
    if find_spec("HanTa") is None:
        return "The paper's Tables 1 and 2 need a tagger: install `lawlogic[paper]`.\n"
    from lawlogic.judgments.paper import tables

    scores["paper"] = tables.reproduce(judged, min(folds, len(judged)), progress)
    return tables.markdown(scores["paper"])
