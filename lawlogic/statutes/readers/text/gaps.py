"""Numbers that a copy has run into their text: 第一条事業者は、

Only the order of the numbers tells these from a reference at the start of a line.
"""

import re
from dataclasses import replace

from lawlogic.statutes.readers.naming import HEADING_UNITS, num_of
from lawlogic.statutes.readers.text.amendments import is_instruction
from lawlogic.statutes.readers.text.lines import Line
from lawlogic.statutes.readers.text.markers import (
    CAPTION,
    Marker,
    comes_later,
    follows,
    one_or_range,
)
from lawlogic.statutes.readers.text.sentences import (
    begins_with_unit,
    continues,
    dangles,
    is_finished,
)
from lawlogic.statutes.syntax.lexicon import IROHA, KANJI, NUMERAL
from lawlogic.statutes.syntax.normalising import respell, source_offset
from lawlogic.statutes.syntax.numerals import to_kanji

_BRANCHES = re.compile(f"(?:[のノ]{NUMERAL}){{0,6}}")
_ARTICLES = one_or_range(f"第{NUMERAL}条{_BRANCHES.pattern}")
_ARTICLE = re.compile(f"(?P<title>{_ARTICLES})(?:{CAPTION})?[。:：]?")
_HEADING = re.compile(f"第{NUMERAL}[{''.join(HEADING_UNITS.values())}]{_BRANCHES.pattern}")
_PARAGRAPH = re.compile("[0-9０-９]{1,3}(?![0-9０-９.．,，])")
# What follows a reference, besides a particle: 第三条第一項, 第三条中民法第九条, 第三条ノ規定
_REFERS = re.compile(
    f"第{NUMERAL}(?:[項号節款]|条　)|中(?![小央学間止立])|[ノニヲハ][{KANJI}]|乃至"
    "|[及又若並][第ハビク]|但書|本文|[前後]段|見出し|関係[）)]|所定|違反の|[・~～〜（(]|$"
)
_DELETED_ITEMS = re.compile(one_or_range(NUMERAL + _BRANCHES.pattern) + "(?=(?:削除|略)$)")
_POINTS_BACK = re.compile(f"前{NUMERAL}?各?[項条]|第{NUMERAL}項")
_LEADS_ITEMS = re.compile("[次左](?:([のノ]各号)|[のにノニ])")
_LONGEST_ITEM = 30  # in lines


def restore_gaps(lines: list[Line]) -> list[Line]:
    """The lines, with a space after each number that surely begins a provision."""
    count = _Count(lines)
    restored: list[Line] = []
    for at, line in enumerate(lines):
        if line.is_plain and not line.listed:
            text, origins = respell(line.text)
            if end := count.number_end(text, restored[-1] if restored else None, at):
                cut = source_offset(origins, end)
                number, rest = line.text[:cut].rstrip(".．。:："), line.text[cut:].lstrip()
                parted = Line.of(f"{number}　{rest}")
                line = replace(parted, notes=line.notes) if parted.marker else line
        if line.marker:
            count.note(line.marker)
        restored.append(line)
    return restored


class _Count:
    """The last number of each kind."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        articles = [e.marker for e in lines if e.marker and e.marker.level == "article"]
        self._as_printed = {marker.num for marker in articles}
        runs_on = sum(_is_run_on(_ARTICLE.match(line.spelt)) for line in lines if line.is_plain)
        self._gapless = runs_on > 2 * len(articles)
        self._article: str | None = None
        self._last: dict[str, int] = {}
        self._in_appendix = False

    def note(self, marker: Marker) -> None:
        if marker.level == "number":
            nums = {
                series: int(num.split(":")[-1].split("_")[0]) for series, num in marker.readings
            }
            if "paragraph" in nums:
                self._last = {}
            elif "kanji" in nums:
                self._last.pop("iroha", None)
            self._last |= nums
            return
        self._last = {}
        if marker.level == "article":
            self._article = marker.num
        elif marker.level in ("supplement", "appendix"):
            self._article, self._in_appendix = None, marker.level == "appendix"

    def number_end(self, text: str, before: Line | None, at: int) -> int:
        """Where the number ends with which line `at` begins; 0 if it has none."""
        if self._in_appendix or (before and dangles(before.text)):
            return 0
        if match := _ARTICLE.match(text):
            return match.end() if self._is_article(match, before) else 0
        if match := _PARAGRAPH.match(text):
            return match.end() if before and self._is_paragraph(match, before) else 0
        if not self._gapless:
            return 0
        if match := _HEADING.match(text):
            return match.end() if _is_run_on(match) and not is_finished(text) else 0
        return self._item_end(text, before, at) if before else 0

    def _is_article(self, match: re.Match[str], before: Line | None) -> bool:
        num = num_of(match["title"])
        is_deleted = match.string[match.end() :] in ("削除", "略")
        if not _is_run_on(match) or (":" in num and not is_deleted):
            return False
        apart = before is None or before.looks_like_caption or is_finished(before.text)
        if not self._gapless:
            return apart and follows(self._article, num) and num not in self._as_printed
        return (comes_later if apart or not self._article else follows)(self._article, num)

    def _is_paragraph(self, match: re.Match[str], before: Line) -> bool:
        rest = match.string[match.end() :]
        may_be_first = not self._article and (before.marker or before.looks_like_caption)
        if int(match[0]) != self._last.get("paragraph", 0 if may_be_first else 1) + 1:
            return False
        if self._gapless:
            return bool(rest) and not (continues(rest) or begins_with_unit(rest))
        return bool(_POINTS_BACK.match(rest) and (before.marker or is_finished(before.text)))

    def _item_end(self, text: str, before: Line, at: int) -> int:
        if deleted := _DELETED_ITEMS.match(text):
            return deleted.end()
        for series, name in (("iroha", _iroha), ("kanji", to_kanji)):
            last = self._last.get(series, 0)
            if last and (branch := _BRANCHES.match(text.removeprefix(name(last)))) and branch[0]:
                return len(name(last)) + branch.end()
            if text.startswith(name(last + 1)) and (last or self._starts_list(before, name(2), at)):
                return len(name(last + 1))
        return 0

    def _starts_list(self, before: Line, second: str, at: int) -> bool:
        """一般の… begins no list, unless 次の各号 announces one, or 次に does and a 二 follows."""
        coming = self._lines[at + 1 : at + _LONGEST_ITEM]
        lead = _LEADS_ITEMS.search(before.spelt)
        return bool(lead and (lead[1] or any(line.spelt.startswith(second) for line in coming)))


def _iroha(number: int) -> str:
    return IROHA[(number - 1) % len(IROHA)]


def _is_run_on(number: re.Match[str] | None) -> bool:
    """Whether what follows a number can be the start of a provision's text."""
    if number is None or is_instruction(number.string):
        return False
    rest = number.string[number.end() :].lstrip()
    return not (continues(rest) or _REFERS.match(rest))
