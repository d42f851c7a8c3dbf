"""Numbers as statutes write them."""

import re
from functools import lru_cache

_DIGITS = "〇一二三四五六七八九"
_TO_ASCII = str.maketrans(_DIGITS + "０１２３４５６７８９", "0123456789" * 2, ",，、")
_SMALL_UNITS = {"千": 1000, "百": 100, "十": 10}
_LARGE_UNITS = {"兆": 10**12, "億": 10**8, "万": 10**4}
_TOKEN = re.compile("[0-9]+|.", re.DOTALL)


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
