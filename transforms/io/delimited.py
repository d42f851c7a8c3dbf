"""CSV as spreadsheets save it: with commas, semicolons or tabs, and perhaps a title on top."""

import csv
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from lawlogic.decoding import MAX_FILE_BYTES
from lawlogic.errors import InputError

_DELIMITERS = ",;\t"  # In CP932 and EUC-JP, none of these is ever part of another character.
_HEADER_LINES = 10


@dataclass(frozen=True, slots=True)
class Header:
    names: list[str]  # in lower case
    delimiter: str
    line: int


def find_header(lines: Iterator[str], columns: Collection[str]) -> Header | None:
    """Reads as far as the line that names all the columns, if one of the first few does."""
    for number, line in enumerate(islice(lines, _HEADER_LINES), 1):
        for delimiter in _DELIMITERS:
            names = _names(next(csv.reader([line[:65_536]], delimiter=delimiter), []))
            if set(names).issuperset(column.lower() for column in columns):
                return Header(names, delimiter, number)
    return None


def rows(lines: Iterable[str], header: Header) -> Iterator[tuple[int, dict[str, str] | None]]:
    """Each row below the header, with its first line. None if its cells do not fit the header."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    width = max(number for number, name in enumerate(header.names, 1) if name)
    line = header.line + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)) and _names(cells) != header.names:
                fits = len(cells) >= width and not any(map(str.strip, cells[len(header.names) :]))
                yield line, dict(zip(header.names, cells, strict=False)) if fits else None
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        # With a quote left open, there is no telling where the next row begins.
        message = f"Line {line}: this is not valid CSV ({error}), so the rest was not read."
        raise InputError("bad_record", message) from error


def _names(cells: Iterable[str]) -> list[str]:
    return [cell.strip(' \t\u3000\xa0\ufeff"').lower() for cell in cells]
