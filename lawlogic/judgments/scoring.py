"""The measures: F of the yes class, point-biserial correlation, and ROUGE-2."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from lawlogic.tally import Tally, percent


def precision_recall_f(gold: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """In percent. As in the paper, only yes predictions count."""
    tally = Tally.of(np.flatnonzero(gold), np.flatnonzero(predicted))
    return {
        "precision": percent(tally.correct, tally.predicted, 1) or 0.0,
        "recall": percent(tally.found, tally.gold, 1) or 0.0,
        "f": percent(2 * tally.correct, tally.gold + tally.predicted, 1) or 0.0,
    }


def point_biserial(gold: ArrayLike, scores: ArrayLike) -> float:
    """Pearson's r between yes/no and a score; 0 if either never varies."""
    both = np.array([gold, scores], float)
    return round(float(np.corrcoef(both)[0, 1]), 3) if np.ptp(both, axis=1).all() else 0.0


def right_null_wrong(pairs: Sequence[tuple[object, object]]) -> dict[str, int]:
    """Of (label, answer) pairs. No answer is counted apart from a wrong one."""
    right = sum(gold == found for gold, found in pairs)
    null = sum(found is None for _, found in pairs)
    return {"right": right, "null": null, "wrong": len(pairs) - right - null}


def rouge_2(reference: str, summary: str) -> float:
    """Unstemmed F1 of word pairs, with the tokens of Google's rouge-score.

    That package would bring NLTK and Abseil for these few lines.
    """
    words = (re.findall("[a-z0-9]+", text.lower()) for text in (reference, summary))
    return Tally.of(*map(pairwise, words)).f1
