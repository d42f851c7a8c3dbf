"""Linear models and small perceptrons as plain arrays: scikit-learn fits them, NumPy runs them."""

import warnings
from typing import Any

import numpy as np
from scipy import sparse

from lawlogic.judgments.words import Floats

# One part of a model. Layer n of the network `name` is `name.weights<n>` and `name.bias<n>`.
Arrays = dict[str, np.ndarray]


def run(arrays: Arrays, name: str, inputs: Floats | sparse.csr_matrix) -> Floats:
    """The network's raw scores, a row for each row of inputs."""
    scores = inputs @ arrays[f"{name}.weights0"] + arrays[f"{name}.bias0"]
    if f"{name}.weights1" in arrays:
        scores = np.maximum(scores, 0) @ arrays[f"{name}.weights1"] + arrays[f"{name}.bias1"]
    return np.asarray(scores, float)


def fit_dense(name: str, estimator: Any, inputs: np.ndarray, targets: np.ndarray) -> Arrays:
    """Fit on standardised inputs, and fold the standardisation into the first layer."""
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.05
    _fit(estimator, ((inputs - mean) / spread).astype(np.float32), targets)
    if hasattr(estimator, "coefs_"):
        layers = list(zip(estimator.coefs_, estimator.intercepts_, strict=True))
    else:
        layers = [(np.atleast_2d(estimator.coef_).T, np.atleast_1d(estimator.intercept_))]
    weights, bias = layers[0]
    layers[0] = (weights / spread[:, None], bias - (mean / spread) @ weights)
    return _named(name, layers)


def fit_sparse(
    name: str, estimator: Any, inputs: sparse.csr_matrix, targets: np.ndarray, **options: Any
) -> Arrays:
    """Fit on the columns in use. Weights keep half precision, which halves the file."""
    used = np.flatnonzero(inputs.getnnz(axis=0))
    _fit(estimator, inputs[:, used], targets, **options)
    fitted = np.atleast_2d(estimator.coef_).T
    weights = np.zeros((inputs.shape[1], fitted.shape[1]))
    weights[used] = fitted.astype(np.float16)
    return _named(name, [(weights, np.atleast_1d(estimator.intercept_))])


def _fit(estimator: Any, inputs: Any, targets: np.ndarray, **options: Any) -> None:
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is the regulariser.
        warnings.filterwarnings("ignore", "Got `batch_size`")
        estimator.fit(inputs, targets, **options)


def _named(name: str, layers: list[tuple[np.ndarray, np.ndarray]]) -> Arrays:
    arrays = {}
    for depth, (weights, bias) in enumerate(layers):
        arrays[f"{name}.weights{depth}"] = np.ascontiguousarray(weights, np.float32)
        arrays[f"{name}.bias{depth}"] = bias.astype(np.float32)
    return arrays


def softmax(scores: Floats) -> Floats:
    exponentials = np.exp(scores - scores.max(axis=1, keepdims=True))
    return exponentials / exponentials.sum(axis=1, keepdims=True)
