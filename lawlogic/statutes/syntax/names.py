"""The names of other laws: where one begins, and which law a short name stands for."""

import re
from functools import lru_cache

from lawlogic.statutes.syntax.addresses import THIS_LAW, UNKNOWN_LAW, UNKNOWN_OLD_LAW, CitedLaw
from lawlogic.statutes.syntax.lexicon import (
    AFTER_ERA,
    AND_OR,
    ERAS,
    KANJI,
    KATAKANA,
    NUMERAL,
    THIS_LAW_FORMS,
)

_MAX_NAME = 160
_KINDS = "法律|法|令|規則|条例|条約|協定|規程|憲章|議定書|規約|定款"
_BEFORE_PROVISION = f"（|第{NUMERAL}[編章条項]|附則|別表"
# A law's number, 同法, この法律, or the last word of a name. Only an Act is looked for where
# neither a number nor a provision follows.
NAME_END = re.compile(
    "|".join(
        (
            *(era + AFTER_ERA for era in ERAS),
            "同法(?![人令])(?<![共合]同法)",
            *(f"{this}(?=(?:[のノ]規定)?[はハ（]|{_BEFORE_PROVISION})" for this in THIS_LAW_FORMS),
            f"法(?<![方用手寸違適工司立]法)(?<!この法)律?(?:(?![{KANJI}])|(?=中|{AND_OR}))",
            *(f"{kind}(?={_BEFORE_PROVISION})" for kind in _KINDS.split("|")),
        )
    )
)
# （以下「図書法」という。）, （令和九年法律第十二号。次条において「旧法」と総称する。）
_SHORT_NAME = re.compile(f"「([^「」]{{0,60}}(?:{_KINDS}))」(?:と(?:いう|総称|いい)|ト[称謂])")

_LETTER = f"[{KANJI}{KATAKANA}・Ａ-Ｚａ-ｚ]"
# Hiragana usually ends a name that is one compound. These words are parts of such names.
_INSIDE_NAMES = (
    "たばこ|じん肺|あへん|地すべり|がん対|こども|子ども|子育て|まち・ひと・しごと|いじめ|と畜|とん税|とん譲|当せん|すき入|へき地"
    "|のぞみの園|為替及び外国|管理及び難民|毒物及び劇|麻薬及び向|類及び不当|職員及び小型|造成及び特定|母子及び父子並びに寡"
    "|母子及び寡|法士及び作業|官及び労働保険審|官及び社会保険審|者庁及び消|防除及び振|法の適用に関する通|に対する特別給|に対する特別弔"
)
# It is matched on reversed text, from the name's end towards its beginning.
_COMPOUND = re.compile(f"(?:{_INSIDE_NAMES[::-1]}|{_LETTER})*")
# A compound that only ends a longer name: 図書の貸出しに関する「特別措置法」
_LAST_WORD = re.compile(
    f"(?:(?:特別|臨時|緊急|暫定|応急)?(?:措置|特例|施行|[刑民]事特別)法|{_KINDS}|[政省府勅命法]令)"
    "(?:施行[法令]|施行規則)?等?"
)
# The last of the words that may come before a long name, and are hardly ever part of one
_BEFORE_NAME = re.compile(
    "(?s:.*)(?:[。「」（）　]|[ぁ-ん]、"
    "|(?:場合|際|後|の間|日|上|書|[条項号法律）二三四五六七八九十])、"
    f"|、(?!介護休業|{_LETTER}{{1,9}}(?:及び{_LETTER}{{1,9}}の|等[のに]|、|その他))"
    "|(?:改正|廃止|読替え)[前後]の|規定(?:による|により|する|に基づく|及び|並びに|中)|[準適]用(?:する|される)"
    "|(?:とされ|みなされ|読み替えられ)[るた]|において|(?:場合|の間|後)における"
    "|又は(?!家族介護)|若しくは|について(?!の)は?|にあ[つっ]ては|[にと]は|ときは|その他の?"
    f"|(?:{NUMERAL}[条項号]|）)(?:中|の|及び|並びに|に係る|に関する|に掲げる|に定める)"
    "|(?:法|法律|令|業務|もの|罪)(?:及び|並びに)|(?<![ぁ-ん])(?<!状態)[はがで](?![ぁ-ん]|行う|実施)"
    "|現に|[日行][前後]に|のうち|もの[がはで]|その|当該|につき|であ[つっ]て|業務を|に関し|の際|の日から|ニ[付於]テハ?)"
    "(?:[にのは]|及び|並びに)?(?:掲げる|定める)?"
)
# Words that run into the name after them: 第五条中図書法, その他図書法, 又ハ図書法
_LEADING_WORDS = re.compile(
    f"(?:.*別表(?:第{NUMERAL})?|.*第{NUMERAL}[条項号](?:[のノ]{NUMERAL})*(?:中|及|並)?"
    f"|.*(?:[{KANJI}][ハヲノニ]|[{KANJI}][ニトク][ハモ]|[於付依因従][テリルヒ]ハ?"
    f"|トキハ|[スレ]ル|モノハ)(?![{KATAKANA}])"
    f"|.*(?:規定|表)中|.*[法律]及|.*[但対]シ|(?<=[）」])中(?![小央心部間国])|当該|施行[後前]|以後|(?<=その)他|(?<=の)[際間]|(?<=[のノ]){NUMERAL}中)+(?=.)"
)
# 館長は、「みどり」町図書館条例
_PLACE_IN_HIRAGANA = re.compile(
    "(?:^|[、。（「　]|及び|並びに|又は|若しくは|[前後]の|する|による)"
    "((?!その|この|これら)[ぁ-ん]{2,6})(?<![のるたびにをてで])$"
)
# This law as it stood at another time may have been numbered otherwise.
_OLD_VERSION = ("改正前の", "廃止前の", "失効前の", "従前の", "改正前ノ", "廃止前ノ", "従前ノ")
OTHER_VERSION = (*_OLD_VERSION, "改正後の", "改正後ノ")
# 旧図書法, 改正前図書法. A few titles have 旧 of their own.
_OLD_NAME = re.compile("^旧(?![軍令]|外地|勲章)|改正前|廃止前|旧法$")
# A short name whose definition was not seen: 旧法, 改正後図書法
_UNDEFINED = re.compile("^[新旧同]|改正[前後]|廃止前|[新旧]法$")


