"""Resolving citations within their own law: a row of `references` for each target."""

import re

from lawlogic.statutes.extract.references.addressing import Addresses
from lawlogic.statutes.extract.references.context import Standpoint
from lawlogic.statutes.findings import Reference, new_reference
from lawlogic.statutes.syntax.addresses import (
    LEVELS,
    SUBITEM,
    THIS_LAW,
    UNIT_OF_LEVEL,
    UNKNOWN_LAW,
    Address,
)
from lawlogic.statutes.syntax.citations import OWN_LAW, Citation
from lawlogic.statutes.syntax.outline import Outline
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence

References = dict[Citation, list[Reference]]  # in reading order; a range is under its last citation

# 図書法の一部を次のように改正する。 What follows, to the paragraph's end, speaks of that law.
_AMENDS = re.compile("改正(?:(?<=ように改正)する|(?<=[り通]改正)[すス])")
# 次に掲げる図書法の規定, or a cell or column that holds only a law's name
_LISTS_OTHER_LAW = re.compile(
    "次(?:の各号|の表の[上中下]欄)?に掲げる(?!この法律)[^、。]{0,60}?(?<!この)(?<!この法)(?:法|法律)(?:（[^）]*）)?の規定"
)
# The lead of a table of 読替え, whose cells quote other provisions without 「」
_REWORDS = re.compile("字句|読み替え")
_ONLY_A_NAME = re.compile("[^。]{0,150}(?<!方)(?:法|法律)(?:（[^）]*号[^）]*）)?")


class Resolver:
    """Takes a law's paragraphs in order, since a table is read in the light of its lead."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._amending: int | None = None  # the paragraph that amends another law
        self._rewords = False  # whether the last 項 leads a table of 読替え
        self._only_this_law = True  # whether all that has been cited since is in this law

    def resolve(self, paragraph: ParsedParagraph) -> References:
        outline, standpoint = self._outline, self._standpoint(paragraph)
        addresses, own_law, tagged = Addresses(standpoint), standpoint.law, paragraph.source.tagged
        references: References = {}
        for sentence in paragraph.sentences:
            text, source = sentence.text, sentence.source
            if standpoint.position is not None:
                standpoint.position = outline.positions[source.provision_id]
            if tagged and not source.depth:
                standpoint.law = own_law
            if sentence.citations:
                addresses.read(sentence)
                cited = filter(_is_listed, sentence.citations)
                for citation in sorted(cited, key=lambda each: each.first.start):
                    if rows := self._rows(paragraph, sentence, citation, addresses):
                        references[citation] = rows
                        self._only_this_law &= rows[0].status == "resolved"
            in_cell = source.column or not tagged
            if _is_only_a_name(text) if in_cell else _LISTS_OTHER_LAW.search(text):
                standpoint.law = UNKNOWN_LAW
        return references

    def _standpoint(self, paragraph: ParsedParagraph) -> Standpoint:
        outline = self._outline
        position = outline.positions.get(paragraph.source.paragraph_id)
        if position is None:
            return Standpoint(outline, None, UNKNOWN_LAW)
        provision = outline.provisions[position]
        law = UNKNOWN_LAW if provision.amending_law else THIS_LAW
        if provision.level == "paragraph":
            lead = paragraph.sentences[0].text
            self._amending = position if _AMENDS.search(lead) else None
            self._rewords, self._only_this_law = bool(_REWORDS.search(lead)), True
        if provision.level == "quotation" or self._amending in (
            position,
            outline.parents[position],
        ):
            return Standpoint(outline, None, UNKNOWN_LAW)
        if provision.level == "table" and self._rewords:
            return Standpoint(outline, None, law if self._only_this_law else UNKNOWN_LAW)
        return Standpoint(outline, position, law, outline.body(position) or outline.own_supplement)

    def _rows(
        self,
        paragraph: ParsedParagraph,
        sentence: ParsedSentence,
        citation: Citation,
        addresses: Addresses,
    ) -> list[Reference]:
        mention, opening = citation.mention, citation.first
        targets = addresses.of[opening]
        first, last = targets[0], None if opening is citation else addresses.of[citation][-1]
        start, end = sentence.to_source(opening.start), sentence.to_source(citation.end)
        words = sentence.source.text[start:end]
        place = paragraph.source.paragraph_id, sentence.index, start, end, words
        portion, each = (mention.portion, mention.each) if mention else (None, None)
        if last and last.law != first.law:
            first = first._replace(law=UNKNOWN_LAW)
        if first.law == THIS_LAW and (positions := self._positions(targets, last, each)):
            provisions = [self._outline.provisions[position] for position in positions]
            return [
                new_reference(
                    *place, "resolved", None, target.citation, target.provision_id, portion
                )
                for target in provisions
            ]
        name, number, old = first.law
        if first.law == THIS_LAW or first.law.is_unknown:
            if mention and mention.level == SUBITEM:  # an イ that labels something else
                return []
            return [
                Reference(*place, "unresolved", None, None, None, portion, target_old_version=old)
            ]
        cited = f"{first.citation}から{last.citation}まで" if last else first.citation
        cited += f"各{UNIT_OF_LEVEL[each]}" if each else ""
        address = first.pinpoint, last.pinpoint if last else None, LEVELS[each] if each else None
        target = name, cited or None, None, portion, number
        return [new_reference(*place, "external", *target, *address, old)]

    def _positions(
        self, targets: list[Address], last: Address | None, each: int | None
    ) -> list[int]:
        outline = self._outline
        ends = [outline.find(address) for address in ([targets[0], last] if last else targets)]
        positions = [position for position in ends if position is not None]
        if len(positions) < len(ends):
            return []
        if last:
            return outline.between(*positions)
        return (
            [member for p in positions for member in outline.members(p, each)]
            if each
            else positions
        )


def _is_listed(citation: Citation) -> bool:
    """A whole law is listed only if it is surely another."""
    if citation.mention:
        return not citation.opens_range
    law = citation.law or UNKNOWN_LAW
    return not (citation.is_guess or law.is_unknown or law in (OWN_LAW, THIS_LAW))


def _is_only_a_name(cell: str) -> bool:
    return cell.endswith(("法", "律", "）")) and _ONLY_A_NAME.fullmatch(cell) is not None
