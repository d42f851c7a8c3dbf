"""How nearly the text reader gives back what the XML reader gives.

Writes each law out as text, reads it back, and compares the (citation, sentence) pairs of its
paragraphs and preamble. Tables and appendices are not written, apart from the appendices' titles.

    python benchmarks/text_round_trip.py FOLDER_OF_XML [--splits splits.tsv] [--layout wrapped]
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from lxml import etree

from lawlogic.statutes.law import Law
from lawlogic.statutes.readers import read_law, read_text

HEADINGS = ("Part", "Chapter", "Section", "Subsection", "Division")
WRAP_WIDTH = 40

# A line's number, and its columns of sentences
Entry = tuple[str, list[list[str]]]


def entries(element: etree._Element, number: str = "") -> Iterator[Entry]:
    """The lines that an element is printed as. Only what the XML prints is written: no Num."""
    tag = element.tag
    if tag == "LawBody":
        yield "", [[wording(element.find("LawTitle"))]]
        yield "", [[f"（{element.getparent().findtext('LawNum')}）"]]
    elif tag == "SupplProvision":
        amending = element.get("AmendLawNum")
        extract = "　抄" * (element.get("Extract") == "true")
        yield "", [["附　則" + (f"　（{amending}）" if amending else "") + extract]]
    elif "Appdx" in tag and not tag.startswith("TOC"):
        titles = (child for child in element if child.tag.endswith(("Title", "Num")))
        yield "", [["".join(map(wording, titles))]]
        return
    elif tag.startswith("TOC") and tag != "TOC":
        titles = (child for child in element if not child.tag.startswith("TOC"))
        yield "", [[(element.text or "").strip() + "".join(map(wording, titles))]]
    elif tag.endswith("Struct") or tag == "Table":
        return
    for child in element:
        if child.tag.endswith("Caption") or child.tag == "EnactStatement":
            yield from [] if tag.startswith("TOC") else [("", [[wording(child)]])]
        elif tag in HEADINGS and child.tag == f"{tag}Title":
            yield "", [[wording(child)]]
        elif child.tag in (f"{tag}Title", "ParagraphNum"):
            number = number or wording(child)
        elif child.tag == f"{tag}Sentence":
            columns = child.findall("Column") or [child]
            yield number, [[wording(s) for s in column.findall("Sentence")] for column in columns]
            number = ""
        else:
            yield from entries(child, number if child.tag == "Paragraph" else "")
            number = "" if child.tag == "Paragraph" else number


def wording(element: etree._Element) -> str:
    texts = element.xpath("text() | *[not(self::QuoteStruct)]//text()[not(parent::Rt)]")
    return "".join(texts).strip(" \n")


def inline(lines: list[Entry], gap: str = "　") -> str:
    return "\n".join(
        gap.join(filter(None, [number, *map("".join, columns)])) for number, columns in lines
    )


def number_above(lines: list[Entry]) -> str:
    return "\n\n".join(
        (f"{number}\n　" if number else "") + "　".join(map("".join, columns))
        for number, columns in lines
    )


def wrapped(lines: list[Entry]) -> str:
    return "\n".join(
        line[start : start + WRAP_WIDTH]
        for line in inline(lines).split("\n")
        for start in range(0, len(line), WRAP_WIDTH)
    )


LAYOUTS: dict[str, Callable[[list[Entry]], str]] = {
    "inline": inline,
    "ascii-space": lambda lines: inline(lines, gap=" "),
    "number-above": number_above,
    "wrapped": wrapped,
}


def pairs(law: Law) -> Counter[tuple[str, str]]:
    return Counter(
        (sentence.citation, sentence.text)
        for paragraph in law.paragraphs
        if paragraph.tagged
        for sentence in paragraph.sentences
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--splits", type=Path, help="keep to the laws that this file marks train")
    parser.add_argument("--layout", choices=LAYOUTS, default="inline")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth law")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="N differences a law")
    args = parser.parse_args()
    paths = sorted(args.folder.rglob("*.xml"))
    if args.splits:
        rows = map(str.split, args.splits.read_text(encoding="utf-8").splitlines())
        train = {row[0] for row in rows if row[1] == "train"}
        paths = [path for path in paths if path.stem in train]
    paths = paths[:: args.every]
    total: Counter[str] = Counter()
    seconds = 0.0
    for path in paths:
        data = path.read_bytes()
        text = LAYOUTS[args.layout](list(entries(etree.fromstring(data))))
        started = time.process_time()
        found = pairs(read_text(text))
        seconds += time.process_time() - started
        expected = pairs(read_law(data))
        total.update(expected=expected.total(), found=found.total(), exact=found == expected)
        total.update(same=(expected & found).total())
        for sign, different in (("-", expected - found), ("+", found - expected)):
            for citation, sentence in list(different)[: args.show]:
                print(path.stem, f"{sign}{different.total()}", citation, sentence[:40], sep="\t")
    print(
        f"{args.layout}: {len(paths):,} laws ({total['exact']:,} exact),"
        f" {total['expected']:,} pairs, recall {total['same'] / total['expected']:.3%},"
        f" precision {total['same'] / total['found']:.3%}, {seconds:.0f} s of CPU to read the text"
    )


if __name__ == "__main__":
    main()
