"""The brackets of a sentence. Each keeps its own list of mentions and its own standpoint."""

import re
from dataclasses import dataclass

from lawlogic.statutes.extract.references.addresses import THIS_LAW, UNKNOWN_LAW, Address
from lawlogic.statutes.extract.references.context import Antecedents, Standpoint
from lawlogic.statutes.extract.references.mentions import Mention
from lawlogic.statutes.syntax.wording import brackets_in

_REWORDED = ("中", "の規定中", "の規定の適用について")
# What stands before a later member of a list, as against before the next 読替え
_IN_LIST = re.compile("(?<=び)|(?<=びに)|(?<=[^とては]、)")


@dataclass(slots=True)
class Found:
    """A mention, or the range from one to `last`."""

    start: int
    end: int
    after: int  # the end of the parentheses, and any まで, that follow
    targets: list[Address]
    mention: Mention | None = None  # None for a law as a whole
    last: Address | None = None


@dataclass(slots=True)
class Frame:
    """The sentence, or one of its brackets."""

    start: int
    end: int
    standpoint: Standpoint
    antecedents: Antecedents
    outer: "Frame | None" = None
    quoted: bool = False
    host: Address | None = None  # what a parenthesis is attached to
    previous: Found | None = None
    # 第九条, while reading the list in 第九条において準用する第二条及び…
    applier: Found | None = None


class Frames:
    """Walks a sentence's brackets from left to right."""

    def __init__(self, text: str, standpoint: Standpoint, antecedents: Antecedents) -> None:
        self._text = text
        self._current = Frame(-1, len(text) + 1, standpoint, antecedents)
        self._unopened: list[tuple[int, int]] = []
        self._parentheses: dict[int, int] = {}
        if "（" in text or "「" in text:
            self._add_brackets(0, len(text))

    def at(self, at: int) -> Frame:
        """The innermost frame around an offset. Offsets must not go back."""
        unopened = self._unopened
        while unopened and unopened[-1][0] < at:
            start, end = unopened.pop()
            if end > at:
                self._current = self._open(self._leave(start), start, end)
        return self._current if at < self._current.end else self._leave(at)

    def after(self, at: int) -> int:
        """The end of the parentheses, and any まで, that start at an offset."""
        while True:
            if at in self._parentheses:
                at = self._parentheses[at]
            elif self._text.startswith("まで", at):
                at += 2
            else:
                return at

    def _leave(self, at: int) -> Frame:
        while self._current.outer and self._current.end <= at:
            self._current = self._current.outer
        return self._current

    def _add_brackets(self, start: int, end: int) -> None:
        for first, last in reversed(brackets_in(self._text[start:end])):
            self._unopened.append((start + first, start + last))
            if self._text[start + first] == "（":
                self._parentheses[start + first] = start + last

    def _open(self, outer: Frame, start: int, end: int) -> Frame:
        previous = outer.previous
        if start in self._parentheses:
            attached = previous and previous.after >= end
            host = (previous.last or previous.targets[-1]) if previous and attached else None
            return Frame(start, end, outer.standpoint, outer.antecedents, outer, outer.quoted, host)
        if outer.quoted:
            standpoint = Standpoint(outer.standpoint.outline, None, UNKNOWN_LAW)
        else:
            self._add_brackets(start + 1, end - 1)
            standpoint = self._quoted_standpoint(outer)
        return Frame(start, end, standpoint, Antecedents(), outer, quoted=True)

    def _quoted_standpoint(self, outer: Frame) -> Standpoint:
        """In 第五条中「前条」とあるのは「第九条」, both wordings are read as if in 第五条."""
        text, outline, reworded = self._text, outer.standpoint.outline, outer.previous
        if not (reworded and text.startswith(_REWORDED, reworded.after) and "とあ" in text):
            return Standpoint(outline, None, UNKNOWN_LAW)
        host = reworded.targets[-1]
        if host.law != THIS_LAW:
            return Standpoint(outline, None, host.law)
        position = outline.find(host)
        if position is None or outline.provisions[position].amending_law:
            return Standpoint(outline, None, UNKNOWN_LAW)
        several = len(reworded.targets) > 1 or reworded.last or _IN_LIST.match(text, reworded.start)
        return Standpoint(outline, None if several else position, THIS_LAW, outline.own_supplement)
