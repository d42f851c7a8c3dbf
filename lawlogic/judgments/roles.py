"""Rhetorical roles. They come in long runs, so a sentence's neighbours say as much as it does."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lawlogic.judgments.features import Features
from lawlogic.judgments.judgment import ROLES
from lawlogic.judgments.network import Arrays, fit_dense, fit_sparse, run, softmax
from lawlogic.judgments.stacking import first_scores, first_stage, in_context
from lawlogic.judgments.words import Floats

_REACHES = (2, 5, 20)  # sentences


def predict(arrays: Arrays, features: Features) -> Floats:
    """Each sentence's probability of each of ROLES."""
    return _second_stage(arrays, _inputs(first_scores(arrays, "roles.ngrams", features), features))


def fit(
    judgments: Sequence[Features], roles: Sequence[Sequence[str]]
) -> tuple[Arrays, list[Floats]]:
    """The model, and probabilities for its own judgments that are no better than for new ones."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.neural_network import MLPClassifier

    targets = [np.array([ROLES.index(role) for role in each]) for each in roles]
    arrays, scores = first_stage("roles.ngrams", _fit_ngrams, judgments, targets, least=5, folds=6)
    inputs = [_inputs(each, features) for each, features in zip(scores, judgments, strict=True)]
    matrix = np.vstack(inputs)
    # One average sentence for each role keeps a column for a role that the labels never use.
    matrix = np.vstack([matrix, np.tile(matrix.mean(axis=0), (len(ROLES), 1))])
    labels = np.concatenate([*targets, np.arange(len(ROLES))])
    arrays |= fit_dense("roles.linear", LogisticRegression(C=0.005, max_iter=50), matrix, labels)
    perceptron = MLPClassifier((64,), alpha=1.0, max_iter=10, random_state=0)
    arrays |= fit_dense("roles.perceptron", perceptron, matrix, labels)
    return arrays, [_second_stage(arrays, each) for each in inputs]


def _fit_ngrams(inputs: sparse.csr_matrix, targets: np.ndarray) -> Arrays:
    from sklearn.svm import LinearSVC

    blank = sparse.csr_matrix((len(ROLES), inputs.shape[1]), dtype=inputs.dtype)
    return fit_sparse(
        "roles.ngrams",
        LinearSVC(C=0.15, dual=True, tol=0.1, random_state=0),
        sparse.vstack([inputs, blank], format="csr"),
        np.append(targets, np.arange(len(ROLES))),
    )


def _inputs(scores: Floats, features: Features) -> Floats:
    both = np.hstack([scores, softmax(4 * scores)])
    sizes = np.bincount(features.block)[features.block, None]
    of_block = np.column_stack([np.bincount(features.block, c)[features.block] for c in scores.T])
    return np.hstack(
        [
            in_context(both, features.speeches, _REACHES),
            of_block / sizes,
            features.place,
            features.layout,
        ]
    )


def _second_stage(arrays: Arrays, inputs: Floats) -> Floats:
    return softmax(
        (run(arrays, "roles.linear", inputs) + run(arrays, "roles.perceptron", inputs)) / 2
    )
