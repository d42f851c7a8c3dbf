"""From the INPUTs of a command line to a list of documents, each with its id."""

import glob
import os
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import IO

from lawlogic.errors import Failure, InputError, UsageError
from transforms.io import storage
from transforms.io.inputs import Content, Fetcher, Input, Place
from transforms.io.unpacking import SPOOL, Unpacker

_WILDCARD = re.compile(r"[*?[]")


@dataclass(frozen=True)
class Listing:
    inputs: list[Input]
    passed_over: Counter[str]  # by kind, such as ".png"
    indexes: dict[str, bytes]  # by source
    spool: IO[bytes]  # what had to be unpacked; it has no name, so not even a kill leaves it behind
    roots: list[str]  # the file or folder that each INPUT names, or that its pattern starts from

    def spooled(self, item: Input) -> bytes | None:
        """The input's bytes, if they lie in the spool."""
        if isinstance(item.place, Place) and item.place.path == SPOOL and item.place.stretch:
            offset, length = item.place.stretch
            self.spool.seek(offset)
            return self.spool.read(length)
        return None


@dataclass
class _Found:
    """An input, the id that it would like, and the folders that could settle a clash."""

    item: Input
    name: str
    parents: list[str]


@contextmanager
def list_inputs(
    patterns: Sequence[str],
    is_output: Callable[[str], bool] | None = None,
    index_name: str | None = None,
) -> Iterator[Listing]:
    """The documents in files, folders, globs and archives, but for the run's own output."""
    with tempfile.TemporaryFile() as spool:
        unpacker = Unpacker(spool, index_name)
        files: dict[str, list[_Found]] = {}  # A file that is named twice is read once.
        roots = []
        for pattern, matches in [(pattern, _match(pattern)) for pattern in patterns]:
            matched = False
            for file, below in matches:
                path = storage.absolute(file.path)
                if below and is_output and is_output(path):
                    continue
                if path not in files:
                    source = _printable(file.path)
                    opener = partial(storage.open_file, path)
                    # The shell's `laws/*` names the index too, which would pass for a text.
                    is_index = path.rpartition("/")[2] == index_name
                    name = below or (index_name if is_index else None)
                    if name and unpacker.passes_over(name, source, opener):
                        matched = matched or not below
                        continue
                    items = unpacker.unpack(file, source, is_named=not below)
                    files[path] = [_name(item, path, below) for item in items]
                matched = matched or bool(files[path])
            if not matched:
                raise _no_input(pattern)
            roots.append(_printable(file.path.removesuffix(below)))
        if not files:
            raise _no_input(patterns[0])
        inputs = _settle_clashes([found for entries in files.values() for found in entries])
        yield Listing(inputs, unpacker.passed_over, unpacker.indexes, spool, roots)


def read_inputs(
    patterns: Sequence[str], on_failure: Callable[[str, Failure], None] | None = None
) -> Iterator[Content]:
    """Each document's content, without a pipeline. `on_failure` hears of those that have none."""
    with list_inputs(patterns) as listing, Fetcher() as fetcher:
        for item in listing.inputs:
            try:
                data = listing.spooled(item)
                yield fetcher.fetch(item) if data is None else Content.of(item, data)
            except InputError as error:
                if on_failure:
                    on_failure(item.source, Failure(error.reason, error.message))


def _no_input(pattern: str) -> UsageError:
    return UsageError(f"{pattern} holds no input: no .xml, .txt, .json, .html or the like")


def _match(pattern: str) -> list[tuple[storage.File, str]]:
    """The files that an INPUT names, each with its path below it: empty for the file itself."""
    if not storage.is_url(pattern):
        pattern = Path(os.path.expanduser(pattern)).as_posix() if pattern else pattern
    if file := storage.file_at(pattern):
        return [(file, "")]
    folder, files = pattern.rstrip("/") + "/", storage.files_below(pattern)
    if not files and not os.path.isdir(pattern):
        if wildcard := _WILDCARD.search(pattern):
            folder = pattern[: pattern.rfind("/", 0, wildcard.start()) + 1]
            files = (
                _glob_urls(pattern, wildcard.start()) if storage.is_url(pattern) else _glob(pattern)
            )
        if not files:
            raise UsageError(f"{pattern} {'matches no file' if wildcard else 'does not exist'}")
    return [(file, file.path.removeprefix(folder)) for file in files]


def _glob_urls(pattern: str, fixed: int) -> list[storage.File]:
    """As on a disk. In Beam's own patterns, `**/` is at least one folder and `*` takes none."""
    steps = pattern.rstrip("/").split("/")
    return [f for f in storage.urls_from(pattern[:fixed]) if _fits(f.path.split("/"), steps)]


def _fits(names: Sequence[str], steps: Sequence[str]) -> bool:
    """Whether the steps of a glob lead to this file, or to a folder above it."""
    reached = {0}  # how many of the names the steps so far may have used
    for step in steps:
        if step == "**":
            reached = set(range(min(reached, default=len(names)), len(names)))
        else:
            reached = {n + 1 for n in reached if n < len(names) and fnmatchcase(names[n], step)}
    return bool(reached)


def _glob(pattern: str) -> list[storage.File]:
    files = {}
    for path in sorted(glob.glob(pattern, recursive=True)):
        file = storage.file_at(path)
        files.update({f.path: f for f in ([file] if file else storage.files_below(path))})
    return list(files.values())


def _name(item: Input, path: str, below: str) -> _Found:
    parents = _printable(path).split("/")
    inside = item.document_id
    # An archive is like a folder, so its members keep their ids when it is renamed or unpacked.
    is_archive = inside.startswith("/")
    kept = below.count("/") + 1 if below or not is_archive else 0
    split = len(parents) - kept
    name = ("/".join(parents[split:]) + inside).removeprefix("/")
    return _Found(item, name.encode(errors="backslashreplace").decode(), parents[:split])


def _settle_clashes(found: list[_Found]) -> list[Input]:
    """Add parent folders to ids that clash. Within one file only a number can tell them apart."""
    while True:
        by_name = defaultdict(list)
        for entry in found:
            by_name[entry.name].append(entry)
        clashing = [
            entry
            for entries in by_name.values()
            if len({tuple(entry.parents) for entry in entries}) > 1
            for entry in entries
            if entry.parents
        ]
        if not clashing:
            break
        for entry in clashing:
            entry.name = f"{entry.parents.pop()}/{entry.name}"
    taken = set(by_name)
    for name, entries in by_name.items():
        number = 1
        for entry in entries[1:]:
            while entry.name in taken:
                number += 1
                entry.name = f"{name}~{number}"
            taken.add(entry.name)
    inputs = [replace(entry.item, document_id=entry.name) for entry in found]
    return sorted(inputs, key=lambda item: item.document_id)


def _printable(path: str) -> str:
    """A file's name need not be valid UTF-8, but a column must be."""
    return os.fsencode(path).decode(errors="backslashreplace")
