"""A paragraph's sentences as the rows in which a statute prints them."""

from itertools import groupby
from typing import NamedTuple

from lawlogic.statutes.law import Paragraph


class Row(NamedTuple):
    """The paragraph's own sentences, or one item's: the indexes of those in each column."""

    provision_id: str
    citation: str
    depth: int
    number: str
    columns: list[list[int]]


def rows_of(paragraph: Paragraph) -> list[Row]:
    rows: list[Row] = []
    last_column = 0
    for (provision_id, citation, depth, number, column), run in groupby(
        enumerate(paragraph.sentences),
        key=lambda pair: (
            pair[1].provision_id,
            pair[1].citation,
            pair[1].depth,
            pair[1].number,
            pair[1].column,
        ),
    ):
        indexes = [index for index, _ in run]
        row = Row(provision_id, citation, depth, number, [indexes])
        if rows and rows[-1][:4] == row[:4] and 0 < last_column < column:
            rows[-1].columns.append(indexes)
        else:
            rows.append(row)
        last_column = column
    return rows
