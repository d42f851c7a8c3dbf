"""What the three parts of the model share: an n-gram model first, then its scores in context.

The second stage must learn from scores like those that it will meet, so in training it is fed
by first stages that never saw the judgment.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from lawlogic.judgments.features import Features, shift
from lawlogic.judgments.network import Arrays, run
from lawlogic.judgments.verdicts import Speech
from lawlogic.judgments.words import Floats


def ngram_scale(judgments: Sequence[Features], least: int) -> np.ndarray:
    """Each n-gram's weight: more if rare, but zero if fewer than `least` judgments have it."""
    in_sentences = sum(features.ngrams.getnnz(axis=0) for features in judgments)
    in_judgments = sum((f.ngrams.getnnz(axis=0) > 0).astype(int) for f in judgments)
    total = sum(features.words.sentences for features in judgments)
    scale = np.sqrt(np.log((total + 2) / (in_sentences + 1)))
    keep = in_judgments >= min(least, len(judgments) // 2)
    return (scale * keep).astype(np.float16).astype(np.float32)


def scaled(matrix: sparse.csr_matrix, scale: np.ndarray) -> sparse.csr_matrix:
    """The matrix with its columns weighted, and its rows brought to unit length."""
    values = scale[matrix.indices]
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    lengths = np.sqrt(np.bincount(rows, values**2, matrix.shape[0])) + 1e-9
    values = (values / lengths[rows]).astype(np.float32)
    result = sparse.csr_matrix((values, matrix.indices, matrix.indptr), matrix.shape, copy=True)
    result.eliminate_zeros()
    return result


def first_stage(
    name: str,
    fit: Callable[[sparse.csr_matrix, np.ndarray], Arrays],
    judgments: Sequence[Features],
    targets: Sequence[np.ndarray],
    least: int,
    folds: int,
) -> tuple[Arrays, list[Floats]]:
    """The mean of each fold's n-gram model, and each judgment's out-of-fold scores."""
    scale = ngram_scale(judgments, least)
    inputs = [scaled(features.ngrams, scale) for features in judgments]
    folds = min(folds, len(judgments))
    models = []
    for fold in range(folds):
        rest = [index for index in range(len(judgments)) if index % folds != fold]
        matrix = sparse.vstack([inputs[index] for index in rest], format="csr")
        models.append(fit(matrix, np.concatenate([targets[index] for index in rest])))
    scores = [run(models[index % folds], name, each) for index, each in enumerate(inputs)]
    mean = {
        key: np.mean([model[key] for model in models], axis=0).astype(np.float16).astype(np.float32)
        for key in models[0]
    }
    return {**mean, f"{name}.scale": scale}, scores


def first_scores(arrays: Arrays, name: str, features: Features) -> Floats:
    return run(arrays, name, scaled(features.ngrams, arrays[f"{name}.scale"]))


def in_context(scores: Floats, speeches: Sequence[Speech], reaches: Sequence[int]) -> Floats:
    """Each row, its two neighbours, and fading means of what precedes and follows in its speech."""
    rows = []
    for speech in speeches:
        own = scores[speech.start : speech.end]
        columns = [own, shift(own, 1), shift(own, -1)]
        for reach in reaches:
            columns += [_fading_mean(own, reach), _fading_mean(own[::-1], reach)[::-1]]
        rows.append(np.hstack(columns))
    return np.vstack(rows)


def _fading_mean(values: Floats, reach: int) -> Floats:
    kernel = np.append(0, (1 - 1 / reach) ** np.arange(4 * reach))
    columns = [np.convolve(column, kernel)[: len(values)] for column in values.T]
    total = np.convolve(np.ones(len(values)), kernel)[: len(values)]
    return np.column_stack(columns) / (total[:, None] + 0.3)
