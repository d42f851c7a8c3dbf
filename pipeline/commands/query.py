"""Run SQL (DuckDB) on an output folder, with every table ready as a view.

lawlogic query out "SELECT title FROM documents" --output titles.csv
"""

import argparse
import sys

from lawlogic.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the output folder of parse or summarise")
    parser.add_argument("sql", metavar="SQL", help="one or more statements, or - for stdin")
    parser.add_argument("--output", metavar="FILE", help="write a .csv, .jsonl or .parquet file")


def run(args: argparse.Namespace) -> int:
    from lawlogic.decoding import decode_text
    from pipeline.dataset import Dataset
    from pipeline.views.export import output_kind
    from pipeline.views.sql import answer, print_answer, write_answer

    kind = args.output and output_kind(args.output, (".csv", ".jsonl", ".parquet"))
    output = Dataset(args.folder)
    sql = decode_text(sys.stdin.buffer.read()) if args.sql == "-" else args.sql
    if not sql.strip():
        raise UsageError('the SQL is empty. "SHOW TABLES" lists the tables.')
    with answer(output, sql) as batches:
        if batches is not None:
            write_answer(batches, args.output, kind) if kind else print_answer(batches)
        elif kind:
            raise UsageError("the last statement gives no rows to write. End with a SELECT.")
    return 0
