import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.statutes.syntax.brackets import around, find_brackets, mask
from lawlogic.statutes.syntax.normalising import usual_forms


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
    assert [text[b.start : b.end] for b in find_brackets(text) if not b.in_quotation] == expected


def test_a_quotation_has_a_tree_of_its_own():
    text = "甲（「乙（以下「丙」という。）」）"
    assert [(text[b.start : b.end], b.depth, b.in_quotation) for b in find_brackets(text)[1:]] == [
        ("「乙（以下「丙」という。）」", 2, False),
        ("（以下「丙」という。）", 3, True),
        ("「丙」", 4, True),
    ]


def test_mask_hides_the_inside_of_brackets_of_any_width():
    assert mask("甲(乙。)は,「丙」とする｡") == "甲（＿＿）は、「＿」とする。"


@given(st.text("（）「」()甲と、\0", max_size=30))
def test_spans_never_cross_and_offsets_are_kept(text):
    brackets = find_brackets(usual_forms(text))
    spans = [(bracket.start, bracket.end) for bracket in brackets]
    for at in range(len(text)):
        assert around(brackets, at).start == max([-1, *(a for a, b in spans if a < at < b)])
    assert not any(a < c < b < d for a, b in spans for c, d in spans)
    assert len(mask(text)) == len(text)
