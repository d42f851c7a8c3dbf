"""Score a model against labels.

For statute labels: parts by type and layer, MUC, whole structures, calibration and thresholds.
Judgment labels, and samples of rules, definitions, links and references within and across laws,
have their own measures.

    lawlogic evaluate data/dev.jsonl --laws laws/
    lawlogic evaluate mine.txt --errors
"""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lawlogic.errors import LawlogicError, UsageError
from lawlogic.tally import Report
from pipeline import label_inputs
from pipeline.messages import note
from pipeline.options import positive
from schemas.layout import STATE

if TYPE_CHECKING:
    from lawlogic.statutes.evaluation.structures import Analyser

FORMAT_VERSION = 1
_PAPER_OPTIONS = ("paper_tagger", "paper_grouping")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    label_inputs.add_label_arguments(parser)
    model = parser.add_mutually_exclusive_group()
    model.add_argument("--model", type=Path, metavar="DIR", help="default: the shipped model")
    model.add_argument(
        "--folds",
        type=positive,
        metavar="N",
        help="cross-validate: train N models, keeping each law in one fold",
    )
    parser.add_argument(
        "--errors", action="store_true", help="list labels and wrong predictions side by side"
    )
    parser.add_argument(
        "--output",
        type=Path,
        metavar="DIR",
        help="also write evaluation.json, evaluation.md and, for statute labels, errors.md",
    )
    paper = parser.add_argument_group("the method of Bach et al. (2011), with --folds")
    taggers = ("baseline", "W", "W+P", "W+B", "W+P+B")
    paper.add_argument("--paper-tagger", choices=taggers, help="the paper's best is W+B")
    paper.add_argument("--paper-grouping", choices=("heuristic", "ilp"), help="and ilp")


def run(args: argparse.Namespace) -> int:
    kind = label_inputs.kind_of(args.labels)
    if args.output:
        if (args.output / STATE).is_dir():
            raise UsageError(
                f"{args.output} holds a run's tables, whose own evaluation this would replace. "
                "Choose another --output."
            )
        args.output.mkdir(parents=True, exist_ok=True)
    if kind == label_inputs.STRUCTURES:
        scores, markdown = _score_structures(args)
    elif kind == label_inputs.JUDGMENTS and args.laws:
        from lawlogic.judgments import stand_off

        label_inputs.refuse_options(args, kind, "model", "folds", "errors", *_PAPER_OPTIONS)
        files = (content.data for content in label_inputs.read_contents(args.laws))
        scores, markdown = stand_off.evaluate(args.labels, files)
    elif kind == label_inputs.JUDGMENTS:
        from lawlogic.judgments.train_and_evaluate import evaluate

        label_inputs.refuse_options(args, kind, "errors", *_PAPER_OPTIONS)
        scores, markdown = evaluate(args.labels, args.model, args.folds, note)
    else:
        label_inputs.refuse_options(args, kind, "folds", "errors", *_PAPER_OPTIONS)
        scores, markdown = _score_sample(kind, args)
    markdown = markdown.strip() + "\n"
    if args.output:
        names = [path.name for path in args.labels]
        report = {"format_version": FORMAT_VERSION, "kind": kind, "labels": names, "scores": scores}
        text = json.dumps(report, ensure_ascii=False, indent=2) + "\n"
        (args.output / "evaluation.json").write_text(text, encoding="utf-8")
        (args.output / "evaluation.md").write_text(markdown, encoding="utf-8")
    print(markdown, end="")
    return 0


def _score_structures(args: argparse.Namespace) -> Report:
    from lawlogic.statutes.evaluation import differences
    from lawlogic.statutes.evaluation import structures as evaluation
    from lawlogic.statutes.labels.files import as_paragraphs, load_labels
    from lawlogic.statutes.model.folder import load_model

    if (args.paper_tagger or args.paper_grouping) and not args.folds:
        raise UsageError("the paper's method has no saved model: cross-validate it with --folds")
    model = None if args.folds else load_model(args.model)
    loaded = load_labels(*args.labels)
    labels = as_paragraphs(label_inputs.with_text(list(loaded.values()), args.laws))
    if model:
        results = evaluation.evaluate(labels, evaluation.DefaultAnalyser(model))
        method = f"Model {model.fingerprint}"
    else:
        name, fit = _paper_method(args) or ("the default method", evaluation.train_default)
        results = evaluation.cross_validate(labels, args.folds, fit, note)
        unit = (
            "law" if evaluation.grouped_by_law(labels, args.folds) else "paragraph (too few laws)"
        )
        method = f"{args.folds}-fold cross-validation of {name}, split by {unit}"

    if args.errors or args.output:
        errors = [
            (f"{loaded[result.gold.sha256].place} {result.gold.citation}".strip(), lines)
            for result in results
            if (lines := differences.differing_lines(result.gold, result.predicted))
        ]
        if args.output:
            (args.output / "errors.md").write_text(differences.markdown(errors), encoding="utf-8")
        if args.errors:
            differences.print_side_by_side(errors)
    unmatched = len(loaded) - len(results)
    scores = {"method": method, "unmatched": unmatched, **evaluation.summarise(results)}
    remark = f" {unmatched:,} paragraphs no longer match, and were left out." if unmatched else ""
    return scores, f"{method}.{remark}\n\n{evaluation.markdown(scores)}"


def _paper_method(args: argparse.Namespace) -> tuple[str, Callable[..., "Analyser"]] | None:
    if not (args.paper_tagger or args.paper_grouping):
        return None
    from lawlogic.statutes.paper.method import PaperModel

    tagger, grouping = args.paper_tagger or "W+B", args.paper_grouping or "ilp"
    name = f"the paper's method ({tagger}, {grouping}; every confidence is 1)"
    return name, partial(PaperModel, tagger=tagger, grouping=grouping)


def _score_sample(kind: str, args: argparse.Namespace) -> Report:
    from lawlogic.statutes.evaluation import across, registers, samples
    from lawlogic.statutes.labels.samples import read_sample
    from lawlogic.statutes.model.folder import load_model

    records = [record for path in args.labels for record in read_sample(path)]
    if not args.laws:
        raise UsageError(f"labels of {kind} are stand-off: give the laws with --laws")
    model = load_model(args.model)
    law_ids = (across if kind in across.KINDS else registers).law_ids(records)
    laws = {
        law.law_id: law
        for law in label_inputs.read_laws(args.laws, law_ids)
        if law.law_id and law.law_id in law_ids
    }
    if not laws:
        raise LawlogicError("no labelled law is among those that --laws names")
    if kind in across.KINDS:
        return across.evaluate(kind, records, laws)
    return (registers if kind in registers.KINDS else samples).evaluate(kind, records, laws, model)
