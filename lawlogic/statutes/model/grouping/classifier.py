"""The maximum-entropy classifier: do two parts share a structure?"""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, islice

from lawlogic.statutes.model.grouping.ilp import Edge
from lawlogic.statutes.model.grouping.pairs import MAX_PAIRS, Description, candidate_pairs
from lawlogic.statutes.syntax.paragraph import ParsedParagraph

_INVERSE_REGULARISATION = 1.0


@dataclass(frozen=True)
class PairClassifier:
    weights: dict[str, float]

    @cached_property
    def probability(self) -> Callable[[Description], float]:
        """Statutes repeat themselves, so most descriptions have been scored before."""

        @lru_cache(maxsize=30_000)
        def probability(description: Description) -> float:
            score = sum([self.weights.get(feature, 0.0) for feature in _features(description)])
            return (1 + math.tanh(score / 2)) / 2

        return probability

    def weigh(self, paragraph: ParsedParagraph) -> dict[Edge, float]:
        """The value f = p - 0.5 of each pair of parts that could be related, up to the limit."""
        probability = self.probability
        pairs = islice(candidate_pairs(paragraph), MAX_PAIRS + 1) if paragraph.parts else ()
        return {(a, b): probability(description) - 0.5 for a, b, description in pairs}


def _features(description: Description) -> list[str]:
    relation, first, second, *facts = description
    pair = f"{relation} {first} {second}"
    named = [f"{place}={fact}" for place, fact in enumerate(facts)]
    return [
        "",
        relation,
        pair,
        f"{relation} {len(facts)}",
        *(f"{relation} {fact}" for fact in named),
        *(f"{pair} {fact}" for fact in named),
        *(f"{relation} {one} {other}" for one, other in combinations(named[:5], 2)),
        *(f"{pair} {named[0]} {other}" for other in named[1:]),
        f"{relation} {' '.join(named[:5])}",
    ]


def train_classifier(paragraphs: Iterable[ParsedParagraph]) -> PairClassifier:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    # Both answers are always present, however few the labels.
    counts: Counter[tuple[Description, bool]] = Counter(
        {(("", "", ""), a): 1 for a in (True, False)}
    )
    for paragraph in paragraphs:
        related = {edge for each in paragraph.structures for edge in combinations(each.parts, 2)}
        counts.update((facts, (a, b) in related) for a, b, facts in candidate_pairs(paragraph))
    vectoriser = DictVectorizer()
    examples = vectoriser.fit_transform(dict.fromkeys(_features(facts), 1) for facts, _ in counts)
    fitted = LogisticRegression(C=_INVERSE_REGULARISATION, fit_intercept=False, max_iter=1000).fit(
        examples, [answer for _, answer in counts], sample_weight=list(counts.values())
    )
    weights = zip(vectoriser.feature_names_, fitted.coef_[0].round(4).tolist(), strict=True)
    return PairClassifier({feature: weight for feature, weight in weights if abs(weight) >= 0.005})
