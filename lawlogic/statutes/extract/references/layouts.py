"""The standpoint of each sentence, where a paragraph's columns or its lead give it another."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from lawlogic.statutes.extract.references.addressing import Addresses
from lawlogic.statutes.extract.references.context import Standpoint, shared
from lawlogic.statutes.syntax.addresses import NOWHERE, THIS_LAW, UNKNOWN_LAW, Address, CitedLaw
from lawlogic.statutes.syntax.citations import Citation, citation_lists
from lawlogic.statutes.syntax.lexicon import LIST_JOINER, NUMERAL
from lawlogic.statutes.syntax.numerals import to_int
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence

# 次に掲げる図書法の規定
_LISTS_OTHER_LAW = re.compile(
    "次(?:の各号|の表の[上中下]欄)?に掲げる(?!この法律)[^、。]{0,60}?(?<!この)(?<!この法)(?:法|法律)(?:（[^）]*）)?(?=の規定)"
)
_ONLY_A_NAME = re.compile("[^。]{0,150}(?<!方)(?:法|法律)(?:（[^）]*号[^）]*）)?")
# The lead of a table of 読替え, whose cells quote other provisions without 「」
_REWORDS = re.compile("[字語]句|欄[^。]{0,80}読み替え[るて、]|読替え[^。]{0,80}表")
_OLD_COLUMN = re.compile(f"第({NUMERAL})欄[にの](?:掲げる)?字句|字句で、?同表の?第({NUMERAL})欄")
_WORDING_HEADER = re.compile("読み?替え.{0,12}(?:字句|語句?)(?:（.*）)?|字句")
# What follows the provisions that are reworded: they are applied, or borrowed.
_IS_APPLIED = re.compile(
    "(?:の?[^、。]{0,4}規定)?(?:（＿*）)?(?:の[適準]用(?![がを])|を[^、。]{0,30}[適準]用する(?:場合|とき|に)"
    "|の例による場合|のうち、?次の|中、?次の|は[^。]{0,2000}(?:準用|効力を有)する。)"
)
# 「綿法及び」麻法の規定: a name that is not sure enough to be a citation
_AFTER_OTHER_LAW = re.compile(f"[法律令則]{LIST_JOINER}$")
# 第九条「の規定により読み替えられた」第二条
_SAYS_HOW = re.compile("の規定に(?:よ[りるつっ]|おいて)|において|に規定する")
# The row of another table of 読替え, whose wordings are of yet another law
_ROW_OF_TABLE = re.compile("の表.{0,200}[条項号]の項")


class Lead(NamedTuple):
    """What a paragraph says of the table of 読替え below it."""

    subject: Address  # the law or the provision that is reworded
    old_column: int | None


class Plain:
    """Any paragraph or table. Bare citations that follow a law's name are of that law."""

    def __init__(self, own: Standpoint, paragraph: ParsedParagraph, addresses: Addresses) -> None:
        self._own = self._listed = self._current = own
        self._tagged, self._addresses = paragraph.source.tagged, addresses
        self._named_at: tuple[int, int] | None = None  # the depth and column of the last name

    def standpoint(self, sentence: ParsedSentence) -> Standpoint:
        source = sentence.source
        if self._tagged and not source.depth:
            self._listed = self._current = self._own
        elif self._named_at and (source.depth, source.column) <= self._named_at:
            self._current = self._listed if self._tagged else self._in(UNKNOWN_LAW)
        defines = self._tagged and source.column and sentence.masked.endswith("をいう。")
        standpoint = self._listed if defines else self._current
        if standpoint.position is not None:
            standpoint.position = standpoint.outline.positions[source.provision_id]
        return standpoint

    def note(self, sentence: ParsedSentence) -> None:
        source = sentence.source
        if source.column or not self._tagged:
            if law := _only_law(sentence, self._addresses):
                self._current = self._in(law if source.column else UNKNOWN_LAW)
                self._named_at = source.depth, source.column
        elif match := _LISTS_OTHER_LAW.search(sentence.text):
            law = _law_ending(sentence, match.end(), self._addresses)
            self._listed = self._current = self._in(law or UNKNOWN_LAW)

    def _in(self, law: CitedLaw) -> Standpoint:
        return self._own if law == THIS_LAW else replace(self._own, law=law, supplement=None)


