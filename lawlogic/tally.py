"""Counts of right answers, from which every evaluation takes its precision and recall."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

Key = TypeVar("Key")
Report = tuple[dict[str, Any], str]  # scores as JSON data, and as Markdown


@dataclass(frozen=True, slots=True)
class Tally:
    """Precision is `correct / predicted`, and recall `found / gold`. `Tally()` is zero."""

    correct: int = 0
    predicted: int = 0
    found: int = 0
    gold: int = 0
    confidence: int = 0  # of the predictions, summed, where calibration is measured

    @classmethod
    def of(cls, gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> "Tally":
        """Predictions against labels. A label makes at most one prediction right."""
        wanted, given = Counter(gold), Counter(predicted)
        right = (wanted & given).total()
        return cls(right, given.total(), right, wanted.total())

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))

    @property
    def precision(self) -> float | None:
        return percent(self.correct, self.predicted)

    @property
    def recall(self) -> float | None:
        return percent(self.found, self.gold)

    @property
    def f1(self) -> float:
        """From 0 to 1, unlike the two percentages."""
        both = self.correct * self.gold + self.found * self.predicted
        return 2 * self.correct * self.found / both if both else 0.0

    def summary(self) -> dict[str, Any]:
        """Percentages; null where nothing was predicted or nothing was labelled."""
        return {
            "precision": self.precision,
            "recall": self.recall,
            "f1": percent(self.f1, 1) if self.gold or self.predicted else None,
            "predicted": self.predicted,
            "gold": self.gold,
        }


def totals(entries: Iterable[tuple[Key, Tally]]) -> dict[Key, Tally]:
    sums: dict[Key, Tally] = defaultdict(Tally)
    for key, tally in entries:
        sums[key] += tally
    return dict(sums)


def percent(part: float, whole: int, places: int = 2) -> float | None:
    return round(100 * part / whole, places) if whole else None
