"""Scoring the default model, always on judgments that it did not learn from."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from lawlogic.judgments.judgment import ROLES, Judgment
from lawlogic.judgments.labels import Labelled
from lawlogic.judgments.network import Arrays
from lawlogic.judgments.press_summary import plain_result
from lawlogic.judgments.rating import rate
from lawlogic.judgments.scoring import point_biserial, precision_recall_f, right_null_wrong, rouge_2
from lawlogic.judgments.selection import Shape, select
from lawlogic.judgments.training import Example, Progress, fit_sentence_labels
from lawlogic.markdown import table

ROUGE_WORDS = 1100

# A judgment's labels, the model's rating of it, and that model's threshold on p(yes).
Rated = tuple[Labelled, Judgment, float]


def rate_all(test: Sequence[Example], arrays: Arrays) -> list[Rated]:
    threshold = float(arrays["relevance.threshold"][0])
    return [(e.labels, rate(e.labels.judgment, e.features, arrays), threshold) for e in test]


def cross_validate(
    examples: Sequence[Example], base: Arrays, folds: int, progress: Progress
) -> Iterator[Rated]:
    """Roles, relevance and its threshold are all learnt inside each fold."""
    for fold in range(folds):
        progress(f"Cross-validating judgments: fold {fold + 1} of {folds}")
        rest = [example for index, example in enumerate(examples) if index % folds != fold]
        yield from rate_all(examples[fold::folds], fit_sentence_labels(rest, base))


def score_sentences(rated: Sequence[Rated]) -> dict[str, Any]:
    scores: dict[str, Any] = {}
    roles = [
        (gold, sentence.role)
        for labels, judgment, _ in rated
        for gold, sentence in zip(labels.roles or (), judgment.sentences, strict=False)
    ]
    if roles:
        scores["roles"] = {
            "judgments": sum(labels.roles is not None for labels, _, _ in rated),
            "micro_f1": round(100 * fmean(gold == found for gold, found in roles), 1),
            "by_role": {
                role: precision_recall_f(
                    [g == role for g, _ in roles], [f == role for _, f in roles]
                )
                for role in ROLES
            },
        }
    answers = [
        (gold, sentence.relevance, sentence.relevance >= threshold)
        for labels, judgment, threshold in rated
        for gold, sentence in zip(labels.relevant or (), judgment.sentences, strict=False)
    ]
    if answers:
        gold, p_yes, found = zip(*answers, strict=True)
        scores["relevance"] = {
            "judgments": sum(labels.relevant is not None for labels, _, _ in rated),
            **precision_recall_f(gold, found),
            "point_biserial": point_biserial(gold, p_yes),
        }
    return scores


def score_summaries(rated: Sequence[Rated]) -> dict[str, Any]:
    """Mean ROUGE-2 of the model's summaries, and of each judgment's opening words."""
    ours, openings = [], []
    for labels, judgment, _ in rated:
        if labels.summary:
            summary = select(judgment, Shape(words=ROUGE_WORDS)).summary
            ours.append(rouge_2(labels.summary, " ".join(s.text for s in summary)))
            words = " ".join(s.text for s in judgment.sentences).split()
            openings.append(rouge_2(labels.summary, " ".join(words[:ROUGE_WORDS])))
    if not ours:
        return {}
    means = {"rouge_2": round(fmean(ours), 3), "opening_rouge_2": round(fmean(openings), 3)}
    return {"summaries": {"judgments": len(ours), "words": ROUGE_WORDS, **means}}


def score_outcomes(rated: Sequence[Rated]) -> dict[str, Any]:
    """Against the summaries that state one plain result, and that say whether all agreed."""
    outcomes, votes = [], []
    for labels, judgment, _ in rated:
        if stated := plain_result(labels.summary or ""):
            result, is_unanimous = stated
            outcomes.append((result, judgment.outcome))
            if is_unanimous is not None:
                votes.append((is_unanimous, judgment.vote and judgment.vote == "unanimous"))
    if not outcomes:
        return {}
    return {"outcomes": right_null_wrong(outcomes), "votes": right_null_wrong(votes)}


def markdown(scores: dict[str, Any]) -> str:
    rows = []
    if roles := scores.get("roles"):
        rows.append(("Role micro-F1", roles["micro_f1"], roles["judgments"]))
        rows += [
            (f"F1 of {r}", each["f"], roles["judgments"]) for r, each in roles["by_role"].items()
        ]
    if relevance := scores.get("relevance"):
        names = {
            "precision": "precision",
            "recall": "recall",
            "f": "F",
            "point_biserial": "point-biserial",
        }
        rows += [
            (f"Relevance {n}", relevance[key], relevance["judgments"]) for key, n in names.items()
        ]
    if summaries := scores.get("summaries"):
        count, words = summaries["judgments"], summaries["words"]
        rows.append((f"ROUGE-2 at {words:,} words", summaries["rouge_2"], count))
        rows.append((f"ROUGE-2 of the first {words:,} words", summaries["opening_rouge_2"], count))
    for name in ("outcomes", "votes"):
        if counts := scores.get(name):
            total = sum(counts.values())
            rows += [
                (f"{name.capitalize()} {kind}", count, total) for kind, count in counts.items()
            ]
    lines = ["# Judgments", "", *(f"{note}\n" for note in scores["method"])]
    figures = ([name, str(score), count] for name, score, count in rows)
    return "\n".join([*lines, table(["Measure", "Score", "Judgments"], figures), ""])
