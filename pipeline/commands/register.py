"""List a party's duties under some laws and their orders, with deadlines and penalties.

lawlogic register out 廃棄物処理法 --actor 事業者 --output register.xlsx
"""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the output folder of `lawlogic parse`")
    parser.add_argument(
        "laws", metavar="LAW", nargs="+", help="an id, a title, a number or an abbreviation"
    )
    parser.add_argument(
        "--actor",
        action="append",
        default=[],
        metavar="NAME",
        help="a party in the law's word, such as 事業者; may be repeated (default: all)",
    )
    parser.add_argument("--output", metavar="FILE", help="write a .xlsx, .csv or .jsonl file")


def run(args: argparse.Namespace) -> int:
    from pipeline.dataset import Dataset
    from pipeline.messages import note
    from pipeline.views.across import Across
    from pipeline.views.export import output_kind
    from pipeline.views.names import chosen_version
    from pipeline.views.register import files, printing
    from pipeline.views.register.gathering import gather

    kind = args.output and output_kind(args.output, files.KINDS)
    output = Dataset(args.folder)
    output.require("duties")
    documents = list(output.scan("documents"))
    laws = [chosen_version(documents, name, output.as_of)["document_id"] for name in args.laws]
    register = gather(output, Across(output), laws, args.actor)
    if kind:
        files.write(register, args.output, kind, output.as_of.isoformat())
        note(f"{printing.summary(register)} Written to {args.output}")
    else:
        printing.print_register(register)
    return 0
