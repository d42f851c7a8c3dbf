"""A second opinion where a CRF is unsure: where a part begins, and whether a topic is T2 or T3.

A maximum-entropy model weighs the CRF's few best options by features of the whole span. The two
are trained apart, on the same labels, and their probabilities are multiplied.
"""

import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from lawlogic.statutes.model.tagging.crf import Chunk, Crf, Posterior
from lawlogic.statutes.model.tagging.segments import Segments
from lawlogic.statutes.model.tagging.whole_spans import Setting, topic_features
from lawlogic.statutes.syntax.sentence import Phrase

_TOPICS = ("T2", "T3")
_REACH = 50  # segments, on either side of a part's end
_MOST_OPTIONS = 5
_UNLIKELY = 0.01  # An option to which the CRF gives less is not weighed.
# The powers of the two probabilities, and the penalty, that fitted best on held-out laws
_CRF_POWER, _OWN_POWER = 0.35, 0.8
_PENALTY = 2.0
_FEWEST_USES = 3

Options = list[list[str]]  # the features of each


@dataclass(frozen=True)
class Reranker:
    weights: dict[str, float]

    def chunks(self, crf: Crf, segments: Segments) -> list[Chunk]:
        """As `crf.chunks`. A part that begins elsewhere may change its neighbours."""
        posterior = Posterior(crf, crf.scores(segments), segments.runs)
        chunks = posterior.chunks()
        if not self.weights:
            return chunks
        chunks = self._with_starts(posterior, segments, chunks)
        return self._with_topics(posterior, segments, chunks)

    def _with_starts(
        self, posterior: Posterior, segments: Segments, chunks: list[Chunk]
    ) -> list[Chunk]:
        decided: dict[tuple[int, int, str], float] = {}
        moved: list[Chunk] = []
        taken = len(segments.start)  # A part that grows takes in those before it.
        for first, last, type_, sure in reversed(chunks):
            if sure > 1 - _UNLIKELY or last >= taken:
                continue
            reach = _reach(segments, last, type_)
            if not reach or last - first > reach:
                continue
            alike = _TOPICS if type_ in _TOPICS else (type_,)
            chances = np.sum([posterior.starts(last, each, reach) for each in alike], axis=0)
            sizes = np.argsort(-chances, kind="stable")[:_MOST_OPTIONS]
            sizes = sizes[chances[sizes] >= _UNLIKELY]
            if len(sizes) > 1:
                firsts = (last - sizes).tolist()
                options = _start_options(segments, firsts, last, type_)
                best, sure = self._best(options, chances[sizes].tolist())
                decided[firsts[best], last, type_] = sure
                taken = firsts[best]
                if taken != first:
                    moved.append((taken, last, type_, sure))
        if moved:
            ids = segments.runs.ids.tolist()
            redone = {ids[chunk[0]] for chunk in moved}
            settled = [(*key, sure) for key, sure in decided.items() if ids[key[0]] in redone]
            kept = [chunk for chunk in chunks if ids[chunk[0]] not in redone]
            chunks = sorted(kept + posterior.given(settled))
        return [(a, b, type_, decided.get((a, b, type_), sure)) for a, b, type_, sure in chunks]

    def _with_topics(
        self, posterior: Posterior, segments: Segments, chunks: list[Chunk]
    ) -> list[Chunk]:
        for at, (first, last, type_, sure) in enumerate(chunks):
            if type_ in _TOPICS and sure <= 1 - _UNLIKELY:
                chances = [posterior.starts(last, each, last - first)[-1] for each in _TOPICS]
                total = sum(chances)
                if min(chances) > _UNLIKELY * total and (
                    options := _topic_options(segments, chunks, at)
                ):
                    best, share = self._best(options, [each / total for each in chances])
                    chunks[at] = first, last, _TOPICS[best], max(sure, total) * share
        return chunks

    def _best(self, options: Options, chances: list[float]) -> tuple[int, float]:
        """The best option and its probability. Together they keep what the CRF gave them."""
        scores = [
            _CRF_POWER * math.log(chance)
            + _OWN_POWER * sum(map(self.weights.get, features, repeat(0.0)))
            for features, chance in zip(options, chances, strict=True)
        ]
        best = max(scores)
        return scores.index(best), sum(chances) / sum([math.exp(each - best) for each in scores])


