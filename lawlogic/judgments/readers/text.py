"""Plain text: a paragraph a line, a sentence a line, or hard-wrapped."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.readers import assembly
from lawlogic.judgments.readers.blocks import ENUMERATOR, Block, ends_clause, ends_sentence, tidy
from lawlogic.judgments.readers.pages import join_lines
from lawlogic.judgments.readers.sentences import awaits_number
from lawlogic.judgments.readers.speeches import is_salutation

_WIDEST_PAGE = 200
_NUMBERED = re.compile(r"\d{1,4}\. |\[\d{1,3}\] ")


def read_text(text: str, citation: str | None = None, title: str | None = None) -> Judgment:
    assembly.check_limit("The text", len(text), assembly.MAX_CHARACTERS, "characters")
    lines = [tidy(line) for line in text.splitlines()]
    width = _wrap_width([line for line in lines if line])
    paragraphs = _unwrap(lines, width) if width else filter(None, lines)
    return assembly.from_unmarked([Block(text) for text in paragraphs], citation, title)


def _wrap_width(lines: Sequence[str]) -> int | None:
    """The width of the page, if the lines that reach it mostly stop in mid-sentence."""
    if not lines:
        return None
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    full = [line for line in lines if len(line) > 0.8 * width]
    is_wrapped = width < _WIDEST_PAGE and sum(map(ends_sentence, full)) < len(full) / 2
    return width if is_wrapped else None


def _unwrap(lines: Sequence[str], width: int) -> Iterator[str]:
    filled = sum(map(bool, lines))
    adjacent = sum(bool(a and b) for a, b in pairwise(lines))
    if adjacent < filled / 10:  # Double spacing: a blank line means nothing.
        lines = [line for line in lines if line]
    paragraph: list[str] = []
    for line in lines:
        if paragraph and (not line or _ends_paragraph(paragraph[-1], line, width)):
            yield join_lines(paragraph)
            paragraph = []
        if line:
            paragraph.append(line)
    if paragraph:
        yield join_lines(paragraph)


def _ends_paragraph(line: str, following: str, width: int) -> bool:
    if is_salutation(line) or is_salutation(following):
        return True
    if line.isupper() != following.isupper() and len(line) < 0.6 * width:
        return True
    is_heading = len(following) < 0.65 * width and not ends_sentence(following)
    if is_heading and following[0].isupper() and ends_sentence(line) and not awaits_number(line):
        return True
    if ends_clause(line) and (_NUMBERED.match(following) or ENUMERATOR.match(following)):
        # A number at the start of a line may also finish a citation: at p. / 12. The…
        return not awaits_number(line) and not line.endswith(",")
    if line.endswith((":", ":-", ":—")) and following[0] in '“‘"':
        return True
    if following[0].islower():
        return False
    if line.endswith((".”", "?”")) and len(line) < 0.9 * width:
        return True
    # A short line ends its paragraph, unless the next word would not have fitted on it.
    room = width - len(line) - len(following.partition(" ")[0])
    return room > (0.1 if ends_clause(line) else 0.25) * width
