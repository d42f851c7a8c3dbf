"""Write an output folder as a static site that opens from disk.

lawlogic report out --output site --law 民法 --law 会社法
"""

import argparse
import sys
from pathlib import Path

from lawlogic.errors import UsageError
from pipeline.messages import note


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the output folder of parse or summarise")
    parser.add_argument("--output", metavar="SITE_DIR", required=True, help="where to write it")
    parser.add_argument(
        "--law",
        action="append",
        default=[],
        help="only this law or judgment, by id, title, abbreviation or citation; can be repeated",
    )


def run(args: argparse.Namespace) -> int:
    from pipeline.dataset import Dataset
    from pipeline.views.site.build import build_site

    if "://" in args.output:
        raise UsageError(f"{args.output} is a URL. Write the site to a folder, then upload that.")
    if Path(args.output).is_file():
        raise UsageError(f"--output must be a folder, and {args.output} is a file")
    index = build_site(Dataset(args.folder), Path(args.output), args.law, _show_progress)
    print(f"Open {index.absolute().as_uri()}")
    return 0


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{done:,} of {total:,} pages", end="\n" if done == total else "", file=sys.stderr)
    elif done == total or done % 500 == 0:
        note(f"{done:,} of {total:,} pages")