class Rewording:
    """A table of 読替え. Its first columns say where the wordings in the others stand."""

    def __init__(
        self, own: Standpoint, table: ParsedParagraph, addresses: Addresses, lead: Lead
    ) -> None:
        self._own, self._addresses = own, addresses
        header = header_column(table)
        width = max(each.source.column for each in table.sentences)
        self._old_column = header or lead.old_column or width - 1
        # What each column's last cell names. Column 0 stands for the lead, or the header.
        self._hosts = {0: Standpoint.within(own.outline, [lead.subject])}
        self._column, self._in_header = 0, header is not None

    def standpoint(self, sentence: ParsedSentence) -> Standpoint:
        column = sentence.source.column
        is_wording, goes_on = column >= self._old_column, column == self._column
        self._in_header &= column >= self._column
        self._column = column
        if not column or (self._in_header and is_wording):
            return self._own
        if not is_wording and (sentence.citations or not goes_on):
            self._hosts = {at: each for at, each in self._hosts.items() if at < column}
        host = self._hosts[max(self._hosts)]
        if is_wording:  # An amending law's 附則 speaks of this law as it then was.
            is_past = host.law == THIS_LAW != self._own.law
            return Standpoint.within(host.outline, []) if is_past else host.afresh()
        if host.law == THIS_LAW:
            return self._own
        return replace(host, is_wording=False, antecedents=self._own.antecedents)

    def note(self, sentence: ParsedSentence) -> None:
        column = sentence.source.column
        if 0 < column < self._old_column and (hosts := self._named_in(sentence)):
            at = 0 if self._in_header else column  # 読み替える会社法の規定
            self._hosts[at] = Standpoint.within(self._own.outline, hosts)

    def _named_in(self, cell: ParsedSentence) -> list[Address]:
        addresses, column = self._addresses, cell.source.column
        if _ROW_OF_TABLE.search(cell.masked):
            return [NOWHERE]
        lists = citation_lists(cell.citations).get(None, [])
        lasts = [one[-1] for one in lists if not _SAYS_HOW.match(cell.masked, one[-1].after)]
        if lasts or self._in_header or column in self._hosts:
            return [each for last in lasts for each in addresses.meant(last)]
        # An earlier column may only say when the row holds.
        must_say_where = lists or column == self._old_column - 1 or _only_law(cell, addresses)
        return [NOWHERE] if must_say_where else []


def read_lead(paragraph: ParsedParagraph, addresses: Addresses) -> Lead | None:
    """None unless the paragraph leads a table of 読替え."""
    sentences = [each for each in paragraph.sentences if not each.source.depth]
    text = "".join([each.masked for each in sentences])
    if not _REWORDS.search(text):
        return None
    column = _OLD_COLUMN.search(text)
    return Lead(_subject(sentences, addresses), to_int(column[1] or column[2]) if column else None)


def header_column(table: ParsedParagraph) -> int | None:
    """The column of old wordings, if the first row says which it is."""
    cells = (each for each in table.sentences[:8] if _WORDING_HEADER.fullmatch(each.text))
    return next((each.source.column for each in cells), None) or None


def _subject(sentences: Sequence[ParsedSentence], addresses: Addresses) -> Address:
    """次の表の上欄に掲げる「会社法」の規定, or else what the paragraph applies or borrows."""
    applied: list[Address] = []
    cited: list[Address] = []
    for sentence in sentences:
        is_named = False
        for members in citation_lists(sentence.citations).get(None, ()):
            meant, start = addresses.meant(members[-1]), members[0].first.start
            if _AFTER_OTHER_LAW.search(sentence.text, start - 6, start):
                meant.append(NOWHERE)
            is_named |= sentence.text.endswith("欄に掲げる", 0, start)
            if is_named and not _SAYS_HOW.match(sentence.masked, members[-1].after):
                return shared(meant)
            cited += meant
            applied += meant if _IS_APPLIED.match(sentence.masked, members[-1].after) else ()
    if applied:
        return shared(applied)
    # 法第九条の規定による技術的読替え would name any law but that one.
    law = shared(cited).law if cited else THIS_LAW
    is_technical = "の規定による技術的読替え" in sentences[0].masked
    return NOWHERE._replace(law=law) if law == THIS_LAW or is_technical else NOWHERE


def _only_law(cell: ParsedSentence, addresses: Addresses) -> CitedLaw | None:
    """The law, if a cell or a column holds only the name of one."""
    text = cell.text
    law = _law_ending(cell, len(text), addresses)
    if law and len(cell.citations) == 1 and not cell.citations[0].start:
        return law
    if text.endswith(("法", "律", "）")) and _ONLY_A_NAME.fullmatch(text):
        return law or UNKNOWN_LAW
    return None


def _law_ending(sentence: ParsedSentence, end: int, addresses: Addresses) -> CitedLaw | None:
    def is_it(citation: Citation) -> bool:
        return citation.after == end and not (citation.mention or citation.joint)

    return next((addresses.of[each][0].law for each in filter(is_it, sentence.citations)), None)
