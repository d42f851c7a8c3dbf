"""A paragraph's sentences as the rows in which a statute prints them."""

from typing import NamedTuple

from lawlogic.statutes.law import Paragraph


class Row(NamedTuple):
    """The paragraph's own text, an item or a table's row: sentence indexes for each column."""

    provision_id: str
    citation: str
    depth: int
    number: str
    columns: list[list[int]]


def rows_of(paragraph: Paragraph) -> list[Row]:
    rows: list[Row] = []
    last_column = 0
    for index, sentence in enumerate(paragraph.sentences):
        row = Row(
            sentence.provision_id, sentence.citation, sentence.depth, sentence.number, [[index]]
        )
        same_place = bool(rows) and rows[-1][:-1] == row[:-1]
        # In a table or a form, sentences that follow each other need not read on.
        if same_place and sentence.column == last_column and paragraph.tagged:
            rows[-1].columns[-1].append(index)
        elif same_place and 0 < last_column <= sentence.column > 1:
            rows[-1].columns.append([index])
        else:
            rows.append(row)
        last_column = sentence.column
    return rows
