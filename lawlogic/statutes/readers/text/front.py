"""What stands before a law's provisions: its title, number, history and table of contents."""

import re
from dataclasses import dataclass, field

from lawlogic.statutes.readers.naming import HEADING_UNITS
from lawlogic.statutes.readers.text.lines import Line
from lawlogic.statutes.readers.text.sentences import continues, dangles, is_finished
from lawlogic.statutes.syntax.lexicon import DIGITS, NUMERAL, YEAR

_DAY = f"{NUMERAL}月{NUMERAL}日"
_KIND = rf"(?:[^\s（()）。]{{0,60}}?第{NUMERAL}号|[一-龥]{{0,12}}(?:憲法|[規細]則|規[約程]|条例))"
# （令和九年三月一日法律第十二号）, perhaps with 最終改正：… after it. The day is no part of it.
_LAW_NUMBER = re.compile(
    rf"[（(]?(?P<year>{YEAR})(?:{_DAY})?\s*(?P<kind>{_KIND})[）)]?\s*(?:抄|最終改正.*)?"
)
# Ordinances put the day on one line and 条例第１号 on the next.
_DATE = re.compile(rf"[（(]?{YEAR}{_DAY}\s*(?:制定|公布|施行)?[）)]?")
_HISTORY = re.compile(
    rf"[（(]?(?:最終|一部|全部)?改正(?:[\s：:].*|{YEAR}.*)?|施行日[：:].*|前\s*文"
)
_CONTENTS_LABEL = re.compile(r"[<＜【〔]?(?:\w{1,60}[法律令則例])?目\s*次[>＞】〕]?")
# （第一条―第四条）
_ARTICLE_RANGE = re.compile(rf"[（(]第{NUMERAL}条[^（(。]{{0,40}}[）)]$")
_LAW_TYPES = {
    "憲法": "Constitution",
    "法律": "Act",
    "政令": "CabinetOrder",
    "勅令": "ImperialOrder",
    "省令": "MinisterialOrdinance",
    "府令": "MinisterialOrdinance",
    "規則": "Rule",
}
_SPACE_AT_FIGURE = re.compile(f" (?=[{DIGITS}元])|(?<=[{DIGITS}元]) ")
_LONGEST_TITLE = 300


@dataclass(slots=True)
class Front:
    """What a text says of itself, and the `lines` that remain."""

    title: str | None = None
    law_number: str | None = None
    lines: list[Line] = field(default_factory=list)

    @property
    def law_type(self) -> str | None:
        kind = re.sub(f"第{NUMERAL}号$", "", self.law_number or "")
        return _LAW_TYPES.get(kind[-2:])


def read_front(lines: list[Line]) -> Front:
    """Take the title, number and table of contents off the lines."""
    end = next((at for at, line in enumerate(lines) if _ends_head(line)), len(lines))
    front = Front()
    others: list[Line] = []
    title_at = 0
    date = ""
    for line in lines[:end]:
        text = _SPACE_AT_FIGURE.sub("", line.spelt)
        number = _LAW_NUMBER.fullmatch(text) or _LAW_NUMBER.fullmatch(date + text)
        date = text.strip("（()）") if _DATE.fullmatch(text) else ""
        if number and not front.law_number:
            front.law_number = number["year"] + number["kind"]
            title_at = max(len(others) - 1, 0)
        elif not (number or date or _HISTORY.fullmatch(text)):
            others.append(line)
    rest = _without_contents(lines[end:])
    has_articles = any(line.marker and line.marker.level != "number" for line in rest)
    if not (front.law_number or has_articles):
        return Front(lines=lines)
    if others and _is_title(others[title_at], [*others[title_at + 1 :], *rest[:1]], front):
        front.title = others[title_at].spelt.lstrip("○〇")
        others = [line for line in others if line.spelt.lstrip("○〇") != front.title]
    front.lines = others + rest
    return front


def _ends_head(line: Line) -> bool:
    return bool(
        line.marker
        or (is_finished(line.text) and not _LAW_NUMBER.match(line.spelt))
        or _CONTENTS_LABEL.fullmatch(line.spelt)
    )


def _is_title(line: Line, later: list[Line], front: Front) -> bool:
    if line.looks_like_caption or len(line.text) > _LONGEST_TITLE:
        return False
    runs_on = dangles(line.text) or any(continues(after.text) for after in later[:1])
    return bool(front.law_number) or not runs_on


def _without_contents(lines: list[Line]) -> list[Line]:
    start = next(
        (
            at
            for at, line in enumerate(lines)
            if line.marker or _CONTENTS_LABEL.fullmatch(line.spelt)
        ),
        len(lines),
    )
    labelled = start < len(lines) and not lines[start].marker
    first = end = start + labelled
    supplements = 0
    while end < len(lines) and _may_be_entry(lines[end], labelled):
        supplements += _key(lines[end])[0] == "supplement"
        if supplements > 1:  # a law not yet in force may show nothing but its 附則
            break
        end += 1
    # The text begins where the first entry comes again, or else after the last sure entry.
    entries = [at for at in range(first, end) if lines[at].marker]
    again = [at for at in entries[1:] if _key(lines[at]) == _key(lines[entries[0]])]
    sure = [at + 1 for at in entries if _is_sure_entry(lines[at])]
    ranged = any(_ARTICLE_RANGE.search(lines[at].spelt) for at in entries)
    if again:
        resume = again[-1] - lines[again[-1] - 1].looks_like_caption
    else:
        resume = max(sure, default=first) if labelled or ranged else start
    return lines[:start] + [
        line for line in lines[resume:] if not (line.is_plain and line.spelt in ("前文", "前　文"))
    ]


def _may_be_entry(line: Line, labelled: bool) -> bool:
    if not line.marker:
        return line.spelt == "前文" or line.looks_like_caption
    if line.marker.level == "article":
        return labelled and not is_finished(line.text)
    return line.marker.level in (*HEADING_UNITS, "supplement", "appendix")


def _is_sure_entry(line: Line) -> bool:
    level, _ = _key(line)
    if level == "article":
        return bool(line.marker and (line.marker.caption or line.marker.rest))
    return level not in HEADING_UNITS or _ARTICLE_RANGE.search(line.spelt) is not None


def _key(line: Line) -> tuple[str, str]:
    return (line.marker.level, line.marker.num) if line.marker else ("", "")
