"""Stand-off samples of what is derived from structures: rules, definitions, references, links."""

import json
from pathlib import Path
from typing import Any

from lawlogic.errors import LawlogicError
from lawlogic.statutes.labels.files import read_file
from lawlogic.statutes.labels.label import Fault, LabelError, version_faults

SAMPLE_KINDS = ("rules", "definitions", "references", "links")


def sample_kind(path: Path) -> str | None:
    """The kind of sample that a file's first line declares, if it does."""
    try:
        header = json.loads(read_file(path).lstrip().partition("\n")[0])
    except (ValueError, LawlogicError):
        return None
    kind = header.get("kind") if isinstance(header, dict) else None
    return kind if kind in SAMPLE_KINDS else None


def read_sample(path: Path) -> list[dict[str, Any]]:
    """The records after a sample's header."""
    lines = [(n, line) for n, line in enumerate(read_file(path).split("\n"), 1) if line.strip()]
    (first, header), *rest = lines
    faults = list(version_faults(json.loads(header).get("format_version", 1), first))
    records = []
    for number, line in rest:
        try:
            record = json.loads(line)
        except ValueError:
            record = None
        if isinstance(record, dict) and isinstance(record.get("law_id"), str):
            records.append(record)
        else:
            faults.append(Fault(number, 'expected a JSON object with a "law_id"'))
    if faults:
        raise LabelError(str(path), faults)
    return records
