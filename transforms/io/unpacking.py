"""Finds the documents in a file, going by its content: archives, compression and records.

Workers read files and ZIP members in place. What can only be read from its start (a tar, a file
of records, an archive in an archive) is unpacked here, once, into the spool.
"""

import os
import re
import tarfile
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import IO, Any

from lawlogic.decoding import check_size, decode_text
from lawlogic.errors import Failure, InputError, LawlogicError
from lawlogic.file_types import HEAD_BYTES, file_type
from schemas.layout import SHARD_FILE, STATE
from transforms.io import records, storage
from transforms.io.inputs import (
    COMPRESSED_SUFFIX,
    Input,
    Place,
    content_fingerprint,
    decompressed,
    member_fingerprint,
    open_member,
    peek,
    read_document,
    reading,
)

MAX_UNPACKED_BYTES = 8 * 2**30  # from one file
MAX_MEMBERS = 1_000_000  # in one file
MAX_NESTING = 3  # archives in archives

SPOOL = ""  # the path of a Place in the spool

_INPUT_SUFFIX = re.compile(
    "xml|akn|te?xt|lawtext|md|markdown|jsonl?|ndjson|[ct]sv|[xs]?html?|parquet|zip|tar|tgz|tbz2?|txz"
)
_SUFFIX = re.compile(r"\.(\d?[a-z][a-z0-9]{0,9})$")
_SYSTEM_NAME = re.compile(r"(?:^|/)(\.[^./][^/]*|__MACOSX|_SUCCESS)(?=/|$)")
_README = re.compile(r"(?:^|/)readme(\.\w+)?\.md$", re.IGNORECASE)
_MARKUP_NAME = re.compile(r"\.(xml|html?)(\.(gz|bz2|xz))?$", re.IGNORECASE)
_ARCHIVE_NAME = re.compile(r"\.(zip|tar|tgz|tbz2?|txz)(\.(gz|bz2|xz))?$", re.IGNORECASE)
# Word's, OpenDocument's and EPUB's files are ZIPs, of which a member says so.
_OFFICE_MEMBERS = frozenset({"[Content_Types].xml", "mimetype"})

Opener = Callable[[], IO[bytes]]


def non_input_kind(path: str) -> str | None:
    """What marks a path as no input, such as ".png" or "hidden"; None if nothing does."""
    if _SYSTEM_NAME.search(path):
        return "hidden"
    if SHARD_FILE.search(path) or STATE in path.split("/"):
        return "lawlogic output"  # Its sentences would pass for records.
    if _README.search(path):
        return "README"
    suffix = _SUFFIX.search(COMPRESSED_SUFFIX.sub("", path).lower())
    return suffix[0] if suffix and not _INPUT_SUFFIX.fullmatch(suffix[1]) else None


