"""Undoing the printed page: broken lines, page numbers, tables of contents, notices."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from lawlogic.judgments.asides import is_notice
from lawlogic.judgments.readers.blocks import ENUMERATOR, Block, ends_clause, is_prose
from lawlogic.judgments.readers.speeches import is_salutation

_FURNITURE = re.compile(
    r"""(?x) (?:-\ ?)? (?:Page\ )? \d{1,3} (?:\ of\ \d{1,3})? (?:\ ?-)?  # - 7 -, Page 7 of 20
        | [\W_]+ (?<![.…”"’])                                    # a rule across the page
        | \(? (?:P/)? \d{3}[\dI]{2,} \b (?!.*[a-z]{4}) .{0,50}   # a printer's mark: 20417 A2
        | [A-D]\d                                                # or its sheet alone
        | Judgment\ Approved\ by\ the\ court\ for\ handing\ down .{0,150}"""
)
_CONTENTS = re.compile(r"(?:table of )?contents:?|index:?", re.IGNORECASE)
_ENTRY = re.compile(r"(.{1,150}?)[ .…]+\[?\d{1,4}\]?(?: ?[-–] ?\[?\d{1,4}\]?)?")
_COLUMN_HEADS = re.compile(r"(?i)(?:\w+ ){0,2}(?:para(?:graph)?|page)s?(?: no\.?| numbers?)?")
_NOTICE_TITLE = re.compile(r"(?i)[_ -]+|(?:\w+ ){0,2}rights?\b.{0,40}appeal.{0,20}|appeal rights")
_ADDRESS = re.compile(r"(?i:^tel\b|^e-?mail)|@|\b[A-Z]{1,2}\d\w? \d[A-Z]{2}\b")
_ENTRY_END = re.compile(r"\d(?<!(?:19|20)\d\d)[\])]?$")  # a page or a paragraph, and not a year
# The end of a line that the rest of a citation must follow: Ash v. / s. / [1990]
_OPEN_CITATION = re.compile(r"(?:\s(?:v|ss?|paras?|pp?|Mrs?|[Aa]rt)\.|\sv|\[\d{4}\](?: \d)?)$")
_BROKEN_WORD = re.compile(r"([A-Za-z]{2,30})-\n([a-z]+)")
_LOWER_START = re.compile(r'(?:" )?[a-z]')
_LONGEST_HEADING = 100


def join_lines(lines: Iterable[str]) -> str:
    """One paragraph's lines, with a newline left only in a word that a hyphen may have broken."""
    pieces: list[str] = []
    marks = 0
    for line in lines:
        # Old reports repeat the quotation mark in the margin of each quoted line.
        if marks % 2 and line.startswith('" '):
            line = line[2:]
        marks += line.count('"')
        if pieces:
            pieces.append("\n" if pieces[-1][-2:-1].isalpha() and pieces[-1][-1] == "-" else " ")
        pieces.append(line)
    return "".join(pieces)


def mend_pages(blocks: Sequence[Block]) -> list[Block]:
    """Drop page furniture, and join what the end of a line or a page broke."""
    groups: list[list[Block]] = []
    new_page = False
    for block in blocks:
        if block.number is None and _FURNITURE.fullmatch(block.text):
            new_page = True
            continue
        if groups and _continues(groups[-1][-1], block, new_page):
            groups[-1].append(block)
        else:
            groups.append([block])
        new_page = False
    joined = [replace(group[0], text=join_lines(b.text for b in group)) for group in groups]
    return _mend_words(joined)


def drop_contents(blocks: Sequence[Block]) -> Iterator[Block]:
    """Leave out a table of contents: its title, and each entry up to the last page number."""
    resume = 0
    untitled = set(_untitled_contents(blocks))
    for index, block in enumerate(blocks):
        if index >= resume and block.kind != "quote" and _CONTENTS.fullmatch(block.text):
            resume = _end_of_contents(blocks, index + 1)
        if index >= resume and index not in untitled:
            yield block


def _untitled_contents(blocks: Sequence[Block]) -> Iterator[int]:
    """Runs of lines that end in a number, and mostly come again as headings without it."""
    last_place = {block.text.lower(): index for index, block in enumerate(blocks)}
    entries = [None if b.number else _ENTRY.fullmatch(b.text) for b in blocks]
    for is_entry, group in groupby(enumerate(entries), lambda each: each[1] is not None):
        titles = {index: entry[1].lower() for index, entry in group if entry}
        if is_entry and len(titles) > 1:
            again = sum(last_place.get(title, 0) > max(titles) for title in titles.values())
            if again >= max(len(titles) / 2, 2):
                yield from titles
                if _COLUMN_HEADS.fullmatch(blocks[min(titles) - 1].text):
                    yield min(titles) - 1


def drop_notices(blocks: Sequence[Block]) -> list[Block]:
    """Leave out certificates and notices that stand outside the numbered paragraphs."""
    numbered = [index for index, block in enumerate(blocks) if block.number]
    inside = range(numbered[0], numbered[-1] + 1) if numbered else range(3, len(blocks) - 8)
    kept: list[Block] = []
    in_notice = False
    for index, block in enumerate(blocks):
        opens = index not in inside and is_notice(block.text)
        # A notice at the end takes with it its title, and the address below it.
        if opens and kept and _NOTICE_TITLE.fullmatch(kept[-1].text):
            kept.pop()
        is_address = index >= inside.stop and _ADDRESS.search(block.text) is not None
        in_notice = opens or (in_notice and is_address)
        if not in_notice:
            kept.append(block)
    return kept


def _end_of_contents(blocks: Sequence[Block], start: int) -> int:
    end = start
    for index in range(start, len(blocks)):
        block = blocks[index]
        if is_prose(block.text) and not block.text.endswith("?"):
            break
        if _ENTRY_END.search(block.text):
            end = index + 1
    return end


def _continues(before: Block, block: Block, new_page: bool) -> bool:
    if block.number or "heading" in (before.kind, block.kind) or before.kind != block.kind:
        return False
    end = before.text[-12:]
    if _OPEN_CITATION.search(end):
        return True
    if ENUMERATOR.match(block.text) or is_salutation(block.text):
        return False
    if _LOWER_START.match(block.text):
        is_open = not ends_clause(end) or re.search(r"\w[,-]$", end) is not None
        return new_page or (is_open and len(before.text) > 30)
    return new_page and not ends_clause(end) and len(before.text) > _LONGEST_HEADING


def _mend_words(blocks: list[Block]) -> list[Block]:
    """Tell "relation-/ship" from "sub-/contract" by the words that the judgment uses elsewhere."""
    if not any("\n" in block.text for block in blocks):
        return blocks
    unbroken = _BROKEN_WORD.sub(" ", " ".join(block.text for block in blocks))
    words = set(re.findall(r"[a-z]+", unbroken.lower()))

    def mend(broken: re.Match[str]) -> str:
        head, tail = broken.groups()
        is_compound = tail in words and head.lower() in words and (head + tail).lower() not in words
        return f"{head}-{tail}" if is_compound else head + tail

    return [replace(b, text=_BROKEN_WORD.sub(mend, b.text).replace("\n", "")) for b in blocks]
