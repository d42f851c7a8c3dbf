"""Reading a sentence from left to right for mentions, through its lists, brackets and quotations."""

import re
from dataclasses import dataclass, replace

from lawlogic.statutes.brackets import bracket_spans
from lawlogic.statutes.references import mentions, names
from lawlogic.statutes.references.addresses import (
    APPENDIX,
    ARTICLE,
    ITEM,
    MAIN,
    NOWHERE,
    PARAGRAPH,
    SUBITEM,
    THIS_LAW,
    UNKNOWN_LAW,
    Address,
)
from lawlogic.statutes.references.context import (
    NARROWING,
    Antecedents,
    Standpoint,
    below,
    carried_over,
)
from lawlogic.statutes.references.mentions import KANJI, Mention, read_mention

_TOKEN = re.compile("|".join((*mentions.HEADS, *names.NUMBERS, *names.ENDINGS, "同法")))
_FIRST_OF_NUMBER = frozenset("明大昭平令")
_FIRST_OF_MENTION = frozenset("第附前次同こ本別")
_HIRAGANA = re.compile("[ぁ-ん]")
_LONE_LETTER_HINT = re.compile("[イロハ][、にのをかま及又若（]")
_JOINER = re.compile(
    "(?:の表|の前?の?見出し)?(?:、?(?:及び|並びに|又は|若しくは|及ビ?|並ニ?|又ハ|若ク?ハ)|、|(から|乃至|ないし))"
)
# A kanji before 第五条 is the end of some document's name, unless it ends one of these words.
_NAMES_NOTHING = re.compile(
    f"(?<![{KANJI}）」])|(?<=[及並中際間後前日他上内等時者該])|(?<=以下|乃至|場合|以降|本則|当時|現在)"
)
_APPLIES = re.compile(
    "(?:の規定)?(?:において|で|により)(?:読み替えて)?(?:準用|適用)(?:する|される)(?!場合)"
)
_SPEAKS_OF_PLACE = re.compile("に(?:おい|於)て|の規定に(?:より|おいて)")


@dataclass(slots=True)
class Found:
    """A mention, or the range from one to `last`."""

    start: int
    end: int
    targets: list[Address]
    mention: Mention | None = None  # None for a law as a whole
    last: Address | None = None


@dataclass(slots=True)
class _Frame:
    """The sentence, or one of its brackets."""

    start: int
    end: int
    standpoint: Standpoint
    antecedents: Antecedents
    quoted: bool = False
    host: Address | None = None  # what a parenthesis is attached to
    previous: Found | None = None
    applier: Found | None = (
        None  # 第九条 while reading the list in 第九条において準用する第二条及び…
    )


