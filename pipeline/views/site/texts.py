"""A document's bare text, which other pages load for previews and for the results of a search."""

from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate, groupby
from operator import attrgetter, itemgetter

from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.law import Paragraph, Sentence
from lawlogic.statutes.syntax.rows import rows_of
from pipeline.dataset import Row

# A paragraph: for its own words and for each item, the id on its page, the citation and the text
Text = list[tuple[str, str, str]]


def law_text(paragraphs: Iterable[Paragraph]) -> list[Text]:
    return [list(_provisions(paragraph)) for paragraph in paragraphs]


def excerpt(library: Library, document_id: str, provision_ids: Collection[str]) -> list[Text]:
    """Only these provisions, with all whose ids they begin."""
    sentences = tuple(
        each
        for each in (library.rows(document_id, "sentences", Sentence) if provision_ids else ())
        if any(
            outer in provision_ids
            for outer in accumulate(each.provision_id.split("."), "{}.{}".format)
        )
    )
    return law_text([Paragraph("", "", sentences)])


def judgment_text(sentences: Iterable[Row]) -> list[Text]:
    def place(row: Row) -> str:
        return " ".join(filter(None, [row["judge"], row["paragraph"] and f"[{row['paragraph']}]"]))

    return [
        [(f"s{row['sentence_index']}", place(row), row["text"]) for row in block]
        for _, block in groupby(sentences, itemgetter("block"))
    ]


def _provisions(paragraph: Paragraph) -> Iterator[tuple[str, str, str]]:
    texts = [sentence.text for sentence in paragraph.sentences]
    for place, rows in groupby(rows_of(paragraph), attrgetter("provision_id", "citation")):
        lines = (
            [row.number, *("".join([texts[at] for at in column]) for column in row.columns)]
            for row in rows
        )
        yield *place, "\n".join(["　".join(filter(None, line)) for line in lines])
