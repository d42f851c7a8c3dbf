"""Labelled judgments: roles and relevance as in HOLJ, or a reference summary as in UK-Abs."""

import bz2
import gzip
import hashlib
import json
import lzma
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar

from lawlogic.decoding import parse_json_text
from lawlogic.errors import InputError, LawlogicError
from lawlogic.formats import check_version
from lawlogic.judgments.judgment import ROLES, Judgment
from lawlogic.judgments.readers import read_record

FORMAT_VERSION = 1
_T = TypeVar("_T")
_OPENERS: dict[str, Callable[..., IO[str]]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_WITH_TEXT = {"sentences", "summary"}
_UNREADABLE = (UnicodeError, EOFError, lzma.LZMAError, zlib.error, gzip.BadGzipFile)


@dataclass(frozen=True, slots=True)
class Labelled:
    """A judgment with whichever labels it has."""

    name: str
    judgment: Judgment
    roles: tuple[str, ...] | None = None
    relevant: tuple[bool, ...] | None = None
    summary: str | None = None

    @property
    def key(self) -> int:
        """A hash of the labelled text, by which a model knows what it was trained on."""
        text = self.summary or "".join(sentence.text for sentence in self.judgment.sentences)
        return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:7])

    @property
    def is_held_out(self) -> bool:
        """A fifth of the judgments with only a summary, by their ids, are kept for measuring."""
        by_sentence = self.roles or self.relevant
        return not by_sentence and zlib.crc32(self.name.encode(errors="replace")) % 5 == 0


def read_labels(paths: Sequence[Path]) -> list[Labelled]:
    return read_records(paths, _labelled)


def read_records(paths: Sequence[Path], read: Callable[[Any, str], _T]) -> list[_T]:
    """Every record of these JSON Lines files. A fault is reported with its file and line."""
    labelled = []
    for path in paths:
        for number, line in _lines(path):
            try:
                record = parse_json_text(line)
                if not _is_header(record):
                    labelled.append(read(record, f"{path.name}:{number}"))
            except LawlogicError as error:
                raise LawlogicError(f"{path}:{number}: {error}") from None
    return labelled


def is_labels(path: Path) -> bool:
    """Whether the file begins as judgment labels do, and not as statute labels."""
    try:
        record = json.loads(next(_lines(path))[1])
    except (LawlogicError, OSError, StopIteration, ValueError):
        return False
    if not isinstance(record, dict) or {"parts", "law_id"} & record.keys():
        return False
    return record.get("kind") == "judgments" or bool({*_WITH_TEXT, "outcome"} & record.keys())


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        with _OPENERS.get(path.suffix, open)(path, "rt", encoding="utf-8-sig") as file:
            yield from ((number, line) for number, line in enumerate(file, 1) if line.strip())
    except _UNREADABLE as error:
        raise LawlogicError(f"{path}: The file is damaged or not UTF-8 ({error}).") from None


def _is_header(record: object) -> bool:
    if not isinstance(record, dict):
        return False
    check_version("the file", record.get("format_version", 1), FORMAT_VERSION)
    return record.get("kind") == "judgments"


def _labelled(record: Any, place: str) -> Labelled:
    if isinstance(record, dict) and "outcome" in record and not record.keys() & _WITH_TEXT:
        raise _bad("Labels of outcomes hold no text. Give them to `evaluate`, with --laws.")
    judgment = read_record(record)
    roles, relevant = _column(record, "role"), _column(record, "relevant")
    summary = record.get("summary") or None
    if roles is not None:
        roles = tuple(str(role).lower() for role in roles)
        if unknown := sorted(set(roles) - set(ROLES)):
            raise _bad(f"Unknown role {unknown[0]!r}. The roles are {', '.join(ROLES)}.")
    if relevant is not None:
        if any(value not in (True, False) for value in relevant):
            raise _bad("`relevant` must be true, false or null.")
        relevant = tuple(map(bool, relevant))
    if summary is not None and not isinstance(summary, str):
        raise _bad("`summary` must be a string.")
    if roles is None and relevant is None and summary is None:
        raise _bad("The record has no labels: no `role`, `relevant` or `summary`.")
    return Labelled(str(record.get("id", place)), judgment, roles, relevant, summary)


def _column(record: dict[str, Any], field: str) -> tuple[Any, ...] | None:
    values = [s.get(field) if isinstance(s, dict) else None for s in record.get("sentences") or []]
    if all(value is None for value in values):
        return None
    if None in values:
        raise _bad(f"Sentence {values.index(None)} has no `{field}`, though others do.")
    return tuple(values)


def _bad(message: str) -> InputError:
    return InputError("bad_labels", message)
