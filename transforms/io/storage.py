"""Files, wherever they lie. Every URL goes through Beam's filesystems.

Local paths do not: Beam reads `[` in a name as a pattern even when it deletes, and commands
that need no pipeline should not have to import it.
"""

import io
import os
import re
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from lawlogic.errors import UsageError

_URL = re.compile(r"[a-zA-Z][-a-zA-Z0-9+.]*://")
_READ_AHEAD = 256 * 1024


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

    FileSystems.set_options(PipelineOptions(list(flags)))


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
        return matching_urls(f"{folder.rstrip('/')}/**")
    return list(_walk(folder, frozenset())) if os.path.isdir(folder) else []


def matching_urls(pattern: str) -> list[File]:
    with _beam(pattern) as filesystem:
        found = filesystem.match([pattern])[0].metadata_list
    files = [File(f.path, f.size_in_bytes, f.last_updated_in_seconds) for f in found]
    return sorted((f for f in files if not f.path.endswith("/")), key=lambda f: f.path)


def open_file(path: str) -> IO[bytes]:
    if not is_url(path):
        return open(path, "rb")
    with _beam(path) as filesystem:
        file = filesystem.open(path, compression_type="uncompressed")
    if isinstance(file, io.BufferedReader):
        # Beam reads 16 MB ahead, which would fetch most of a ZIP for each of its members.
        return io.BufferedReader(file.detach(), _READ_AHEAD)
    return file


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
        for folder in (scratch, os.path.dirname(path)):
            os.makedirs(folder, exist_ok=True)
        Path(temporary).write_bytes(data)
        os.replace(temporary, path)
    except OSError as error:
        delete([temporary])
        raise OSError(f"cannot write {path}: {error.strerror}") from error


def delete(paths: Iterable[str]) -> None:
    urls = []
    for path in paths:
        if is_url(path):
            urls.append(path)
        else:
            with suppress(FileNotFoundError, NotADirectoryError):
                os.remove(path)
    if urls:
        with _beam(urls[0]) as filesystem:
            filesystem.delete(urls)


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
    """Beam's filesystem for a URL. The errors of each store's client become OSError."""
    from apache_beam.io.filesystems import FileSystems

    try:
        filesystem = FileSystems.get_filesystem(url)
    except ValueError as error:
        raise UsageError(
            f"{url}: no filesystem for this kind of URL is installed; "
            "s3:// needs lawlogic[s3] and gs:// needs lawlogic[gcp]"
        ) from error
    try:
        yield filesystem
    except Exception as error:
        causes = getattr(error, "exception_details", None) or {url: error}
        raise OSError(f"{url}: {next(iter(causes.values()))}") from error
