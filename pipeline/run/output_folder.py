"""The output folder between runs: whose it is, what is already done, and what must go."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import fasteners

from lawlogic.errors import LawlogicError, UsageError
from lawlogic.formats import check_version
from pipeline.run import draft
from schemas import FORMAT_VERSION
from schemas.layout import DRAFT, DRAFT_SHARDS, STATE, SUMMARY
from transforms.io import storage
from transforms.io.inputs import Place
from transforms.io.listing import Listing
from transforms.io.tables import SCRATCH, Manifest, manifest_path, shard_files
from transforms.job import Job, Shard, Stage

# Says that the tables here are lawlogic's to replace, and how they were last sharded.
_CLAIM = f"{STATE}/claim.json"
# The inputs of the last complete run, against which the next one lists its changes.
INVENTORY = f"{STATE}/inventory.json"
# On an object store, the sizes and times of upload with which the tables' files were last sound.
_STAMPS = f"{STATE}/stamps.json"


class OutputFolder:
    """`extra_files` names the files that the command writes beside the tables and the summary.

    A run writes into `target`: the folder itself, or its draft if it holds a complete output.
    """

    def __init__(self, path: str, job: Job, extra_files: Iterable[str]) -> None:
        self.path = self.target = storage.absolute(path)
        self._stamps: dict[str, Any] = {}
        self._job = job
        self._closing_files = [SUMMARY, *extra_files]
        self._names = [*self._closing_files, *(t for stage in job.stages for t in stage.schemas)]
        if not path or storage.file_at(self.path):
            raise UsageError(f"--output must name a folder, and {path!r} is not one")

    def owns(self, path: str) -> bool:
        """Whether a file is of this output, and so no input even if it lies among them."""
        first = path.removeprefix(f"{self.path}/").partition("/")[0]
        return first in (STATE, *self._names)

    def check(self) -> int | None:
        """Refuse a folder that is not this job's to write in. Gives its last count of shards."""
        summary = self.read_json(SUMMARY, "lawlogic", "format_version")
        if summary:  # A newer lawlogic may keep its state elsewhere, but this says what it is.
            check_version(self.path, summary["format_version"], FORMAT_VERSION)
        if not storage.file_at(f"{self.path}/{_CLAIM}"):
            for name in self._names:
                path = f"{self.path}/{name}"
                if storage.file_at(path) or storage.files_below(path):
                    raise UsageError(
                        f"{path} exists, and lawlogic has no record of writing it. "
                        "Choose another --output, or move it away."
                    )
            return None
        # A damaged claim still shows that the folder is lawlogic's, and the summary says the rest.
        claim = self.read_json(_CLAIM, "format_version") or summary or {}
        check_version(self.path, claim.get("format_version", FORMAT_VERSION), FORMAT_VERSION)
        if claim.get("command", self._job.name) != self._job.name:
            raise UsageError(
                f"{self.path} holds the tables of `lawlogic {claim['command']}`. "
                "Choose another --output."
            )
        return claim.get("shards")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep a second run out. The system drops the lock when this process dies."""
        if storage.is_url(self.path):
            yield
            return
        Path(self.path, STATE).mkdir(parents=True, exist_ok=True)
        lock = fasteners.InterProcessLock(Path(self.path, STATE, "lock"))
        if not lock.acquire(blocking=False):
            raise LawlogicError(f"another run is writing to {self.path}; wait for it to end")
        try:
            yield
        finally:
            lock.release()

    @property
    def has_last_output(self) -> bool:
        return self.target != self.path

    def recover(self) -> None:
        """Finish what a run had left to do if it died with its draft complete."""
        if draft.is_complete(self.path):
            draft.publish(self.path, self._job.stages)

    def begin(self, count: int) -> None:
        """Mark the run as under way."""
        if storage.file_at(f"{self.path}/{SUMMARY}"):
            self.clear_scratch()
            self.target = f"{self.path}/{DRAFT}"
        else:
            draft.discard(self.path)
        paths = (f"{self.target}/{name}" for name in self._closing_files)
        storage.delete([path for path in paths if storage.file_at(path)])
        self.clear_scratch()
        claim = {"format_version": FORMAT_VERSION, "command": self._job.name, "shards": count}
        self.write(_CLAIM, json.dumps(claim))
        self._stamps = self.read_json(_STAMPS) or {}

    def prune(self, stage: Stage, shards: Sequence[Shard]) -> dict[str, Manifest]:
        """Remove from `target` all of a stage that is out of date, and give the whole shards."""
        whole = self._sound(self.target, stage, shards)
        # Manifests go first, so that a kill never leaves one without its files.
        manifests = {manifest_path(self.target, stage.manifests, name) for name in whole}
        storage.delete(_manifest_paths(self.target, stage) - manifests)
        tables = [shard_files(self.target, table) for table in stage.schemas]
        storage.delete(file.path for files in tables for n, file in files.items() if n not in whole)
        if self.has_last_output:
            self.write(DRAFT_SHARDS, json.dumps([shard.name for shard in shards]))
            whole |= self._sound(self.path, stage, [s for s in shards if s.name not in whole])
        return whole

    def reopen(self, stage: Stage, shards: Sequence[Shard]) -> None:
        """Mark whole shards as to do. Their files stay, for the rows that are kept."""
        names = [shard.name for shard in self.finished(stage, shards)]
        storage.delete(manifest_path(self.target, stage.manifests, name) for name in names)

    def end(self) -> None:
        """Call this once the summary is written."""
        if self.has_last_output:
            draft.publish(self.path, self._job.stages)
            self.target = self.path
        if storage.is_url(self.path):
            tables = [table for stage in self._job.stages for table in stage.schemas]
            files = [file for table in tables for file in shard_files(self.path, table).values()]
            self.write(_STAMPS, json.dumps({file.path: _stamp(file) for file in files}))

    def stage_inputs(self, shard: Shard, listing: Listing) -> Shard:
        """Copy a shard's unpacked inputs to where any worker can read them."""
        name = f"{SCRATCH}/{shard.name}.inputs"
        pack = bytearray(1)  # Beam cannot upload an empty file to S3.
        inputs = []
        for item in shard.inputs:
            data = listing.spooled(item)
            if data is not None:
                place = Place(f"{self.target}/{name}", stretch=(len(pack), len(data)))
                item = replace(item, place=place)
                pack += data
            inputs.append(item)
        if inputs != list(shard.inputs):
            self.write(name, bytes(pack))
        return replace(shard, inputs=tuple(inputs))

    def stage_model(self, folder: str, fingerprint: str) -> str:
        """Copy a model to where any worker can read it. Workers cache it by this name."""
        name = f"{SCRATCH}/model-{fingerprint}"
        for file in storage.files_below(folder):
            if file.size and "/" not in (below := file.path.removeprefix(f"{folder}/")):
                self.write(f"{name}/{below}", storage.read(file.path))
        return f"{self.target}/{name}"

    def clear_scratch(self) -> None:
        storage.delete(file.path for file in storage.files_below(f"{self.target}/{SCRATCH}"))

    def finished(self, stage: Stage, shards: Sequence[Shard]) -> list[Shard]:
        return _finished(self.target, stage, shards)

    def manifests(self, stage: Stage, shards: Sequence[Shard]) -> dict[str, Manifest]:
        """Those that this run has written, by the shard's name."""
        return _manifests(self.target, stage, shards)

    def read_json(self, name: str, *keys: str) -> dict[str, Any] | None:
        """An object with these keys that the last run wrote; None if it is missing or damaged."""
        path = f"{self.path}/{name}"
        try:
            value = json.loads(storage.read(path)) if storage.file_at(path) else None
        except ValueError:
            return None
        return value if isinstance(value, dict) and value.keys() >= set(keys) else None

    def write(self, name: str, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        storage.write(f"{self.target}/{name}", data, f"{self.target}/{SCRATCH}")

    def _sound(self, folder: str, stage: Stage, shards: Sequence[Shard]) -> dict[str, Manifest]:
        """The shards that are up to date in a folder, with all their files as they were written."""
        manifests = _manifests(folder, stage, shards)
        sound = {s.name: m for s in shards if (m := manifests.get(s.name)) and m.key == s.key}
        for table in stage.schemas if sound else ():
            files = shard_files(folder, table)
            sound = {
                name: manifest
                for name, manifest in sound.items()
                if name in files
                and files[name].size == manifest.sizes.get(table)
                and self._has_checksum(files[name], manifest.checksums.get(table))
            }
        return sound

    def _has_checksum(self, file: storage.File, checksum: int | None) -> bool:
        # An object changes only by an upload, so a listing spares the download. A disk can rot.
        if self._stamps.get(file.path) == _stamp(file):
            return True
        try:
            return zlib.crc32(storage.read(file.path)) == checksum
        except OSError:
            return False


def _stamp(file: storage.File) -> list[float]:
    return [file.size, file.modified]


def _manifest_paths(folder: str, stage: Stage) -> set[str]:
    return {file.path for file in storage.files_below(f"{folder}/{stage.manifests}")}


def _finished(folder: str, stage: Stage, shards: Sequence[Shard]) -> list[Shard]:
    paths = _manifest_paths(folder, stage) if shards else ()
    return [s for s in shards if manifest_path(folder, stage.manifests, s.name) in paths]


def _manifests(folder: str, stage: Stage, shards: Sequence[Shard]) -> dict[str, Manifest]:
    """A damaged manifest is left out. An error of the store is no sign of damage, and is raised."""
    manifests = {}
    for shard in _finished(folder, stage, shards):
        data = storage.read(manifest_path(folder, stage.manifests, shard.name))
        with suppress(ValueError, TypeError):
            manifests[shard.name] = Manifest(**json.loads(data))
    return manifests
