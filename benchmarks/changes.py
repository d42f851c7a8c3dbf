"""The time and memory of comparing two versions, for one law and for ten times that law.

The new version is the law with an article inserted after every twentieth, so that nearly all the
rest are renumbered; with its citations following them; and with one article in fifty reworded and
one in a hundred deleted. The tenfold law is ten copies in a row, numbered through, so that no
paragraph in it is unique. Both are analysed first, and only the comparison is measured.

    python benchmarks/changes.py 417AC0000000086.xml [--times 1 10]
"""

import argparse
import gc
import re
import time
import tracemalloc
from collections import Counter
from copy import deepcopy
from datetime import date
from pathlib import Path

from lxml import etree

import lawlogic
from lawlogic.statutes.collection.changes import compare
from lawlogic.statutes.collection.duties import duties
from lawlogic.statutes.collection.in_memory import collection_of
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.syntax.lexicon import NUMERAL
from lawlogic.statutes.syntax.numerals import to_int, to_kanji

# Not straight after another law's name or number
ARTICLE = re.compile(f"(?<![法律則）])第({NUMERAL})条")
INSERTED = (
    '<Article Num="{n}"><ArticleTitle>第{kanji}条</ArticleTitle><Paragraph Num="1"><ParagraphNum/>'
    "<ParagraphSentence><Sentence>凧を揚げる者は、{kanji}区の台帳を備えなければならない。</Sentence>"
    "</ParagraphSentence></Paragraph></Article>"
)


def number_of(article: etree._Element) -> int:
    return int(re.split("[_:]", article.get("Num"))[0])


def renumber(element: etree._Element, new: dict[int, int]) -> None:
    def cited(match: re.Match[str]) -> str:
        return f"第{to_kanji(new.get(number := to_int(match[1]), number))}条"

    for article in element.iter("Article"):
        ends = (end.partition("_") for end in article.get("Num").split(":"))
        article.set("Num", ":".join(f"{new[int(n)]}{mark}{branch}" for n, mark, branch in ends))
    for text in element.iter("Sentence", "ArticleTitle"):
        text.text = text.text and ARTICLE.sub(cited, text.text)


def versions(path: Path, times: int) -> tuple[bytes, bytes]:
    old = etree.Element("MainProvision")
    main = etree.parse(path).find("LawBody/MainProvision")
    last = max(map(number_of, main.iter("Article")))
    for copy in range(times):
        renumber(each := deepcopy(main), {n: n + copy * last for n in range(1, last + 1)})
        old.extend(each)
    new = deepcopy(old)
    followed = [
        a for a in new.iter("Article") if a.get("Num").isdecimal() and number_of(a) % 20 == 1
    ]
    renumber(new, {n: n + (n - 1) // 20 for n in range(1, times * last + 1)})
    for count, article in enumerate(list(new.iter("Article"))):
        if count % 50 == 7:
            sentence = next(article.iter("Sentence"))
            sentence.text = f"凧を揚げる場合には、{sentence.text}"
        elif count % 100 == 33 and article not in followed:
            article.getparent().remove(article)
    for article in followed[1:]:
        n = number_of(article) - 1
        article.addprevious(etree.fromstring(INSERTED.format(n=n, kanji=to_kanji(n))))
    return etree.tostring(old), etree.tostring(new)


def measure(path: Path, times: int) -> None:
    laws = dict(zip(("old", "new"), map(lawlogic.parse, versions(path, times)), strict=True))
    gc.freeze()  # In a run the laws are in files, and the collector has no need to walk them.
    collection = collection_of(laws, date.today())
    started = time.process_time()
    found = {name: duties(Library(collection), name) for name in laws}
    of_duties = time.process_time() - started

    def compared() -> Counter[str]:
        library = Library(collection)
        for name, rows in found.items():
            library.remember(rows, duties, name)
        rows = compare(library, "old", "new")
        return Counter("citation_only" if "citation_only" in r.aspects else r.change for r in rows)

    started = time.process_time()
    counts = compared()
    seconds = time.process_time() - started
    tracemalloc.start()
    compared()
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print(
        f"×{times}: {len(laws['old'].paragraphs):,} paragraphs, {seconds:.1f} s of CPU and "
        f"{peak:.0f} MB to compare, {of_duties:.1f} s for both versions' duties; {dict(counts)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("law", type=Path, help="a law's XML")
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10], metavar="N")
    args = parser.parse_args()
    for times in args.times:
        measure(args.law, times)


if __name__ == "__main__":
    main()
