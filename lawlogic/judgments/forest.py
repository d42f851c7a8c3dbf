"""Extremely randomised trees as plain arrays: scikit-learn fits them, NumPy runs them."""

import numpy as np

from lawlogic.judgments.network import Arrays
from lawlogic.judgments.words import Floats

_TREES = 100


def fit_forest(name: str, inputs: Floats, targets: np.ndarray) -> Arrays:
    """All the trees' nodes in one table. A leaf has the feature -1, and its value as `number`."""
    from sklearn.ensemble import ExtraTreesRegressor

    forest = ExtraTreesRegressor(_TREES, min_samples_leaf=8, max_features=0.25, random_state=0)
    trees = [each.tree_ for each in forest.fit(inputs, targets).estimators_]
    numbers = [np.where(t.feature < 0, t.value[:, 0, 0], t.threshold) for t in trees]
    # Nodes are stored depth first, so a left child is the next node; `right` is a distance.
    rights = [np.maximum(t.children_right - np.arange(t.node_count), 0) for t in trees]
    return {
        f"{name}.roots": np.cumsum([0, *(t.node_count for t in trees[:-1])]),
        f"{name}.feature": np.concatenate([t.feature.clip(-1) for t in trees]).astype(np.int16),
        f"{name}.number": np.concatenate(numbers).astype(np.float32),
        f"{name}.right": np.concatenate(rights).astype(np.int32),
    }


def run_forest(arrays: Arrays, name: str, inputs: Floats) -> Floats:
    """The mean of the leaves that each row reaches."""
    roots, feature, number, right = (
        arrays[f"{name}.{key}"] for key in ("roots", "feature", "number", "right")
    )
    nodes = np.tile(roots, len(inputs))
    moving = np.arange(len(nodes))
    while len(moving := moving[feature[nodes[moving]] >= 0]):
        at = nodes[moving]
        goes_left = inputs[moving // len(roots), feature[at]] <= number[at]
        nodes[moving] += np.where(goes_left, 1, right[at])
    return number[nodes].reshape(len(inputs), -1).mean(axis=1, dtype=float)
