"""Tagging layer by layer, each inside the parts of the one above.

Training walks the same way as tagging. The two differ only in what names the parts among a
layer's segments: the labels, or a CRF.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lawlogic.statutes.law import PART_TYPES
from lawlogic.statutes.model.parts import PartSpan
from lawlogic.statutes.model.tagging.crf import Chunk
from lawlogic.statutes.model.tagging.inner import CAN_HOLD_PARTS, ENCLOSED_MEANING, inner_segments
from lawlogic.statutes.model.tagging.outer import outer_segments
from lawlogic.statutes.model.tagging.segments import Segments
from lawlogic.statutes.syntax.items import find_pointer
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence
from lawlogic.statutes.syntax.tokens import Tokens, word_id

Chunker = Callable[[Segments], list[Chunk]]

MAX_NESTING = 30  # of parentheses, and of parts

# What a lead sentence says of a two-column list: 用語の意義は、当該各号に定めるところによる
_DEFINES_TERMS = re.compile("意義|定義|用語")
_NEVER_EXPANDED = ("EL", "Ob", "RepO", "RepR")


class _Stretch(NamedTuple):
    """A part, or with no type, an item or some words of a parenthesis that are in no part."""

    sentence: int
    start: int
    end: int
    type: str
    confidence: float


class _Head(NamedTuple):
    """A sentence that opens an item or one of its columns."""

    lead: int | None
    has_columns: bool
    is_later: bool  # it opens a column after the first


def find_parts(
    paragraphs: Sequence[ParsedParagraph], tokens: Tokens, outer: Chunker, inner: Chunker
) -> list[list[PartSpan]]:
    """The parts of each paragraph. `tokens` are those of all the paragraphs' sentences."""
    offsets = tokens.sentence_starts.tolist()
    every = [sentence for paragraph in paragraphs for sentence in paragraph.sentences]
    items = _item_heads(paragraphs)
    stating = [s for s in np.unique(tokens.sentence).tolist() if not every[s].is_gap]
    clauses = [sentence for sentence in stating if sentence not in items]
    opening = [sentence for sentence in stating if sentence in items]
    found = _outer_layer(tokens, clauses, [(0, 0, 0)] * len(clauses), outer)

    # An item is one whole part. Its type comes last: it follows from the part that points to it.
    stretches = found + [_Stretch(s, offsets[s], offsets[s + 1] - 1, "", 1.0) for s in opening]
    lists = {
        item.lead: 1 + bool(_DEFINES_TERMS.search(tokens.text, *offsets[item.lead : item.lead + 2]))
        for item in items.values()
        if item.has_columns and item.lead is not None
    }
    for _ in range(2 * MAX_NESTING):  # A pass enters a part, or a parenthesis that has none.
        stretches = [s for s in stretches if CAN_HOLD_PARTS.search(tokens.text, s.start, s.end)]
        if not stretches:
            break
        stretches = _inner_layer(tokens, stretches, lists, inner)
        found += [stretch for stretch in stretches if stretch.type]
    contexts = _item_contexts(tokens, every, items, lists, found)
    found += _outer_layer(tokens, opening, [contexts[sentence] for sentence in opening], outer)

    spans: list[list[PartSpan]] = [[] for _ in paragraphs]
    owners = [(p, s) for p, each in enumerate(paragraphs) for s in range(len(each.sentences))]
    for sentence, start, end, type_, confidence in found:
        paragraph, index = owners[sentence]
        offset = offsets[sentence]
        spans[paragraph].append((index, start - offset, end - offset, type_, round(confidence, 4)))
    return spans


def _item_heads(paragraphs: Sequence[ParsedParagraph]) -> dict[int, _Head]:
    """Sentences are counted through the batch."""
    heads, base = {}, 0
    for paragraph in paragraphs:
        for item in paragraph.root.below():
            lead = base + item.lead.index if item.lead else None
            for head in item.heads:
                heads[base + head.index] = _Head(
                    lead, head.source.column > 0, head.index > item.start
                )
        base += len(paragraph.sentences)
    return heads


