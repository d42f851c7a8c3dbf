"""Which （…） and 「…」 of a normalised sentence belong together.

A quotation may hold half a parenthesis, or half a quotation, of the text that it cites:
「者（」とあるのは「法人（」. So what is inside one is paired apart from what is outside.
"""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lawlogic.statutes.syntax.normalising import usual_forms

_BRACKET = re.compile("[（）「」]")
_QUOTE_MARK = re.compile("[「」]")
# What follows the end of a cited wording: 「館長」とあるのは「町長」と読み替える
_AFTER_CITED_WORDING = re.compile(
    "」(?=とある|とあり|と読み替え|と、|とする|とし、|トアル|を「|に改め|を削|を加え|の下に)"
)

_Pair = tuple[int, int]


class Bracket(NamedTuple):
    """A parenthesis or a quotation, from its opening mark through its closing one."""

    start: int
    end: int
    outer: "Bracket | None"
    depth: int
    is_quotation: bool
    in_quotation: bool

    @property
    def quotation(self) -> "Bracket | None":
        """The innermost quotation that is, or holds, this bracket."""
        bracket = self
        while bracket.in_quotation and not bracket.is_quotation and bracket.outer:
            bracket = bracket.outer
        return bracket if bracket.is_quotation else None


UNBRACKETED = Bracket(-1, sys.maxsize, None, 0, False, False)  # the root of every tree


def find_brackets(text: str) -> list[Bracket]:
    """The tree, in the order of the opening marks. A mark with no partner is in none."""
    brackets: list[Bracket] = []
    if "（" in text or "「" in text:
        _add(brackets, text, 0, UNBRACKETED)
    return brackets


def around(brackets: Sequence[Bracket], at: int) -> Bracket:
    """The innermost bracket that opens before an offset, and closes at it or later."""
    place = bisect_left(brackets, (at,))
    bracket = brackets[place - 1] if place else UNBRACKETED
    while bracket.end <= at and bracket.outer:
        bracket = bracket.outer
    return bracket


def outermost(brackets: Sequence[Bracket], start: int, end: int) -> Iterator[Bracket]:
    """The brackets that lie wholly in a stretch of text, but not those inside them."""
    place = bisect_left(brackets, (start,))
    while place < len(brackets) and (bracket := brackets[place]).start < end:
        if bracket.end <= end:
            yield bracket
            place = bisect_left(brackets, (bracket.end,), place)
        else:
            place += 1


def blank(text: str, brackets: Sequence[Bracket], start: int, end: int, filler: str = "＿") -> str:
    """A stretch of the text, with the inside of each of its brackets blanked out."""
    pieces: list[str] = []
    for bracket in outermost(brackets, start, end):
        pieces += text[start : bracket.start + 1], filler * (bracket.end - bracket.start - 2)
        start = bracket.end - 1
    return "".join(pieces) + text[start:end]


def mask(text: str, filler: str = "＿") -> str:
    """For text that is not yet in a sentence: all of it blanked, at the same offsets."""
    text = usual_forms(text)
    return blank(text, find_brackets(text), 0, len(text), filler)


def _add(brackets: list[Bracket], text: str, offset: int, root: Bracket) -> None:
    bracket, quoted = root, root.is_quotation
    for start, end in _pairs(text):
        while bracket.end <= offset + start and bracket.outer:
            bracket = bracket.outer
        quotes = text[start] == "「"
        bracket = Bracket(offset + start, offset + end, bracket, bracket.depth + 1, quotes, quoted)
        brackets.append(bracket)
        if quotes and not quoted and _BRACKET.search(text, start + 1, end - 1):
            _add(brackets, text[start + 1 : end - 1], start + 1, bracket)


def _pairs(text: str) -> list[_Pair]:
    """The outermost quotations, and the parentheses outside them, ordered by start."""
    spans = _quotations(text) if "「" in text else []
    if "（" not in text:
        return spans
    quotation_ends = dict(spans)
    opened: list[int] = []
    quoted_until = 0
    for match in _BRACKET.finditer(text):
        at = match.start()
        if at < quoted_until:
            continue
        if text[at] == "（":
            opened.append(at)
        elif text[at] == "）" and opened:
            spans.append((opened.pop(), at + 1))
        else:
            quoted_until = quotation_ends.get(at, 0)
    return sorted(spans)


def _quotations(text: str) -> list[_Pair]:
    marks = [match.start() for match in _QUOTE_MARK.finditer(text)]
    spans, balanced = _match_quote_marks(text, marks, closes_all=set())
    if not balanced:
        ends = {match.start() for match in _AFTER_CITED_WORDING.finditer(text)}
        spans, _ = _match_quote_marks(text, marks, closes_all=ends)
    return spans


def _match_quote_marks(
    text: str, marks: list[int], closes_all: set[int]
) -> tuple[list[_Pair], bool]:
    spans: list[_Pair] = []
    depth = start = 0
    balanced = True
    for at in marks:
        if text[at] == "「":
            start = start if depth else at
            depth += 1
        elif depth:
            depth = 0 if at in closes_all else depth - 1
            if not depth:
                spans.append((start, at + 1))
        else:
            balanced = False
            if spans and at in closes_all:
                spans[-1] = (spans[-1][0], at + 1)
    return spans, balanced and not depth
