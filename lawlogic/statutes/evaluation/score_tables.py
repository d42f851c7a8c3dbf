"""Scores as Markdown."""

from collections.abc import Mapping
from typing import Any

from lawlogic.markdown import cell, table

_MEASURES = {
    "parts": "Parts",
    "muc_true_parts": "MUC on true parts",
    "muc_end_to_end": "MUC, end to end",
    "structures": "Whole structures",
}
_RATES = ("Precision", "Recall", "F1")


def markdown(summary: Mapping[str, Any], level: int = 2) -> str:
    """The tables of a `Scores.summary()`, under headings of this level."""
    sections = {
        f"Accuracy on {summary['paragraphs']:,} labelled paragraphs (%)": overall(summary),
        "Parts by type": _counted("Type", summary["by_type"]),
        "Parts by layer": _counted("Layer", summary["by_layer"]),
        "Structures at or above a confidence": table(
            ["Threshold", "Precision", "Coverage", "Recall"],
            (
                [f"{row['threshold']:.2f}", row["precision"], row["coverage"], row["recall"]]
                for row in summary["thresholds"]
            ),
        )
        + "\n\nCoverage is the share of the predicted structures that are kept.",
        "Calibration of structures": _calibration(summary["structure_calibration"]),
        "Calibration of parts": _calibration(summary["part_calibration"]),
    }
    return "\n".join(f"{'#' * level} {title}\n\n{body}\n" for title, body in sections.items())


def overall(summary: Mapping[str, Any]) -> str:
    """The table of the headline measures."""
    measured = [key for key in _MEASURES if summary[key]["f1"] is not None]
    return table(["Measure", *_RATES], ([_MEASURES[k], *rates(summary[k])] for k in measured))


def rates(tally: Mapping[str, Any]) -> list[float | None]:
    return [tally["precision"], tally["recall"], tally["f1"]]


def _counted(name: str, tallies: Mapping[str, Mapping[str, Any]]) -> str:
    return table(
        [name, *_RATES, "Labelled", "Predicted"],
        ([key, *rates(tally), tally["gold"], tally["predicted"]] for key, tally in tallies.items()),
    )


def _calibration(calibration: Mapping[str, Any]) -> str:
    rows = (
        [f"{b['from']:.1f} to {b['to']:.1f}", b["predicted"], b["confidence"], b["precision"]]
        for b in calibration["bins"]
    )
    bins = table(["Confidence", "Predicted", "Mean confidence", "Precision"], rows)
    return f"{bins}\n\nExpected calibration error: {cell(calibration['error'])} points."
