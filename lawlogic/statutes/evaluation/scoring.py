"""Comparing an analysis with labels (Bach et al. 2011, sections 4.2 and 4.4.2).

Everything is kept as whole-number counts, so the scores of paragraphs, shards and folds add up,
in any order, to the scores of the whole.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from lawlogic.statutes.law import PART_TYPES, Paragraph, Part
from lawlogic.tally import Tally, percent, totals

THRESHOLDS = (0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)
_UNIT = 10_000  # Confidences have four places.

PartKey = tuple[int, int, int, str]
Group = frozenset[PartKey]


@dataclass(frozen=True, slots=True)
class Scores:
    """Raw counts. `Scores()` is zero. Bins are keyed by whole percent of confidence."""

    paragraphs: int = 0
    by_type: Mapping[str, Tally] = field(default_factory=dict)
    by_layer: Mapping[int, Tally] = field(default_factory=dict)
    muc_true_parts: Tally = Tally()
    muc_end_to_end: Tally = Tally()
    structures: Tally = Tally()
    part_bins: Mapping[int, Tally] = field(default_factory=dict)
    structure_bins: Mapping[int, Tally] = field(default_factory=dict)

    @property
    def parts(self) -> Tally:
        return sum(self.by_type.values(), Tally())

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(
            self.paragraphs + other.paragraphs,
            totals([*self.by_type.items(), *other.by_type.items()]),
            totals([*self.by_layer.items(), *other.by_layer.items()]),
            self.muc_true_parts + other.muc_true_parts,
            self.muc_end_to_end + other.muc_end_to_end,
            self.structures + other.structures,
            totals([*self.part_bins.items(), *other.part_bins.items()]),
            totals([*self.structure_bins.items(), *other.structure_bins.items()]),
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
        kept = sum((bin_ for at, bin_ in self.structure_bins.items() if at >= lowest), Tally())
        return {
            "threshold": threshold,
            "precision": kept.precision,
            "coverage": percent(kept.predicted, self.structures.predicted),
            "recall": percent(kept.correct, self.structures.gold),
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
    return Scores(
        paragraphs=1,
        by_type=totals((part.type, tally) for part, tally in tallies),
        by_layer=totals((part.layer, tally) for part, tally in tallies),
        muc_true_parts=muc(gold_groups, groups(regrouped)) if regrouped else Tally(),
        muc_end_to_end=muc(gold_groups, predicted_groups),
        structures=Tally.of(gold_groups, predicted_groups),
        part_bins=totals(_binned(part.confidence, hit) for part, hit in hits),
        structure_bins=totals(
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


def _binned(confidence: float, hit: int) -> tuple[int, Tally]:
    units = round(confidence * _UNIT)
    return units * 100 // _UNIT, Tally(hit, 1, confidence=units)


def _calibration(bins: Mapping[int, Tally]) -> dict[str, Any]:
    """Confidence against precision by tenths, and their mean gap (expected calibration error)."""
    tenths = totals((min(at // 10, 9), bin_) for at, bin_ in bins.items())
    gap = sum(abs(bin_.confidence - bin_.correct * _UNIT) for bin_ in tenths.values())
    return {
        "error": percent(gap, _UNIT * sum(bin_.predicted for bin_ in tenths.values())),
        "bins": [
            {
                "from": tenth / 10,
                "to": (tenth + 1) / 10,
                "predicted": bin_.predicted,
                "confidence": percent(bin_.confidence, _UNIT * bin_.predicted),
                "precision": bin_.precision,
            }
            for tenth, bin_ in sorted(tenths.items())
        ],
    }
