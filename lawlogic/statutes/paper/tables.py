"""The paper's Tables 1 to 4, by cross-validation on other labels."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from lawlogic.markdown import table
from lawlogic.statutes.evaluation import structures as evaluation
from lawlogic.statutes.evaluation.score_tables import rates
from lawlogic.statutes.evaluation.scoring import Scores, score
from lawlogic.statutes.labels import Labels
from lawlogic.statutes.paper import published
from lawlogic.statutes.paper.method import GROUPINGS, TAGGERS, group, tag, train_tagger
from lawlogic.statutes.paper.pairs import PairClassifier

DEFAULT = "default"
_NAMES = {
    "baseline": "Baseline (Filter-Ranking)",
    "heuristic": "Heuristic",
    "ilp": "ILP",
    DEFAULT: "lawlogic's default",
}
_SETTINGS = {"muc_true_parts": "Gold input", "muc_end_to_end": "End to end"}
_COLUMNS = ("Paper P", "Paper R", "Paper F1", "P", "R", "F1")
_UNPUBLISHED = (None, None, None)


def run_experiments(labels: Labels, folds: int, progress: Callable[[str], None]) -> dict[str, Any]:
    """`Scores.summary()` for each tagger, each grouping and the default, on the same folds."""
    totals: dict[str, Scores] = defaultdict(Scores)
    for number, (training, held_out) in enumerate(evaluation.split(labels, folds), 1):
        progress(f"Fold {number} of {folds}")
        for name, scores in _fold(training, held_out):
            totals[name] += scores
    return {name: scores.summary() for name, scores in totals.items()}


def markdown(results: Mapping[str, Any]) -> str:
    best, default = results[published.BEST_TAGGER], results[DEFAULT]
    nothing = {"precision": None, "recall": None, "f1": None, "gold": 0}

    def of_type(summary: Mapping[str, Any], type_: str) -> Any:
        return summary["parts"] if type_ == "Overall" else summary["by_type"].get(type_, nothing)

    counts = {**published.TABLE_1, "Overall": sum(published.TABLE_1.values())}
    by_type = {**published.TABLE_3, "Overall": published.TABLE_2[published.BEST_TAGGER]}
    tables = {
        "Table 1: parts": table(
            ["Corpus", "Paragraphs", *counts],
            [
                ["JNPL (paper)", published.PARAGRAPHS, *counts.values()],
                ["Here", best["paragraphs"], *(of_type(best, type_)["gold"] for type_ in counts)],
            ],
        ),
        "Table 2: recognising parts (%)": table(
            ["Model", *_COLUMNS],
            (
                [
                    _NAMES.get(name, name),
                    *published.TABLE_2.get(name, _UNPUBLISHED),
                    *rates(results[name]["parts"]),
                ]
                for name in (*TAGGERS, DEFAULT)
            ),
        ),
        f"Table 3: {published.BEST_TAGGER} by type (%)": table(
            ["Type", *_COLUMNS, "Default F1"],
            (
                [type_, *figures, *rates(of_type(best, type_)), of_type(default, type_)["f1"]]
                for type_, figures in by_type.items()
            ),
        ),
        "Table 4: recognising structures (MUC, %)": table(
            ["Setting and model", *_COLUMNS],
            (
                [
                    f"{setting}: {_NAMES[name]}",
                    *published.TABLE_4[key].get(name, _UNPUBLISHED),
                    *rates(results[name][key]),
                ]
                for key, setting in _SETTINGS.items()
                for name in (*GROUPINGS, DEFAULT)
            ),
        ),
    }
    return "\n".join(f"## {title}\n\n{body}\n" for title, body in tables.items())


def _fold(training: Labels, held_out: Labels) -> Iterator[tuple[str, Scores]]:
    pairs = PairClassifier(training.paragraphs)
    for name in TAGGERS:
        tagger = train_tagger(training.paragraphs, name)
        for gold in held_out.paragraphs:
            tagged = tag(gold, tagger)
            yield name, score(gold, tagged)
            if name == published.BEST_TAGGER:
                for way in GROUPINGS:
                    yield way, score(gold, group(tagged, pairs, way), group(gold, pairs, way))
    for result in evaluation.evaluate(held_out, evaluation.train_default(training.paragraphs)):
        yield DEFAULT, result.scores
