"""Turn Japanese statutes into Parquet tables of parts, structures and rules.

Reads e-Gov's XML and JSON, HTML and plain text; files of records (JSON Lines, CSV or Parquet,
with `id` and `text`); and ZIP, tar, .gz, .bz2 and .xz. A rerun redoes only what has changed.
"""

import argparse
from dataclasses import replace
from functools import partial

from pipeline.options import add_run_arguments, day


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_arguments(parser)
    parser.add_argument(
        "--in-force",
        action="store_true",
        help="of the versions that e-Gov's file names and index list, keep those in force",
    )
    parser.add_argument(
        "--as-of",
        type=day,
        metavar="DATE",
        help="the day that decides what is in force, as YYYY-MM-DD (default: today in Japan)",
    )
    parser.add_argument(
        "--labels", metavar="FILE", help="add to the evaluation the accuracy on these labels"
    )


def run(args: argparse.Namespace) -> int:
    from lawlogic.statutes.collection.versions import today_in_japan
    from lawlogic.statutes.labels import load_labels
    from pipeline import evaluation_files
    from pipeline.run import versions
    from pipeline.run.stages import ExtraFiles, Index, run_job
    from pipeline.run.summary import announce
    from transforms.statutes import PARSE

    labels = load_labels(args.labels) if args.labels else None
    job = replace(PARSE, as_of=(today := args.as_of or today_in_japan()))
    apply_index = partial(versions.apply_index, day=today, only_in_force=args.in_force)
    index = Index(versions.INDEX_NAME, apply_index)
    extra = ExtraFiles(evaluation_files.NAMES, partial(evaluation_files.make, labels=labels))
    return announce(run_job(job, args, index, extra), args.output)
