"""Checks an output folder of `lawlogic parse` against the XML files that it was made from.

No sentence is lost or changed, every part's offsets give its text, and every part is in a
structure. It reads the XML by itself, without lawlogic's readers. Exits with 1 on a fault.

    python benchmarks/check_output.py OUTPUT_DIR
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import pyarrow.parquet as pq
from lxml import etree

FAULTS_SHOWN = 20


def unindented(text: str) -> str:
    """Without the line breaks that lay out the XML of a table quoted in a sentence."""
    return "".join(line.strip(" \t") for line in text.split("\n")).strip()


def xml_sentences(path: str) -> Counter[str]:
    """The innermost Sentence elements that have text, without ruby readings."""
    tree = etree.parse(path)
    etree.strip_elements(tree, "Rt", with_tail=False)
    innermost = (s for s in tree.iter("Sentence") if not len(s) or s.find(".//Sentence") is None)
    return Counter(filter(None, (unindented("".join(s.itertext())) for s in innermost)))


def check_shard(output: Path, name: str, checked: Counter[str]) -> Iterator[tuple[str, str]]:
    """The kind and the place of each fault."""

    def rows(table: str, *columns: str) -> Iterator[tuple]:
        read = pq.read_table(output / table / name, columns=["document_id", *columns])
        return zip(*(column.to_pylist() for column in read.columns), strict=True)

    sentences = {}
    written: dict[str, Counter[str]] = defaultdict(Counter)
    for *key, text in rows("sentences", "paragraph_id", "sentence_index", "text"):
        sentences[tuple(key)] = text
        written[key[0]][unindented(text)] += 1
    for document, source in rows("documents", "source"):
        expected = xml_sentences(source)
        checked.update({"laws": 1, "sentences in the XML": expected.total()})
        checked["further sentences, such as table headers"] += (
            written[document] - expected
        ).total()
        for text in (expected - written[document]).elements():
            yield "sentence lost", f"{document}: {text[:40]}"
    for document, paragraph in rows("failures", "paragraph_id"):
        if paragraph is None:
            yield "law not read", document

    members = {(document, part) for document, ids in rows("structures", "part_ids") for part in ids}
    columns = ("paragraph_id", "sentence_index", "part_id", "start_char", "end_char", "text")
    for document, paragraph, index, part, start, end, text in rows("parts", *columns):
        checked["parts"] += 1
        if not text or sentences[document, paragraph, index][start:end] != text:
            yield "offsets do not give the text", f"{document} {part}"
        if (document, part) not in members:
            yield "part in no structure", f"{document} {part}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    output = parser.parse_args().output
    checked: Counter[str] = Counter()
    names = sorted(path.name for path in (output / "documents").iterdir())
    faults = [fault for name in names for fault in check_shard(output, name, checked)]
    for kind, place in faults[:FAULTS_SHOWN]:
        print(f"{kind}: {place}")
    for name, count in (checked + Counter(kind for kind, _ in faults)).items():
        print(f"{count:>11,} {name}")
    print(f"{len(faults):>11,} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
