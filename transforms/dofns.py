"""A job as a Beam pipeline: shards → read → the job's steps → rows → write.

The graph is one straight line, so it needs no shuffle, tagged output or metric, and therefore runs
alike on every runner. With no shuffle, a shard's documents all reach Write in one bundle. They
travel one by one, so that each is still in the processor's cache at its next step.
"""

import gc
import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import apache_beam as beam
from apache_beam.io.filesystems import FileSystems
from apache_beam.options.pipeline_options import PipelineOptions

from lawlogic.errors import LawlogicError
from transforms.io.inputs import Fetcher, Input
from transforms.io.tables import write_shard
from transforms.job import Document, Job, Shard, attempt, fetch_model


@dataclass(frozen=True, slots=True)
class Piece:
    """A document, and its place in its shard."""

    shard: Shard
    position: int
    document: Document


class PieceCoder(beam.coders.Coder):
    """Beam samples the size of elements by encoding them, which costs more than most steps."""

    def encode(self, value: Piece) -> bytes:
        return pickle.dumps(value)

    def decode(self, encoded: bytes) -> Piece:
        return pickle.loads(encoded)

    def estimate_size(self, value: Piece) -> int:
        return value.shard.inputs[value.position].size


beam.coders.registry.register_coder(Piece, PieceCoder)


class ProcessShards(beam.PTransform):
    """Runs a job over shards, and writes their tables into `output`."""

    def __init__(
        self, job: Job, shards: Sequence[Shard], output: str, model: str | None, flags: list[str]
    ) -> None:
        super().__init__()
        self._job = job
        self._shards = shards
        self._output = output
        self._model = model
        self._flags = flags

    def expand(self, begin: beam.pvalue.PBegin) -> beam.PCollection:
        job, flags = self._job, self._flags
        pieces = begin | "Shards" >> beam.Create(self._shards)
        pieces |= "Read" >> beam.ParDo(Read(job, flags))
        for name in job.steps:
            pieces |= name >> beam.ParDo(Step(job, flags, name, self._model))
        return pieces | "Write" >> beam.ParDo(Write(job, flags, self._output))


class _JobFn(beam.DoFn):
    def __init__(self, job: Job, flags: list[str]) -> None:
        self.job = job
        self._flags = flags

    def setup(self) -> None:
        if self._flags:  # Dask does not pass options, such as an S3 endpoint, to its workers.
            FileSystems.set_options(PipelineOptions(self._flags))


class Read(_JobFn):
    def process(self, shard: Shard) -> Iterator[Piece]:
        # Where the runner fuses the steps, they all run inside these yields, and so the collector
        # next looks when most of their objects are gone.
        with _collector_paused(), Fetcher() as fetcher:
            for position, item in enumerate(shard.inputs):
                yield Piece(shard, position, self._read(item, fetcher))

    def _read(self, item: Input, fetcher: Fetcher) -> Document:
        document = attempt("Read", Document(item.document_id, item.source), fetcher.fetch, item)
        if document.failure:
            return document
        content = document.value
        return attempt("Read", replace(document, sha256=content.sha256), self.job.read, content)


class Step(_JobFn):
    def __init__(self, job: Job, flags: list[str], name: str, model: str | None) -> None:
        super().__init__(job, flags)
        self._name = name
        self._model = model

    def process(self, piece: Piece) -> Iterator[Piece]:
        step, document = self.job.steps[self._name], piece.document
        with _collector_paused():
            model = fetch_model(self.job.load_model, self._model)
            document = attempt(self._name, document, step, document.value, model)
        yield replace(piece, document=document)


class Write(_JobFn):
    def __init__(self, job: Job, flags: list[str], output: str) -> None:
        super().__init__(job, flags)
        self._output = output

    def start_bundle(self) -> None:
        self._waiting: dict[str, dict[int, Document]] = {}

    def process(self, piece: Piece) -> Iterator[str]:
        shard, document = piece.shard, piece.document
        rows = self._waiting.setdefault(shard.name, {})
        with _collector_paused():
            rows[piece.position] = attempt(
                "Write", document, self.job.rows, document, document.value
            )
        if len(rows) == len(shard.inputs):
            write_shard(self.job, self._output, shard, [rows[at] for at in sorted(rows)])
            del self._waiting[shard.name]
            yield shard.name

    def finish_bundle(self) -> None:
        if self._waiting:
            raise LawlogicError("the runner divided a shard's documents between bundles")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A step makes millions of objects without cycles, which Python would scan again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
