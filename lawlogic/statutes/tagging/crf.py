"""A CRF over segments: trained by crfsuite, and decoded here a batch at a time.

Labels are IOE: `I-A` inside an A, `E-A` at its end, `O` outside any part. Nothing marks where
a term or its meaning begins, so the last `O` before one names it (`O-ER`), which gives that edge
features of its own.
"""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from lawlogic.statutes.tagging.runs import Runs
from lawlogic.statutes.tagging.segments import Segments

_IMPOSSIBLE = -1e4
_BUCKET_BITS = 20
_OPEN_TO_THE_LEFT = ("EL", "ER")

# first segment, last segment, type, probability
Chunk = tuple[int, int, str, float]


@dataclass(frozen=True)
class Crf:
    templates: tuple[str, ...]
    labels: tuple[str, ...]
    keys: np.ndarray  # the features that have weights, sorted
    weights: np.ndarray  # feature × label
    transitions: np.ndarray  # label × next label

    def chunks(self, segments: Segments) -> list[Chunk]:
        """The parts on the best well-formed path, each with its marginal probability."""
        runs = segments.runs
        scores = self.scores(segments)
        allowed, may_end = self._grammar
        scores[runs.starts + runs.lengths - 1] += np.where(may_end, 0, _IMPOSSIBLE)
        transitions = np.where(allowed, self.transitions, _IMPOSSIBLE)
        path = viterbi(scores, transitions, runs)
        forward, marginals = forward_backward(scores, transitions, runs)

        # Read from right to left, the posterior is a Markov chain. A part's probability is that of
        # its last label, times each label given the next, times that of no `I` before its first.
        before = np.roll(forward, 1, axis=0) * np.exp(transitions).T[path]
        before /= np.maximum(before.sum(axis=1, keepdims=True), 1e-300)
        goes_on = before[runs.index, self._inside_label[path]] * (runs.index > runs.first)
        prefix = np.array([label[0] for label in self.labels])[path]
        continues = np.roll(prefix == "I", 1)
        first, last = np.flatnonzero((prefix != "O") & ~continues), np.flatnonzero(prefix == "E")
        factors = np.where(prefix == "O", 1, np.where(continues, goes_on, 1 - goes_on))
        probability = np.multiply.reduceat(factors, first) * marginals[last, path[last]]
        types = [self.labels[label][2:] for label in path[last].tolist()]
        return list(zip(first.tolist(), last.tolist(), types, probability.tolist(), strict=True))

    def scores(self, segments: Segments) -> np.ndarray:
        """Each segment's score for each label."""
        buckets, keys, weights = self._table
        scores = np.zeros((len(segments.start), len(self.labels)))
        for passing, features in segments.features(self.templates):
            wanted = features.ravel()
            rows = buckets.take((wanted >> np.uint64(64 - _BUCKET_BITS)).view(np.int64))
            behind = np.flatnonzero(keys.take(rows) < wanted)
            while len(behind):
                rows[behind] += 1
                behind = behind[keys[rows[behind]] < wanted[behind]]
            rows[keys.take(rows) != wanted] = len(self.keys)
            total = np.zeros((len(passing), len(self.labels)), dtype=np.float32)
            for template_rows in rows.reshape(features.shape):
                total += weights.take(template_rows, axis=0)
            scores[passing] += total
        return scores

    @cached_property
    def _table(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Where each key's top bits begin in `keys`: far quicker than a binary search for each.

        A last row of zeros stands for every unknown feature.
        """
        edges = np.arange(2**_BUCKET_BITS, dtype=np.uint64) << np.uint64(64 - _BUCKET_BITS)
        return (
            np.searchsorted(self.keys, edges).astype(np.int32),
            np.append(self.keys, np.uint64(2**64 - 1)),
            np.pad(self.weights.astype(np.float32), ((0, 1), (0, 0))),
        )

    @cached_property
    def _grammar(self) -> tuple[np.ndarray, np.ndarray]:
        allowed = [[_may_follow(label, then) for then in self.labels] for label in self.labels]
        return np.array(allowed), np.array(
            [label[0] == "E" or label == "O" for label in self.labels]
        )

    @cached_property
    def _inside_label(self) -> np.ndarray:
        """For `E-A` and `I-A`, the number of `I-A`."""
        numbers = {label: number for number, label in enumerate(self.labels)}
        return np.array([numbers.get("I" + label[1:], 0) for label in self.labels])


def _may_follow(label: str, then: str) -> bool:
    if label == "O":
        return then[0] == "O" or then[2:] not in _OPEN_TO_THE_LEFT
    return label[0] == "E" or (then[0] != "O" and then[2:] == label[2:])


def ioe_labels(runs: Runs, chunks: Iterable[Chunk]) -> list[str]:
    labels = ["O"] * len(runs.ids)
    for first, last, type_, _ in chunks:
        labels[first : last + 1] = [f"I-{type_}"] * (last - first) + [f"E-{type_}"]
        if type_ in _OPEN_TO_THE_LEFT and first > runs.first[first] and labels[first - 1] == "O":
            labels[first - 1] = f"O-{type_}"
    return labels


def _steps(runs: Runs) -> list[np.ndarray]:
    """The position of every sequence's first segment, then of every second… longest first."""
    starts = runs.starts[np.argsort(-runs.lengths, kind="stable")]
    alive = len(starts) - np.cumsum(np.bincount(runs.lengths))[:-1]
    return [starts[:count] + step for step, count in enumerate(alive.tolist())]


def viterbi(scores: np.ndarray, transitions: np.ndarray, runs: Runs) -> np.ndarray:
    """The best label of each segment."""
    steps = _steps(runs)
    best = [scores[steps[0]]]
    for at in steps[1:]:
        reached = best[-1][: len(at)].T[:, :, None] + transitions[:, None, :]
        best.append(reached.max(axis=0) + scores[at])
    path = np.empty(len(scores), dtype=np.intp)
    chosen = path[:0]
    for at, totals in zip(steps[::-1], best[::-1], strict=True):
        totals[: len(chosen)] += transitions.T[chosen]
        path[at] = chosen = totals.argmax(axis=1)
    return path


def forward_backward(
    scores: np.ndarray, transitions: np.ndarray, runs: Runs
) -> tuple[np.ndarray, np.ndarray]:
    """Each label's probability given the segments so far, and given the whole sequence."""
    steps = _steps(runs)
    moves = np.exp(transitions)
    emitted = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -200))
    forward, backward = emitted.copy(), np.ones_like(emitted)
    for at in steps[1:]:
        reached = (forward[at - 1] @ moves) * emitted[at]
        forward[at] = reached / reached.sum(axis=1, keepdims=True)
    for at in steps[:0:-1]:
        reached = (backward[at] * emitted[at]) @ moves.T
        backward[at - 1] = reached / reached.sum(axis=1, keepdims=True)
    marginals = forward * backward
    return forward, marginals / marginals.sum(axis=1, keepdims=True)


