"""What a command asks of the shared machinery. The driver reads this, and needs no Beam for it."""

import tempfile
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from schemas.failures import FAILURES
from schemas.layout import STATE
from transforms.io import storage
from transforms.io.inputs import Input
from transforms.io.tables import Tables
from transforms.traces import TRACE, Answer


class Plan(NamedTuple):
    """What the driver works out for a later stage, from the first one's tables."""

    files: Mapping[str, str]  # for the workers, by their paths in the output folder
    answer: Answer


@dataclass(frozen=True)
class Stage:
    """One Beam pipeline, with its own tables, shards and manifests.

    `module` has a function `steps(work)`, which gives the DoFns from a `Batch[Input]` to `Write`.
    A change to that module, or to one that it imports, redoes the stage.

    The first stage has the inputs of the command line. A later one has each document that the
    first could read, and a `prefix` to set its files apart. Its `plan` gets the first stage's
    tables, the job's `as_of` and each document's fingerprint. Its steps write to the table `trace`
    what they asked, and a document is redone when the plan gives another answer.
    """

    module: str
    tables: Mapping[str, pa.Schema]
    plan: Callable[[Tables, date, Mapping[str, str]], Plan] | None = None
    prefix: str = ""

    @property
    def failures(self) -> str:
        return f"{self.prefix}failures"

    @property
    def trace(self) -> str:
        return f"{STATE}/{self.prefix}trace"

    @property
    def schemas(self) -> dict[str, pa.Schema]:
        traces = {self.trace: TRACE} if self.plan else {}
        return {**self.tables, **traces, self.failures: FAILURES}

    @property
    def manifests(self) -> str:
        return f"{STATE}/{self.prefix}manifests"


@dataclass(frozen=True)
class Job:
    name: str
    stages: tuple[Stage, ...]
    load_model: Callable[[Path | None], Any]  # gives something with a `card` and a `fingerprint`
    settings: Mapping[str, Any] = field(default_factory=dict)
    # The day taken as today. It is no setting, for then every night would redo every shard.
    as_of: date | None = None


@dataclass(frozen=True)
class Work:
    """What a stage's workers are told, besides their shards."""

    stage: Stage
    settings: Mapping[str, Any]
    output: str
    shard_count: int
    model: str | None
    flags: Sequence[str]
    run: str = field(default_factory=lambda: uuid.uuid4().hex)  # for what a process may cache


@dataclass(frozen=True, slots=True)
class Shard:
    """The inputs whose rows share a file name. `key` changes with all that the rows depend on."""

    name: str
    key: str
    inputs: tuple[Input, ...]
    # If only the inputs are redone: all the documents, in order. The others' rows are kept.
    documents: tuple[str, ...] = ()

    @property
    def weight(self) -> int:
        return 1 + sum(item.weight for item in self.inputs)  # A later stage's may have no input.


@lru_cache(maxsize=2)
def fetch_model(load: Callable[[Path | None], Any], folder: str | None) -> Any:
    """The model in a local or remote folder, or the shipped one; loaded once in each process."""
    if folder is None or not storage.is_url(folder):
        return load(None if folder is None else Path(folder))
    with tempfile.TemporaryDirectory() as copy:
        for file in storage.files_below(folder):
            target = Path(copy, file.path.removeprefix(folder).lstrip("/"))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(storage.read(file.path))
        return load(Path(copy))
