"""A judgment saved as a web page: BAILII's, scanned or born digital, or a plainer one."""

import re
from collections.abc import Iterator

from lxml import etree

from lawlogic.decoding import parse_html_text
from lawlogic.errors import InputError
from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.readers import assembly
from lawlogic.judgments.readers.blocks import ENUMERATOR, Block, tidy
from lawlogic.judgments.readers.pages import join_lines

_FURNITURE = {"head", "script", "style", "noscript", "nav", "footer", "form", "aside", "button"}
_BLOCKS = {
    *("p", "div", "li", "ol", "ul", "blockquote", "table", "tr", "hr", "center", "pre", "dd", "dt"),
    *("section", "article", "header", "body"),
}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BAILII_TOP = re.compile(r"\[(?:New search|Home)\]|You are here:|JISCBAILII|Cite as:")
_BAILII_BOTTOM = re.compile(r"BAILII: Copyright Policy")
_FOOTNOTE = re.compile(r"Note \d+ .*\[Back\]")


def read_html(page: str) -> Judgment:
    root = parse_html_text(page)
    is_closed = "</html" in page.lower()
    blocks = list(_blocks(root))
    top = [index for index, block in enumerate(blocks[:15]) if _BAILII_TOP.search(block.text)]
    bottom = [index for index, block in enumerate(blocks) if _BAILII_BOTTOM.match(block.text)]
    if top and not bottom and not is_closed:
        raise InputError("truncated", "The BAILII page ends before it is complete. Fetch it again.")
    blocks = blocks[max(top, default=-1) + 1 : min(bottom, default=None)]
    # BAILII's title is: Ash v Oak [2031] UKHL 4 (1 May 2031)
    page_title = tidy(root.findtext(".//title") or "")
    if "press summary" in page_title.lower():
        raise assembly.press_summary_error()
    citation = assembly.NEUTRAL_CITATION.search(page_title)
    title = page_title[: citation.start()].strip() if citation else page_title
    return assembly.from_unmarked(
        [block for block in blocks if not _FOOTNOTE.fullmatch(block.text)],
        citation[0] if citation else None,
        title or None,
    )


def _blocks(root: etree._Element) -> Iterator[Block]:
    pieces: list[str] = []
    number = None
    quotes = headings = 0
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if tag in _BLOCKS or tag in _HEADINGS:
            for text in _paragraphs("".join(pieces)):
                # BAILII also indents a judge's own lists with <blockquote>.
                quoted = quotes and not ENUMERATOR.match(text)
                yield Block(text, "heading" if headings else "quote" if quoted else "text", number)
                number = None
            pieces = []
        step = 1 if event == "start" else -1
        quotes += step * (tag == "blockquote")
        headings += step * (tag in _HEADINGS)
        if event != "start":
            pieces.append((element.tail or "").replace("\n", " "))
        elif tag in _FURNITURE:
            walk.skip_subtree()
        else:
            if tag == "li" and not quotes and element.get("value", "").rstrip(".").isdecimal():
                number = element.get("value").rstrip(".")
            text = element.text or ""
            pieces.append({"br": "\n", "td": " ", "th": " "}.get(tag, ""))
            pieces.append(text if tag == "pre" else text.replace("\n", " "))


def _paragraphs(text: str) -> Iterator[str]:
    """One <br> ends a scanned line, and two end a paragraph."""
    for paragraph in re.split(r"\n\s*\n", text):
        if lines := [line for line in map(tidy, paragraph.split("\n")) if line]:
            yield join_lines(lines)
