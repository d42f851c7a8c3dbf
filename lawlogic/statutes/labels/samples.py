"""Stand-off samples of what is derived from structures: rules, definitions, references, links."""

import json
from pathlib import Path
from typing import Any

from lawlogic.errors import LawlogicError
from lawlogic.statutes.labels.files import read_file
from lawlogic.statutes.labels.jsonl import KIND as STRUCTURES
from lawlogic.statutes.labels.label import Fault, LabelError, version_faults

SAMPLE_KINDS = (
    "rules",
    "definitions",
    "references",
    "links",
    "hyperlinks",
    "cross_references",
    "registers",
    "notifications",
)


def statute_label_kind(path: Path) -> str | None:
    """What a file labels, going by its first line: structures, a kind of sample, or neither."""
    try:
        first = read_file(path).lstrip().partition("\n")[0]
        record = json.loads(first) if first.startswith("{") else {"kind": STRUCTURES}
    except (ValueError, RecursionError, LawlogicError):
        return None
    kind = record.get("kind", STRUCTURES if "parts" in record else None)
    return kind if kind in (STRUCTURES, *SAMPLE_KINDS) else None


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
