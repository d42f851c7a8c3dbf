"""From a law to its rows of `references`."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from lawlogic.statutes.extract.references.addresses import SUBITEM, THIS_LAW, UNITS, UNKNOWN_LAW
from lawlogic.statutes.extract.references.context import Antecedents, Standpoint
from lawlogic.statutes.extract.references.frames import Found
from lawlogic.statutes.extract.references.names import LawNames
from lawlogic.statutes.extract.references.outline import Outline
from lawlogic.statutes.extract.references.scanning import scan
from lawlogic.statutes.findings import Reference
from lawlogic.statutes.law import Law, Paragraph, Provision
from lawlogic.statutes.syntax.brackets import normalise

# status, target_law, target_citation, target_provision_id
_Target = tuple[str, str | None, str | None, str | None]
_UNRESOLVED: _Target = ("unresolved", None, None, None)

# 図書法の一部を次のように改正する。 What follows, to the paragraph's end, speaks of that law.
_AMENDS = re.compile("改正(?:(?<=ように改正)する|(?<=[り通]改正)[すス])")
# 次に掲げる図書法の規定, or a cell or column that holds only a law's name
_LISTS_OTHER_LAW = re.compile(
    "次(?:の各号|の表の[上中下]欄)?に掲げる(?!この法律)[^、。]{0,60}?(?<!この)(?<!この法)(?:法|法律)(?:（[^）]*）)?の規定"
)
# The lead of a table of 読替え, whose cells quote other provisions without 「」
_REWORDS = re.compile("字句|読み替え")
_ONLY_A_NAME = re.compile("[^。]{0,150}(?<!方)(?:法|法律)(?:（[^）]*号[^）]*）)?")


def find_references(law: Law) -> tuple[Reference, ...]:
    """A row for each target of each mention, in reading order."""
    outline, laws = Outline(law), LawNames(law.title)
    rows: list[Reference] = []
    body = ""
    amending = -2  # the paragraph that amends another law
    lead, lead_rows = "", 0
    for paragraph in law.paragraphs:
        position = outline.positions[paragraph.paragraph_id]
        provision, parent = law.provisions[position], outline.parents[position]
        if outline.body(position) != body:
            body = outline.body(position)
            laws.enter_supplement(provision.amending_law is not None)
        standpoint = Standpoint(outline, position, THIS_LAW, body or outline.own_supplement)
        if provision.amending_law:
            standpoint.law = UNKNOWN_LAW
        if provision.level == "paragraph":
            lead, lead_rows = paragraph.sentences[0].text, len(rows)
            amending = position if _AMENDS.search(lead) else -2
        if provision.level == "quotation" or amending in (position, parent):
            standpoint = Standpoint(outline, None, UNKNOWN_LAW)
        elif provision.level == "table" and _REWORDS.search(lead):
            only_this_law = all(
                row.status == "resolved" for row in rows[lead_rows : lead_rows + 99]
            )
            standpoint = Standpoint(outline, None, standpoint.law if only_this_law else UNKNOWN_LAW)
        rows += _paragraph_rows(paragraph, standpoint, laws)
    return tuple(rows)


def by_sentence(references: Iterable[Reference]) -> dict[tuple[str, int], list[Reference]]:
    """Rows in reading order, by their paragraph's id and their sentence's index."""
    place = attrgetter("paragraph_id", "sentence_index")
    return {sentence: list(rows) for sentence, rows in groupby(references, place)}


def _paragraph_rows(
    paragraph: Paragraph, standpoint: Standpoint, laws: LawNames
) -> Iterator[Reference]:
    outline, antecedents, own_law = standpoint.outline, Antecedents(), standpoint.law
    for index, sentence in enumerate(paragraph.sentences):
        text = normalise(sentence.text)
        if standpoint.position is not None:
            standpoint.position = outline.positions[sentence.provision_id]
        if paragraph.tagged and not sentence.depth:
            standpoint.law = own_law
        for found in scan(text, standpoint, antecedents, laws):
            targets = _targets(found, outline)
            mention, start, end = found.mention, found.start, found.end
            if mention and mention.level == SUBITEM and targets[0] is _UNRESOLVED:
                continue  # a letter that labels something else
            words, portion = sentence.text[start:end], mention and mention.portion
            for target in targets:
                yield Reference(paragraph.paragraph_id, index, start, end, words, *target, portion)
        in_cell = sentence.column or not paragraph.tagged
        if _is_only_a_name(text) if in_cell else _LISTS_OTHER_LAW.search(text):
            standpoint.law = UNKNOWN_LAW


def _is_only_a_name(cell: str) -> bool:
    return cell.endswith(("法", "律", "）")) and _ONLY_A_NAME.fullmatch(cell) is not None


def _targets(found: Found, outline: Outline) -> list[_Target]:
    first, last = found.targets[0], found.last
    each = found.mention and found.mention.each
    if first.law == UNKNOWN_LAW or (last and last.law != first.law):
        return [_UNRESOLVED]
    if first.law != THIS_LAW:
        citation = f"{first.citation}から{last.citation}まで" if last else first.citation
        return [
            (
                "external",
                first.law,
                citation + f"各{UNITS[each]}" if each else citation or None,
                None,
            )
        ]
    if not (last or each) and len(found.targets) == 1:  # nine mentions in ten
        position = outline.find(first)
        return [_UNRESOLVED if position is None else _resolved(outline.provisions[position])]
    ends = [outline.find(address) for address in ([first, last] if last else found.targets)]
    positions = [position for position in ends if position is not None]
    if len(positions) < len(ends):
        return [_UNRESOLVED]
    if last:
        positions = outline.between(*positions)
    elif each:
        positions = [member for p in positions for member in outline.members(p, each)]
    return [_resolved(outline.provisions[position]) for position in positions] or [_UNRESOLVED]


def _resolved(provision: Provision) -> _Target:
    return "resolved", None, provision.citation, provision.provision_id
