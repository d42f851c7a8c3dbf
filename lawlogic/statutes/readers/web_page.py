"""Statutes saved from a web site. A page's blocks are read as the lines of a text."""

import re

from lxml import etree
from lxml.etree import _Element as Element

from lawlogic.errors import InputError
from lawlogic.statutes.law import Law
from lawlogic.statutes.readers.language import check_japanese
from lawlogic.statutes.readers.text import check_length, law_of
from lawlogic.statutes.readers.text.front import read_front
from lawlogic.statutes.readers.text.lines import Habits, Line, find_habits
from lawlogic.statutes.readers.text.markup import read_lines

_NOT_WORDING = "head script style noscript template nav aside footer button select rt rp del"
_BLOCK_NAMES = (
    "address article blockquote br caption center dd div dl dt h1 h2 h3 h4 h5 h6 header hr li main"
    " ol p pre section table td th tr ul"
)
_BLOCKS = frozenset(_BLOCK_NAMES.split())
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
    main = next((found[0] for path in _MAIN_TEXT if (found := root.xpath(path))), root)
    lines = _Page(main, layout_tables=False).lines
    if not _has_provisions(lines):
        lines = _Page(root, layout_tables=True).lines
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


class _Page:
    """The lines under an element. With `layout_tables`, a table may only lay the text out."""

    def __init__(self, element: Element, layout_tables: bool) -> None:
        self.lines: list[Line] = []
        self._pieces: list[str] = []
        self._only_links = True
        self._open_tables = self._column = 0
        self._layout_size = _size(element) / 2 if layout_tables else None
        self._walk(element, in_link=False)
        self._end_line()

    def _walk(self, element: Element, in_link: bool) -> None:
        if element.tag in _BLOCKS:
            self._end_line()
        if element.tag == "pre":
            self.lines += read_lines("".join(element.itertext()))
            return
        is_table = element.tag == "table" and not self._open_tables and not self._lays_out(element)
        self._open_tables += is_table
        if element.tag in ("tr", "td", "th"):
            self._column = 0 if element.tag == "tr" else self._column + 1
        in_link = in_link or (element.tag == "a" and "href" in element.attrib)
        self._add(element.text, in_link)
        for child in element:
            self._walk(child, in_link)
            self._add(child.tail, in_link)
        if element.tag in _BLOCKS:
            self._end_line()
        self._open_tables -= is_table

    def _lays_out(self, table: Element) -> bool:
        return self._layout_size is not None and _size(table) > self._layout_size

    def _add(self, text: str | None, in_link: bool) -> None:
        if text:
            self._pieces.append(text)
            self._only_links &= in_link or not text.strip(" \t\n　|｜>＞/")

    def _end_line(self) -> None:
        if not self._pieces:
            return
        text = _ASCII_SPACES.sub(" ", _SOURCE_BREAK.sub("", "".join(self._pieces)))
        line = Line.cell(text, self._column) if self._open_tables else Line.of(text)
        # A line of nothing but links is a menu.
        if line.text and not (line.is_plain and self._only_links):
            self.lines.append(line)
        self._pieces, self._only_links = [], True


def _size(element: Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())