class Unpacker:
    """Turns files into inputs, each with its path inside the file as its `document_id`."""

    def __init__(self, spool: IO[bytes], index_name: str | None) -> None:
        self.passed_over: Counter[str] = Counter()
        self.indexes: dict[str, bytes] = {}  # by source
        self._spool = spool
        self._index_name = index_name
        self._found: list[Input] = []
        self._bytes = self._members = 0

    def unpack(self, file: storage.File, source: str, is_named: bool) -> list[Input]:
        """`is_named` if an INPUT names the file itself, and not its folder."""
        self._found, self._bytes, self._members = [], 0, 0
        stamp = f"{file.size}@{file.modified}"
        item = Input("", source, Place(storage.absolute(file.path)), file.size, stamp)
        with self._failing(item, _OverLimit):
            self._visit(item, partial(_open_regular, file.path), 0, is_named)
        return self._found

    def passes_over(self, path: str, source: str, opener: Opener) -> bool:
        """Count a file that by its name is no input, and keep its content if it is the index."""
        is_index = path.rpartition("/")[2] == self._index_name
        kind = non_input_kind(path) or (".csv" if is_index else None)
        if kind is None:
            return False
        self.passed_over[kind] += 1
        if is_index and kind != "hidden":
            try:
                with reading(), opener() as file:
                    self.indexes[source] = read_document(file)
            except InputError:
                self.indexes[source] = b""  # to be refused by whoever reads it
        return True

    def _visit(self, item: Input, opener: Opener, depth: int, is_named: bool = False) -> None:
        assert isinstance(item.place, Place)
        remote = storage.is_url(item.place.path)
        if remote and _MARKUP_NAME.search(item.source):
            self._found.append(item)  # A look inside would cost a request for each law.
            return
        found_before = len(self._found)
        with self._failing(item, InputError), reading(), opener() as raw:
            file = decompressed(raw)
            kind = file_type(peek(file, HEAD_BYTES))
            if kind == "zip":
                self._zip(item, file, depth, in_place=depth == 0 and file is raw)
            elif kind == "tar":
                self._tar(item, file, depth)
            elif kind == "parquet":
                with self._seekable(file, in_place=depth == 0 and file is raw) as copy:
                    self._records(item, records.parquet_rows(copy))
            elif records.is_json_lines(file, item.source):
                self._records(item, records.json_lines(file, self._count))
            elif records.is_csv(file, item.source):
                self._records(item, records.csv_rows(file))
            elif table := records.CSV_NAME.search(item.source):
                if is_named:
                    decode_text(read_document(file))  # It may be empty, or no text at all.
                    raise InputError("bad_record", "The CSV has no column named `text`.")
                self.passed_over[f".{table[1].lower()}"] += 1
                return
            elif item.place.path == SPOOL:
                self._found.append(self._spooled(item, read_document(file)))
            elif remote or item.place.member is not None:
                check_size(item.size)
                self._found.append(item)
            else:
                # By content, so that a fresh download of the same text is no change.
                check_size(item.size)
                data = read_document(file)
                self._found.append(
                    replace(item, size=len(data), fingerprint=content_fingerprint(data))
                )
            # An archive may hold only pictures, but a file that is named as a law must answer.
            if len(self._found) == found_before and not _ARCHIVE_NAME.search(item.source):
                raise InputError("empty", "The file is an archive or a table with no document.")

    def _zip(self, item: Input, file: IO[bytes], depth: int, in_place: bool) -> None:
        assert isinstance(item.place, Place)
        _check_nesting(depth)
        with self._seekable(file, in_place) as copy, zipfile.ZipFile(copy) as archive:
            if not _OFFICE_MEMBERS.isdisjoint(archive.namelist()):
                raise InputError(
                    "binary", "The file is not text: it is an office file. Save it as text or HTML."
                )
            for index, info in enumerate(archive.infolist()):
                if not info.is_dir():
                    place = Place(item.place.path, member=index) if in_place else Place(SPOOL)
                    member = _member(item, _zip_name(info), place, info.file_size)
                    member = replace(member, fingerprint=member_fingerprint(info))
                    self._visit_member(member, partial(open_member, archive, info), depth)

    def _tar(self, item: Input, file: IO[bytes], depth: int) -> None:
        _check_nesting(depth)
        with tarfile.open(fileobj=file, mode="r|", tarinfo=_StrictTarInfo) as archive:
            for info in archive:
                self._count(size=info.size)  # Even a member that is passed over is decompressed.
                member = _member(item, _readable(os.fsencode(info.name)), Place(SPOOL), info.size)
                if not info.isdir():
                    self._visit_member(member, partial(_open_tar_member, archive, info), depth)
            # The checksum of a compressed file is at its end.
            while rest := archive.fileobj.read(2**20):
                self._count(size=len(rest))
                if rest.strip(b"\0"):
                    raise tarfile.ReadError("data follows the mark of the archive's end")

    def _visit_member(self, member: Input, opener: Opener, depth: int) -> None:
        self._count(members=1)
        if not self.passes_over(member.document_id, member.source, opener):
            self._visit(member, opener, depth + 1)

    def _records(self, item: Input, found: Iterator[records.Record]) -> None:
        for record in found:
            self._count(members=1)
            entry = replace(item, document_id=f"{item.document_id}#{record.key}", is_record=True)
            if isinstance(record.content, Failure):
                self._found.append(_failed(replace(entry, is_cut=record.is_cut), record.content))
            else:
                self._found.append(self._spooled(entry, record.content))

    def _spooled(self, item: Input, data: bytes) -> Input:
        self._count(size=max(0, len(data) - item.size) if item.place == Place(SPOOL) else len(data))
        place = Place(SPOOL, stretch=(self._spool.tell(), len(data)))
        _write_temporary(self._spool, data)
        return replace(item, place=place, size=len(data), fingerprint=content_fingerprint(data))

    @contextmanager
    def _seekable(self, file: IO[bytes], in_place: bool) -> Iterator[IO[bytes]]:
        if in_place:
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            while chunk := file.read(2**20):
                self._count(size=len(chunk))
                _write_temporary(copy, chunk)
            yield copy

    def _count(self, size: int = 0, members: int = 0) -> None:
        self._bytes += size
        self._members += members
        if self._bytes > MAX_UNPACKED_BYTES:
            raise _OverLimit(f"{MAX_UNPACKED_BYTES / 2**30:g} GB unpacked")
        if self._members > MAX_MEMBERS:
            raise _OverLimit(f"{MAX_MEMBERS:,} members or records")

    @contextmanager
    def _failing(self, item: Input, kind: Any) -> Iterator[None]:
        """An error of this kind ends the reading of `item`. What was found in it so far stays."""
        try:
            yield
        except kind as error:
            self._found.append(_failed(item, Failure(error.reason, error.message)))


