"""Show the parts and rules of a pasted provision.

lawlogic explain '館長は、資料を貸し出したときは、台帳に記載しなければならない。'
lawlogic explain --json < article.txt
"""

import argparse
import os
import sys

from lawlogic.errors import UsageError
from pipeline.messages import FINISHED_WITH_FAILURES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "text", metavar="TEXT", nargs="*", help="the provision; without it, or with -, read stdin"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--model", metavar="DIR", help="a model made by `lawlogic train`")


def run(args: argparse.Namespace) -> int:
    from lawlogic import parse

    source = _source(args.text)
    if not source.strip():
        raise UsageError("there is no text to explain: give TEXT, or send it to stdin")
    law = parse(source, model=args.model)
    if args.json:
        from pipeline.views.law_json import law_json

        print(law_json(law))
    else:
        from pipeline.views.terminal import print_paragraphs

        print_paragraphs(law, law.paragraphs)
    return FINISHED_WITH_FAILURES if any(paragraph.failure for paragraph in law.paragraphs) else 0


def _source(words: list[str]) -> str | bytes:
    if words not in ([], ["-"]):
        text = " ".join(words)  # The shell splits an unquoted provision after its number.
        if os.path.isfile(text):
            raise UsageError(f"TEXT is the provision itself. For a file: lawlogic explain < {text}")
        return text
    if sys.stdin.isatty():
        print("Paste a provision, then press Ctrl-D on a line of its own.", file=sys.stderr)
    return sys.stdin.buffer.read()
