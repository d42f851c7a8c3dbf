"""What a run says of itself: the counts in summary.json, and the closing lines."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

from pipeline.messages import FINISHED_WITH_FAILURES, plural, printable
from transforms.io.inputs import Input
from transforms.io.tables import Manifest

_FAILURES_SHOWN = 5

Inventory = dict[str, dict[str, Any]]


def added_up(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for count in counts:
        total.update(count)
    return dict(total)


def failures_of(manifests: Sequence[Manifest]) -> dict[str, Any]:
    first = [failure for manifest in manifests for failure in manifest.first_failures]
    return {
        "by_reason": dict(sorted(added_up(manifest.reasons for manifest in manifests).items())),
        "examples": sorted(first, key=lambda row: row["document_id"])[:_FAILURES_SHOWN],
    }


def inventory_of(inputs: Sequence[Input], manifests: Sequence[Manifest]) -> Inventory:
    failed = {document_id for manifest in manifests for document_id in manifest.failed}
    return {
        item.document_id: {
            "content": [item.fingerprint, dict(item.facts)],
            "failed": item.document_id in failed,
            "source": item.source,
        }
        for item in inputs
    }


def as_inventory(stored: Mapping[str, Any] | None) -> Inventory | None:
    """None if it is damaged."""
    try:
        return {
            name: {**entry, "content": [*entry["content"]], "failed": entry["failed"]}
            for name, entry in (stored or {}).items()
        } or None
    except (KeyError, TypeError):
        return None


def changes_between(old: Inventory, new: Inventory) -> dict[str, list[str]]:
    return {
        "added": [name for name in new if name not in old],
        "changed": [n for n in new if n in old and old[n]["content"] != new[n]["content"]],
        "removed": [name for name in old if name not in new],
        "newly_failed": [n for n in new if new[n]["failed"] and not old.get(n, {}).get("failed")],
    }


def announce(summary: Mapping[str, Any], output: str, file: TextIO | None = None) -> int:
    """Print the closing lines, and give the exit status."""
    print("\n".join(map(printable, _closing_lines(summary, output))), file=file or sys.stdout)
    return FINISHED_WITH_FAILURES if summary["failures"]["by_reason"] else 0


def _closing_lines(summary: Mapping[str, Any], output: str) -> Iterable[str]:
    inputs, rows = summary["inputs"], summary["rows"]
    read, seconds = inputs["found"] - inputs["failed"], summary["seconds"]["total"]
    yield f"Read {read:,} of {plural(inputs['found'], 'input')} in {seconds:.1f} s."
    width = max(map(len, rows))
    yield from (f"  {table:<{width}} {count:>11,}" for table, count in rows.items())
    if passed_over := inputs["passed_over"]:
        kinds = ", ".join(f"{count:,} {kind}" for kind, count in passed_over.items())
        yield f"Passed over: {kinds}."
    if not summary["first_run"]:
        changes = [f"{len(v):,} {k.replace('_', ' ')}" for k, v in summary["changes"].items() if v]
        yield f"Since the last run: {', '.join(changes) or 'no input changed'}."
    for failure in summary["failures"]["examples"]:
        yield f"Failed: {_place(failure)}: {failure['message']}"
    failures = {table: n for table, n in rows.items() if n and table.endswith("failures")}
    if (more := sum(failures.values()) - len(summary["failures"]["examples"])) > 0:
        yield f"The table `{'` with `'.join(failures)}` has {more:,} more."
    yield f"The tables are in {output}"


def _place(failure: Mapping[str, Any]) -> str:
    """The file, with the record's id and the paragraph's where there are any."""
    source = failure["source"]
    _, is_record, record = failure["document_id"].partition(f"{source.rpartition('/')[2]}#")
    return " ".join(filter(None, [source + (is_record and f"#{record}"), failure["paragraph_id"]]))
