"""Export the paragraphs that the model is least sure of, to correct and train on.

They are written in bracket notation with the model's analysis, least sure first.

    lawlogic label-export laws/ --count 50 --skip data/train.jsonl --output mine.txt
"""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lawlogic.errors import LawlogicError, UsageError
from pipeline.label_inputs import read_laws
from pipeline.messages import note
from pipeline.options import positive

if TYPE_CHECKING:
    from lawlogic.statutes.law import Law


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="laws: a file, folder, glob or archive")
    add("--output", required=True, type=Path, metavar="FILE", help="a new file")
    add("--count", type=positive, default=50, metavar="N", help="how many paragraphs (default 50)")
    add("--model", type=Path, metavar="DIR", help="default: the shipped model")
    add(
        "--skip",
        nargs="+",
        action="extend",
        type=Path,
        default=[],
        metavar="LABELS",
        help="leave out the paragraphs that these files already label",
    )
    add(
        "--characters",
        nargs=2,
        type=positive,
        default=(1, 1000),
        metavar=("MIN", "MAX"),
        help="how long a paragraph may be (default 1 1000)",
    )


def run(args: argparse.Namespace) -> int:
    from lawlogic.statutes.analyse import analyse_paragraphs
    from lawlogic.statutes.labels import load_labels, notation
    from lawlogic.statutes.labels.selection import least_sure
    from lawlogic.statutes.model.folder import load_model

    if args.output.exists():
        raise UsageError(f"{args.output} exists, and may hold corrections: choose another name")
    shortest, longest = args.characters
    model, skip = load_model(args.model), load_labels(*args.skip)
    args.output.parent.mkdir(parents=True, exist_ok=True)
    laws = _counted(read_laws(args.inputs))
    lengths = range(shortest, longest + 1)
    chosen = least_sure(laws, partial(analyse_paragraphs, model=model), args.count, lengths, skip)
    if not chosen:
        raise LawlogicError(f"no unlabelled paragraph has {shortest} to {longest} characters")
    blocks = [notation.write_paragraph(label, f"confidence {sure:.2f}") for sure, label in chosen]
    args.output.write_text("\n\n".join([notation.HEADER, *blocks]) + "\n", encoding="utf-8")
    print(f"{len(chosen):,} paragraphs to correct are in {args.output}")
    return 0


def _counted(laws: Iterator["Law"]) -> Iterator["Law"]:
    for count, law in enumerate(laws, 1):
        yield law
        if count % 100 == 0:
            note(f"Analysed {count:,} laws")
