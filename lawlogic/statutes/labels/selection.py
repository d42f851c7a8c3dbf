"""Choosing the paragraphs whose correction would teach a model most."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import nsmallest
from statistics import fmean

from lawlogic.statutes.labels.label import Label
from lawlogic.statutes.labels.wordings import wordings
from lawlogic.statutes.law import Law, Paragraph, text_hash
from lawlogic.statutes.syntax.lexicon import DIGITS

# Paragraphs that differ only in their numbers are labelled alike: 第三条の規定は, 第十条の規定は
_NUMBER = re.compile(f"[{DIGITS}万]+")


def least_sure(
    laws: Iterable[Law],
    analyse: Callable[[Sequence[Paragraph]], Sequence[Paragraph]],
    count: int,
    lengths: range,
    skip: Collection[str] = (),
) -> list[tuple[float, Label]]:
    """Pre-labelled paragraphs, each with its structures' mean confidence, lowest first.

    Paragraphs are passed over if `skip` has their hash, or an earlier one has their wording.
    """
    seen: set[str] = set()

    def is_new(paragraph: Paragraph) -> bool:
        wording = text_hash(_NUMBER.sub("0", sentence.text) for sentence in paragraph.sentences)
        new = wording not in seen and not any(each.sha256 in skip for each in wordings(paragraph))
        seen.add(wording)
        return new

    ranked = (
        (fmean(s.confidence for s in paragraph.structures), Label.of(paragraph, law.law_id))
        for law in laws
        for paragraph in analyse(
            [p for p in law.paragraphs if p.tagged and length(p) in lengths and is_new(p)]
        )
        if paragraph.structures
    )
    return nsmallest(count, ranked, key=lambda entry: (entry[0], entry[1].sha256))


def length(paragraph: Paragraph) -> int:
    return sum(len(sentence.text) for sentence in paragraph.sentences)
