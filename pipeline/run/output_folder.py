"""The output folder between runs: whose it is, what is already done, and what must go."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import fasteners

from lawlogic.errors import LawlogicError, UsageError
from lawlogic.formats import check_version
from schemas import FORMAT_VERSION
from schemas.layout import STATE, SUMMARY
from transforms.io import storage
from transforms.io.inputs import Place
from transforms.io.listing import Listing
from transforms.io.tables import SCRATCH, Manifest, manifest_path, shard_files
from transforms.job import Job, Shard, Stage

# Says that the tables here are lawlogic's to replace, and how they were last sharded.
_CLAIM = f"{STATE}/claim.json"
# The inputs of the last complete run, against which the next one lists its changes.
INVENTORY = f"{STATE}/inventory.json"


class OutputFolder:
    """`extra_files` names the files that the command writes beside the tables and the summary."""

    def __init__(self, path: str, job: Job, extra_files: Iterable[str]) -> None:
        self.path = storage.absolute(path)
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
        claim = self.read_json(_CLAIM)
        self._check_summary()
        if claim is None:
            for name in self._names:
                path = f"{self.path}/{name}"
                if storage.file_at(path) or storage.files_below(path):
                    raise UsageError(
                        f"{path} exists, and lawlogic has no record of writing it. "
                        "Choose another --output, or move it away."
                    )
            return None
        check_version(self.path, claim["format_version"], FORMAT_VERSION)
        if claim["command"] != self._job.name:
            raise UsageError(
                f"{self.path} holds the tables of `lawlogic {claim['command']}`. "
                "Choose another --output."
            )
        return claim["shards"]

    def _check_summary(self) -> None:
        """A newer lawlogic may keep its state elsewhere, but its summary says what it is."""
        try:
            summary = self.read_json(SUMMARY)
        except LawlogicError:
            return  # It is written again.
        if isinstance(summary, dict) and {"lawlogic", "format_version"} <= summary.keys():
            check_version(self.path, summary["format_version"], FORMAT_VERSION)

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

    def begin(self, count: int) -> None:
        """Mark the run as under way."""
        paths = (f"{self.path}/{name}" for name in self._closing_files)
        storage.delete([path for path in paths if storage.file_at(path)])
        self.clear_scratch()
        claim = {"format_version": FORMAT_VERSION, "command": self._job.name, "shards": count}
        self.write(_CLAIM, json.dumps(claim))

    def prune(
        self,
        stage: Stage,
        shards: Sequence[Shard],
        current: Callable[[Sequence[Shard]], Collection[str]] | None = None,
    ) -> list[Shard]:
        """Remove all of a stage that is out of date, and give the shards to do.

        `current` says which documents of whole shards are up to date. A shard with others keeps
        its files, and only those others are to do.
        """
        tables = {table: shard_files(self.path, table) for table in stage.schemas}
        done = set()
        for shard in self.finished(stage, shards):
            sizes = {t: f[shard.name].size for t, f in tables.items() if shard.name in f}
            manifest = self.manifest(stage, shard)
            if manifest and manifest.key == shard.key and manifest.sizes == sizes:
                done.add(shard.name)
        to_do = [shard for shard in shards if shard.name not in done]
        if current:
            whole = [shard for shard in shards if shard.name in done]
            to_do += _in_part(whole, current(whole))
        # Manifests go first, so that a kill never leaves one without its files.
        kept = {
            manifest_path(self.path, stage.manifests, name)
            for name in done - {shard.name for shard in to_do}
        }
        storage.delete(self._manifest_paths(stage) - kept)
        storage.delete(
            file.path for files in tables.values() for n, file in files.items() if n not in done
        )
        return sorted(to_do, key=lambda shard: -shard.weight)

    def stage_inputs(self, shard: Shard, listing: Listing) -> Shard:
        """Copy a shard's unpacked inputs to where any worker can read them."""
        name = f"{SCRATCH}/{shard.name}.inputs"
        pack = bytearray()
        inputs = []
        for item in shard.inputs:
            data = listing.spooled(item)
            if data is not None:
                place = Place(f"{self.path}/{name}", stretch=(len(pack), len(data)))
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
            if "/" not in (below := file.path.removeprefix(f"{folder}/")):
                self.write(f"{name}/{below}", storage.read(file.path))
        return f"{self.path}/{name}"

    def clear_scratch(self) -> None:
        storage.delete(file.path for file in storage.files_below(f"{self.path}/{SCRATCH}"))

    def finished(self, stage: Stage, shards: Sequence[Shard]) -> list[Shard]:
        paths = self._manifest_paths(stage)
        return [s for s in shards if manifest_path(self.path, stage.manifests, s.name) in paths]

    def manifest(self, stage: Stage, shard: Shard) -> Manifest | None:
        path = manifest_path(self.path, stage.manifests, shard.name)
        try:
            return Manifest(**json.loads(storage.read(path)))
        except (OSError, ValueError, TypeError):
            return None

    def read_json(self, name: str) -> Any:
        path = f"{self.path}/{name}"
        try:
            return json.loads(storage.read(path)) if storage.file_at(path) else None
        except ValueError as error:
            raise LawlogicError(f"{path} is damaged; run into an empty folder") from error

    def write(self, name: str, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        storage.write(f"{self.path}/{name}", data, f"{self.path}/{SCRATCH}")

    def _manifest_paths(self, stage: Stage) -> set[str]:
        return {file.path for file in storage.files_below(f"{self.path}/{stage.manifests}")}


def _in_part(shards: Sequence[Shard], current: Collection[str]) -> Iterator[Shard]:
    for shard in shards:
        if inputs := tuple(item for item in shard.inputs if item.document_id not in current):
            documents = tuple(item.document_id for item in shard.inputs)
            yield replace(shard, inputs=inputs, documents=documents)
