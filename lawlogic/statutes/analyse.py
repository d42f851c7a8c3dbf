"""The steps from a law's text to its findings. The API, evaluation and Beam all run this list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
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
    batches: list[tagging.Batch]


@dataclass(frozen=True, slots=True)
class Scored:
    tagged: Tagged
    weights: list[dict[Edge, float]]


@dataclass(frozen=True, slots=True)
class Grouped:
    law: ParsedLaw


def tokenise(law: Law, model: Model) -> Tokenised:
    """Parse each paragraph: its normalised text, brackets, items, citations and tokens."""
    parsed = parse_law(law)
    recalled = model.repeats.recall(parsed.paragraphs)
    pairs = zip(parsed.paragraphs, recalled, strict=True)
    new = [tagging.within_limits(paragraph) for paragraph, known in pairs if not known]
    return Tokenised(Tagged(parsed, recalled, new), tagging.tokenise(new))


def tag_parts(work: Tokenised, model: Model) -> Tagged:
    old = work.untagged
    new = tagging.tag_parts(old.new, work.batches, model.outer.chunks, model.inner.chunks)
    return Tagged(old.law, old.recalled, new)


def score_pairs(work: Tagged, model: Model) -> Scored:
    return Scored(work, list(map(model.pairs.weigh, work.new)))


def group(work: Scored, model: Model) -> Grouped:
    grouped = list(map(with_structures, work.tagged.new, work.weights))
    model.repeats.remember(grouped)
    new = iter(grouped)
    paragraphs = [known or next(new) for known in work.tagged.recalled]
    return Grouped(work.tagged.law._replace(paragraphs=paragraphs))


def extract(work: Grouped, _: Model) -> Law:
    return find_all(work.law)


STEPS: tuple[Callable[[Any, Model], Any], ...] = (tokenise, tag_parts, score_pairs, group, extract)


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


def _through(steps: Sequence[Callable[[Any, Model], Any]], work: Any, model: Model) -> Any:
    for step in steps:
        work = step(work, model)
    return work
