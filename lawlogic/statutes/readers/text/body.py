"""A law's lines, after its title and contents, as an outline."""

import re
from dataclasses import replace

from lawlogic.statutes.readers.naming import HEADING_UNITS
from lawlogic.statutes.readers.outline import Node, Wording
from lawlogic.statutes.readers.text import amendments, passages
from lawlogic.statutes.readers.text.lines import Habits, Line
from lawlogic.statutes.readers.text.markers import Marker
from lawlogic.statutes.readers.text.position import Position
from lawlogic.statutes.readers.text.sentences import continues, dangles, is_finished
from lawlogic.statutes.syntax.normalising import spelt

# The formula that enacts a law is none of its provisions: 内閣は、…この政令を制定する。
_ENACTING_FORMULA = re.compile(
    "^内閣は[、，,].*(?:制定|改正)する。$|の全部を(?:次のように|このように)?改正する。$|^朕"
    "|を(?:次|左)のように(?:定める|制定する)。$|(?:ここに|茲ニ之ヲ)公布"
)
_PREDICATE = re.compile("(?:[るうくすぶむ]|ない|こと|おり)$")


def read_body(lines: list[Line], habits: Habits) -> list[Node]:
    """The top-level provisions that the lines hold."""
    if not any(line.marker for line in lines):
        return _a_paragraph_a_line(lines, habits)
    reader = _Reader(habits)
    start = _preamble_end(lines)
    # As in the XML, each paragraph of a preamble is one sentence, whatever full stops it has.
    preamble = Node("preamble")
    for line in passages.mend(lines[:start], habits, always=True):
        if not _ENACTING_FORMULA.search(line.spelt):
            preamble.content.append(Wording(line.text))
    for at in range(start, len(lines)):
        reader.read(lines[at], lines[at + 1] if at + 1 < len(lines) else None)
    reader.finish_passage()
    return [preamble] * bool(preamble.content) + _notes(lines[:start]) + reader.position.top


def _notes(lines: list[Line]) -> list[Node]:
    return [Node("note", content=[Wording(note)]) for line in lines for note in line.notes]


def _a_paragraph_a_line(lines: list[Line], habits: Habits) -> list[Node]:
    nodes: list[Node] = []
    caption = None
    whole = passages.mend(lines, habits, always=False)
    for at, line in enumerate(whole, 1):
        if line.looks_like_caption and caption is None and at < len(whole):
            caption = line.text
            continue
        if line.cells is None or not nodes:
            nodes.append(Node("paragraph", str(len(nodes) + 1), caption=caption))
            caption = None
        passages.fill_paragraph(nodes[-1], [line])
    return nodes + _notes(lines)


def _preamble_end(lines: list[Line]) -> int:
    """Text is a preamble only if an article or a heading follows, and that is no quotation."""
    at, marker = next((at, line.marker) for at, line in enumerate(lines) if line.marker)
    amends = amendments.AMENDS.search("".join(line.spelt for line in lines[:at]))
    if amends or marker.level not in ("article", *HEADING_UNITS):
        return 0
    return at - 1 if at and lines[at - 1].looks_like_caption else at


