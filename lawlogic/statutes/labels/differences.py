"""Where an analysis differs from the labels, in bracket notation."""

from dataclasses import replace
from itertools import product

from lawlogic.statutes.labels.label import Label
from lawlogic.statutes.labels.notation import label_lines
from lawlogic.statutes.law import Paragraph
from lawlogic.statutes.scoring import groups


def differing_lines(gold: Paragraph, predicted: Paragraph) -> list[tuple[str, str]]:
    """Each line on which the two differ, as labelled and as predicted."""
    renumbered = replace(Label.of(predicted), structures=_in_gold_order(gold, predicted))
    pairs = zip(label_lines(Label.of(gold)), label_lines(renumbered), strict=True)
    return [(left, right) for left, right in pairs if left != right]


def _in_gold_order(gold: Paragraph, predicted: Paragraph) -> tuple[tuple[int, ...], ...]:
    """Each predicted structure at the place of the labelled one most like it.

    Otherwise one structure too many would shift every later id, and every later line would differ.
    """
    labelled, found = groups(gold), groups(predicted)

    def likeness(pair: tuple[int, int]) -> float:
        left, right = labelled[pair[0]], found[pair[1]]
        return len(left & right) / len(left | right)

    left_over = dict(enumerate(structure.parts for structure in predicted.structures))
    placed: list[tuple[int, ...]] = [()] * len(labelled)
    for place, index in sorted(product(range(len(placed)), left_over), key=likeness, reverse=True):
        if not placed[place] and index in left_over:
            placed[place] = left_over.pop(index)
    return (*placed, *left_over.values())
