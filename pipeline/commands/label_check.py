"""Check statute label files, and point out likely slips.

A fault, such as crossing parts, fails the check, as it would stop `train` and `evaluate`. A
warning, such as text in no part, does not.
"""

import argparse
from collections import Counter

from pipeline import label_inputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    label_inputs.add_label_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from lawlogic.statutes.labels import load_labels
    from lawlogic.statutes.labels.doubts import doubts
    from lawlogic.statutes.law import PART_TYPES

    labels = list(load_labels(*args.labels).values())
    if args.laws:
        labels = label_inputs.with_text(labels, args.laws)
    for label in labels:
        for doubt in doubts(label):
            print(f"{label.file}:{doubt.line}: warning: {doubt.message}")
    parts = [p for x in labels for p in (x.paragraph.parts if x.sentences else x.marks)]
    types = Counter(part.type for part in parts)
    structures = sum(len(label.structures) for label in labels)
    print(
        f"No faults in {len(labels):,} paragraphs, {structures:,} structures, {len(parts):,} parts"
    )
    print(", ".join(f"{type_} {types[type_]:,}" for type_ in PART_TYPES))
    return 0
