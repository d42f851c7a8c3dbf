import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.statutes.syntax.numerals import to_int, to_kanji


@pytest.mark.parametrize(
    ("numeral", "value"),
    [("二十七", 27), ("二七", 27), ("２７", 27), ("一〇四", 104), ("千五十", 1050), ("三千万", 30_000_000), ("1,000万", 10_000_000), ("一億五千万", 150_000_000)],
)  # fmt: skip
def test_to_int(numeral, value):
    assert to_int(numeral) == value


@pytest.mark.parametrize("text", ["", "第三", "三条", "-1", "1.5"])
def test_other_text_is_no_numeral(text):
    with pytest.raises(ValueError, match="not a numeral"):
        to_int(text)


def test_to_kanji():
    assert [to_kanji(n) for n in (0, 10, 111, 1050, 10_000)] == [
        "〇",
        "十",
        "百十一",
        "千五十",
        "一万",
    ]


@given(st.integers(0, 10**13))
def test_a_number_survives_being_written_out(number):
    assert to_int(to_kanji(number)) == number
