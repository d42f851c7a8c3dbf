"""Comparing an analysis with labels (Bach et al. 2011, sections 4.2 and 4.4.2).

Everything is kept as whole-number counts, so the scores of paragraphs, shards and folds add up,
in any order, to the scores of the whole.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from lawlogic.statutes.law import PART_TYPES, Paragraph, Part

THRESHOLDS = (0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)
_UNIT = 10_000  # Confidences have four places.

PartKey = tuple[int, int, int, str]
Group = frozenset[PartKey]


@dataclass(frozen=True, slots=True)
class Tally:
    """Precision is `correct / predicted`, and recall `found / gold`."""

    correct: int = 0
    predicted: int = 0
    found: int = 0
    gold: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.correct + other.correct,
            self.predicted + other.predicted,
            self.found + other.found,
            self.gold + other.gold,
        )

    @property
    def precision(self) -> float:
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.found / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        both = self.precision + self.recall
        return 2 * self.precision * self.recall / both if both else 0.0

    def summary(self) -> dict[str, Any]:
        """Percentages; null where nothing was predicted or nothing was labelled."""
        return {
            "precision": _percent(self.correct, self.predicted),
            "recall": _percent(self.found, self.gold),
            "f1": round(100 * self.f1, 2) if self.gold or self.predicted else None,
            "predicted": self.predicted,
            "gold": self.gold,
        }


@dataclass(frozen=True, slots=True)
class Bin:
    """The predictions whose confidence lies in one range."""

    predicted: int = 0
    correct: int = 0
    confidence: int = 0  # summed, in ten-thousandths

    def __add__(self, other: "Bin") -> "Bin":
        return Bin(
            self.predicted + other.predicted,
            self.correct + other.correct,
            self.confidence + other.confidence,
        )


@dataclass(frozen=True, slots=True)
class Scores:
    """Raw counts. `Scores()` is zero. Bins are keyed by whole percent of confidence."""

    paragraphs: int = 0
    by_type: Mapping[str, Tally] = field(default_factory=dict)
    by_layer: Mapping[int, Tally] = field(default_factory=dict)
    muc_true_parts: Tally = Tally()
    muc_end_to_end: Tally = Tally()
    structures: Tally = Tally()
    part_bins: Mapping[int, Bin] = field(default_factory=dict)
    structure_bins: Mapping[int, Bin] = field(default_factory=dict)

    @property
    def parts(self) -> Tally:
        return sum(self.by_type.values(), Tally())

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(
            self.paragraphs + other.paragraphs,
            _totals([*self.by_type.items(), *other.by_type.items()]),
            _totals([*self.by_layer.items(), *other.by_layer.items()]),
            self.muc_true_parts + other.muc_true_parts,
            self.muc_end_to_end + other.muc_end_to_end,
            self.structures + other.structures,
            _totals([*self.part_bins.items(), *other.part_bins.items()]),
            _totals([*self.structure_bins.items(), *other.structure_bins.items()]),
        )

    def summary(self) -> dict[str, Any]:
        """The figures that people read, as JSON data. Rates are percentages."""
        return {
            "paragraphs": self.paragraphs,
            "parts": self.parts.summary(),
            "muc_true_parts": self.muc_true_parts.summary(),
            "muc_end_to_end": self.muc_end_to_end.summary(),
            "structures": self.structures.summary(),
            "by_type": {t: self.by_type[t].summary() for t in PART_TYPES if t in self.by_type},
            "by_layer": {str(n): self.by_layer[n].summary() for n in sorted(self.by_layer)},
            "part_calibration": _calibration(self.part_bins),
            "structure_calibration": _calibration(self.structure_bins),
            "thresholds": [self.at_threshold(threshold) for threshold in THRESHOLDS],
        }

    def at_threshold(self, threshold: float) -> dict[str, Any]:
        """What is left of the structures at this confidence or more, given to two places.

        Coverage is the share of the predicted structures that are kept.
        """
        lowest = round(threshold * 100)
        kept = sum((bin_ for at, bin_ in self.structure_bins.items() if at >= lowest), Bin())
        return {
            "threshold": threshold,
            "precision": _percent(kept.correct, kept.predicted),
            "coverage": _percent(kept.predicted, self.structures.predicted),
            "recall": _percent(kept.correct, self.structures.gold),
        }


def score(gold: Paragraph, predicted: Paragraph, regrouped: Paragraph | None = None) -> Scores:
    """Score one paragraph. A part is right if its sentence, offsets and type all are.

    `regrouped` holds the true parts in predicted structures, and gives MUC on true parts.
    """
    gold_keys = {part_key(part) for part in gold.parts}
    predicted_keys = {part_key(part) for part in predicted.parts}
    hits = [(part, int(part_key(part) in gold_keys)) for part in predicted.parts]
    tallies = [(part, Tally(correct=hit, predicted=1)) for part, hit in hits] + [
        (part, Tally(found=int(part_key(part) in predicted_keys), gold=1)) for part in gold.parts
    ]
    gold_groups, predicted_groups = groups(gold), groups(predicted)
    exact = len(set(gold_groups) & set(predicted_groups))
    return Scores(
        paragraphs=1,
        by_type=_totals((part.type, tally) for part, tally in tallies),
        by_layer=_totals((part.layer, tally) for part, tally in tallies),
        muc_true_parts=muc(gold_groups, groups(regrouped)) if regrouped else Tally(),
        muc_end_to_end=muc(gold_groups, predicted_groups),
        structures=Tally(exact, len(predicted_groups), exact, len(gold_groups)),
        part_bins=_totals(_binned(part.confidence, hit) for part, hit in hits),
        structure_bins=_totals(
            _binned(structure.confidence, int(group in gold_groups))
            for structure, group in zip(predicted.structures, predicted_groups, strict=True)
        ),
    )


def part_key(part: Part) -> PartKey:
    return part.sentence, part.start, part.end, part.type


def groups(paragraph: Paragraph) -> list[Group]:
    """The structures in a form that can be compared between two analyses of a paragraph."""
    keys = [part_key(part) for part in paragraph.parts]
    return [frozenset(keys[i] for i in structure.parts) for structure in paragraph.structures]


def muc(gold: Sequence[Group], predicted: Sequence[Group]) -> Tally:
    """The paper's modified MUC. When both sides have the same parts, it is plain MUC."""
    return Tally(*_links_kept(predicted, gold), *_links_kept(gold, predicted))


