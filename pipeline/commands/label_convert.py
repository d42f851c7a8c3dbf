"""Merge statute label files, and write them in another form.

lawlogic label-convert mine.txt --to stand-off --output mine.jsonl
lawlogic label-convert data/dev.jsonl --laws laws/ --to brackets --output dev.txt
"""

import argparse
from pathlib import Path

from pipeline import label_inputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    label_inputs.add_label_arguments(parser)
    parser.add_argument(
        "--to",
        required=True,
        choices=("jsonl", "stand-off", "xml", "brackets"),
        help="stand-off is JSON Lines without the text",
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")


def run(args: argparse.Namespace) -> int:
    from lawlogic.statutes.labels import Label, jsonl, load_labels, notation, paper_xml

    labels = list(load_labels(*args.labels).values())
    if args.to == "stand-off":
        text = jsonl.write_stand_off(labels)
    else:
        form = {"jsonl": jsonl, "xml": paper_xml, "brackets": notation}[args.to]
        # Going through the paragraph checks a stand-off label's offsets against its text.
        labels = [
            Label.of(x.paragraph, x.law_id) for x in label_inputs.with_text(labels, args.laws)
        ]
        text = form.write(labels)
    if args.output:
        args.output.write_text(text, encoding="utf-8")
        print(f"{len(labels):,} paragraphs are in {args.output}")
    else:
        print(text, end="")
    return 0
