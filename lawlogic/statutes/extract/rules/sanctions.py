"""The kinds and upper limits of a penalty."""

import re

from lawlogic.statutes.findings import Sanction
from lawlogic.statutes.syntax.numerals import find_quantities

_KIND = re.compile("死刑|(?:無期の?)?(?:拘禁刑|懲役|禁[錮固こ])|罰金|拘留|科料|過料|[没沒]収|追徴")
_SPELLINGS = {"禁固": "禁錮", "禁こ": "禁錮", "沒収": "没収"}
# What follows the period in 一年六月以下の拘禁刑, and the sum in 五十万円以下の罰金
_TERM = re.compile("以[下内][のノ](?:有期|[重軽])?(?:拘禁刑|懲役|禁[錮固こ])")
_FINE = re.compile("(?:（[^（）]*）)?(?:以[下内][のノ]|を[超こ]えない)(?:罰金|科料|過料)")
_MONTHS = {"year": 12, "month": 1}
_SPACE_IN_WORDS = re.compile("　+(?=以[下内]|[のノ罰科過拘懲禁])")


def sanction_of(effect: str) -> Sanction:
    """A limit is None where a number is absent or unclear, or the penalty is beyond any (無期)."""
    effect = _SPACE_IN_WORDS.sub("", effect)
    kinds = [_SPELLINGS.get(kind[-2:], kind) for kind in _KIND.findall(effect)]
    kinds = [kind.removeprefix("無期").removeprefix("の") for kind in kinds]
    for_life = "無期" in effect
    if for_life:
        kinds.insert(1 if "死刑" in kinds else 0, "無期")
    months: list[int | None] = []
    fines: list[int | None] = []
    for _, end, amount, unit in find_quantities(effect):
        if unit == "yen" and _FINE.match(effect, end):
            fines.append(amount)
        elif unit != "yen" and _TERM.match(effect, end):
            months.append(amount * _MONTHS[unit] if amount and unit in _MONTHS else None)
    return Sanction(
        kinds=tuple(dict.fromkeys(kinds)),
        max_months=None if for_life else _largest(months),
        max_yen=_largest(fines),
    )


def _largest(limits: list[int | None]) -> int | None:
    """One limit that cannot be read may be the largest."""
    return None if None in limits else max(filter(None, limits), default=None)
