import pytest

from lawlogic.statutes.law import Paragraph, Sentence
from lawlogic.statutes.syntax.rows import rows_of


@pytest.mark.parametrize(
    ("places", "tagged", "expected"),
    [
        ([("", 0), ("", 0), ("一", 0), ("二", 0)], True, [[[0, 1]], [[2]], [[3]]]),
        (
            [("一", 1), ("一", 2), ("一", 2), ("二", 1), ("二", 2)],
            True,
            [[[0], [1, 2]], [[3], [4]]],
        ),
        ([("", 1), ("", 2), ("", 1), ("", 2)], False, [[[0], [1]], [[2], [3]]]),
        ([("", 0), ("", 0)], False, [[[0]], [[1]]]),
    ],
    ids=["items", "columns", "table", "form"],
)
def test_which_sentences_share_a_row_and_a_column(places, tagged, expected):
    sentences = tuple(Sentence("文", number=number, column=column) for number, column in places)
    assert [row.columns for row in rows_of(Paragraph("", "", sentences, tagged))] == expected
