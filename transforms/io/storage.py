"""Files, wherever they lie. Every URL goes through Beam's filesystems.

Local paths do not: Beam reads `[` in a name as a pattern even when it deletes, and commands
that need no pipeline should not have to import it.
"""

import glob
import io
import os
import re
import uuid
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from lawlogic.errors import UsageError

_URL = re.compile(r"[a-zA-Z][-a-zA-Z0-9+.]*://")
# Beam reads 16 MiB ahead, which would fetch much of a ZIP for each of its members.
_READ_AHEAD = 256 * 1024


class StoreError(OSError):
    """Any error of an object store or of its client."""


@dataclass(frozen=True, slots=True)
class File:
    path: str
    size: int = 0
    modified: float = 0.0


def is_url(path: str) -> bool:
    return _URL.match(path) is not None


def absolute(path: str) -> str:
    return path.rstrip("/") if is_url(path) else Path(os.path.abspath(path)).as_posix()


def use_options(flags: Sequence[str]) -> None:
    """Give Beam's filesystems their options, such as an S3 endpoint."""
    from apache_beam.io.filesystems import FileSystems
    from apache_beam.options.pipeline_options import PipelineOptions

    FileSystems.set_options(PipelineOptions(with_defaults(flags)))


def with_defaults(flags: Sequence[str]) -> list[str]:
    """Beam's options, after those that suit the way in which lawlogic reads."""
    return [f"--gcs_read_buffer_size_bytes={_READ_AHEAD}", *flags]


def file_at(path: str) -> File | None:
    """The file with exactly this name, if there is one."""
    if not is_url(path):
        return _local_file(path) if os.path.lexists(path) and not os.path.isdir(path) else None
    if path.endswith("/") or path.count("/") < 3:  # a folder or a whole bucket
        return None
    with _beam(path) as filesystem:
        if not filesystem.exists(path):
            return None
        found = filesystem.metadata(path)
        return File(path, found.size_in_bytes, found.last_updated_in_seconds)


def files_below(folder: str) -> list[File]:
    """All files in a folder and its subfolders; none if there is no such folder."""
    if is_url(folder):
        return urls_from(f"{folder.rstrip('/')}/")
    return list(_walk(folder, frozenset())) if os.path.isdir(folder) else []


def urls_from(prefix: str) -> list[File]:
    """All files on a store whose URL starts with exactly this."""
    with _beam(prefix) as filesystem:
        found = filesystem.match([f"{_escaped(prefix)}**"])[0].metadata_list
    files = [File(f.path, f.size_in_bytes, f.last_updated_in_seconds) for f in found]
    return sorted((f for f in files if not f.path.endswith("/")), key=lambda f: f.path)


def open_file(path: str) -> IO[bytes]:
    if not is_url(path):
        return open(path, "rb")
    with _beam(path) as filesystem:
        file = filesystem.open(path, compression_type="uncompressed")
    unbuffered = file.detach() if isinstance(file, io.BufferedReader) else file
    return io.BufferedReader(_RemoteFile(path, unbuffered), _READ_AHEAD)


def read(path: str) -> bytes:
    with open_file(path) as file:
        return file.read()


def write(path: str, data: bytes, scratch: str) -> None:
    """Write a file that appears whole or not at all, by way of the folder `scratch`."""
    temporary = f"{scratch}/{uuid.uuid4().hex}.tmp"
    if is_url(path):
        with _beam(path) as filesystem:
            # On an object store, an upload appears only when it is complete.
            first = temporary if filesystem.has_dirs() else path
            with filesystem.create(first, compression_type="uncompressed") as file:
                file.write(data)
            if first != path:
                filesystem.rename([first], [path])
        return
    try:
        os.makedirs(scratch, exist_ok=True)
        with open(temporary, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # or else a power cut may leave the new name on an empty file
        move({temporary: path})
    except OSError as error:
        delete([temporary])
        raise OSError(f"cannot write {path}: {error.strerror}") from error


def move(targets: Mapping[str, str]) -> None:
    """Rename files within one disk or store, replacing any that have the new names."""
    if not targets:
        return
    if is_url(first := next(iter(targets))):
        with _beam(first) as filesystem:
            filesystem.rename(list(targets), list(targets.values()))
        return
    folders = set(map(os.path.dirname, targets.values()))
    for folder in folders:
        os.makedirs(folder, exist_ok=True)
    for path, target in targets.items():
        os.replace(path, target)
    _sync(folders)


def delete(paths: Iterable[str]) -> None:
    urls, folders = [], set()
    for path in paths:
        if is_url(path):
            urls.append(path)
        else:
            with suppress(FileNotFoundError, NotADirectoryError):
                os.remove(path)
                folders.add(os.path.dirname(path))
    _sync(folders)
    if urls:
        with _beam(urls[0]) as filesystem:
            # Beam takes the names for patterns on this store alone.
            filesystem.delete(list(map(_escaped, urls)) if filesystem.scheme() == "gs" else urls)


class _RemoteFile(io.RawIOBase):
    """A store's file asks for its bytes long after it is opened, and may meet an error then."""

    def __init__(self, url: str, file: Any) -> None:
        self._url = url
        self._file = file

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _store_errors(self._url):
            data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readall(self) -> bytes:
        with _store_errors(self._url):
            return self._file.read()

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        with _store_errors(self._url):
            self._file.seek(offset, whence)
            return self._file.tell()

    def tell(self) -> int:
        return self._file.tell()

    def close(self) -> None:
        self._file.close()
        super().close()


def _escaped(url: str) -> str:
    """A pattern of Beam's that fits only this URL."""
    warnings.filterwarnings("ignore", "Possible nested set", module="apache_beam.io.filesystem")
    return glob.escape(url)


def _sync(folders: Iterable[str]) -> None:
    """Put changes of names on the disk, so that none that follows can get there before them."""
    for folder in folders:
        with suppress(OSError):  # Windows and some network disks cannot.
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def _local_file(path: str) -> File:
    try:
        status = os.stat(path)
    except OSError:  # such as a broken link; whoever opens it will say why
        return File(path)
    return File(path, status.st_size, status.st_mtime)


def _walk(folder: str, above: frozenset[str]) -> Iterator[File]:
    real = os.path.realpath(folder)
    if real in above:  # a link back up
        return
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        yield File(folder)  # so that it is reported as unreadable, and not taken for empty
        return
    for name in names:
        path = f"{folder.rstrip('/')}/{name}"
        if os.path.isdir(path):
            yield from _walk(path, above | {real})
        else:
            yield _local_file(path)


@contextmanager
def _beam(url: str) -> Iterator[Any]:
    """Beam's filesystem for a URL."""
    from apache_beam.io.filesystems import FileSystems

    try:
        filesystem = FileSystems.get_filesystem(url)
    except ValueError as error:
        raise UsageError(
            f"{url}: no filesystem for this kind of URL is installed; "
            "s3:// needs lawlogic[s3] and gs:// needs lawlogic[gcp]"
        ) from error
    with _store_errors(url):
        yield filesystem


@contextmanager
def _store_errors(url: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        causes = getattr(error, "exception_details", None) or {url: error}
        raise StoreError(f"{url}: {next(iter(causes.values()))}") from error
