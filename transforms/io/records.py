"""Files of many documents, a record each: JSON Lines and Parquet."""

import io
import json
import re
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import IO, Any

from lawlogic.decoding import MAX_FILE_BYTES, check_size, decode_text, encoding_of
from lawlogic.errors import Failure, InputError
from transforms.io.inputs import peek

MAX_ROW_GROUP_BYTES = 2**30

_JSON_LINES_NAME = re.compile(r"\.(jsonl|ndjson)(\.(gz|bz2|xz))?$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Record:
    """`key` is the record's id, or else its line or row number; `content` is a JSON object."""

    key: str
    content: bytes | Failure


def is_json_lines(file: IO[bytes], name: str) -> bool:
    """Whether the first line is a JSON object that is followed by another, or has a `text`.

    The name decides only where that cannot: for a single record, or a first line that is bad.
    """
    named = bool(_JSON_LINES_NAME.search(name))
    start = peek(file, 64).decode(_line_encoding(file), "ignore").lstrip()
    if not start.startswith("{"):
        return named and bool(start) and not start.startswith("<")
    try:
        with closing(_lines(file)) as all_lines:
            lines = filter(bytes.strip, all_lines)
            return "text" in _decode(next(lines)) or named or any(lines)
    except InputError:
        return named
    finally:
        file.seek(0)


def json_lines(file: IO[bytes]) -> Iterator[Record]:
    for number, line in enumerate(_lines(file), 1):
        if not line.strip():
            continue
        try:
            yield _record(_decode(line), number)
        except InputError as error:
            yield Record(str(number), Failure(error.reason, f"Line {number}: {error}"))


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
            yield _record(row, number)
    except pa.ArrowException as error:
        raise InputError("damaged", f"The Parquet file is damaged: {error}") from error


def _line_encoding(file: IO[bytes]) -> str:
    """The encoding in which to look for ends of lines, which only UTF-16 and UTF-32 change."""
    with suppress(InputError):
        if (encoding := encoding_of(peek(file, 4))).startswith(("utf_16", "utf_32")):
            return encoding
    return "utf-8-sig"


def _lines(file: IO[bytes]) -> Generator[bytes, None, None]:
    """The lines, none read past the limit on size. Each is decoded later, so as to fail alone."""
    text = io.TextIOWrapper(file, _line_encoding(file), "surrogateescape", newline="\n")
    try:
        while line := text.readline(MAX_FILE_BYTES + 1).encode(errors="surrogateescape"):
            check_size(len(line))
            yield line
    finally:
        text.detach()


def _decode(line: bytes) -> dict[str, Any]:
    text = decode_text(line)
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
