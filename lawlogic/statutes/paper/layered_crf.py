"""Multi-layer sequence learning (sections 3.1 and 4.3.2).

A paragraph's first sentence has two layers, and its other sentences have one, with a CRF each.
"""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pycrfsuite

from lawlogic.statutes.law import Paragraph
from lawlogic.statutes.paper.words import Span, Word, labelled_spans, word_features, words_of

FEATURE_SETS = ("W", "W+P", "W+B", "W+P+B")
_SETTINGS = {"c2": 0.1, "max_iterations": 200, "delta": 1e-3}

Example = tuple[Sequence[Word], Sequence[Span]]


class LayeredCrf:
    def __init__(self, paragraphs: Sequence[Paragraph], feature_set: str) -> None:
        first: list[Example] = []
        inner: list[Example] = []
        later: list[Example] = []
        for paragraph in paragraphs:
            for index, sentence in enumerate(paragraph.sentences):
                words, spans = words_of(sentence.text), list(labelled_spans(paragraph, index))
                top = [span for span, layer in spans if layer == 1]
                (later if index else first).append((words, top))
                if index == 0:
                    second = [span for span, layer in spans if layer == 2]
                    inner += [(words[o.first : o.last + 1], _within(o, second)) for o in top]
        self._first, self._inner, self._later = (
            _Crf(examples, feature_set) for examples in (first, inner, later)
        )

    def find(self, words: Sequence[Word], is_first: bool) -> list[Span]:
        """The parts of a sentence."""
        if not is_first:
            return self._later.find(words)
        top = self._first.find(words)
        return top + [
            Span(outer.first + span.first, outer.first + span.last, span.type)
            for outer in top
            for span in self._inner.find(words[outer.first : outer.last + 1])
            if span.last - span.first < outer.last - outer.first
        ]


def to_tags(length: int, spans: Iterable[Span]) -> list[str]:
    """IOE tags: E for a part's last word, I for its others, and O outside."""
    tags = ["O"] * length
    for first, last, type_ in spans:
        tags[first : last + 1] = [f"I-{type_}"] * (last - first) + [f"E-{type_}"]
    return tags


def from_tags(tags: Sequence[str]) -> Iterator[Span]:
    """The parts in IOE tags. A run of I that no E of its type ends is not a part."""
    for last, tag in enumerate(tags):
        if tag.startswith("E-"):
            first = last
            while first and tags[first - 1] == f"I-{tag[2:]}":
                first -= 1
            yield Span(first, last, tag[2:])


def _within(outer: Span, spans: Iterable[Span]) -> list[Span]:
    return [
        Span(span.first - outer.first, span.last - outer.first, span.type)
        for span in spans
        if outer.first <= span.first and span.last <= outer.last
    ]


class _Crf:
    def __init__(self, examples: Sequence[Example], feature_set: str) -> None:
        self._feature_set = feature_set
        self._tagger = None
        if not any(spans for _, spans in examples):
            return
        trainer = pycrfsuite.Trainer(params=_SETTINGS, verbose=False)
        for words, spans in examples:
            trainer.append(word_features(words, feature_set), to_tags(len(words), spans))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "crf")
            trainer.train(str(path))
            self._weights = path.read_bytes()  # The tagger reads them in place.
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._weights)

    def find(self, words: Sequence[Word]) -> list[Span]:
        if self._tagger is None or not words:
            return []
        return list(from_tags(self._tagger.tag(word_features(words, self._feature_set))))
