"""One input: where its bytes lie, and how a worker fetches them."""

import bz2
import gzip
import hashlib
import json
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import IO, Any

from lawlogic.decoding import check_size
from lawlogic.errors import Failure, InputError
from lawlogic.file_types import file_type
from transforms.io import storage

_COMPRESSIONS: dict[str | None, Callable[[IO[bytes]], Any]] = {
    "gz": gzip.open,
    "bz2": bz2.open,
    "xz": lzma.open,
}
COMPRESSED_SUFFIX = re.compile(r"\.(gz|bz2|xz)$", re.IGNORECASE)

# Even a document of one sentence costs this much, and half of law XML is markup.
_DOCUMENT_WEIGHT = 8 * 1024
_PLAIN_TEXT = re.compile(r"\.(te?xt|lawtext|md|markdown)(\.(gz|bz2|xz))?$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Place:
    """A whole file, a ZIP's member by its index, or a stretch of a file as (offset, length)."""

    path: str
    member: int | None = None
    stretch: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Input:
    """A document to be read, or what listing found to be wrong with it."""

    document_id: str
    source: str
    place: Place | Failure
    size: int = 0
    fingerprint: str = ""  # changes when the content does
    is_record: bool = False
    facts: Mapping[str, Any] = field(default_factory=dict)  # what an index says of it
    is_cut: bool = False  # a record in the middle of which its file ends

    @property
    def weight(self) -> int:
        """The work and the memory that it takes, as so many bytes of law XML."""
        is_plain = self.is_record or _PLAIN_TEXT.search(self.source)
        return _DOCUMENT_WEIGHT + self.size * (2 if is_plain else 1)


@dataclass(frozen=True, slots=True)
class Content:
    """An input's bytes. A line of JSON Lines or a row of Parquet also comes as `record`."""

    document_id: str
    source: str
    data: bytes
    sha256: str = ""
    record: dict[str, Any] | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, item: Input, data: bytes) -> "Content":
        record = json.loads(data) if item.is_record else None
        sha256 = hashlib.sha256(data).hexdigest()
        return cls(item.document_id, item.source, data, sha256, record, item.facts)

    @property
    def name(self) -> str:
        """The path as it would be without compression."""
        return COMPRESSED_SUFFIX.sub("", self.source)


class Fetcher(ExitStack):
    """Fetches inputs, and keeps the archive that it last used open for the next one."""

    def __init__(self) -> None:
        super().__init__()
        self._path: str | None = None
        self._archive: Any = None

    def fetch(self, item: Input) -> Content:
        if isinstance(item.place, Failure):
            raise InputError(item.place.reason, item.place.message)
        with reading():
            return Content.of(item, self._read(item.place, item.fingerprint))

    def _read(self, place: Place, fingerprint: str) -> bytes:
        if place.member is None and place.stretch is None:
            return _read_whole(place.path, fingerprint)
        if place.path != self._path:
            self.close()
            self._path = None
            self._archive = self.enter_context(storage.open_file(place.path))
            if place.member is not None:
                self._archive = zipfile.ZipFile(self._archive)
            self._path = place.path
        if place.stretch is not None:
            offset, length = place.stretch
            self._archive.seek(offset)
            return _as_listed(self._archive.read(length), fingerprint)
        members = self._archive.infolist()[place.member :]
        if not members or member_fingerprint(members[0]) != fingerprint:
            raise InputError("unreadable", "The archive was replaced during the run.")
        with open_member(self._archive, members[0]) as file:
            return read_document(decompressed(file))


def _read_whole(path: str, fingerprint: str) -> bytes:
    with storage.open_file(path) as file:
        if storage.is_url(path):  # A new upload has a new time, so the next run will notice.
            return read_document(decompressed(file))
        try:
            data = read_document(decompressed(file))
        except InputError:  # Listing read it whole.
            data = None
    return _as_listed(data, fingerprint)


def _as_listed(data: bytes | None, fingerprint: str) -> bytes:
    """Rows are stored under the fingerprint, so those of other bytes would outlive every rerun."""
    if data is None or content_fingerprint(data) != fingerprint:
        raise InputError("unreadable", "The file changed during the run.")
    return data


def content_fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def member_fingerprint(member: zipfile.ZipInfo) -> str:
    return f"{member.file_size}:{member.CRC}"


def peek(file: IO[bytes], size: int) -> bytes:
    """The first bytes of a file, which is left at its start."""
    head = file.read(size)
    file.seek(0)
    return head


def decompressed(file: IO[bytes]) -> IO[bytes]:
    """The file's content, through gzip, bzip2 or xz if its first bytes say so."""
    opener = _COMPRESSIONS.get(file_type(peek(file, 8)))
    return opener(file) if opener else file


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise InputError("encrypted", "The archive member is encrypted. Unpack it first.")
    return archive.open(member)


def read_document(file: IO[bytes]) -> bytes:
    chunks = []
    size = 0
    while chunk := file.read(2**22):
        size += len(chunk)
        check_size(size)
        chunks.append(chunk)
    return b"".join(chunks)


@contextmanager
def reading() -> Iterator[None]:
    """Turns what can go wrong in opening and unpacking into InputError."""
    damage = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError)
    try:
        yield
    except (*damage, gzip.BadGzipFile, UnicodeError) as error:
        if isinstance(error.__context__, storage.StoreError):  # which zipfile takes for damage
            raise _unreadable(error.__context__) from error
        raise InputError("damaged", f"The file is damaged or cut short: {error}.") from error
    except NotImplementedError as error:  # such as a ZIP's rarer methods of compression
        raise InputError("unsupported", f"Unpack the archive first: {error}.") from error
    except OSError as error:
        raise _unreadable(error) from error


def _unreadable(error: OSError) -> InputError:
    return InputError("unreadable", f"The file cannot be read: {error.strerror or error}.")
