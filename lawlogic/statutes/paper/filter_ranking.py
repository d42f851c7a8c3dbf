"""The baseline for parts: Carreras and Màrquez's Filter-Ranking Perceptron (section 4.3.1).

Two filters pick the words that may begin and end a part of each type. A ranker scores the
candidates between them, and the best set that does not cross is the answer. All three learn
together, from the errors of that answer alone.
"""

import random
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lawlogic.statutes.law import PART_TYPES, Paragraph
from lawlogic.statutes.paper.words import Span, Word, labelled_spans, word_features, words_of

EPOCHS = 10
_BEGIN, _END, _RANK = range(3)
_PUNCTUATION = frozenset("、。（）「」")


class _Sentence(NamedTuple):
    """A row for each word, with features as numbers."""

    marks: list[str]  # the word if it is punctuation, else nothing
    edges: np.ndarray  # for the filters
    grams: np.ndarray  # the n-grams of words and of tags that end here, for the ranker


class _Node(NamedTuple):
    """A part, with the best parts inside it."""

    span: Span
    value: float  # its own score and theirs
    inside: tuple["_Node", ...]


class FilterRanking:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._numbers = {"": 0}  # Features never seen share a row that stays zero.
        examples = [
            (
                self._encode(words_of(sentence.text), learn=True),
                [span for span, _ in labelled_spans(paragraph, index)],
            )
            for paragraph in paragraphs
            for index, sentence in enumerate(paragraph.sentences)
        ]
        self._weights = np.zeros((3, len(self._numbers), len(PART_TYPES)), np.float32)
        self._shape_weights: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(PART_TYPES)))
        # Each update, times its step: from these the average of all steps' weights follows.
        self._timed = np.zeros_like(self._weights)
        self._shape_timed: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(PART_TYPES)))
        self._step = 1
        order = random.Random(0)
        for _ in range(EPOCHS):
            order.shuffle(examples)
            for sentence, gold in examples:
                self._learn(sentence, gold)
                self._step += 1
        self._weights -= self._timed / self._step
        for shape, timed in self._shape_timed.items():
            self._shape_weights[shape] -= timed / self._step

    def find(self, words: Sequence[Word], is_first: bool) -> list[Span]:
        """The parts of a sentence, at any depth, wherever in its paragraph it stands."""
        sentence = self._encode(words, learn=False)
        return self._recognise(sentence, *self._filter(sentence))

    def _encode(self, words: Sequence[Word], learn: bool) -> _Sentence:
        def numbered(rows: list[list[str]]) -> np.ndarray:
            known = self._numbers
            if learn:
                numbers = [[known.setdefault(name, len(known)) for name in row] for row in rows]
            else:
                numbers = [[known.get(name, 0) for name in row] for row in rows]
            return np.array(numbers or np.empty((0, 6)), dtype=np.intp)

        edges = [
            [*row, f"first={at == 0}", f"last={at == len(words) - 1}"]
            for at, row in enumerate(word_features(words, "W+P+B"))
        ]
        columns = {"w": [word.surface for word in words], "p": [word.pos for word in words]}
        grams = [
            [
                f"{name}{n}={'|'.join(values[max(at - n + 1, 0) : at + 1])}"
                for n in (1, 2, 3)
                for name, values in columns.items()
            ]
            for at in range(len(words))
        ]
        marks = [word.surface if word.surface in _PUNCTUATION else "" for word in words]
        return _Sentence(marks, numbered(edges), numbered(grams))

    def _filter(self, sentence: _Sentence) -> tuple[np.ndarray, np.ndarray]:
        """For each word and type, whether a part may begin there, and whether one may end."""
        begins, ends = (self._weights[side][sentence.edges].sum(1) > 0 for side in (_BEGIN, _END))
        return begins, ends

    def _recognise(self, sentence: _Sentence, begins: np.ndarray, ends: np.ndarray) -> list[Span]:
        before = np.zeros((len(sentence.marks) + 1, len(PART_TYPES)))
        np.cumsum(self._weights[_RANK][sentence.grams].sum(1), 0, out=before[1:])
        allowed = begins @ ends.T
        lasts = np.flatnonzero(ends.any(1)).tolist()
        ending: dict[int, list[_Node]] = defaultdict(list)
        rows = _Rows()
        # Inner candidates first, since a candidate's features include the parts inside it.
        for first in reversed(np.flatnonzero(begins.any(1)).tolist()):
            rows = _Rows()
            for last in lasts[bisect_left(lasts, first) :]:
                for node in ending[last]:
                    rows.offer(node)
                if not allowed[first, last]:
                    continue
                value, inside = rows.best
                # The mean: as plain counts, a long candidate's n-grams drown its other features.
                scores = (before[last + 1] - before[first]) / (last - first + 1)
                for shape in _shapes(sentence, first, last, [node.span for node in inside]):
                    if shape in self._shape_weights:
                        scores += self._shape_weights[shape]
                scores *= begins[first] & ends[last]
                best = scores.argmax()
                if scores[best] > 0:
                    node = _Node(Span(first, last, PART_TYPES[best]), value + scores[best], inside)
                    ending[last].append(node)
                    rows.offer(node)
        return _spans(rows.best[1])

    def _learn(self, sentence: _Sentence, gold: list[Span]) -> None:
        begins, ends = self._filter(sentence)
        found = self._recognise(sentence, begins, ends)
        for span in gold:
            if span not in found:
                type_ = PART_TYPES.index(span.type)
                if not begins[span.first, type_]:
                    self._update(_BEGIN, sentence.edges[span.first], span, +1)
                if not ends[span.last, type_]:
                    self._update(_END, sentence.edges[span.last], span, +1)
                if begins[span.first, type_] and ends[span.last, type_]:
                    self._update_ranker(sentence, span, gold, +1)
        for span in found:
            if span not in gold:
                self._update_ranker(sentence, span, found, -1)
                if not any((g.first, g.type) == (span.first, span.type) for g in gold):
                    self._update(_BEGIN, sentence.edges[span.first], span, -1)
                if not any((g.last, g.type) == (span.last, span.type) for g in gold):
                    self._update(_END, sentence.edges[span.last], span, -1)

    def _update_ranker(self, sentence: _Sentence, span: Span, spans: list[Span], sign: int) -> None:
        grams = sentence.grams[span.first : span.last + 1].ravel()
        self._update(_RANK, grams, span, sign / (span.last - span.first + 1))
        inside = [other for other in spans if _holds(span, other)]
        top = sorted(a for a in inside if not any(_holds(b, a) for b in inside))
        for shape in _shapes(sentence, span.first, span.last, top):
            self._shape_weights[shape][PART_TYPES.index(span.type)] += sign
            self._shape_timed[shape][PART_TYPES.index(span.type)] += sign * self._step

    def _update(self, perceptron: int, features: np.ndarray, span: Span, by: float) -> None:
        type_ = PART_TYPES.index(span.type)
        np.add.at(self._weights[perceptron, :, type_], features, by)
        np.add.at(self._timed[perceptron, :, type_], features, by * self._step)


