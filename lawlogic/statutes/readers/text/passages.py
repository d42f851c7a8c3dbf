"""The unnumbered lines between two markers: broken lines, sentences, columns or paragraphs."""

import re
from dataclasses import replace

from lawlogic.statutes.readers.outline import Node, Wording
from lawlogic.statutes.readers.text.lines import Habits, Line
from lawlogic.statutes.readers.text.sentences import (
    SECOND_SENTENCE,
    continues,
    dangles,
    is_finished,
    open_brackets,
    split_columns,
    split_sentences,
)
from lawlogic.statutes.syntax.normalising import spelt

_ANNOUNCES_TABLE = re.compile("[次左]の表")
# What looked like a number, and was found to open nothing: 3 人以上
_CUT_FIGURE = re.compile("[0-9０-９]{1,3} ")


def mend(lines: list[Line], habits: Habits, always: bool) -> list[Line]:
    """The lines, with those that break a sentence joined.

    A break is mended where the words show it, or `always` where a line is unfinished.
    """
    if habits.whole_lines or len(lines) < 2:
        return lines
    # Entries of a list, after the last full stop, have none of their own.
    last_stop = max((at for at, line in enumerate(lines) if is_finished(line.text)), default=-1)
    last_bracket = max(
        (at for at, line in enumerate(lines) if open_brackets(line.text) < 0), default=-1
    )
    groups: list[list[Line]] = []
    unclosed = 0
    for at, line in enumerate(lines):
        before = lines[at - 1]
        if not at or line.cells is not None or before.cells is not None or line.listed:
            joins = False
        elif unclosed > 0 and at <= last_bracket:
            joins = True
        elif is_finished(before.text):
            joins = line.text[0] in "）)」" or (before.spelt[-1:] != "。" and continues(line.text))
        else:
            in_list = 0 <= last_stop < at and not habits.breaks_sentences
            runs_on = continues(line.text) or dangles(before.text) or _CUT_FIGURE.match(line.text)
            joins = bool(runs_on) or (always and not in_list)
        if joins:
            groups[-1].append(line)
        else:
            groups.append([line])
            unclosed = 0
        unclosed += open_brackets(line.text)
    return [replace(group[0], text="".join(line.text for line in group)) for group in groups]


def begins_paragraph(line: Line, before: Line, habits: Habits) -> bool:
    """Whether a whole line is a paragraph of its own, in a law that leaves those unnumbered."""
    if not line.is_plain or line.listed or SECOND_SENTENCE.match(line.spelt):
        return False
    if not is_finished(line.text):
        return False
    if line.spelt.startswith(("前項", "前二項", "前三項", "前各項")):
        return True
    if is_finished(before.text) or before.cells is not None:
        return not habits.sentence_a_line
    return habits.unnumbered_paragraphs or habits.whole_lines


def fill_paragraph(node: Node, lines: list[Line]) -> None:
    """Give a paragraph the sentences and tables of whole lines."""
    in_table = False
    for at, line in enumerate(lines):
        if at and not in_table and not is_finished(line.text) and not line.listed:
            # Copied from a page, a table is only its cells, a line each.
            in_table = _ANNOUNCES_TABLE.search(lines[at - 1].spelt) is not None
        if line.cells is not None or in_table:
            _add_row(node, line)
        else:
            node.content += map(Wording, split_sentences(line.text))


def fill_item(node: Node, lines: list[Line], narrow: bool) -> None:
    """Give an item the columns and tables of whole lines."""
    columns: list[list[str]] = []
    for at, line in enumerate(line for line in lines if line.cells is None):
        for place, column in enumerate(split_columns(line.text, narrow)):
            runs_on = at and not place and _stays_in_column(columns[-1], line)
            if not runs_on:
                columns.append([])
            columns[-1] += split_sentences(column)
    for number, sentences in enumerate(columns, 1):
        node.content += (Wording(text, number if len(columns) > 1 else 0) for text in sentences)
    for line in lines:
        if line.cells is not None:
            _add_row(node, line)


def wording_of(line: Line) -> list[Wording]:
    """The sentences of a line or row, with no regard to its number."""
    cells = [(0, line.text)] if line.cells is None else enumerate(line.cells, 1)
    return [Wording(text, column) for column, cell in cells for text in split_sentences(cell)]


def _stays_in_column(column: list[str], line: Line) -> bool:
    if line.listed or SECOND_SENTENCE.match(line.spelt) or not column:
        return True
    # A case ends in とき。 and its value follows in the next column.
    return is_finished(column[-1]) and not spelt(column[-1]).endswith("とき。")


def _add_row(node: Node, line: Line) -> None:
    table = node.content[-1] if node.content else None
    if not isinstance(table, Node) or table.level != "table":
        table = Node("table")
        node.content.append(table)
    table.content += wording_of(line)
