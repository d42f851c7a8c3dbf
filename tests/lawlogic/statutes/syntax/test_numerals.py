import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.statutes.extract.rules.sanctions import sanction_of
from lawlogic.statutes.syntax.normalising import normalise
from lawlogic.statutes.syntax.numerals import amount_of, find_quantities, to_int, to_kanji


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


def quantities(source):
    text, _ = normalise(source)
    return [(text[each.start : each.end], each.amount, each.unit) for each in find_quantities(text)]


SUMS = {
    100_000: "100,000円|１００，０００円|一〇〇、〇〇〇円|一○○，○○○円|100 000円|十万円|10万円|一〇万円|拾萬圓|10 万 円|十　万円|100千円",
    25_000: "2万5千円|2.5万円|２．５万円|二・五万円|2万5,000円|二万五千円|2万 5000円|弐万伍阡円|二万五、〇〇〇円",
    150_000_000: "1億5,000万円|1.5億円|一億五千万円|150百万円",
    None: "1,00円|10,0000円|1.000.000円|1.5円|二、三万円|二三十円|数十万円|万円|1O0万円|1O万円|〇〇〇円|五万五万円|三千二千円|二5円|12　34円|2.5万5千円|五円五十銭|1'000円|99999999兆円",
}  # fmt: skip


@pytest.mark.parametrize(
    ("written", "yen"), [(each, yen) for yen, row in SUMS.items() for each in row.split("|")]
)
def test_a_fine_is_the_whole_sum_or_null(written, yen):
    assert [amount for _, amount, _ in quantities(f"者は、{written}を納める。")] == [yen]
    assert sanction_of(normalise(f"{written}以下の罰金に処する。")[0]).max_yen == yen


@pytest.mark.parametrize(
    ("written", "amount", "unit"),
    [
        *[(each, 6, "month") for each in ("六月", "六箇月", "6カ月", "6ヵ月", "６ヶ月", "六か月間", "六個月", "半年")],
        *[(each, 18, "month") for each in ("一年六月", "1年6か月", "一年半", "1年と6ケ月")],
        ("三箇年", 3, "year"), ("三十日", 30, "day"), ("二週間", 2, "week"), ("二十四時間", 24, "hour"),
        ("一箇月半", None, "month"), ("一月十五日", None, "month"), ("1.5年", None, "year"),
        ("二、三日", None, "day"), ("一時間三十分", None, "hour"), ("半月", None, "month"),
    ],
)  # fmt: skip
def test_periods(written, amount, unit):
    assert quantities(f"毎事業年度{written}以内に") == [(written, amount, unit)]


@pytest.mark.parametrize(
    "text",
    ["令和九年三月一日", "令和元年五月から", "三月三十一日までに", "毎年六月までに", "翌月の十日までに", "2030年", "六月末日", "第三日", "三年度", "十営業日", "百分の三"],
)  # fmt: skip
def test_a_date_is_no_period(text):
    assert quantities(text) == []


def test_one_unreadable_limit_may_be_the_largest():
    sanction = sanction_of("一年半以下の懲役若しくは五万円以下の罰金又は1、00万円以下の罰金")
    assert (sanction.max_months, sanction.max_yen) == (18, None)


@given(st.integers(1, 10**13))
def test_every_spelling_of_an_amount_has_its_value(number):
    assert {amount_of(each) for each in (to_kanji(number), f"{number:,}", str(number))} == {number}
