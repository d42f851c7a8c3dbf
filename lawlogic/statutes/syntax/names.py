"""The names of other laws, and which law a short name stands for."""

import re

from lawlogic.statutes.syntax.addresses import THIS_LAW, UNKNOWN_LAW, UNKNOWN_OLD_LAW, CitedLaw
from lawlogic.statutes.syntax.lexicon import AFTER_ERA, AND_OR, ERAS, KANJI, NUMERAL, THIS_LAW_FORMS
from lawlogic.statutes.syntax.titles import KINDS, LAST_WORD, act_of, last_compound, title_ending

_MAX_NAME = 160
_BEFORE_PROVISION = f"　?(?:（|第{NUMERAL}[編章条項]|[附本]則|別表)"
_AS_A_WHOLE = "の規定|[のを][適準]用|をいう"
_SAME_KINDS = "[政省府勅]?令|(?:施行)?規則|施行令|条例|条約|協定|規程"
SAME_LAW = re.compile(f"同(?:法|{_SAME_KINDS})")
# A law's number, 同法, この法律, or the last word of a name. Only an Act is looked for where
# nothing that follows shows a law to be meant.
NAME_END = re.compile(
    "|".join(
        (
            *(era + AFTER_ERA for era in ERAS),
            "同法(?![人令]|施行[令規細])(?<![共合]同法)",
            f"同(?<![共合]同)(?:{_SAME_KINDS})(?![状和])",
            *(
                f"{this}(?=(?:[のノ]規定)?[はハ（]|(?:の規定)?[のを]適用|の違反|{_BEFORE_PROVISION})"
                for this in THIS_LAW_FORMS
            ),
            f"法(?<![方用手寸違適工司立]法)(?<!この法)律?(?:(?![{KANJI}])|(?=中|{AND_OR}))",
            *(
                f"{kind}(?<![附本原罰総雑補]則|方法)(?={_BEFORE_PROVISION}|(?<![手工]法)(?:{_AS_A_WHOLE}))"
                for kind in KINDS.split("|")
            ),
        )
    )
)
# （以下「図書法」という。）, （次条において「旧法」と総称する。）, （以下法という。）
_SHORT_NAME = re.compile(
    f"(?:「([^「」]{{1,60}})」|以下(?:単に)?([{KANJI}]{{1,12}}))(?:と(?:いう|総称|いい)|ト[称謂])"
)
LIKE_A_NAME = re.compile(f"[^。、]{{0,60}}(?:{KINDS})")
# A longer title may end in this law's: 「町の保有する」凧に関する法律. None goes on from these.
_ENDS_PHRASE = re.compile("(?:に係る|における|及び|並びに|より|から|[、をにとがは])$")
# This law as it stood at another time may have been numbered otherwise.
_OLD_VERSION = ("改正前の", "廃止前の", "失効前の", "従前の", "改正前ノ", "廃止前ノ", "従前ノ")
OTHER_VERSION = (*_OLD_VERSION, "改正後の", "改正後ノ")
# 旧図書法, 改正前図書法. A few titles have 旧 of their own.
_OLD_NAME = re.compile("^旧(?![軍令]|外地|勲章|日本占領)|改正前|廃止前|旧法$")
# A short name whose definition was not seen: 旧法, 改正後図書法
_UNDEFINED = re.compile(
    "^(?:新(?!.*に関する|型|幹線|都市|住宅市|.{1,3}[県市区町村].)|[旧同])|改正[前後]|廃止前|[新旧]法$"
)
_VERSION = re.compile(".*(?:改正[前後]|廃止前)の?|[新旧]")


