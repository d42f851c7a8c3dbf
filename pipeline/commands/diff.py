"""Say what an amendment changed: which duties, how, and from when.

lawlogic diff old.xml new.xml
lawlogic diff out 電気通信事業法 --from 2022-06-17 --to 2023-06-16 --output 新旧対照表.xlsx

On an output folder it shows, by default, all that is still to take effect or, if nothing is, the
last amendment.
"""

import argparse
import os

from lawlogic.errors import UsageError
from pipeline.messages import FINISHED_WITH_FAILURES, printable
from pipeline.options import day


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="OLD|DIR", help="a law's file, or the output of `parse`")
    parser.add_argument(
        "second", metavar="NEW|LAW", help="a later file, or a law's id, title or number"
    )
    for flag, name, side in (("--from", "since", "old"), ("--to", "until", "new")):
        text = f"with DIR: the {side} version is the one in force on this day, as YYYY-MM-DD"
        parser.add_argument(flag, dest=name, type=day, metavar="DATE", help=text)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the result as JSON")
    form.add_argument("--output", metavar="FILE", help="write a 新旧対照表, as .html or .xlsx")


def run(args: argparse.Namespace) -> int:
    from pipeline.views.changes.sources import from_files, from_folder
    from pipeline.views.export import output_kind, replacing

    kind = args.output and output_kind(args.output, (".html", ".xlsx"))
    if args.since and args.until and args.since > args.until:
        raise UsageError(f"--from {args.since} is after --to {args.until}")
    if os.path.isdir(args.first) or "://" in args.first:
        report = from_folder(args.first, args.second, args.since, args.until)
    elif os.path.exists(args.first) and (args.since or args.until):
        raise UsageError("--from and --to choose among the versions in a folder, not two files")
    elif kind and os.path.realpath(args.output) in map(os.path.realpath, (args.first, args.second)):
        raise UsageError(f"--output would overwrite {args.output}, which is one of the versions")
    else:
        report = from_files(args.first, args.second)
    if kind:
        from pipeline.views.changes.files import page, workbook

        with replacing(args.output) as temporary:
            temporary.write_bytes(page(report) if kind == ".html" else workbook(report))
        print(printable(f"Wrote {args.output}"))
    elif args.json:
        from pipeline.views.changes.files import data
        from pipeline.views.law_json import printable_json

        print(printable_json(data(report)))
    else:
        from pipeline.views.changes.terminal import print_report

        print_report(report)
    return FINISHED_WITH_FAILURES if report.failed else 0