def _item_contexts(
    tokens: Tokens,
    sentences: list[ParsedSentence],
    items: dict[int, _Head],
    lists: dict[int, int],
    parts: list[_Stretch],
) -> dict[int, tuple[int, int, int]]:
    """For each item: its role, the type of the part that points to it, and how that points."""
    parts_of: dict[int | None, list[_Stretch]] = {item.lead: [] for item in items.values()}
    for part in parts:
        if part.sentence in parts_of:
            parts_of[part.sentence].append(part)
    pointed: dict[int | None, tuple[int, int]] = {None: (0, 0)}
    contexts: dict[int, tuple[int, int, int]] = {}
    for sentence, item in items.items():
        if item.lead is not None and item.lead not in pointed:
            start, at = int(tokens.sentence_starts[item.lead]), find_pointer(sentences[item.lead])
            holding = [
                part.type
                for part in parts_of[item.lead]
                if part.type not in _NEVER_EXPANDED
                and (at is None or part.start <= start + at < part.end)
            ]
            words = "" if at is None else tokens.text[start + at : start + at + 3]
            manner = word_id(f"{words} {lists.get(item.lead)}")
            if holding and (at is not None or item.lead not in contexts):
                type_ = word_id(holding[-1] if at is not None else holding[0])
            else:  # A sub-item takes after its item; so does the manner, if that has columns.
                above, type_, manner_above = contexts.get(item.lead, (0, 0, 0))
                manner = manner_above + above if above > 1 else manner
            pointed[item.lead] = type_, manner
        role = 1 + item.has_columns + item.is_later
        contexts[sentence] = role, *pointed[item.lead]
    return contexts


def _outer_layer(
    tokens: Tokens, sentences: list[int], contexts: list[tuple[int, int, int]], chunker: Chunker
) -> list[_Stretch]:
    if not sentences:
        return []
    role, lead, pointer = np.array(contexts).T
    context = {"role": role, "lead": lead, "pointer": pointer}
    segments = outer_segments(tokens, np.array(sentences), role > 0, context)
    ids, starts, ends = segments.runs.ids.tolist(), segments.start.tolist(), segments.end.tolist()
    return [
        _Stretch(sentences[ids[first]], starts[first], ends[last], type_, probability)
        for first, last, type_, probability in chunker(segments)
    ]


def _inner_layer(
    tokens: Tokens, stretches: list[_Stretch], lists: dict[int, int], chunker: Chunker
) -> list[_Stretch]:
    """The parts inside the stretches, and the gaps in which this layer could not see everything."""
    sentences, starts, ends, types, _ = zip(*stretches, strict=True)
    context = {
        "container": np.array([PART_TYPES.index(type_) if type_ else -1 for type_ in types]),
        "columns": np.array([lists.get(sentence, 0) for sentence in sentences]),
    }
    segments = inner_segments(tokens, np.array(starts), np.array(ends), context)
    ids, start, end = segments.runs.ids.tolist(), segments.start.tolist(), segments.end.tolist()
    hides = segments.columns["hides"].copy()
    enters, leaves = segments.columns["enters"].tolist(), segments.columns["leaves"].tolist()
    found = []
    for first, last, type_, probability in chunker(segments):
        around = stretches[ids[first]]
        whole = (start[first], end[last]) == (around.start, around.end)
        if enters[first] == leaves[last] and not whole:
            type_ = "ER" if type_ == ENCLOSED_MEANING else type_
            found.append(_Stretch(around.sentence, start[first], end[last], type_, probability))
            hides[first : last + 1] = False
    for gap in np.flatnonzero(hides).tolist():
        around = stretches[ids[gap]]
        if (start[gap], end[gap]) != (around.start, around.end):
            found.append(_Stretch(around.sentence, start[gap], end[gap], "", 1.0))
    return found