def _links_kept(key: Sequence[Group], response: Sequence[Group]) -> tuple[int, int]:
    """The sums of |G| - |D| - k(G) and of |G| - 1, where D is what the response lacks of G."""
    kept = 0
    for group in key:
        pieces = {group & other for other in response} - {frozenset()}
        kept += len(frozenset().union(*pieces)) - _smallest_cover(pieces)
    return kept, sum(len(group) - 1 for group in key)


def _smallest_cover(pieces: set[Group]) -> int:
    """The fewest pieces with the same union. Structures overlap, so this is set cover."""
    largest = [piece for piece in pieces if not any(piece < other for other in pieces)]
    holders = Counter(part for piece in largest for part in piece)
    needed = [piece for piece in largest if any(holders[part] == 1 for part in piece)]
    rest = set(holders).difference(*needed)
    if not rest:
        return len(needed)

    from scipy.optimize import LinearConstraint, milp  # Slow to import, and seldom needed.

    covers = LinearConstraint([[part in piece for piece in largest] for part in rest], lb=1)
    return len(needed) + round(milp([1] * len(largest), constraints=covers, integrality=1).fun)


def _binned(confidence: float, hit: int) -> tuple[int, Bin]:
    units = round(confidence * _UNIT)
    return units * 100 // _UNIT, Bin(1, hit, units)


def _calibration(bins: Mapping[int, Bin]) -> dict[str, Any]:
    """Confidence against precision by tenths, and their mean gap (expected calibration error)."""
    tenths = _totals((min(at // 10, 9), bin_) for at, bin_ in bins.items())
    gap = sum(abs(bin_.confidence - bin_.correct * _UNIT) for bin_ in tenths.values())
    return {
        "error": _percent(gap, _UNIT * sum(bin_.predicted for bin_ in tenths.values())),
        "bins": [
            {
                "from": tenth / 10,
                "to": (tenth + 1) / 10,
                "predicted": bin_.predicted,
                "confidence": _percent(bin_.confidence, _UNIT * bin_.predicted),
                "precision": _percent(bin_.correct, bin_.predicted),
            }
            for tenth, bin_ in sorted(tenths.items())
        ],
    }


_Key = TypeVar("_Key")
_Count = TypeVar("_Count", Tally, Bin)


def _totals(entries: Iterable[tuple[_Key, _Count]]) -> dict[_Key, _Count]:
    totals: dict[_Key, _Count] = {}
    for key, count in entries:
        totals[key] = totals[key] + count if key in totals else count
    return totals


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 2) if whole else None
