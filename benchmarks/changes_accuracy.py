"""Scores the table `changes` against labelled rows, and checks that it leaves out no paragraph.

    lawlogic parse successive_versions.tar.xz --output out
    python benchmarks/changes_accuracy.py out data/changes.jsonl

An alignment is right if a row pairs the same two paragraphs, or has the same one alone. Aspects
are scored on the reworded and affected rows: as a whole set, and one at a time.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from pipeline.dataset import Dataset

Row = dict[str, Any]
SIDES = ("old", "new")


def file_name(document_id: str) -> str:
    return document_id.replace("!", "/").rpartition("/")[2]


def score(rows: Sequence[Row], labels: Sequence[Row]) -> None:
    found = {
        (file_name(r["new_document_id"]), r["old_paragraph_id"], r["new_paragraph_id"]): r
        for r in rows
    }
    count: Counter[str] = Counter()
    for label in labels:
        row = found.get((label["new"], label["old_paragraph_id"], label["new_paragraph_id"]))
        expected, given = set(label["aspects"]), set(row["aspects"] if row else ())
        is_right = bool(row and row["change"] == label["change"] and given == expected)
        count.update(aligned=bool(row), labelled=len(expected), given=len(given))
        count.update({label["change"]: 1, f"{label['change']} right": is_right})
        count.update(both=len(given & expected))
        if not is_right:
            print(*label.values(), "→", row and (row["change"], row["aspects"]))
    print(f"alignments: {count['aligned']} of {len(labels)}")
    for change in ("added", "removed", "moved", "reworded", "affected"):
        print(f"{change}: {count[f'{change} right']} of {count[change]} wholly right")
    print(
        f"aspects: {count['both']} right, of {count['given']} given, {count['labelled']} labelled"
    )


def left_out(output: Dataset, rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """A paragraph that is in no row must have the same id and text in the other version."""
    listed = {(r["document_id"], side, r[f"{side}_paragraph_id"]) for r in rows for side in SIDES}
    catalogue = output.collection.catalogue
    for new in catalogue.entries:
        versions = catalogue.versions(new)
        if at := versions.index(new):
            both = texts(output, versions[at - 1]), texts(output, new)
            for side, own, other in zip(SIDES, both, both[::-1], strict=True):
                for name, text in own.items():
                    if text not in ("削除", other.get(name)) and (new, side, name) not in listed:
                        yield new, name


def texts(output: Dataset, document_id: str) -> dict[str, str]:
    found: dict[str, str] = defaultdict(str)
    item = itemgetter("paragraph_id", "provision_id", "depth", "number")
    for (name, *_, number), rows in groupby(output.rows("sentences", document_id), item):
        found[name] += "".join("".join([number, *(row["text"] for row in rows)]).split())
    return found


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("output", help="the output folder of `lawlogic parse`")
    parser.add_argument("labels", type=Path)
    args = parser.parse_args()
    output = Dataset(args.output)
    rows = list(output.scan("changes"))
    score(rows, list(map(json.loads, args.labels.read_text(encoding="utf-8").splitlines())))
    missing = list(left_out(output, rows))
    print(f"{len(rows):,} rows; {len(missing)} paragraphs differ and are in none", *missing)


if __name__ == "__main__":
    main()
