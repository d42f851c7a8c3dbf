"""A stage as a Beam pipeline: batches of inputs → the stage's steps → a shard's files.

The graph is one straight line, so it needs no shuffle, tagged output or metric, and therefore runs
alike on every runner. No DoFn keeps anything from one element for the next, so a runner may bundle
and retry elements as it likes.
"""

import importlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic

import apache_beam as beam
import pyarrow as pa

from lawlogic.errors import Failure
from lawlogic.frozen import collector_paused
from schemas.failures import failure_rows
from transforms.io import storage
from transforms.io.inputs import Content, Fetcher, Input
from transforms.io.tables import Tables, Tally, join_pieces, with_kept_rows, write_shard
from transforms.job import Shard, Work
from transforms.steps import A, Batch, attempt, chain, keyed_batch

# A batch is in memory at all its steps at once. Most shards are one batch, and a larger shard,
# as from a small --shards, is in memory whole only as rows.
BATCH_WEIGHT = 6 * 2**20


@dataclass(frozen=True, slots=True)
class Piece:
    """A batch's key: its inputs, and its place among the `count` batches of its shard."""

    shard: Shard  # with the batch's inputs alone
    number: int
    count: int
    hashes: tuple[str, ...]  # of the inputs' bytes, once they are fetched
    redone: tuple[str, ...] = ()  # where the shard keeps some documents' rows, all the others


class ProcessShards(beam.PTransform):
    """Runs a stage over shards, and writes their tables."""

    def __init__(self, work: Work, shards: Sequence[Shard]) -> None:
        super().__init__()
        self._work = work
        self._shards = shards

    def expand(self, begin: beam.pvalue.PBegin) -> beam.PCollection:
        shards = begin | "Shards" >> beam.Create(self._shards)
        batches = shards | "Batches" >> beam.FlatMap(_batches).with_output_types(
            keyed_batch(Piece, Input)
        )
        return chain(batches, importlib.import_module(self._work.stage.module).steps(self._work))


def _batches(shard: Shard) -> Iterator[tuple[Piece, Batch[Input]]]:
    groups: list[list[Input]] = [[]]
    weight = 0
    for item in shard.inputs:
        if weight and weight + item.weight > BATCH_WEIGHT:
            groups.append([])
            weight = 0
        groups[-1].append(item)
        weight += item.weight
    redone = tuple(item.document_id for item in shard.inputs) if shard.documents else ()
    for number, inputs in enumerate(map(tuple, groups)):
        piece = Piece(
            replace(shard, inputs=inputs), number, len(groups), ("",) * len(inputs), redone
        )
        yield piece, Batch(inputs, piece.shard.weight)


class _StorageFn(beam.DoFn):
    def __init__(self, work: Work) -> None:
        self.work = work

    def setup(self) -> None:
        if self.work.flags:
            storage.use_options(self.work.flags)


class Fetch(_StorageFn):
    def start_bundle(self) -> None:
        self._fetcher = Fetcher()

    def process(
        self, element: tuple[Piece, Batch[Input]]
    ) -> Iterator[tuple[Piece, Batch[Content]]]:
        piece, batch = element
        contents = tuple(attempt("Read", self._fetcher.fetch, item) for item in batch.documents)
        hashes = tuple("" if isinstance(each, Failure) else each.sha256 for each in contents)
        yield replace(piece, hashes=hashes), Batch(contents, batch.size)

    def finish_bundle(self) -> None:
        self._fetcher.close()


class Write(_StorageFn, Generic[A]):
    """`rows` takes a document, its id, its source and its hash."""

    def __init__(
        self,
        work: Work,
        rows: Callable[[A, str, str, str], Mapping[str, pa.RecordBatch]],
        tally: Tally | None = None,
    ) -> None:
        super().__init__(work)
        self._rows = rows
        self._tally = tally
        self.with_input_types(tuple[Piece, object])

    def process(self, element: tuple[Piece, Batch[A]]) -> Iterator[str]:
        piece, batch = element
        stage, output, shard = self.work.stage, self.work.output, piece.shard
        with collector_paused():
            pieces = self._tables(piece, batch)
        if tables := join_pieces(output, shard.key, piece.number, piece.count, pieces):
            if shard.documents:
                stored = Tables(output, self.work.shard_count)
                tables = with_kept_rows(stored, shard.name, tables, shard.documents, piece.redone)
            write_shard(output, stage.manifests, shard.name, shard.key, tables, self._tally)
            yield shard.name

    def _tables(self, piece: Piece, batch: Batch[A]) -> dict[str, pa.Table]:
        stage, found = self.work.stage, defaultdict(list)
        for item, sha256, each in zip(
            piece.shard.inputs, piece.hashes, batch.documents, strict=True
        ):
            rows = attempt("Write", self._rows, each, item.document_id, item.source, sha256)
            if isinstance(rows, Failure):
                rows = {stage.failures: failure_rows(item.document_id, item.source, [(None, rows)])}
            for name, some in rows.items():
                found[name].append(some)
        return {name: pa.Table.from_batches(found[name], s) for name, s in stage.schemas.items()}
