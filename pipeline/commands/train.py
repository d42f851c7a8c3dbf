"""Train a model on labelled statutes or judgments.

Statute labels are JSON Lines, the paper's XML or bracket notation, and are checked first. The
same labels always give the same model. Use it with --model.

    lawlogic train data/train*.jsonl mine.txt --laws laws/ --output my-model
"""

import argparse
from dataclasses import replace
from pathlib import Path

from lawlogic.errors import LawlogicError, UsageError
from pipeline import label_inputs
from pipeline.messages import note


def add_arguments(parser: argparse.ArgumentParser) -> None:
    label_inputs.add_label_arguments(parser)
    parser.add_argument(
        "--output", required=True, type=Path, metavar="MODEL_DIR", help="the folder for the model"
    )
    parser.add_argument(
        "--held-out",
        action="append",
        type=Path,
        default=[],
        metavar="LABELS",
        help="statute labels to keep out of training, and to score in the model's card",
    )


def run(args: argparse.Namespace) -> int:
    from lawlogic.model_folder import check_replaceable

    kind = label_inputs.kind_of([*args.labels, *args.held_out])
    if kind == label_inputs.STRUCTURES:
        check_replaceable(args.output, "statutes")
        _train_on_statutes(args)
    elif kind == label_inputs.JUDGMENTS:
        from lawlogic.judgments.train_and_evaluate import train

        label_inputs.refuse_options(args, kind, "laws", "held_out")
        check_replaceable(args.output, "judgments")
        train(args.labels, args.output, note)
    else:
        raise UsageError(f"labels of {kind} are only for `lawlogic evaluate`: no model finds them")
    print(f"The model is in {args.output}")
    return 0


def _train_on_statutes(args: argparse.Namespace) -> None:
    from lawlogic.statutes.evaluation import score_tables
    from lawlogic.statutes.evaluation import structures as evaluation
    from lawlogic.statutes.labels.doubts import doubts
    from lawlogic.statutes.labels.files import as_paragraphs, load_labels
    from lawlogic.statutes.model.folder import save_model
    from lawlogic.statutes.model.training import train

    for_training, for_scoring = load_labels(*args.labels), load_labels(*args.held_out)
    if both := for_training.keys() & for_scoring.keys():
        note(f"{len(both):,} paragraphs are also in --held-out, and are left out of training")
    labels = label_inputs.with_text(list((for_training | for_scoring).values()), args.laws)
    if doubted := sum(any(doubts(label)) for label in labels):
        note(f"{doubted:,} paragraphs may hold a slip: `lawlogic label-check` lists them")
    training = as_paragraphs([label for label in labels if label.sha256 not in for_scoring])
    held_out = as_paragraphs([label for label in labels if label.sha256 in for_scoring])
    if for_scoring and not held_out.paragraphs:
        raise LawlogicError("no paragraph of --held-out is in the laws that --laws names")
    args.output.mkdir(parents=True, exist_ok=True)  # to fail before the long wait

    model = train(training.paragraphs, note)
    card = dict(model.card)
    card["training"] = card["training"] | {
        "labels": [path.name for path in args.labels],
        "laws": len(set(training.law_ids) - {None}),
        "unmatched": len(for_training) - len(both) - len(training.paragraphs),
    }
    if held_out.paragraphs:
        note(f"Scoring {len(held_out.paragraphs):,} held-out paragraphs")
        scores = evaluation.summarise(
            evaluation.evaluate(held_out, evaluation.DefaultAnalyser(model))
        )
        card["scores"] = {"labels": [path.name for path in args.held_out], **scores}
        print(score_tables.overall(scores), end="\n\n")
    save_model(replace(model, card=card), args.output)
