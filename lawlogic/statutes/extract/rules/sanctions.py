"""The kinds and upper limits of a penalty."""

import re

from lawlogic.statutes.findings import Sanction
from lawlogic.statutes.syntax.lexicon import DIGITS
from lawlogic.statutes.syntax.numerals import to_int

_KIND = re.compile("死刑|(?:無期の?)?(?:拘禁刑|懲役|禁[錮固こ])|罰金|拘留|科料|過料|[没沒]収|追徴")
_SPELLINGS = {"禁固": "禁錮", "禁こ": "禁錮", "沒収": "没収"}
_OLD_NUMERALS = str.maketrans("壱弐参拾萬圓", "一二三十万円")
_DIGIT = f"[{DIGITS}万億]"
_NUMBER = f"{_DIGIT}(?:{_DIGIT}|、(?=\\d{{3}})){{0,20}}"
# 一年六月以下の拘禁刑
_TERM = re.compile(
    f"(?:({_NUMBER})年)?(?:({_NUMBER})[箇かヶケ]?月)?以[下内][のノ](?:有期|[重軽])?(?:拘禁刑|懲役|禁[錮固こ])"
)
# 五十万円以下の罰金
_FINE = re.compile(
    f"({_NUMBER})円(?:（[^（）]*）)?(?:以[下内][のノ]|を[超こ]えない)(?:罰金|科料|過料)"
)


def sanction_of(effect: str) -> Sanction:
    """A limit is None where the effect gives no number, or goes beyond any (死刑, 無期)."""
    effect = effect.translate(_OLD_NUMERALS)
    kinds = [_SPELLINGS.get(kind[-2:], kind) for kind in _KIND.findall(effect)]
    kinds = [kind.removeprefix("無期").removeprefix("の") for kind in kinds]
    for_life = "無期" in effect
    if for_life:
        kinds.insert(1 if "死刑" in kinds else 0, "無期")
    months = [
        12 * to_int(years or "0") + to_int(months or "0")
        for years, months in _TERM.findall(effect)
        if years or months
    ]
    fines = [to_int(yen) for yen in _FINE.findall(effect)]
    return Sanction(
        kinds=tuple(dict.fromkeys(kinds)),
        max_months=None if for_life else max(months, default=None),
        max_yen=max(fines, default=None),
    )
