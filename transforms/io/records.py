"""Files of many documents, a record each: JSON Lines, CSV and Parquet."""

import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any

from lawlogic.decoding import MAX_FILE_BYTES, decode_text, encoding_of
from lawlogic.errors import Failure, InputError
from transforms.io import delimited
from transforms.io.inputs import peek

MAX_ROW_GROUP_BYTES = 2**30

CSV_NAME = re.compile(r"\.([ct]sv)(\.(gz|bz2|xz))?$", re.IGNORECASE)
_JSON_LINES_NAME = re.compile(r"\.(jsonl|ndjson)(\.(gz|bz2|xz))?$", re.IGNORECASE)
_LINE_ENDS = ("\n", "\r")
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True, slots=True)
class Record:
    """`key` is the record's id, or else its line or row number; `content` is a JSON object."""

    key: str
    content: bytes | Failure
    is_cut: bool = False  # the file ends in the middle of it


def is_json_lines(file: IO[bytes], name: str) -> bool:
    """Whether the first line is a JSON object that is followed by another, or has a `text`.

    The name decides only where that cannot: for a single record, or a first line that is bad.
    """
    named = bool(_JSON_LINES_NAME.search(name))
    start = peek(file, 64).decode(_line_encoding(file), "ignore").lstrip()
    if not start.startswith("{"):
        return named and bool(start) and not start.startswith("<")
    try:
        with _lines(file) as all_lines:
            lines = filter(str.strip, all_lines)
            return "text" in _decode(next(lines)) or named or any(lines)
    except InputError:
        return named
    finally:
        file.seek(0)


def json_lines(file: IO[bytes], on_skip: Callable[[int], None]) -> Iterator[Record]:
    """`on_skip` hears the size of each piece of a line that is past the limit."""
    with _lines(file) as lines:
        for number, line in enumerate(lines, 1):
            end = line
            # The rest of a line that is too long is no line of its own.
            while len(end) > MAX_FILE_BYTES and not end.endswith(_LINE_ENDS):
                on_skip(len(end))
                end = next(lines, "")
            try:
                if line.strip():
                    yield _record(_decode(line), number)
            except InputError as error:
                message = f"Line {number}: {error}".replace("The file", "the record", 1)
                yield Record(
                    str(number), Failure(error.reason, message), not end.endswith(_LINE_ENDS)
                )


def is_csv(file: IO[bytes], name: str) -> bool:
    """Whether a header names `id` and `text`. In a file that is named as CSV, `text` is enough."""
    with _lines(io.BytesIO(peek(file, 2**16))) as lines:
        columns = ["text"] if CSV_NAME.search(name) else ["id", "text"]
        return delimited.find_header(lines, columns) is not None


def csv_rows(file: IO[bytes]) -> Iterator[Record]:
    with _lines(file) as lines:
        header = delimited.find_header(lines, ["text"])
        if header is None or max(map(header.names.count, ("id", "text"))) > 1:
            raise InputError("bad_record", "The CSV must have one column `id` and one `text`.")
        for number, (line, row) in enumerate(delimited.rows(lines, header), 1):
            try:
                yield _record(_csv_record(row), number)
            except InputError as error:
                yield Record(str(number), Failure(error.reason, f"Line {line}: {error}"))


def parquet_rows(file: IO[bytes]) -> Iterator[Record]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        table = pq.ParquetFile(file, buffer_size=2**20)
        if "text" not in table.schema_arrow.names:
            raise InputError("bad_record", "The Parquet file has no column named `text`.")
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        if any(group.total_byte_size > MAX_ROW_GROUP_BYTES for group in groups):
            limit = MAX_ROW_GROUP_BYTES // 2**30
            raise InputError("too_large", f"A row group is over the size limit of {limit} GB.")
        columns = [name for name in ("id", "text") if name in table.schema_arrow.names]
        batches = table.iter_batches(batch_size=16, columns=columns, use_threads=False)
        for number, row in enumerate((row for rows in batches for row in rows.to_pylist()), 1):
            try:
                yield _record(row, number)
            except UnicodeDecodeError:
                yield Record(str(number), Failure("undecodable", f"Row {number} is not UTF-8."))
    except pa.ArrowException as error:
        raise InputError("damaged", f"The Parquet file is damaged: {error}") from error


def _line_encoding(file: IO[bytes]) -> str:
    """The encoding in which to look for ends of lines, which only UTF-16 and UTF-32 change."""
    with suppress(InputError):
        if (encoding := encoding_of(peek(file, 4))).startswith(("utf_16", "utf_32")):
            return encoding
    return "utf-8-sig"


@contextmanager
def _lines(file: IO[bytes]) -> Iterator[Iterator[str]]:
    """The lines, in pieces if past the limit on size.

    Bytes that are not UTF-8 come as surrogates and are decoded later, so that a record fails alone.
    """
    text = io.TextIOWrapper(file, _line_encoding(file), "surrogateescape", newline="")
    try:
        yield iter(lambda: text.readline(MAX_FILE_BYTES + 1), "")
    finally:
        text.detach()


def _decoded(text: str) -> str:
    return decode_text(text.encode(errors="surrogateescape"))


def _csv_record(row: dict[str, str] | None) -> dict[str, str]:
    if row is None:
        raise InputError(
            "bad_record",
            "the cells do not fit the header. Put quotes around a text with commas or line breaks.",
        )
    key, text = " ".join(row.get("id", "").splitlines()), row["text"]
    if _NOT_UTF_8.search(key + text):  # together, as an id is too short to show its encoding
        key, _, text = _decoded(f"{key}\n{text}").partition("\n")
    return {"id": key.strip(), "text": text}


def _decode(line: str) -> dict[str, Any]:
    text = _decoded(line)
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("bad_record", f"this is not valid JSON ({error}).") from error
    if not isinstance(record, dict):
        raise InputError("bad_record", "this is not a JSON object.")
    return record


def _record(record: dict[str, Any], number: int) -> Record:
    key = record.get("id")
    content = json.dumps(record, ensure_ascii=False, default=_as_text)
    return Record(str(number if key in (None, "") else key), content.encode(errors="surrogatepass"))


def _as_text(value: object) -> str:
    """Some writers of Parquet store strings as bytes."""
    return value.decode() if isinstance(value, bytes) else str(value)
