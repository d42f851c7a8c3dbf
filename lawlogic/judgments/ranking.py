"""The order in which sentences enter a summary: the outcome, then the best that add something."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from lawlogic.judgments.features import Features
from lawlogic.judgments.judgment import Sentence
from lawlogic.judgments.words import Floats

_RELEVANCE_WEIGHT = 0.15
_REPETITION_COST = 0.5  # a sentence whose word pairs are all in the summary loses this share
_NEAR_DUPLICATE = 0.6  # of its word pairs are in one sentence of the summary
_COMMON = 12  # a word pair in this many chosen sentences says nothing of duplication
_SHORTEST = 5  # words

# Sentences that mean little out of their place: a lead-in, an item of a list, a courtesy.
_FRAGMENT = re.compile(r"""^[a-z]|(?:[:;,—–-]|[;,] (?:and|or))[\s"”’]*$""")
_COURTESY = re.compile(r"(?:advantage|privilege|benefit|opportunity) of reading|\bread in draft")


def rank(
    sentences: Sequence[Sentence],
    features: Features,
    overlap: Floats,
    relevance: Floats,
    outcome: int | None,
) -> list[int]:
    """The indexes of all sentences but headings, best first."""
    worth = _worth(sentences, features, np.maximum(overlap, 0.01) + _RELEVANCE_WEIGHT * relevance)
    pairs = _pairs(features)
    # A sentence's worth only falls as others are chosen, so it is revised only when on top.
    queue = [
        (-w, i) for i, w in enumerate(worth) if sentences[i].kind != "heading" and i != outcome
    ]
    if outcome is not None:
        queue.append((-np.inf, outcome))
    heapq.heapify(queue)
    holders: dict[int, list[int]] = defaultdict(list)
    chosen: list[int] = []
    duplicates = []
    while queue:
        _, index = heapq.heappop(queue)
        repeated = [holders[pair] for pair in pairs[index] if pair in holders]
        value = worth[index] * (1 - _REPETITION_COST * len(repeated) / (len(pairs[index]) or 1))
        if chosen or outcome is None:
            if queue and value < -queue[0][0] * 0.98:
                heapq.heappush(queue, (-value, index))
                continue
            shared = Counter(other for each in repeated for other in each[:_COMMON])
            if any(
                n > _NEAR_DUPLICATE * min(len(pairs[index]), max(len(pairs[other]), 15))
                for other, n in shared.items()
            ):
                duplicates.append(index)
                continue
        chosen.append(index)
        for pair in pairs[index]:
            holders[pair].append(index)
    return chosen + duplicates


def _worth(sentences: Sequence[Sentence], features: Features, scores: Floats) -> list[float]:
    worth = scores.copy()
    for index, sentence in enumerate(sentences):
        text = sentence.text
        if text.count(" ") < _SHORTEST or _COURTESY.search(text):
            worth[index] *= 0.3
        elif _FRAGMENT.search(text):
            worth[index] *= 0.7
        if sentence.kind == "quote":
            worth[index] *= 0.8
    main = features.main_speech
    for speech in features.speeches:
        if speech.dissents:
            worth[speech.start : speech.end] *= 0.8
        if speech is not main:
            # The outcome is said once. Another judge's either repeats it or contradicts it.
            worth[list(speech.verdicts)] *= 0.1
    return worth.tolist()


def _pairs(features: Features) -> list[set[int]]:
    sentence, pairs = features.words.bigrams()
    ends = np.searchsorted(sentence, np.arange(1, features.words.sentences))
    return [set(each.tolist()) for each in np.split(pairs, ends)]
