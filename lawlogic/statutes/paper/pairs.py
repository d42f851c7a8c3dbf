"""The maximum-entropy classifier of pairs of parts, with the features of section 4.4.2."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from lawlogic.errors import LawlogicError
from lawlogic.statutes.law import Paragraph, Part
from lawlogic.statutes.model.grouping.ilp import Edge


class PairClassifier:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        features = [row for paragraph in paragraphs for row in pair_features(paragraph.parts)]
        together = [
            any(a in structure.parts and b in structure.parts for structure in paragraph.structures)
            for paragraph in paragraphs
            for a, b in combinations(range(len(paragraph.parts)), 2)
        ]
        if len(set(together)) < 2:
            raise LawlogicError(
                "the labels need parts that share a structure and parts that do not"
            )
        self._model = make_pipeline(DictVectorizer(), LogisticRegression(max_iter=1000))
        self._model.fit(features, together)

    def values(self, parts: Sequence[Part]) -> dict[Edge, float]:
        """f = p - 0.5 for every pair."""
        if len(parts) < 2:
            return {}
        values = self._model.predict_proba(list(pair_features(parts)))[:, 1] - 0.5
        return dict(zip(combinations(range(len(parts)), 2), values.tolist(), strict=True))


def pair_features(parts: Sequence[Part]) -> Iterator[dict[str, float]]:
    """Categories, layers, being in the first sentence, other parts' categories; and combined."""
    for (i, a), (j, b) in combinations(enumerate(parts), 2):
        categories = f"categories={a.type},{b.type}"
        layers = f"layers={a.layer},{b.layer}"
        positions = f"first={a.sentence == 0},{b.sentence == 0}"
        others = sorted({f"other={part.type}" for k, part in enumerate(parts) if k not in (i, j)})
        names = [
            " ".join(chosen)
            for count in (1, 2, 3)
            for chosen in combinations((categories, layers, positions), count)
        ]
        yield dict.fromkeys([*names, *others, *(f"{categories} {other}" for other in others)], 1.0)
