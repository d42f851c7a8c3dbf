"""A judgment saved as a web page: BAILII's, scanned or born digital, or a plainer one."""

import re
from collections.abc import Iterator

from lxml import etree

from lawlogic.decoding import parse_html_text
from lawlogic.errors import InputError
from lawlogic.html_runs import text_runs
from lawlogic.judgments.citations import NEUTRAL_CITATION
from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.readers import assembly, header
from lawlogic.judgments.readers.blocks import ENUMERATOR, Block, tidy
from lawlogic.judgments.readers.pages import join_lines

_FURNITURE = ("head", "script", "style", "noscript", "nav", "footer", "form", "aside", "button")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BREAK = "\f"  # stands for <br>, as no parsed page holds one
_BAILII_TOP = re.compile(r"\[(?:New search|Home)\]|You are here:|JISCBAILII|Cite as:")
_BAILII_BOTTOM = re.compile(r"BAILII: Copyright Policy")
_FOOTNOTE = re.compile(r"Note \d+ .*\[Back\]")
_FOOTNOTE_MARK = re.compile(r"\s*[\[(]?\d{1,3}[\])]?\s*")
_BEFORE_MARK = re.compile(r"""(?:[a-z]{3}|[.,;:?!)”’"])$""")  # and not 10³ or m²


def read_html(page: str) -> Judgment:
    root = parse_html_text(page)
    is_closed = "</html" in page.lower()
    # BAILII's title is: Ash v Oak [2031] UKHL 4 (1 May 2031)
    page_title = tidy(root.findtext(".//title") or "")
    etree.strip_elements(root, *_FURNITURE, with_tail=False)
    _drop_footnote_marks(root)
    blocks = list(_blocks(root))
    top = [index for index, block in enumerate(blocks[:15]) if _BAILII_TOP.search(block.text)]
    bottom = [index for index, block in enumerate(blocks) if _BAILII_BOTTOM.match(block.text)]
    if top and not bottom and not is_closed:
        raise InputError("truncated", "The BAILII page ends before it is complete. Fetch it again.")
    blocks = blocks[max(top, default=-1) + 1 : min(bottom, default=None)]
    if "press summary" in page_title.lower():
        raise assembly.press_summary_error()
    citation = NEUTRAL_CITATION.search(page_title)
    title = page_title[: citation.start()].strip() if citation else page_title
    date = header.date(re.findall(r"\(([^()]*)\)$", page_title))
    return assembly.from_unmarked(
        [block for block in blocks if not _FOOTNOTE.fullmatch(block.text)],
        assembly.Known(citation[0] if citation else None, title or None, date),
    )


def _drop_footnote_marks(root: etree._Element) -> None:
    """A raised or linked number that clings to a word. A link to "para [2]" stands apart."""
    for element in root.xpath("//sup | //a[starts-with(@href, '#')]"):
        if _FOOTNOTE_MARK.fullmatch("".join(element.itertext())):
            previous, parent = element.getprevious(), element.getparent()
            if parent is None:
                continue
            before = parent.text if previous is None else previous.tail or previous.text
            is_raised_link = element.xpath("self::sup/a | self::a/sup | self::sup/parent::a")
            if is_raised_link or _BEFORE_MARK.search((before or "")[-3:]):
                element.clear(keep_tail=True)


def _blocks(root: etree._Element) -> Iterator[Block]:
    numbers = {
        item: number
        for item in root.xpath("//li[@value][not(ancestor::blockquote)]")
        if (number := item.get("value").rstrip(".")).isdecimal()
    }
    for run in text_runs(root, joining={"br": _BREAK, "td": " ", "th": " "}):
        lines = run.text if run.within("pre") else run.text.replace("\n", " ")
        for text in _paragraphs(lines.replace(_BREAK, "\n")):
            # BAILII also indents a judge's own lists with <blockquote>.
            quoted = run.within("blockquote") and not ENUMERATOR.match(text)
            kind = "heading" if run.within(*_HEADINGS) else "quote" if quoted else "text"
            opened = [numbers.pop(item) for item in run.blocks if item in numbers]
            yield Block(text, kind, opened[-1] if opened else None)


def _paragraphs(text: str) -> Iterator[str]:
    """One <br> ends a scanned line, and two end a paragraph."""
    for paragraph in re.split(r"\n\s*\n", text):
        if lines := [line for line in map(tidy, paragraph.split("\n")) if line]:
            yield join_lines(lines)
