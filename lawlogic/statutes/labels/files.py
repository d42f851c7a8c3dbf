"""Reading label files of any form."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from lawlogic.statutes.labels import jsonl, notation
from lawlogic.statutes.labels.label import Fault, Label, LabelError
from lawlogic.statutes.law import Law, Paragraph


@dataclass(frozen=True, slots=True)
class Labels:
    """Labelled paragraphs, each with the id of its law."""

    paragraphs: tuple[Paragraph, ...]
    law_ids: tuple[str | None, ...]
    unmatched: tuple[Label, ...] = ()  # stand-off labels whose text is in none of the laws


def read_labels(*paths: Path | str, laws: Iterable[Law] | None = None) -> Labels:
    labels = load_labels(*paths).values()
    return Labels(tuple(x.paragraph for x in labels), tuple(x.law_id for x in labels))


def load_labels(*paths: Path | str) -> dict[str, Label]:
    """Checked labels by their paragraph's hash. A later label replaces an earlier one."""
    return {
        label.sha256: label
        for path in paths
        for label in parse_labels(Path(path).read_text(encoding="utf-8-sig"), str(path))
    }


def parse_labels(text: str, file: str) -> list[Label]:
    form = jsonl if text.lstrip().startswith("{") else notation
    found = list(form.parse(text))
    labels = [replace(item, file=file) for item in found if isinstance(item, Label)]
    faults = [item for item in found if isinstance(item, Fault)]
    faults += [fault for label in labels for fault in label.faults()]
    if faults:
        raise LabelError(file, faults)
    return labels
