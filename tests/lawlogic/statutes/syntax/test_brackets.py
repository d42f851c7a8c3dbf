import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.statutes.syntax.brackets import bracket_spans, mask, normalise


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("甲（乙（丙）を除く。）", ["（乙（丙）を除く。）", "（丙）"]),
        ("「者（」とあるのは「法人（」とする（丁）", ["「者（」", "「法人（」", "（丁）"]),
        (
            "「甲（以下「乙」という。）」とあるのは「丙」",
            ["「甲（以下「乙」という。）」", "「丙」"],
        ),
        ("「者（以下「館長」とあるのは「町長」とする。", ["「者（以下「館長」", "「町長」"]),
        ("「館長」という。）」とあるのは「町長」とする。", ["「館長」という。）」", "「町長」"]),
        ("甲）乙（丙", []),
    ],
)
def test_brackets_are_paired(text, expected):
    assert [text[start:end] for start, end in bracket_spans(text)] == expected


def test_mask_hides_the_inside_of_brackets_of_any_width():
    assert mask("甲(乙。)は,「丙」とする｡") == "甲（＿＿）は、「＿」とする。"


@given(st.text("（）「」()甲と、\0", max_size=30))
def test_spans_never_cross_and_offsets_are_kept(text):
    spans = bracket_spans(normalise(text))
    assert not any(a < c < b < d for a, b in spans for c, d in spans)
    assert len(mask(text)) == len(text)
