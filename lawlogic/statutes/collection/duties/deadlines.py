"""The time by which a duty must be done."""

import re
from collections.abc import Iterator

from lawlogic.statutes.collection.duties.rows import Deadline
from lawlogic.statutes.syntax.numerals import Quantity, find_quantities

_AT_ONCE = re.compile("直ちに|(?:速|すみ)やかに|遅滞なく|あらかじめ|予め|遅滞ナク|直チニ|速ニ")
# What follows a period that is a limit. One that recurs (一年以内ごとに) or lasts (五年間) is none.
_LIMIT = re.compile(
    "(?:(?P<after>以?内(?:の(?:期間内?|日|時期))?|を[経超]過?(?:する|した|えない)(?:日|時|期間内|範囲内)?(?:まで)?(?:の間)?)"
    "|(?P<before>(?:以上)?以?前(?:の日)?(?:まで)?(?:の間)?))"
    "〕?(?:[にニ](?!お|つ|係|限|わた|一回|一度)|、|(?=[〕。]))"
)
# 毎年六月三十日までに, 省令で定める期間内に, 工事に着手する前に
_OTHER = re.compile(
    "(?:まで|までの間|(?:期間|期限|年度)内|(?<![以午名])前|と同時)〕?に(?!お|つ|係|限|掲|規定|定め|該当|よ[るりつっ]|関|対|、?それぞれ当該)"
)
_CITATION_END = re.compile("[条項号章節款イロハニホヘト）](?:の[一二三四五六七八九十]+)*$")
# 期間内に「支払つた額」: the limit is part of a noun's description.
_DESCRIBES = re.compile(
    "[^、をがのに]{1,6}?(?:た|る|ない|べき)(?:[^ぁ-ん、。〔〕]|もの(?!と)|とき)"
)
_CUE = re.compile("[内前ちかくめチニク]|まで|同時|〔")
_LONGEST = 2**31 - 1  # what the column holds


def deadlines(words: str) -> tuple[Deadline, ...]:
    """`words` are a duty's plain effect, without its items."""
    if not _CUE.search(words):
        return ()
    found: dict[int, Deadline] = {
        match.end(): Deadline(match[0])
        for match in _AT_ONCE.finditer(words)
        if not _describes(words, match.end())
    }
    found |= _periods(words) if any(cue in words for cue in "内前過") else ()
    for match in _OTHER.finditer(words):
        is_range = _CITATION_END.search(words, max(match.start() - 8, 0), match.start())
        if match.end() not in found and not is_range and not _describes(words, match.end()):
            found[match.end()] = Deadline(_clause(words, match.end()))
    return tuple(dict.fromkeys(found[end] for end in sorted(found)))


def _periods(words: str) -> Iterator[tuple[int, Deadline]]:
    for quantity in find_quantities(words):
        limit = quantity.unit != "yen" and _LIMIT.match(words, quantity.end)
        if limit and not _describes(words, limit.end()):
            yield limit.end(), _period(_clause(words, limit.end()), quantity, limit)


def _period(text: str, quantity: Quantity, limit: re.Match[str]) -> Deadline:
    if not quantity.amount or quantity.amount > _LONGEST:
        return Deadline(text)
    return Deadline(text, quantity.amount, quantity.unit, "after" if limit["after"] else "before")


def _describes(words: str, at: int) -> bool:
    if words.endswith("その期限までに", 0, at):  # It is what a notice says.
        return True
    return _DESCRIBES.match(words, at) is not None


def _clause(words: str, end: int) -> str:
    """With the day from which it runs: 廃止の日から十日以内に."""
    start = max(words.rfind(mark, 0, end - 1) for mark in ("、", "〔", "を、")) + 1
    if words.endswith(("から、", "起算して、"), 0, start):
        start = words.rfind("、", 0, start - 1) + 1
    return words[start:end].replace("〕", "").rstrip("、")
