"""The steps from a law's text to its findings. The API, evaluation and Beam all run this list.

Each takes several laws, since small ones are tagged far sooner together. No result depends on that.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from lawlogic.statutes.extract import find_all
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.model.folder import Model
from lawlogic.statutes.model.grouping.ilp import Edge
from lawlogic.statutes.model.grouping.structures import with_structures
from lawlogic.statutes.model.tagging import paragraphs as tagging
from lawlogic.statutes.syntax.paragraph import (
    ParsedLaw,
    ParsedParagraph,
    parse_law,
    parse_paragraph,
)


@dataclass(frozen=True, slots=True)
class Tagged:
    """Paragraphs that the model has seen before are `recalled`, and wait for the `new` ones."""

    law: ParsedLaw
    recalled: list[ParsedParagraph | None]
    new: list[ParsedParagraph]


@dataclass(frozen=True, slots=True)
class Tokenised:
    untagged: Tagged
    batches: list[tagging.Batch]  # shared by the laws that were tokenised together


@dataclass(frozen=True, slots=True)
class Scored:
    tagged: Tagged
    weights: list[dict[Edge, float]]


@dataclass(frozen=True, slots=True)
class Grouped:
    law: ParsedLaw


def tokenise(laws: Sequence[Law], model: Model) -> list[Tokenised]:
    """Parse each paragraph: its normalised text, brackets, items, citations and tokens."""
    works = []
    for parsed in map(parse_law, laws):
        recalled = model.repeats.recall(parsed.paragraphs)
        pairs = zip(parsed.paragraphs, recalled, strict=True)
        new = [tagging.within_limits(paragraph) for paragraph, known in pairs if not known]
        works.append(Tagged(parsed, recalled, new))
    batches = tagging.tokenise(paragraph for work in works for paragraph in work.new)
    return [Tokenised(work, batches) for work in works]


def tag_parts(works: Sequence[Tokenised], model: Model) -> list[Tagged]:
    outer, inner = (partial(model.reranker.chunks, crf) for crf in (model.outer, model.inner))
    tagged = {  # by the root of its items, which a paragraph keeps through all steps
        paragraph.root: paragraph
        for batch in {id(batch): batch for work in works for batch in work.batches}.values()
        for paragraph in tagging.tag_parts(batch, outer, inner)
    }
    return [
        replace(work.untagged, new=[tagged.get(each.root, each) for each in work.untagged.new])
        for work in works
    ]


def score_pairs(works: Sequence[Tagged], model: Model) -> list[Scored]:
    return [Scored(work, list(map(model.pairs.weigh, work.new))) for work in works]


def group(works: Sequence[Scored], model: Model) -> list[Grouped]:
    laws = []
    for work in works:
        grouped = list(map(with_structures, work.tagged.new, work.weights))
        model.repeats.remember(grouped)
        new = iter(grouped)
        paragraphs = [known or next(new) for known in work.tagged.recalled]
        laws.append(Grouped(work.tagged.law._replace(paragraphs=paragraphs)))
    return laws


def extract(works: Sequence[Grouped], _: Model) -> list[Law]:
    return [find_all(work.law) for work in works]


Step = Callable[[Sequence[Any], Model], list[Any]]
STEPS: tuple[Step, ...] = (tokenise, tag_parts, score_pairs, group, extract)


def analyse(law: Law, model: Model) -> Law:
    """The law with its parts, structures and findings."""
    return _through(STEPS, law, model)


def analyse_paragraphs(paragraphs: Sequence[Paragraph], model: Model) -> tuple[Paragraph, ...]:
    """Paragraphs of no law, such as labels have, with their parts and structures."""
    grouped: Grouped = _through(STEPS[: STEPS.index(extract)], Law((), tuple(paragraphs)), model)
    return tuple(paragraph.result() for paragraph in grouped.law.paragraphs)


def regroup(paragraphs: Sequence[Paragraph], model: Model) -> tuple[Paragraph, ...]:
    """Paragraphs whose parts are given, with the structures that the model makes of those."""
    parsed = map(parse_paragraph, paragraphs)
    return tuple(with_structures(each, model.pairs.weigh(each)).result() for each in parsed)


def derive(law: Law) -> Law:
    """The findings that follow from whatever parts and structures a law already has."""
    parsed = parse_law(law)
    tagging.tokenise([paragraph for paragraph in parsed.paragraphs if paragraph.parts])
    return find_all(parsed)


def _through(steps: Sequence[Step], law: Law, model: Model) -> Any:
    works = [law]
    for step in steps:
        works = step(works, model)
    return works[0]
