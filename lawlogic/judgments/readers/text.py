"""Plain text: a paragraph a line, a sentence a line, or hard-wrapped."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.readers import assembly
from lawlogic.judgments.readers.blocks import (
    ENUMERATOR,
    MONTHS,
    Block,
    ends_clause,
    ends_sentence,
    is_prose,
    tidy,
)
from lawlogic.judgments.readers.pages import join_lines
from lawlogic.judgments.readers.sentences import awaits_number
from lawlogic.judgments.readers.speeches import is_salutation

_WIDEST_PAGE = 200
_QUOTE_INDENT = 3
_NUMBERED = re.compile(r"\d{1,4}\. |\[\d{1,3}\] |\d{1,3}\.\d{1,3} (?=[A-Z])")
# granted in / under section / [2031] UKSC
_WANTS_NUMBER = re.compile(
    r" (?:in|of|at|to|by|since|until|from|was|section|paragraph|page|article|rule|clause|regulation"
    rf"|Act|Schedule|Part|{'|'.join(MONTHS)})$"
    r"|[\[(]\d{4}[\])](?: \d+)?(?: [A-Z][A-Za-z]*){1,3}$"
)


class _Line(NamedTuple):
    text: str
    indent: int
    finishes: bool = False  # It starts with a number that belongs to the line above.


def read_text(text: str, citation: str | None = None, title: str | None = None) -> Judgment:
    assembly.check_limit("The text", len(text), assembly.MAX_CHARACTERS, "characters")
    lines = _lines(text)
    width = _wrap_width([line.text for line in lines if line.text])
    paragraphs = _unwrap(lines, width) if width else ([line] for line in lines if line.text)
    return assembly.from_unmarked(list(_blocks(paragraphs)), assembly.Known(citation, title))


def _lines(text: str) -> list[_Line]:
    lines = [_Line("", 0)]
    for raw in text.expandtabs().splitlines():
        line, last = tidy(raw), lines[-1].text
        # A heading may end in "clause" too, but it is short, and starts afresh.
        is_running = len(last) > 60 or _NUMBERED.match(last) or last[:1].islower()
        is_running = is_running or (len(lines) > 1 and _is_unfinished(lines[-2].text))
        finishes = bool(is_running and line[:1].isdigit() and _WANTS_NUMBER.search(last[-30:]))
        lines.append(_Line(line, len(raw) - len(raw.lstrip()), finishes))
    return lines


def _is_unfinished(line: str) -> bool:
    return len(line) > 40 and not ends_clause(line)


def _blocks(paragraphs: Iterable[list[_Line]]) -> Iterator[Block]:
    """What a colon introduces is a quotation while it is indented, unless it is a list."""
    joined: list[list[_Line]] = []
    for lines in paragraphs:
        if lines[0].finishes:
            joined[-1] += lines
        else:
            joined.append(lines)
    margin = None
    for lines in joined:
        text = join_lines(line.text for line in lines)
        if margin is not None and min(line.indent for line in lines) >= margin + _QUOTE_INDENT:
            is_item = ENUMERATOR.match(text) and not _NUMBERED.match(text)
            yield Block(text, "text" if is_item else "quote")
        else:
            introduces = text.endswith(":") and (is_prose(text) or _NUMBERED.match(text))
            margin = lines[-1].indent if introduces else None
            yield Block(text)


def _wrap_width(lines: Sequence[str]) -> int | None:
    """The width of the page, if the lines that reach it mostly stop in mid-sentence."""
    if not lines:
        return None
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    full = [line for line in lines if len(line) > 0.8 * width]
    is_wrapped = width < _WIDEST_PAGE and sum(map(ends_sentence, full)) < len(full) / 2
    return width if is_wrapped else None


def _unwrap(lines: Sequence[_Line], width: int) -> Iterator[list[_Line]]:
    filled = [line for line in lines if line.text]
    adjacent = sum(bool(a.text and b.text) for a, b in pairwise(lines))
    if adjacent < len(filled) / 10:  # Double spacing: a blank line means nothing.
        lines = filled
    paragraph: list[_Line] = []
    for line in lines:
        if paragraph and (not line.text or _ends_paragraph(paragraph[-1].text, line.text, width)):
            yield paragraph
            paragraph = []
        if line.text:
            paragraph.append(line)
    if paragraph:
        yield paragraph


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
