"""Regenerate Tables 1 to 4 of Bach et al. (2011) on statute labels.

The paper's models and lawlogic's default are cross-validated on the same folds, and shown beside
the published figures, which come from another corpus.

    lawlogic paper-tables data/train.jsonl --laws laws/
"""

import argparse

from pipeline import label_inputs
from pipeline.messages import note
from pipeline.options import positive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    label_inputs.add_label_arguments(parser)
    parser.add_argument(
        "--sample",
        type=positive,
        default=119,
        metavar="N",
        help="use the N paragraphs with the lowest hashes (default 119, as many as the paper had)",
    )
    parser.add_argument("--folds", type=positive, default=10, metavar="N", help="default 10")


def run(args: argparse.Namespace) -> int:
    from lawlogic.statutes.labels.files import as_paragraphs, load_labels
    from lawlogic.statutes.paper import tables

    loaded = load_labels(*args.labels)
    sample = [loaded[sha256] for sha256 in sorted(loaded)[: args.sample]]
    labels = as_paragraphs(label_inputs.with_text(sample, args.laws))
    results = tables.run_experiments(labels, args.folds, note)
    print(
        f"{args.folds}-fold cross-validation on {len(labels.paragraphs):,} of {len(loaded):,} "
        "labelled paragraphs. The paper's figures are from its own corpus, JNPL, and cannot be "
        "compared directly.\n"
    )
    print(tables.markdown(results), end="")
    return 0
