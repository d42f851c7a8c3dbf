"""The measures: F of the yes class, point-biserial correlation, and ROUGE-2."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike


def precision_recall_f(gold: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """In percent. As in the paper, only yes predictions count."""
    right = float(np.sum(np.logical_and(gold, predicted)))
    wanted, found = int(np.sum(gold)), int(np.sum(predicted))
    return {
        "precision": round(100 * right / max(found, 1), 1),
        "recall": round(100 * right / max(wanted, 1), 1),
        "f": round(200 * right / max(wanted + found, 1), 1),
    }


def point_biserial(gold: ArrayLike, scores: ArrayLike) -> float:
    """Pearson's r between yes/no and a score; 0 if either never varies."""
    both = np.array([gold, scores], float)
    return round(float(np.corrcoef(both)[0, 1]), 3) if np.ptp(both, axis=1).all() else 0.0


def rouge_2(reference: str, summary: str) -> float:
    """Unstemmed F1 of word pairs, with the tokens of Google's rouge-score.

    That package would bring NLTK and Abseil for these few lines.
    """
    wanted, found = (
        Counter(pairwise(re.findall("[a-z0-9]+", text.lower()))) for text in (reference, summary)
    )
    return 2 * (wanted & found).total() / max(wanted.total() + found.total(), 1)
