"""p(yes): whether a sentence matches one in a law reporter's summary of the case."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.special import expit

from lawlogic.judgments.features import Features
from lawlogic.judgments.forest import fit_forest, run_forest
from lawlogic.judgments.network import Arrays, fit_dense, fit_sparse, run
from lawlogic.judgments.overlap import centrality
from lawlogic.judgments.stacking import first_scores, first_stage, in_context
from lawlogic.judgments.words import Floats

_FULL_SPEECH = 30  # sentences


def predict(arrays: Arrays, features: Features, roles: Floats, overlap: Floats) -> Floats:
    inputs = _inputs(first_scores(arrays, "relevance.ngrams", features), features, roles, overlap)
    return (_linear(arrays, inputs) + run_forest(arrays, "relevance.forest", inputs)) / 2


def fit(
    judgments: Sequence[Features],
    roles: Sequence[Floats],
    overlaps: Sequence[Floats],
    relevant: Sequence[Sequence[bool]],
) -> Arrays:
    """The model, with the threshold on p(yes) that should give the best F."""
    from sklearn.linear_model import LogisticRegression

    targets = [np.array(each) for each in relevant]
    arrays, scores = first_stage(
        "relevance.ngrams", _fit_ngrams, judgments, targets, least=4, folds=6
    )
    matrix = np.vstack(
        [_inputs(*each) for each in zip(scores, judgments, roles, overlaps, strict=True)]
    )
    labels = np.concatenate(targets)
    linear = LogisticRegression(C=0.005, max_iter=60)
    arrays |= fit_dense("relevance.linear", linear, matrix, labels)
    arrays |= fit_forest("relevance.forest", matrix, labels)
    # From the linear model alone, as the forest knows its own sentences far too well.
    threshold = _best_threshold(_linear(arrays, matrix), labels)
    return arrays | {"relevance.threshold": np.array([threshold], np.float32)}


def _fit_ngrams(inputs: sparse.csr_matrix, targets: np.ndarray) -> Arrays:
    from sklearn.linear_model import Ridge

    return fit_sparse("relevance.ngrams", Ridge(alpha=5, solver="lsqr"), inputs, 5.0 * targets)


def _inputs(scores: Floats, features: Features, roles: Floats, overlap: Floats) -> Floats:
    standard = (overlap - overlap.mean(axis=0)) / (overlap.std(axis=0) + 0.01)
    full_speeches = sum(speech.end - speech.start > _FULL_SPEECH for speech in features.speeches)
    return np.hstack(
        [
            in_context(np.hstack([scores, standard[:, :1]]), features.speeches, (4,)),
            10 * overlap,
            standard[:, 1:],
            roles,
            np.log(roles + 0.01),
            roles * standard[:, :1],
            roles * np.log1p(roles.sum(axis=0)),  # A summary has room for only so many of a role.
            np.full_like(scores, np.log1p(full_speeches)),
            centrality(features),
            features.place,
            features.layout,
        ]
    )


def _linear(arrays: Arrays, inputs: Floats) -> Floats:
    return expit(run(arrays, "relevance.linear", inputs)[:, 0])


def _best_threshold(probabilities: Floats, labels: np.ndarray) -> float:
    """For calibrated probabilities it is half the best F: steadier than the peak's place."""
    found = np.cumsum(labels[np.argsort(-probabilities)])
    return float(np.max(found / (np.arange(1, len(labels) + 1) + labels.sum())))