class Scanner:
    """Finds the mentions in one normalised sentence."""

    def __init__(
        self, text: str, standpoint: Standpoint, antecedents: Antecedents, laws: names.LawNames
    ) -> None:
        self._text = text
        self._laws = laws
        self._frames = [_Frame(-1, len(text) + 1, standpoint, antecedents)]
        self._named: dict[int, tuple[int, str]] = {}  # by where the mention after a name starts
        self._brackets: list[tuple[int, int]] = []
        self._ends: dict[int, int] = {}
        self._found: list[Found] = []

    def scan(self) -> list[Found]:
        text = self._text
        tokens = list(_TOKEN.finditer(text))
        if _LONE_LETTER_HINT.search(text) and _HIRAGANA.search(text):
            tokens = sorted([*tokens, *mentions.LONE_LETTER.finditer(text)], key=re.Match.start)
        if tokens and ("（" in text or "「" in text):
            self._add_brackets(0, len(text))
        done = 0
        for token in tokens:
            start, end = token.span()
            if start < done:
                continue
            done = end
            frame = self._frame_at(start)
            first = text[start]
            if token[0] == "同法":
                self._same_law(frame, start, end)
            elif first in _FIRST_OF_MENTION or token.re is not _TOKEN:
                done = self._mention(frame, start, end)
            elif first not in _FIRST_OF_NUMBER or end - start == 1:
                self._name(frame, end)
            elif start != frame.start + 1 or frame.quoted:
                self._law(frame, start, end, self._laws.law(token[0], True), True)
        return self._found

    def _add_brackets(self, start: int, end: int) -> None:
        spans = [(start + a, start + b) for a, b in bracket_spans(self._text[start:end])]
        self._ends.update(spans)
        self._brackets += reversed(spans)

    def _frame_at(self, at: int) -> _Frame:
        frames, brackets = self._frames, self._brackets
        while brackets and brackets[-1][0] < at:
            start, end = brackets.pop()
            if end > at:
                while frames[-1].end <= start:
                    frames.pop()
                frames.append(self._open(frames[-1], start, end))
        while frames[-1].end <= at:
            frames.pop()
        return frames[-1]

    def _open(self, outer: _Frame, start: int, end: int) -> _Frame:
        previous = outer.previous
        if self._text[start] == "（":
            attached = previous and self._after(previous.end) >= end
            host = (previous.last or previous.targets[-1]) if previous and attached else None
            return _Frame(start, end, outer.standpoint, outer.antecedents, outer.quoted, host)
        if not outer.quoted:
            self._add_brackets(start + 1, end - 1)
        return _Frame(start, end, self._quoted_standpoint(outer, start), Antecedents(), True)

    def _quoted_standpoint(self, outer: _Frame, start: int) -> Standpoint:
        """In 第五条中「前条」とあるのは「第九条」, both wordings are read as if they stood in 第五条."""
        outline, previous = outer.standpoint.outline, outer.previous
        if outer.quoted:
            return outer.standpoint
        if previous is None or "とあ" not in self._text or not self._is_reworded(previous):
            return Standpoint(outline, None, UNKNOWN_LAW)
        host = previous.targets[-1]
        if host.law != THIS_LAW:
            return Standpoint(outline, None, host.law)
        position = outline.find(host)
        if position is None or outline.provisions[position].amending_law:
            return Standpoint(outline, None, UNKNOWN_LAW)
        alone = len(previous.targets) == 1 and not (previous.last or self._is_listed(previous))
        return Standpoint(outline, position if alone else None, THIS_LAW, outline.own_supplement)

    def _is_reworded(self, found: Found) -> bool:
        after = self._after(found.end)
        return self._text.startswith(("中", "の規定中", "の規定の適用について"), after)

    def _is_listed(self, found: Found) -> bool:
        return self._text.endswith(("び", "びに"), 0, found.start) or (
            self._text.endswith("、", 0, found.start)
            and not self._text.endswith(("と、", "て、", "は、"), 0, found.start)
        )

    def _after(self, at: int) -> int:
        """The end of the parentheses, and any まで, that follow a mention."""
        text, ends = self._text, self._ends
        while True:
            if at in ends and text[at] == "（":
                at = ends[at]
            elif text.startswith("まで", at):
                at += 2
            else:
                return at

    def _name(self, frame: _Frame, end: int) -> None:
        text = self._text
        if text.endswith(
            ("この法律", "本法", "この条例", "この規則", "この政令", "この省令"), 0, end
        ) and not text.endswith(("基本法", "資本法"), 0, end):
            own = frame.standpoint.law
            self._named[self._after(end)] = end, own
            return
        start, name = self._laws.read(text, end)
        numbered = text.startswith("（", end) and bool(names.NUMBER.match(text, end + 1))
        certain = numbered or self._laws.is_known(name)
        self._law(frame, start, end, self._laws.law(name, numbered), certain)

    def _same_law(self, frame: _Frame, start: int, end: int) -> None:
        if not self._text.startswith(("人", "令"), end):
            self._law(frame, start, end, frame.antecedents.law, True)

    def _law(self, frame: _Frame, start: int, end: int, law: str, certain: bool) -> None:
        text = self._text
        law = names.versioned(law, text, start)
        after = self._after(end)
        if after > end:
            self._laws.define(text[end:after], law)
        while self._found and self._found[-1].start >= start:
            self._found.pop()  # part of the name: 図書法第五条の特例に関する法律
        cited = text.startswith(("第", "附則", "別表"), after)
        if cited:
            self._named[after] = start, law
        if cited or certain or (law != UNKNOWN_LAW and text[end - 1] in "法律"):
            frame.antecedents.law = law
        found = Found(start, end, [Address(law, MAIN, ())])
        if certain and not cited and law not in (THIS_LAW, UNKNOWN_LAW):
            self._found.append(found)
        if not cited and (certain or text.startswith("（第", end) or text.startswith("中", end)):
            frame.previous = found

    def _mention(self, frame: _Frame, start: int, end: int) -> int:
        text = self._text
        if text[end - 1] in mentions.IROHA and not _HIRAGANA.search(text):
            end -= 1
        mention = read_mention(text[start:end])
        named = self._named.get(start)
        if not self._is_reference(mention, start, end, named is not None):
            return end
        previous = frame.previous
        joiner = previous and _JOINER.fullmatch(
            text, self._after(previous.end), named[0] if named else start
        )
        if mention.pointer == "同":
            antecedent = frame.antecedents.by_level.get(mention.level, NOWHERE)
            targets = [below(antecedent, mention)]
        elif mention.pointer:
            targets = frame.standpoint.relative(mention)
        elif named:
            targets = [frame.standpoint.named(mention, named[1])]
        else:
            targets = [self._unnamed(frame, mention, start, end, previous if joiner else None)]
        if not joiner:
            applied = previous and _APPLIES.match(text, self._after(previous.end))
            frame.applier = previous if applied else None
        if targets[0].law == THIS_LAW and versioned_or_amended(text, start, self._after(end)):
            targets = [NOWHERE._replace(steps=targets[0].steps)]
        if mention.pointer != "この":
            frame.antecedents.note(targets[0] if len(targets) == 1 else NOWHERE, mention.level)
        if named and not (self._found and self._found[-1].start >= named[0]):
            start = named[0]
        if previous and joiner and joiner[1] and previous.mention and not previous.last:
            after = self._after(end)
            if joiner[1] != "から" or "まで" in (text[end : end + 2], text[after - 2 : after]):
                previous.last = targets[-1]
                previous.end = end + 2 * text.startswith("まで", end)
                previous.mention = mention
                return end
        frame.previous = Found(start, end, targets, mention)
        self._found.append(frame.previous)
        return self._more_tables(frame, end) if mention.level == APPENDIX else end

    def _more_tables(self, frame: _Frame, end: int) -> int:
        """別表第一及び第二, 別表第一から第三まで."""
        text = self._text
        while frame.previous and (joiner := _JOINER.match(text, end)):
            number = mentions.LONE_TABLE_NUMBER.match(text, joiner.end())
            if not number:
                break
            mention, end = read_mention("別表" + number[0]), number.end()
            target = frame.previous.targets[0]._replace(steps=mention.steps)
            if joiner[1]:
                frame.previous.last = target
                frame.previous.end = end = end + 2 * text.startswith("まで", end)
            else:
                frame.previous = Found(number.start(), end, [target], mention)
                self._found.append(frame.previous)
        return end

    def _is_reference(self, mention: Mention, start: int, end: int, named: bool) -> bool:
        """Not 第一号被保険者, 国道第九号, 様式第二号, 同条例, 前条件 or 節目."""
        text = self._text
        if text[end - 1] in "編章節款目条項号表" and not mentions.ENDS_WORD.match(text, end):
            return False
        if mention.level == ITEM and not (mention.pointer or mention.supplement):
            return not named and _NAMES_NOTHING.match(text, start) is not None
        return not (mention.level == APPENDIX and text.endswith(("区", "種", "類", "性"), 0, start))

    def _unnamed(
        self, frame: _Frame, mention: Mention, start: int, end: int, previous: Found | None
    ) -> Address:
        """A mention by number with no law's name before it."""
        text = self._text
        unknown = NOWHERE._replace(steps=mention.steps)
        if not _NAMES_NOTHING.match(text, start):
            return unknown
        if previous:
            source = previous
            if frame.applier and _APPLIES.match(text, self._after(end)):
                source = frame.applier
            carried = _carry(source, mention)
            if carried:
                return carried
        elif frame.previous and self._follows_doubt(frame.previous, mention, start):
            return unknown
        if inside := self._inside_host(frame, mention, start, end):
            return inside
        if frame.quoted and ARTICLE < mention.level < APPENDIX and not mention.supplement:
            return unknown  # the wording may begin in the middle of a citation
        address = frame.standpoint.bare(mention)
        return address if address.steps else unknown

    def _follows_doubt(self, previous: Found, mention: Mention, start: int) -> bool:
        """Whether the words before leave it open which law or article is meant."""
        text, before = self._text, previous.targets[-1]
        after = self._after(previous.end)
        if text.startswith("中", after):  # 図書法中第五条, 図書法第二条中「…」と、第五条中
            if before.law != THIS_LAW:
                return after + 1 == start or text.endswith("」と、", 0, start)
            return (
                text.endswith("」と、", 0, start)
                and ARTICLE < mention.level < APPENDIX
                and bool(previous.mention and previous.mention.level <= ARTICLE)
            )
        applies = _APPLIES.fullmatch(text, after, start)  # 図書法第九条において準用する第五条
        return bool(applies) and before.law != THIS_LAW and not mention.supplement

    def _inside_host(self, frame: _Frame, mention: Mention, start: int, end: int) -> Address | None:
        """A mention in the parenthesis of another: 第五条（第二項を除く。）."""
        text = self._text
        for depth, around in enumerate(reversed(self._frames[-8:])):
            host = around.host
            if host is None:
                return None
            if text.find("。", frame.start, start) >= 0 and "同じ" in text[end : frame.end]:
                return None
            narrows = NARROWING.search(text, around.start, around.end) and (
                depth or not _SPEAKS_OF_PLACE.match(text, self._after(end))
            )
            if mention.level <= ARTICLE or mention.level == APPENDIX or mention.supplement:
                if host.law != THIS_LAW:
                    if narrows:
                        return frame.standpoint.named(mention, host.law)
                    return (
                        None
                        if "「" in text[end : frame.end]
                        else NOWHERE._replace(steps=mention.steps)
                    )
                if narrows and host.steps and host.steps[-1][0] < mention.level < ARTICLE:
                    return below(host, mention)
                return None
            if narrows and host.steps and ARTICLE <= host.steps[-1][0] < mention.level:
                return below(host, mention)
        return None


def _carry(previous: Found, mention: Mention) -> Address | None:
    before = previous.last or previous.targets[-1]
    if previous.mention is None:
        return None
    if previous.mention.pointer in ("前", "次", "この") and mention.level <= ARTICLE:
        if previous.mention.level >= mention.level:
            return None
    return carried_over(before, previous.mention.each, mention)


# 第五条の改正規定, 第五条の次に一条を加える: the words of an amendment, about the law as it then was
_AMENDED = re.compile(
    "(?:の[^、。（]{0,8})?の改正規定|の次に|の前に[^、。]{1,12}加え|を削|を[^、。]{1,20}とする改正規定|に[^、。]{1,8}を加え"
)


def versioned_or_amended(text: str, start: int, after: int) -> bool:
    return names.versioned(THIS_LAW, text, start) != THIS_LAW or (
        "改正規定" in text and _AMENDED.match(text, after) is not None
    )
