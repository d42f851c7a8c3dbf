"""The order in which sentences enter a summary: outcome, issue, order, then what adds most."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np

from lawlogic.judgments import asides
from lawlogic.judgments.features import Features
from lawlogic.judgments.judgment import Sentence
from lawlogic.judgments.words import Floats

# Chosen on a part of UK-Abs's training judgments, and by reading summaries.
_OVERLAP_WEIGHTS = (1.0, 0.25, 0.4)
_RELEVANCE_WEIGHT = 0.1
_REPETITION_COST = 0.65  # a sentence whose word pairs are all in the summary loses this share
_UNATTRIBUTED = 0.6  # for a party's argument that does not say whose it is
_REASONS = 4  # Written summaries open with the story, but a short one must still say why.

_NEAR_DUPLICATE = 0.6  # the share of word pairs that two sentences have in common
_FEWEST_PAIRS = 15  # A sentence does not duplicate a much shorter one by containing it.
_COMMON = 12  # A word pair in this many chosen sentences says nothing of duplication.
_SLACK = 0.98  # Ties within this are not worth revising, which keeps the time linear.
_SHORTEST = 6  # words

# Sentences that mean little out of their place: a lead-in or an item, a sequel, a courtesy.
_FRAGMENT = re.compile(
    r"""^(?:\(?\w{1,4}[.)] )?[a-z]+\b(?![.)])|(?:[:;,—–-]|[;,] (?:and|or))[\s"”’]*$"""
)
_DANGLING = re.compile(
    r"(?:He|She|They|His|Her|In (?:his|her|their|that|those)|That|Those|These|Such|Moreover"
    r"|Further|Furthermore|Second|Third|Fourth|Similarly|Likewise|But|And)(?:ly)?\b"
)
_HYPOTHETICAL = re.compile(
    r"(?i)(?:however,? |but )?(?:even if|if (?:I|we)|had (?:I|we)|assuming)\b"
)
_COURTESY = re.compile(r"(?:advantage|privilege|benefit|opportunity) of reading|\bread in draft")
_ARGUMENT = re.compile(r".{0,50}\b(?:submi[st]|argu[em]|conten[dt]|suggest)")
# What a judgment says that it is about, the plainer forms first.
_ISSUES = [
    re.compile(pattern)
    for pattern in (
        r"\b(?:[Tt]he|[Aa]n?|[Tt]wo|[Tt]hree) (?:[\w-]+,? ){0,3}"
        r"(?:issue|question|point|dispute)s?\b"
        r"[^.]{0,100}\b(?:is|are|concerns?|:)[^.]{0,30} (?:whether|how|what|when|which|who)\b"
        r"|\bTh(?:is|ese|e) (?:\w+ )?(?:appeal|case|claim|application)s? (?:\w+ )?"
        r"(?:concerns?|raises?|turns? on|(?:is|are) (?:about|concerned with))",
        r"\bTh(?:is|ese) (?:is|are) (?:\S+ ){0,6}(?:appeal|application|claim|trial|hearing|petition"
        r"|inquiry|action|decision|judgment)|\bThis (?:judgment|decision) "
        r"(?:concerns|relates|deals)"
        r"|\bI (?:am concerned with|have been hearing)"
        r"|\b(?:seeks|appeals|applies|challenges)\b",
    )
]
_OPENING = 40  # sentences, among which the issue is looked for
_STORY = ("fact", "proceedings")


def rank(
    sentences: Sequence[Sentence], features: Features, overlap: Floats, outcome: int | None
) -> list[int]:
    """The indexes of all but headings and formalities, best first. They have been rated."""
    relevance = np.array([sentence.relevance for sentence in sentences])
    fitness = _fitness(sentences, features)
    scores = np.maximum((overlap * _OVERLAP_WEIGHTS).sum(axis=1), 0.01)
    scores += _RELEVANCE_WEIGHT * relevance
    left_out = asides.formalities(sentences) - {outcome}
    ranked = [i for i, s in enumerate(sentences) if s.kind != "heading" and i not in left_out]
    # These mislead or puzzle alone. They come last, and in the text's order, so as to be whole.
    last = asides.annexed(sentences) | asides.rejected_arguments(sentences).keys()
    last |= {index for index in ranked if _FRAGMENT.search(sentences[index].text)}
    usable = [index for index in ranked if index not in last]
    arguments = set(asides.unattributed_arguments(sentences))
    fitness[list(arguments)] *= _UNATTRIBUTED
    summary = _Summary(features)
    for index in (outcome, _issue(sentences, usable, scores), features.main_speech.order):
        if index is not None:
            summary.add(index)
    anything = summary.best_first(usable, fitness * scores)
    reasons = summary.best_first(
        sorted(set(_reasons(sentences, features)).intersection(usable) - arguments),
        fitness * (scores + relevance + 2 * overlap[:, 2]),
    )
    for source, _ in zip(cycle((reasons, anything, anything)), range(3 * _REASONS), strict=False):
        if (index := next(source, None)) is not None:
            summary.add(index)
    for index in anything:
        summary.add(index)
    return list(dict.fromkeys([*summary.chosen, *summary.duplicates, *ranked]))


