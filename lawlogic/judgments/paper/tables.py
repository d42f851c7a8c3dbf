"""The paper's Tables 1 and 2 and its baseline, by cross-validation over judgments."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from lawlogic.judgments.labels import Labelled
from lawlogic.judgments.paper.classifiers import maximum_entropy, naive_bayes
from lawlogic.judgments.paper.features import SETS, fixed_features, tag, terms, thematic_words
from lawlogic.judgments.scoring import point_biserial, precision_recall_f
from lawlogic.judgments.training import Progress
from lawlogic.markdown import table

_CLASSIFIERS = {"NB": naive_bayes, "ME": maximum_entropy}
# As published, a row for each of SETS. Table 1: P, R and F of NB, then of ME.
_TABLE_1 = (
    (34.9, 21.5, 26.6, 66.6, 15.2, 24.8),
    (30.7, 26.4, 28.4, 66.8, 15.4, 25.1),
    (32.2, 26.9, 29.3, 68.6, 15.7, 25.5),
    (31.6, 27.2, 29.2, 73.4, 16.4, 26.9),
    (31.2, 27.7, 29.4, 71.7, 17.4, 28.0),
    (31.7, 29.4, 29.8, 71.4, 16.9, 27.3),
)
# Table 2: individual and cumulative correlation of NB, then of ME.
_TABLE_2 = (
    (0.187, 0.187, 0.208, 0.208),
    (0.103, 0.211, 0.056, 0.219),
    (0.016, 0.211, 0.000, 0.227),
    (0.104, 0.229, -0.031, 0.166),
    (0.092, 0.233, 0.093, 0.187),
    (0.069, 0.235, 0.000, 0.175),
)
_BASELINE = (46.7, 16.0, 23.8)
# The paper does not say how many sentences its baseline takes, but R/P says what share of the
# number of relevant sentences that was.
_BASELINE_SHARE = _BASELINE[1] / _BASELINE[0]


def reproduce(labelled: Sequence[Labelled], folds: int, progress: Progress) -> dict[str, Any]:
    progress(f"Tagging {len(labelled)} judgments for the paper's features")
    tokens = [[tag(s.text) for s in each.judgment.sentences] for each in labelled]
    fixed = [fixed_features(each.judgment, t) for each, t in zip(labelled, tokens, strict=True)]
    columns = {
        name: [_column([v for each in fixed for v in each[name][feature]]) for feature in features]
        for name, features in fixed[0].items()
    }
    words = [[terms(sentence) for sentence in each] for each in tokens]
    yes = np.concatenate([each.relevant or () for each in labelled])
    sizes = [len(each) for each in tokens]
    fold_of = np.repeat(np.arange(len(labelled)) % folds, sizes)
    from_end = np.concatenate([np.arange(size, 0, -1) for size in sizes])

    p_yes: dict[tuple[str, tuple[str, ...]], np.ndarray] = defaultdict(lambda: np.zeros(len(yes)))
    baseline = np.zeros(len(yes), bool)
    choices = {*((name,) for name in SETS), *(SETS[: n + 1] for n in range(len(SETS)))}
    for fold in range(folds):
        progress(f"The paper's classifiers: fold {fold + 1} of {folds}")
        test = fold_of == fold
        known = [each for index, each in enumerate(words) if index % folds != fold]
        counts = Counter(term for each in known for term in set().union(*each))
        weights = [thematic_words(each, counts, len(known)) for each in words]
        columns["Them. Words"] = [np.concatenate(weights)]
        for sets in choices:
            chosen = [column for name in sets for column in columns[name]]
            for name, classify in _CLASSIFIERS.items():
                train, new = [c[~test] for c in chosen], [c[test] for c in chosen]
                p_yes[name, sets][test] = classify(train, yes[~test], new)
        baseline[test] = from_end[test] <= round(_BASELINE_SHARE * yes[~test].sum() / len(known))

    scores: dict[str, Any] = {"judgments": len(labelled), "folds": folds}
    scores["baseline"] = precision_recall_f(yes, baseline)
    for classifier in _CLASSIFIERS:
        scores[classifier] = {
            name: {
                **precision_recall_f(yes, p_yes[classifier, SETS[: n + 1]] > 0.5),
                "individual": point_biserial(yes, p_yes[classifier, (name,)]),
                "cumulative": point_biserial(yes, p_yes[classifier, SETS[: n + 1]]),
            }
            for n, name in enumerate(SETS)
        }
    return scores


def _column(values: list[Any]) -> np.ndarray:
    """Numbers as floats, and categories as integer codes."""
    column = np.array(values)
    return column if column.dtype.kind == "f" else np.unique(column, return_inverse=True)[1]


def markdown(scores: dict[str, Any]) -> str:
    baseline = _beside(list(scores["baseline"].values()), _BASELINE, 1)
    return "\n".join(
        [
            "## The paper's method",
            "",
            f"{scores['folds']}-fold cross-validation over {scores['judgments']} judgments. In"
            " brackets are Hachey and Grover's figures, on 47 judgments with their own tools.",
            "",
            "Table 1: yes predictions, as feature sets are added.",
            *_table(scores, {"P": "precision", "R": "recall", "F": "f"}, _TABLE_1, 1),
            "Sentences from the end of the document: P {}, R {}, F {}.".format(*baseline),
            "",
            "Table 2: point-biserial correlation of each set alone (I) and as they are added (C).",
            *_table(scores, {"I": "individual", "C": "cumulative"}, _TABLE_2, 3),
        ]
    )


def _table(
    scores: dict[str, Any],
    measures: dict[str, str],
    published: Sequence[Sequence[float]],
    places: int,
) -> list[str]:
    heads = [f"{classifier} {head}" for classifier in _CLASSIFIERS for head in measures]
    rows = []
    for name, theirs in zip(SETS, published, strict=True):
        ours = [scores[c][name][key] for c in _CLASSIFIERS for key in measures.values()]
        rows.append([name, *_beside(ours, theirs, places)])
    return ["", table(["Features", *heads], rows), ""]


def _beside(ours: Sequence[float], theirs: Sequence[float], places: int) -> list[str]:
    return [f"{a:.{places}f} ({b:.{places}f})" for a, b in zip(ours, theirs, strict=True)]
