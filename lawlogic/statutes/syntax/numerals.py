"""Numbers, sums of money and periods as statutes write them."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from lawlogic.statutes.syntax.lexicon import DIGITS, ERA

_DIGITS = "〇一二三四五六七八九"
_TO_ASCII = str.maketrans(_DIGITS + "０１２３４５６７８９", "0123456789" * 2, ",，、")
_SMALL_UNITS = {"千": 1000, "百": 100, "十": 10}
_LARGE_UNITS = {"兆": 10**12, "億": 10**8, "万": 10**4}
_TOKEN = re.compile("[0-9]+|.", re.DOTALL)

_FORMAL = "零○◯壱壹弐貳貮参參伍拾陌佰阡仟萬"
_USUAL_NUMERALS = str.maketrans(f"{_FORMAL}．・，,", "〇〇〇一一二二二三三五十百百千千万..、、")
_FIGURE = f"[{DIGITS}万億兆廿卅{_FORMAL}]"
# All that may belong to one number, well-formed or not, so that no piece is taken for the whole.
# A letter beside a digit is a scanner's slip (1O0), and 数十 is no number at all.
_MARK = "[、，,.．・'’^　 OoIlＯｏＩｌ]"
_RUN = f"[数何幾OIlＯＩｌ]?(?!(?<=持)参){_FIGURE}(?:{_MARK}{{0,3}}{_FIGURE})*"
_COUNTER = "[箇個かカヵヶケ]"
_SPANS = {"年": "year", "月": "month", "週": "week", "日": "day", "時間": "hour"}
_MEASURE = re.compile(
    f"(?:(?P<number>{_RUN})|半)"
    f"(?:　?(?P<counter>{_COUNTER}?)(?P<unit>[円圓銭年月週日]|時間|分(?![のノ]))"
    "(?P<half>間?半(?!期))?間?)?"
)
_JOINT = re.compile("[　と]?")
_GROUPED = re.compile(r"(?:[1-9][0-9]{0,2}(?:[、　][0-9]{3})+|[1-9][0-9]*|0(?=\.))(?:\.[0-9]+)?")
_SPACE_AT_UNIT = re.compile("[　 ]+(?=[万億兆])|(?<=[万億兆])[　 ]+")
_LONGEST_AMOUNT = 40
_LARGEST_AMOUNT = 2**63 - 1  # what a column holds
_ORDINAL = re.compile(f"(?:{ERA}|第|同)$")
# After 毎年 or 翌月 a number is a date, unless the words after it measure: 毎年三月以内
_OF_CALENDAR = re.compile("(?:[年月]|年度)の?$")
_MEASURES = re.compile("以[内上下]|未満|前|ごと|を[経超こ下]")


class Quantity(NamedTuple):
    """A sum of money or a period, at `text[start:end]`."""

    start: int
    end: int
    amount: int | None  # None where it is malformed, vague, or no whole number of the unit
    unit: str  # yen, year, month, week, day or hour


@lru_cache(maxsize=4096)
def to_int(numeral: str) -> int:
    """The value of 二十七, 二七, 27, ２７, 三千万 or 1,000万. Anything else raises ValueError."""
    tokens = _TOKEN.findall(numeral.translate(_TO_ASCII))
    if not tokens:
        raise ValueError(f"not a numeral: {numeral!r}")
    total = group = 0
    digits: int | None = None
    for token in tokens:
        if token in _SMALL_UNITS:
            group += (1 if digits is None else digits) * _SMALL_UNITS[token]
            digits = None
        elif token in _LARGE_UNITS:
            total += (group + (digits or 0) or 1) * _LARGE_UNITS[token]
            group, digits = 0, None
        elif token.isascii() and token.isdigit():
            digits = int(token)
        else:
            raise ValueError(f"not a numeral: {numeral!r}")
    return total + group + (digits or 0)


@lru_cache(maxsize=4096)
def to_kanji(number: int) -> str:
    """A number as in a citation: 27 is 二十七, and 1050 is 千五十."""
    if number < 0:
        raise ValueError(f"statutes have no negative numerals: {number}")
    written = ""
    for unit, size in (_LARGE_UNITS | _SMALL_UNITS).items():
        count, number = divmod(number, size)
        if count:
            written += unit if count == 1 and unit in _SMALL_UNITS else to_kanji(count) + unit
    return written + _DIGITS[number] if number or not written else written


def amount_of(written: str) -> int | None:
    """The value of 2万5千, 2.5万, 一〇〇、〇〇〇 or 壱萬. None unless it is one whole number."""
    if len(written) > _LONGEST_AMOUNT:
        return None
    usual = written.translate(_USUAL_NUMERALS).replace("廿", "二十").replace("卅", "三十")
    value = _value(_SPACE_AT_UNIT.sub("", usual))
    return int(value) if value and value.denominator == 1 and value <= _LARGEST_AMOUNT else None


def find_quantities(text: str) -> Iterator[Quantity]:
    """The sums and periods in normalised text. 一年六月 is 18 months, and a date is no period."""
    chain: list[re.Match[str]] = []
    for match in _MEASURE.finditer(text):
        if not match["unit"]:
            continue
        if chain and not _JOINT.fullmatch(text, chain[-1].end(), match.start()):
            yield from _quantity(chain)
            chain = []
        chain.append(match)
    if chain:
        yield from _quantity(chain)


def _value(text: str) -> Fraction | None:
    for unit, size in (_LARGE_UNITS | _SMALL_UNITS).items():
        head, found, tail = text.partition(unit)
        if not found:
            continue
        is_small = unit in _SMALL_UNITS
        count = _value(head or "一" * is_small)
        rest = _value(tail.removeprefix("、")) if tail else Fraction(0)
        if count is None or rest is None or rest >= size or (tail and count.denominator > 1):
            return None
        # Accounts write 1,500千円, but 二三十 is twenty or thirty.
        if is_small and count > 9 and (tail or not head[-1].isdecimal()):
            return None
        return count * size + rest
    if any(map(str.isdecimal, text)) and any(digit in text for digit in _DIGITS):
        return None
    digits = "、".join(group.translate(_TO_ASCII) for group in text.split("、"))
    return Fraction(re.sub("[、　]", "", digits)) if _GROUPED.fullmatch(digits) else None


def _quantity(chain: list[re.Match[str]]) -> Iterator[Quantity]:
    """What measures that stand together come to, if they are a sum or a period."""
    first, last = chain[0], chain[-1]
    units = "".join(match["unit"] for match in chain)
    amount = amount_of(first["number"] or "")
    if units[0] in "円圓":
        yield Quantity(first.start(), last.end(), amount if len(chain) == 1 else None, "yen")
    elif first["unit"] in _SPANS and not _is_date(chain, amount):
        unit = _SPANS[first["unit"]]
        if (months := _in_months(chain, units)) is not None:
            amount, unit = months, "month"
        elif len(chain) > 1 or first["half"]:
            amount = None
        yield Quantity(first.start(), last.end(), amount, unit)


def _in_months(chain: list[re.Match[str]], units: str) -> int | None:
    """For 一年六月, 一年半 and 半年."""
    first, last = chain[0], chain[-1]
    years = amount_of(first["number"] or "")
    if units == "年" and not first["number"]:
        return 6
    if units == "年" and years and first["half"]:
        return 12 * years + 6
    if units == "年月" and years and not (first["half"] or last["half"]):
        months = amount_of(last["number"] or "")
        return months and 12 * years + months
    return None


def _is_date(chain: list[re.Match[str]], amount: int | None) -> bool:
    first, last = chain[0], chain[-1]
    before, after = first.string[max(first.start() - 3, 0) : first.start()], last.end()
    if _ORDINAL.search(before) or first.string.startswith(("度", "末"), after):
        return True
    if first["unit"] == "年" and (amount or 0) > 1000:
        return True
    if any(match["counter"] for match in chain) or last[0].endswith("間"):
        return False
    is_day_of_month = len(chain) > 1 and last["unit"] == "日"
    in_calendar = is_day_of_month or (first["unit"] in "月日" and _OF_CALENDAR.search(before))
    return bool(in_calendar) and not _MEASURES.match(first.string, after)