def _issue(sentences: Sequence[Sentence], usable: Sequence[int], scores: Floats) -> int | None:
    opening = [
        i for i in usable[:_OPENING] if sentences[i].kind == "text" and not sentences[i].in_dissent
    ]
    for pattern, reach in zip(_ISSUES, (_OPENING, _OPENING // 4), strict=True):
        if found := [index for index in opening[:reach] if pattern.search(sentences[index].text)]:
            return max(found[:3], key=lambda index: scores[index])
    return None


class _Summary:
    """The sentences chosen so far, and the word pairs that they hold."""

    def __init__(self, features: Features) -> None:
        sentence, pairs = features.words.bigrams()
        ends = np.searchsorted(sentence, np.arange(1, features.words.sentences))
        self._pairs = [set(each.tolist()) for each in np.split(pairs, ends)]
        self._holders: dict[int, list[int]] = defaultdict(list)
        self.chosen: dict[int, None] = {}  # as ordered sets
        self.duplicates: dict[int, None] = {}

    def add(self, index: int) -> None:
        self.chosen[index] = None
        for pair in self._pairs[index]:
            self._holders[pair].append(index)

    def best_first(self, candidates: Sequence[int], worth: Floats) -> Iterator[int]:
        """Each time, the candidate that adds most. Near-duplicates are set aside."""
        # Worth only falls as others are chosen, so a sentence is revised only when it is on top.
        full = worth.tolist()
        queue = sorted((-full[index], index) for index in candidates)
        while queue:
            _, index = heapq.heappop(queue)
            if index in self.chosen or index in self.duplicates:
                continue
            pairs = self._pairs[index]
            repeated = self._holders.keys() & pairs
            value = full[index] * (1 - _REPETITION_COST * len(repeated) / (len(pairs) or 1))
            if queue and value < -queue[0][0] * _SLACK:
                heapq.heappush(queue, (-value, index))
            elif self._is_duplicate(len(pairs), repeated):
                self.duplicates[index] = None
            else:
                yield index

    def _is_duplicate(self, size: int, repeated: set[int]) -> bool:
        if len(repeated) <= _NEAR_DUPLICATE * min(size, _FEWEST_PAIRS):
            return False
        shared = Counter(other for pair in repeated for other in self._holders[pair][:_COMMON])
        return any(
            count > _NEAR_DUPLICATE * min(size, max(len(self._pairs[other]), _FEWEST_PAIRS))
            for other, count in shared.items()
        )


def _reasons(sentences: Sequence[Sentence], features: Features) -> list[int]:
    """The majority's own reasoning, from the later part of each speech."""
    return [
        index
        for speech in features.speeches
        if not speech.dissents
        for index in range((speech.start + speech.end) // 2, speech.end)
        if sentences[index].kind == "text"
        and sentences[index].role in ("framing", "disposal")
        and sentences[index].text.count(" ") >= 3 * _SHORTEST
        and not _ARGUMENT.match(sentences[index].text)
        and index not in speech.verdicts
    ]


def _fitness(sentences: Sequence[Sentence], features: Features) -> Floats:
    """How well each sentence stands alone, from 1 down."""
    fitness = np.ones(len(sentences))
    for index, sentence in enumerate(sentences):
        text = sentence.text
        if text.count(" ") < _SHORTEST - 1 or _COURTESY.search(text):
            fitness[index] = 0.3
        elif _HYPOTHETICAL.match(text):
            fitness[index] = 0.7
        elif sentence.kind == "quote" or _DANGLING.match(text):
            fitness[index] = 0.8
    for speech in features.speeches:
        # Facts and rulings told late in a speech are mostly those of some earlier case.
        for index in range((2 * speech.start + speech.end) // 3, speech.end):
            if sentences[index].role in _STORY:
                fitness[index] *= 0.8
        if speech.dissents:
            fitness[speech.start : speech.end] *= 0.8
        # The outcome is said once. Any other verdict either repeats it or contradicts it.
        fitness[list(speech.verdicts)] *= 0.6 if speech is features.main_speech else 0.1
    return fitness