class _OverLimit(Exception):
    """Unlike InputError, this ends the whole file, and not only one of its members."""

    reason = "too_large"

    def __init__(self, limit: str) -> None:
        self.message = f"The file is over the limit of {limit}, so the rest of it was not read."


class _StrictTarInfo(tarfile.TarInfo):
    """tarfile takes a cut or garbled header for the archive's end, and drops the rest unsaid."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Any:
        try:
            return super().fromtarfile(archive)
        except tarfile.EOFHeaderError:  # type: ignore[attr-defined]
            raise
        except tarfile.HeaderError as error:
            raise tarfile.ReadError(str(error)) from error


def _open_regular(path: str) -> IO[bytes]:
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
        raise InputError("unreadable", "This is a pipe or a device. Save it as a file first.")
    return storage.open_file(path)


def _open_tar_member(archive: tarfile.TarFile, info: tarfile.TarInfo) -> IO[bytes]:
    member = archive.extractfile(info) if info.isfile() else None
    if member is None:
        raise InputError("unsupported", "The archive member is a link or a device, not a file.")
    if _MARKUP_NAME.search(info.name):
        check_size(info.size)
    copy = tempfile.SpooledTemporaryFile(max_size=2**24)  # noqa: SIM115 (the caller closes it)
    while chunk := member.read(2**20):
        _write_temporary(copy, chunk)
    copy.seek(0)
    return copy


def _write_temporary(file: IO[bytes], data: bytes) -> None:
    try:
        file.write(data)
        file.flush()
    except OSError as error:  # A full disk is no fault of the input.
        folder = tempfile.gettempdir()
        raise LawlogicError(f"cannot unpack into {folder}: {error.strerror}") from error


def _check_nesting(depth: int) -> None:
    if depth >= MAX_NESTING:
        raise InputError("too_deep", f"Archives are nested past the limit of {MAX_NESTING}.")


def _member(archive: Input, name: str, place: Place, size: int) -> Input:
    name = "/".join(part for part in name.split("/") if part not in ("", "."))
    return Input(f"{archive.document_id}/{name}", f"{archive.source}/{name}", place, size)


def _failed(item: Input, failure: Failure) -> Input:
    return replace(item, place=failure, size=0, fingerprint=failure.message)


def _zip_name(info: zipfile.ZipInfo) -> str:
    declared_utf_8 = info.flag_bits & 0x800
    name = info.filename if declared_utf_8 else _readable(info.filename.encode("cp437", "replace"))
    return name.replace("\\", "/")


def _readable(name: bytes) -> str:
    """Archives made on Japanese Windows name their members in CP932."""
    with suppress(UnicodeDecodeError):
        return name.decode()
    return name.decode("cp932", "backslashreplace")
