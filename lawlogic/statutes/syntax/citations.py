"""A sentence's citations as they are written, with their lists and ranges.

Which provision each one means is a later question, for `extract.references`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from lawlogic.statutes.syntax import mentions
from lawlogic.statutes.syntax.addresses import APPENDIX, ARTICLE, ITEM, UNKNOWN_LAW, CitedLaw
from lawlogic.statutes.syntax.brackets import Bracket, around
from lawlogic.statutes.syntax.lexicon import (
    ADAPTS,
    APPLIES,
    IROHA,
    KANJI,
    LAW_NUMBER,
    LIST_JOINER,
    PORTION,
    THIS_LAW_WORDS,
)
from lawlogic.statutes.syntax.mentions import Mention, read_mention
from lawlogic.statutes.syntax.names import (
    LIKE_A_NAME,
    NAME_END,
    SAME_LAW,
    LawNames,
    in_version,
    is_of_kind,
)

# この法律: in a quotation or an amending law's 附則, that is not the law in which it is printed.
OWN_LAW = CitedLaw("この")

_HIRAGANA = re.compile("[ぁ-ん]")
_LAW_NUMBER = re.compile(f"　?（({LAW_NUMBER})")
_ENDS_NAME = re.compile(f"(?<=[{KANJI}])(?<![附本]則)(?<![等部条項号])（{LAW_NUMBER}[。）]")
_PROVISION_FOLLOWS = re.compile("　?(?=第|附則|本則第|別表)")
_TERM = re.compile("「([^「」]+)」とは、?[^「」]*$")
_ACT = ("法", "法律")
_JOINER, _JOINER_ENDS = re.compile(LIST_JOINER), re.compile(f"(?<!は){LIST_JOINER}$")
_LONG_TITLE = re.compile("(?:関|改正|廃止)する(?:等の)?(?:法律|.令|規則)$")
# An amending law is not the laws that it amends.
_AMENDING = re.compile("(?:及び[^、。（）「」第]{1,40}?法律?)?等?の一部を改正する")
_MEMORY = 100  # laws
_THIS_LAW = re.compile(THIS_LAW_WORDS)
_IN_LIST = re.compile(f"　?(?:{LIST_JOINER}|・|(?P<range>から|乃至|ないし|{mentions.TILDE}))　?")
# What may come between a member of a list and the joiner, with parentheses of its own
_PIECE = re.compile(f"の表|の前?の?見出し|各号列記以外の部分|各[項号]|{PORTION}")
# 第一条から第三条「の規定」: a range whose まで was left out
_CLOSES_RANGE = re.compile("の規定(?!によ)|に掲げる")
_JOINED = re.compile(
    f"(?P<BESIDE>(?:の規定)?{LIST_JOINER})|(?P<APPLIES>{APPLIES})|(?P<ADAPTS>{ADAPTS})"
)
_MAKES_APPLY = re.compile(f"(?:{APPLIES}|{ADAPTS})(?!場合)")
# A kanji before 第五条 is the end of some document's name, unless it ends one of these words.
NAMES_NOTHING = re.compile(
    f"(?<![{KANJI}）」])|(?<=[及並中際間後前日他上内等時者該付])|(?<=以下|乃至|場合|以降|本則|当時|現在)"
)
_REWORDED = ("中", "の規定中", "の規定の適用について")


class Joint(Enum):
    """How a citation stands to the one before it."""

    LIST = "第五条及び第二項"
    RANGE = "第五条から第七条まで"
    BESIDE = "第五条の規定及び第七条の規定"  # a list in which each is cited in full
    APPLIES = "第九条において準用する第二条"
    ADAPTS = "第九条の規定により読み替えて適用する第二条"


@dataclass(slots=True, eq=False)
class Citation:
    """A mention of a provision or, with no `mention`, of a whole law."""

    start: int  # of the law's name, unless that has citations of its own in a parenthesis
    mention_start: int
    end: int
    after: int  # the end of the parentheses, and any まで, that follow
    through: int  # the same, and past any の規定（…）
    law: CitedLaw | None  # None if the words name none
    mention: Mention | None
    bracket: Bracket
    previous: "Citation | None"  # in the same bracket
    host: "Citation | None"  # the citation in whose parenthesis it stands
    reworded: "Citation | None"  # 第五条, in the quotations of 第五条中「…」とあるのは「…」
    joint: Joint | None = None
    applier: "Citation | None" = None  # 第九条, all through 第九条において準用する第二条及び…
    opens_range: bool = False
    is_guess: bool = False  # the words may be no law's name at all

    @property
    def first(self) -> "Citation":
        """A range is held by its last citation. This is its first."""
        return self.previous if self.previous and self.joint is Joint.RANGE else self

    def makes_apply(self, text: str) -> bool:
        return _MAKES_APPLY.match(text, self.after) is not None


def citation_lists(citations: Sequence[Citation]) -> dict[Citation | None, list[list[Citation]]]:
    """The lists outside all brackets, under None, and those in each citation's parentheses."""
    lists: dict[Citation | None, list[list[Citation]]] = {}
    for citation in citations:
        if not citation.opens_range and (citation.host or not citation.bracket.depth):
            siblings = lists.setdefault(citation.host, [])
            if citation.first.joint and siblings:
                siblings[-1].append(citation)
            else:
                siblings.append([citation])
    return lists


