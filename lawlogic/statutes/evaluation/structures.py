"""Scoring a model on labelled paragraphs, directly or by cross-validation."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from lawlogic.errors import UsageError
from lawlogic.statutes.analyse import analyse_paragraphs, regroup
from lawlogic.statutes.evaluation import score_tables
from lawlogic.statutes.evaluation.scoring import Scores, score
from lawlogic.statutes.labels import Labels
from lawlogic.statutes.labels.selection import length
from lawlogic.statutes.law import Paragraph, text_hash
from lawlogic.statutes.model.folder import Model
from lawlogic.statutes.model.training import train

LONG_PARAGRAPH = 1000  # characters


@dataclass(frozen=True, slots=True)
class Result:
    """A labelled paragraph, and what the model made of it."""

    gold: Paragraph
    predicted: Paragraph
    scores: Scores


class Analyser(Protocol):
    """A trained method: the default one, or the paper's."""

    def analyse(self, paragraphs: Sequence[Paragraph]) -> Sequence[Paragraph]: ...

    def group(self, paragraphs: Sequence[Paragraph]) -> Sequence[Paragraph]: ...


@dataclass(frozen=True, slots=True)
class DefaultAnalyser:
    model: Model

    def analyse(self, paragraphs: Sequence[Paragraph]) -> Sequence[Paragraph]:
        return analyse_paragraphs(paragraphs, self.model)

    def group(self, paragraphs: Sequence[Paragraph]) -> Sequence[Paragraph]:
        return regroup(paragraphs, self.model)


def train_default(paragraphs: Sequence[Paragraph]) -> Analyser:
    return DefaultAnalyser(train(paragraphs))


def evaluate(labels: Labels, analyser: Analyser) -> list[Result]:
    true_parts = [replace(paragraph, structures=()) for paragraph in labels.paragraphs]
    analysed = analyser.analyse([replace(paragraph, parts=()) for paragraph in true_parts])
    return [
        Result(gold, predicted, score(gold, predicted, regrouped))
        for gold, predicted, regrouped in zip(
            labels.paragraphs, analysed, analyser.group(true_parts), strict=True
        )
    ]


def cross_validate(
    labels: Labels,
    folds: int,
    fit: Callable[[Sequence[Paragraph]], Analyser],
    progress: Callable[[str], None],
) -> list[Result]:
    """Each paragraph's result under a model that was fitted to the other folds."""
    results = []
    for number, (training, held_out) in enumerate(split(labels, folds), 1):
        progress(f"Fold {number} of {folds}: training on {len(training.paragraphs):,} paragraphs")
        results += evaluate(held_out, fit(training.paragraphs))
    return results


def split(labels: Labels, folds: int) -> list[tuple[Labels, Labels]]:
    """Training and held-out labels for each fold. A law is in one fold, if there are enough."""
    count = len(labels.paragraphs)
    if not 2 <= folds <= count:
        raise UsageError(f"--folds must be from 2 to the number of labelled paragraphs, {count}")
    by_law = defaultdict(list)
    together = grouped_by_law(labels, folds)
    for index, (law_id, paragraph) in enumerate(
        zip(labels.law_ids, labels.paragraphs, strict=True)
    ):
        by_law[law_id if law_id and together else paragraph.sha256].append(index)
    members: list[list[int]] = [[] for _ in range(folds)]
    # Largest first, for folds of one size; the hash keeps laws of one era from bunching.
    for law in sorted(by_law, key=lambda law: (-len(by_law[law]), text_hash([law]))):
        min(members, key=len).extend(by_law[law])
    return [
        (labels.select(sorted(set(range(count)) - set(fold))), labels.select(sorted(fold)))
        for fold in members
    ]


def grouped_by_law(labels: Labels, folds: int) -> bool:
    """Whether there are laws enough. A paragraph with no law id counts as a law."""
    named = set(labels.law_ids) - {None}
    return bool(named) and len(named) + labels.law_ids.count(None) >= folds


def summarise(results: Sequence[Result]) -> dict[str, Any]:
    """`Scores.summary()` of all the results, and of the long paragraphs if there are any."""
    summary = sum((result.scores for result in results), Scores()).summary()
    if long := [result.scores for result in results if length(result.gold) > LONG_PARAGRAPH]:
        summary["long_paragraphs"] = sum(long, Scores()).summary()
    return summary


def markdown(summary: dict[str, Any]) -> str:
    """The tables of what `summarise` gives."""
    text = score_tables.markdown(summary)
    if long := summary.get("long_paragraphs"):
        title = f"Paragraphs over {LONG_PARAGRAPH:,} characters ({long['paragraphs']:,})"
        text += f"\n## {title}\n\n{score_tables.overall(long)}\n"
    return text
