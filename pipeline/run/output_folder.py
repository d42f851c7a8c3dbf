"""The output folder between runs: whose it is, what is already done, and what must go."""

import json
from collections.abc import Iterable, Iterator, Sequence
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
from transforms.io.tables import MANIFESTS, SCRATCH, Manifest, manifest_path, shard_files
from transforms.job import Job, Shard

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
        if not path or storage.file_at(self.path):
            raise UsageError(f"--output must name a folder, and {path!r} is not one")

    def owns(self, path: str) -> bool:
        """Whether a file is of this output, and so no input even if it lies among them."""
        first = path.removeprefix(f"{self.path}/").partition("/")[0]
        return first in (STATE, *self._closing_files, *self._job.schemas)

    def check(self) -> int | None:
        """Refuse a folder that is not this job's to write in. Gives its last count of shards."""
        claim = self.read_json(_CLAIM)
        self._check_summary()
        if claim is None:
            for name in (*self._closing_files, *self._job.schemas):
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

    def begin(self, shards: Sequence[Shard], count: int) -> list[Shard]:
        """Mark the run as under way, remove all that is out of date, and give the shards to do."""
        self._delete(self._closing_files)
        self.clear_scratch()
        claim = {"format_version": FORMAT_VERSION, "command": self._job.name, "shards": count}
        self.write(_CLAIM, json.dumps(claim))
        tables = {table: shard_files(self.path, table) for table in self._job.schemas}
        manifests = self.manifest_paths()
        done = set()
        for shard in shards:
            if manifest_path(self.path, shard.name) in manifests:
                sizes = {t: f[shard.name].size for t, f in tables.items() if shard.name in f}
                manifest = self.manifest(shard)
                if manifest and manifest.key == shard.key and manifest.sizes == sizes:
                    done.add(shard.name)
        # Manifests go first, so that a kill never leaves one without its files.
        storage.delete(manifests - {manifest_path(self.path, name) for name in done})
        storage.delete(
            file.path for files in tables.values() for n, file in files.items() if n not in done
        )
        return [shard for shard in shards if shard.name not in done]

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

    def manifest_paths(self) -> set[str]:
        return {file.path for file in storage.files_below(f"{self.path}/{MANIFESTS}")}

    def manifest(self, shard: Shard) -> Manifest | None:
        try:
            return Manifest(**json.loads(storage.read(manifest_path(self.path, shard.name))))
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

    def _delete(self, names: Iterable[str]) -> None:
        paths = (f"{self.path}/{name}" for name in names)
        storage.delete([path for path in paths if storage.file_at(path)])