class LawNames:
    """The names met so far in one law, each with the law that it stands for."""

    def __init__(self, title: str | None) -> None:
        self._this_law = THIS_LAW
        self._main: dict[str, CitedLaw] = {}
        self._laws = self._main
        # Names by their last characters. A name once seen with its number is surest.
        self._seen: dict[str, list[str]] = {}
        if title:
            self._laws[title] = THIS_LAW
            self._remember(title)

    def enter_supplement(self, amending: bool) -> None:
        """Each 附則 defines its own 新法 and 旧法, and an amending one cites this law as it was."""
        self._laws = {}
        self._this_law = UNKNOWN_LAW if amending else THIS_LAW

    def read(self, text: str, end: int, numbered: bool) -> tuple[int, str]:
        """Where the name that ends at `end` begins, and the name."""
        before = text[max(end - _MAX_NAME, 0) : end]
        name = before[-_compound_length(before[-40:]) :]
        for seen in self._seen.get(name, ()):
            if before.endswith(seen):
                return end - len(seen), seen
        rest = before[: -len(name)]
        if name[0] in "市町村区県郡" and (place := _PLACE_IN_HIRAGANA.search(rest[-12:])):
            return end - len(name) - len(place[1]), place[1] + name
        goes_on = rest.endswith(
            ("る", "ニ関スル", "に伴う", "等の", "ための")
        ) and _LAST_WORD.fullmatch(name)
        if goes_on and (numbered or not self.is_known(name)):
            other_words = _BEFORE_NAME.match(rest)
            name = before[other_words.end() :] if other_words else before
        return end - len(name), name

    def is_known(self, name: str) -> bool:
        return name in self._laws or name in self._main

    def law(self, name: str, number: str | None) -> CitedLaw:
        """The law meant by a name, which may have its number after it."""
        known = self._laws.get(name) or self._main.get(name)
        if known == THIS_LAW:
            return self._this_law
        if known and (not number or known.name != name):
            return known
        if _LAST_WORD.fullmatch(name) or (not number and _UNDEFINED.search(name)):
            return UNKNOWN_OLD_LAW if _OLD_NAME.search(name) else UNKNOWN_LAW
        old = _OLD_NAME.match(name) is not None
        law = CitedLaw(name.removeprefix("旧") if old else name, number, old)
        if number:
            # Amending laws share their titles, so after two numbers the title alone says neither.
            self._laws[name] = law if known in (None, law) else CitedLaw(name)
            self._remember(name)
        return law

    def define(self, parenthesis: str, law: CitedLaw) -> None:
        """Note the short name, if any, that a parenthesis gives to the law before it."""
        if "「" in parenthesis and (short := _SHORT_NAME.search(parenthesis)):
            self._laws[short[1]] = _as_it_was(law) if _OLD_NAME.match(short[1]) else law
            self._remember(short[1])

    def _remember(self, name: str) -> None:
        names = self._seen.setdefault(name[-_compound_length(name[-40:]) :], [])
        if name not in names and not _LAST_WORD.fullmatch(name):
            names.append(name)
            names.sort(key=len, reverse=True)


def in_version(law: CitedLaw, text: str, start: int) -> CitedLaw:
    """A law in the version that the words before `start` give it."""
    if not text.endswith(OTHER_VERSION, 0, start):
        return law
    if text.endswith(_OLD_VERSION, 0, start):
        return _as_it_was(law)
    return UNKNOWN_LAW if law == THIS_LAW else law._replace(old=False)


def _as_it_was(law: CitedLaw) -> CitedLaw:
    return UNKNOWN_OLD_LAW if law == THIS_LAW else law._replace(old=True)


def _compound_length(text: str) -> int:
    compound = _COMPOUND.match(text[::-1])
    assert compound
    return _without_leading_words(text[-compound.end() - 2 :], compound.end())


@lru_cache(maxsize=8192)
def _without_leading_words(text: str, length: int) -> int:
    leading = _LEADING_WORDS.match(text, len(text) - length)
    return len(text) - leading.end() if leading else length