class _Rows:
    """The best row of disjoint nodes up to each word. Nodes come in the order of their ends."""

    def __init__(self) -> None:
        self._lasts = [-1]
        self._rows: list[tuple[float, tuple[_Node, ...]]] = [(0.0, ())]

    @property
    def best(self) -> tuple[float, tuple[_Node, ...]]:
        return self._rows[-1]

    def offer(self, node: _Node) -> None:
        value, row = self._rows[bisect_left(self._lasts, node.span.first) - 1]
        if value + node.value > self._rows[-1][0]:
            self._lasts.append(node.span.last)
            self._rows.append((value + node.value, (*row, node)))


def _shapes(sentence: _Sentence, first: int, last: int, top: Sequence[Span]) -> list[str]:
    """A candidate's length, and its internal structure, such as <A>、<C>。"""
    inside, at = "", first
    for span in top:
        inside += "".join(sentence.marks[at : span.first]) + f"<{span.type}>"
        at = span.last + 1
    return [f"length={last - first + 1}", inside + "".join(sentence.marks[at : last + 1])]


def _spans(nodes: Sequence[_Node]) -> list[Span]:
    return [span for node in nodes for span in [node.span, *_spans(node.inside)]]


def _holds(outer: Span, inner: Span) -> bool:
    return outer != inner and outer.first <= inner.first and inner.last <= outer.last