def _reach(segments: Segments, last: int, type_: str) -> int:
    """How many segments before its last one a part may begin; 0 if that is not in question."""
    if "clause" in segments.columns:
        asked = type_ == "A" or type_ in _TOPICS
    else:
        asked = type_ in ("EL", "ER") and not segments.columns["leaves"][last]
    return min(last - int(segments.runs.first[last]), _REACH) if asked else 0


def _phrase(segments: Segments, first: int, last: int) -> Phrase:
    return segments.tokens.phrase(int(segments.start[first]), int(segments.end[last]))


def _start_options(segments: Segments, firsts: Iterable[int], last: int, type_: str) -> Options:
    earliest = last - _reach(segments, last, type_)
    words = _phrase(segments, earliest, min(last + _REACH, segments.runs.last[last]))
    offset = int(segments.start[earliest])
    end = int(segments.end[last]) - offset
    setting = Setting("T" if type_ in _TOPICS else type_, words.cut(0, end), words.cut(end))
    return [setting.features(int(segments.start[at]) - offset + words.start) for at in firsts]


def _topic_options(segments: Segments, chunks: Sequence[Chunk], at: int) -> Options:
    """T2 and T3, or none if no condition is near."""
    (first, last, _, _), ids = chunks[at], segments.runs.ids
    conditions = [
        _phrase(segments, start, end)
        for start, end, type_, _ in chunks[max(at - 2, 0) : at + 5]
        if type_ == "A" and ids[start] == ids[first]
    ]
    if "clause" not in segments.columns or not conditions:
        return []
    return [[], topic_features(_phrase(segments, first, last), conditions)]


def _questions(segments: Segments, chunks: Sequence[Chunk]) -> Iterator[tuple[Options, int]]:
    """Each choice that labelled parts have made, with its answer."""
    for at, (first, last, type_, _) in enumerate(chunks):
        if last - first <= (reach := _reach(segments, last, type_)) and reach:
            firsts = range(last, last - reach - 1, -1)
            yield _start_options(segments, firsts, last, type_), last - first
        if type_ in _TOPICS and (options := _topic_options(segments, chunks, at)):
            yield options, _TOPICS.index(type_)


def train_reranker(examples: Iterable[tuple[Segments, Sequence[Chunk]]]) -> Reranker:
    from scipy.optimize import minimize
    from scipy.sparse import csr_matrix

    numbers: dict[str, int] = {}
    columns, rows, sizes, answers = array("i"), [0], [], []
    for segments, chunks in examples:
        for options, answer in _questions(segments, chunks):
            answers.append(len(rows) - 1 + answer)
            sizes.append(len(options))
            for features in options:
                columns.extend([numbers.setdefault(each, len(numbers)) for each in features])
                rows.append(len(columns))
    common = np.flatnonzero(np.bincount(columns) >= _FEWEST_USES)
    if not len(common):
        return Reranker({})
    matrix = csr_matrix((np.ones(len(columns)), columns, rows))[:, common]
    starts = np.cumsum(sizes) - sizes

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ weights
        scores -= np.logaddexp.reduceat(scores, starts).repeat(sizes)
        errors = np.exp(scores)
        errors[answers] -= 1
        penalty = _PENALTY * weights
        return penalty @ weights / 2 - scores[answers].sum(), matrix.T @ errors + penalty

    settings = {"maxiter": 60, "maxcor": 5}
    fitted = minimize(loss, np.zeros(len(common)), jac=True, method="L-BFGS-B", options=settings).x
    names = list(numbers)
    weights = zip(common.tolist(), fitted.round(3).tolist(), strict=True)
    return Reranker({names[column]: weight for column, weight in weights if abs(weight) >= 0.01})
