"""The number or heading that a line begins with. Whether it counts is for its context to say."""

import re
import unicodedata
from dataclasses import dataclass

from lawlogic.statutes.readers.naming import HEADING_UNITS, num_of
from lawlogic.statutes.readers.text.sentences import begins_with_unit
from lawlogic.statutes.syntax.lexicon import ERA, IROHA, KANJI_DIGITS, NUMERAL
from lawlogic.statutes.syntax.normalising import respell, source_offset, spelt

_KANJI = f"[{KANJI_DIGITS}]{{1,9}}"
_ARABIC = "[0-9０-９]{1,3}"
_BRANCHES = f"(?:[のノ]{NUMERAL}){{0,6}}"
_END = r"(?:(?P<gap>\s+)|$)"


def one_or_range(number: str) -> str:
    """三, 三及び四, 三から五まで or 三乃至五."""
    return f"{number}(?:(?:及び?|乃至|[、・~～〜]){number}|から{number}まで)?"


_LEVELS = {unit: level for level, unit in HEADING_UNITS.items()}
# 第二章の二　雑則
_HEADING = re.compile(
    "(?P<title>" + one_or_range(f"第{NUMERAL}[{''.join(_LEVELS)}]{_BRANCHES}") + ")" + _END
)
# （目的）, but not （略） or （削除）, which stand for the text itself
OPEN, CLOSE = r"[（(〔【［\[]", r"[）)〕】］\]]"
CAPTION = f"{OPEN}(?!(?:[省中]?略|以下略|削除|「?次のよう」?略){CLOSE})[^。]{{1,200}}?{CLOSE}"
# 第四条の二, perhaps with its caption before or after it: 第４条（目的）
_ARTICLE = re.compile(
    rf"(?:(?P<before>{CAPTION})\s*(?=第{NUMERAL}条{_BRANCHES}(?:　|$)))?"
    + ("(?P<title>" + one_or_range(f"第{NUMERAL}条{_BRANCHES}") + ")")
    + rf"(?:\s?(?P<after>{CAPTION}))?{_END}"
)
# 附　則　（令和九年三月一日法律第一二号）　抄
_SUPPLEMENT = re.compile(
    r"(?P<title>[附付]\s*則)\s*(?!\s)"
    rf"(?:(?:{OPEN}(?!抄)|(?={ERA}[^。の]*号))(?P<law>.{{1,200}}?)(?:{CLOSE}|(?<=号)))?"
    r"\s*(?!\s)(?:[（(]?抄[）)]?)?"
)
# 別表第一　手数料（第五条関係）, 別記様式, 第２号様式
_APPENDIX = re.compile(
    rf"(?P<title>(?:附則)?(?:別\s?[表記紙図添]|様式|書式|[付附][録表]|第{NUMERAL}号(?=[様書]式))"
    rf"(?:[様書]式)?(?:第?{NUMERAL}号?{_BRANCHES}|[甲乙丙丁]号)?(?:[様書]式|表)?"
    r"(?:\s+[^。（(\s][^。]{0,100}?)??)\s*(?P<related>[（(][^。]{1,300}[）)])?"
    r"(?(related)(?:\s[^。]{1,100})?)"
)
_KANA = "[ア-ン]"
_LETTERS = "[a-zａ-ｚⅰ-ⅻ]{1,7}"
_CIRCLED = "[①-⑳㉑-㉟]"
_NUMBER = re.compile(
    "(?P<title>"
    + one_or_range(
        rf"(?:{_KANJI}{_BRANCHES}|{_ARABIC}|{_KANA}|{_LETTERS}|{_CIRCLED}|[⑴-⒇]"
        rf"|[（(] ?(?:{_KANJI}|{_ARABIC}|{_KANA}|{_LETTERS}) ?[）)]{_BRANCHES}|[○〇]{_ARABIC})"
    )
    + r")(?:(?<=[0-9０-９])[.．)）](?![0-9０-９])\s*|(?P<gap>\s+)|$|(?<=[）)①-⒇]))"
)
_TENS = ("", "x", "xx", "xxx", "xl")
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ALPHABETS = {
    "iroha": list(IROHA + "ン"),
    "aiueo": list(
        "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
    ),
    "roman": [tens + ones for tens in _TENS for ones in _ONES][1:],
    "latin": list("abcdefghijklmnopqrstuvwxyz"),
}
_LIMIT = re.compile(
    "(?:[万億]?円|[箇かカヵヶ]?月|[人日年歳倍回]|[週時]間)(?:以[上下内]|未満)"
)  # 3　人以上
_PINPOINT = re.compile(f"第{NUMERAL}[項号]")
_RANGE_WORD = re.compile("及び?|乃至|[、・~〜]|から|まで")


