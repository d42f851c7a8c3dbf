"""Resolving citations within their own law: a row of `references` for each target."""

import re

from lawlogic.statutes.extract.references.addressing import Addresses
from lawlogic.statutes.extract.references.context import Standpoint
from lawlogic.statutes.extract.references.layouts import (
    Lead,
    Plain,
    Rewording,
    header_column,
    read_lead,
)
from lawlogic.statutes.findings import Reference, new_reference
from lawlogic.statutes.syntax.addresses import (
    LEVELS,
    NOWHERE,
    PARAGRAPH,
    SUBITEM,
    THIS_LAW,
    UNIT_OF_LEVEL,
    UNKNOWN_LAW,
    Address,
)
from lawlogic.statutes.syntax.citations import OWN_LAW, Citation
from lawlogic.statutes.syntax.outline import MAX_TARGETS, Outline
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence

References = dict[Citation, list[Reference]]  # in reading order; a range is under its last citation

# 図書法の一部を次のように改正する。 What follows, to the paragraph's end, speaks of that law.
_AMENDS = re.compile("改正(?:(?<=ように改正)する|(?<=[り通]改正)[すス])")
# A law's ranges and 前各号 may give this many rows, and so many more for each of its provisions.
# Without a limit, a list in which every item says 前各号 would give the square of its length.
SPARE_ROWS, SPARE_ROWS_EACH = 10_000, 10


class Resolver:
    """Takes a law's paragraphs in order, since a table is read in the light of its lead."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._amending: int | None = None  # the paragraph that amends another law
        self._leads: dict[int | None, Lead | None] = {}  # of the last 項, by its position
        self._spare = SPARE_ROWS + SPARE_ROWS_EACH * len(outline.provisions)

    def resolve(self, paragraph: ParsedParagraph) -> References:
        addresses = Addresses()
        layout = self._layout(paragraph, addresses)
        references: References = {}
        for sentence in paragraph.sentences:
            standpoint = layout.standpoint(sentence)
            if sentence.citations:
                addresses.read(sentence, standpoint, self._most)
                cited = filter(_is_listed, sentence.citations)
                for citation in sorted(cited, key=lambda each: each.first.start):
                    if rows := self._rows(paragraph, sentence, citation, addresses):
                        references[citation] = rows
                        self._spare -= len(rows) - 1
            layout.note(sentence)
        position = self._outline.positions.get(paragraph.source.paragraph_id)
        if position is not None and self._outline.levels[position] == PARAGRAPH:
            below = self._outline.provisions[position : self._outline.stops[position]]
            if any(each.level == "table" for each in below):
                self._leads = {position: read_lead(paragraph, addresses)}
        return references

    @property
    def _most(self) -> int:
        """The targets that one citation may still have."""
        return min(MAX_TARGETS, self._spare + 1)

    def _layout(self, paragraph: ParsedParagraph, addresses: Addresses) -> Plain | Rewording:
        outline = self._outline
        position = outline.positions.get(paragraph.source.paragraph_id)
        nowhere = Plain(Standpoint(outline, None, UNKNOWN_LAW), paragraph, addresses)
        if position is None:
            return nowhere
        provision = outline.provisions[position]
        if provision.level == "paragraph":
            self._amending = position if _AMENDS.search(paragraph.sentences[0].text) else None
        amends = self._amending in (position, outline.parents[position])
        if provision.level == "quotation" or amends:
            return nowhere
        law = UNKNOWN_LAW if provision.amending_law else THIS_LAW
        own = Standpoint(outline, position, law, outline.body(position) or outline.own_supplement)
        if paragraph.source.tagged or not paragraph.sentences:
            return Plain(own, paragraph, addresses)
        lead = self._leads.get(outline.enclosing(position, PARAGRAPH))
        if lead or header_column(paragraph):
            return Rewording(own, paragraph, addresses, lead or Lead(NOWHERE, None))
        return Plain(own, paragraph, addresses)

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
        if len(targets) > 1 and not last and first.law != THIS_LAW:  # 前二項, in another law
            last = targets[-1]
        if last and last.law != first.law:
            first = first._replace(law=UNKNOWN_LAW)
        positions = self._positions(targets, last, each) if first.law == THIS_LAW else []
        if 0 < len(positions) <= self._most:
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
            return outline.between(positions[0], positions[1], self._most)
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
