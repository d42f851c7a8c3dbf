"""Reading a sentence from left to right for the names of laws and the mentions of provisions."""

import re

from lawlogic.statutes.extract.references import carrying, mentions, names
from lawlogic.statutes.extract.references.addresses import (
    APPENDIX,
    ARTICLE,
    IROHA,
    ITEM,
    MAIN,
    NOWHERE,
    PARAGRAPH,
    THIS_LAW,
    UNKNOWN_LAW,
    Address,
)
from lawlogic.statutes.extract.references.context import Antecedents, Standpoint, below
from lawlogic.statutes.extract.references.frames import Found, Frame, Frames
from lawlogic.statutes.extract.references.mentions import KANJI, Mention, read_mention
from lawlogic.statutes.syntax.wording import LIST_JOINER

_HIRAGANA = re.compile("[ぁ-ん]")
_JOINER = re.compile(f"(?:の表|の前?の?見出し)?(?:{LIST_JOINER}|(から|乃至|ないし))")
# A kanji before 第五条 is the end of some document's name, unless it ends one of these words.
_NAMES_NOTHING = re.compile(
    f"(?<![{KANJI}）」])|(?<=[及並中際間後前日他上内等時者該付])|(?<=以下|乃至|場合|以降|本則|当時|現在)"
)
# 第五条の改正規定, 第五条の次に一条を加える: an amendment speaks of the law as it then was.
_AMENDED = re.compile(
    "(?:の[^、。（]{0,8})?の改正規定|の次に|の前に[^、。]{1,12}加え|を削"
    "|を[^、。]{1,20}とする改正規定|に[^、。]{1,8}を加え"
)
_THIS_LAW_ITSELF = re.compile(
    "(?<=この法律|この条例|この規則|この政令|この省令)|(?<=本法)(?<![基資]本法)"
)


def scan(
    text: str, standpoint: Standpoint, antecedents: Antecedents, laws: names.LawNames
) -> list[Found]:
    """The mentions in one normalised sentence, in reading order."""
    tokens = list(mentions.MENTION.finditer(text))
    others = list(names.NAME_END.finditer(text))
    if mentions.LETTER_IN_USE.search(text) and _HIRAGANA.search(text):
        others += mentions.LONE_LETTER.finditer(text)
    if others:
        tokens = sorted(others + tokens, key=re.Match.start)
    if not tokens:
        return []
    return _Scanner(text, Frames(text, standpoint, antecedents), laws).read(tokens)


