"""Rows as a file for other programs: CSV for spreadsheets, and JSON Lines."""

import csv
import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from lawlogic.errors import UsageError

# Japanese Excel takes the full-width signs for a formula too.
_OPENS_FORMULA = tuple("=+-@＝＋－＠")


def output_kind(path: str, kinds: Sequence[str]) -> str:
    """The suffix of an --output file, checked before any work is done."""
    kind, folder = Path(path).suffix.lower(), Path(path).parent
    if "://" in path:
        raise UsageError(f"{path} is a URL. Write to a local file, then upload that.")
    if kind not in kinds:
        raise UsageError(f"--output must end in {', '.join(kinds[:-1])} or {kinds[-1]}: {path}")
    if Path(path).is_dir():
        raise UsageError(f"--output must be a file, and {path} is a folder")
    if not folder.is_dir():
        raise UsageError(f"cannot write {path}: there is no folder {folder}")
    return kind


@contextmanager
def replacing(path: str) -> Iterator[Path]:
    """Where to write a file, so that a failure leaves the old one as it was."""
    temporary = Path(path).with_name(f".lawlogic-{os.getpid()}.tmp")
    try:
        yield temporary
        temporary.replace(path)
    except OSError as error:
        if error.errno:  # Arrow raises a query's errors as OSError too.
            error.filename = path
        raise
    finally:
        temporary.unlink(missing_ok=True)


def write_csv(path: str, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """Without the byte order mark, Japanese Excel would read the file as Shift_JIS."""
    with (
        replacing(path) as temporary,
        temporary.open("w", encoding="utf-8-sig", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(map(_cell, columns))
        writer.writerows([_cell(row[name]) for name in columns] for row in rows)


def write_jsonl(path: str, rows: Iterable[Mapping[str, Any]]) -> None:
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{_json(row)}\n" for row in rows)


def as_text(value: Any) -> str:
    """Null is empty, and a list or struct is JSON."""
    if isinstance(value, bool | list | tuple | Mapping):
        return _json(value)
    return "" if value is None else str(value)


def _cell(value: Any) -> str:
    text = as_text(value)
    is_formula = text.startswith(("\t", "\r")) or text.lstrip().startswith(_OPENS_FORMULA)
    return f"'{text}" if is_formula and not isinstance(value, int | float | Decimal) else text


def _json(value: Any) -> str:
    return json.dumps(_plain(value), ensure_ascii=False, default=str)


def _plain(value: Any) -> Any:
    """SQL's sums are decimals, and JSON has no NaN."""
    if isinstance(value, Mapping):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return None if isinstance(value, float) and not math.isfinite(value) else value
