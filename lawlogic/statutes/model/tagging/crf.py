"""A CRF over segments: trained by crfsuite, and decoded here a batch at a time.

Labels are IOE: `I-A` inside an A, `E-A` at its end, `O` outside any part. Nothing marks where
a term or its meaning begins, so the last `O` before one names it (`O-ER`), which gives that edge
features of its own.
"""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from lawlogic.statutes.model.tagging.runs import Runs
from lawlogic.statutes.model.tagging.segments import Segments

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
        return Posterior(self, self.scores(segments), segments.runs).chunks()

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
    def grammar(self) -> tuple[np.ndarray, np.ndarray]:
        allowed = [[_may_follow(label, then) for then in self.labels] for label in self.labels]
        return np.array(allowed), np.array(
            [label[0] == "E" or label == "O" for label in self.labels]
        )

    @cached_property
    def inside_label(self) -> np.ndarray:
        """For `E-A` and `I-A`, the number of `I-A`."""
        numbers = {label: number for number, label in enumerate(self.labels)}
        return np.array([numbers.get("I" + label[1:], 0) for label in self.labels])


class Posterior:
    """What a CRF believes of some sequences, given their segments' scores.

    Read from right to left, it is a Markov chain. So a part's probability is that of its last
    label, times each label given the next, times that of no `I` before its first.
    """

    def __init__(self, crf: Crf, scores: np.ndarray, runs: Runs) -> None:
        self._crf, self._scores, self._runs = crf, scores, runs
        allowed, may_end = crf.grammar
        scores[runs.starts + runs.lengths - 1] += np.where(may_end, 0, _IMPOSSIBLE)
        transitions = np.where(allowed, crf.transitions, _IMPOSSIBLE)
        lattice = Lattice(scores, transitions, runs)
        self._path, self._moves = lattice.viterbi(), np.exp(transitions)
        self._forward, self._marginals = lattice.forward_backward()
        self._reached = np.maximum(self._forward @ self._moves, 1e-300)

    def chunks(self) -> list[Chunk]:
        labels, path = self._crf.labels, self._path
        goes_on = self._goes_on(self._runs.index, path)
        goes_on[self._runs.starts] = 0
        prefix = np.array([label[0] for label in labels])[path]
        continues = np.roll(prefix == "I", 1)
        first, last = np.flatnonzero((prefix != "O") & ~continues), np.flatnonzero(prefix == "E")
        factors = np.where(prefix == "O", 1, np.where(continues, goes_on, 1 - goes_on))
        probability = np.multiply.reduceat(factors, first) * self._marginals[last, path[last]]
        types = [labels[label][2:] for label in path[last].tolist()]
        return list(zip(first.tolist(), last.tolist(), types, probability.tolist(), strict=True))

    def starts(self, last: int, type_: str, reach: int) -> list[float]:
        """The probability of a part that ends at `last` and begins 0, 1, 2… segments before it."""
        if f"E-{type_}" not in self._crf.labels:
            return [0.0] * (reach + 1)
        end = self._crf.labels.index(f"E-{type_}")
        labels = np.full(reach + 1, self._crf.inside_label[end])
        labels[0] = end
        goes_on = self._goes_on(np.arange(last, last - reach - 1, -1), labels).tolist()
        if last - reach == self._runs.first[last]:
            goes_on[-1] = 0.0
        found, left = [], float(self._marginals[last, end])
        for share in goes_on:
            found.append(left * (1 - share))
            left *= share
        return found

    def given(self, chunks: Sequence[Chunk]) -> list[Chunk]:
        """All the parts of the sequences that hold these, on the best paths through them."""
        runs, labels, scores = self._runs, self._crf.labels, self._scores.copy()
        inside = np.array([label[0] == "I" for label in labels])
        for first, last, type_, _ in chunks:
            end = labels.index(f"E-{type_}")
            scores[first : last + 1] = _IMPOSSIBLE
            scores[first:last, self._crf.inside_label[end]] = scores[last, end] = 0
            if first > runs.first[first]:
                scores[first - 1, inside] = _IMPOSSIBLE
        kept = np.flatnonzero(np.isin(runs.ids, [runs.ids[chunk[0]] for chunk in chunks]))
        again, place = Posterior(self._crf, scores[kept], Runs(runs.ids[kept])), kept.tolist()
        return [(place[a], place[b], type_, sure) for a, b, type_, sure in again.chunks()]

    def _goes_on(self, at: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """The probability that the segment before is in the same part, given each one's label."""
        inside = self._crf.inside_label[labels]
        weight = self._forward[at - 1, inside] * self._moves[inside, labels]
        return weight / self._reached[at - 1, labels]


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


class Lattice:
    """Many sequences' scores, arranged so that one step of them all is one slice.

    First come all the first segments, then all the second ones; the longest sequences lead.
    """

    def __init__(self, scores: np.ndarray, transitions: np.ndarray, runs: Runs) -> None:
        lengths = np.repeat(runs.lengths, runs.lengths)
        step = runs.index - runs.first
        order = np.lexsort((-lengths, step))
        self.places = np.empty_like(order)
        self.places[order] = runs.index
        self.scores, self.transitions = scores[order], transitions
        edges = [0, *np.cumsum(np.bincount(step)).tolist()]
        self.steps = [slice(start, end) for start, end in pairwise(edges)]
        # Each step, with the part of the step before that goes on to it.
        self.moves = [
            (slice(before.start, before.start + at.stop - at.start), at)
            for before, at in pairwise(self.steps)
        ]

    def viterbi(self) -> np.ndarray:
        """The best label of each segment."""
        best = self.scores.T.astype(np.float32, order="C")
        transitions = self.transitions.astype(np.float32)
        for before, at in self.moves:
            best[:, at] += (best[:, None, before] + transitions[:, :, None]).max(axis=0)
        path = np.empty(len(self.places), dtype=np.intp)
        for before, at in reversed(self.moves):
            path[at] = best[:, at].argmax(axis=0)
            best[:, before] += transitions[:, path[at]]
        path[self.steps[0]] = best[:, self.steps[0]].argmax(axis=0)
        return path[self.places]

    def forward_backward(self) -> tuple[np.ndarray, np.ndarray]:
        """Each label's weight given the segments so far, and its probability given them all."""
        moves = np.exp(self.transitions)
        emitted = np.exp(np.maximum(self.scores - self.scores.max(axis=1, keepdims=True), -60))
        forward, backward = emitted.copy(), np.ones_like(emitted)
        ones = np.ones((len(moves), 1))
        for before, at in self.moves:
            reached = forward[before] @ moves
            reached *= emitted[at]
            np.divide(reached, reached @ ones, out=forward[at])
        for before, at in reversed(self.moves):
            reached = (backward[at] * emitted[at]) @ moves.T
            np.divide(reached, reached @ ones, out=backward[before])
        marginals = forward * backward
        marginals /= marginals @ ones
        return forward[self.places], marginals[self.places]


def train_crf(
    examples: Sequence[tuple[Segments, Sequence[str]]], templates: tuple[str, ...], settings: dict
) -> Crf:
    """Fit weights with crfsuite to segments and their labels."""
    import pycrfsuite

    trainer = pycrfsuite.Trainer(params=settings, verbose=False)
    for segments, labels in examples:
        runs, features = segments.runs, crfsuite_attributes(segments, templates)
        for start, length in zip(runs.starts.tolist(), runs.lengths.tolist(), strict=True):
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
