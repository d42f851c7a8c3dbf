"""What one provision adds to its parent's id and citation."""

import hashlib
import re
import unicodedata
from functools import lru_cache

from lawlogic.statutes.syntax.lexicon import ERA, ERAS, NUMERAL, UNITS
from lawlogic.statutes.syntax.numerals import to_int, to_kanji

HEADING_UNITS = {level: unit for level, unit in UNITS.items() if unit not in "条項号"}
_ID_PREFIXES = {
    "part": "pt",
    "chapter": "ch",
    "section": "sec",
    "subsection": "sub",
    "division": "div",
    "article": "a",
    "paragraph": "p",
    "item": "i",
}
_ERA_LETTERS = dict(zip(ERAS, "mtshr", strict=True))
_NUM = re.compile(r"[0-9]{1,9}(_[0-9]{1,9})*(:[0-9]{1,9}(_[0-9]{1,9})*)?")
# 令和九年三月一日法律第一二号
_AMENDING_LAW = re.compile(
    f"({ERA})(元|{NUMERAL})年(?:{NUMERAL}月{NUMERAL}日)?(.*?)第({NUMERAL})号"
)
# 別表第一の二, 様式第３号
_APPENDIX_NUMBER = re.compile(f"{NUMERAL}(?:号?[のノ]{NUMERAL})*")
# The name in 別表第一　手数料（第五条関係）
_APPENDIX_NAME = re.compile(r"[^\s（(]*")
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


@lru_cache(maxsize=8192)
def id_step(level: str, num: str) -> str:
    """`a12_2` for 第十二条の二, `i3-5` for 第三号から第五号まで, `s1` for a first sub-item."""
    plain = num.replace(":", "-") if _NUM.fullmatch(num) else _digest(num)
    return _ID_PREFIXES.get(level, "s") + plain


@lru_cache(maxsize=8192)
def citation_step(level: str, num: str, title: str) -> str:
    """第十二条の二, 第三号から第五号まで or イ, in one spelling however the source numbers it."""
    if level not in UNITS:
        return _usual_width(title or f"({num})")
    if not _NUM.fullmatch(num):
        return title or num
    printed = title.split()[0] if title.strip() else ""
    branch = "ノ" if "ノ" in printed else "の"
    ends = []
    for end in num.split(":"):
        first, *branches = (to_kanji(int(number)) for number in end.split("_"))
        ends.append(branch.join([f"第{first}{UNITS[level]}", *branches]))
    if len(ends) == 1:
        return ends[0]
    return "及び".join(ends) if re.search("[及・、]", printed) else f"{ends[0]}から{ends[1]}まで"


def supplement_id(amending_law: str | None) -> str:
    """`suppl` for a law's own 附則, and `suppl-r9-12` for that of 令和九年法律第十二号."""
    if not amending_law:
        return "suppl"
    match = _AMENDING_LAW.fullmatch("".join(amending_law.split()))
    if not match:
        return f"suppl-{_digest(amending_law)}"
    era, year, kind, number = match.groups()
    key = f"suppl-{_ERA_LETTERS[era]}{1 if year == '元' else to_int(year)}-{to_int(number)}"
    return key if kind == "法律" else f"{key}-{_digest(kind)}"


def appendix_names(title: str) -> tuple[str, str, str]:
    """An appendix's num, id step and citation: `1_2`, `table1_2` and 別表第一の二."""
    squeezed = re.sub(r"^(.)\s+(?=.)", r"\1", title.strip())  # 別　表
    name = _APPENDIX_NAME.findall(squeezed)[0].removeprefix("附則")
    match = _APPENDIX_NUMBER.search(name)
    num = num_of(match[0]) if match else ""
    kind = "table" if "表" in name else "form" if "式" in name else "other"
    citation = re.sub("[0-9０-９]{1,5}", lambda digits: to_kanji(int(digits[0])), name)
    return num, kind + num, citation or "別表"


def num_of(printed: str) -> str:
    """e-Gov's Num for a printed number: `12_2` for 第十二条の二, `1:3` for 一から三まで."""
    ends = re.split("から|乃至|及び?|[、・~～〜]", printed)
    nums = ["_".join(str(to_int(n)) for n in re.findall(NUMERAL, end)) for end in ends]
    return nums[0] if len(nums) == 1 else f"{nums[0]}:{nums[-1]}"


def _usual_width(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_FULL_WIDTH)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]