class CitationFinder:
    """Reads one paragraph's sentences in turn, each from left to right."""

    def __init__(self, names: LawNames) -> None:
        self._names = names
        # What 同法 may mean, in each quotation: the laws named, each with its name as written
        self._said: dict[int | None, list[tuple[CitedLaw, str]]] = {None: []}
        self._text = ""

    def find(self, text: str, brackets: Sequence[Bracket]) -> list[Citation]:
        self._text_before, self._text, self._brackets = self._text, text, brackets
        words = list(mentions.MENTION.finditer(text))
        others = list(NAME_END.finditer(text))
        if mentions.LETTER_IN_USE.search(text) and _HIRAGANA.search(text):
            others += mentions.LONE_LETTER.finditer(text)
        if others:
            words = sorted(others + words, key=re.Match.start)
        if not words:
            return []
        self._said = {None: self._said[None]}
        # A name's start and its law, by where a mention follows
        self._named: dict[int, tuple[int, CitedLaw]] = {}
        self._names_read: dict[int, str] = {}  # by their ends
        self._passed_over = -1  # the end of the last item that was no reference
        self._last: dict[int, Citation | None] = {}  # by the start of its bracket
        self._found: list[Citation] = []
        done = 0
        for match in words:
            if match.start() >= done:
                done = match.end()
                if match.re is NAME_END:
                    self._name(*match.span())
                else:
                    done = self._mention(*match.span())
        return self._found

    def _name(self, start: int, end: int) -> None:
        """The last word of a law's name stands here."""
        text, names, word = self._text, self._names, self._text[start:end]
        if _THIS_LAW.fullmatch(word):
            self._law(start, end, OWN_LAW, certain=True)
        elif SAME_LAW.fullmatch(word):
            self._law(start, end, self._same(word, start), certain=True)
        elif not word.endswith("号"):
            self._title(end)
        elif not text.endswith("（", 0, start):  # a law known only by its number
            self._law(start, end, names.law(word, word), certain=True)
        elif _ENDS_NAME.match(text, start - 1) and start - 1 not in self._names_read:
            self._title(start - 1)  # 図書館設置基準（令和九年文部科学省令第一号）

    def _same(self, word: str, at: int) -> CitedLaw:
        said = self._said.get(self._quotation_at(at), [])[:-_MEMORY:-1]
        return next((each[0] for each in said if is_of_kind(word, *each)), UNKNOWN_LAW)

    def _title(self, end: int) -> None:
        names = self._names
        number = (match := _LAW_NUMBER.match(self._text, end)) and match[1]
        start, name = names.read(self._text, end, number)
        if name.startswith("同法施行") and (act := self._same("同法", start)).name.endswith(_ACT):
            name = act.name + name.removeprefix("同法")
        certain = bool(number) or names.is_known(name)
        if self._text.startswith("の施行", end) and names.may_be_anothers(name):
            certain = False
        self._law(start, end, names.law(name, number), certain)

    def _law(self, start: int, end: int, law: CitedLaw, certain: bool) -> None:
        text, after = self._text, self._after(end + self._text.startswith("　（", end))
        cited, name = _PROVISION_FOLLOWS.match(text, after), text[start:end]
        self._names_read[end] = name
        if law != OWN_LAW:
            law = in_version(law, text, start)
            is_act = name.endswith(_ACT)
            if after > end and (certain or is_act or law.name.endswith(("令", "規則", "条例"))):
                numbered = _LAW_NUMBER.match(text, end) is not None
                self._names.define_in(text[end:after], law, numbered)
            is_title = (is_act or name.endswith(("施行令", "施行規則"))) and not law.is_unknown
            if text.startswith("をいう", after) and (is_title or law.number):
                self._define(start, law)
            if cited or certain or is_title:
                self._said.setdefault(self._quotation_at(end - 1), []).append((law, name))
        is_whole = cited or certain or _LONG_TITLE.search(name)
        while is_whole and self._found and self._found[-1].first.start >= start:
            part_of_name = self._found.pop()  # 図書条約第六条に基づく施設に関する法律
            self._last[part_of_name.bracket.start] = part_of_name.previous
        if cited:
            self._named[cited.end()] = start, law
        elif _AMENDING.match(text, end):
            return
        elif certain or (
            text.startswith(("（第", "中", "の規定", "の適用", "の準用", "を準用"), end)
            and not (self._found and self._found[-1].first.start >= start)
        ):
            is_term = text.endswith(("「", "以下"), 0, start)  # 以下「法」という
            if not (is_term and text.startswith(("」と", "という", "ト称"), end)):
                self._add(start, end, end, law, None).is_guess = not certain

    def _define(self, start: int, law: CitedLaw) -> None:
        """Note the term of 旧法（…図書法をいう。）, of 「法」とは…, or of the column before."""
        bracket = around(self._brackets, start)
        if bracket.depth:
            term = self._names_read.get(bracket.start, "")
        elif match := _TERM.search(self._text, max(start - 300, 0), start):
            term = match[1]
        else:
            term = self._text_before
        is_several = _JOINER.search(term) or _JOINER_ENDS.search(self._text, start - 4, start)
        if not is_several and term != "法令" and LIKE_A_NAME.fullmatch(term):
            self._names.define(term, law)

    def _mention(self, start: int, end: int) -> int:
        """Note a mention, and say where reading goes on."""
        text = self._text
        if text[end - 1] in IROHA and not _HIRAGANA.search(text):
            end -= 1  # a particle: 第一号ニ掲グル
        ahead = mentions.UNIT_AHEAD.match(text, end) if text[end - 2] != "の" else None
        mention = read_mention(text[start:end] + (ahead[0][-1] if ahead else ""))
        may_be_named = not (mention.pointer or ARTICLE < mention.level < APPENDIX)
        if may_be_named and start not in self._named and not NAMES_NOTHING.match(text, start):
            begin, name = self._names.read(text, start, None)
            if self._names.is_known(name):  # a short name that ends like no law: 指定基準
                self._law(begin, start, self._names.law(name, None), certain=True)
        first, law = self._named.get(start, (start, None))
        if not self._is_reference(mention, start, end, law is not None):
            if mention.level >= ITEM and not mentions.WORD_GOES_ON.match(text, end):
                self._passed_over = end
            return end
        self._add(first, start, end, law, mention)
        while joiner := _IN_LIST.match(text, end):
            if not (member := mentions.shortened_member(text, joiner.end(), mention)):
                break
            end, mention = member
            self._add(joiner.end(), joiner.end(), end, None, mention)
        return end

    def _add(
        self, first: int, start: int, end: int, law: CitedLaw | None, mention: Mention | None
    ) -> Citation:
        text, found, bracket = self._text, self._found, around(self._brackets, min(start, end - 1))
        after = through = self._after(end)
        if text.startswith("の規定（", after):
            through = self._after(after + 3)
        name_is_apart = mention and (law == OWN_LAW or (found and found[-1].start >= first))
        previous = self._last.get(bracket.start)
        citation = Citation(
            *(start if name_is_apart else first, start, end, after, through, law, mention, bracket),
            *(previous, *self._hosts(bracket)),
        )
        if previous:
            self._join(previous, citation, first)
        self._last[bracket.start] = citation
        found.append(citation)
        return citation

    def _join(self, previous: Citation, citation: Citation, start: int) -> None:
        text, end = self._text, citation.end
        piece = _PIECE.match(text, previous.after)
        after = self._after(piece.end()) if piece else previous.after
        if joiner := _IN_LIST.fullmatch(text, after, start):
            citation.joint, citation.applier = Joint.LIST, previous.applier
            may_open = previous.mention and citation.mention and previous.joint is not Joint.RANGE
            closes = joiner["range"] != "から" or (
                "まで" in text[end : citation.after] or _CLOSES_RANGE.match(text, end)
            )
            if joiner["range"] and may_open and closes:
                citation.joint, previous.opens_range = Joint.RANGE, True
                citation.end += 2 * text.startswith("まで", end)
            return
        if joiner := _JOINED.fullmatch(text, previous.through, start):
            citation.joint = Joint[str(joiner.lastgroup)]
        if previous.makes_apply(text):
            citation.applier = previous

    def _hosts(self, bracket: Bracket) -> tuple[Citation | None, Citation | None]:
        """The `host` and the `reworded` of the citations in a bracket."""
        if not bracket.outer:
            return None, None
        host = self._last.get(bracket.outer.start)
        if host and (bracket.is_quotation or host.through < bracket.end):
            host = None
        quotation = bracket.quotation
        if quotation and quotation.outer and not quotation.in_quotation:
            before = self._last.get(quotation.outer.start)
            if before and self._text.startswith(_REWORDED, before.after) and "とあ" in self._text:
                return host, before
        return host, None

    def _quotation_at(self, at: int) -> int | None:
        quotation = around(self._brackets, at).quotation
        return quotation.start if quotation else None

    def _after(self, at: int) -> int:
        """The end of the parentheses, and any まで, that start at an offset."""
        text = self._text
        while text.startswith(("（", "まで"), at):
            if text[at] != "（":
                at += 2
            elif (bracket := around(self._brackets, at + 1)).start == at:
                at = bracket.end
            else:
                break
        return at

    def _is_reference(self, mention: Mention, start: int, end: int, named: bool) -> bool:
        """Not 第一号被保険者, 同条例, 国道第九号, 種別表, or a table's row: 同表第五条の項."""
        text = self._text
        if mentions.WORD_GOES_ON.match(text, end):
            return False
        if mention.level < ITEM:
            return True
        goes_on = self._passed_over >= 0 and mention.level < APPENDIX and not mention.pointer
        if goes_on and _IN_LIST.fullmatch(text, self._after(self._passed_over), start):
            return False  # 様式第一号及び「第二号」
        if mention.level == APPENDIX and mention.pointer:  # 同表 may be a table inside an article
            return text.rfind("別表", 0, start) > text.rfind("の表", 0, start)
        if mention.level == APPENDIX:
            return not text.endswith(("区", "種", "類", "性"), 0, start)
        if mention.level == ITEM and not (mention.pointer or mention.supplement):
            previous = self._last.get(around(self._brackets, start).start)
            if previous and previous.mention and previous.end < previous.after == start:
                return True  # 第五条（…を含む。）「第二号」
            in_table = text.endswith("表の", 0, start)
            return not (named or in_table) and NAMES_NOTHING.match(text, start) is not None
        return True
