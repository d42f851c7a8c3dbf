"""How a written summary would draw on a sentence, in three columns.

They are the share of its word pairs that the summary repeats, and the chances that it is the
source of a sentence in the summary's story of the case, and of one in its reasons.
All are learnt from judgments paired with summaries, which are more plentiful than labels.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lawlogic.judgments.features import BUCKETS, Features, presence
from lawlogic.judgments.network import Arrays, fit_dense, fit_sparse, run
from lawlogic.judgments.readers.sentences import split_sentences
from lawlogic.judgments.stacking import first_scores, first_stage, in_context, scaled
from lawlogic.judgments.words import Floats, Ints, to_words

_REACHES = (3, 12)  # sentences
_OPENING = 25
_CLOSING = 15
_SCALES = np.array([10, 3, 3])  # how much each column counts in training
_STORY = 0.4  # of a summary, roughly, comes before its reasons
_LEAST_LIKENESS = 0.25
_COUNTS = (1, 2, 3, 5, 10)


def predict(arrays: Arrays, features: Features) -> Floats:
    scores = first_scores(arrays, "overlap.ngrams", features)
    return run(arrays, "overlap.perceptron", _inputs(scores, features)) / _SCALES


def fit(judgments: Sequence[Features], summaries: Sequence[str]) -> Arrays:
    from sklearn.neural_network import MLPRegressor

    targets = [
        _targets(f, summary) * _SCALES for f, summary in zip(judgments, summaries, strict=True)
    ]
    # Only the order within a judgment matters, and a short judgment shares more throughout.
    centred = [each - each.mean(axis=0) for each in targets]
    arrays, scores = first_stage(
        "overlap.ngrams", _fit_ngrams, judgments, centred, least=8, folds=3
    )
    inputs = [_inputs(s, f).astype(np.float32) for s, f in zip(scores, judgments, strict=True)]
    perceptron = MLPRegressor(
        hidden_layer_sizes=(64,), alpha=0.05, batch_size=512, max_iter=8, random_state=0
    )
    matrix, target = np.vstack(inputs), np.concatenate(targets)
    return arrays | fit_dense("overlap.perceptron", perceptron, matrix, target)


def _fit_ngrams(inputs: sparse.csr_matrix, targets: np.ndarray) -> Arrays:
    from sklearn.linear_model import Ridge

    return fit_sparse("overlap.ngrams", Ridge(alpha=15, solver="lsqr", tol=1e-3), inputs, targets)


def _targets(features: Features, summary: str) -> Floats:
    size = features.words.sentences
    targets = np.zeros((size, 3))
    sentence, pairs = features.words.bigrams()
    targets[:, 0] = _mean(sentence, np.isin(pairs, to_words([summary]).bigrams()[1]), size)

    written = to_words(s for line in summary.splitlines() for s in split_sentences(line))
    ours, theirs = (
        presence(w.sentence, w.spelling % BUCKETS, w.sentences, BUCKETS)
        for w in (features.words.without_punctuation(), written.without_punctuation())
    )
    rarity = np.log((size + 1) / (ours.getnnz(axis=0) + 1))
    for index, likeness in enumerate((scaled(theirs, rarity) @ scaled(ours, rarity).T).toarray()):
        if likeness.max() > _LEAST_LIKENESS:
            targets[likeness.argmax(), 1 if index <= _STORY * written.sentences else 2] = 1
    return targets


def _mean(sentence: Ints, values: np.ndarray, size: int) -> Floats:
    """By sentence, and shrunk toward zero, so that a sentence of three words is never the best."""
    return np.bincount(sentence, values, size) / (np.bincount(sentence, minlength=size) + 2)


def _inputs(scores: Floats, features: Features) -> Floats:
    themes = np.hstack([scores, centrality(features), _repetition(features)])
    return np.hstack(
        [
            in_context(themes[:, :6], features.speeches, _REACHES),
            themes[:, 6:],
            themes - themes.mean(axis=0),
            features.place,
        ]
    )


def centrality(features: Features) -> Floats:
    """Likeness to the whole judgment, to its opening and to the end of its main speech."""
    words = features.words.without_punctuation()
    end = features.lead_end
    columns = []
    for sentence, keys in ((words.sentence, words.spelling), words.bigrams()):
        distinct, column = np.unique(keys, return_inverse=True)
        matrix = presence(sentence, column, words.sentences, len(distinct))
        matrix = scaled(matrix, np.log((words.sentences + 1) / matrix.getnnz(axis=0)))
        for part in (slice(None), slice(_OPENING), slice(max(end - _CLOSING, 0), end)):
            centre = np.asarray(matrix[part].sum(axis=0, dtype=float)).ravel()
            likeness = matrix @ centre
            likeness[part] -= matrix[part].getnnz(axis=1) > 0  # its likeness to itself
            columns.append(10 * likeness / (np.linalg.norm(centre) + 1e-9))
    return np.column_stack(columns)


def _repetition(features: Features) -> Floats:
    """How often the judgment repeats the sentence's words and word pairs, and if they are new."""
    words = features.words.without_punctuation()
    columns = []
    for sentence, keys in ((words.sentence, words.spelling), words.bigrams()):
        _, first, column, counts = np.unique(keys, True, True, True)
        count, is_new = counts[column], sentence[first][column] == sentence
        signs: list[np.ndarray] = [count > least for least in _COUNTS]
        signs += [np.log(count) / 2, is_new, is_new * np.log(count), is_new & (count > 2)]
        columns += [_mean(sentence, sign, words.sentences) for sign in signs]
    return np.column_stack(columns)
