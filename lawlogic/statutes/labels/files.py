"""Reading label files of any form, and finding the text of stand-off labels."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from lawlogic.decoding import decode_text
from lawlogic.errors import InputError, LawlogicError, UsageError
from lawlogic.statutes.labels import jsonl, notation, paper_xml
from lawlogic.statutes.labels.label import Fault, Label, LabelError
from lawlogic.statutes.labels.wordings import wordings
from lawlogic.statutes.law import Law, Paragraph

_LEADING_REMARKS = re.compile(r"(?:\s*(?:#|//|```).*)*\s*")
_JSON_ARRAY = re.compile(r"\[\s*\{")


@dataclass(frozen=True, slots=True)
class Labels:
    """Labelled paragraphs, each with the id of its law."""

    paragraphs: tuple[Paragraph, ...]
    law_ids: tuple[str | None, ...]
    unmatched: tuple[Label, ...] = ()  # stand-off labels whose text is in none of the laws

    def select(self, indexes: Sequence[int]) -> "Labels":
        return Labels(
            tuple(self.paragraphs[index] for index in indexes),
            tuple(self.law_ids[index] for index in indexes),
        )


def read_labels(*paths: Path | str, laws: Iterable[Law] | None = None) -> Labels:
    """The labelled paragraphs of these files. `laws` supply the text of stand-off labels."""
    return as_paragraphs(supply_text(list(load_labels(*paths).values()), laws))


def load_labels(*paths: Path | str) -> dict[str, Label]:
    """Checked labels by their paragraph's hash. A later label replaces an earlier one."""
    labels: dict[str, Label] = {}
    for path in paths:
        for label in parse_labels(read_file(path), str(path)):
            earlier = labels.get(label.sha256)
            if earlier and not label.law_id:
                label = replace(label, law_id=earlier.law_id)  # It stays in its law's fold.
            labels[label.sha256] = label
    return labels


def read_file(path: Path | str) -> str:
    """The text of a label file."""
    try:
        return decode_text(Path(path).read_bytes())
    except FileNotFoundError:
        raise UsageError(f"{path} does not exist") from None
    except OSError as error:
        raise LawlogicError(f"cannot read the labels {path}: {error.strerror}") from None
    except InputError as error:
        raise LawlogicError(f"{path}: {error}") from None


def parse_labels(text: str, file: str) -> list[Label]:
    """The labels in a file's text, in the form that its first character shows."""
    start = _LEADING_REMARKS.sub("", text, count=1)
    parse = {"{": jsonl.parse, "<": paper_xml.parse}.get(start[:1], notation.parse)
    if _JSON_ARRAY.match(start):
        raise LabelError(file, [Fault(1, "this is a JSON array: write one object a line instead")])
    found = list(parse(text))
    labels = [replace(item, file=file) for item in found if isinstance(item, Label)]
    faults = [item for item in found if isinstance(item, Fault)]
    faults += [fault for label in labels for fault in label.faults()]
    if not faults and not any(label.marks for label in labels):
        faults.append(Fault(1, "no labelled part in JSON Lines, XML or bracket notation"))
    if faults:
        raise LabelError(file, faults)
    return labels


def supply_text(labels: Sequence[Label], laws: Iterable[Law] | None) -> list[Label]:
    """The labels, with its text for each stand-off label whose hash a paragraph has."""
    wanted = {label.sha256: label for label in labels if not label.sentences}
    if not wanted:
        return list(labels)
    if laws is None:
        file = next(iter(wanted.values())).file
        raise UsageError(f"{file} holds stand-off labels, with no text: give the laws with --laws")
    found: dict[str, Paragraph] = {}
    for law in laws:
        for paragraph in chain.from_iterable(map(wordings, law.paragraphs)):
            label = wanted.get(paragraph.sha256)
            # Other laws may have the same words, and serve only if the label's own law does not.
            if label and (label.sha256 not in found or _is_at(label, law, paragraph)):
                found[label.sha256] = paragraph
    return [
        label if label.sentences else _with_text(label, found.get(label.sha256)) for label in labels
    ]


def as_paragraphs(labels: Sequence[Label]) -> Labels:
    matched = [label for label in labels if label.sentences]
    return Labels(
        tuple(label.paragraph for label in matched),
        tuple(label.law_id for label in matched),
        tuple(label for label in labels if not label.sentences),
    )


def _is_at(label: Label, law: Law, paragraph: Paragraph) -> bool:
    return label.law_id == law.law_id and label.paragraph_index in (None, paragraph.xml_index)


def _with_text(label: Label, paragraph: Paragraph | None) -> Label:
    if paragraph is None:
        return label
    # Without the reader's ids, so that a model does not depend on the form of its labels.
    sentences = tuple(replace(s, provision_id="", citation="") for s in paragraph.sentences)
    return replace(label, sentences=sentences, citation=paragraph.citation)
