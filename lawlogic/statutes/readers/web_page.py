"""Statutes saved from a web site. A page's blocks are read as the lines of a text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree
from lxml.etree import _Element as Element

from lawlogic.errors import InputError
from lawlogic.html_runs import Run, text_runs
from lawlogic.statutes.law import Law
from lawlogic.statutes.readers.language import check_japanese
from lawlogic.statutes.readers.scripts import in_script
from lawlogic.statutes.readers.text import check_length, law_of, mended
from lawlogic.statutes.readers.text.front import read_front
from lawlogic.statutes.readers.text.lines import Habits, Line, find_habits
from lawlogic.statutes.readers.text.markup import read_lines

_NOT_WORDING = "head script style noscript template nav aside footer button select rt rp del"
# Where e-Gov, the usual municipal system and other sites keep the text apart from their menus
_MAIN_TEXT = ("//*[@id='contentsLaw']", "//*[@id='primary']", "//main", "//*[@role='main']")
_HIDDEN = "//*[@hidden or contains(translate(@style, ' ', ''), 'display:none')]"
# A line break in the source is no space in Japanese.
_SOURCE_BREAK = re.compile(r"(?<![ \t])[ \t]*\n[ \t\n]*")
_ASCII_SPACES = re.compile("[ \t\xa0]+")


def read_page(root: Element) -> Law:
    """The law on a page."""
    heading = (root.findtext(".//title") or "").strip()[:80]
    for element in root.xpath(_HIDDEN):
        element.clear(keep_tail=True)
    etree.strip_elements(root, *_NOT_WORDING.split(), with_tail=False)
    check_length("".join(root.itertext()))
    for script in reversed(list(root.iter("sup", "sub"))):
        text = in_script(script.tag, "".join(script.itertext()))
        script.clear(keep_tail=True)
        script.text = text
    main = next((found[0] for path in _MAIN_TEXT if (found := root.xpath(path))), root)
    lines = mended(list(_lines(main, set(main.iter("table")))))
    if not _has_provisions(lines):
        # A table with most of the page in it only lays the page out.
        half = _size(root) / 2
        tables = {table for table in root.iter("table") if _size(table) <= half}
        lines = mended(list(_lines(root, tables)))
    front = read_front(lines)
    if not (_has_provisions(lines) or (front.law_number and front.title and front.lines)):
        named = f" (its title is “{heading}”)" if heading else ""
        raise InputError(
            "not_a_law",
            f"The web page holds no statute{named}. It may be an error page, or one that loads"
            " its text by script. Fetch it again, or save the law as XML or text.",
        )
    check_japanese(line.text for line in lines)
    preformatted = main.find(".//pre") is not None
    return law_of(front, find_habits(front.lines) if preformatted else Habits(whole_lines=True))


def _has_provisions(lines: list[Line]) -> bool:
    return any(line.marker and line.marker.level in ("article", "supplement") for line in lines)


def _lines(root: Element, tables: set[Element]) -> Iterator[Line]:
    """The lines under an element. Those in `tables` are cells."""
    rows = (row.iterchildren("td", "th") for row in root.iter("tr"))
    columns = {cell: column for cells in rows for column, cell in enumerate(cells, 1)}
    numbers = dict(_list_numbers(root))
    for run in text_runs(root):
        if run.within("pre"):
            yield from read_lines(run.text)
            continue
        text = _ASCII_SPACES.sub(" ", _SOURCE_BREAK.sub("", run.text))
        if tables.isdisjoint(run.blocks):
            line = Line.of(text)
            if entries := run.within("li"):
                line = _entry(line, numbers.pop(entries[-1], None), run)
        else:
            line = Line.cell(text, columns.get(run.within("table", "td", "th")[-1], 0))
        # A line of nothing but links is a menu.
        if line.text and (run.unlinked.strip(" \t\n　|｜>＞/") or not line.is_plain):
            yield line


def _entry(line: Line, number: str | None, run: Run) -> Line:
    """A line in a list. One that has no number stays in the provision above it."""
    if not line.is_plain or line.looks_like_caption:
        return line
    if number and run.unlinked.strip() and (numbered := Line.of(f"{number}　{line.text}")).marker:
        return numbered
    return replace(line, listed=True)


def _list_numbers(root: Element) -> Iterator[tuple[Element, str]]:
    """The entries of ordered lists, with numbers such as a browser would set before them."""
    for ordered in root.iter("ol"):
        form = "{}" if next(ordered.iterancestors("ol"), None) is None else "({})"
        start = ordered.get("start", "")
        first = int(start) if re.fullmatch("[0-9]{1,3}", start) else 1
        for number, entry in enumerate(ordered.iterchildren("li"), first):
            yield entry, form.format(number)


def _size(element: Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())
