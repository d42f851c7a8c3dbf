"""The steps from a law's paragraphs to their parts and structures.

A paragraph past a limit fails alone: it comes back untagged, with its failure.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from lawlogic.errors import Failure, InputError
from lawlogic.statutes.law import Paragraph
from lawlogic.statutes.model.folder import Model
from lawlogic.statutes.model.grouping.ilp import Edge
from lawlogic.statutes.model.grouping.pairs import candidate_pairs
from lawlogic.statutes.model.grouping.structures import find_structures
from lawlogic.statutes.model.parts import PartSpan, nest_parts, with_analysis
from lawlogic.statutes.model.tagging.layers import MAX_NESTING, find_parts
from lawlogic.statutes.syntax.brackets import nesting
from lawlogic.statutes.syntax.tokens import Tokens, tokenise_sentences

MAX_SENTENCE_CHARACTERS = 50_000
MAX_PARAGRAPH_CHARACTERS = 500_000
MAX_PARTS = 10_000
MAX_PAIRS = 200_000

# Large enough to hide NumPy's fixed costs, small enough to stay in the processor's cache.
_BATCH_CHARACTERS = 100_000


class Batch(NamedTuple):
    """Some of a law's paragraphs, by their positions, with their tokens."""

    positions: list[int]
    tokens: Tokens


def tokenise(paragraphs: Sequence[Paragraph]) -> list[Batch]:
    """The tokens of every paragraph that can be tagged."""
    return [
        Batch(at, tokenise_sentences([s.text for p in at for s in paragraphs[p].sentences]))
        for at in _batches(paragraphs)
    ]


def tag_parts(
    paragraphs: Sequence[Paragraph], batches: Sequence[Batch], model: Model
) -> tuple[Paragraph, ...]:
    tagged = [
        _failed(paragraph, failure)
        if paragraph.tagged and (failure := _too_large(paragraph))
        else paragraph
        for paragraph in paragraphs
    ]
    for positions, tokens in batches:
        batch = [paragraphs[position] for position in positions]
        found = find_parts(batch, tokens, model.outer.chunks, model.inner.chunks)
        for position, paragraph, spans in zip(positions, batch, found, strict=True):
            tagged[position] = _with_parts(paragraph, spans)
    return tuple(tagged)


def _with_parts(paragraph: Paragraph, spans: list[PartSpan]) -> Paragraph:
    if len(spans) > MAX_PARTS:
        message = f"the paragraph has more than the limit of {MAX_PARTS:,} parts"
        return _failed(paragraph, Failure("too_many_parts", message))
    parts = nest_parts(paragraph.sentences, spans)
    if len(parts) > MAX_NESTING and max(part.layer for part in parts) > MAX_NESTING:
        message = f"parts nest deeper than the limit of {MAX_NESTING} layers"
        return _failed(paragraph, Failure("too_deep", message))
    return with_analysis(paragraph, parts, ())


def score_pairs(paragraphs: Sequence[Paragraph], model: Model) -> list[dict[Edge, float]]:
    """For each paragraph, the value f = p - 0.5 of each pair of parts that could be related."""
    probability = model.pairs.probability
    return [
        {
            (a, b): probability(description) - 0.5
            for a, b, description in islice(candidate_pairs(paragraph), MAX_PAIRS + 1)
        }
        for paragraph in paragraphs
    ]


def group(
    paragraphs: Sequence[Paragraph], scores: Sequence[dict[Edge, float]]
) -> tuple[Paragraph, ...]:
    return tuple(map(_grouped, paragraphs, scores))


def _grouped(paragraph: Paragraph, weights: dict[Edge, float]) -> Paragraph:
    if not paragraph.parts:
        return paragraph
    if len(weights) > MAX_PAIRS:
        message = f"the paragraph has more than the limit of {MAX_PAIRS:,} pairs of related parts"
        return _failed(paragraph, Failure("too_many_parts", message))
    try:
        return with_analysis(paragraph, paragraph.parts, find_structures(paragraph, weights))
    except InputError as error:
        return _failed(paragraph, Failure(error.reason, error.message))


def _batches(paragraphs: Sequence[Paragraph]) -> Iterator[list[int]]:
    positions: list[int] = []
    characters = 0
    for position, paragraph in enumerate(paragraphs):
        if paragraph.tagged and paragraph.sentences and not _too_large(paragraph):
            positions.append(position)
            characters += sum([len(sentence.text) for sentence in paragraph.sentences])
            if characters >= _BATCH_CHARACTERS:
                yield positions
                positions, characters = [], 0
    if positions:
        yield positions


def _too_large(paragraph: Paragraph) -> Failure | None:
    characters = 0
    for sentence in paragraph.sentences:
        text = sentence.text
        characters += len(text)
        if len(text) > MAX_SENTENCE_CHARACTERS:
            limit = f"{MAX_SENTENCE_CHARACTERS:,} characters"
            return Failure("sentence_too_long", f"a sentence is longer than the limit of {limit}")
        if text.count("（") + text.count("(") > MAX_NESTING and nesting(text) > MAX_NESTING:
            return Failure(
                "too_deep", f"brackets nest deeper than the limit of {MAX_NESTING} levels"
            )
    if characters > MAX_PARAGRAPH_CHARACTERS:
        limit = f"{MAX_PARAGRAPH_CHARACTERS:,} characters"
        return Failure("paragraph_too_long", f"the paragraph is longer than the limit of {limit}")
    return None


def _failed(paragraph: Paragraph, failure: Failure) -> Paragraph:
    return replace(paragraph, tagged=False, parts=(), structures=(), failure=failure)
