"""Summarise UK judgments, with the rhetorical role of each sentence.

Reads Find Case Law's XML, BAILII's HTML, plain text, and files of records (JSON Lines or Parquet,
with `sentences`, `judgment` or `text`), also in archives. For a single judgment it prints the
summary too. Bulk analysis of judgments from Find Case Law needs the National Archives' permission.
"""

import argparse
import sys
from dataclasses import asdict

from lawlogic.judgments.judgment import ROLES
from lawlogic.judgments.selection import DEFAULT_SENTENCES, ORDERS, Shape, check_roles
from pipeline.options import add_run_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_arguments(parser)
    summary = parser.add_argument_group("the summary")
    length = summary.add_mutually_exclusive_group()
    length.add_argument(
        "--sentences", type=int, metavar="N", help=f"its length (default: {DEFAULT_SENTENCES})"
    )
    length.add_argument("--words", type=int, metavar="N", help="or its greatest length in words")
    summary.add_argument(
        "--roles", type=_roles, default=ROLES, metavar="R,R", help=f"keep only: {', '.join(ROLES)}"
    )
    summary.add_argument(
        "--drop-roles", type=_roles, default=(), metavar="R,R", help="leave these roles out"
    )
    summary.add_argument(
        "--order", choices=ORDERS, default="text", help="as in the text (default), or by role"
    )


def run(args: argparse.Namespace) -> int:
    check_roles(args.roles + args.drop_roles)
    roles = tuple(role for role in ROLES if role in args.roles and role not in args.drop_roles)
    shape = Shape(args.sentences, args.words, roles, args.order)

    from lawlogic.judgments.display import as_text
    from lawlogic.judgments.model import load_model
    from pipeline.dataset import Dataset
    from pipeline.run.stages import run_job
    from pipeline.run.summary import announce
    from schemas.judgments import TABLES, load_judgment
    from transforms.job import Job, Stage

    stage = Stage("transforms.judgment_steps", TABLES)
    summary = run_job(Job("summarise", (stage,), load_model, asdict(shape)), args)
    if summary["rows"]["judgments"] != 1:
        return announce(summary, args.output)
    output = Dataset(args.output, args.beam_flags)
    (row,) = output.scan("judgments")
    sentences = output.rows("judgment_sentences", row["document_id"])
    print(as_text(load_judgment(row, sentences, shape.order)), flush=True)
    return announce(summary, args.output, file=sys.stderr)


def _roles(text: str) -> tuple[str, ...]:
    return tuple(text.lower().replace(",", " ").split())
