"""Text to lines, without the marks of Lawtext or Markdown. Table rows are parted into cells."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from lawlogic.statutes.readers.scripts import in_script
from lawlogic.statutes.readers.text.lines import WIDEST_TABLE, Line, unwrap
from lawlogic.statutes.readers.text.pages import without_page_marks
from lawlogic.statutes.readers.text.sentences import is_finished

_INVISIBLE = re.compile("[\u200b\ufeff\u00ad]")
# YAML or TOML. It begins with a key, for --- alone may be a rule above the law's own text.
_FRONT_MATTER = re.compile(
    r"\s*(?:---|\+\+\+)[ \t]*\n(?:[ \t]*(?:#.*)?\n){0,100}(?!第)[\"']?[\w.-]{1,100}[\"']? ?[:=]"
    r"(?s:.*?)\n(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n|$)"
)
_SCRIPT = re.compile("<([Ss]u[pb])>([^<]*)</\\1>")
_COMMENT = re.compile("<!--(?:(?!<!--).)*?-->", re.DOTALL)
_LINK = re.compile(r"\[([^\[\]\n]*)\]\((?:https?:|[#./])[^()\s]*\)")
_ESCAPE = re.compile(r"\\([.()\[\]])")
_LAWTEXT_READING = re.compile("<Rt>[^<]*</Rt>")
_LAWTEXT_TAG = re.compile("</?[A-Z][A-Za-z0-9]+(?: [^<>\n]{0,300})?/?>")
_ATTRIBUTES = r'(?:\[\w+="[^"]*"\]\s*)*'
# Lawtext's controls (:anonym-paragraph:[OldNum="true"]) and Markdown's headings
_LEADING_MARKS = re.compile(
    rf"(\s*)(?:#+\s+|#+(?=[第附（])|>\s+|:(?:[a-zA-Z0-9-]+|前文):\s*)*{_ATTRIBUTES}"
)
_ENACTING_CONTROL = ":enact-statement:"
# Lawtext begins a row with "* - " and each further cell with "- "; a header's have * for -.
_LAWTEXT_ROW = re.compile(rf"(\s*)\* [-*](?: |$){_ATTRIBUTES}\|?")
_LAWTEXT_CELL = re.compile(rf"\s*(?:[-*](?: |$))?{_ATTRIBUTES}\|?")
_BULLET = re.compile(r"\s*[-*] ")
_PRINTED_BULLET = re.compile("[・･•●◦▪■◆]")
_RULED_ROW = re.compile(r"\s*[|｜─-╋]")
_RULING = re.compile(r"[|｜─-╋]+")
_DIVIDER = re.compile(r"[-=_*:\s]*")
_DOUBLED_PARENTHESES = re.compile(r"（(\([^\n]{1,200}\))）$", re.MULTILINE)
# A table of contents that runs straight on into the text: 附則第一章　総則
_RUN_ON_CONTENTS = re.compile(r"^附則(?=第一[編章]\s)", re.MULTILINE)
# A first sub-item on its item's line, as a copy of e-Gov's older pages has it: …をいう。イ　町長
_FIRST_AND_SECOND = (("イ　", "ロ　"), ("（１）　", "（２）　"))
_LONGEST_SUBITEM = 20  # in lines


def without_front_matter(text: str) -> str:
    """The text without the block of settings that may open a Markdown file."""
    match = _FRONT_MATTER.match(text)
    return text[match.end() :] if match else text


def read_lines(text: str) -> list[Line]:
    """The lines of a text with \\n line endings."""
    text = _ESCAPE.sub(r"\1", _LINK.sub(r"\1", _COMMENT.sub("", _INVISIBLE.sub("", text))))
    text = _SCRIPT.sub(lambda script: in_script(*script.groups()), text)
    if _LAWTEXT_TAG.search(text):
        text = html.unescape(_LAWTEXT_TAG.sub("", _LAWTEXT_READING.sub("", text)))
    text = _RUN_ON_CONTENTS.sub("附則\n", _DOUBLED_PARENTHESES.sub(r"\1", text))
    lines: list[Line] = []
    table_indent: int | None = None
    column = 0
    printed = [raw.replace("\f", "") for raw in without_page_marks(text.split("\n"))]
    for raw in unwrap(_free_first_subitems(printed)):
        if _DIVIDER.fullmatch(raw) or raw.lstrip().startswith(_ENACTING_CONTROL):
            continue
        indent = len(raw) - len(raw.lstrip())
        if row := _LAWTEXT_ROW.match(raw):
            table_indent, column = len(row[1]), 1
            line = Line.cell(raw[row.end() :], column)
        elif table_indent is not None and indent > table_indent:
            column += _BULLET.match(raw + " ") is not None
            line = Line.cell(_LAWTEXT_CELL.sub("", raw, count=1), column)
        else:
            table_indent = None
            line = _line(raw)
        if lines and _PRINTED_BULLET.match(line.text):
            # Unless it is the dot of 甲・乙, which a line break has left at the start
            line = replace(line, listed=lines[-1].listed or is_finished(lines[-1].text))
        if line.text:
            lines.append(line)
    return list(_without_indents(lines))


def _without_indents(lines: list[Line]) -> Iterator[Line]:
    """Tabs that open every row of a table only indent it. Any more stand for empty cells."""
    for _, run in groupby(lines, lambda line: line.cells is not None):
        rows = list(run)
        indent = min(row.tabs for row in rows)
        for row in rows:
            empty = [""] * min(row.tabs - indent, WIDEST_TABLE)
            yield Line.row([*empty, *(row.cells or ())]) if empty else row


def _free_first_subitems(raw: list[str]) -> list[str]:
    """The lines, with an イ that a ロ lacks cut off from the line before."""
    lines: list[str] = []
    for line in raw:
        for first, second in _FIRST_AND_SECOND:
            if line.startswith(second):
                _free_first(lines, first)
        lines.append(line)
    return lines


def _free_first(lines: list[str], first: str) -> None:
    for at in reversed(range(max(len(lines) - _LONGEST_SUBITEM, 0), len(lines))):
        if lines[at].lstrip().startswith(first) or lines[at].strip() == first.strip():
            return
        if match := re.search(rf"(?<=[^号表ァ-ン（(\s]){first}", lines[at]):
            lines[at : at + 1] = lines[at][: match.start()], lines[at][match.start() :]
            return


def _line(raw: str) -> Line:
    if _RULED_ROW.match(raw):
        return Line.row(["" if _DIVIDER.fullmatch(c) else c for c in _RULING.split(raw)[1:]])
    if bullet := _BULLET.match(raw):
        line = Line.of(raw[bullet.end() :])
        return line if line.marker else replace(line, listed=True)
    line = Line.of(_LEADING_MARKS.sub(r"\1", raw, count=1).replace("**", ""))
    if line.is_plain and "\t" in line.text:
        return replace(Line.row(line.text.split("\t")), tabs=len(raw) - len(raw.lstrip("\t")))
    return line
