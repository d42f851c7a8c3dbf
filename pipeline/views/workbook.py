"""Rows as an Excel workbook that is ready to read, filter and print."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from math import ceil
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from lawlogic.errors import LawlogicError

# Excel's limits. It counts a character outside the BMP as two.
_CELL_LENGTH = 32_767
_ROWS = 1_048_576
_LINKS = 65_530
_LINK_LENGTH = 2_079

_FONT = {"font_name": "Yu Gothic", "font_size": 10, "font_family": 3, "font_charset": 128}
_CELL = _FONT | {"text_wrap": True, "valign": "top", "border": 1, "border_color": "#BFBFBF"}
_MARKS: dict[str, dict[str, object]] = {
    "": {},
    "added": {"underline": 1, "font_color": "#0B57A4"},
    "removed": {"underline": 1, "font_color": "#B3261E"},
    "strong": {"bold": True},
    "faint": {"font_color": "#666666"},
}
_A3, _A4 = 8, 9
_FITS_A4 = 220  # in widths of columns
_LINE_POINTS, _TALLEST_ROW = 16.5, 409
_CONTINUED = "（続き）"


class Column(NamedTuple):
    heading: str
    width: int  # a kanji takes two
    longest: int = _CELL_LENGTH  # a longer text goes on in the next row


class Run(NamedTuple):
    """A stretch of a cell's text. `mark` is added, removed, strong, faint, or empty for none."""

    text: str
    mark: str = ""


class Link(NamedTuple):
    """Only an http or https address is followed. With any other, the cell is its text."""

    text: str
    url: str


Cell = str | int | float | date | Link | list[Run] | None


class Sheet(NamedTuple):
    """`title` is a line above the headings."""

    name: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Cell]]
    title: str = ""
    kept_in_view: int = 0  # columns, from the left


def workbook_bytes(sheets: Iterable[Sheet]) -> bytes:
    """Text is never read as a formula, a number or an address.

    A text too long for one cell goes on in the next row, which repeats the row's shorter cells.
    """
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        writer = _Writer(book)
        for sheet in sheets:
            writer.add(sheet)
    return file.getvalue()


class _Writer:
    def __init__(self, book: Workbook) -> None:
        self._book = book
        self._fonts = {mark: book.add_format(_FONT | font) for mark, font in _MARKS.items()}
        self._cells = {mark: book.add_format(_CELL | font) for mark, font in _MARKS.items()}
        self._heading = book.add_format(_CELL | {"bold": True, "bg_color": "#E7ECF2"})
        self._integer = book.add_format(_CELL | {"num_format": "#,##0"})
        self._date = book.add_format(_CELL | {"num_format": "yyyy-mm-dd", "align": "left"})

    def add(self, sheet: Sheet) -> None:
        page = self._book.add_worksheet(sheet.name)
        top = last = 1 if sheet.title else 0
        if sheet.title:
            page.write_string(0, 0, sheet.title, self._fonts["strong"])
        for at, column in enumerate(sheet.columns):
            page.set_column(at, at, column.width)
            page.write_string(top, at, column.heading, self._heading)
        rows = (each for row in sheet.rows for each in _within_limit(row, sheet.columns))
        for last, row in enumerate(rows, top + 1):
            if last >= _ROWS:
                raise LawlogicError(
                    f"The sheet {sheet.name} has more rows than Excel's limit of {_ROWS:,}."
                )
            # LibreOffice and previewers do not fit a row to its text.
            lines = max(map(_printed_lines, row, sheet.columns), default=1)
            page.set_row(last, min(lines * _LINE_POINTS + 3, _TALLEST_ROW))
            for at, cell in enumerate(row):
                self._write(page, (last, at), cell)
        page.freeze_panes(top + 1, sheet.kept_in_view)
        page.autofilter(top, 0, last, len(sheet.columns) - 1)
        page.set_landscape()
        page.set_paper(_A3 if sum(each.width for each in sheet.columns) > _FITS_A4 else _A4)
        page.set_margins(0.4, 0.4, 0.5, 0.6)
        page.fit_to_pages(1, 0)
        page.repeat_rows(0, top)
        page.set_footer("&C&A  &P / &N")

    def _write(self, page: Any, place: tuple[int, int], cell: Cell) -> None:
        plain = self._cells[""]
        if isinstance(cell, Link):
            opens = cell.url.startswith(("https://", "http://")) and len(cell.url) < _LINK_LENGTH
            if opens and page.hlink_count < _LINKS:
                page.write_url(*place, cell.url, self._cells["added"], cell.text)
            else:
                page.write_string(*place, cell.text, plain)
        elif isinstance(cell, date):
            page.write_datetime(*place, cell, self._date)
        elif isinstance(cell, int | float):
            page.write_number(*place, cell, self._integer if isinstance(cell, int) else plain)
        elif len(runs := _runs(cell)) > 1:
            pieces = [piece for run in runs for piece in (self._fonts[run.mark], run.text)]
            page.write_rich_string(*place, *pieces, plain)
        elif runs:
            page.write_string(*place, runs[0].text, self._cells[runs[0].mark])
        else:
            page.write_blank(*place, None, plain)


def _runs(cell: Cell) -> list[Run]:
    """A number or a date has none."""
    text = cell.text if isinstance(cell, Link) else cell
    runs = [Run(text)] if isinstance(text, str) else text if isinstance(text, list) else []
    return [run for run in runs if run.text]


def _printed_lines(cell: Cell, column: Column) -> int:
    lines = "".join([run.text for run in _runs(cell)]).split("\n")
    widths = (2 * len(line) - len(line.encode("ascii", "ignore")) for line in lines)
    return sum(ceil(width / max(column.width - 1, 1)) or 1 for width in widths)


def _within_limit(row: Sequence[Cell], layout: Sequence[Column]) -> Iterator[list[Cell]]:
    columns = [_pieces(cell, column.longest) for cell, column in zip(row, layout, strict=True)]
    for at in range(max(map(len, columns), default=0)):
        yield [
            pieces[0] if len(pieces) == 1 else pieces[at] if at < len(pieces) else None
            for pieces in columns
        ]


def _pieces(cell: Cell, longest: int) -> Sequence[Cell]:
    runs = _runs(cell)
    if sum(len(run.text.encode("utf-16-le")) for run in runs) <= 2 * longest:
        return [cell]
    size = min(longest, (_CELL_LENGTH - len(_CONTINUED)) // 2)
    pieces: list[list[Run]] = [[]]
    room = size
    for run in runs:
        done = 0
        while done < len(run.text):
            if not room:
                pieces.append([Run(_CONTINUED, "faint")])
                room = size
            piece = run.text[done : done + room]
            pieces[-1].append(Run(piece, run.mark))
            done, room = done + len(piece), room - len(piece)
    return pieces
