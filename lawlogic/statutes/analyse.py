"""The steps from a law's text to its findings. The API, evaluation and Beam all run this list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lawlogic.statutes.extract import derive
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.model import paragraphs as steps
from lawlogic.statutes.model.folder import Model
from lawlogic.statutes.model.grouping.ilp import Edge


@dataclass(frozen=True, slots=True)
class Tokenised:
    law: Law
    recalled: list[Paragraph | None]
    new: Sequence[Paragraph]
    batches: list[steps.Batch]


@dataclass(frozen=True, slots=True)
class Tagged:
    law: Law
    recalled: list[Paragraph | None]
    new: Sequence[Paragraph]


@dataclass(frozen=True, slots=True)
class Scored:
    tagged: Tagged
    weights: list[dict[Edge, float]]


@dataclass(frozen=True, slots=True)
class Grouped:
    law: Law


def tokenise(law: Law, model: Model) -> Tokenised:
    recalled = model.repeats.recall(law.paragraphs)
    new = [each for each, known in zip(law.paragraphs, recalled, strict=True) if not known]
    return Tokenised(law, recalled, new, steps.tokenise(new))


def tag_parts(work: Tokenised, model: Model) -> Tagged:
    return Tagged(work.law, work.recalled, steps.tag_parts(work.new, work.batches, model))


def score_pairs(work: Tagged, model: Model) -> Scored:
    return Scored(work, steps.score_pairs(work.new, model))


def group(work: Scored, model: Model) -> Grouped:
    grouped = steps.group(work.tagged.new, work.weights)
    model.repeats.remember(grouped)
    new = iter(grouped)
    paragraphs = tuple(known or next(new) for known in work.tagged.recalled)
    return Grouped(replace(work.tagged.law, paragraphs=paragraphs))


def extract(work: Grouped, _: Model) -> Law:
    return derive(work.law)


STEPS: tuple[Callable[[Any, Model], Any], ...] = (tokenise, tag_parts, score_pairs, group, extract)


def analyse(law: Law, model: Model) -> Law:
    """The law with its parts, structures and findings."""
    work: Any = law
    for step in STEPS:
        work = step(work, model)
    return work


def analyse_paragraphs(paragraphs: Sequence[Paragraph], model: Model) -> tuple[Paragraph, ...]:
    """Paragraphs of no law, such as labels have, with their parts and structures."""
    work: Any = Law((), tuple(paragraphs))
    for step in STEPS[:-1]:
        work = step(work, model)
    return work.law.paragraphs


def regroup(paragraphs: Sequence[Paragraph], model: Model) -> tuple[Paragraph, ...]:
    """Paragraphs whose parts are given, with the structures that the model makes of those."""
    return steps.group(paragraphs, steps.score_pairs(paragraphs, model))