def train_crf(
    examples: Sequence[tuple[Segments, Sequence[str]]], templates: tuple[str, ...], settings: dict
) -> Crf:
    """Fit weights with crfsuite to segments and their labels."""
    import pycrfsuite

    trainer = pycrfsuite.Trainer(params=settings, verbose=False)
    for segments, labels in examples:
        features = crfsuite_attributes(segments, templates)
        for start, length in zip(segments.runs.starts, segments.runs.lengths, strict=True):
            trainer.append(features[start : start + length], labels[start : start + length])
    if not examples:
        return Crf(templates, ("O",), np.zeros(0, np.uint64), np.zeros((0, 1)), np.zeros((1, 1)))
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(Path(folder, "crf")))
        return read_crfsuite(Path(folder, "crf"), templates)


def crfsuite_attributes(segments: Segments, templates: tuple[str, ...]) -> list[list[str]]:
    attributes: list[list[str]] = [[] for _ in segments.start]
    for passing, features in segments.features(templates):
        for segment, keys in zip(passing.tolist(), features.T.tolist(), strict=True):
            attributes[segment] += map(str, keys)
    return attributes


def read_crfsuite(path: Path, templates: tuple[str, ...]) -> Crf:
    import pycrfsuite

    tagger = pycrfsuite.Tagger()
    with tagger.open(str(path)):
        fitted = tagger.info()
    labels = ["O", *sorted(set(fitted.labels) - {"O"})]
    # `I-A` must exist even if no A of the training set had two segments.
    labels += sorted({"I" + label[1:] for label in labels[1:]} - set(labels))
    keys = sorted({int(attribute) for attribute, _ in fitted.state_features})
    rows = {str(key): row for row, key in enumerate(keys)}
    weights = np.zeros((len(keys), len(labels)), dtype=np.float32)
    for (attribute, label), weight in fitted.state_features.items():
        weights[rows[attribute], labels.index(label)] = weight
    transitions = np.array([[fitted.transitions.get((a, b), 0.0) for b in labels] for a in labels])
    return Crf(templates, tuple(labels), np.array(keys, dtype=np.uint64), weights, transitions)