class _Scanner:
    def __init__(self, text: str, frames: Frames, laws: names.LawNames) -> None:
        self._text = text
        self._frames = frames
        self._laws = laws
        self._speaks_of_amendment = "改正" in text or "前の" in text or "前ノ" in text
        self._named: dict[int, tuple[int, str]] = {}  # start and law, by where a mention follows
        self._found: list[Found] = []

    def read(self, tokens: list[re.Match[str]]) -> list[Found]:
        done = 0
        for token in tokens:
            start, end = token.span()
            if start < done:
                continue
            done, frame = end, self._frames.at(start)
            if token.re is not names.NAME_END:
                done = self._mention(frame, start, end)
            elif token[0] == "同法":
                self._law(frame, start, end, frame.antecedents.law, certain=True)
            elif not token[0].endswith("号"):
                self._name(frame, end)
            elif not self._text.endswith("（", 0, start):  # a law known only by its number
                self._law(frame, start, end, self._laws.law(token[0], True), certain=True)
        return self._found

    def _name(self, frame: Frame, end: int) -> None:
        text = self._text
        if _THIS_LAW_ITSELF.match(text, end):
            self._named[self._frames.after(end)] = end, frame.standpoint.law
            return
        numbered = text.startswith("（", end) and bool(names.NUMBER.match(text, end + 1))
        start, name = self._laws.read(text, end, numbered)
        certain = numbered or self._laws.is_known(name)
        self._law(frame, start, end, self._laws.law(name, numbered), certain)

    def _law(self, frame: Frame, start: int, end: int, law: str, certain: bool) -> None:
        text, after = self._text, self._frames.after(end)
        if law == THIS_LAW and text.endswith(names.OTHER_VERSION, 0, start):
            law = UNKNOWN_LAW
        is_act = text[end - 1] in "法律"
        if after > end and (certain or is_act or law.endswith(("令", "規則", "条例"))):
            self._laws.define(text[end:after], law)
        while self._found and self._found[-1].start >= start:
            self._found.pop()  # part of the name: 図書条約第六条に基づく施設に関する法律
        cited = text.startswith(("第", "附則", "別表"), after)
        if cited or certain or (is_act and law != UNKNOWN_LAW):
            frame.antecedents.law = law
        if cited:
            self._named[after] = start, law
        elif certain or text.startswith(("（第", "中"), end):
            frame.previous = Found(start, end, after, [Address(law, MAIN, ())])
            is_defined_here = text.startswith("」と", end) and start == frame.start + 1
            if certain and law not in (THIS_LAW, UNKNOWN_LAW) and not is_defined_here:
                self._found.append(frame.previous)

    def _mention(self, frame: Frame, start: int, end: int) -> int:
        """Note a mention, and say where reading goes on."""
        text = self._text
        if text[end - 1] in IROHA and not _HIRAGANA.search(text):
            end -= 1  # a particle: 第一号ニ掲グル
        mention, named = read_mention(text[start:end]), self._named.get(start)
        if not self._is_reference(mention, start, end, named is not None):
            return end
        previous, after = frame.previous, self._frames.after(end)
        first = named[0] if named else start
        joiner = previous and _JOINER.fullmatch(text, previous.after, first)
        if mention.pointer == "同":
            targets = [below(frame.antecedents.latest(mention.level), mention)]
        elif mention.pointer:
            targets = frame.standpoint.relative(mention)
        elif named:
            targets = [frame.standpoint.named(mention, named[1])]
        else:
            targets = [self._by_number(frame, mention, start, after, bool(joiner))]
        if previous and not joiner:
            frame.applier = previous if carrying.APPLIES.match(text, previous.after) else None
        if self._speaks_of_amendment and self._is_other_version(targets[0], start, after):
            targets = [Address(UNKNOWN_LAW, MAIN, targets[0].steps)]
        if mention.pointer != "この":
            frame.antecedents.said.append((targets[0] if len(targets) == 1 else NOWHERE, mention))
        opens_range = joiner and joiner[1] and previous and previous.mention and not previous.last
        if previous and opens_range and (text[start - 1] != "ら" or "まで" in text[end:after]):
            previous.last, previous.mention, previous.after = targets[-1], mention, after
            previous.end = end + 2 * text.startswith("まで", end)
            return end
        if named and not (self._found and self._found[-1].start >= first):
            start = first
        frame.previous = Found(start, end, after, targets, mention)
        self._found.append(frame.previous)
        return self._more_tables(frame, end) if mention.steps and mention.level == APPENDIX else end

    def _is_other_version(self, target: Address, start: int, after: int) -> bool:
        text = self._text
        return target.law == THIS_LAW and (
            text.endswith(names.OTHER_VERSION, 0, start)
            or (_AMENDED.match(text, after) is not None and "改正規定" in text)
        )

    def _more_tables(self, frame: Frame, end: int) -> int:
        """別表第一及び第二, 別表第一から第三まで."""
        text = self._text
        while (previous := frame.previous) and (joiner := _JOINER.match(text, end)):
            number = mentions.LONE_TABLE_NUMBER.match(text, joiner.end())
            if not number:
                break
            mention, end = read_mention("別表" + number[0]), number.end()
            target, after = (
                previous.targets[0]._replace(steps=mention.steps),
                self._frames.after(end),
            )
            if joiner[1]:
                end += 2 * text.startswith("まで", end)
                previous.last, previous.end, previous.after = target, end, after
            else:
                frame.previous = Found(number.start(), end, after, [target], mention)
                self._found.append(frame.previous)
        return end

    def _is_reference(self, mention: Mention, start: int, end: int, named: bool) -> bool:
        """Not 第一号被保険者, 同条例, 国道第九号, 種別表, or a table's row: 同表第五条の項."""
        text = self._text
        if mentions.WORD_GOES_ON.match(text, end):
            return False
        if mention.level < ITEM:
            return True
        if mention.level == APPENDIX and mention.pointer:  # 同表 may be a table inside an article
            return text.rfind("別表", 0, start) > text.rfind("の表", 0, start)
        if mention.level == APPENDIX:
            return not text.endswith(("区", "種", "類", "性"), 0, start)
        if mention.level == ITEM and not (mention.pointer or mention.supplement):
            in_table = text.endswith("表の", 0, start)
            return not (named or in_table) and _NAMES_NOTHING.match(text, start) is not None
        return True

    def _by_number(
        self, frame: Frame, mention: Mention, start: int, after: int, listed: bool
    ) -> Address:
        """A mention with neither a pointer nor a law's name before it."""
        text, previous = self._text, frame.previous
        if not _NAMES_NOTHING.match(text, start):
            return carrying.unknown(mention)
        if previous and listed:
            # 第八条において準用する図書法第二条又は「第九条」において準用する…
            if frame.applier and carrying.APPLIES.match(text, after):
                previous = frame.applier
            if carried := carrying.from_list(previous, mention):
                return carried
        elif previous and carrying.in_doubt(text, previous, mention, start):
            return carrying.unknown(mention)
        if frame.host and (inside := carrying.from_host(text, frame, mention, start, after)):
            return inside
        if frame.quoted and ARTICLE < mention.level < APPENDIX and not mention.supplement:
            return carrying.unknown(mention)  # the wording may begin in the middle of a citation
        address = frame.standpoint.bare(mention)
        # A paragraph calls itself この項, so its own number belongs to an article cited earlier.
        if previous and mention.level == PARAGRAPH and frame.standpoint.is_at(address):
            return carrying.unknown(mention)
        return address if address.steps else carrying.unknown(mention)
