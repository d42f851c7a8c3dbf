"""Show the parts and rules of a law in an output folder.

lawlogic show out 個人情報保護法 第27条第1項
"""

import argparse

from lawlogic.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the output folder of `lawlogic parse`")
    parser.add_argument("law", metavar="LAW", help="an id, a title, a number or an abbreviation")
    parser.add_argument(
        "citation",
        metavar="CITATION",
        nargs="*",
        help="such as 第27条第1項 or 第二十七条第一項 (default: the whole law)",
    )
    parser.add_argument(
        "--applied",
        action="store_true",
        help="also print what each paragraph borrows by 準用, as it then reads",
    )
    parser.add_argument(
        "--fold",
        action="store_true",
        help="print the main sentences, with their parentheses as numbered notes",
    )


def run(args: argparse.Namespace) -> int:
    from pipeline.dataset import Dataset
    from pipeline.views.across import Across
    from pipeline.views.citations import cited_paragraphs
    from pipeline.views.names import chosen_version, split_name
    from pipeline.views.notes import Notes
    from pipeline.views.terminal import print_paragraphs

    output = Dataset(args.folder)
    if output.holds_judgments:
        raise UsageError(f"{args.folder} holds judgments. To read them, use `lawlogic report`.")
    documents = list(output.scan("documents"))
    name, citation = split_name(documents, args.law)
    citation = " ".join([citation, *args.citation]).strip()
    document_id = chosen_version(documents, name, output.as_of)["document_id"]
    law = output.law(document_id)
    paragraphs = cited_paragraphs(law, citation) if citation else law.paragraphs
    if output.is_linked or args.applied:
        notes = Notes(Across(output), document_id, law, paragraphs, args.applied)
        print_paragraphs(law, paragraphs, notes, args.fold)
    else:
        print_paragraphs(law, paragraphs, fold=args.fold)
    return 0
