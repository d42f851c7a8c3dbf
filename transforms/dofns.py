"""A job as a Beam pipeline: shards → read → the job's steps → rows → write.

The graph is one straight line and an element is a whole shard, so it needs no shuffle, tagged
output or metric, and therefore runs alike on every runner.
"""

import gc
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import apache_beam as beam
from apache_beam.io.filesystems import FileSystems
from apache_beam.options.pipeline_options import PipelineOptions

from transforms.inputs import Fetcher, Input
from transforms.job import Document, Job, Shard, attempt, fetch_model
from transforms.tables import write_shard


@dataclass(frozen=True, slots=True)
class Batch:
    shard: Shard
    documents: list[Document]


class BatchCoder(beam.coders.Coder):
    """Beam samples the size of elements by encoding them, which costs more than most steps."""

    def encode(self, value: Batch) -> bytes:
        return pickle.dumps(value)

    def decode(self, encoded: bytes) -> Batch:
        return pickle.loads(encoded)

    def estimate_size(self, value: Batch) -> int:
        return value.shard.weight


beam.coders.registry.register_coder(Batch, BatchCoder)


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
        batches = begin | "Shards" >> beam.Create(self._shards)
        batches |= "Read" >> beam.ParDo(Read(job, flags))
        for name in job.steps:
            batches |= name >> beam.ParDo(Step(job, flags, name, self._model))
        return batches | "Write" >> beam.ParDo(Write(job, flags, self._output))


class _JobFn(beam.DoFn):
    def __init__(self, job: Job, flags: list[str]) -> None:
        self.job = job
        self._flags = flags

    def setup(self) -> None:
        if self._flags:  # Dask does not pass options, such as an S3 endpoint, to its workers.
            FileSystems.set_options(PipelineOptions(self._flags))


class Read(_JobFn):
    def process(self, shard: Shard) -> Iterator[Batch]:
        # Where the runner fuses the steps, they all run inside this yield, and so the collector
        # next looks when most of their objects are gone.
        with _collector_paused(), Fetcher() as fetcher:
            yield Batch(shard, [self._read(item, fetcher) for item in shard.inputs])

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

    def process(self, batch: Batch) -> Iterator[Batch]:
        step: Callable[[Any, Any], Any] = self.job.steps[self._name]
        with _collector_paused():
            model = fetch_model(self.job.load_model, self._model)
            documents = [attempt(self._name, d, step, d.value, model) for d in batch.documents]
        yield Batch(batch.shard, documents)


class Write(_JobFn):
    def __init__(self, job: Job, flags: list[str], output: str) -> None:
        super().__init__(job, flags)
        self._output = output

    def process(self, batch: Batch) -> Iterator[str]:
        with _collector_paused():
            rows = [attempt("Write", d, self.job.rows, d, d.value) for d in batch.documents]
            write_shard(self.job, self._output, batch.shard, rows)
        yield batch.shard.name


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