class _Reader:
    def __init__(self, habits: Habits) -> None:
        self.position = Position()
        self._habits = habits
        self._marker: Marker | None = None  # the last one that counted
        self._passage: list[Line] = []  # the text since then
        self._caption: Line | None = None  # held until the next line shows whose it is
        self._notes: list[Node] = []  # held until the text before them has its place
        self._amending = False
        self._quotation: amendments.Quotation | None = None

    def read(self, line: Line, after: Line | None) -> None:
        marker = line.marker
        if marker and marker.level in ("supplement", "appendix") and self._counts(marker, after):
            self._open(marker)
        elif self.position.appendix:
            self.position.appendix.content += passages.wording_of(line)
        elif line.looks_like_caption and not self._caption and self._may_be_captioned(after):
            self._caption = line
        elif self._quotation and self._is_quoted(line, self._quotation):
            for quoted in filter(None, (self._caption, line)):
                self._quotation.node.content += passages.wording_of(quoted)
            self._caption = None
        elif marker and self._counts(marker, after):
            self._open(marker)
        elif self._caption and not self._amending:
            self._open(Marker("paragraph", "", line.text))
        else:
            self._add_text(replace(line, marker=None))
        if self.position.appendix:
            self.position.appendix.content += map(Wording, line.notes)
        elif line.notes:
            self._notes += _notes([line])

    def finish_passage(self, paragraph_follows: bool = False) -> None:
        """Give the text since the last marker to its provision, or to unnumbered paragraphs."""
        if self._passage:
            self._place(self._passage, paragraph_follows)
        for note in self._notes:
            self.position.add_note(note)
        self._passage, self._notes = [], []

    def _place(self, lines: list[Line], paragraph_follows: bool) -> None:
        node = self.position.text_holder()
        is_item = node.level != "paragraph"
        # Where numbers stand on lines of their own, so may an item's columns.
        columns_a_line = is_item and self._marker is not None and not self._marker.rest
        doubtful = columns_a_line or self._habits.unnumbered_paragraphs
        lines = passages.mend(lines, self._habits, self._habits.breaks_sentences or not doubtful)
        may_divide = not (paragraph_follows or self._amending or self.position.numbers_paragraphs)
        start = 0
        for at in range(1, len(lines) if may_divide else 0):
            if passages.begins_paragraph(lines[at], lines[at - 1], self._habits):
                self._fill(node, lines[start:at])
                node, start = self.position.open_unnumbered_paragraph(), at
        self._fill(node, lines[start:])

    def _fill(self, node: Node, lines: list[Line]) -> None:
        if node.level == "paragraph":
            passages.fill_paragraph(node, lines)
        else:
            narrow = bool(self._marker and self._marker.rest and not self._marker.wide_gap)
            passages.fill_item(node, lines, narrow)

    def _open(self, marker: Marker) -> None:
        numbered = marker.level == "number" and self.position.is_next_paragraph(marker)
        self.finish_passage(paragraph_follows=numbered)
        self._quotation, self._amending = None, False
        node = self.position.open(marker)
        self._marker = marker
        if self._caption:
            node.caption, self._caption = self._caption.text, None
        if marker.rest and marker.level not in HEADING_UNITS:
            self._add_text(Line(marker.rest))

    def _add_text(self, line: Line) -> None:
        heading = self.position.untitled_heading
        if heading and line.is_plain and not (self._passage or is_finished(line.text)):
            heading.title += "　" + line.text
            return
        self._passage += filter(None, (self._caption, line))
        self._caption = self._quotation = None
        tail = spelt("".join(earlier.text[-60:] for earlier in self._passage[-2:]))
        self._amending = self._amending or amendments.AMENDS.search(tail) is not None
        if (self._amending or amendments.is_instruction(line.spelt)) and (
            quotation := amendments.quotation_after(tail)
        ):
            self._amending = True
            self.finish_passage()
            self.position.text_holder().content.append(quotation.node)
            self._quotation = quotation

    def _is_quoted(self, line: Line, quotation: amendments.Quotation) -> bool:
        marker = line.marker
        if marker is None:
            return not amendments.is_instruction(line.spelt)
        if marker.level == "article":
            return quotation.claims("条") or not self.position.is_next(marker)
        if marker.level in HEADING_UNITS:
            return not quotation.node.content or not self.position.is_next(marker)
        is_own = self.position.is_next_paragraph(marker) and not self.position.in_article
        return not is_own or quotation.claims("項")

    def _counts(self, marker: Marker, after: Line | None) -> bool:
        """Whether a marker opens a provision, and is no reference that a line break cut off."""
        if marker.wide_gap and marker.level != "article":
            return True
        if not marker.wide_gap and continues(marker.rest or (after.text if after else "")):
            return False
        has_text = marker.rest or (after and (after.marker or marker).level == "number")
        if marker.title.isdecimal() and not (has_text or self.position.is_next(marker)):
            return False  # a figure on a line of its own
        if self._caption or self._habits.whole_lines:
            return True
        if not self._passage:
            # Under a bare number, 第九条 is more likely that provision's text.
            awaiting = self._marker.level if self._marker else None
            if awaiting == "number" or (awaiting == "article" and not marker.rest):
                return self.position.is_next(marker) or (
                    marker.level == "number" and self.position.is_later(marker)
                )
            return True
        before = self._passage[-1]
        if marker.rest and not marker.wide_gap and self._is_wording(marker, before):
            return False
        if is_finished(before.text) or before.cells is not None:
            return True
        if dangles(before.text):
            return self.position.is_next(marker)
        return self.position.is_later(marker)

    def _is_wording(self, marker: Marker, before: Line) -> bool:
        """Whether a line only happens to begin with a figure and a space: 3 人以上の署名"""
        if not (marker.title.isdecimal() or marker.level == "article"):
            return False
        is_next, reads_on = self.position.is_next(marker), marker.may_be_wording
        if is_finished(before.text) or before.cells is not None:
            return reads_on and not is_next
        if self.position.in_item and not dangles(before.text):
            # An item needs no full stop, and a paragraph may begin 月の中途に
            if reads_on:
                return not (is_next and marker.rest[1:2] == "の")
            return self._habits.wide_gaps and not is_next
        if marker.level == "article":
            return reads_on or (self._habits.wide_gaps and not is_next)
        if reads_on or self._habits.wide_gaps or not is_next:
            return True
        # No paragraph ends before its first predicate.
        has_sentence = any(is_finished(line.text) for line in self._passage)
        is_cut = "、" in before.spelt and not _PREDICATE.search(before.spelt[-2:])
        return is_cut and not has_sentence and self.position.is_next_paragraph(marker)

    def _may_be_captioned(self, after: Line | None) -> bool:
        if after is None:
            return False
        if after.marker is None:
            return not self._passage or is_finished(self._passage[-1].text)
        if after.marker.level == "number":
            return any(series == "paragraph" for series, _ in after.marker.readings)
        return after.marker.level == "article"
