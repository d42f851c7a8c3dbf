"""A web page as the runs of text between the edges of its blocks."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element
from lxml.html.defs import block_tags

# lxml's list is HTML 4's, and counts the marks of revision as blocks.
_BLOCKS = (block_tags - {"del", "ins"}) | {"article", "body", "br", "header", "main", "section"}


class Run(NamedTuple):
    """Text as the source spaces it."""

    text: str
    unlinked: str  # what is left of it outside links
    blocks: tuple[Element, ...]  # those around it, outermost first

    def within(self, *tags: str) -> list[Element]:
        return [block for block in self.blocks if block.tag in tags]


def text_runs(root: Element, joining: Mapping[str, str] | None = None) -> Iterator[Run]:
    """The runs that are not blank. A tag in `joining` ends no run, but stands for a text."""
    joining = joining or {}
    blocks: list[Element] = []
    pieces: list[tuple[str, int]] = []
    links = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        starts = event == "start"
        if element is root or (element.tag in _BLOCKS and element.tag not in joining):
            if (text := "".join(piece for piece, _ in pieces)).strip():
                unlinked = "".join(piece for piece, linked in pieces if not linked)
                yield Run(text, unlinked, tuple(blocks))
            blocks, pieces = [*blocks, element] if starts else blocks[:-1], []
        elif element.tag == "a" and "href" in element.attrib:
            links += 1 if starts else -1
        piece = joining.get(element.tag, "") + (element.text or "") if starts else element.tail
        pieces.append((piece or "", links))
