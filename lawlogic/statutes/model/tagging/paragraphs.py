"""Tagging paragraphs, a batch at a time. A paragraph past a limit fails alone."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lawlogic.errors import Failure
from lawlogic.statutes.model.parts import PartSpan, nest_parts
from lawlogic.statutes.model.tagging.layers import MAX_NESTING, Chunker, find_parts
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.tokens import Tokens, tokenise_sentences

MAX_SENTENCE_CHARACTERS = 50_000
MAX_PARAGRAPH_CHARACTERS = 500_000
MAX_PARTS = 10_000

# Large enough to hide NumPy's fixed costs, small enough to stay in the processor's cache.
_BATCH_CHARACTERS = 100_000


class Batch(NamedTuple):
    """Paragraphs, of one law or of several, with their tokens."""

    paragraphs: list[ParsedParagraph]
    tokens: Tokens


def within_limits(paragraph: ParsedParagraph) -> ParsedParagraph:
    """The paragraph, failed if it is too large to tag."""
    failure = _too_large(paragraph) if paragraph.tagged else None
    return paragraph.failed(failure) if failure else paragraph


def tokenise(paragraphs: Iterable[ParsedParagraph]) -> list[Batch]:
    """The tokens of every paragraph that is to be tagged."""
    return [
        Batch(some, tokenise_sentences([s for paragraph in some for s in paragraph.sentences]))
        for some in _batches(paragraphs)
    ]


def tag_parts(batch: Batch, outer: Chunker, inner: Chunker) -> list[ParsedParagraph]:
    try:
        return list(map(_with_parts, batch.paragraphs, find_parts(*batch, outer, inner)))
    except MemoryError:
        raise
    except Exception as error:
        if len(batch.paragraphs) == 1:
            return [batch.paragraphs[0].failed(Failure.of(error, "TagParts"))]
    # Whichever paragraph is at fault must not cost its neighbours, which may be another law's.
    return [tag_parts(tokenise([each])[0], outer, inner)[0] for each in batch.paragraphs]


def _with_parts(paragraph: ParsedParagraph, spans: list[PartSpan]) -> ParsedParagraph:
    if len(spans) > MAX_PARTS:
        message = f"the paragraph has more than the limit of {MAX_PARTS:,} parts"
        return paragraph.failed(Failure("too_many_parts", message))
    parts = nest_parts(paragraph.sentences, spans)
    if len(parts) > MAX_NESTING and max(part.layer for part in parts) > MAX_NESTING:
        message = f"parts nest deeper than the limit of {MAX_NESTING} layers"
        return paragraph.failed(Failure("too_deep", message))
    return paragraph.with_analysis(parts, ())


def _batches(paragraphs: Iterable[ParsedParagraph]) -> Iterator[list[ParsedParagraph]]:
    batch: list[ParsedParagraph] = []
    characters = 0
    for paragraph in paragraphs:
        if paragraph.tagged and paragraph.sentences:
            batch.append(paragraph)
            characters += sum([len(sentence.text) for sentence in paragraph.sentences])
            if characters >= _BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    if batch:
        yield batch


def _too_large(paragraph: ParsedParagraph) -> Failure | None:
    characters = 0
    for sentence in paragraph.sentences:
        characters += len(sentence.text)
        if len(sentence.text) > MAX_SENTENCE_CHARACTERS:
            limit = f"{MAX_SENTENCE_CHARACTERS:,} characters"
            return Failure("sentence_too_long", f"a sentence is longer than the limit of {limit}")
        if len(brackets := sentence.brackets) > MAX_NESTING and any(
            bracket.depth > MAX_NESTING and not bracket.in_quotation for bracket in brackets
        ):
            return Failure(
                "too_deep", f"brackets nest deeper than the limit of {MAX_NESTING} levels"
            )
    if characters > MAX_PARAGRAPH_CHARACTERS:
        limit = f"{MAX_PARAGRAPH_CHARACTERS:,} characters"
        return Failure("paragraph_too_long", f"the paragraph is longer than the limit of {limit}")
    return None
