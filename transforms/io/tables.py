"""A shard's Parquet files, and the manifest that is written after them to mark it as done."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from schemas.failures import failure_rows
from schemas.layout import SHARD_FILE, STATE
from transforms.io import storage
from transforms.io.inputs import PASSING_REASONS
from transforms.job import Document, Job, Shard

MANIFESTS = f"{STATE}/manifests"
SCRATCH = f"{STATE}/scratch"

_ROW_GROUP = 32_768


@dataclass(frozen=True, slots=True)
class Manifest:
    """Counts travel in these files, because not every runner has metrics."""

    key: str | None  # None if the next run should try the shard again
    sizes: dict[str, int]
    rows: dict[str, int]
    failed: list[str]  # the ids of inputs that failed whole
    reasons: dict[str, int]
    first_failures: list[dict[str, Any]]
    tally: dict[str, int]


def manifest_path(output: str, shard_name: str) -> str:
    return f"{output}/{MANIFESTS}/{shard_name.removesuffix('.parquet')}.json"


def write_shard(job: Job, output: str, shard: Shard, documents: Sequence[Document]) -> None:
    """Write documents whose values are rows. Writing a shard twice does no harm."""
    tables = _gather(job, documents)
    sizes = {}
    for name, table in tables.items():
        data = _parquet(table)
        storage.write(f"{output}/{name}/{shard.name}", data, f"{output}/{SCRATCH}")
        sizes[name] = len(data)
    reasons = Counter(tables["failures"]["reason"].to_pylist())
    manifest = Manifest(
        key=shard.key if PASSING_REASONS.isdisjoint(reasons) else None,
        sizes=sizes,
        rows={name: table.num_rows for name, table in tables.items()},
        failed=[document.document_id for document in documents if document.failure],
        reasons=dict(reasons),
        first_failures=tables["failures"].slice(0, 5).to_pylist(),
        tally=dict(job.tally(tables)) if job.tally else {},
    )
    data = json.dumps(asdict(manifest)).encode()
    storage.write(manifest_path(output, shard.name), data, f"{output}/{SCRATCH}")


def shard_files(output: str, table: str) -> dict[str, storage.File]:
    """The files of a table that lawlogic wrote, by name."""
    folder = f"{storage.absolute(output)}/{table}/"
    files = {file.path.removeprefix(folder): file for file in storage.files_below(folder)}
    return {name: file for name, file in files.items() if SHARD_FILE.fullmatch(name)}


def read_file(path: str, columns: Sequence[str] | None = None) -> pa.Table:
    with storage.open_file(path) as file:
        return pq.ParquetFile(file).read(columns, use_threads=False)


def read_table(output: str, table: str) -> pa.Table:
    """A whole table of a local or remote output folder."""
    return pa.concat_tables(read_file(file.path) for file in shard_files(output, table).values())


def _gather(job: Job, documents: Sequence[Document]) -> dict[str, pa.Table]:
    batches: dict[str, list[pa.RecordBatch]] = {name: [] for name in job.schemas}
    for document in documents:
        if document.failure:
            failures = [(None, document.failure)]
            batches["failures"].append(
                failure_rows(document.document_id, document.source, failures)
            )
        else:
            for name, rows in document.value.items():
                batches[name].append(rows)
    return {
        name: pa.Table.from_batches(batches[name], schema).combine_chunks()
        for name, schema in job.schemas.items()
    }


def _parquet(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    # Statistics on document_id let a reader skip to one document's row groups.
    pq.write_table(
        table,
        sink,
        _ROW_GROUP,
        use_dictionary=["document_id"],  # The other columns compress as well without, and sooner.
        compression="zstd",
        write_statistics=["document_id"],
    )
    return sink.getvalue().to_pybytes()
