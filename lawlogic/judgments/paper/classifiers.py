"""The paper's two classifiers. Each takes columns of features and gives p(yes) for a test set."""

from collections.abc import Sequence

import numpy as np
from scipy.special import entr, expit, logsumexp
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

from lawlogic.judgments.words import Floats

_MOST_DISTINCT = 1000  # values of a numeric feature; more are rounded to a grid of this many


def naive_bayes(train: Sequence[np.ndarray], yes: np.ndarray, test: Sequence[np.ndarray]) -> Floats:
    """John and Langley's: Laplace counts for a category, and a kernel density for a number."""
    log_odds = np.full(len(test[0]), np.log((yes.sum() + 1) / ((~yes).sum() + 1)))
    for known, new in zip(train, test, strict=True):
        estimate = _kernel_density if known.dtype.kind == "f" else _frequency
        log_odds += estimate(known, yes, new) - estimate(known, ~yes, new)
    return expit(log_odds)


def _frequency(known: np.ndarray, in_class: np.ndarray, new: np.ndarray) -> Floats:
    values, codes = np.unique(np.concatenate([known, new]), return_inverse=True)
    counts = np.bincount(codes[: len(known)][in_class], minlength=len(values))
    return np.log((counts[codes[len(known) :]] + 1) / (in_class.sum() + len(values)))


def _kernel_density(known: Floats, in_class: np.ndarray, new: Floats) -> Floats:
    """A Gaussian on each value, as wide as the range over √n.

    Weka takes each class's own n. A value that most sentences share, such as no quotation, then
    has a lower peak in the rarer class and counts against it, so here both have one width.
    """
    step = np.ptp(known) / min(max(len(np.unique(known)) - 1, 1), _MOST_DISTINCT) or 1.0
    centres, counts = np.unique(np.round(known[in_class] / step) * step, return_counts=True)
    width = max(np.ptp(known) / np.sqrt(len(known)), step / 6)
    distances = (np.round(new / step)[:, None] * step - centres) / width
    return logsumexp(-(distances**2) / 2, b=counts / counts.sum(), axis=1) - np.log(width)


def maximum_entropy(
    train: Sequence[np.ndarray], yes: np.ndarray, test: Sequence[np.ndarray]
) -> Floats:
    """Binary features fitted by L-BFGS, which is the paper's LMVM; numbers are discretised."""
    columns = []
    for known, new in zip(train, test, strict=True):
        both = np.concatenate([known, new])
        if known.dtype.kind == "f":
            columns.append(np.searchsorted(cut_points(known, yes), both))
        else:
            columns.append(np.unique(both, return_inverse=True)[1])
    matrix = OneHotEncoder().fit_transform(np.column_stack(columns))
    model = LogisticRegression(max_iter=300).fit(matrix[: len(yes)], yes)
    return model.predict_proba(matrix[len(yes) :])[:, 1]


def cut_points(values: Floats, yes: np.ndarray) -> list[float]:
    """Fayyad and Irani (1993): split where entropy falls most, while that passes their MDL test."""
    order = np.argsort(values, kind="stable")
    values, yes = values[order], yes[order]
    size, total = len(values), yes.sum()
    left = np.flatnonzero(np.diff(values)) + 1
    if not len(left):
        return []
    left_yes = np.cumsum(yes)[left - 1]
    below, above = _entropy(left_yes / left), _entropy((total - left_yes) / (size - left))
    remaining = (left * below + (size - left) * above) / size
    best = np.argmin(remaining)
    whole = _entropy(total / size)
    # k·H for each side, where k counts its classes: 2, or else H is 0 anyway.
    delta = np.log2(3**2 - 2) - 2 * (whole - below[best] - above[best])
    if whole - remaining[best] <= (np.log2(size - 1) + delta) / size:
        return []
    cut = left[best]
    middle = float(values[cut - 1] + values[cut]) / 2
    return [*cut_points(values[:cut], yes[:cut]), middle, *cut_points(values[cut:], yes[cut:])]


def _entropy(share: Floats) -> Floats:
    return (entr(share) + entr(1 - share)) / np.log(2)
