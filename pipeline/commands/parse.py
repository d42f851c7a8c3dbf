"""Turn Japanese statutes into Parquet tables of parts, structures and rules.

Reads e-Gov's XML and JSON, HTML and plain text; files of records (JSON Lines or Parquet, with
`id` and `text`); and ZIP, tar, .gz, .bz2 and .xz. A rerun redoes only what has changed.
"""

import argparse
from datetime import datetime, timedelta, timezone
from functools import partial

from pipeline.options import add_run_arguments

_JAPAN = timezone(timedelta(hours=9))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_arguments(parser)
    parser.add_argument(
        "--in-force",
        action="store_true",
        help="of the versions that e-Gov's file names and index list, keep those in force today",
    )
    parser.add_argument(
        "--labels", metavar="FILE", help="add to the evaluation the accuracy on these labels"
    )


def run(args: argparse.Namespace) -> int:
    from lawlogic.statutes.labels import load_labels
    from pipeline import evaluation_files
    from pipeline.run import versions
    from pipeline.run.stages import ExtraFiles, Index, run_job
    from pipeline.run.summary import announce
    from transforms.statutes import PARSE

    labels = load_labels(args.labels) if args.labels else None
    today = datetime.now(_JAPAN).date() if args.in_force else None
    index = Index(versions.INDEX_NAME, partial(versions.apply_index, in_force_on=today))
    extra = ExtraFiles(evaluation_files.NAMES, partial(evaluation_files.make, labels=labels))
    return announce(run_job(PARSE, args, index, extra), args.output)
