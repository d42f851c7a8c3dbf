"""Modalities and penalties in Japanese words."""

from lawlogic.statutes.collection.duties.rows import Penalty
from lawlogic.statutes.findings import Sanction

_TERMS = ("拘禁刑", "懲役", "禁錮")
_FINES = ("罰金", "過料")

MODALITIES = {"obligation": "義務", "prohibition": "禁止", "effort": "努力義務"}


def sanction_words(penalty: Penalty | Sanction) -> str:
    """懲役5年以下・罰金1,000万円以下"""
    years, months = divmod(penalty.max_months or 0, 12)
    term = f"{years}年" * bool(years) + f"{months}月" * bool(months)
    limits = dict.fromkeys(_TERMS, term) | dict.fromkeys(_FINES, yen_words(penalty.max_yen))
    words = [f"{kind}{limits[kind]}以下" if limits.get(kind) else kind for kind in penalty.kinds]
    return "・".join(words) or "他の条の刑による"


def yen_words(yen: int | None) -> str:
    for size, unit in ((10**8, "億"), (10**4, "万"), (1, "")):
        if yen and not yen % size:
            return f"{yen // size:,}{unit}円"
    return ""
