"""p(yes): whether a sentence matches one in a law reporter's summary of the case."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.special import expit

from lawlogic.judgments.features import Features
from lawlogic.judgments.network import Arrays, fit_dense, fit_sparse, run
from lawlogic.judgments.overlap import centrality
from lawlogic.judgments.stacking import first_scores, first_stage, in_context
from lawlogic.judgments.words import Floats


def predict(arrays: Arrays, features: Features, roles: Floats, overlap: Floats) -> Floats:
    scores = first_scores(arrays, "relevance.ngrams", features)
    return _second_stage(arrays, _inputs(scores, features, roles, overlap))


def fit(
    judgments: Sequence[Features],
    roles: Sequence[Floats],
    overlaps: Sequence[Floats],
    relevant: Sequence[Sequence[bool]],
) -> Arrays:
    """The model, with the threshold on p(yes) that gives the best F on its own judgments."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.neural_network import MLPClassifier

    targets = [np.array(each) for each in relevant]
    arrays, scores = first_stage(
        "relevance.ngrams", _fit_ngrams, judgments, targets, least=4, folds=6
    )
    matrix = np.vstack(
        [_inputs(*each) for each in zip(scores, judgments, roles, overlaps, strict=True)]
    )
    labels = np.concatenate(targets)
    arrays |= fit_dense("relevance.linear", LogisticRegression(C=0.02, max_iter=60), matrix, labels)
    perceptron = MLPClassifier((64,), alpha=0.5, max_iter=15, random_state=0)
    arrays |= fit_dense("relevance.perceptron", perceptron, matrix, labels)
    threshold = _best_threshold(_second_stage(arrays, matrix), labels)
    return arrays | {"relevance.threshold": np.array([threshold], np.float32)}


def _fit_ngrams(inputs: sparse.csr_matrix, targets: np.ndarray) -> Arrays:
    from sklearn.linear_model import Ridge

    return fit_sparse("relevance.ngrams", Ridge(alpha=5, solver="lsqr"), inputs, 5.0 * targets)


def _inputs(scores: Floats, features: Features, roles: Floats, overlap: Floats) -> Floats:
    standard = (overlap - overlap.mean()) / (overlap.std() + 0.01)
    return np.hstack(
        [
            in_context(np.column_stack([scores, standard]), features.speeches, (4,)),
            10 * overlap[:, None],
            roles,
            roles * standard[:, None],
            centrality(features),
            features.place,
            features.layout,
        ]
    )


def _second_stage(arrays: Arrays, inputs: Floats) -> Floats:
    total = run(arrays, "relevance.linear", inputs) + run(arrays, "relevance.perceptron", inputs)
    return expit(total[:, 0] / 2)


def _best_threshold(probabilities: Floats, labels: np.ndarray) -> float:
    """For calibrated probabilities it is half the best F: steadier than the peak's place."""
    found = np.cumsum(labels[np.argsort(-probabilities)])
    return float(np.max(found / (np.arange(1, len(labels) + 1) + labels.sum())))