@dataclass(frozen=True, slots=True)
class Marker:
    """What a line begins with, and the `rest` of the line."""

    level: str  # a heading's level, article, supplement, appendix, or number
    title: str
    rest: str = ""
    num: str = ""
    caption: str | None = None
    amending_law: str | None = None
    # For a number, each series that it may belong to and its Num there: イ is first or second.
    readings: tuple[tuple[str, str], ...] = ()
    wide_gap: bool = False  # a full-width space or a tab follows, as no running text has

    @property
    def may_be_wording(self) -> bool:
        """Whether it reads on as a PDF spaces its figures: 3 人以上, 第 3 条 第 2 項"""
        if self.wide_gap:
            return False
        if self.level == "article":
            return _PINPOINT.match(spelt(self.rest[:20])) is not None
        return self.title.isdecimal() and begins_with_unit(self.rest)


def find_marker(source: str) -> Marker | None:
    """The marker at the start of a line that is stripped of space."""
    line, origins = respell(source)

    def printed(start: int, end: int = len(line)) -> str:
        return source[source_offset(origins, start) : source_offset(origins, end)]

    if (match := _HEADING.match(line)) and len(line) < 300 and not line.endswith("。"):
        title, rest = match["title"], printed(match.end())
        level = next(_LEVELS[char] for char in title if char in _LEVELS)
        return Marker(level, title, rest, num_of(title), wide_gap=_is_wide(match))
    if match := _ARTICLE.match(line):
        title, rest, num = (
            printed(*match.span("title")),
            printed(match.end()),
            num_of(match["title"]),
        )
        caption = next((printed(*match.span(at)) for at in ("before", "after") if match[at]), None)
        return Marker("article", title, rest, num, caption, wide_gap=_is_wide(match))
    if len(line) < 500:
        if match := _SUPPLEMENT.fullmatch(line):
            plain = line == "附則"
            return Marker(
                "supplement", match["title"], amending_law=match["law"], wide_gap=not plain
            )
        if match := _APPENDIX.fullmatch(line):
            related = match["related"]
            return Marker("appendix", match["title"], caption=related, wide_gap=bool(related))
    if (match := _NUMBER.match(line)) and (
        readings := _readings(title := match["title"].replace(" ", ""))
    ):
        wide = _is_wide(match) and not (title.isdecimal() and _LIMIT.match(line, match.end()))
        return Marker("number", title, printed(match.end()), readings=readings, wide_gap=wide)
    return None


def follows(before: str | None, num: str) -> bool:
    """Whether `num` is the very next after `before`: 4 or 3_2 after 3, and 1 after None."""
    last, first = _last(before), _first(num)
    at = len(first) - 1
    return at <= len(last) and first == (*last[:at], last[at] + 1 if at < len(last) else 2)


def comes_later(before: str | None, num: str) -> bool:
    """Whether `num` is anywhere after `before`, as in an extract that leaves numbers out."""
    return _first(num) > _last(before)


def _first(num: str) -> tuple[int, ...]:
    return tuple(map(int, num.split(":")[0].split("_")))


def _last(num: str | None) -> tuple[int, ...]:
    return _first(num.split(":")[-1]) if num else (0,)


def _is_wide(match: re.Match[str]) -> bool:
    return bool((match["gap"] or "").strip(" "))


def _readings(title: str) -> tuple[tuple[str, str], ...]:
    plain = unicodedata.normalize("NFKC", title)
    form = "({})" if plain[0] == "(" else "{}"
    bare = plain.replace("(", "").replace(")", "")
    ends = [end.lstrip("○") for end in _RANGE_WORD.split(bare) if end]
    if not all(re.match(NUMERAL, end) for end in ends):
        return tuple(
            (form.format(name), ":".join(str(letters.index(end) + 1) for end in ends))
            for name, letters in _ALPHABETS.items()
            if all(end in letters for end in ends)
        )
    if re.match(f"{_CIRCLED}|[○〇]{_ARABIC}", title):
        num = num_of(bare.lstrip("○〇"))
        return ("circled", num), ("paragraph", num)
    if not bare[0].isascii():
        return ((form.format("kanji"), num_of(bare)),)
    if plain[0] == "(":
        return (("(arabic)", num_of(bare)),)
    return ("arabic", num_of(bare)), ("paragraph", num_of(bare))