class LawNames:
    """The names met so far in one law, each with the law that it stands for."""

    def __init__(self, title: str | None, number: str | None) -> None:
        self._this_law, self._number = THIS_LAW, number
        self._main: dict[str, CitedLaw] = {}
        self._laws = self._main
        # Names by their last characters. A name once seen with its number is surest.
        self._seen: dict[str, list[str]] = {}
        # By a name without its version: 改正後図書法 also tells what 改正前図書法 is.
        self._stems: dict[str, CitedLaw] = {}
        self._implied = implied_names(title or "")
        if title:
            self._laws[title] = THIS_LAW
            self._stems = {name: CitedLaw(name) for name in self._implied.values()}
            for name in (title, *self._stems):
                self._remember(name)

    def enter_supplement(self, amending: bool) -> None:
        """Each 附則 defines its own 新法 and 旧法, and an amending one cites this law as it was."""
        self._laws = {}
        self._this_law = UNKNOWN_LAW if amending else THIS_LAW
        if amending:  # It may have amended the orders of many Acts.
            self._implied = {}

    def read(self, text: str, end: int, number: str | None) -> tuple[int, str]:
        """Where the name that ends at `end` begins, and the name."""
        before = text[max(end - _MAX_NAME, 0) : end]
        name = last_compound(before) or before[-1:]
        for seen in self._seen.get(name, ()):
            if before.endswith(seen) and not self._only_ends_in(before, name, seen, number):
                return end - len(seen), seen
        title = title_ending(before, name, number)
        if not number and self._is_short_name(name) and not _is_own_word(title, name):
            title = name
        return end - len(title), title

    def is_known(self, name: str) -> bool:
        return self._known(name) is not None

    def may_be_anothers(self, name: str) -> bool:
        """An amendment that comes with a new Act calls that one 法: 法の施行の日から施行する."""
        return self._this_law != THIS_LAW and name == "法" and name not in self._laws

    def law(self, name: str, number: str | None) -> CitedLaw:
        """The law meant by a name, which may have its number after it."""
        known = self._known(name)
        if known == THIS_LAW:
            return self._this_law
        if known and (not number or known.name != name):
            return known
        if not number and name in self._implied:
            return self.law(self._implied[name], None)
        if LAST_WORD.fullmatch(name) and number:
            return CitedLaw(number, number)
        is_title = number or name in self._stems
        if LAST_WORD.fullmatch(name) or (not is_title and _UNDEFINED.search(name)):
            return self._in_another_version(name)
        old = _OLD_NAME.match(name) is not None and name not in self._implied.values()
        law = CitedLaw(name.removeprefix("旧") if old else name, number, old)
        if number:
            # Amending laws share their titles, so after two numbers the title alone says neither.
            self._laws[name] = law if known in (None, law) else CitedLaw(name)
            self._remember(name)
        elif not name.endswith("改正法"):  # which is no title, but a short name from elsewhere
            self._stems.setdefault(name, law)
        return law

    def define_in(self, parenthesis: str, law: CitedLaw, numbered: bool) -> None:
        """Note the short name, if any, that a parenthesis gives to the law before it."""
        for match in _SHORT_NAME.finditer(parenthesis):
            short = match[1] or match[2]
            if LIKE_A_NAME.fullmatch(short) or (numbered and parenthesis.count("（") == 1):
                self.define(short, law)
                return

    def define(self, short: str, law: CitedLaw) -> None:
        self._laws[short] = _as_it_was(law) if _OLD_NAME.match(short) else law
        self._remember(short)
        if (version := _VERSION.match(short)) and law != THIS_LAW and not law.is_unknown:
            self._stems[short[version.end() :]] = law

    def _known(self, name: str) -> CitedLaw | None:
        return self._laws.get(name) or self._main.get(name)

    def _is_short_name(self, name: str) -> bool:
        return self.is_known(name) or name in self._implied

    def _only_ends_in(self, before: str, compound: str, seen: str, number: str | None) -> bool:
        """Whether a name that was seen before is here only the end of another law's."""
        law = self._known(seen)
        if not law or not (number or law == THIS_LAW):
            return False
        own_number = self._number if law == THIS_LAW else law.number
        if number and number == own_number:
            return False
        if len(title_ending(before, compound, number)) <= len(seen):
            return False
        return not _ENDS_PHRASE.search(before[: -len(seen)][-4:])

    def _in_another_version(self, name: str) -> CitedLaw:
        version = _VERSION.match(name)
        stem = name[version.end() :] if version else ""
        law = None if LAST_WORD.fullmatch(stem) else self._known(stem) or self._stems.get(stem)
        old = _OLD_NAME.search(name) is not None
        if law and law != THIS_LAW:
            return law._replace(old=old)
        return UNKNOWN_OLD_LAW if old else UNKNOWN_LAW

    def _remember(self, name: str) -> None:
        names = self._seen.setdefault(last_compound(name), [])
        if name not in names and not LAST_WORD.fullmatch(name):
            names.append(name)
            names.sort(key=len, reverse=True)


def implied_names(title: str) -> dict[str, str]:
    """What 法 and 令 mean in an order that does not say: those in its own title."""
    if not (act := act_of(title)):
        return {}
    if act.endswith("条例"):
        return {"条例": act}
    return {"法": act} if title.endswith(("施行令", "政令")) else {"法": act, "令": f"{act}施行令"}


def is_of_kind(same: str, law: CitedLaw, written: str) -> bool:
    """Whether 同法, 同令 or the like can mean a law. 同令 also serves for a ministry's 規則."""
    name = written if law == THIS_LAW or law.is_unknown else law.name
    name = name.rpartition("第")[0] if name == law.number else name
    if same == "同法":
        return name.endswith(("法", "法律"))
    if same == "同令" and not name.endswith(("法", "法律")):
        return "令第" in law.number if law.number else name.endswith(("令", "則"))
    return name.endswith(same[1:]) or f"{same[1:]}第" in (law.number or "")


def in_version(law: CitedLaw, text: str, start: int) -> CitedLaw:
    """A law in the version that the words before `start` give it."""
    if not text.endswith(OTHER_VERSION, 0, start):
        return law
    if text.endswith(_OLD_VERSION, 0, start):
        return _as_it_was(law)
    return UNKNOWN_LAW if law == THIS_LAW else law._replace(old=False)


def _as_it_was(law: CitedLaw) -> CitedLaw:
    return UNKNOWN_OLD_LAW if law == THIS_LAW else law._replace(old=True)


def _is_own_word(title: str, short: str) -> bool:
    """凧揚げ法 is another law even where 法 is a short name, but 「届出に係る」法 is that one."""
    return title.removesuffix(short).endswith(("げ", "け", "づくり"))
